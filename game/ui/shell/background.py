"""Slow work on a thread of its own, so that frames go on."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import Generic, TypeVar

import pygame

Result = TypeVar("Result")

ANNOUNCEMENT = pygame.event.custom_type()

A_MOMENT = 0.1
"""Seconds worth waiting for a job that was just begun, since a notice shown so briefly would only flicker."""
_A_GLANCE = 0.005


def announce(text: str) -> None:
    """A toast from any thread. It comes as an event, which also wakes an idle window."""
    pygame.event.post(pygame.Event(ANNOUNCEMENT, text=text))


class Job(Generic[Result]):
    """`work` must change nothing that a frame reads. A job that is given up runs on, but never delays quitting."""

    def __init__(self, work: Callable[[], Result]) -> None:
        self._future: Future[Result] = Future()
        Thread(target=self._run, args=(work,), name="background job", daemon=True).start()

    def _run(self, work: Callable[[], Result]) -> None:
        try:
            self._future.set_result(work())
        except Exception as error:
            self._future.set_exception(error)

    def finished(self, within: float = _A_GLANCE) -> bool:
        return bool(wait([self._future], within).done)

    def result(self) -> Result:
        """Raises whatever the work raised."""
        return self._future.result()
