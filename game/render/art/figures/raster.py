"""Lights a posed figure and turns it into pixels.

One product gives each point its pixel, its nearness and its place in the palette. The last two are packed into one
number, so the largest number to land on a pixel is both the nearest point and its colour.
"""

import math
from functools import cache

import numpy as np
import pygame

from game.content.colours import Colour
from game.render.art.figures.clouds import Clouds
from game.render.art.figures.paints import LEVELS, LIGHT_SPAN, Paint, palette
from game.render.art.figures.rig import Rig
from game.render.art.figures.space import frame
from game.render.art.svg import Sprite

UNITS_PER_TILE = 100
FACINGS = 8
TURNS = 0, 50, 90, 130, 180, 230, 270, 310
"""Degrees from east. The map is not squashed as figures are, so they turn a little further for its diagonals."""
GROUND_SQUASH, HEIGHT_SQUASH = 0.62, 0.9
"""How much of a length shows when it lies north, and when it stands: the view is from 35 degrees up."""
SUN = (-0.62, -0.38, 0.69)
"""East, north and up."""
SHADOW_REACH = 0.36, 0.13
"""How far right and down the screen a shadow falls, for each unit of height."""
UNDERFOOT_REACH = 0.08, 0.0
"""A third of the shadow pools under the figure, which roots it to the ground."""
SHADOW_ALPHA = 84
SHADOW_STRIDE = 7
FINENESS = 2
"""Figures are drawn this many times too large, then shrunk."""
MODEL_ZOOMS = 16, 24, 32, 48, 64
"""A piece is covered with points for the next of these, so that near zooms share the work."""

_TO_EYE = np.array((0, -HEIGHT_SQUASH, GROUND_SQUASH)) / math.hypot(HEIGHT_SQUASH, GROUND_SQUASH)
_SHADE_BITS = 14
_NEARNESS_STEPS = 8
_MIDDLE = 4096
"""Added to every pixel and nearness, so that none is negative."""
_FRONT_FIRST = 1.6
"""In fine pixels: how much nearer a surface counts for facing the eye, which keeps a lining behind its cloak."""
_OVERHANG, _OVERHANG_SHADES = 5 * _NEARNESS_STEPS << _SHADE_BITS, 17


class _Scratch:
    """Memory that is used again, because asking the system for it afresh takes longer than the drawing."""

    def __init__(self, kind: type) -> None:
        self._numbers: np.ndarray = np.empty(0, kind)

    def rows(self, count: int, length: int) -> np.ndarray:
        if len(self._numbers) < count * length:
            self._numbers = np.empty(2 * count * length, self._numbers.dtype)
        return self._numbers[: count * length].reshape(count, length)


_POINTS, _WHOLE_POINTS, _PIXELS = _Scratch(np.float32), _Scratch(np.int32), _Scratch(np.intp)


def draw(rig: Rig, clouds: Clouds, facing: int, zoom: float, team: Colour, nation: str) -> Sprite:
    """The figure inside a thin dark edge, over its shadow."""
    model_zoom = next((step for step in MODEL_ZOOMS if step >= zoom), math.ceil(zoom))
    points = _projected(rig, clouds, facing, zoom, UNITS_PER_TILE / (FINENESS * model_zoom * rig.scale))
    box = _bounds(points, FINENESS, margin=1)
    colours = palette(team, nation, zoom).take(_shades(_nearest(points, box, rig.dab), box.width * FINENESS))
    fine = pygame.image.frombuffer(colours.data, (box.width * FINENESS, box.height * FINENESS), "BGRA")
    shadow, shadow_box = _shadow(points, zoom, (rig.dab * zoom / model_zoom) ** 2)
    whole = box.union(shadow_box)
    picture = pygame.Surface(whole.size, pygame.SRCALPHA)
    picture.blit(shadow, shadow_box.move(-whole.x, -whole.y))
    picture.blit(pygame.transform.smoothscale(fine, box.size), box.move(-whole.x, -whole.y))
    return picture, (_MIDDLE // FINENESS - whole.x, _MIDDLE // FINENESS - whole.y)


def _lens(zoom: float) -> np.ndarray:
    """From east, north and up to fine pixels across and down, and nearness."""
    scale = zoom * FINENESS / UNITS_PER_TILE
    return np.array(((scale, 0, 0), (0, -GROUND_SQUASH * scale, -HEIGHT_SQUASH * scale), _TO_EYE * _NEARNESS_STEPS))


@cache
def _camera(facing: int, zoom: float) -> np.ndarray:
    turn = frame(yaw=-TURNS[facing])[:3, :3]
    camera = np.zeros((4, 8), np.float32)
    camera[:3, :3] = _lens(zoom) @ turn
    camera[:3, 3] = _MIDDLE
    camera[2, 4:7] = _TO_EYE @ turn * (_FRONT_FIRST * _NEARNESS_STEPS * UNITS_PER_TILE / (FINENESS * zoom))
    camera[3, 4:] = (*(SUN @ turn * LIGHT_SPAN), 1)
    # The smaller a figure, the more of it is edge and shade, so it is lit more strongly.
    camera[3, 3] = min(10, 130 / zoom) - 2
    return camera


def _projected(rig: Rig, clouds: Clouds, facing: int, zoom: float, pixel: float) -> np.ndarray:
    views = zip(_camera(facing, zoom) @ rig.moves_facing(TURNS[facing]), rig.pieces, strict=True)
    batches = [(view, batch) for view, piece in views for batch in clouds.of(piece, pixel, rig.dab)]
    points, start = _POINTS.rows(4, sum(batch.shape[1] for _, batch in batches)), 0
    for view, batch in batches:
        end = start + batch.shape[1]
        np.matmul(view, batch, out=points[:, start:end])
        start = end
    return points


def _bounds(points: np.ndarray, cell: int, margin: int) -> pygame.Rect:
    """The cells that hold the points."""
    left, top = (int(least) // cell - margin for least in points[:2].min(axis=1).tolist())
    right, bottom = (int(most) // cell + 1 + margin for most in points[:2].max(axis=1).tolist())
    return pygame.Rect(left, top, right - left, bottom - top)


def _nearest(points: np.ndarray, box: pygame.Rect, dab: int) -> np.ndarray:
    """The nearness and shade of what shows in each fine pixel, row after row."""
    width = box.width * FINENESS
    whole, (pixels,) = _WHOLE_POINTS.rows(*points.shape), _PIXELS.rows(1, points.shape[1])
    whole[:] = points
    across, down, keys, shades = whole
    down *= width
    down += across
    down -= (box.y * width + box.x) * FINENESS
    pixels[:] = down
    keys <<= _SHADE_BITS
    keys |= shades
    nearest = np.zeros(width * box.height * FINENESS, np.int32)
    np.maximum.at(nearest, pixels, keys)
    if dab > 1:
        for shift in (1, width):
            nearest[:-shift] = np.maximum(nearest[:-shift], nearest[shift:])
    return nearest


def _shades(nearest: np.ndarray, width: int) -> np.ndarray:
    """Each fine pixel's place in the palette, with the edge added."""
    # Whatever is well behind its neighbour to the upper left lies in its shade, which parts an arm from a chest.
    sunward = width + 1
    shaded = nearest[:-sunward] - nearest[sunward:] > _OVERHANG
    nearest &= (1 << _SHADE_BITS) - 1
    clear, solid = nearest == 0, nearest >= (Paint.CORD + 1) * LEVELS
    nearest[sunward:] -= (shaded & solid[sunward:]) * np.int32(_OVERHANG_SHADES)
    beside = solid[: -2 * width] | solid[2 * width :]
    beside |= solid[width - 1 : -width - 1] | solid[width + 1 : 1 - width]
    nearest[width:-width] += (beside & clear[width:-width]) * np.int32(Paint.EDGE * LEVELS)
    return nearest


def _shadow(points: np.ndarray, zoom: float, weight: float) -> tuple[pygame.Surface, pygame.Rect]:
    """Some of the points are dropped to the ground and counted in coarse cells, which enlarging then blurs."""
    coarse = 2 if zoom > 24 else 1
    some = points[:3, ::SHADOW_STRIDE] - _MIDDLE
    cast = _to_ground(zoom, SHADOW_REACH) @ some
    cast[:, ::3] = _to_ground(zoom, UNDERFOOT_REACH) @ some[:, ::3]
    # Enlarging pushes the picture half a cell right and down.
    cells = ((cast + (_MIDDLE - FINENESS * (coarse - 1))) / (FINENESS * coarse)).astype(np.int32)
    box = _bounds(cells, 1, margin=1)
    counts = np.bincount((cells[1] - box.y) * box.width + (cells[0] - box.x), minlength=box.width * box.height)
    alphas = np.minimum(counts * (weight * 48 / coarse**2), SHADOW_ALPHA).astype(np.uint32)
    small = pygame.image.frombuffer((alphas << 24 | 0x10140E).data, box.size, "BGRA")
    box = pygame.Rect([side * coarse for side in box])
    return pygame.transform.smoothscale(small, box.size) if coarse > 1 else small, box


@cache
def _to_ground(zoom: float, reach: tuple[float, float]) -> np.ndarray:
    right, down = reach
    flattened = np.array(((1, 0, right), (0, -GROUND_SQUASH, down))) * (zoom * FINENESS / UNITS_PER_TILE)
    return (flattened @ np.linalg.inv(_lens(zoom))).astype(np.float32)
