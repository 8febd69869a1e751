"""Keeps the marks on a map from covering each other."""

from functools import lru_cache

import numpy as np

Disc = tuple[float, float, float]
"""Its centre's x and y, and its diameter."""

_STEPS_A_DISC = 4
_MOST_STEPS = 120


@lru_cache(16)
def spaced(discs: tuple[Disc, ...], size: tuple[float, float]) -> list[tuple[float, float]]:
    """For each in turn, the nearest centre at which it is inside `size` and clear of those before it.

    On a map with no such place left, it stays where it was wanted.
    """
    if not discs:
        return []
    step = max(min(disc[2] for disc in discs) / _STEPS_A_DISC, max(size) / _MOST_STEPS)
    xs, ys = (along.ravel() for along in np.meshgrid(*(np.arange(0, side + step, step) for side in size)))
    room = np.minimum(np.minimum(xs, size[0] - xs), np.minimum(ys, size[1] - ys))
    placed: list[Disc] = []
    for wanted_x, wanted_y, side in discs:
        x, y = (min(max(at, side / 2), most - side / 2) for at, most in zip((wanted_x, wanted_y), size, strict=True))
        covers = any((x - other[0]) ** 2 + (y - other[1]) ** 2 < ((side + other[2]) / 2) ** 2 for other in placed)
        if covers and len(free := (room >= side / 2).nonzero()[0]):
            nearest = free[np.hypot(xs[free] - wanted_x, ys[free] - wanted_y).argmin()]
            x, y = float(xs[nearest]), float(ys[nearest])
        room = np.minimum(room, np.hypot(xs - x, ys - y) - side / 2)
        placed.append((x, y, side))
    return [disc[:2] for disc in placed]
