"""Plays trials on several processes."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from multiprocessing.connection import Connection, wait

from game.playtest.ladder.trials import Result, Trial, play_trial

Play = Callable[[Trial], Result]

_NAP = 0.01


def play_all(trials: Iterable[Trial], jobs: int, play: Play = play_trial) -> Generator[Result, None, None]:
    """Yields results as they finish. Closing it stops the matches under way."""
    waiting = deque(trials)
    workers: list[_Worker] = []
    try:
        while waiting or any(worker.trial for worker in workers):
            # All start before any is sent a trial, since sending a large one waits for its reader.
            while waiting and len(workers) < min(jobs, len(waiting) + sum(bool(worker.trial) for worker in workers)):
                workers.append(_Worker(play))
            for worker in workers:
                if waiting and not worker.trial:
                    worker.begin(waiting.popleft())
            for worker in _finished(workers):
                yield worker.result()
                if worker.died:
                    workers.remove(worker)
                    worker.stop()
    finally:
        for worker in workers:
            worker.stop()


class _Worker:
    """A process with a pipe of its own, so that if it dies it takes only its own match with it.

    It costs the parent three descriptors, of the 256 that macOS allows.
    """

    def __init__(self, play: Play) -> None:
        context = multiprocessing.get_context("spawn")
        self.trial: Trial | None = None
        self.died = False
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, play), daemon=True)
        # A new process inherits this, so Ctrl+C cannot catch it half started.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
            far_end.close()

    def begin(self, trial: Trial) -> None:
        self.trial = trial
        with suppress(OSError):  # it has died, which `result` reports
            self.pipe.send(trial)

    def result(self) -> Result:
        assert self.trial
        trial, self.trial = self.trial, None
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            self.died = True
            return Result(trial, None, error="BrokenProcessPool: the process that played this match died")

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._process.close()
        self.pipe.close()


def _finished(workers: list[_Worker]) -> list[_Worker]:
    """Waits in naps, which Ctrl+C interrupts on Windows too. One wait there could not watch more than 63 pipes."""
    while not (finished := [worker for worker in workers if worker.trial and wait([worker.pipe], timeout=0)]):
        time.sleep(_NAP)
    return finished


def _serve(pipe: Connection, play: Play) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            trial = pipe.recv()
            try:
                result = play(trial)
            except Exception as error:
                result = Result(trial, None, error=f"{type(error).__name__}: {error}")
            pipe.send(result)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
