"""The fog of war: a soft veil over each chunk, repainted only where sight has changed."""

from dataclasses import dataclass

import numpy as np
import pygame

from game.content.colours import Colour
from game.render.camera import Camera
from game.render.ground.chunks import Key, Tiles, chunks_in_view
from game.render.ground.noise import APRON, enlarge
from game.render.ground.painter import chunk_tiles
from game.render.ground.paints import Gradient
from game.sim.fog import CELL_TILES
from game.sim.view import View

FOG: Colour = (14, 16, 26)
REMEMBERED, UNEXPLORED = 100, 196
"""Opacities, out of 255."""
EASING = 14
"""How far a veil's opacity moves in one repaint."""
REPAINTS_PER_FRAME = 6
BLURS = 2


def darkness(visible: np.ndarray, explored: np.ndarray) -> np.ndarray:
    """The fog's opacity in each cell."""
    return UNEXPLORED - explored * np.int16(UNEXPLORED - REMEMBERED) - visible * np.int16(REMEMBERED)


@dataclass
class Veil:
    size: tuple[int, int]
    """In pixels. It ends where the map does."""
    shown: np.ndarray
    wanted: np.ndarray
    picture: pygame.Surface | None
    settled: bool = True


class FogLayer:
    def __init__(self) -> None:
        # From black, so that the veils have premultiplied alpha, which is faster to draw.
        self._gradient = Gradient((0, (0, 0, 0), 0), (255, FOG, 1))
        self._even: dict[tuple[int, int], pygame.Surface] = {}
        self.clear()

    def clear(self) -> None:
        self._veils: dict[Key, Veil] = {}
        self._surveyed: tuple[int, int, list[Key]] = (-1, -1, [])
        self._seen: tuple[list[Key], bytes] = [], b""
        self._to_paint: list[Veil] = []
        self._painted: list[tuple[Veil, pygame.Surface | None]] = []

    @property
    def settled(self) -> bool:
        return not self._to_paint and all(veil.settled for veil in self._veils.values())

    def tiles(self, camera: Camera, view: View) -> Tiles:
        """The veils in view, with premultiplied alpha."""
        keys, side = chunks_in_view(camera), view.side or 0
        if side != self._surveyed[0]:
            self.clear()
        if keys and self._surveyed != (side, view.tick, keys):
            self._surveyed = side, view.tick, keys
            self._survey(view, keys, camera.map_size)
        self._ease(camera.zoom)
        (left, top), pixels = camera.origin, chunk_tiles(camera.zoom) * camera.zoom
        veils = [(veil.picture, key) for key, veil in self._veils.items()]
        return [(picture, (left + key[1] * pixels, top + key[2] * pixels)) for picture, key in veils if picture]

    def _ease(self, zoom: int) -> None:
        """A step is painted over several frames and shown all at once, or the chunks' edges would show."""
        if not self._to_paint:
            self._to_paint = [veil for veil in self._veils.values() if not veil.settled]
            for veil in self._to_paint:
                veil.shown = veil.shown + np.clip(veil.wanted - veil.shown, -EASING, EASING)
                veil.settled = np.array_equal(veil.shown, veil.wanted)
        self._painted += [
            (veil, self._paint(veil.shown, zoom, veil.size)) for veil in self._to_paint[:REPAINTS_PER_FRAME]
        ]
        del self._to_paint[:REPAINTS_PER_FRAME]
        if not self._to_paint:
            self._end_step()

    def _end_step(self) -> None:
        for veil, picture in self._painted:
            veil.picture = picture
        for veil in self._to_paint:
            veil.settled = False
        self._to_paint, self._painted = [], []

    def _survey(self, view: View, keys: list[Key], map_size: tuple[int, int]) -> None:
        (zoom, first_column, first_row), (_, last_column, last_row) = keys[0], keys[-1]
        cells, rim = chunk_tiles(zoom) // CELL_TILES, APRON + BLURS
        rows = np.arange(first_row * cells - rim, (last_row + 1) * cells + rim)
        columns = np.arange(first_column * cells - rim, (last_column + 1) * cells + rim)
        dark = darkness(*view.fog_cells(rows, columns))
        if self._seen == (seen := (keys, dark.tobytes())):
            return
        self._seen = seen
        for _ in range(BLURS):
            dark = dark[:-2] + 2 * dark[1:-1] + dark[2:]
            dark = (dark[:, :-2] + 2 * dark[:, 1:-1] + dark[:, 2:]) >> 4
        in_view = set(keys)
        # A new chunk starts as it should look, so its neighbours stop easing, or the join would show as a band.
        scrolled = not in_view <= self._veils.keys()
        if scrolled:
            self._end_step()
        self._veils = {key: veil for key, veil in self._veils.items() if key in in_view}
        for key in keys:
            x, y, size = (key[1] - first_column) * cells, (key[2] - first_row) * cells, cells + 2 * APRON
            wanted = dark[y : y + size, x : x + size]
            if veil := self._veils.get(key):
                veil.wanted, veil.settled = wanted, veil.settled and veil.shown.tobytes() == wanted.tobytes()
                veil.shown = wanted if scrolled else veil.shown
            else:
                tiles = chunk_tiles(zoom)
                width, height = (min(map_size[axis] - key[1 + axis] * tiles, tiles) * zoom for axis in (0, 1))
                self._veils[key] = Veil((width, height), wanted, wanted, self._paint(wanted, zoom, (width, height)))

    def _paint(self, dark: np.ndarray, zoom: int, size: tuple[int, int]) -> pygame.Surface | None:
        pixels, darkest = chunk_tiles(zoom) * zoom, int(dark.max())
        if darkest == 0:
            return None
        if darkest in (REMEMBERED, UNEXPLORED) and dark.min() == darkest:
            if (darkest, pixels) not in self._even:
                self._even[darkest, pixels] = self._veil(np.full((1, 1), darkest), pixels)
            return self._even[darkest, pixels].subsurface((0, 0), size)
        # Half the resolution is enough for something so soft.
        return self._veil(enlarge(dark, zoom), pixels).subsurface((0, 0), size)

    def _veil(self, dark: np.ndarray, pixels: int) -> pygame.Surface:
        return pygame.transform.scale(self._gradient.picture(dark + 0.5), (pixels, pixels))
