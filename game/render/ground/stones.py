"""The stones that break the water of a ford."""

import random
from functools import lru_cache

import numpy as np
import pygame

from game.render.art.svg import Sprite, render_svg
from game.render.art.tints import darker, hex_of, lighter
from game.render.ground.noise import chance
from game.render.ground.paints import FOAM
from game.render.ground.palette import Palette
from game.terrain.ground import Ground

VARIANTS = 8
DENSITY = 0.13
FEWEST_PIXELS = 8
"""Far out, stones are drawn fewer and larger than life, so that they still show."""


class FordStones:
    def __init__(self, ground: Ground, palette: Palette) -> None:
        self._ford, self._palette = ground.ford_numbers > 0, palette
        self._sprites: dict[int, list[Sprite]] = {}

    def draw(self, picture: pygame.Surface, left: int, top: int, tiles: int, zoom: int) -> None:
        side = max(zoom, FEWEST_PIXELS)
        margin = side // zoom + 1
        first_x, first_z = max(left - margin, 0), max(top - margin, 0)
        z, x = np.nonzero(self._ford[first_z : top + tiles + margin, first_x : left + tiles + margin])
        if not len(x):
            return
        x, z = x + first_x, z + first_z
        shown = chance(11, x, z) < DENSITY * zoom / side
        x, z = x[shown], z[shown]
        if side not in self._sprites:
            self._sprites[side] = [_stones(variant, self._palette, side) for variant in range(VARIANTS)]
        across = ((x + 0.25 + 0.5 * chance(12, x, z)) * zoom).astype(int) - left * zoom
        down = ((z + 0.25 + 0.5 * chance(13, x, z)) * zoom).astype(int) - top * zoom
        for at_x, at_y, variant in zip(across, down, (chance(14, x, z) * VARIANTS).astype(int), strict=True):
            sprite, anchor = self._sprites[side][variant]
            picture.blit(sprite, (at_x - anchor[0], at_y - anchor[1]))


@lru_cache(128)
def _stones(variant: int, palette: Palette, side: int) -> Sprite:
    """A stone and perhaps a smaller one, each in a ring of foam."""
    dice, shapes = random.Random(variant), []
    stones = [(dice.uniform(-2, 2), -2.0, dice.uniform(3, 5.5)), (dice.uniform(-8, 8), 7.0, dice.uniform(1.8, 3))]
    for x, y, radius in stones[: 1 + variant % 2]:
        grey = darker(palette.cliff, dice.uniform(0, 0.18))
        for down, size, paint in (
            (0.25, 1.65, f'fill="none" stroke="{hex_of(FOAM)}" stroke-width=".9" opacity=".3"'),
            (0.25, 1.25, f'fill="{hex_of(FOAM)}" opacity=".5"'),
            (0.15, 1, f'fill="{hex_of(darker(grey, 0.45))}"'),
            (-0.08, 0.9, f'fill="{hex_of(grey)}"'),
            (-0.25, 0.5, f'fill="{hex_of(lighter(grey, 0.28))}"'),
        ):
            size *= radius
            shapes.append(f'<ellipse cx="{x}" cy="{y + down * radius}" rx="{size}" ry="{size * 0.72}" {paint}/>')
    text = f'<svg width="32" height="32" viewBox="-16 -16 32 32">{"".join(shapes)}</svg>'
    return render_svg(text, (side, side)), (side // 2, side // 2)
