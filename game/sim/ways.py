"""What a side may ask about the ground. Like the pathfinder behind its orders, it knows every wall."""

import numpy as np

from game.arrays import filled
from game.sim.economy.work import reachable_source, source_at
from game.sim.marches import destination
from game.sim.state import ATTACK_MOVE, MOVE
from game.sim.world import World
from game.terrain.footprints import Footprint
from game.terrain.grid import OPEN, PASSABLE_OR_PROP

Spot = tuple[int, int]


class Ways:
    def __init__(self, world: World, props_standing: np.ndarray) -> None:
        self._world, self._grid, self._atlas, self._props = world, world.grid, world.router.atlas, props_standing

    def on_map(self, x: int, z: int) -> Spot:
        return self._grid.on_map(x, z)

    def can_reach(self, gait: int, start: Spot, goal: Spot, tiles: int, breaching: bool = True) -> bool:
        """Whether a troop of this gait could get from the start to within so many tiles of the goal."""
        return self._atlas.can_reach(gait, self._grid.tile_at(*start), *goal, tiles, breaching)

    def connected(self, gait: int, x: np.ndarray, z: np.ndarray, spot: Spot) -> np.ndarray:
        """Which places are not cut off from `spot` by the ground, or by walls that this gait would not break."""
        network = self._atlas.network(gait, breaching=True)
        return network.pieces_at(self._grid.tiles_at(x, z)) == network.piece_at(self._grid.tile_at(*spot))

    def around(self, spot: Spot, tiles: int) -> Footprint:
        return self._grid.around(self._grid.tile_at(*spot), tiles)

    def open_ground(self, area: Footprint, gait: int, start: Spot) -> np.ndarray:
        """Which of its tiles are bare, and can be walked to from the start."""
        network = self._atlas.network(gait)
        joined = network.pieces_in(area.window) == network.piece_at(self._grid.tile_at(*start))
        return (self._grid.codes[area.window] == OPEN) & joined

    def codes(self, area: Footprint) -> np.ndarray:
        return self._grid.codes[area.window].copy()

    def sources_near(self, spot: Spot, reach: int, resource: int) -> np.ndarray:
        """Those believed to remain, nearest first."""
        return self._world.sources.near(*spot, reach, self._props, resource)

    def source_at(self, x: int, z: int) -> int | None:
        return source_at(self._world, x, z, self._props)

    def reachable_source(self, gait: int, start: Spot, candidates: np.ndarray) -> int | None:
        return reachable_source(self._world, gait, start, candidates)

    def road(self, gait: int, start: Spot, goal: Spot) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Points about a tile apart along the way, and for each 1 if it is high, -1 on a crossing, else 0."""
        # The start may be the middle of a building, from where no way leads.
        door = self._grid.nearby(*start, lambda window: self._grid.codes[window] == OPEN)
        route = self._world.router.find(gait, self._grid.tile_at(*start) if door is None else door, *goal, True)
        steps = np.arange(4 * (len(route.x) - 1) + 1)
        before, after, part = steps // 4, (steps + 3) // 4, steps % 4
        x, z = ((way[before] * (4 - part) + way[after] * part) // 4 for way in (route.x, route.z))
        tiles = self._grid.tiles_at(x, z)
        return x, z, np.where(self._grid.ford[tiles] > 0, -1, self._grid.relief[tiles])

    def line(self, troop_ids: np.ndarray, start: Spot, end: Spot, attacking: bool) -> tuple[np.ndarray, np.ndarray]:
        """Where each of these troops would stand, in a line drawn between two places."""
        task, rows = ATTACK_MOVE if attacking else MOVE, self._world.rows_of(troop_ids)
        x, z, (dx, dz), _ = destination(self._world, rows, task, *start, end)
        return x + dx, z + dz

    def in_the_open(self, gait: int, *spots: Spot) -> bool:
        """Whether nothing but lone trees and rocks lies between each place and the next."""
        x, z = np.array(spots).T
        gaits = filled(len(spots) - 1, gait)
        return bool(self._grid.lines_clear(gaits, x[:-1], z[:-1], np.diff(x), np.diff(z), PASSABLE_OR_PROP).all())
