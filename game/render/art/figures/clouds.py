"""Covers a piece with points, close enough together that no pixel falls between them."""

import math
from collections import OrderedDict
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from game.render.art.figures.paints import GRAINS, GRAZING_LEVEL, LEVELS, Paint
from game.render.art.figures.shapes import Piece, Shape
from game.render.art.figures.space import ORIGIN, aimed

CACHE_BYTES = 24 * 2**20
SPACING = 0.72
"""In pixels. A grid this fine leaves no hole however it is turned."""
THINNEST = 0.75
"""The least radius, in pixels, so that a spear never breaks up."""
TEAM_SWELL = 0.45
"""What is in the team's colour grows by this share of however much a pixel exceeds a unit, so it still shows afar."""
FOLD_SHADES = 8
BATCH = 8000
"""The most points in one array. BLAS gives a larger product to its threads, which can take milliseconds to wake."""


class Clouds:
    """Each point is a column: x, y, z, 1, its normal, and its place in the palette under grazing light."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[Piece, float, int], list[np.ndarray]] = OrderedDict()
        self._spare_bytes = CACHE_BYTES

    def of(self, piece: Piece, pixel: float, dab: int) -> list[np.ndarray]:
        """The piece's points in batches, for pixels of this size, where each point paints a square `dab` across."""
        key = piece, pixel, dab
        if batches := self._kept.get(key):
            self._kept.move_to_end(key)
            return batches
        step, thinnest = SPACING * dab * pixel, THINNEST * pixel / dab
        swell = TEAM_SWELL * max(0, pixel - 1)
        points = np.concatenate([_cover(shape, step, thinnest, swell) for shape in piece.shapes], axis=1)
        batches = self._kept[key] = [points[:, start : start + BATCH] for start in range(0, points.shape[1], BATCH)]
        self._spare_bytes -= points.nbytes
        while self._spare_bytes < 0:
            self._spare_bytes += sum(batch.nbytes for batch in self._kept.popitem(last=False)[1])
        return batches


def _cover(shape: Shape, step: float, thinnest: float, swell: float) -> np.ndarray:
    points = _surface(shape, step, thinnest)
    paints = np.full(points.shape[1], shape.paint.value)
    for paint, covers in shape.marks:
        paints[covers(points[0], points[1], points[2])] = paint.value
    if any(paint is Paint.CLEAR for paint, _ in shape.marks):
        points, paints = points.compress(paints > 0, axis=1), paints[paints > 0]
    if swell > 0.1:
        points[:3] += points[4:7] * ((paints == Paint.TEAM.value) * np.float32(swell))
    if shape.lining is not None:
        inside = points.copy()
        inside[4:7] *= -1
        points = np.concatenate((points, inside), axis=1)
        paints = np.concatenate((paints, np.full_like(paints, shape.lining.value)))
    points[7] += _middle_shades().take(paints)
    if shape.paint in GRAINS:
        points[7] += GRAINS[shape.paint] * _noise().take(np.arange(len(paints)) & 1023)
    return points


def _surface(shape: Shape, step: float, thinnest: float) -> np.ndarray:
    rows, girth = _profile(shape, step, thinnest)
    share = (shape.arc[1] - shape.arc[0]) / 360
    count = math.ceil(girth * (8 if shape.square else math.tau) * share / step)
    x, y, turn_x, turn_y, fold = _section(count, shape.square, shape.arc, shape.folds)
    height, depth, width, offset, rise, deepening, widening, drift = rows
    local = np.empty((8, len(height), count), np.float32)
    local[0], local[1], local[2], local[3], local[7] = offset + depth * x, width * y, height, 1, fold
    round_x, round_y = depth * turn_x, width * turn_y
    local[4], local[5] = round_y * rise, round_x * -rise
    local[6] = round_x * (widening * y) - round_y * (drift + deepening * x)
    points = local.reshape(8, -1)
    normals = points[4:7]
    normals /= np.sqrt((normals * normals).sum(axis=0)) + 1e-9
    if shape.axis != (0, 0, 1):
        turn = aimed(ORIGIN, shape.axis)[:3, :3].astype(np.float32)
        points[:3], points[4:7] = turn @ points[:3], turn @ normals
    if shape.at != ORIGIN:
        points[:3] += np.array(shape.at, np.float32)[:, None]
    return points


def _profile(shape: Shape, step: float, thinnest: float) -> tuple[np.ndarray, float]:
    """The four numbers of each row of points and their slopes, and the largest radius."""
    rings = [(ring[0], ring[1], ring[2 if ring[2:] else 1], ring[3] if ring[3:] else 0) for ring in shape.rings]
    girth = max(max(ring[1:3]) for ring in rings)
    if (swell := thinnest / girth) > 1:
        rings = [(height, depth * swell, width * swell, offset) for height, depth, width, offset in rings]
        girth *= swell
    starts, counts, first_rows = [], [], [0]
    for low, high in pairwise(rings):
        change = high[0] - low[0], high[1] - low[1], high[2] - low[2], high[3] - low[3]
        length = math.hypot(change[0], max(abs(change[1]) + abs(change[3]), abs(change[2])))
        count = max(1, math.ceil(length / step))
        starts.append((*low, *change, count, first_rows[-1] - 0.5))
        counts.append(count)
        first_rows.append(first_rows[-1] + count)
    rows = np.array(starts, np.float32).repeat(counts, axis=0).T
    rows[:4] += rows[4:8] * ((np.arange(first_rows[-1], dtype=np.float32) - rows[9]) / rows[8])
    return rows[:8, :, None], girth


@lru_cache(maxsize=512)
def _section(count: int, square: bool, arc: tuple[float, float], folds: int) -> tuple[np.ndarray, ...]:
    """Points round a ring of radius one, the way it runs at each, and the shade of its folds."""
    shares = (np.arange(count, dtype=np.float32) + 0.5) / count
    angles = math.radians(arc[0]) + shares * math.radians(arc[1] - arc[0])
    fold = FOLD_SHADES * np.sin(angles * folds)
    if not square:
        x, y = np.cos(angles), np.sin(angles)
        return x, y, -y, x, fold
    sides, along = np.divmod(shares * 4, 1)
    x, y, along = np.cos(sides * math.pi / 2), np.sin(sides * math.pi / 2), along * 2 - 1
    return x - y * along, y + x * along, -y, x, fold


@cache
def _middle_shades() -> np.ndarray:
    return np.arange(len(Paint), dtype=np.float32) * LEVELS + GRAZING_LEVEL


@cache
def _noise() -> np.ndarray:
    return (np.sin(np.arange(1024) * 12.9898) * 43758.5453 % 2 - 1).astype(np.float32)
