"""Draws thousands of sprites with a few array operations and one call to pygame."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pygame

from game.render.figures import Sprite

Column = np.ndarray | int
KEPT_SPRITES = 2500
SOLID = 170


class Sprites(NamedTuple):
    """A picture and its anchor for each of many things."""

    pictures: np.ndarray
    anchors: np.ndarray

    def boxes(self, x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """Left, top, right and bottom, when drawn at these positions."""
        width, height = np.array([picture.size for picture in self.pictures.tolist()], int).reshape(-1, 2).T
        left, top = np.floor(x) - self.anchors[:, 0], np.floor(y) - self.anchors[:, 1]
        return left, top, left + width, top + height

    def front_at(self, x: np.ndarray, y: np.ndarray, pointer: tuple[int, int]) -> int | None:
        """Which of them shows at a pixel, when drawn at these positions. Shadows do not count."""
        left, top, right, bottom = self.boxes(x, y)
        under = np.flatnonzero(
            (left <= pointer[0]) & (pointer[0] < right) & (top <= pointer[1]) & (pointer[1] < bottom)
        )
        for index in under[np.argsort(-y[under], kind="stable")].tolist():
            if self.pictures[index].get_at((int(pointer[0] - left[index]), int(pointer[1] - top[index]))).a > SOLID:
                return index
        return None


@dataclass
class Allowance:
    """The time that one frame may still spend on new sprites."""

    seconds: float = math.inf
    exceeded: bool = False


class SpriteTable:
    """Finds sprites by zoom and a row of small whole numbers, each below its entry in `limits`.

    `make` takes the zoom and one row. When a frame has no time left to make a sprite, a stand-in is shown: the same
    one stretched from another zoom, or the one with the columns in `plain` set to zero.
    """

    def __init__(self, make: Callable[..., Sprite], limits: tuple[int, ...], plain: tuple[int, ...] = ()) -> None:
        self._make, self._limits, self._plain = make, limits, plain
        self._zoom = 0
        self._sharp: dict[int, Sprite] = {}
        self._stretched: dict[int, Sprite] = {}
        self._earlier: dict[int, tuple[int, Sprite]] = {}

    def look_up(self, zoom: int, allowance: Allowance, *columns: Column) -> Sprites:
        codes = np.atleast_1d(np.ravel_multi_index(columns, self._limits))
        distinct, which = np.unique(codes, return_inverse=True)
        if zoom != self._zoom or len(self._sharp) > max(KEPT_SPRITES, 2 * len(distinct)):
            self._start_afresh(zoom)
        found = [self._sharp.get(code) or self._missing(code, allowance) for code in distinct.tolist()]
        pictures = np.fromiter((picture for picture, _ in found), object, len(found))
        return Sprites(pictures[which], np.array([anchor for _, anchor in found], int).reshape(-1, 2)[which])

    def _start_afresh(self, zoom: int) -> None:
        if len(self._earlier) > KEPT_SPRITES:
            self._earlier.clear()
        self._earlier.update((code, (self._zoom, sprite)) for code, sprite in self._sharp.items())
        self._zoom, self._sharp, self._stretched = zoom, {}, {}

    def _missing(self, code: int, allowance: Allowance) -> Sprite:
        row: list[int] = []
        rest = code
        for limit in reversed(self._limits):
            rest, value = divmod(rest, limit)
            row.insert(0, value)
        if allowance.seconds <= 0:
            allowance.exceeded = True
            row, plain_code = [0 if column in self._plain else value for column, value in enumerate(row)], 0
            for value, limit in zip(row, self._limits, strict=True):
                plain_code = plain_code * limit + value
            if stand_in := self._sharp.get(plain_code) or self._stretch(plain_code) or self._stretch(code):
                return stand_in
            code = plain_code
        started = time.perf_counter()
        sprite = self._sharp[code] = self._make(self._zoom, *row)
        allowance.seconds -= time.perf_counter() - started
        return sprite

    def _stretch(self, code: int) -> Sprite | None:
        if code not in self._stretched and code in self._earlier:
            zoom, (picture, (x, y)) = self._earlier[code]
            factor = self._zoom / zoom
            self._stretched[code] = pygame.transform.scale_by(picture, factor), (round(x * factor), round(y * factor))
        return self._stretched.get(code)


class Batch:
    """Sprites at screen positions, drawn from the back to the front."""

    def __init__(self) -> None:
        self._parts: list[tuple[np.ndarray, ...]] = []

    def add(self, sprites: Sprites, x: np.ndarray, y: np.ndarray, depth: np.ndarray | float | None = None) -> None:
        """`depth` is `y` unless given. A single sprite is drawn at every position."""
        if len(x):
            left, top = np.floor(x).astype(int) - sprites.anchors[:, 0], np.floor(y).astype(int) - sprites.anchors[:, 1]
            self._parts.append(np.broadcast_arrays(sprites.pictures, left, top, y if depth is None else depth))

    def draw(self, surface: pygame.Surface) -> None:
        if not self._parts:
            return
        pictures, left, top, depth = (np.concatenate(column) for column in zip(*self._parts, strict=True))
        order = np.argsort(depth, kind="stable")
        corners = zip(left[order].tolist(), top[order].tolist(), strict=True)
        surface.fblits(zip(pictures[order].tolist(), corners, strict=True))
