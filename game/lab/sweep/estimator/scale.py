"""The values that a sweep may play and may answer with."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import floor, log10

import numpy as np
from numpy.typing import ArrayLike, NDArray

CELLS = 128


@dataclass(frozen=True)
class Scale:
    marks: tuple[float, ...]
    """Round numbers in rising order, at which the curve is worked out. An estimate is always one of them."""
    playable: tuple[float, ...]
    """The marks at which the search may play."""

    @classmethod
    def between(cls, low: float, high: float, *, whole: bool = False) -> "Scale":
        marks = tuple(sorted({plain(low), plain(high), *_round_values(low, high, whole)}))
        return cls(marks, marks)

    @classmethod
    def of(cls, values: Iterable[float], *, whole: bool = False) -> "Scale":
        playable = tuple(sorted(set(map(plain, values))))
        return cls(tuple(sorted({*playable, *_round_values(playable[0], playable[-1], whole)})), playable)

    @property
    def low(self) -> float:
        return self.marks[0]

    @property
    def high(self) -> float:
        return self.marks[-1]

    @property
    def is_log(self) -> bool:
        return self.low > 0

    def position(self, values: ArrayLike) -> NDArray[np.float64]:
        """From 0 at the lowest mark to 1 at the highest."""
        straighten = np.log if self.is_log else np.positive
        low, high = straighten(np.array([self.low, self.high], float))
        return (straighten(np.asarray(values, float)) - low) / (high - low)

    def nearest_playable(self, position: float) -> float:
        return self.playable[int(np.argmin(abs(self.position(self.playable) - position)))]


def plain(value: float) -> float:
    """2, and not 2.0."""
    return int(value) if value == int(value) else float(value)


def _round_values(low: float, high: float, whole: bool) -> Iterable[float]:
    if whole and high - low <= CELLS:
        return range(int(low), int(high) + 1)
    even = (np.geomspace if low > 0 else np.linspace)(float(low), float(high), CELLS + 1).tolist()
    rounded = []
    for before, value in pairwise(even):
        if value > before:
            decimals = -floor(log10(1.5 * (value - before)))
            rounded.append(plain(round(value, min(decimals, 0) if whole else decimals)))
    return [value for value in rounded if low < value < high]
