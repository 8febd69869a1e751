"""Weighs the grid's curves, which never turn back, against curves with a hump or a dip."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log

import numpy as np

from game.lab.sweep.estimator.points import Point
from game.lab.sweep.estimator.scale import Scale

BEND_PRIOR = 0.06
LEVELS = np.array([0.002, 0.06, 0.15, 0.3, 0.5, 0.7, 0.85, 0.94, 0.998])
LEVEL_PRIORS = np.array([0.2, 0.1, 0.09, 0.08, 0.06, 0.08, 0.09, 0.1, 0.2])
LEAST_DEPTH = 0.39


@dataclass(frozen=True)
class Bend:
    chance: float
    """That the curve turns back anywhere."""
    is_hump: bool
    parts: tuple[Sequence[Point], Sequence[Point], Sequence[Point]]
    """The points before the likeliest bend, in it and after it."""


def likeliest_bend(scale: Scale, points: Sequence[Point], log_evidence: float) -> Bend | None:
    """A bend is three level stretches, of which the middle one is well above or well below both others.

    `log_evidence` is how well the grid explains the points.
    """
    if len(points) < 3:
        return None
    counts = np.array([(0, 0), *((point.wins, point.matches - point.wins) for point in points)]).cumsum(axis=0)
    starts, ends = (cuts + 1 for cuts in np.triu_indices(len(points) - 1, 1))
    gaps = np.diff(scale.position([point.value for point in points]))
    stretches = np.array([counts[starts], counts[ends] - counts[starts], counts[-1] - counts[ends]])
    logs = stretches @ np.log([LEVELS, 1 - LEVELS])
    peaks = logs.max(axis=2, keepdims=True)
    before, middle, after = np.exp(logs - peaks) * LEVEL_PRIORS
    is_below = LEVELS[:, None] <= LEVELS - LEAST_DEPTH
    fits = np.array([(middle * (before @ sides) * (after @ sides)).sum(axis=1) for sides in (is_below, is_below.T)])
    fits /= 2 * (LEVEL_PRIORS * (LEVEL_PRIORS @ is_below) ** 2).sum()
    heights = peaks.sum(axis=(0, 2))
    weights = fits * np.exp(heights - heights.max()) * 2 * gaps[starts - 1] * gaps[ends - 1]
    if not weights.any():
        return None
    log_odds = log(weights.sum() * BEND_PRIOR / (1 - BEND_PRIOR)) + heights.max() - log_evidence
    kind, best = np.unravel_index(np.argmax(weights), weights.shape)
    start, end = starts[best], ends[best]
    return Bend(1 / (1 + exp(min(-log_odds, 100))), bool(kind == 0), (points[:start], points[start:end], points[end:]))
