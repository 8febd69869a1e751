"""Puts ground, sprites and fog together. While the camera rests, it paints again only the cells that have changed."""

from collections.abc import Iterable

import numpy as np
import pygame

from game.render.art.svg import opaque_surface
from game.render.ground.chunks import Tiles
from game.render.ground.surround import Surround
from game.render.layers.batch import Batch, Placings, paired

CELL = 48
"""In pixels."""
MOST_COMPARED, MOST_CHANGED = 3000, 0.7
"""With more sprites than the first, or a larger share of the cells changing, it is quicker to paint everything."""
_MIXERS = np.random.default_rng(1).integers(1 << 62, size=5) * 2 + 1


class Compositor:
    def __init__(self) -> None:
        self._surround = Surround()
        self._tiles: dict[str, tuple[Tiles, tuple[np.ndarray, np.ndarray]]] = {}
        self._view: tuple[pygame.Rect, tuple[int, int]] | None = None
        self._kept, self._current = pygame.Surface((1, 1)), False
        self._kept_cells = self._last_cells = np.zeros(0, np.int64)
        self._kept_pictures = np.zeros(0, object)
        """Held so that no new picture takes the `id` of one of them."""

    def paint(
        self, surface: pygame.Surface, land: pygame.Rect, ground: Tiles, sprites: Iterable[Batch], fog: Tiles
    ) -> None:
        """`land` is where the map lies on the surface. No picture may be changed once it has been given."""
        layers = [
            self._as_arrays("ground", ground),
            *(batch.in_order(surface.size) for batch in sprites),
            self._as_arrays("fog", fog),
        ]
        pictures, places = (np.concatenate(part, axis=-1) for part in zip(*layers, strict=True))
        moved, self._view = self._view != (land, surface.size), (land, surface.size)
        self._current = False
        if moved:
            self._kept_cells = self._last_cells = np.zeros(0, np.int64)
        if (
            moved
            or len(pictures) > MOST_COMPARED
            or (cells := self._calm_cells(pictures, places, surface.size)) is None
        ):
            self._paint_area(surface, land, ground, paired(pictures[len(ground) :], places[:, len(ground) :]))
            return
        if self._kept.size != surface.size:
            self._kept = opaque_surface(surface.size)
        areas = _areas(_differing(cells, self._kept_cells))
        left, top, _, width, height = places
        x, y, across, down = np.array(areas, np.int32).reshape(-1, 4).T[:, :, None]
        area_of, inside = ((left < x + across) & (left + width > x) & (top < y + down) & (top + height > y)).nonzero()
        placed = [*paired(pictures[inside], places[:2, inside])]
        # Each area's pictures come together, the opaque ground first.
        ends = np.bincount(2 * area_of + (inside >= len(ground)), minlength=2 * len(areas)).cumsum().tolist()
        for area, start, opaque, end in zip(areas, [0, *ends[1::2]], ends[::2], ends[1::2], strict=False):
            self._kept.set_clip(area)
            self._paint_area(self._kept, land, placed[start:opaque], placed[opaque:end])
        self._kept_cells, self._kept_pictures = cells, pictures
        self._current = True
        surface.blit(self._kept)

    def repeat(self, surface: pygame.Surface, land: pygame.Rect) -> bool:
        """Shows the last picture again, if it was kept and is of the same place."""
        if usable := self._current and self._view == (land, surface.size):
            surface.blit(self._kept)
        return usable

    def _calm_cells(self, pictures: np.ndarray, places: np.ndarray, size: tuple[int, int]) -> np.ndarray | None:
        """The cells' fingerprints, unless most have changed since the last frame."""
        last, self._last_cells = self._last_cells, _fingerprints(pictures, places, size)
        return self._last_cells if _differing(self._last_cells, last).mean() <= MOST_CHANGED else None

    def _paint_area(self, surface: pygame.Surface, land: pygame.Rect, opaque: Tiles, blended: Placings) -> None:
        self._surround.draw(surface, land)
        surface.fblits(opaque)
        surface.fblits(blended, pygame.BLEND_PREMULTIPLIED)

    def _as_arrays(self, layer: str, tiles: Tiles) -> tuple[np.ndarray, np.ndarray]:
        """The ground and the fog are mostly as they were."""
        if layer not in self._tiles or self._tiles[layer][0] != tiles:
            self._tiles[layer] = [*tiles], _placed(tiles)
        return self._tiles[layer][1]


def _placed(tiles: Tiles) -> tuple[np.ndarray, np.ndarray]:
    """As `Batch.in_order` gives them."""
    pictures = np.fromiter((picture for picture, _ in tiles), object, len(tiles))
    return pictures, np.array([(*corner, 0, *picture.size) for picture, corner in tiles], np.int32).reshape(-1, 5).T


def _fingerprints(pictures: np.ndarray, places: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """For each cell, the sum of a hash of every picture that touches it, with its place and depth."""
    hashes = np.fromiter(map(id, pictures.tolist()), np.int64, len(pictures)) * _MIXERS[3] + _MIXERS[:3] @ places[:3]
    hashes = (hashes ^ hashes >> 29) * _MIXERS[4]
    hashes ^= hashes >> 32
    counts = -(-np.array(size)[:, None] // CELL)
    left, top = np.minimum(np.maximum(places[:2] // CELL, 0), counts)
    right, bottom = np.minimum(np.maximum(-(-(places[:2] + places[3:]) // CELL), 0), counts)
    corners = np.zeros((counts[1, 0] + 1, counts[0, 0] + 1), np.int64)
    where = np.concatenate([top, bottom, top, bottom]) * corners.shape[1] + np.concatenate([left, right, right, left])
    np.add.at(corners.ravel(), where, np.concatenate([hashes, hashes, -hashes, -hashes]))
    return corners.cumsum(axis=0).cumsum(axis=1)[:-1, :-1]


def _differing(cells: np.ndarray, earlier: np.ndarray) -> np.ndarray:
    return cells != earlier if earlier.size else np.ones(cells.shape, bool)


def _areas(cells: np.ndarray) -> list[pygame.Rect]:
    """A few rectangles that cover the true cells. Each costs time, so they may take in some others."""
    padded = np.zeros((len(cells), cells.shape[1] + 2), bool)
    padded[:, 1:-1] = cells
    rows, columns = (padded[:, 1:] != padded[:, :-1]).nonzero()
    areas: list[pygame.Rect] = []
    for row, first, last in zip(rows[::2].tolist(), columns[::2].tolist(), columns[1::2].tolist(), strict=True):
        run = pygame.Rect(first, row, last - first, 1)
        for index in run.inflate(4, 2).collidelistall(areas):
            area, both = areas[index], areas[index].union(run)
            if both.w * both.h <= area.w * area.h + run.w + 4:
                areas[index] = both
                break
        else:
            areas.append(run)
    return [pygame.Rect([side * CELL for side in area]) for area in areas]
