"""Bridges, from a map's own bridges and from its bridge tiles."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import pygame
from scipy import ndimage

from game.content.landforms import Spot
from game.render.ground.decking import PLANK_COLOURS, lay_deck
from game.render.ground.spans import Shape, Span
from game.terrain.ground import Ground, Surface
from game.terrain.shapes import strip

MOST_LENGTH = 200
"""A chunk that would have more tiles' length of bridges shows only their decks."""
MOST_TILE_DECKS = 5000
"""A map whose bridge tiles make more decks than this shows those tiles plain."""
STONE_WIDTH = 5
"""A bridge this many tiles wide is built of stone, and so is any that touches it."""
TILE_OVERLAP = 0.35
"""A tile is part of a bridge if its centre is, so men walk a little beyond the width that the map gives."""
OVERHANG = 2.5
"""How far a bridge's piers and shadow reach from its deck, in tiles."""


class Bridges:
    def __init__(self, ground: Ground) -> None:
        self._surface = ground.surface
        loose = ground.surface == Surface.BRIDGE.value
        covered, shown = np.zeros(loose.shape, bool), []
        for x, z, cos, sin, half_length, half_width in ground.bridges[::-1].tolist():
            window, deck = strip(loose.shape, (x, z), (cos, sin), half_length, half_width)
            # One that lies wholly under later ones is not worth drawing.
            if (deck & ~covered[window]).any() or not deck.any():
                shown.append((x, z, cos, sin, half_length, half_width + TILE_OVERLAP))
                covered[window] |= deck
        loose &= ~covered
        tile_decks = list(islice(_tile_decks(loose.copy(), ground.walkable), MOST_TILE_DECKS + 1))
        self._plain_tiles = loose if len(tile_decks) > MOST_TILE_DECKS else None
        self._decks = np.array(shown[::-1] + (tile_decks if self._plain_tiles is None else [])).reshape(-1, 6)
        self._stone = _built_of_stone(self._decks, ground.surface)

    def draw(self, picture: pygame.Surface, left: int, top: int, tiles: int, zoom: int) -> Iterator[None]:
        """Pauses between steps, as `Canvas.paint` does."""
        if self._plain_tiles is not None:
            for row, column in np.argwhere(self._plain_tiles[top : top + tiles, left : left + tiles]).tolist():
                picture.fill(PLANK_COLOURS[(row + column) % 2], (column * zoom, row * zoom, zoom, zoom))
        x, z, cos, sin, half_length, half_width = self._decks.T
        right, down = left + (tiles - 1) / 2 - x, top + (tiles - 1) / 2 - z
        along, reach = right * cos + down * sin, tiles * 0.71 + OVERHANG
        across = down * cos - right * sin
        near = (abs(along) < half_length + reach) & (abs(across) < half_width + reach)
        if not near.any():
            return
        corner, decks, spans = (left - 0.5, top - 0.5), self._decks[near].tolist(), []
        plain = 2 * np.minimum(half_length[near], reach).sum() > MOST_LENGTH
        for deck, stone, middle in zip(decks, self._stone[near].tolist(), along[near].tolist(), strict=True):
            if plain:
                lay_deck(picture, deck, stone, [False, False], corner, zoom)
            else:
                spans.append(span := Span(deck, stone, self._surface, middle, reach))
                lay_deck(picture, [*deck[:5], span.half_width], stone, span.landings, corner, zoom)
            yield
        if plain:
            return
        # Drawn at twice the size and shrunk, for smooth edges.
        large = pygame.Surface((2 * tiles * zoom,) * 2, pygame.SRCALPHA)
        for layer in zip(*(span.layers for span in spans), strict=True):
            for deck, side, shapes in zip(decks, across[near].tolist(), layer, strict=True):
                _draw_shapes(large, deck, _cut_to(shapes, side, reach + OVERHANG), corner, 2 * zoom)
            yield
        picture.blit(pygame.transform.smoothscale(large, picture.size))
        yield


def _built_of_stone(decks: np.ndarray, surface: np.ndarray) -> np.ndarray:
    wide = 2 * decks[:, 5] >= STONE_WIDTH
    if wide.all() or not wide.any():
        return wide
    x, z = (decks[:, :2] + 0.5).astype(int).clip(0, np.array(surface.shape[::-1]) - 1).T
    bridge = ndimage.label(surface == Surface.BRIDGE.value)[0][z, x]
    return wide | np.isin(bridge, bridge[wide]) & (bridge > 0)


def _cut_to(shapes: list[Shape], across: float, reach: float) -> Iterator[Shape]:
    """The parts within `reach` of a line along the deck, as a polygon costs its whole height to draw."""
    least, most = across - reach, across + reach
    for colour, points in shapes:
        sides = [point[1] for point in points]
        if least <= min(sides) and max(sides) <= most:
            yield colour, points
        elif min(sides) < most and max(sides) > least:
            yield colour, [(along, min(max(side, least), most), down) for along, side, down in points]


def _draw_shapes(picture: pygame.Surface, deck: list[float], shapes: Iterator[Shape], corner: Spot, zoom: int) -> None:
    left, top, cos, sin = deck[0] - corner[0], deck[1] - corner[1], deck[2], deck[3]
    for colour, points in shapes:
        pixels = [
            ((left + u * cos - v * sin) * zoom // 1, (top + u * sin + v * cos + down) * zoom // 1)
            for u, v, down in points
        ]
        pygame.draw.polygon(picture, colour, pixels)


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
