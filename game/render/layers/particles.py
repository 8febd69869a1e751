"""Small animations that each play once, on the spot or in flight. Times are game milliseconds."""

from typing import NamedTuple

import numpy as np

from game.render.art.effect_art import ANIMATIONS, HEADINGS, Effect, effect_sprite
from game.render.ground.noise import chance
from game.render.layers.batch import Column, Sprites, SpriteTable
from game.render.layers.frame import Frame
from game.sim.table import Table
from game.sim.units import TICK_MS
from game.terrain.grid import HALF, TILE

FRAMES = np.array([ANIMATIONS[effect].frames for effect in Effect])
MILLISECONDS = np.array([round(ANIMATIONS[effect].seconds * 1000) for effect in Effect])
ARC = np.array([ANIMATIONS[effect].arc for effect in Effect])
LOW = np.array([ANIMATIONS[effect].low for effect in Effect])
MOST_PARTICLES = 900
EFFECT_ZOOM = 6


class ParticleRows(Table):
    effect: np.ndarray
    variant: np.ndarray
    born: np.ndarray
    lasts: np.ndarray
    x: np.ndarray
    z: np.ndarray
    height: np.ndarray
    to_x: np.ndarray
    to_z: np.ndarray


class _Paths(NamedTuple):
    """Those in sight during one tick, the low ones first. At `age`, from 0 to 1, each is at the pixel
    `x + right * age`, `y + down * age + curve * age²` from the map's corner."""

    effect: np.ndarray
    variant: np.ndarray
    born: np.ndarray
    lasts: np.ndarray
    x: np.ndarray
    y: np.ndarray
    right: np.ndarray
    down: np.ndarray
    curve: np.ndarray


class Particles:
    def __init__(self, size: tuple[int, int]) -> None:
        """`size` is the map's, in tiles."""
        self.sprites = SpriteTable(effect_sprite, (len(Effect), int(FRAMES.max()), HEADINGS), dispensable=(2, 1))
        self._edges = size[0] * TILE - 1, size[1] * TILE - 1
        self.clear()

    def clear(self) -> None:
        self.rows = ParticleRows()
        self._laid: tuple[object, _Paths] | None = None

    def start(
        self, effect: Column, variant: Column, born: Column, x: np.ndarray, z: np.ndarray, height: Column = 0
    ) -> None:
        self._add(len(x), effect, variant, born, MILLISECONDS[effect], x, z, height, x, z)

    def throw(
        self, effect: np.ndarray, born: np.ndarray, start: np.ndarray, height: int, end: np.ndarray
    ) -> np.ndarray:
        """Missiles, from a height down to the ground. `start` and `end` have rows x and z. Returns when each lands."""
        lasts = (np.hypot(*(end - start)) * MILLISECONDS[effect] / (10 * TILE)).astype(int) + 90
        self._add(len(effect), effect, 0, born, lasts, *start, height, *end)
        return np.asarray(born + lasts)

    def expire(self, now: int) -> None:
        """If there are still too many, the oldest go."""
        kept = self.rows.born + self.rows.lasts > now
        if len(kept) > MOST_PARTICLES:
            kept[np.flatnonzero(kept)[:-MOST_PARTICLES]] = False
        if not kept.all():
            self.rows.keep(kept)

    def draw(self, frame: Frame) -> None:
        if not len(self.rows) or frame.zoom < EFFECT_ZOOM:
            return
        if self._laid is None or self._laid[0] != frame.scene:
            self._laid = frame.scene, self._lay_paths(frame)
        paths, (left, top) = self._laid[1], frame.camera.origin
        age = (frame.now - paths.born) / paths.lasts
        if not len(rows := np.flatnonzero((age >= 0) & (age < 1))):
            return
        age, effect, right, curve = age[rows], paths.effect[rows], paths.right[rows], paths.curve[rows]
        down = paths.down[rows] + curve * age
        x, y = paths.x[rows] + right * age + left, paths.y[rows] + down * age + top
        variant = np.where(curve > 0, heading(right, down + curve * age, HEADINGS), paths.variant[rows])
        sprites = frame.sprites(self.sprites, effect, (age * FRAMES[effect]).astype(int), variant)
        low = np.count_nonzero(LOW[effect])
        for batch, part in ((frame.flat, slice(low)), (frame.airborne, slice(low, None))):
            batch.add(Sprites(sprites.pictures[part], sprites.anchors[part]), x[part], y[part])

    def _add(self, count: int, *columns: Column) -> None:
        if count:
            block = np.empty((len(columns), count), np.int64)
            for row, values in enumerate(columns):
                block[row] = values
            self.rows = ParticleRows.holding(np.concatenate([self.rows.data, block], axis=1))
            self._laid = None

    def _lay_paths(self, frame: Frame) -> _Paths:
        held = self.rows
        near = frame.in_scene(held.x, held.z, 3) | frame.in_scene(held.to_x, held.to_z, 3)
        rows = np.flatnonzero(near & (held.born <= (frame.tick + 1) * TICK_MS))
        ends = np.clip(held.to_x[rows], 0, self._edges[0]), np.clip(held.to_z[rows], 0, self._edges[1])
        rows = rows[frame.view.sees(*ends)]
        rows = rows[np.argsort(~LOW[held.effect[rows]], kind="stable")]
        effect, variant, born, lasts, x, z, height, to_x, to_z = held.data.take(rows, axis=1)
        scale, flies = frame.zoom / TILE, ARC[effect] > 0
        right, down = (to_x - x) * scale, (to_z - z) * scale
        curve = 4 * ARC[effect] * np.hypot(right, down)
        down += flies * (height - HALF // 4) * scale - curve
        return _Paths(effect, variant, born, lasts, x * scale, (z - height) * scale, right, down, curve)


def heading(right: np.ndarray, down: np.ndarray, steps: int) -> np.ndarray:
    """The nearest of so many directions, clockwise from east."""
    return np.rint(np.arctan2(down, right) * (steps / (2 * np.pi))).astype(int) % steps


def scatter(seed: np.ndarray, x: np.ndarray, z: np.ndarray, spread: Column) -> np.ndarray:
    """Rows x and z, each moved by up to `spread`."""
    return np.array([x, z]) + ((chance(14, seed, np.array([[0], [1]])) * 2 - 1) * spread).astype(int)
