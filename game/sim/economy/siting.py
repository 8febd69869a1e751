"""Where a new building may stand."""

import numpy as np

from game.rules.types import BuildingType
from game.sim.fog import has_explored
from game.sim.refusals import Refusal, Why
from game.sim.table import Rows
from game.sim.world import World
from game.terrain.footprints import Footprint, footprint
from game.terrain.grid import BUILT, HALF, OPEN, SHIFT, to_tiles
from game.terrain.ground import Surface


def site_at(kind: BuildingType, x: int, z: int, turned: bool = False) -> Footprint:
    """The footprint for a pointer position. Walls keep to even tiles, so that their pieces meet."""
    if kind.wall:
        return footprint(kind, (x >> SHIFT) + 1 & ~1, (z >> SHIFT) + 1 & ~1)
    return footprint(kind, to_tiles(x), to_tiles(z), turned)


def replaced_walls(world: World, slot: int, kind: BuildingType, area: Footprint) -> Rows:
    """A gate may be set into its owner's wall."""
    there = world.buildings_in(area)
    own_wall = (world.stats.wall[world.buildings.kind[there]]) & (world.buildings.owner[there] == slot)
    return there[own_wall & bool(kind.passage)]


def site_refusal(world: World, slot: int, kind: BuildingType, area: Footprint) -> Refusal | None:
    grid, troops, side = world.grid, world.troops, world.state.owners[slot].side
    if grid.clipped(area) != area:
        return Refusal(Why.OFF_THE_MAP)
    if not has_explored(world.state, side, (area.left + area.right) * HALF, (area.top + area.bottom) * HALF):
        return Refusal(Why.UNEXPLORED)
    if len(world.buildings_in(area)) > len(replaced_walls(world, slot, kind, area)):
        return Refusal(Why.BUILDING_IN_THE_WAY)
    codes = grid.codes[area.window]
    if (
        not ((codes == OPEN) | (codes == BUILT + side)).all()
        or (world.ground.surface[area.window] == Surface.BRIDGE).any()
    ):
        return Refusal(Why.GROUND_NOT_CLEAR)
    near, x, z = area.grown(world.tuning.site_clearance), troops.x >> SHIFT, troops.z >> SHIFT
    if np.any((troops.side != side) & (x >= near.left) & (x < near.right) & (z >= near.top) & (z < near.bottom)):
        return Refusal(Why.ENEMIES_TOO_CLOSE)
    return None
