"""Plank bridges, from a map's own bridges and from its bridge tiles."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pygame

from game.render.art.tints import darker, hex_of
from game.terrain.ground import Ground, Surface
from game.terrain.shapes import Spot, strip

PLANK = 0.5
MOST_PLANKS = 1500
"""A chunk that would have more shows its decks plain."""
MOST_TILE_DECKS = 5000
"""A map whose bridge tiles make more decks than this shows those tiles plain."""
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
Layers = tuple[list[Box], list[Box], list[Box]]
"""The shadow, the planks and the rails."""


class Bridges:
    def __init__(self, ground: Ground) -> None:
        self._surface = ground.surface
        loose = ground.surface == Surface.BRIDGE.value
        covered, shown = np.zeros(loose.shape, bool), []
        for x, z, cos, sin, half_length, half_width in ground.bridges[::-1].tolist():
            window, deck = strip(loose.shape, (x, z), (cos, sin), half_length, half_width)
            # One that lies wholly under later ones is not worth drawing.
            if (deck & ~covered[window]).any() or not deck.any():
                shown.append((x, z, cos, sin, half_length, half_width))
                covered[window] |= deck
        loose &= ~covered
        tile_decks = list(islice(_tile_decks(loose.copy(), ground.walkable), MOST_TILE_DECKS + 1))
        self._plain_tiles = loose if len(tile_decks) > MOST_TILE_DECKS else None
        self._decks = np.array(shown[::-1] + (tile_decks if self._plain_tiles is None else [])).reshape(-1, 6)

    def draw(self, picture: pygame.Surface, left: int, top: int, tiles: int, zoom: int) -> Iterator[None]:
        """Pauses between steps, as `Canvas.paint` does."""
        if self._plain_tiles is not None:
            for row, column in np.argwhere(self._plain_tiles[top : top + tiles, left : left + tiles]).tolist():
                picture.fill(PLANK_COLOURS[(row + column) % 2], (column * zoom, row * zoom, zoom, zoom))
        x, z, cos, sin, half_length, half_width = self._decks.T
        right, down = left + (tiles - 1) / 2 - x, top + (tiles - 1) / 2 - z
        along, reach = right * cos + down * sin, tiles * 0.71 + 1.5
        across = down * cos - right * sin
        near = (abs(along) < half_length + reach) & (abs(across) < half_width + reach)
        if not near.any():
            return
        plain = np.minimum(half_length[near], reach).sum() * 2 / PLANK > MOST_PLANKS
        layers = [
            (deck, _cut_to(self._boxes(deck, middle, reach, plain), middle, side, reach + 3))
            for deck, middle, side in zip(self._decks[near], along[near].tolist(), across[near].tolist(), strict=True)
        ]
        # Drawn at twice the size and shrunk, for smooth edges.
        large = pygame.Surface((2 * tiles * zoom,) * 2, pygame.SRCALPHA)
        for layer in range(3):
            for deck, boxes in layers:
                _draw_boxes(large, deck, boxes[layer], (left - 0.5, top - 0.5), 2 * zoom)
            yield
        picture.blit(pygame.transform.smoothscale(large, picture.size))
        yield

    def _boxes(self, deck: np.ndarray, middle: float, reach: float, plain: bool) -> Layers:
        """What lies within `reach` of `middle` along the deck."""
        x, z, cos, sin, length, width = deck.tolist()
        if plain:
            return [], [(-length, -width, 2 * length, 2 * width, hex_of(PLANK_COLOURS[0]), 0)], []
        count = max(round(2 * length / PLANK), 1)
        pitch = 2 * length / count
        planks: list[Box] = [(-length, -width, 2 * length, 2 * width, OUTLINE, 0)]
        rails: list[Box] = []
        posts: list[Box] = []
        first, last = ((middle + length + side * (reach + 2)) / pitch if pitch else side for side in (-1, 1))
        for index in range(max(math.ceil(first), 0), min(math.floor(last), count) + 1):
            at = index * pitch - length
            if index < count:
                planks += _plank(index, at, pitch, width, at / length if length else 0)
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


def _cut_to(layers: Layers, along: float, across: float, reach: float) -> list[list[Box]]:
    """The parts within `reach` of a point, as a polygon costs its whole height to draw, in sight or not."""

    def parts(boxes: list[Box]) -> Iterator[Box]:
        for start, side, length, width, colour, down in boxes:
            end, other_side = min(start + length, along + reach), min(side + width, across + reach)
            start, side = max(start, along - reach), max(side, across - reach)
            if start <= end and side <= other_side:
                yield start, side, end - start, other_side - side, colour, down

    return [list(parts(boxes)) for boxes in layers]


def _draw_boxes(picture: pygame.Surface, deck: np.ndarray, boxes: list[Box], corner: Spot, zoom: int) -> None:
    x, z, cos, sin = deck[:4].tolist()
    for along, across, length, width, colour, down in boxes:
        outline = (along, across), (along + length, across), (along + length, across + width), (along, across + width)
        left, top = x - corner[0], z - corner[1] + down
        points = [((left + u * cos - v * sin) * zoom // 1, (top + u * sin + v * cos) * zoom // 1) for u, v in outline]
        pygame.draw.polygon(picture, colour, points)


def _tile_decks(loose: np.ndarray, walkable: np.ndarray) -> Iterator[tuple[float, ...]]:
    """Covers the tiles with rectangles, as rows of `Ground.bridges`. Each runs towards the sides that have land."""
    land = np.pad(walkable, 1)
    for top, left in ((top, left) for top, row in enumerate(loose) for left in np.flatnonzero(row).tolist()):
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
        yield (x, z, 1, 0, across, down) if eastward >= southward else (x, z, 0, 1, down, across)
