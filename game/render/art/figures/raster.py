"""Lights a posed figure and turns it into pixels.

One product gives each point its pixel, its nearness and its place in the palette. The last two are packed into one
number, so the largest number to land on a pixel is both the nearest point and its colour.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
import pygame

from game.content.colours import Colour
from game.render.art.figures.clouds import Clouds
from game.render.art.figures.paints import LEVELS, LIGHT_SPAN, Paint, palette
from game.render.art.figures.shapes import Piece, Posed
from game.render.art.figures.space import frame
from game.render.art.svg import Sprite

UNITS_PER_TILE = 100
FACINGS = 8
GROUND_SQUASH, HEIGHT_SQUASH = 0.62, 0.9
"""How much of a length shows when it lies north, and when it stands: the view is from 35 degrees up."""
SUN = (-0.62, -0.38, 0.69)
"""East, north and up."""
SHADOW_REACH = 0.4, 0.17
"""How far right and down the screen a shadow falls, for each unit of height."""
SHADOW_ALPHA = 88
SHADOW_STRIDE = 7
FINENESS = 2
"""Figures are drawn this many times too large, then shrunk."""
MODEL_ZOOMS = 16, 24, 32, 48, 64
"""A piece is covered with points for the next of these, so that near zooms share the work."""

_TO_EYE = np.array((0, -HEIGHT_SQUASH, GROUND_SQUASH)) / math.hypot(HEIGHT_SQUASH, GROUND_SQUASH)
_SHADE_BITS = 13
_NEARNESS_STEPS = 8
_MIDDLE = 4096
"""Added to every pixel and nearness, so that none is negative."""
_FRONT_FIRST = 1.6
"""In fine pixels: how much nearer a surface counts for facing the eye, which keeps a lining behind its cloak."""
_OVERHANG, _OVERHANG_SHADES = 5 * _NEARNESS_STEPS << _SHADE_BITS, 17


class Rig(NamedTuple):
    """A posed figure, ready to be seen from any side."""

    pieces: tuple[Piece, ...]
    moves: np.ndarray
    """For each piece, the 8×8 matrix that carries its points and their normals."""
    scale: float

    @classmethod
    def of(cls, posed: Posed) -> "Rig":
        pieces, frames = zip(*posed, strict=True)
        moves = np.zeros((len(pieces), 8, 8), np.float32)
        moves[:, :4, :4] = frames
        scales = np.sqrt((moves[:, :3, 0] ** 2).sum(axis=1))
        moves[:, 4:7, 4:7] = moves[:, :3, :3] / scales[:, None, None]
        moves[:, 7, 7] = 1
        return cls(pieces, moves, round(float(scales.max()), 2))


def draw(rig: Rig, clouds: Clouds, facing: int, zoom: float, team: Colour, nation: str) -> Sprite:
    """The figure inside a thin dark edge, over its shadow."""
    model_zoom = next((step for step in MODEL_ZOOMS if step >= zoom), math.ceil(zoom))
    points = _projected(rig, clouds, _camera(facing, zoom), UNITS_PER_TILE / (FINENESS * model_zoom * rig.scale))
    box = _bounds(points, FINENESS, margin=1)
    colours = palette(team, nation, min(215, round(90 + zoom * 3))).take(_shades(points, box))
    fine = pygame.image.frombuffer(colours.data, (box.width * FINENESS, box.height * FINENESS), "BGRA")
    shadow, shadow_box = _shadow(points, zoom, (zoom / model_zoom) ** 2)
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
    # The map is not squashed as figures are, so a figure turns further to point along a diagonal of the screen.
    bearing = facing * math.tau / FACINGS
    turn = frame(yaw=-math.degrees(math.atan2(math.sin(bearing) / GROUND_SQUASH, math.cos(bearing))))[:3, :3]
    camera = np.zeros((4, 8), np.float32)
    camera[:3, :3] = _lens(zoom) @ turn
    camera[:3, 3] = _MIDDLE
    camera[2, 4:7] = _TO_EYE @ turn * (_FRONT_FIRST * _NEARNESS_STEPS * UNITS_PER_TILE / (FINENESS * zoom))
    camera[3, 4:] = (*(SUN @ turn * LIGHT_SPAN), 1)
    return camera


def _projected(rig: Rig, clouds: Clouds, camera: np.ndarray, pixel: float) -> np.ndarray:
    views = zip(camera @ rig.moves, rig.pieces, strict=True)
    return np.concatenate([view @ batch for view, piece in views for batch in clouds.of(piece, pixel)], axis=1)


def _bounds(points: np.ndarray, cell: int, margin: int) -> pygame.Rect:
    """The cells that hold the points."""
    left, top = (int(least) // cell - margin for least in points[:2].min(axis=1).tolist())
    right, bottom = (int(most) // cell + 1 + margin for most in points[:2].max(axis=1).tolist())
    return pygame.Rect(left, top, right - left, bottom - top)


def _shades(points: np.ndarray, box: pygame.Rect) -> np.ndarray:
    """Each fine pixel's place in the palette, row after row."""
    width = box.width * FINENESS
    across, pixels, keys, shades = points.astype(np.int32)
    pixels *= width
    pixels += across
    pixels -= (box.y * width + box.x) * FINENESS
    keys <<= _SHADE_BITS
    keys |= shades
    nearest = np.zeros(width * box.height * FINENESS, np.int32)
    np.maximum.at(nearest, pixels, keys)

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
    cast = _to_ground(zoom) @ (points[:3, ::SHADOW_STRIDE] - _MIDDLE)
    cells = ((cast + _MIDDLE) / (FINENESS * coarse)).astype(np.int32)
    box = _bounds(cells, 1, margin=1)
    counts = np.bincount((cells[1] - box.y) * box.width + (cells[0] - box.x), minlength=box.width * box.height)
    alphas = np.minimum(counts * (weight * 26 / coarse**2), SHADOW_ALPHA).astype(np.uint32)
    small = pygame.image.frombuffer((alphas << 24 | 0x10140E).data, box.size, "BGRA")
    box = pygame.Rect([side * coarse for side in box])
    return pygame.transform.smoothscale(small, box.size), box


@cache
def _to_ground(zoom: float) -> np.ndarray:
    right, down = SHADOW_REACH
    flattened = np.array(((1, 0, right), (0, -GROUND_SQUASH, down))) * (zoom * FINENESS / UNITS_PER_TILE)
    return (flattened @ np.linalg.inv(_lens(zoom))).astype(np.float32)
