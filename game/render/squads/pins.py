"""Sprites that go along with squads. They are chosen once a tick, and only moved in the frames between."""

from functools import cached_property

import numpy as np

from game.render.layers.batch import Batch, Drawn, Sprites
from game.render.layers.frame import Frame
from game.render.layers.motion import Motion


class Pins:
    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self._parts: list[tuple[np.ndarray, ...]] = []

    def add(self, sprites: Sprites, rows: np.ndarray, offset: np.ndarray | complex = 0, over: float = 0) -> None:
        """`offset` is in pixels from each squad. `over` lifts them above others."""
        motion, count = self._motion, len(rows)
        start, end = motion.from_x[rows] + 1j * motion.from_z[rows], motion.x[rows] + 1j * motion.z[rows]
        if len(sprites.pictures) != count:
            sprites = Sprites(sprites.pictures.repeat(count), sprites.anchors.repeat(count, axis=0))
        shift = np.zeros(count, complex) + offset
        self._parts.append((*sprites, motion.id[rows], start, end - start, shift, np.full(count, over)))

    @cached_property
    def _joined(self) -> list[np.ndarray]:
        return [np.concatenate(column) for column in zip(*self._parts, strict=True)]

    def boxes(self, frame: Frame) -> tuple[np.ndarray, np.ndarray]:
        """Each sprite's middle on the screen, and half its size, as x + yj. Nothing may be added afterwards."""
        _, anchors, _, start, stride, offset, _ = self._joined
        x, y = frame.camera.to_screen((start + stride).real, (start + stride).imag)
        half = (anchors[:, 2] + 1j * anchors[:, 3]) / 2
        return x + 1j * y + offset - anchors[:, 0] - 1j * anchors[:, 1] + half, half

    def draw(self, frame: Frame, batch: Batch) -> Drawn | None:
        if not self._parts:
            return None
        pictures, anchors, ids, start, stride, offset, over = self._joined
        place = start + stride * frame.blend
        x, y = frame.camera.to_screen(place.real, place.imag)
        drawn = Drawn(ids, Sprites(pictures, anchors), x + offset.real, y + offset.imag)
        batch.add(drawn.sprites, drawn.x, drawn.y, drawn.y + over)
        return drawn
