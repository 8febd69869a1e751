"""Which systems run on which tick."""

from collections.abc import Callable
from math import lcm
from typing import Generic, TypeVar

Subject = TypeVar("Subject")


class Timetable(Generic[Subject]):
    def __init__(self, *systems: tuple[int, int, Callable[[Subject], None]]) -> None:
        """Each is a period in ticks, an offset within it, and the system. Those of one tick run in this order."""
        self.due = [
            [system for period, offset, system in systems if tick % period == offset]
            for tick in range(lcm(*(period for period, _, _ in systems)))
        ]

    def run(self, tick: int, subject: Subject) -> None:
        for system in self.due[tick % len(self.due)]:
            system(subject)
