"""What the player's builders are gathering, and what they have brought in of late."""

from collections import deque

import numpy as np

from game.sim.state import GATHER, HAUL
from game.sim.table import Rows
from game.sim.units import TICKS_PER_SECOND
from game.sim.view import View

WINDOW_SECONDS = 60
SOURCE_NAMES = {"wood": "Tree", "stone": "Boulder", "iron": "Iron ore"}


def gatherers(view: View, slot: int | None) -> Rows:
    """The rows of a seat's builders who are at work on a source, which is their `subject`."""
    troops = view.troops
    working = (troops.order == GATHER) | (troops.order == HAUL)
    return np.flatnonzero(working & (troops.owner == slot) & (troops.subject >= 0))


class Harvest:
    """Loads come in lumps, so the income from gathering is counted over the last minute rather than foretold."""

    def __init__(self, tick: int) -> None:
        self._since = tick
        self._deliveries: deque[tuple[int, str]] = deque()

    def note(self, tick: int, delivered: list[str]) -> None:
        self._deliveries.extend((tick, resource) for resource in delivered)
        while self._deliveries and self._deliveries[0][0] <= tick - WINDOW_SECONDS * TICKS_PER_SECOND:
            self._deliveries.popleft()

    def span(self, tick: int) -> str:
        """What has been counted over, which is less than a minute just after a start or a load."""
        seconds = (tick - self._since) // TICKS_PER_SECOND
        return "minute" if seconds >= WINDOW_SECONDS else f"{seconds} s"

    def brought_in(self, view: View, resource: str) -> int:
        loads = sum(what == resource for _, what in self._deliveries)
        return loads and loads * int(getattr(view.tuning.load, resource))
