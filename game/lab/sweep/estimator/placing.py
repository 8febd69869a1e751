"""Chooses the next values to play from the results so far."""

from collections.abc import Sequence

import numpy as np

from game.lab.sweep.estimator.bends import likeliest_bend
from game.lab.sweep.estimator.curves import Posterior
from game.lab.sweep.estimator.points import Point
from game.lab.sweep.estimator.scale import Scale

OPENING = 8
LEAST_BATCH = 4
SUSPECTED_BEND, SETTLED_BEND = 0.1, 0.999
DOUBTFUL_CROSSING = 0.9


def next_values(scale: Scale, target: float, points: Sequence[Point], most: int) -> list[float]:
    """One batch, with a value for each match. Its size never depends on how many can be played at once."""
    played = sum(point.matches for point in points)
    if not played:
        return [scale.nearest_playable(position) for position in np.linspace(0, 1, min(OPENING, most))]
    size = min(max(LEAST_BATCH, played // 24 * LEAST_BATCH), most)
    posterior = Posterior(scale, target, points)
    bend = likeliest_bend(scale, points, posterior.log_evidence)
    if bend and bend.chance >= SETTLED_BEND:
        return _least_known(scale, points, size)
    checks, inside = [], posterior.crossing[1:-1].sum()
    if bend and bend.chance >= SUSPECTED_BEND:
        thinnest = min(bend.parts, key=lambda part: sum(point.matches for point in part))
        checks = [point.value for point in sorted(thinnest, key=lambda point: point.matches) * size][: size // 2]
    elif inside < DOUBTFUL_CROSSING:
        # The ends show a trend best. With none in sight, only the gaps can still hide a hump.
        checks = [scale.low, scale.high] * (size // 4) if inside > 0.1 else _least_known(scale, points, size // 2)
    return checks + _about_the_crossing(scale, posterior, size - len(checks))


def _about_the_crossing(scale: Scale, posterior: Posterior, count: int) -> list[float]:
    """At even quantiles of where it may be, so that they close in as it gets surer, and straddle a step."""
    edges = np.concatenate([[0], scale.position(scale.marks), [1]])
    below = np.concatenate([[0], posterior.crossing.cumsum()])
    quantiles = (np.arange(count) + 0.5) / count * below[-1]
    return [scale.nearest_playable(position) for position in np.interp(quantiles, below, edges)]


def _least_known(scale: Scale, points: Sequence[Point], count: int) -> list[float]:
    """Each in turn is the value with the fewest matches near it."""
    positions = scale.position(scale.playable)

    def nearness(value: float) -> np.ndarray:
        return 1 / (1 + (30 * (positions - scale.position(value))) ** 2)

    crowding, chosen = sum(point.matches * nearness(point.value) for point in points), []
    for _ in range(count):
        chosen.append(scale.playable[int(np.argmin(crowding))])
        crowding = crowding + nearness(chosen[-1])
    return chosen
