"""Which tiles a hill covers, which of them are its top, and where its ramps run."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.content.landforms import BANDS, Landform, Spot, heading
from game.terrain.shapes import Patch, ellipse, strip, unit_vector, window_over

LARGE_MAP = 128
RAMP_OVERRUN = 12
ENTRANCE_OFF = 2
"""How far from its foot a shaped hill's entrance lies, if the file gives none."""
MASK_OVERHANG = 64
"""Cells this far beyond the map's edge still count towards the depth of those on it."""

Shape = tuple[int, ...]


class Hill(NamedTuple):
    outline: Patch
    top: Patch
    half_top: float
    """The top's smaller half-axis, on which a ramp's width depends."""
    usual_entrance: Spot
    ramp_from: Callable[[Spot], tuple[Spot, Spot]]
    """For an entrance: where its ramp starts, and which way it goes should the entrance be that very point."""


def hill_of(shape: Shape, form: Landform) -> Hill:
    return (_band if form.outline in BANDS else _mask if form.outline == "mask" else _mound)(shape, form)


def ramps(shape: Shape, form: Landform, hill: Hill) -> Iterator[Patch]:
    allowance = 7.25 if max(shape) >= LARGE_MAP else 3
    entrances = [((way.x, way.z), way.half_width) for way in form.entrances] or [(hill.usual_entrance, 0)]
    for entrance, radius in entrances:
        (x, z), outward = hill.ramp_from(entrance)
        dx, dz = entrance[0] - x, entrance[1] - z
        gap = math.sqrt(dx * dx + dz * dz)
        direction, half_length = unit_vector(dx, dz) if gap > 1e-6 else outward, (gap + RAMP_OVERRUN) / 2
        half_width = max(radius, 2 + 0.8 * min(radius + allowance, 0.62 * hill.half_top))
        middle = x + direction[0] * half_length, z + direction[1] * half_length
        yield strip(shape, middle, direction, half_length, half_width)


def _top(shape: Shape, form: Landform, half_axis: float) -> float:
    if form.crown:
        return max(1.5, form.crown * half_axis)
    if max(shape) >= LARGE_MAP:
        share, run = 0.42, max(7, 11.76 * form.height, 1.5 * min(form.half_axes))
    else:
        share, run = 0.68, max(3.25, 3.15 * form.height)
    return max(1.5, share * half_axis, half_axis - run)


def _mound(shape: Shape, form: Landform) -> Hill:
    (x, z), (a, b), (cos, sin) = form.centre, form.half_axes, heading(form.rotation)
    top_a, top_b = _top(shape, form, a), _top(shape, form, b)
    outline, top = (ellipse(shape, x, z, *axes, form.rotation) for axes in ((a, b), (top_a, top_b)))
    return Hill(outline, top, min(top_a, top_b), (x - a * cos, z - a * sin), lambda _: ((x, z), (1.0, 0.0)))


def _band(shape: Shape, form: Landform) -> Hill:
    spine, half = np.array(form.spine, float), form.half_band
    half_top, pieces = _top(shape, form, half), np.diff(spine, axis=0)
    squares = (pieces * pieces).sum(axis=1)
    run, reach = np.append(0, np.sqrt(squares).cumsum()), max(half, half_top)
    window = rows, columns = window_over(shape, spine.min(axis=0) - reach, spine.max(axis=0) + reach)
    size = rows.stop - rows.start, columns.stop - columns.start
    nearest, along_spine = np.full(size, np.inf), np.zeros(size)
    for at, (start, end) in enumerate(pairwise(spine - (columns.start, rows.start))):
        near = window_over(size, np.minimum(start, end) - reach, np.maximum(start, end) + reach)
        (z, x), (dx, dz) = np.ogrid[near], pieces[at]
        along = (((x - start[0]) * dx + (z - start[1]) * dz) / max(squares[at], 1e-12)).clip(0, 1)
        gap = (x - start[0] - along * dx) ** 2 + (z - start[1] - along * dz) ** 2
        np.copyto(along_spine[near], run[at] + along * (run[at + 1] - run[at]), where=gap < nearest[near])
        np.minimum(nearest[near], gap, out=nearest[near])
    if form.taper and abs(spine[0] - spine[-1]).max() > 1e-6:
        share = along_spine / run[-1]
        u = np.minimum(2 * np.minimum(share, 1 - share) / 0.55, 1)
        nearest /= np.maximum(1 - form.taper * (1 - 3 * u * u + 2 * u * u * u), 0.18) ** 2

    def left_of(piece: int) -> Spot:
        dx, dz = unit_vector(*pieces[piece].tolist()) if squares[piece] else heading(form.rotation)
        return dz, -dx

    def ramp_from(entrance: Spot) -> tuple[Spot, Spot]:
        along = (((entrance - spine[:-1]) * pieces).sum(axis=1) / np.maximum(squares, 1e-12)).clip(0, 1)
        points = spine[:-1] + along[:, None] * pieces
        piece = int(((points - entrance) ** 2).sum(axis=1).round(9).argmin())
        return (float(points[piece, 0]), float(points[piece, 1])), left_of(piece)

    # Where the middle is a bend, the way out halves it.
    before, after = (int(run[1:-1].searchsorted(run[-1] / 2 + nudge)) for nudge in (-1e-6, 1e-6))
    out_x, out_z = unit_vector(*np.add(left_of(before), left_of(after)).tolist())
    middle_x, middle_z = (float(np.interp(run[-1] / 2, run, axis)) for axis in spine.T)
    entrance = middle_x + out_x * (half + ENTRANCE_OFF), middle_z + out_z * (half + ENTRANCE_OFF)
    # Rounded, so that a tile on the very edge is treated alike on both sides.
    outline, top = ((window, nearest.round(6) <= round(width * width, 6)) for width in (half, half_top))
    return Hill(outline, top, half_top, entrance, ramp_from)


def _mask(shape: Shape, form: Landform) -> Hill:
    from scipy.ndimage import distance_transform_edt  # which is slow to import, and few maps need it

    z, first, last = np.array(form.cells).T
    first, last = np.maximum(first, -MASK_OVERHANG), np.minimum(last, shape[1] + MASK_OVERHANG)
    kept = (z >= -MASK_OVERHANG) & (z <= shape[0] + MASK_OVERHANG) & (first <= last)
    z, first, last = (values[kept] if kept.any() else np.array([-MASK_OVERHANG]) for values in (z, first, last))
    left, north = int(first.min()) - 1, int(z.min()) - 1
    edges = np.zeros((z.max() - north + 2, last.max() - left + 2), np.int32)
    np.add.at(edges, (z - north, first - left), 1)
    np.add.at(edges, (z - north, last - left + 1), -1)
    listed = edges.cumsum(axis=1) > 0
    depth, least = distance_transform_edt(listed) - 0.5, min(form.half_axes)
    half_top = _top(shape, form, least)
    high = depth >= max(1, min(least - half_top, 0.62 * depth.max()))
    window = rows, columns = window_over(shape, (left, north), (left + listed.shape[1] - 1, north + len(listed) - 1))
    shown = np.ix_(np.arange(rows.start, rows.stop) - north, np.arange(columns.start, columns.stop) - left)
    summit, foot = (
        np.argwhere(tiles)[:, ::-1] + (left, north) for tiles in (high if high.any() else depth == depth.max(), ~listed)
    )

    def closest(tiles: np.ndarray, spot: Spot) -> Spot:
        x, z = tiles[((tiles - spot) ** 2).sum(axis=1).argmin()].tolist()
        return x, z

    def ramp_from(entrance: Spot) -> tuple[Spot, Spot]:
        start = closest(summit, entrance)
        out = closest(foot, start)
        return start, unit_vector(out[0] - start[0], out[1] - start[1])

    west = left + 1 - ENTRANCE_OFF, (int(z.min()) + int(z.max())) / 2 if form.z is None else form.z
    return Hill((window, listed[shown]), (window, high[shown]), half_top, west, ramp_from)
