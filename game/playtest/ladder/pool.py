"""Plays trials on several processes."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection

from game.playtest.ladder.trials import Result, Trial, play_trial


def play_all(
    trials: Iterable[Trial], jobs: int, play: Callable[[Trial], Result] = play_trial
) -> Generator[Result, None, None]:
    """Yields results as they finish. Closing it stops the matches under way.

    Each job has an executor of its own, so a process that dies takes only its own match with it.
    """
    context, waiting = multiprocessing.get_context("spawn"), deque(trials)
    lifeline, held_end = context.Pipe(duplex=False)
    running: dict[Future[Result], tuple[Trial, ProcessPoolExecutor]] = {}
    executors: list[ProcessPoolExecutor] = []

    def start_next(executor: ProcessPoolExecutor | None) -> None:
        trial = waiting.popleft()
        if executor:
            running[executor.submit(play, trial)] = trial, executor
            return
        executors.append(ProcessPoolExecutor(1, context, _serve_until_closed, (lifeline,)))
        # A new process inherits this, so Ctrl+C cannot catch it half started.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            running[executors[-1].submit(play, trial)] = trial, executors[-1]
        finally:
            signal.signal(signal.SIGINT, handler)

    try:
        for _ in range(min(jobs, len(waiting))):
            start_next(None)
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                (trial, executor), error = running.pop(future), future.exception()
                yield Result(trial, None, error=f"{type(error).__name__}: {error}") if error else future.result()
                if waiting:
                    start_next(None if isinstance(error, BrokenProcessPool) else executor)
    finally:
        if running:
            held_end.close()
        for executor in executors:
            executor.shutdown()
        held_end.close()
        lifeline.close()


def _serve_until_closed(lifeline: Connection) -> None:
    """Ends this worker as soon as its parent lets go of the pipe, or dies."""

    def watch() -> None:
        multiprocessing.connection.wait([lifeline])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
