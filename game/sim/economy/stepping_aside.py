"""Moves troops off ground that has just been built on."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from game.sim.world import World
from game.terrain.footprints import Footprint
from game.terrain.grid import PASSABLE, WalkGrid, is_heavy

ROOM = 4
"""Tiles round the building in which a place is looked for."""


def step_aside(world: World, area: Footprint, before: np.ndarray, cut_off: np.ndarray | None) -> None:
    """Each goes where it could have walked while the grid's codes were `before`, and if it can, not into `cut_off`."""
    troops, grid, taken = world.troops, world.grid, set()
    for row in np.flatnonzero(~grid.passable(troops.gait, troops.x, troops.z)).tolist():
        gait, x, z = int(troops.gait[row]), int(troops.x[row]), int(troops.z[row])
        walk = _walk(grid, before, gait, grid.tile_at(x, z), grid.clipped(area.grown(ROOM)))
        if tiles := [tile for tile in walk if grid.allows(gait, tile)]:
            tile = min(tiles, key=lambda tile: (cut_off is not None and bool(cut_off.flat[tile]), tile in taken))
            taken.add(tile)
            troops.x[row], troops.z[row] = grid.centre(tile)
        else:
            troops.x[row], troops.z[row] = next(world.placer().fill(x, z, is_heavy(gait)))


def _walk(grid: WalkGrid, codes: np.ndarray, gait: int, start: int, within: Footprint) -> Iterator[int]:
    """The tiles that can be walked to, by fewest steps."""
    seen, edge = {start}, deque([start])
    while edge:
        yield (tile := edge.popleft())
        for near in (tile - 1, tile + 1, tile - grid.stride, tile + grid.stride):
            z, x = divmod(near, grid.stride)
            inside = within.covers(x, z)
            if inside and near not in seen and PASSABLE[gait + int(codes[near])]:
                seen.add(near)
                edge.append(near)
