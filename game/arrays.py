"""Cheap forms of common numpy calls. A match has some dozens of rows, so a call costs more than its arithmetic."""

from collections.abc import Sequence

import numpy as np


def filled(count: int, value: float) -> np.ndarray:
    """As `np.full`."""
    array = np.empty(count, type(value))
    array.fill(value)
    return array


def some(values: np.ndarray) -> bool:
    """As `values.any()`, for a mask or for integers."""
    held = values.tobytes()
    return held != bytes(len(held))


def clamped(values: np.ndarray, least: np.ndarray | float, most: np.ndarray | float) -> np.ndarray:
    """As `np.clip`."""
    return np.minimum(np.maximum(values, least), most)


def among(values: np.ndarray, others: np.ndarray | Sequence[int]) -> np.ndarray:
    """As `np.isin`."""
    others = np.array(others)
    others.sort()
    return np.asarray(others.searchsorted(values, "right") > others.searchsorted(values))
