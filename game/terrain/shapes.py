"""Which tile centres lie inside an ellipse, a basin, a strip or a stroke."""

import math
from collections.abc import Callable, Iterable

import numpy as np

from game.content.landforms import Spot, heading

Window = tuple[slice, slice]
Patch = tuple[Window, np.ndarray]
"""A window on a [z, x] grid, and a mask of that window."""

_BLOCK = 64


def window_over(shape: tuple[int, ...], low: Iterable[float], high: Iterable[float]) -> Window:
    """The part of a grid that holds a box, given by its least and its greatest x and z."""
    columns, rows = (
        slice(min(max(math.floor(least), 0), side), min(max(math.ceil(most) + 1, 0), side))
        for least, most, side in zip(low, high, shape[::-1], strict=True)
    )
    return rows, columns


def _convex(
    shape: tuple[int, ...],
    centre: Spot,
    reach: Spot,
    holds: Callable[[np.ndarray, np.ndarray], np.ndarray],
    beyond: Callable[[np.ndarray, np.ndarray], np.ndarray],
) -> Patch:
    """A convex shape. Given offsets from its centre, `holds` says which are inside, and `beyond` at least how far out.

    A large one is judged a block at a time, and tile by tile only along its outline.
    """
    (x, z), (reach_x, reach_z) = centre, reach
    window = down, across = window_over(shape, (x - reach_x, z - reach_z), (x + reach_x, z + reach_z))
    dx, dz = np.arange(across.start, across.stop)[None, :] - x, np.arange(down.start, down.stop)[:, None] - z
    if dx.size * dz.size <= 4 * _BLOCK**2:
        return window, holds(dx, dz)
    inside = np.zeros((dz.size, dx.size), bool)
    corner_x, corner_z = (offsets.flat[0] + np.arange(0, offsets.size + _BLOCK, _BLOCK) for offsets in (dx, dz))
    corners = holds(corner_x, corner_z[:, None])
    filled = corners[1:, 1:] & corners[1:, :-1] & corners[:-1, 1:] & corners[:-1, :-1]
    touched = beyond(corner_x[:-1] + _BLOCK / 2, corner_z[:-1, None] + _BLOCK / 2) < 0.75 * _BLOCK
    for row, column in np.argwhere(touched).tolist():
        rows, columns = (slice(block * _BLOCK, (block + 1) * _BLOCK) for block in (row, column))
        inside[rows, columns] = filled[row, column] or holds(dx[:, columns], dz[rows])
    return window, inside


def ellipse(shape: tuple[int, ...], x: float, z: float, a: float, b: float, degrees: float = 0) -> Patch:
    cos, sin = heading(degrees)

    def squared(dx: np.ndarray, dz: np.ndarray) -> np.ndarray:
        along, across = (dx * cos + dz * sin) / max(a, 1e-6), (dz * cos - dx * sin) / max(b, 1e-6)
        return along * along + across * across

    return _convex(
        shape,
        (x, z),
        (max(a, b), max(a, b)),
        lambda dx, dz: squared(dx, dz) <= 1,
        lambda dx, dz: (np.sqrt(squared(dx, dz)) - 1) * max(min(a, b), 1e-6),
    )


def basin(shape: tuple[int, ...], x: float, z: float, a: float, b: float, degrees: float = 0) -> Patch:
    """A rectangle with rounded corners."""
    cos, sin = heading(degrees)

    def twelfth(share: np.ndarray) -> np.ndarray:
        cube = share * share * share
        return (cube * cube) * (cube * cube)

    return _convex(
        shape,
        (x, z),
        (abs(cos) * a + abs(sin) * b, abs(sin) * a + abs(cos) * b),
        lambda dx, dz: (
            twelfth((dx * cos + dz * sin) / max(a, 1e-6)) + twelfth((dz * cos - dx * sin) / max(b, 1e-6)) <= 1
        ),
        lambda dx, dz: np.maximum(abs(dx * cos + dz * sin) - a, abs(dz * cos - dx * sin) - b),
    )


def strip(shape: tuple[int, ...], centre: Spot, direction: Spot, half_length: float, half_width: float) -> Patch:
    cos, sin = direction
    return _convex(
        shape,
        centre,
        (abs(cos) * half_length + abs(sin) * half_width, abs(sin) * half_length + abs(cos) * half_width),
        lambda dx, dz: (abs(dx * cos + dz * sin) <= half_length) & (abs(dz * cos - dx * sin) <= half_width),
        lambda dx, dz: np.maximum(abs(dx * cos + dz * sin) - half_length, abs(dz * cos - dx * sin) - half_width),
    )


def stroke(shape: tuple[int, ...], start: Spot, end: Spot, radius: float) -> Patch:
    """Everything within `radius` of a segment."""
    half_x, half_z = (end[0] - start[0]) / 2, (end[1] - start[1]) / 2

    def squared(dx: np.ndarray, dz: np.ndarray) -> np.ndarray:
        along = np.clip((dx * half_x + dz * half_z) / max(half_x * half_x + half_z * half_z, 1e-12), -1, 1)
        dx, dz = dx - along * half_x, dz - along * half_z
        return dx * dx + dz * dz

    return _convex(
        shape,
        (start[0] + half_x, start[1] + half_z),
        (abs(half_x) + radius, abs(half_z) + radius),
        lambda dx, dz: squared(dx, dz) <= radius * radius,
        lambda dx, dz: np.sqrt(squared(dx, dz)) - radius,
    )


def surrounded(tiles: np.ndarray, beyond_the_edge: bool = False) -> np.ndarray:
    """Those of the tiles whose eight neighbours are among them too."""
    padded = np.pad(tiles, 1, constant_values=beyond_the_edge)
    rows = padded[:-2] & padded[1:-1] & padded[2:]
    return rows[:, :-2] & rows[:, 1:-1] & rows[:, 2:]


def unit_vector(dx: float, dz: float) -> Spot:
    length = math.sqrt(dx * dx + dz * dz)
    return (dx / length, dz / length) if length else (1.0, 0.0)
