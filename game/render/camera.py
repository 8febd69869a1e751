"""Which part of the map a viewport shows."""

from functools import lru_cache
from typing import TypeVar

import numpy as np
import pygame

from game.terrain.grid import TILE

ZOOMS = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
"""Pixels to a tile."""
DEFAULT_ZOOM = 32
MAP_ZOOM = 12
"""At this zoom and below, squads are blocks on a map."""
EDGE_MARGIN = 0.36
"""The share of the viewport that may lie beyond the map, so that a corner can come out from under the panels."""

Coordinate = TypeVar("Coordinate", float, np.ndarray)


class Camera:
    """World positions are the simulation's, `TILE` to a tile. Screen positions are pixels from the viewport's corner.

    `x` and `z` are the world position in the middle of the viewport. The conversions take numbers or arrays.
    """

    def __init__(self, map_size: tuple[int, int], viewport: tuple[int, int], zoom: int = DEFAULT_ZOOM) -> None:
        """`map_size` is in tiles. The camera starts on the middle of the map."""
        self.map_size = map_size
        self.viewport = viewport
        self.zoom = _nearest_step(zoom)
        self.sign_scale = 1.0
        """How much banners and words are enlarged, on a dense display or for a large interface."""
        self.x, self.z = map_size[0] * TILE / 2, map_size[1] * TILE / 2

    @property
    def origin(self) -> tuple[int, int]:
        """The screen position of the map's corner: whole pixels, so that nothing shimmers against the ground."""
        return _origin(self.viewport, self.x, self.z, self.zoom)

    @property
    def land(self) -> pygame.Rect:
        """Where the whole map lies on the screen."""
        return pygame.Rect(self.origin, [tiles * self.zoom for tiles in self.map_size])

    @property
    def widest_zoom(self) -> int:
        """The step that shows the whole map with room to spare, or the last step."""
        fit = 0.8 * min(pixels / tiles for pixels, tiles in zip(self.viewport, self.map_size, strict=True))
        return max((zoom for zoom in ZOOMS if zoom <= min(fit, DEFAULT_ZOOM)), default=ZOOMS[0])

    def to_screen(self, x: Coordinate, z: Coordinate) -> tuple[Coordinate, Coordinate]:
        left, top = self.origin
        return x * (self.zoom / TILE) + left, z * (self.zoom / TILE) + top

    def to_world(self, screen_x: Coordinate, screen_y: Coordinate) -> tuple[Coordinate, Coordinate]:
        """May lie off the map; `point_at` never does."""
        left, top = self.origin
        return (screen_x - left) * (TILE / self.zoom), (screen_y - top) * (TILE / self.zoom)

    def point_at(self, pointer: tuple[float, float]) -> tuple[int, int]:
        """The place on the map nearest to a screen position, ready for an order."""
        x, z = self.to_world(*pointer)
        return int(min(max(x, 0), self.map_size[0] * TILE - 1)), int(min(max(z, 0), self.map_size[1] * TILE - 1))

    def bounds(self) -> tuple[float, float, float, float]:
        """The world positions of the viewport's left, top, right and bottom."""
        return *self.to_world(0.0, 0.0), *self.to_world(float(self.viewport[0]), float(self.viewport[1]))

    def look_at(self, x: float, z: float) -> None:
        self.x, self.z = self._clamped(x, 0), self._clamped(z, 1)

    def pan(self, right: float, down: float) -> None:
        """Moves the view by this many pixels."""
        self.look_at(self.x + right * TILE / self.zoom, self.z + down * TILE / self.zoom)

    def resize(self, viewport: tuple[int, int]) -> None:
        self.viewport = viewport
        self.look_at(self.x, self.z)

    def zoom_by(self, steps: int, pointer: tuple[float, float] | None = None) -> None:
        """Positive steps go closer. The ground under `pointer` stays where it is."""
        step = min(max(ZOOMS.index(self.zoom) + steps, 0), len(ZOOMS) - 1)
        self.set_zoom(max(ZOOMS[step], min(self.widest_zoom, self.zoom)), pointer)

    def set_zoom(self, zoom: float, pointer: tuple[float, float] | None = None) -> None:
        """Takes the nearest of `ZOOMS`."""
        before, self.zoom = self.zoom, _nearest_step(zoom)
        right, down = (pointer[0] - self.viewport[0] / 2, pointer[1] - self.viewport[1] / 2) if pointer else (0, 0)
        change = TILE / before - TILE / self.zoom
        self.look_at(self.x + right * change, self.z + down * change)

    def _clamped(self, centre: float, axis: int) -> float:
        length = self.map_size[axis] * TILE
        span = self.viewport[axis] * TILE / self.zoom
        # A map that fits needs less room to come out from under the panels, and must not slide out of sight.
        margin = EDGE_MARGIN * min(length / span, 1) ** 2
        inset = min((0.5 - margin) * span, length / 2)
        return float(min(max(centre, inset), length - inset))


def _nearest_step(zoom: float) -> int:
    return min(ZOOMS, key=lambda step: abs(step - zoom))


@lru_cache(4)
def _origin(viewport: tuple[int, int], x: float, z: float, zoom: int) -> tuple[int, int]:
    return round(viewport[0] / 2 - x * (zoom / TILE)), round(viewport[1] / 2 - z * (zoom / TILE))
