"""What grows on the ground and never changes: tufts, flowers, pebbles and reeds."""

import random
from functools import lru_cache

import numpy as np
import pygame

from game.render.art.svg import Sprite, render_svg
from game.render.art.tints import darker, hex_of, lighter
from game.render.ground.noise import chance
from game.render.ground.palette import Palette
from game.terrain.ground import Ground, Surface

DETAIL_ZOOM = 12
"""Tufts and the like show from this zoom on."""
TUFT, FLOWERS, PEBBLES, REEDS = range(4)
VARIANTS = 6
CROSS_X, CROSS_Z = np.array([[0, 1, -1, 0, 0], [0, 0, 0, 1, -1]])[:, :, None]
"""A tile and its four neighbours, a row each."""


class Growth:
    def __init__(self, ground: Ground, palette: Palette) -> None:
        self._ground, self._palette = ground, palette
        self._details: dict[int, list[Sprite]] = {}
        self._ford = ground.ford_numbers > 0

    def draw(self, picture: pygame.Surface, left: int, top: int, tiles: int, zoom: int) -> None:
        if zoom >= DETAIL_ZOOM:
            self.prepare(zoom)
            stamp(picture, self._details[zoom], *self._small_things(left, top, tiles), left, top, zoom)

    def prepare(self, zoom: int) -> None:
        if zoom >= DETAIL_ZOOM and zoom not in self._details:
            self._details[zoom] = [_detail(index, self._palette, zoom) for index in range((REEDS + 1) * VARIANTS)]

    def _small_things(self, left: int, top: int, tiles: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        row, column = np.mgrid[top - 1 : top + tiles + 1, left - 1 : left + tiles + 1].reshape(2, -1)
        x, z = column + chance(7, column, row), row + chance(8, column, row)
        roll, patch = chance(9, column, row), chance(10, (column + row // 3) // 4, (row + column // 3) // 4)
        around = _look_up(self._ground.surface, x + 0.9 * CROSS_X, z + 0.9 * CROSS_Z, Surface.OPEN)
        stony = _look_up(self._ground.road, x, z, False) | np.isin(around, (Surface.SLOPE, Surface.ROCK)).any(axis=0)
        shore = (around == Surface.WATER).any(axis=0)
        kind = np.where(stony, PEBBLES, np.where(shore, REEDS, np.where(patch > 0.9, FLOWERS, TUFT)))
        kind[(roll < 0.012) & ~shore] = PEBBLES
        density = np.where(stony, 0.14, 0.08 + 0.5 * patch * patch + 0.2 * shore)
        shown = (roll < density) & (around[0] < Surface.BRIDGE) & (around != Surface.BRIDGE).all(axis=0)
        shown &= ~_look_up(self._ford, x, z, False)
        variant = np.where(kind == FLOWERS, patch * 997 % 3 // 1 + 3 * (roll < 0.2), roll * 9973 % VARIANTS)
        return x[shown], z[shown], (kind * VARIANTS + variant.astype(int))[shown]


def _look_up(grid: np.ndarray, x: np.ndarray, z: np.ndarray, beyond: int) -> np.ndarray:
    height, width = grid.shape
    on_map = (x >= 0) & (x < width) & (z >= 0) & (z < height)
    return np.where(on_map, grid[(z * on_map).astype(int), (x * on_map).astype(int)], beyond)


def stamp(
    picture: pygame.Surface,
    sprites: list[Sprite],
    x: np.ndarray,
    z: np.ndarray,
    which: np.ndarray,
    left: int,
    top: int,
    zoom: int,
) -> None:
    order = np.argsort(z, kind="stable")
    corners = np.floor(np.stack([x, z], axis=1) * zoom).astype(int) - (left * zoom, top * zoom)
    corners -= np.array([anchor for _, anchor in sprites])[which]
    picture.fblits(zip([sprites[index][0] for index in which[order].tolist()], corners[order].tolist(), strict=True))


@lru_cache(512)
def _detail(index: int, palette: Palette, zoom: int) -> Sprite:
    """A picture one tile across, 32 units, whose foot is three quarters of the way down."""
    kind, dice, shapes = index // VARIANTS, random.Random(index), []
    if kind == PEBBLES:
        for _ in range(dice.randint(2, 4)):
            x, y, radius = dice.uniform(-9, 9), dice.uniform(-7, 3), dice.uniform(1.2, 2.6)
            for shift, size, colour in ((0.7, 1.1, darker(palette.cliff, 0.5)), (0, 1, lighter(palette.mountain, 0.3))):
                size *= radius
                shapes.append(f'<ellipse cx="{x + shift / 2}" cy="{y + shift}" rx="{size}" ry="{size * 0.7}" '
                              f'fill="{hex_of(colour)}" opacity=".85"/>')  # fmt: skip
    elif kind == FLOWERS:
        petals = hex_of(palette.flowers[index % len(palette.flowers)])
        for _ in range(dice.randint(3, 6)):
            x, y = dice.uniform(-11, 11), dice.uniform(-12, 3)
            shapes.append(f'<path d="M{x - 0.6} {y}l.6 4.5l.7-4.5z" fill="{hex_of(darker(palette.shade, 0.2))}"/>')
            shapes.append(f'<circle cx="{x}" cy="{y}" r="{dice.uniform(1.1, 1.7)}" fill="{petals}"/>')
    else:
        tall = 17 if kind == REEDS else 10
        for blade in range(7):
            x, height = dice.uniform(-4, 4), tall * dice.uniform(0.55, 1.1)
            colour = darker(palette.shade, 0.12) if blade < 4 else lighter(palette.sunlit, 0.1)
            shapes.append(f'<path d="M{x - 1} 0Q{x - 0.6} {-height / 2} {x * 1.9} {-height}Q{x + 0.8} {-height / 2} '
                          f'{x + 1} 0z" fill="{hex_of(colour)}" opacity=".85"/>')  # fmt: skip
            if kind == REEDS and blade < 2:
                shapes.append(f'<ellipse cx="{x * 1.8}" cy="{-height}" rx="1" ry="2.4" fill="#6a4426"/>')
    text = f'<svg width="32" height="32" viewBox="-16 -24 32 32">{"".join(shapes)}</svg>'
    return render_svg(text, (zoom, zoom)), (zoom // 2, zoom * 3 // 4)
