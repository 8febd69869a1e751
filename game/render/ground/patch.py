"""The part of a chunk that a layer touches."""

from dataclasses import dataclass

import numpy as np
import pygame

from game.render.ground.fields import Field
from game.render.ground.noise import APRON, enlarge
from game.render.ground.paints import Gradient


@dataclass(frozen=True)
class Patch:
    """`area` and `corner`, which is the chunk's, are in tiles."""

    picture: pygame.Surface
    corner: tuple[int, int]
    zoom: int
    area: pygame.Rect

    def where(self, field: Field, least: float) -> "Patch | None":
        """The part in which a field comes above a value. Painting only that saves much of a chunk's time."""
        above = field.near(self.area)[APRON - 1 : 1 - APRON, APRON - 1 : 1 - APRON] > least
        rows, columns = (np.flatnonzero(above.any(axis)).tolist() for axis in (1, 0))
        if not rows:
            return None
        found = pygame.Rect(columns[0] - 2, rows[0] - 2, columns[-1] - columns[0] + 3, rows[-1] - rows[0] + 3)
        return Patch(self.picture, self.corner, self.zoom, found.move(self.area.topleft).clip(self.area))

    def pixels(self, field: Field) -> np.ndarray:
        return enlarge(field.near(self.area), self.zoom)

    def cut(self, whole: np.ndarray) -> np.ndarray:
        """Its share of an array that covers the chunk."""
        x, y = self._offset
        return whole[y : y + self.area.h * self.zoom, x : x + self.area.w * self.zoom]

    def lay(self, gradient: Gradient, values: np.ndarray, opacity: np.ndarray | None = None) -> None:
        self.picture.blit(gradient.picture(values, opacity), self._offset)

    @property
    def _offset(self) -> tuple[int, int]:
        return (self.area.x - self.corner[0]) * self.zoom, (self.area.y - self.corner[1]) * self.zoom
