"""The paving and planks of bridges' decks."""

import random
from functools import cache, lru_cache

import numpy as np
import pygame

from game.content.landforms import Spot
from game.render.art.tints import darker, lighter, mix

PLANK_COLOURS = (150, 124, 90), (122, 102, 78)
PAVING_COLOURS = (168, 158, 136), (138, 132, 118)
PERIOD = 5
"""Tiles after which a deck's pattern repeats."""
MASTER_ZOOM = 60


def lay_deck(
    picture: pygame.Surface, deck: list[float], paved: bool, landings: list[bool], corner: Spot, zoom: int
) -> None:
    """`deck` is a row of `Ground.bridges`, and `corner` is where the picture's lies on the map."""
    x, z, cos, sin, length, width = deck
    x, z = (x - corner[0]) * zoom, (z - corner[1]) * zoom
    wide, deep = (length * abs(cos) + width * abs(sin)) * zoom, (length * abs(sin) + width * abs(cos)) * zoom
    left, right = max(int(x - wide), 0), min(int(x + wide) + 1, picture.width)
    top, bottom = max(int(z - deep), 0), min(int(z + deep) + 1, picture.height)
    if left >= right or top >= bottom:
        return
    # In the pattern's pixels, which are half the picture's.
    east = (2 * (np.arange(left, right) + 0.5 - x)).astype(np.float32)
    south = (2 * (np.arange(top, bottom) + 0.5 - z)).astype(np.float32)[:, None]
    along, across = east * cos + south * sin, south * cos - east * sin
    pattern, side = _pattern(paved, 2 * zoom), PERIOD * 2 * zoom
    column, row = ((way - np.floor(way / side) * side).astype(np.intp) for way in (along, across))
    pixels = pattern.take(row * side + column, mode="clip")
    shown = (np.abs(along) < 2 * zoom * length) & (np.abs(across) < 2 * zoom * width)
    for way, landing in zip((-1, 1), landings, strict=True):
        if paved and landing:
            # On land the paving sinks into the road, its joints and duller stones first.
            shown &= (pixels >> 16 & 255) > 174 - (length - along * (way / 2 / zoom)) * 36
    pixels *= shown
    picture.blit(pygame.image.frombuffer(pixels.data, (right - left, bottom - top), "BGRA"), (left, top))


@lru_cache(4)
def _pattern(paved: bool, zoom: int) -> np.ndarray:
    """Blurred to half its resolution, so that picking single pixels from it leaves no jagged lines."""
    soft = pygame.transform.smoothscale(_master(paved), (PERIOD * zoom // 2,) * 2)
    pixels = pygame.image.tobytes(pygame.transform.smoothscale(soft, (PERIOD * zoom,) * 2), "BGRA")
    return np.frombuffer(pixels, np.uint32) | np.uint32(0xFF000000)


@cache
def _master(paved: bool) -> pygame.Surface:
    """Courses run across the way: setts a stride long, or planks a foot wide."""
    dice, side = random.Random(paved), PERIOD * MASTER_ZOOM
    pale, dull = PAVING_COLOURS if paved else PLANK_COLOURS
    pitch, lengths = (15, (16, 28)) if paved else (10, (90, 170))
    picture = pygame.Surface((side, side), 0, 32)
    picture.fill(darker(dull, 0.22 if paved else 0.5))
    for x in range(0, side, pitch):
        y = start = dice.randrange(side)
        while y < start + side:
            length = min(dice.randint(*lengths), start + side - y)
            colour = mix(pale, dull, dice.random())
            for wrapped in (y, y - side, y - 2 * side):
                pygame.draw.rect(picture, lighter(colour, 0.08), (x, wrapped, pitch - 2, length - 2), 0, 3 * paved)
                pygame.draw.rect(picture, colour, (x + 2, wrapped + 2, pitch - 4, length - 4), 0, 3 * paved)
            y += length
    return picture
