"""Which tile centres lie inside an ellipse, a strip or a stroke."""

import math

import numpy as np

Window = tuple[slice, slice]
Patch = tuple[Window, np.ndarray]
"""A window on a [z, x] grid, and a mask of that window."""
Spot = tuple[float, float]


def heading(degrees: float) -> Spot:
    """A unit vector, rounded so that no machine's last digit can decide a tile."""
    return round(math.cos(math.radians(degrees)), 9), round(math.sin(math.radians(degrees)), 9)


def _around(
    shape: tuple[int, ...], x: float, z: float, reach_x: float, reach_z: float
) -> tuple[Window, np.ndarray, np.ndarray]:
    """A window that holds the reach, and each of its tiles' offset from (x, z)."""
    left, right = (min(max(edge, 0), shape[1]) for edge in (math.floor(x - reach_x), math.ceil(x + reach_x) + 1))
    top, bottom = (min(max(edge, 0), shape[0]) for edge in (math.floor(z - reach_z), math.ceil(z + reach_z) + 1))
    window = slice(top, bottom), slice(left, right)
    return window, np.arange(left, right)[None, :] - x, np.arange(top, bottom)[:, None] - z


def ellipse(shape: tuple[int, ...], x: float, z: float, a: float, b: float, degrees: float = 0) -> Patch:
    window, dx, dz = _around(shape, x, z, max(a, b), max(a, b))
    cos, sin = heading(degrees)
    along, across = (dx * cos + dz * sin) / max(a, 1e-6), (dz * cos - dx * sin) / max(b, 1e-6)
    return window, along * along + across * across <= 1


def strip(shape: tuple[int, ...], centre: Spot, direction: Spot, half_length: float, half_width: float) -> Patch:
    cos, sin = direction
    reach_x, reach_z = abs(cos) * half_length + abs(sin) * half_width, abs(sin) * half_length + abs(cos) * half_width
    window, dx, dz = _around(shape, *centre, reach_x, reach_z)
    return window, (abs(dx * cos + dz * sin) <= half_length) & (abs(dz * cos - dx * sin) <= half_width)


def stroke(shape: tuple[int, ...], start: Spot, end: Spot, radius: float) -> Patch:
    """Everything within `radius` of a segment."""
    half_x, half_z = (end[0] - start[0]) / 2, (end[1] - start[1]) / 2
    window, dx, dz = _around(shape, start[0] + half_x, start[1] + half_z, abs(half_x) + radius, abs(half_z) + radius)
    along = np.clip((dx * half_x + dz * half_z) / max(half_x * half_x + half_z * half_z, 1e-12), -1, 1)
    dx, dz = dx - along * half_x, dz - along * half_z
    return window, dx * dx + dz * dz <= radius * radius


def unit_vector(dx: float, dz: float) -> Spot:
    length = math.sqrt(dx * dx + dz * dz)
    return (dx / length, dz / length) if length else (1.0, 0.0)
