"""The size of both sides' armies as a match goes on. The match's own history is coarser, and leaves out the extras."""

from bisect import bisect_right
from typing import NamedTuple

from game.match import Match
from game.sim.state import NEUTRAL
from game.sim.units import TICKS_PER_SECOND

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
        """A neutral camp's guards are nobody's army."""
        view = self._match.view(None)
        troops = view.troops
        own = troops.side == view.owners[bot_slot(self._match)].side
        hostile = ~own & (troops.owner != NEUTRAL)
        extras = hostile & (troops.extra > 0)
        return Count(view.tick, int(own.sum()), int(hostile.sum()), int(extras.sum()))
