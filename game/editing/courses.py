"""Turns the trail of a hand into a line of a few bends."""

from collections.abc import Sequence

from game.content.fields import Frame
from game.content.landforms import Spot
from game.editing.chart import gap_to_piece

RUNS_OFF_WITHIN, RUNS_OFF_BY = 2.5, 2


def simplified(trail: Sequence[Spot], slack: float) -> list[Spot]:
    """The fewest of its points that stray no further than `slack` from it."""
    kept, stretches = {0, len(trail) - 1}, [(0, len(trail) - 1)]
    while stretches:
        first, last = stretches.pop()
        gaps = {at: gap_to_piece(trail[at], trail[first], trail[last]) for at in range(first + 1, last)}
        if gaps and gaps[farthest := max(gaps, key=gaps.__getitem__)] > slack:
            kept.add(farthest)
            stretches += [(first, farthest), (farthest, last)]
    return [trail[at] for at in sorted(kept)]


def running_off(course: Sequence[Spot], frame: Frame) -> list[Spot]:
    """An end near the map's edge goes just beyond it, so that no troop can slip round."""

    def pushed(value: float, side: int) -> float:
        return (
            -RUNS_OFF_BY
            if value < RUNS_OFF_WITHIN
            else side - 1 + RUNS_OFF_BY
            if value > side - 1 - RUNS_OFF_WITHIN
            else value
        )

    start, end = ((pushed(x, frame.width), pushed(z, frame.height)) for x, z in (course[0], course[-1]))
    return [start, *course[1:-1], end]
