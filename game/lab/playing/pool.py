"""Plays bouts on several processes."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from multiprocessing.connection import Connection, wait

from game.lab.playing.bouts import Bout, Result, play_bout

Play = Callable[[Bout], Result]

_NAP = 0.01


def play_all(bouts: Iterable[Bout], jobs: int, play: Play = play_bout) -> Generator[Result, None, None]:
    """Yields results as they finish. Closing it stops the matches under way."""
    waiting = deque(bouts)
    workers: list[_Worker] = []
    try:
        while waiting or any(worker.bout for worker in workers):
            # All start before any is sent a bout, since sending a large one waits for its reader.
            while waiting and len(workers) < min(jobs, len(waiting) + sum(bool(worker.bout) for worker in workers)):
                workers.append(_Worker(play))
            for worker in workers:
                if waiting and not worker.bout:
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
        self.bout: Bout | None = None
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
            self.died = True
            return Result(bout, None, error="BrokenProcessPool: the process that played this match died")

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._process.close()
        self.pipe.close()


def _finished(workers: list[_Worker]) -> list[_Worker]:
    """Waits in naps, which Ctrl+C interrupts on Windows too. One wait there could not watch more than 63 pipes."""
    while not (finished := [worker for worker in workers if worker.bout and wait([worker.pipe], timeout=0)]):
        time.sleep(_NAP)
    return finished


def _serve(pipe: Connection, play: Play) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            bout = pipe.recv()
            try:
                result = play(bout)
            except Exception as error:
                result = Result(bout, None, error=f"{type(error).__name__}: {error}")
            pipe.send(result)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
