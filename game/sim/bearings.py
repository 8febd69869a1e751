"""Directions, 256 to the circle: 0 is east and 64 south. Whole numbers from tables come out alike on every machine."""

import numpy as np

CIRCLE = 256
FRONT, FLANK, REAR = range(3)
_HALF = 40
_DOWN, _ACROSS = np.mgrid[-_HALF : _HALF + 1, -_HALF : _HALF + 1]
_BEARINGS = np.rint(np.arctan2(_DOWN, _ACROSS) * CIRCLE / (2 * np.pi)).astype(np.int64) % CIRCLE
SHORTEST_TURN = (np.arange(CIRCLE) + CIRCLE // 2) % CIRCLE - CIRCLE // 2
"""By the difference of two bearings, which may be negative."""
ARCS = np.select([abs(SHORTEST_TURN) <= 36, abs(SHORTEST_TURN) < 88], [REAR, FLANK], FRONT)
"""Where a blow lands, by the striker's bearing less the victim's facing: the same way is from behind."""
SIDES = np.where(ARCS == FLANK, np.where(SHORTEST_TURN < 0, FLANK, 3), ARCS)
"""Likewise, with the two flanks apart."""


def bearing_of(dx: np.ndarray, dz: np.ndarray) -> np.ndarray:
    scale = _HALF / (np.maximum(abs(dx), abs(dz)) + 0.001)
    return _BEARINGS[(dz * scale + (_HALF + 0.5)).astype(np.int64), (dx * scale + (_HALF + 0.5)).astype(np.int64)]
