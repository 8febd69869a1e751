"""The size of both sides' armies as a match goes on. The match's own history is coarser, and leaves out the extras."""

from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from game.match import Match
from game.sim.units import TICKS_PER_SECOND
from game.sim.view import View

MOST_COUNTS = 300


class Count(NamedTuple):
    """In troops."""

    tick: int
    own: int
    """The bot's and its allies'."""
    enemies: int
    extras: int
    """Among the enemies."""


def bot_slot(match: Match) -> int:
    return match.human or 1


def hostile_troops(view: View, slot: int) -> np.ndarray:
    """By row. A neutral camp's guards are nobody's army."""
    side = view.owners[slot].side
    hostile = np.array([owner.side != side and owner.control != "neutral" for owner in view.owners])
    return np.asarray(hostile[view.troops.owner])


class Armies:
    def __init__(self, match: Match) -> None:
        self._match = match
        self.counts = [self._count()]
        self._spacing = TICKS_PER_SECOND
        self.most = max(self.counts[0][1:])

    def note(self) -> None:
        """Call after each tick. The last count is at most a second old, and earlier ones thin out in a long match."""
        if self._match.tick % TICKS_PER_SECOND and not self._match.outcome:
            return
        if self.counts[-1].tick % self._spacing:
            self.counts.pop()
        if len(self.counts) >= MOST_COUNTS:
            self.counts, self._spacing = self.counts[::2], 2 * self._spacing
        self.counts.append(self._count())
        self.most = max(self.most, *self.counts[-1][1:])

    def at(self, tick: int | None) -> Count:
        """With None, the latest."""
        return self.counts[-1 if tick is None else max(bisect_right(self.counts, tick, key=lambda c: c.tick) - 1, 0)]

    def _count(self) -> Count:
        view, slot = self._match.view(None), bot_slot(self._match)
        troops, hostile = view.troops, hostile_troops(view, slot)
        own, extras = troops.side == view.owners[slot].side, hostile & (troops.extra > 0)
        return Count(view.tick, int(own.sum()), int(hostile.sum()), int(extras.sum()))
