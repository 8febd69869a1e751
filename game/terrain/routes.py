"""Finds a route: regions give a corridor, tiles give the way through it, and straight lines smooth that."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from game.arrays import filled
from game.terrain.grid import BREACH_COST, EVEN_PACE, PASSABLE, SECTOR, TILE, WALL_COST, WalkGrid
from game.terrain.regions import Atlas

SPACING = 4
"""Tiles between waypoints at most, so that a formation narrows before an obstacle and spreads after it."""
MOST_ROOM = 6
LOOK_AHEAD = 28
HUGGING_COST = 6

_STEPS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)])
_NEXT_SIDE = np.array([1, 2, 3, 0])
_BACK = 2, 3, 0, 1, 6, 7, 4, 5
_STEP_LENGTHS = np.array([10.0] * 4 + [14.0] * 4)
_WEIGHTS = np.array([cost * _STEP_LENGTHS + hugging for cost in range(WALL_COST + 1) for hugging in (0, HUGGING_COST)])
"""Of the steps off a tile, by twice its cost, and one more if it lies beside an obstacle."""
_ROOM_Z, _ROOM_X = np.mgrid[-MOST_ROOM : MOST_ROOM + 1, -MOST_ROOM : MOST_ROOM + 1].reshape(2, -1)
_ROOM = ((np.sqrt(_ROOM_X**2 + _ROOM_Z**2) - 1.2).clip(0) * TILE).astype(np.int64)
_UNLIMITED_ROOM = 4 * MOST_ROOM * TILE


@dataclass(frozen=True)
class Route:
    x: np.ndarray
    z: np.ndarray
    room: np.ndarray
    """How far from each waypoint a troop may keep its place in a formation."""
    obstacle: int | None
    """The tile of the building that must fall before the way goes on."""
    steps: int
    is_stage: bool
    """It is only the beginning of a very long way, and whoever comes to its end asks again."""


class Router:
    def __init__(self, grid: WalkGrid) -> None:
        self.grid, self.atlas = grid, Atlas(grid)
        self._node_of_tile = np.zeros(grid.flat.size, np.int32)
        """Counted from 1, since memory that stays zero costs nothing."""
        self._neighbours = _STEPS[:, 0] + _STEPS[:, 1] * grid.stride
        self._room_tiles = _ROOM_Z * grid.stride + _ROOM_X
        self._sector_tiles = (np.arange(SECTOR)[:, None] * grid.stride + np.arange(SECTOR)).ravel()

    def find(self, gait: int, start: int, x: int, z: int, may_breach: bool) -> Route:
        """From a tile to (x, z), or as near as one can get. It breaches a building only if there is no way round."""
        goal = self._nearest(gait, start, x, z, breaching=False)
        breaching = False
        if may_breach and (short_by := self._gap(goal, x, z)) > TILE:
            beyond = self._nearest(gait, start, x, z, breaching=True)
            if breaching := self._gap(beyond, x, z) + TILE < short_by:
                goal = beyond
        network = self.atlas.network(gait, breaching)
        sectors, is_stage = network.sectors_between(start, goal), False
        if sectors is None:
            (sectors, goal), is_stage = network.first_stage(start, goal), True
        path = self._tile_path(gait, start, goal, sectors, breaching)
        closed = (~PASSABLE[gait : gait + 256].take(self.grid.flat[path])).nonzero()[0]
        obstacle = int(path[closed[0]]) if len(closed) else None
        path = path[: max(closed[0], 1)] if len(closed) else path
        way_x, way_z = self._smoothed(gait, *self.grid.centres(path))
        return Route(way_x, way_z, self._room(gait, way_x, way_z), obstacle, len(path), is_stage and obstacle is None)

    def _nearest(self, gait: int, start: int, x: int, z: int, breaching: bool) -> int:
        found = self.atlas.nearest_reachable(gait, start, x, z, breaching)
        return start if found is None else found

    def _gap(self, tile: int, x: int, z: int) -> float:
        at_x, at_z = self.grid.centre(tile)
        return float(np.sqrt((at_x - x) ** 2 + (at_z - z) ** 2))

    def _tile_path(
        self, gait: int, start: int, goal: int, sectors: list[tuple[int, int]], breaching: bool
    ) -> np.ndarray:
        grid = self.grid
        down, across = (side // SECTOR for side in grid.codes.shape)
        corners = sorted(
            {
                (z + dz) * SECTOR * grid.stride + (x + dx) * SECTOR
                for x, z in sectors
                for dx, dz in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))
                if 0 <= x + dx < across and 0 <= z + dz < down
            }
        )
        tiles = (np.array(corners)[:, None] + self._sector_tiles).ravel()
        costs = (BREACH_COST if breaching else PASSABLE)[gait : gait + 256].take(grid.flat[tiles])
        passable = costs.nonzero()[0]
        tiles, costs = tiles[passable], costs[passable]
        count = len(tiles)
        self._node_of_tile[tiles] = np.arange(1, count + 1)
        near = self._node_of_tile[self._neighbours[:, None] + tiles] - 1
        first, last = self._node_of_tile.item(start) - 1, self._node_of_tile.item(goal) - 1
        self._node_of_tile[tiles] = 0
        if first < 0 or last < 0:
            return np.array([start])

        # A diagonal needs both its neighbours open. A step that cannot be taken becomes a loop.
        usable = near >= 0
        beside = usable[:4] & (costs == 1).take(near[:4]) if breaching else usable[:4]
        usable[4:] &= beside & beside.take(_NEXT_SIDE, 0)
        near = np.where(usable, near, np.arange(count, dtype=np.int32)).T.copy()
        weights = _WEIGHTS.take(2 * costs + ~usable.all(axis=0), axis=0)
        if grid.has_fords:
            weights += np.rint(grid.delays(tiles)[:, None] * _STEP_LENGTHS / EVEN_PACE)
        graph = sparse.csr_array(
            (weights.ravel(), near.ravel(), np.arange(0, 8 * count + 1, 8, dtype=np.int32)), (count, count)
        )
        distance = csgraph.dijkstra(graph, indices=last)
        if np.isinf(distance[first]):
            return np.array([start])
        # Distances, unlike Dijkstra's predecessors, are the same in every library version.
        path, to_go, cost_of = [first], distance.data, weights.data
        while (node := path[-1]) != last:
            options, left = zip(near[node].tolist(), _BACK, strict=True), to_go[node]
            path.append(next(option for option, back in options if to_go[option] + cost_of[option, back] == left))
        return tiles[path]

    def _smoothed(self, gait: int, x: np.ndarray, z: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        way_x, way_z, at = [int(x[0])], [int(z[0])], 0
        times = self._times(x, z) if self.grid.has_fords else None
        while at < len(x) - 1:
            ahead = slice(at + 1, at + 1 + LOOK_AHEAD)
            dx, dz = x[ahead] - x[at], z[ahead] - z[at]
            length = np.sqrt(dx * dx + dz * dz)
            # Two lines, a shoulder to each side, keep the way off corners.
            side_x, side_z = dz * (0.45 * TILE) / length, dx * (-0.45 * TILE) / length
            starts = x[at] + np.concatenate([side_x, -side_x]), z[at] + np.concatenate([side_z, -side_z])
            gaits = filled(2 * len(dx), gait)
            clear = self.grid.lines_clear(gaits, *starts, np.concatenate([dx, dx]), np.concatenate([dz, dz]))
            clear = clear[: len(dx)] & clear[len(dx) :]
            if times is not None:
                # A short cut through a ford may be the slower way.
                clear &= length + self.grid.line_delays(x[at], z[at], dx, dz) <= times[ahead] - times[at] + TILE
            seen = clear.nonzero()[0]
            jump = int(seen[-1]) if len(seen) else 0
            pieces = int(length[jump]) // (SPACING * TILE) + 1
            for way, start, span in ((way_x, x.item(at), dx.item(jump)), (way_z, z.item(at), dz.item(jump))):
                way += [int(start + span * piece / pieces) for piece in range(1, pieces + 1)]
            at += jump + 1
        return np.array(way_x), np.array(way_z)

    def _times(self, x: np.ndarray, z: np.ndarray) -> np.ndarray:
        """How long it takes to reach each tile of a path, as a length of dry ground."""
        delays, steps = self.grid.delays(self.grid.tiles_at(x, z)), np.sqrt(np.diff(x) ** 2 + np.diff(z) ** 2)
        return np.append(0, np.cumsum(steps * (1 + (delays[1:] + delays[:-1]) / (2 * EVEN_PACE))))

    def _room(self, gait: int, x: np.ndarray, z: np.ndarray) -> np.ndarray:
        tiles = self.grid.tiles_at(x, z)[:, None] + self._room_tiles
        is_open = PASSABLE[gait : gait + 256].take(self.grid.flat.take(tiles, mode="wrap"))
        return np.where(is_open, _UNLIMITED_ROOM, _ROOM).min(axis=1)
