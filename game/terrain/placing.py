"""Where a new troop stands: the ring search, and the nearest open tile."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from game.arrays import among
from game.terrain.footprints import Footprint
from game.terrain.grid import HALF, TILE, WalkGrid, is_open
from game.terrain.mainland import Mainland, mainland_of
from game.terrain.row_index import RowIndex

RING_STEPS = 24
ELBOW_ROOM = 0.9 * TILE
SMALLEST_YARD = 8
YARD = 10
_CORNER_X, _CORNER_Z = np.array([(dx, dz) for dx in (-HALF, HALF) for dz in (-HALF, HALF)]).T[:, :, None]


@dataclass(frozen=True)
class Circle:
    x: int
    z: int
    radius: int

    def holds(self, x: np.ndarray | int, z: np.ndarray | int) -> np.ndarray:
        return np.asarray((x - self.x) ** 2 + (z - self.z) ** 2 <= self.radius**2)


class Placer:
    """Hands out free tiles for one batch of arrivals. The grid must not change while it is in use."""

    def __init__(
        self,
        grid: WalkGrid,
        x: np.ndarray,
        z: np.ndarray,
        camps: Sequence[Footprint] = (),
        sleeping: Sequence[Circle] = (),
    ) -> None:
        """`x` and `z` are the troops already on the map; `sleeping` are the zones that an extra must not wake."""
        self.grid, self._camps, self._sleeping = grid, camps, sleeping
        self._settled = grid.tiles_at(x, z)
        self._crowded = np.zeros(grid.codes.shape, bool)
        self._mainland: dict[bool, Mainland] = {}
        self._open_ground: dict[bool, RowIndex] = {}
        tiles = grid.tiles_at(x + _CORNER_X, z + _CORNER_Z)
        at_x, at_z = grid.centres(tiles)
        tiles = tiles[(at_x - x) ** 2 + (at_z - z) ** 2 < ELBOW_ROOM**2] % grid.flat.size
        self._taken = list(dict.fromkeys(tiles.tolist()))
        self._crowded.ravel()[tiles] = True

    def ring(self, x: int, z: int, heavy: bool, *, wake_nothing: bool = True) -> Iterator[tuple[int, int]]:
        """Claims and yields free tiles, walking outward from the origin, until none is left within the steps."""
        start = self.grid.tile_at(x, z)
        if not is_open(self.grid.flat[start], heavy):
            nearest = self.nearest_open(x, z, heavy)
            if nearest is None:
                return
            start = nearest
        within_steps = self.grid.around(start, RING_STEPS).window
        if not (is_open(self.grid.codes[within_steps], heavy) & ~self._crowded[within_steps]).any():
            return
        refused = self._zones_to_avoid(x, z, start) if wake_nothing and self._sleeping else ()
        crowded = self._crowded.ravel()
        for tiles in self._rings(start, heavy):
            tiles = tiles[~crowded[tiles]]
            if len(refused) and len(tiles):
                (at_x, at_z), (zone_x, zone_z, radius) = self.grid.centres(tiles), np.transpose(refused)[:, :, None]
                tiles = tiles[((at_x - zone_x) ** 2 + (at_z - zone_z) ** 2 > radius**2).all(axis=0)]
            for tile in tiles.tolist():
                if not crowded[tile]:
                    yield self.claim(tile)

    def fill(self, x: int, z: int, heavy: bool) -> Iterator[tuple[int, int]]:
        """For troops that are never withdrawn: the ring, then the nearest open tiles, and last of all shared ones."""
        yield from self.ring(x, z, heavy)
        yield from self.ring(x, z, heavy, wake_nothing=False)
        while (tile := self.nearest_open(x, z, heavy)) is not None:
            yield from self.ring(*self.grid.centre(tile), heavy, wake_nothing=False)
        if heavy not in self._open_ground:
            self._open_ground[heavy] = RowIndex(is_open(self.grid.codes, heavy))
        shared = self._open_ground[heavy].nearest(x, z)
        while True:
            yield (x, z) if shared is None else self.grid.centre(shared)

    def nearest_open(self, x: int, z: int, heavy: bool) -> int | None:
        """By straight line, at any distance, holding no troop and not in a sealed pocket."""
        if heavy not in self._mainland:
            self._mainland[heavy] = mainland_of(self.grid, heavy, self._settled, self._camps)
        mainland = self._mainland[heavy]
        if not mainland.serves(self._taken):
            tile = self.grid.nearby(x, z, lambda window: mainland.tiles[window] & ~self._crowded[window])
            if tile is not None:
                return tile
        return mainland.nearest(x, z, self._taken, self._crowded)

    def beside(self, building: Footprint, x: int, z: int, heavy: bool) -> int | None:
        """The free tile nearest (x, z) in the widest ground that touches a building, so never across a wall."""
        area = self.grid.clipped(building.grown(YARD))
        pieces, count = ndimage.label(is_open(self.grid.codes[area.window], heavy))
        doors = Footprint(*(edge - corner for edge, corner in zip(building.grown(1), area[:2] * 2, strict=True)))
        at_the_doors = among(np.arange(count + 1), pieces[doors.window].ravel())
        sizes = np.bincount(pieces.ravel(), minlength=count + 1) * at_the_doors
        sizes[0] = 0
        rows, columns = np.nonzero((pieces == sizes.argmax()) & ~self._crowded[area.window])
        if sizes.max() < SMALLEST_YARD or not len(rows):
            return self.nearest_open(x, z, heavy)
        tiles = (rows + area.top) * self.grid.stride + columns + area.left
        at_x, at_z = self.grid.centres(tiles)
        return int(tiles[((at_x - x) ** 2 + (at_z - z) ** 2).argmin()])

    def claim(self, tile: int) -> tuple[int, int]:
        self._crowded.ravel()[tile] = True
        self._taken.append(tile)
        return self.grid.centre(tile)

    @cached_property
    def _zones(self) -> np.ndarray:
        return np.array([(zone.x, zone.z, zone.radius) for zone in self._sleeping], np.int64)

    def _zones_to_avoid(self, x: int, z: int, start: int) -> np.ndarray:
        """A row for each that a ring round `start` could touch, unless it holds the origin (x, z)."""
        (zone_x, zone_z, radius), (start_x, start_z) = self._zones.T, self.grid.centre(start)
        touched = np.maximum(abs(zone_x - start_x), abs(zone_z - start_z)) <= radius + RING_STEPS * TILE
        return self._zones[touched & ((zone_x - x) ** 2 + (zone_z - z) ** 2 > radius**2)]

    def _rings(self, start: int, heavy: bool) -> Iterator[np.ndarray]:
        """The tiles at each number of steps from `start`, nearest first, then in row order."""
        yield np.array([start])
        area = self.grid.around(start, RING_STEPS)
        ground = np.pad(is_open(self.grid.codes[area.window], heavy), 1)
        across, stride = ground.shape[1], self.grid.stride
        ground = ground.ravel()
        origin_z, origin_x = start // stride - area.top + 1, start % stride - area.left + 1
        edge = np.array([origin_z * across + origin_x])
        unseen = ground.copy()
        unseen[edge] = False
        sides = np.array([[1], [across], [-1], [-across]])
        corners = sides + sides[[1, 2, 3, 0]]
        for _ in range(RING_STEPS):
            beside = ground[edge + sides]
            edge = np.concatenate([(edge + sides).ravel(), (edge + corners)[beside & beside[[1, 2, 3, 0]]]])
            edge = np.unique(edge[unseen[edge]])
            if not len(edge):
                return
            unseen[edge] = False
            dz, dx = edge // across - origin_z, edge % across - origin_x
            yield (start + dz * stride + dx)[np.argsort(dx * dx + dz * dz, kind="stable")]
