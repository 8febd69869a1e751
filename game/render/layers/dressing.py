"""What is painted over the bare ground as a match goes on, and which parts of it have changed."""

from collections.abc import Iterator, Sequence

import numpy as np
import pygame

from game.mission.state import ZoneState
from game.render.camera import MAP_ZOOM
from game.render.layers.blight import Blight
from game.render.layers.canopy import Canopy
from game.render.layers.frame import Frame
from game.render.layers.marks import Marks

Areas = np.ndarray
"""Four rows: the left, top, right and bottom tile of each, all included. They may reach off the map."""
BLOCK = 4
"""The side of the smallest chunk, in tiles."""
PERIOD, FAR_PERIOD = 8, 20
"""Ticks between changes, so that a fight seldom repaints its ground."""


class Dressing:
    def __init__(self, size: tuple[int, int], blight: Blight, marks: Marks, canopy: Canopy) -> None:
        self._blight, self._marks, self._canopy = blight, marks, canopy
        self.edition = 0
        self._editions = np.zeros((-(-size[1] // BLOCK), -(-size[0] // BLOCK)), np.int32)
        """The edition in which each block last changed."""
        self.forget()

    def forget(self) -> None:
        """The next frame shows things as they are, and not as they come to be."""
        self._followed: tuple[int | None, bool] | None = None
        self._tick = 0

    def prepare(self, zoom: int) -> None:
        self._blight.prepare()
        self._canopy.prepare(zoom)

    def follow(self, frame: Frame, zones: Sequence[ZoneState], patient: bool, painted: bool) -> None:
        """Changes wait until the last ones are `painted`, so a slow machine makes fewer of them."""
        view, watching = frame.view, (frame.view.side, frame.zoom > MAP_ZOOM)
        afresh = self._followed is None or self._followed[0] != view.side
        jumped = watching != self._followed
        period = 1 if self._blight.spreading else PERIOD if watching[1] else FAR_PERIOD
        if not (patient or jumped or (painted and frame.tick >= self._tick + period)):
            return
        self._followed, self._tick = watching, frame.tick
        changes = self._blight.follow(view, zones, afresh), self._canopy.follow(view, frame.zoom, patient or jumped)
        self._renew(np.concatenate([*changes, self._marks.follow(view)], axis=1))

    def changed_since(self, edition: int, area: pygame.Rect) -> bool:
        rows = self._editions[area.top // BLOCK : -(-area.bottom // BLOCK)]
        return bool(rows[:, area.left // BLOCK : -(-area.right // BLOCK)].max() > edition)

    def stages(self, bare: pygame.Surface, area: pygame.Rect, zoom: int) -> Iterator[pygame.Surface | None]:
        picture = bare
        if self._blight.reaches(area):
            picture = bare.copy()
            self._blight.stamp(picture, area, zoom)
            yield None
        if len(marks := self._marks.within(area, zoom)):
            picture = bare.copy() if picture is bare else picture
            yield from self._marks.stamping(picture, marks, area, zoom)
        if trees := self._canopy.over(area, zoom):
            picture = bare.copy() if picture is bare else picture
            trees.draw(picture)
        yield picture

    def _renew(self, areas: Areas) -> None:
        self.edition += 1
        for left, top, right, bottom in set(zip(*(np.maximum(areas, 0) // BLOCK).tolist(), strict=True)):
            self._editions[top : bottom + 1, left : right + 1] = self.edition
