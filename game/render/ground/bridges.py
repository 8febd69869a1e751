"""Plank bridges, from a map's own bridges and from its bridge tiles."""

import math
from collections.abc import Iterator

import numpy as np
import pygame

from game.render.ground.palette import darker, hex_of
from game.terrain.ground import Ground, Surface
from game.terrain.shapes import Spot, strip

PLANK = 0.5
PLANK_COLOURS = (
    (176, 140, 96),
    (160, 126, 86),
    (186, 152, 108),
    (168, 136, 98),
    (152, 120, 84),
    (180, 146, 100),
    (164, 134, 94),
)
OUTLINE, RAIL, POST, SHADOW = "#4a321e", "#8e6238", "#cfa56c", "#0c162660"

Box = tuple[float, float, float, float, str, float]
"""Along and across a deck, length and width, colour, and how far down the screen it is shifted."""


class Bridges:
    def __init__(self, ground: Ground) -> None:
        self._surface = ground.surface
        loose = ground.surface == Surface.BRIDGE
        for x, z, cos, sin, half_length, half_width in ground.bridges.tolist():
            window, deck = strip(loose.shape, (x, z), (cos, sin), half_length, half_width)
            loose[window] &= ~deck
        self._decks = np.array([*ground.bridges.tolist(), *_tile_decks(loose, ground.walkable)]).reshape(-1, 6)

    def draw(self, picture: pygame.Surface, left: int, top: int, tiles: int, zoom: int) -> Iterator[None]:
        """Pauses between steps, as `Canvas.paint` does."""
        x, z, cos, sin, half_length, half_width = self._decks.T
        right, down = left + (tiles - 1) / 2 - x, top + (tiles - 1) / 2 - z
        along, reach = right * cos + down * sin, tiles * 0.71 + 1.5
        near = (abs(along) < half_length + reach) & (abs(down * cos - right * sin) < half_width + reach)
        if not near.any():
            return
        layers = [
            (self._decks[deck], self._boxes(self._decks[deck], along[deck], reach)) for deck in np.flatnonzero(near)
        ]
        # Drawn at twice the size and shrunk, for smooth edges.
        large = pygame.Surface((2 * tiles * zoom,) * 2, pygame.SRCALPHA)
        for layer in range(3):
            for deck, boxes in layers:
                _draw_boxes(large, deck, boxes[layer], (left - 0.5, top - 0.5), 2 * zoom)
            yield
        picture.blit(pygame.transform.smoothscale(large, picture.size))
        yield

    def _boxes(self, deck: np.ndarray, middle: float, reach: float) -> tuple[list[Box], list[Box], list[Box]]:
        """The shadow, the planks and the rails within `reach` of `middle` along the deck."""
        x, z, cos, sin, length, width = deck.tolist()
        count = max(round(2 * length / PLANK), 1)
        pitch = 2 * length / count
        planks: list[Box] = [(-length, -width, 2 * length, 2 * width, OUTLINE, 0)]
        rails: list[Box] = []
        posts: list[Box] = []
        for index in range(count + 1):
            at = index * pitch - length
            if abs(at - middle) > reach + 2:
                continue
            if index < count:
                planks += _plank(index, at, pitch, width, at / length)
            for edge in (-width, width):
                outside, centre = edge + math.copysign(0.8, edge), min(at + pitch / 2, length - pitch / 2)
                if self._is_deck(x + centre * cos - outside * sin, z + centre * sin + outside * cos):
                    continue
                if index < count:
                    rails += [(at, edge - 0.17, pitch, 0.34, OUTLINE, -0.06), (at, edge - 0.1, pitch, 0.2, RAIL, -0.08)]
                if index == count or (index % 4 == 0 and index < count - 2):
                    posts += [(at - 0.23, edge - 0.23, 0.46, 0.46, OUTLINE, down) for down in (0.1, -0.16)]
                    posts.append((at - 0.17, edge - 0.17, 0.34, 0.34, POST, -0.16))
        shadow = 0.3 - length, -width - 0.25, 2 * length - 0.6, 2 * width + 0.5, SHADOW, 0.5
        return [shadow, (-length, -width, 2 * length, 2 * width, OUTLINE, 0.18)], planks, rails + posts

    def _is_deck(self, x: float, z: float) -> bool:
        height, width = self._surface.shape
        return 0 <= round(x) < width and 0 <= round(z) < height and self._surface[round(z), round(x)] == Surface.BRIDGE


def _plank(index: int, at: float, pitch: float, width: float, along: float) -> list[Box]:
    """Two boards end to end, with the joint in a different place in each row."""
    joint = width * ((index * 7 % 11) / 8 - 0.62)
    woods = (PLANK_COLOURS[(index * step + index // 3) % len(PLANK_COLOURS)] for step in (3, 5))
    # Darker towards both ends, so that the deck seems to arch.
    first, second = (hex_of(darker(wood, min(0.26 * along * along, 1))) for wood in woods)
    start, breadth = at + 0.025, pitch - 0.05
    return [(start, -width, breadth, width + joint - 0.04, first, 0), (start, joint, breadth, width - joint, second, 0)]


def _draw_boxes(picture: pygame.Surface, deck: np.ndarray, boxes: list[Box], corner: Spot, zoom: int) -> None:
    x, z, cos, sin = deck[:4].tolist()
    for along, across, length, width, colour, down in boxes:
        outline = (along, across), (along + length, across), (along + length, across + width), (along, across + width)
        left, top = x - corner[0], z - corner[1] + down
        points = [((left + u * cos - v * sin) * zoom // 1, (top + u * sin + v * cos) * zoom // 1) for u, v in outline]
        pygame.draw.polygon(picture, colour, points)


def _tile_decks(loose: np.ndarray, walkable: np.ndarray) -> list[tuple[float, ...]]:
    """Covers the tiles with rectangles, as rows of `Ground.bridges`. Each runs towards the sides that have land."""
    decks: list[tuple[float, ...]] = []
    land = np.pad(walkable, 1)
    for top, left in np.argwhere(loose).tolist():
        if not loose[top, left]:
            continue
        right = left + int(np.append(loose[top, left:], False).argmin())
        bottom = top + 1
        while bottom < len(loose) and loose[bottom, left:right].all():
            bottom += 1
        loose[top:bottom, left:right] = False
        x, z, across, down = (left + right - 1) / 2, (top + bottom - 1) / 2, (right - left) / 2, (bottom - top) / 2
        eastward = land[top + 1 : bottom + 1, [left, right + 1]].mean()
        southward = land[[top, bottom + 1], left + 1 : right + 1].mean()
        decks.append((x, z, 1, 0, across, down) if eastward >= southward else (x, z, 0, 1, down, across))
    return decks
