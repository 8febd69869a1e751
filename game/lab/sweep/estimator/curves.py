"""A grid of possible curves of win rate, and how likely each is after some matches. It follows QUEST+.

Each is a logistic curve with a midpoint, a width, a floor and a ceiling, and either falls or rises. Others are
level, or are staircases, since counts round.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.lab.sweep.estimator.points import Point
from game.lab.sweep.estimator.scale import Scale

Floats = NDArray[np.float64]

FALLING, LEVEL, RISING = -1, 0, 1
LEVEL_PRIOR = 0.2
STEP_PRIOR = 0.2
WIDTHS = (0.004, 0.008, 0.015, 0.027, 0.045, 0.075, 0.12, 0.2)
"""As shares of the range. A curve goes from 27% to 73% of its height in two widths."""
LAPSE_PRIORS = {0.002: 0.45, 0.05: 0.17, 0.15: 0.14, 0.28: 0.11, 0.42: 0.07, 0.58: 0.04, 0.75: 0.02}
"""How far a floor is above 0, or a ceiling below 1."""
LEAST_HEIGHT = 0.24
STAIRS_PRIOR = 0.25
TREADS = (0.03, 0.05, 0.075, 0.1, 0.13, 0.17)
"""As shares of the range."""
BAND_CURVES = 2000


class _Grid(NamedTuple):
    rates: NDArray[np.float32]
    """By mark, then by curve."""
    prior: Floats
    direction: NDArray[np.int64]


class Posterior:
    """A *cell* is the gap below the mark of the same index. Cell 0 is below the range, and the last is above it."""

    def __init__(self, scale: Scale, target: float, points: Sequence[Point]) -> None:
        self._grid, self._cells = _grid(scale), _crossing_cells(scale, target)
        logs = np.log(self._grid.prior)
        for point in points:
            rates = self._grid.rates[scale.marks.index(point.value)]
            if point.wins:
                logs += point.wins * np.log(rates)
            if point.wins < point.matches:
                logs += (point.matches - point.wins) * np.log(1 - rates)
        weights = np.exp(logs - logs.max())
        self._weights: Floats = weights / weights.sum()
        self.log_evidence = float(logs.max() + np.log(weights.sum()))

    def chance_of(self, direction: int) -> float:
        return float(self._weights[self._grid.direction == direction].sum())

    @cached_property
    def direction(self) -> int:
        """The likelier of falling and rising."""
        return RISING if self.chance_of(RISING) > self.chance_of(FALLING) + 1e-9 else FALLING

    @cached_property
    def crossing(self) -> Floats:
        """For each cell, the chance that the curve goes in `direction` and meets the target there."""
        chosen = self._grid.direction == self.direction
        return np.bincount(self._cells[chosen], self._weights[chosen], len(self._grid.rates) + 1).astype(float)

    def chance_always(self, *, above: bool) -> float:
        """That the whole curve is on one side of the target."""
        at_start = (self._grid.direction == RISING) == above
        return float(self._weights[self._cells == np.where(at_start, 0, len(self._grid.rates))].sum())

    def rate_at(self, mark: int) -> float:
        return float((self._grid.rates[mark] * self._weights).sum())

    def band(self) -> tuple[Floats, Floats, Floats]:
        """At each mark, the mean win rate and the ends of its 95% interval."""
        drawn = np.searchsorted(self._weights.cumsum(), (np.arange(BAND_CURVES) + 0.5) / BAND_CURVES)
        rates = self._grid.rates[:, drawn].astype(float)
        low, high = np.quantile(rates, (0.025, 0.975), axis=1)
        return rates.mean(axis=1), low, high


@lru_cache(maxsize=2)
def _grid(scale: Scale) -> _Grid:
    shapes, shape_prior = _shapes(positions := scale.position(scale.marks))
    blocks, priors = [], []
    for floor, floor_prior in LAPSE_PRIORS.items():
        for lapse, lapse_prior in LAPSE_PRIORS.items():
            if (height := 1 - lapse - floor) >= LEAST_HEIGHT:
                blocks.append(floor + height * shapes)
                priors.append(floor_prior * lapse_prior * shape_prior)
    stairs, stairs_prior = _stairs(positions)
    smooth_prior = np.concatenate(priors)
    rising = np.hstack([*blocks, stairs])
    prior = np.concatenate([(1 - STAIRS_PRIOR) * smooth_prior / smooth_prior.sum(), STAIRS_PRIOR * stairs_prior])
    prior *= (1 - LEVEL_PRIOR) / 2
    levels = np.linspace(0.002, 0.998, 40, dtype=np.float32)
    return _Grid(
        np.hstack([1 - rising, np.tile(levels, (len(rising), 1)), rising]),
        np.concatenate([prior, np.full(len(levels), LEVEL_PRIOR / len(levels)), prior]),
        np.repeat([FALLING, LEVEL, RISING], [len(prior), len(levels), len(prior)]),
    )


def _shapes(positions: Floats) -> tuple[NDArray[np.float32], Floats]:
    """Curves that rise from 0 to 1, with their priors: a step in each cell, then the smooth ones."""
    shapes, priors = [(positions[:, None] > positions[:-1]).astype(float)], [STEP_PRIOR * np.diff(positions)]
    for width in WIDTHS:
        midpoints = np.arange(-2 * width, 1 + 2 * width, max(width / 4, 0.007))
        shapes.append((1 + np.tanh((positions[:, None] - midpoints) / width / 2)) / 2)
        priors.append(np.full(len(midpoints), (1 - STEP_PRIOR) / len(WIDTHS) / len(midpoints)))
    return np.hstack(shapes).astype(np.float32), np.concatenate(priors)


def _stairs(positions: Floats) -> tuple[NDArray[np.float32], Floats]:
    """Rising staircases, with their priors. Each is a logistic curve that is held level along every tread."""
    jumps, gaps, stairs = (positions[:-1] + positions[1:]) / 2, np.diff(positions), []
    for tread in TREADS:
        number = np.floor((positions[:, None] - jumps) / tread)
        # In log odds: the height of the tread after the jump, and of each riser.
        for height in (-1, -0.6, -0.2, 0.2, 0.6, 1):
            stairs += [np.clip((1 + np.tanh((height + riser * number) / 2)) / 2, 0.002, 0.998) for riser in (1.5, 3)]
    return np.hstack(stairs, dtype=np.float32), np.tile(gaps, len(stairs)) / len(stairs)


@lru_cache(maxsize=2)
def _crossing_cells(scale: Scale, target: float) -> NDArray[np.int64]:
    """For each curve, how many marks come before it meets the target. A level one counts as falling."""
    grid = _grid(scale)
    above = (grid.rates > target).sum(axis=0)
    return np.where(grid.direction == RISING, len(scale.marks) - above, above)
