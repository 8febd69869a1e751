"""Plays bouts on a Dask cluster. Importing this needs the `cluster` extra."""

import logging
import operator
import pkgutil
import time
import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from distributed import Client, Future

from game.lab.playing import remote
from game.lab.playing.bouts import Bout, Result
from game.lab.playing.build import Build
from game.lab.playing.delivery import deliver_replay
from game.lab.playing.errors import ClusterError
from game.lab.playing.wire import read_result

CONNECT_SECONDS = 5
FIRST_WORKER_SECONDS = 10
NEXT_WORKER_SECONDS = 60
"""How long a run that has lost every worker waits for one to come back."""
ANSWER_SECONDS = 60
MOST_TRIES = 3
_JOBS_A_WORKER = 2
"""One to play and one at hand. The rest wait here, for any worker that joins late."""
_ROLL_CALL_SECONDS = 0.5
_NAP = 0.02


@dataclass(frozen=True)
class _Job:
    bout: Bout
    tries: int = 0
    allowed: frozenset[str] = frozenset()
    """The workers that it was sent to, among which Dask moves it if one is lost."""


class Cluster:
    """Making one connects, and waits for a worker of this version. That and `play` raise `ClusterError`."""

    def __init__(self, address: str, warn: Callable[[str], object]) -> None:
        self._address, self._warn, self._build = address, warn, Build.on_disk()
        self._refusals: dict[str, str] = {}
        """By the address of each worker that is there, why it is refused; empty if it is not."""
        self._called_at = 0.0
        self._client = _connect(address)
        try:
            with self._connected():
                self._await_workers(FIRST_WORKER_SECONDS)
        except BaseException:
            self.close()
            raise

    def play(self, bouts: Iterable[Bout]) -> Generator[Result, None, None]:
        """Yields results as they finish. Closing it withdraws the matches that have not begun."""
        waiting = deque(map(_Job, bouts))
        sent: dict[Future, _Job] = {}
        try:
            while waiting or sent:
                with self._connected():
                    self._send(waiting, sent)
                    finished = [self._collect(future, sent, waiting) for future in list(sent) if future.done()]
                yield from filter(None, finished)
                time.sleep(_NAP)
        finally:
            for future in sent:
                future.release()

    def close(self) -> None:
        with suppress(OSError):
            self._client.close(CONNECT_SECONDS)

    def _send(self, waiting: deque[_Job], sent: dict[Future, _Job]) -> None:
        fit = self._await_workers(NEXT_WORKER_SECONDS)
        for stranded in [future for future, job in sent.items() if not job.allowed & fit]:
            waiting.appendleft(sent.pop(stranded))
            stranded.release()
        while waiting and len(sent) < _JOBS_A_WORKER * len(fit):
            job, key = replace(waiting.popleft(), allowed=fit), f"match-{uuid.uuid4().hex}"
            # Named rather than pickled, so that the scheduler needs no Muster.
            play_job = (pkgutil.resolve_name, f"{remote.__name__}:{remote.play_job.__name__}")
            task = (operator.call, play_job, remote.job_text(job.bout, self._build))
            sent[self._client.get({key: task}, key, workers=sorted(fit), sync=False)] = job

    def _collect(self, future: Future, sent: dict[Future, _Job], waiting: deque[_Job]) -> Result | None:
        """None if it is to be played again. A match's own failure comes as a result, so any error is a worker's."""
        job = sent.pop(future)
        try:
            text, replay = future.result(ANSWER_SECONDS)
            result = read_result(text, job.bout)
        except Exception as error:
            # Another version may have taken over an address, so those that passed are asked again.
            self._refusals = {worker: why for worker, why in self._refusals.items() if why}
            self._called_at = 0.0
            if job.tries + 1 == MOST_TRIES:
                return Result(job.bout, None, error=f"{type(error).__name__}: {error}")
            waiting.appendleft(_Job(job.bout, job.tries + 1))
            return None
        finally:
            future.release()
        return deliver_replay(result, replay) if job.bout.replay and not result.error else result

    def _await_workers(self, seconds: float) -> frozenset[str]:
        deadline = time.monotonic() + seconds
        while True:
            if time.monotonic() > self._called_at + _ROLL_CALL_SECONDS:
                self._call_roll()
            if fit := frozenset(worker for worker, why in self._refusals.items() if not why):
                return fit
            if time.monotonic() > deadline:
                lack = "no worker of this version of Muster" if self._refusals else "no workers"
                raise ClusterError(f"the cluster at {self._address} has {lack}, and none joined in {seconds:g} seconds")
            time.sleep(_NAP)

    def _call_roll(self) -> None:
        if self._client.status != "running":
            raise ConnectionError
        present = self._client.nthreads(callback_timeout=ANSWER_SECONDS)
        self._refusals = {worker: why for worker, why in self._refusals.items() if worker in present}
        if new := [worker for worker in present if worker not in self._refusals]:
            answers = self._client.run(
                remote.own_build, workers=new, on_error="return", callback_timeout=ANSWER_SECONDS
            )
            for worker, answer in answers.items():
                if isinstance(answer, OSError):  # it has gone, or is asked again next time
                    continue
                self._refusals[worker] = why = self._refusal(answer)
                if why:
                    self._warn(f"the worker at {worker} is refused: it {why}")
        self._called_at = time.monotonic()

    def _refusal(self, answer: object) -> str:
        if isinstance(answer, Exception):
            return f"cannot load this version of Muster ({type(answer).__name__}: {answer})"
        if not isinstance(answer, dict) or answer.keys() != remote.own_build().keys():
            return "has another version of Muster"
        return Build(**answer).difference(self._build)

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except (OSError, CancelledError) as error:
            raise ClusterError(f"the cluster at {self._address} has stopped answering") from error


def _connect(address: str) -> Client:
    # Dask would log, with tracebacks, each trouble that is reported here in a line.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        cause = error.__cause__ or error
        raise ClusterError(f"no Dask scheduler answers at {address} ({cause or type(cause).__name__})") from error
