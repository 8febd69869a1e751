"""Small animations that each play once, on the spot or in flight. Times are game milliseconds."""

from typing import NamedTuple

import numpy as np

from game.render.art.animations import ANIMATIONS, Effect, effect_sprite
from game.render.art.effect_art import HEADINGS
from game.render.ground.noise import chance
from game.render.layers.batch import Batch, Column, SpriteTable
from game.render.layers.frame import Frame
from game.render.layers.still import Still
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
    """Those in sight during one tick. At `age`, from 0 to 1, each is at the pixel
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
        self._laid: tuple[Still, _Paths] | None = None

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
        if self._laid is None or not self._laid[0].serves(frame.scene):
            # The low ones are slow, and need a new picture only once a tick.
            still, rows = Still(frame, frame.scene), self._in_sight(frame)
            low = LOW[self.rows.effect[rows]]
            if low.any():
                self._place(still.frame, still.frame.flat, self._paths(rows[low], frame.zoom))
            self._laid = still, self._paths(rows[~low], frame.zoom)
        self._laid[0].add_to(frame)
        if len(self._laid[1].born):
            self._place(frame, frame.airborne, self._laid[1])

    def _place(self, frame: Frame, batch: Batch, paths: _Paths) -> None:
        age, (left, top) = (frame.now - paths.born) / paths.lasts, frame.camera.origin
        if not len(rows := ((age >= 0) & (age < 1)).nonzero()[0]):
            return
        age, effect, right, curve = age[rows], paths.effect[rows], paths.right[rows], paths.curve[rows]
        bend = curve * age
        down = paths.down[rows] + bend
        variant = np.where(curve, heading(right, down + bend, HEADINGS), paths.variant[rows])
        sprites = frame.sprites(self.sprites, effect, (age * FRAMES[effect]).astype(int), variant)
        batch.add(sprites, paths.x[rows] + right * age + left, paths.y[rows] + down * age + top)

    def _add(self, count: int, *columns: Column) -> None:
        if count:
            block = np.empty((len(columns), count), np.int64)
            for row, values in enumerate(columns):
                block[row] = values
            self.rows = ParticleRows.holding(np.concatenate([self.rows.data, block], axis=1))
            self._laid = None

    def _in_sight(self, frame: Frame) -> np.ndarray:
        held = self.rows
        near = frame.in_scene(held.x, held.z, 3) | frame.in_scene(held.to_x, held.to_z, 3)
        rows = np.flatnonzero(near & (held.born <= (frame.tick + 1) * TICK_MS))
        ends = np.clip(held.to_x[rows], 0, self._edges[0]), np.clip(held.to_z[rows], 0, self._edges[1])
        return rows[frame.view.sees(*ends)]

    def _paths(self, rows: np.ndarray, zoom: int) -> _Paths:
        effect, variant, born, lasts, x, z, height, to_x, to_z = self.rows.data.take(rows, axis=1)
        scale, flies = zoom / TILE, ARC[effect] > 0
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
