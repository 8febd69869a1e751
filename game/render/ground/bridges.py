"""Plank bridges, from a map's own bridges and from its bridge tiles."""

import math

import numpy as np
import pygame

from game.render.svg import render_svg
from game.terrain.ground import Ground, Surface
from game.terrain.shapes import strip

PLANK = 0.5
PLANK_COLOURS = ("#b58a56", "#a87c4c", "#bf955f", "#ad8350", "#a2764a", "#b98e58", "#b08452")
OUTLINE = "#3a2616"


class Bridges:
    def __init__(self, ground: Ground) -> None:
        self._surface = ground.surface
        loose = ground.surface == Surface.BRIDGE
        for x, z, cos, sin, half_length, half_width in ground.bridges.tolist():
            window, deck = strip(loose.shape, (x, z), (cos, sin), half_length, half_width)
            loose[window] &= ~deck
        self._decks = np.array([*ground.bridges.tolist(), *_tile_decks(loose, ground.walkable)]).reshape(-1, 6)

    def draw(self, picture: pygame.Surface, left: int, top: int, tiles: int, zoom: int) -> None:
        x, z, cos, sin, half_length, half_width = self._decks.T
        right, down = left + (tiles - 1) / 2 - x, top + (tiles - 1) / 2 - z
        along, reach = right * cos + down * sin, tiles * 0.71 + 1.5
        near = (abs(along) < half_length + reach) & (abs(down * cos - right * sin) < half_width + reach)
        if not near.any():
            return
        parts = [self._parts(self._decks[deck], along[deck], reach) for deck in np.flatnonzero(near)]
        body = "".join(part for layer in zip(*parts, strict=True) for part in layer)
        side = tiles * zoom
        frame = f'width="{side}" height="{side}" viewBox="{left - 0.5} {top - 0.5} {tiles} {tiles}"'
        picture.blit(render_svg(f"<svg {frame}>{body}</svg>", (side, side)))

    def _parts(self, deck: np.ndarray, middle: float, reach: float) -> list[str]:
        """The shadow, the planks and the rails within `reach` of `middle` along the deck."""
        x, z, cos, sin, length, width = deck.tolist()
        count = max(round(2 * length / PLANK), 1)
        pitch = 2 * length / count
        whole = _box(-length, -width, 2 * length, 2 * width, OUTLINE)
        planks, rails, posts = [whole], [], []
        for index in range(count + 1):
            at = index * pitch - length
            if abs(at - middle) > reach + 2:
                continue
            if index < count:
                planks.append(_plank(index, at, pitch, width))
            for edge in (-width, width):
                outside, centre = edge + math.copysign(0.8, edge), min(at + pitch / 2, length - pitch / 2)
                if self._is_deck(x + centre * cos - outside * sin, z + centre * sin + outside * cos):
                    continue
                if index < count:
                    rails.append(_box(at, edge - 0.17, pitch + 0.02, 0.34, OUTLINE))
                    rails.append(_box(at - 0.02, edge - 0.11, pitch + 0.04, 0.2, "#8e6238"))
                if index == count or (index % 4 == 0 and index < count - 1):
                    posts.append(_box(at - 0.25, edge - 0.25, 0.5, 0.5, OUTLINE))
                    posts.append(_box(at - 0.18, edge - 0.18, 0.36, 0.36, "#cfa56c"))

        def placed(shapes: list[str], right: float = 0, down: float = 0, opacity: float = 1) -> str:
            matrix = f"{cos:.5f} {sin:.5f} {-sin:.5f} {cos:.5f} {x + right:.3f} {z + down:.3f}"
            return f'<g transform="matrix({matrix})" opacity="{opacity}">{"".join(shapes)}</g>'

        shadow = _box(0.4 - length, -width, 2 * length - 0.8, 2 * width, "#0c1626")
        return [
            placed([shadow], 0.45, 0.7, 0.35) + placed([whole], 0, 0.2),
            placed(planks),
            placed(posts, 0.06, 0.16, 0.5) + placed(rails, 0, -0.08) + placed(posts, 0, -0.12),
        ]

    def _is_deck(self, x: float, z: float) -> bool:
        height, width = self._surface.shape
        return 0 <= round(x) < width and 0 <= round(z) < height and self._surface[round(z), round(x)] == Surface.BRIDGE


def _plank(index: int, at: float, pitch: float, width: float) -> str:
    """Two boards end to end, with the joint in a different place in each row."""
    joint = width * ((index * 7 % 11) / 8 - 0.62)
    first, second = (PLANK_COLOURS[(index * step + index // 3) % len(PLANK_COLOURS)] for step in (3, 5))
    boards = _box(at + 0.02, -width, pitch - 0.04, width + joint - 0.02, first)
    return boards + _box(at + 0.02, joint + 0.02, pitch - 0.04, width - joint - 0.02, second)


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.3f}" y="{y:.3f}" width="{width:.3f}" height="{height:.3f}" fill="{colour}"/>'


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
