"""What a side may ask about the ground. Like the pathfinder behind its orders, it knows every wall."""

import numpy as np

from game.sim.economy.work import reachable_source, source_at
from game.sim.world import World
from game.terrain.footprints import Footprint
from game.terrain.grid import OPEN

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
        return network.pieces_at(self._grid.tiles_at(x, z)) == network.pieces_at(self._grid.tile_at(*spot))

    def around(self, spot: Spot, tiles: int) -> Footprint:
        return self._grid.around(self._grid.tile_at(*spot), tiles)

    def open_ground(self, area: Footprint, gait: int, start: Spot) -> np.ndarray:
        """Which of its tiles are bare, and can be walked to from the start."""
        network = self._atlas.network(gait)
        joined = network.pieces_in(area.window) == network.pieces_at(self._grid.tile_at(*start))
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
