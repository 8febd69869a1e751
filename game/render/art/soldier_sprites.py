"""Cached pictures of single soldiers, as they stand, wade, rise or show through a wall, and their portraits."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

import pygame

from game.content.colours import Colour
from game.render.art.effect_art import drawn, glow
from game.render.art.figures import Figures, Stance
from game.render.art.formations import FORMATIONS
from game.render.art.svg import SOLID, Sprite
from game.render.art.tints import darker, hex_of, lighter, mix

RISE_FRAMES = 8
CACHE_BYTES = 64 * 2**20
KNEE_DEEP = 0.17
PORTRAIT_BACKGROUND = (38, 31, 26)


class SoldierSprites:
    """Draws on first use and keeps the most recently used `cache_bytes` of pictures. Callers must not draw on them."""

    def __init__(self, cache_bytes: int = CACHE_BYTES) -> None:
        self._figures = Figures()
        self._cache: OrderedDict[Hashable, Sprite] = OrderedDict()
        self._spare_bytes = cache_bytes

    def soldier(self, stance: Stance, colour: Colour, zoom: int) -> Sprite:
        return self._cached(self._figures.sprite, stance, colour, zoom)

    def wading(self, stance: Stance, colour: Colour, zoom: int) -> Sprite:
        """Up to the knees, in a ring of foam."""
        picture, (x, y) = self.soldier(stance, colour, zoom)
        above = max(y - round(KNEE_DEEP * zoom), 1)
        foam = self._cached(_foam, min(picture.width * 32 // zoom, 40) // 4, stance.frame % 2, zoom)
        return _composed(foam, (picture.subsurface(0, 0, picture.width, min(above, picture.height)), (x, above)))

    def rising(self, stance: Stance, colour: Colour, zoom: int, step: int) -> Sprite:
        """Clawing out of a mound, further with each step below `RISE_FRAMES`."""
        picture, (x, y) = self.soldier(replace(stance, clip="rise", frame=step % 2), colour, zoom)
        above = min(max(y * step // (RISE_FRAMES - 1), 0), picture.height)
        mound = self.soldier(Stance("mound", "undead", "idle", step % 2), colour, zoom)
        return _composed((picture.subsurface(0, 0, picture.width, above), (x, above)), mound)

    def silhouette(self, stance: Stance, colour: Colour, zoom: int) -> Sprite:
        picture, anchor = self.soldier(stance, colour, zoom)
        body = pygame.mask.from_surface(picture, SOLID)
        inside = body.copy()
        for shift in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            inside = inside.overlap_mask(body, shift)
        shape = body.to_surface(setcolor=(*lighter(colour, 0.62), 225), unsetcolor=(0, 0, 0, 0))
        return inside.to_surface(shape, setcolor=(*darker(colour, 0.6), 140), unsetcolor=None), anchor

    def portrait(self, looks: str, nation: str, colour: Colour, size: int) -> pygame.Surface:
        """An opaque square close-up."""
        return self._cached(self._portrait, looks, nation, colour, size)[0]

    def _cached(self, draw: Callable[..., Sprite], *arguments: Any) -> Sprite:
        key = draw.__name__, arguments
        if sprite := self._cache.get(key):
            self._cache.move_to_end(key)
            return sprite
        sprite = self._cache[key] = draw(*arguments)
        self._spare_bytes -= _bytes(sprite)
        while self._spare_bytes < 0:
            self._spare_bytes += _bytes(self._cache.popitem(last=False)[1])
        return sprite

    def _portrait(self, looks: str, nation: str, colour: Colour, size: int) -> Sprite:
        picture = pygame.Surface((size, size), pygame.SRCALPHA)
        picture.fill(PORTRAIT_BACKGROUND)
        halo, (x, y) = drawn(glow(0, 0, 22.4, hex_of(mix(colour, (255, 240, 205), 0.55)), 0.62), 23, size)
        picture.blit(halo, (size // 2 - x, size // 2 - y))
        picture.blit(self._figures.close_up(Stance(looks, FORMATIONS[looks].nation or nation), colour, size))
        return picture, (size // 2, size // 2)


def _foam(reach: int, step: int, zoom: int) -> Sprite:
    ring = f'<ellipse rx="{reach + step}" ry="{(reach + step) * 0.45}" fill="#cfe6ea" fill-opacity=".25"'
    return drawn(f'{ring} stroke="#f2fafa" stroke-opacity=".7" stroke-width="1"/>', reach + 3, zoom)


def _composed(*layers: Sprite) -> Sprite:
    boxes = [picture.get_rect(topleft=(-x, -y)) for picture, (x, y) in layers]
    whole = boxes[0].unionall(boxes[1:])
    canvas = pygame.Surface(whole.size, pygame.SRCALPHA)
    for (picture, _), box in zip(layers, boxes, strict=True):
        canvas.blit(picture, (box.x - whole.x, box.y - whole.y))
    return canvas, (-whole.x, -whole.y)


def _bytes(sprite: Sprite) -> int:
    return sprite[0].get_pitch() * sprite[0].get_height()
