"""Where a new troop stands: the ring search, and the nearest open tile."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from game.terrain.footprints import Footprint
from game.terrain.grid import FOREST, GATEPOST, HALF, OPEN, PASSAGE, TILE, WalkGrid

RING_STEPS = 24
ELBOW_ROOM = 0.9 * TILE
SMALLEST_CAMP = 25
SMALLEST_YARD = 8
YARD = 10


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
        self._mainland: dict[bool, np.ndarray] = {}
        for dx in (-HALF, HALF):
            for dz in (-HALF, HALF):
                tiles = grid.tiles_at(x + dx, z + dz)
                at_x, at_z = grid.centres(tiles)
                self._crowded.ravel()[tiles[(at_x - x) ** 2 + (at_z - z) ** 2 < ELBOW_ROOM**2]] = True

    def ring(self, x: int, z: int, heavy: bool, *, wake_nothing: bool = True) -> Iterator[tuple[int, int]]:
        """Claims and yields free tiles, walking outward from the origin, until none is left within the steps."""
        start = self.grid.tile_at(x, z)
        if not self._is_open(self.grid.flat[start], heavy):
            nearest = self.nearest_open(x, z, heavy)
            if nearest is None:
                return
            start = nearest
        within_steps = self.grid.around(start, RING_STEPS).window
        if not (self._is_open(self.grid.codes[within_steps], heavy) & ~self._crowded[within_steps]).any():
            return
        refused = [zone for zone in self._sleeping if wake_nothing and not zone.holds(x, z)]
        crowded = self._crowded.ravel()
        for tiles in self._rings(start, heavy):
            tiles = tiles[~crowded[tiles]]
            for zone in refused:
                tiles = tiles[~zone.holds(*self.grid.centres(tiles))]
            for tile in tiles.tolist():
                if not crowded[tile]:
                    yield self.claim(tile)

    def fill(self, x: int, z: int, heavy: bool) -> Iterator[tuple[int, int]]:
        """For troops that are never withdrawn: the ring, then the nearest open tiles, and last of all shared ones."""
        yield from self.ring(x, z, heavy)
        yield from self.ring(x, z, heavy, wake_nothing=False)
        while (tile := self.nearest_open(x, z, heavy)) is not None:
            yield from self.ring(*self.grid.centre(tile), heavy, wake_nothing=False)
        shared = self.grid.nearest(x, z, lambda window: self._is_open(self.grid.codes[window], heavy))
        while True:
            yield (x, z) if shared is None else self.grid.centre(shared)

    def nearest_open(self, x: int, z: int, heavy: bool) -> int | None:
        """By straight line, at any distance, holding no troop and not in a sealed pocket."""
        if heavy not in self._mainland:
            self._mainland[heavy] = self._outside_pockets(heavy)
        return self.grid.nearest(x, z, lambda window: self._mainland[heavy][window] & ~self._crowded[window])

    def beside(self, building: Footprint, x: int, z: int, heavy: bool) -> int | None:
        """The free tile nearest (x, z) in the widest ground that touches a building, so never across a wall."""
        area = self.grid.clipped(building.grown(YARD))
        pieces, count = ndimage.label(self._is_open(self.grid.codes[area.window], heavy))
        doors = Footprint(*(edge - corner for edge, corner in zip(building.grown(1), area[:2] * 2, strict=True)))
        sizes = np.bincount(pieces.ravel(), minlength=count + 1) * np.isin(np.arange(count + 1), pieces[doors.window])
        sizes[0] = 0
        rows, columns = np.nonzero((pieces == sizes.argmax()) & ~self._crowded[area.window])
        if sizes.max() < SMALLEST_YARD or not len(rows):
            return self.nearest_open(x, z, heavy)
        tiles = (rows + area.top) * self.grid.stride + columns + area.left
        at_x, at_z = self.grid.centres(tiles)
        return int(tiles[((at_x - x) ** 2 + (at_z - z) ** 2).argmin()])

    def claim(self, tile: int) -> tuple[int, int]:
        self._crowded.ravel()[tile] = True
        return self.grid.centre(tile)

    @staticmethod
    def _is_open(codes: np.ndarray, heavy: bool) -> np.ndarray:
        return (codes == OPEN) | ((codes == FOREST) & (not heavy))

    def _outside_pockets(self, heavy: bool) -> np.ndarray:
        """A pocket is ground cut off from the rest, gates permitting, unless it is large or somebody's camp."""
        codes = self.grid.codes
        is_open = self._is_open(codes, heavy)
        pieces, count = ndimage.label(is_open | ((codes >= PASSAGE) & (codes < GATEPOST)))
        sizes = np.bincount(pieces.ravel(), minlength=count + 1)
        sizes[0] = 0
        settled = np.zeros(count + 1, bool)
        settled[pieces.ravel()[self._settled]] = True
        for camp in self._camps:
            settled[pieces[camp.grown(1).window]] = True
        roomy = (sizes >= SMALLEST_CAMP) & (settled | (sizes * 4 >= sizes.max()))
        return (roomy | (sizes * 2 > sizes.max()))[pieces] & is_open

    def _rings(self, start: int, heavy: bool) -> Iterator[np.ndarray]:
        """The tiles at each number of steps from `start`, nearest first, then in row order."""
        yield np.array([start])
        area = self.grid.around(start, RING_STEPS)
        is_open = np.pad(self._is_open(self.grid.codes[area.window], heavy), 1)
        across, stride = is_open.shape[1], self.grid.stride
        is_open = is_open.ravel()
        origin_z, origin_x = start // stride - area.top + 1, start % stride - area.left + 1
        edge = np.array([origin_z * across + origin_x])
        unseen = is_open.copy()
        unseen[edge] = False
        sides = np.array([[1], [across], [-1], [-across]])
        corners = sides + sides[[1, 2, 3, 0]]
        for _ in range(RING_STEPS):
            beside = is_open[edge + sides]
            edge = np.concatenate([(edge + sides).ravel(), (edge + corners)[beside & beside[[1, 2, 3, 0]]]])
            edge = np.unique(edge[unseen[edge]])
            if not len(edge):
                return
            unseen[edge] = False
            dz, dx = edge // across - origin_z, edge % across - origin_x
            yield (start + dz * stride + dx)[np.argsort(dx * dx + dz * dz, kind="stable")]
