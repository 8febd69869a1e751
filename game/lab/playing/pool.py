"""Plays bouts on several processes."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import wait

from game.lab.playing.bouts import Bout, Result, play_bout
from game.lab.playing.errors import Stopped
from game.processes import Helper

Play = Callable[[Bout], Result]

_NAP = 0.01


class Pool:
    """Its processes start when they are needed, and last until `close`. One thread at a time may use it."""

    def __init__(
        self, jobs: int, play: Play = play_bout, *, low_priority: bool = False, stopping: threading.Event | None = None
    ) -> None:
        """Once any thread has set `stopping`, `play` raises `Stopped`."""
        self._jobs, self._play, self._low_priority = jobs, play, low_priority
        self._workers: list[_Worker] = []
        self._stopping = stopping or threading.Event()

    def play(self, bouts: Iterable[Bout]) -> Generator[Result, None, None]:
        """Yields results as they finish. Closing it stops the matches under way."""
        waiting = deque(bouts)
        try:
            while waiting or self._busy:
                self._dismiss([worker for worker in self._workers if not worker.bout and not worker.alive])
                # All start before any is sent a bout, since sending a large one waits for its reader.
                while len(self._workers) < min(self._jobs, len(waiting) + len(self._busy)):
                    self._workers.append(_Worker(self._play, self._low_priority))
                for worker in self._workers:
                    if waiting and not worker.bout:
                        worker.begin(waiting.popleft())
                for worker in self._finished():
                    yield worker.result()
        finally:
            self._dismiss(self._busy)

    def close(self) -> None:
        self._dismiss(list(self._workers))

    @property
    def _busy(self) -> "list[_Worker]":
        return [worker for worker in self._workers if worker.bout]

    def _finished(self) -> "list[_Worker]":
        """Waits in naps, which Ctrl+C interrupts on Windows too. One wait there could not watch more than 63 pipes."""
        while not self._stopping.wait(_NAP):
            if finished := [worker for worker in self._busy if wait([worker.pipe], timeout=0)]:
                return finished
        raise Stopped

    def _dismiss(self, workers: "list[_Worker]") -> None:
        for worker in workers:
            self._workers.remove(worker)
            worker.stop()


def attempt(bout: Bout, play: Play = play_bout) -> Result:
    """A match that fails is a result like any other."""
    try:
        return play(bout)
    except Exception as error:
        return Result(bout, None, error=f"{type(error).__name__}: {error}")


class _Worker(Helper):
    """A process with a pipe of its own, so that if it dies it takes only its own match with it."""

    def __init__(self, play: Play, low_priority: bool) -> None:
        super().__init__(partial(attempt, play=play), low_priority=low_priority)
        self.bout: Bout | None = None

    def begin(self, bout: Bout) -> None:
        self.bout = bout
        with suppress(OSError):  # it has died, which `result` reports
            self.pipe.send(bout)

    def result(self) -> Result:
        assert self.bout
        bout, self.bout = self.bout, None
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            self.kill()
            return Result(bout, None, error="BrokenProcessPool: the process that played this match died")
