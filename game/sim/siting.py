"""Where a new building may stand."""

import numpy as np

from game.content.rules import BUILDINGS
from game.sim.fog import has_explored
from game.sim.stats import WALL
from game.sim.table import Rows
from game.sim.world import World
from game.terrain.footprints import Footprint, footprint
from game.terrain.grid import BUILT, HALF, OPEN, SHIFT, to_tiles
from game.terrain.ground import Surface


def site_at(building: str, x: int, z: int, turned: bool = False) -> Footprint:
    """The footprint for a pointer position. Walls keep to even tiles, so that their pieces meet."""
    if building == "wall_segment":
        return footprint(building, (x >> SHIFT) + 1 & ~1, (z >> SHIFT) + 1 & ~1)
    return footprint(building, to_tiles(x), to_tiles(z), turned)


def replaced_walls(world: World, slot: int, building: str, area: Footprint) -> Rows:
    """A gate may be set into its owner's wall."""
    there = world.buildings_in(area)
    own_wall = (world.buildings.kind[there] == WALL) & (world.buildings.owner[there] == slot)
    return there[own_wall & bool(BUILDINGS[building].passage)]


def site_refusal(world: World, slot: int, building: str, area: Footprint) -> str | None:
    grid, troops, side = world.grid, world.troops, world.state.owners[slot].side
    if grid.clipped(area) != area:
        return "That is off the map"
    if not has_explored(world.state, side, (area.left + area.right) * HALF, (area.top + area.bottom) * HALF):
        return "Explore that ground first"
    if len(world.buildings_in(area)) > len(replaced_walls(world, slot, building, area)):
        return "Another building is in the way"
    codes = grid.codes[area.window]
    if (
        not ((codes == OPEN) | (codes == BUILT + side)).all()
        or (world.ground.surface[area.window] == Surface.BRIDGE).any()
    ):
        return "The ground there is not clear"
    near, x, z = area.grown(2), troops.x >> SHIFT, troops.z >> SHIFT
    if np.any((troops.side != side) & (x >= near.left) & (x < near.right) & (z >= near.top) & (z < near.bottom)):
        return "Enemies are too close"
    return None
