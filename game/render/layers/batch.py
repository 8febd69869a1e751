"""Draws thousands of sprites with a few array operations and one call to pygame."""

import math
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
import pygame

from game.render.art.svg import SOLID, Sprite

Column = np.ndarray | int
Placings = Iterable[tuple[pygame.Surface, tuple[int, int]]]
KEPT_SPRITES = 4000
SHADOW = 130
"""The most alpha that a soldier's shadow has. His silhouette has more."""


class Sprites(NamedTuple):
    """A picture, with premultiplied alpha, for each of many things, with its anchor's x and y, its width and height."""

    pictures: np.ndarray
    anchors: np.ndarray

    @classmethod
    def of(cls, sprites: list[Sprite]) -> "Sprites":
        pictures = np.fromiter((picture for picture, _ in sprites), object, len(sprites))
        return cls(pictures, np.array([(*anchor, *picture.size) for picture, anchor in sprites], int).reshape(-1, 4))

    def boxes(self, x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """Left, top, right and bottom, when drawn at these positions."""
        left, top = np.floor(x) - self.anchors[:, 0], np.floor(y) - self.anchors[:, 1]
        return left, top, left + self.anchors[:, 2], top + self.anchors[:, 3]

    def front_at(self, x: np.ndarray, y: np.ndarray, pointer: tuple[int, int], least: int = SOLID) -> int | None:
        """Which of them shows at a pixel, when drawn at these positions. Shadows do not count."""
        left, top, right, bottom = self.boxes(x, y)
        under = np.flatnonzero(
            (left <= pointer[0]) & (pointer[0] < right) & (top <= pointer[1]) & (pointer[1] < bottom)
        )
        for index in under[np.argsort(y[under], kind="stable")[::-1]].tolist():
            if self.pictures[index].get_at((int(pointer[0] - left[index]), int(pointer[1] - top[index]))).a > least:
                return index
        return None


class Drawn(NamedTuple):
    """Sprites as they were put on the screen, and what each stands for."""

    names: np.ndarray
    sprites: Sprites
    x: np.ndarray
    y: np.ndarray

    def at(self, pointer: tuple[int, int]) -> int | None:
        front = self.sprites.front_at(self.x, self.y, pointer, least=SHADOW)
        return None if front is None else int(self.names[front])


@dataclass
class Allowance:
    """The time that one frame may still spend on new sprites."""

    seconds: float = math.inf
    stand_ins: int = 0
    """How many sprites there was no time for."""


class SpriteTable:
    """Finds sprites by zoom and a row of small whole numbers, each below its entry in `limits`.

    `make` takes the zoom and one row. A table of costly sprites names the columns that are `dispensable`, least
    important first. When a frame has no time left, it shows the nearest sprite that it has with those set to zero,
    stretched from another zoom if need be, or for a moment nothing.
    """

    def __init__(self, make: Callable[..., Sprite], limits: tuple[int, ...], dispensable: tuple[int, ...] = ()) -> None:
        self._make, self._limits, self._dispensable = make, limits, dispensable
        self._strides = [math.prod(limits[column + 1 :]) for column in range(len(limits))]
        self._zoom = 0
        self._sharp: dict[int, Sprite] = {}
        self._stretched: dict[int, Sprite] = {}
        self._slots = np.zeros(math.prod(limits), np.int32)
        """Each code's place in `_content`, or 0 if its sprite has not been made."""
        self._content = _content(64)
        self._earlier: dict[int, tuple[int, Sprite]] = {}

    def look_up(self, zoom: int, allowance: Allowance, *columns: Column) -> Sprites:
        codes = np.atleast_1d(np.ravel_multi_index(columns, self._limits))
        if zoom != self._zoom or len(self._sharp) > KEPT_SPRITES:
            self._start_afresh(zoom)
        slots = self._slots[codes]
        if not slots.all():
            lacking, which = np.unique(codes[slots == 0], return_inverse=True)
            found = [self._sharp.get(code) or self._missing(code, allowance) for code in lacking.tolist()]
            # Stand-ins go after the sprites that are kept, and are written over later.
            spare = len(self._sharp) + 1
            for slot, sprite in enumerate(found, spare):
                self._put(slot, sprite)
            slots[slots == 0] = spare + which
        return Sprites(self._content.pictures[slots], self._content.anchors.take(slots, axis=0))

    def _put(self, slot: int, sprite: Sprite) -> None:
        if slot >= len(self._content.pictures):
            self._content = Sprites(*map(np.concatenate, zip(self._content, _content(slot), strict=True)))
        picture, anchor = sprite
        self._content.pictures[slot], self._content.anchors[slot] = picture, (*anchor, *picture.size)

    def _start_afresh(self, zoom: int) -> None:
        if len(self._earlier) > KEPT_SPRITES:
            self._earlier.clear()
        self._earlier.update((code, (self._zoom, sprite)) for code, sprite in self._sharp.items())
        self._slots[list(self._sharp)], self._content.pictures[:] = 0, None
        self._zoom, self._sharp, self._stretched = zoom, {}, {}

    def _missing(self, code: int, allowance: Allowance) -> Sprite:
        row = [code // stride % limit for stride, limit in zip(self._strides, self._limits, strict=True)]
        likenesses = [code]
        for column in self._dispensable:
            likenesses.append(likenesses[-1] - row[column] * self._strides[column])
        if self._dispensable and allowance.seconds <= 0:
            allowance.stand_ins += 1
            others = chain(map(self._sharp.get, likenesses), map(self._stretch, likenesses))
            return next(filter(None, others), None) or (pygame.Surface((0, 0), pygame.SRCALPHA), (0, 0))
        started, plainest = time.perf_counter(), likenesses[-1]
        if plainest != code and plainest not in self._sharp and plainest not in self._earlier:
            self._missing(plainest, Allowance())
        sprite = self._sharp[code] = _premultiplied(self._make(self._zoom, *row))
        allowance.seconds -= time.perf_counter() - started
        self._slots[code] = len(self._sharp)
        self._put(len(self._sharp), sprite)
        return sprite

    def _stretch(self, code: int) -> Sprite | None:
        if code not in self._stretched and code in self._earlier:
            zoom, (picture, (x, y)) = self._earlier[code]
            factor = self._zoom / zoom
            self._stretched[code] = pygame.transform.scale_by(picture, factor), (round(x * factor), round(y * factor))
        return self._stretched.get(code)


def _premultiplied(sprite: Sprite) -> Sprite:
    """Such a picture is drawn in half the time."""
    picture, anchor = sprite
    copy = pygame.Surface(picture.size, pygame.SRCALPHA)
    copy.blit(picture)
    copy.premul_alpha_ip()
    return copy, anchor


def _content(length: int) -> Sprites:
    return Sprites(np.empty(length, object), np.zeros((length, 4), int))


class Batch:
    """Sprites at screen positions, drawn from the back to the front."""

    def __init__(self) -> None:
        self._pictures: list[np.ndarray] = []
        self._places: list[np.ndarray] = []
        """A column a sprite: left, top, depth, width and height."""

    def add(self, sprites: Sprites, x: np.ndarray, y: np.ndarray, depth: np.ndarray | float | None = None) -> None:
        """`depth` is `y` unless given. A single sprite is drawn at every position."""
        if not (count := len(x)):
            return
        places, anchors = np.empty((5, count), np.int32), sprites.anchors.T
        places[0], places[1], places[2], places[3:] = (
            np.floor(x),
            np.floor(y),
            y if depth is None else depth,
            anchors[2:],
        )
        places[:2] -= anchors[:2]
        self._places.append(places)
        self._pictures.append(sprites.pictures if len(sprites.pictures) == count else sprites.pictures.repeat(count))

    def extend(self, other: "Batch", right: int = 0, down: int = 0) -> None:
        """Adds all of another, moved by so many pixels."""
        if other._places:
            pictures, places = other._joined()
            self._pictures.append(pictures)
            self._places.append(
                places + np.array([[right], [down], [down], [0], [0]], np.int32) if right or down else places
            )

    def covers(self, x: np.ndarray, y: np.ndarray, depth: np.ndarray) -> np.ndarray:
        """Whether each pixel, of something at that depth, is hidden by a solid part of a sprite."""
        covered = np.zeros(len(x), bool)
        if not self._places or not len(x):
            return covered
        pictures, places = self._joined()
        left, top, _, width, height = places
        near = ((left <= x.max()) & (left + width > x.min()) & (top <= y.max()) & (top + height > y.min())).nonzero()[0]
        left, top, front, width, height = places[:, near, None]
        across, down = x.astype(np.int32) - left, y.astype(np.int32) - top
        sprite, point = ((front > depth) & (across >= 0) & (across < width) & (down >= 0) & (down < height)).nonzero()
        pixels = zip(across[sprite, point].tolist(), down[sprite, point].tolist(), strict=True)
        solid = [picture.get_at(pixel).a > SOLID for picture, pixel in zip(pictures[near[sprite]], pixels, strict=True)]
        covered[point[np.array(solid, bool)]] = True
        return covered

    def in_order(self, size: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
        """The pictures that show on a surface of this size, from the back, and their places."""
        if not self._places:
            return np.empty(0, object), np.empty((5, 0), np.int32)
        pictures, places = self._joined()
        left, top, depth, width, height = places
        shown = ((left < size[0]) & (top < size[1]) & (left + width > 0) & (top + height > 0)).nonzero()[0]
        depth = np.minimum(np.maximum(depth[shown], -32_000), 32_000).astype(np.int16)
        order = shown[depth.argsort(kind="stable")]
        return pictures[order], places.take(order, axis=1)

    def draw(self, surface: pygame.Surface) -> None:
        surface.fblits(paired(*self.in_order(surface.size)), pygame.BLEND_PREMULTIPLIED)

    def _joined(self) -> tuple[np.ndarray, np.ndarray]:
        if len(self._places) > 1:
            self._pictures, self._places = [np.concatenate(self._pictures)], [np.concatenate(self._places, axis=1)]
        return self._pictures[0], self._places[0]


def paired(pictures: np.ndarray, places: np.ndarray) -> Placings:
    """One at a time, as a list of a crowd's pairs would keep the garbage collector busy."""
    return zip(pictures.tolist(), zip(places[0].tolist(), places[1].tolist(), strict=True), strict=True)
