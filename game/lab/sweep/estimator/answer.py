"""What the results show: where the curve meets the target, or why there is no such place."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from game.lab.sweep.estimator.bends import likeliest_bend
from game.lab.sweep.estimator.curves import LEVEL, RISING, Posterior
from game.lab.sweep.estimator.points import Point
from game.lab.sweep.estimator.scale import Scale

Verdict = Literal["crosses", "step", "flat", "not_monotone", "never_crosses", "unclear"]

LIKELY, SURE, CERTAIN = 0.8, 0.9, 0.96
TAIL = 0.025
FEWEST_MATCHES = 4
STEP_HEIGHT = 0.5


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    estimate: float | None = None
    interval: tuple[float, float] | None = None
    expected_rate: float | None = None
    """The win rate at the estimate. It is far from the target at a step."""
    rising: bool | None = None
    """Whether a higher value helps the bot. None if no trend is clear."""
    above: bool | None = None
    """Whether a curve that never crosses is above the target, or the `stretch` above its two sides."""
    stretch: tuple[float, float] | None = None
    """Where a curve that is not monotone has its hump or its dip."""


def conclude(scale: Scale, target: float, points: Sequence[Point]) -> Answer:
    """`points` are in rising order of value."""
    matches = sum(point.matches for point in points)
    if matches < FEWEST_MATCHES or len(points) < 2:
        return Answer("unclear")
    posterior = Posterior(scale, target, points)
    bend = likeliest_bend(scale, points, posterior.log_evidence)
    if bend and bend.chance >= LIKELY:
        return Answer("not_monotone", above=bend.is_hump, stretch=(bend.parts[1][0].value, bend.parts[1][-1].value))
    if bend and bend.chance >= 0.5:
        return Answer("unclear")
    has_trend = posterior.chance_of(posterior.direction) >= CERTAIN
    if has_trend and posterior.crossing[1:-1].sum() >= SURE:
        return _step(scale, target, points, posterior) or _crossing(scale, points, posterior)
    varied = 0 < sum(point.wins for point in points) < matches
    rising = posterior.direction == RISING if varied and has_trend else None
    for above in (True, False):
        if posterior.chance_always(above=above) >= (SURE if varied else LIKELY):
            return Answer("never_crosses", rising=rising, above=above)
    looks_level = rising is None and posterior.chance_of(LEVEL) >= 0.1 and matches >= 4 * FEWEST_MATCHES
    return Answer("flat" if looks_level else "unclear", rising=rising)


def contradicts(answer: Answer, fresh: Point) -> bool:
    """Whether the win rate expected at the estimate would give so few wins, or so many, under one time in twenty."""
    from scipy.special import bdtr

    assert answer.expected_rate is not None
    rate, wins, matches = answer.expected_rate, fresh.wins, fresh.matches
    return bool(min(bdtr(wins, matches, rate), bdtr(matches - wins, matches, 1 - rate)) < TAIL)


def _crossing(scale: Scale, points: Sequence[Point], posterior: Posterior) -> Answer:
    below = posterior.crossing.cumsum() / posterior.crossing.sum()
    last = len(scale.marks) - 1
    first_cell, last_cell = np.searchsorted(below, (TAIL, 1 - TAIL)).tolist()
    low, high = scale.marks[max(first_cell - 1, 0)], scale.marks[min(last_cell, last)]
    if sides := _clean_break(points):
        low, high = min(low, sides[0]), max(high, sides[1])
    middle = min(range(scale.marks.index(low), scale.marks.index(high) + 1), key=lambda mark: abs(below[mark] - 0.5))
    return Answer("crosses", scale.marks[middle], (low, high), posterior.rate_at(middle), posterior.direction == RISING)


def _step(scale: Scale, target: float, points: Sequence[Point], posterior: Posterior) -> Answer | None:
    """If the win rate jumps past the target between two neighbouring values, the estimate is the nearer side."""
    below = posterior.crossing.cumsum()
    neighbours = pairwise(map(scale.marks.index, scale.playable))
    low, high = max(neighbours, key=lambda pair: below[pair[1]] - below[pair[0]])
    sides, chance = (scale.marks[low], scale.marks[high]), below[high] - below[low]
    rates = {mark: posterior.rate_at(mark) for mark in (low, high)}
    if _clean_break(points) == sides and chance >= LIKELY:
        losing, winning = sorted(rates, key=rates.__getitem__)
        side = winning if target >= 0.5 else losing
    elif high == low + 1 and chance >= 1 - 2 * TAIL and abs(rates[high] - rates[low]) >= STEP_HEIGHT:
        side = min(rates, key=lambda mark: abs(rates[mark] - target))
    else:
        return None
    return Answer("step", scale.marks[side], sides, rates[side], posterior.direction == RISING)


def _clean_break(points: Sequence[Point]) -> tuple[float, float] | None:
    """The values either side, if every match was won on one side of some place and none on the other."""
    changes = [(one.value, other.value) for one, other in pairwise(points) if one.rate != other.rate]
    return changes[0] if len(changes) == 1 and all(point.rate in (0, 1) for point in points) else None
