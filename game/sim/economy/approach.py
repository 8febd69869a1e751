"""Where a builder stands to work, and which camp is the shortest walk away."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from game.arrays import clamped
from game.sim.units import units
from game.sim.world import World
from game.terrain.footprints import Footprint
from game.terrain.grid import HALF, PASSABLE, SECTOR, SHIFT, TILE
from game.terrain.regions import SECTOR_COST

Spot = tuple[int, int]
ARMS_LENGTH = 1.2 * TILE


class Job(NamedTuple):
    """The bounds of what is worked on, in units, edges included. A source is a point."""

    left: int
    top: int
    right: int
    bottom: int

    def nearest(self, x: int, z: int) -> Spot:
        return min(max(x, self.left), self.right), min(max(z, self.top), self.bottom)

    def gap_squared(self, x: int, z: int) -> int:
        at_x, at_z = self.nearest(x, z)
        return (at_x - x) ** 2 + (at_z - z) ** 2


def job_at(world: World, building: int) -> Job:
    left, top, right, bottom = world.footprint(building)
    return Job(left * TILE, top * TILE, right * TILE - 1, bottom * TILE - 1)


def short_of(world: World, row: int, job: Job) -> Spot:
    """Just before the job, on the straight line from the builder."""
    from_x, from_z = int(world.troops.x[row]), int(world.troops.z[row])
    x, z = job.nearest(from_x, from_z)
    share = ARMS_LENGTH / max(sqrt((from_x - x) ** 2 + (from_z - z) ** 2), ARMS_LENGTH)
    return world.grid.on_map(x + int((from_x - x) * share), z + int((from_z - z) * share))


def stand(world: World, row: int, job: Job) -> Spot | None:
    """A place within reach of the job that the builder can walk to."""
    spot, gait = short_of(world, row, job), int(world.troops.gait[row])
    network, grid = world.router.atlas.network(gait), world.grid
    here = grid.tile_at(world.troops.x[row], world.troops.z[row])
    if network.piece_at(grid.tile_at(*spot)) == network.piece_at(here):
        return spot
    return best_stand(world, row, job)


def best_stand(world: World, row: int, job: Job, allowed: np.ndarray | None = None) -> Spot | None:
    """As `stand`, by trying every tile, or those of a mask of the grid. Tiles that touch the job come first."""
    grid, troops, reach = world.grid, world.troops, units(world.tuning.builder_reach)
    gait, from_x, from_z = int(troops.gait[row]), int(troops.x[row]), int(troops.z[row])
    network = world.router.atlas.network(gait)
    area = grid.clipped(Footprint(*(edge >> SHIFT for edge in job)).grown((reach >> SHIFT) + 2))
    usable = network.pieces_in(area.window) == network.piece_at(grid.tile_at(from_x, from_z))
    usable &= PASSABLE[gait : gait + 256][grid.codes[area.window]]
    rows, columns = np.nonzero(usable if allowed is None else usable & allowed[area.window])
    x, z = (columns + area.left) * TILE + HALF, (rows + area.top) * TILE + HALF
    gaps = (x - clamped(x, job.left, job.right)) ** 2 + (z - clamped(z, job.top, job.bottom)) ** 2
    if not len(gaps) or gaps.min() > reach * reach:
        return None
    close = gaps <= max(gaps.min(), TILE * TILE)
    x, z = x[close], z[close]
    best = ((x - from_x) ** 2 + (z - from_z) ** 2).argmin()
    return int(x[best]), int(z[best])


def handiest(world: World, row: int, camps: list[int]) -> int | None:
    """The camp with the shortest walk, if the builder can reach any."""
    troops, grid = world.troops, world.grid
    stands = {camp: spot for camp in camps if (spot := stand(world, row, job_at(world, camp)))}
    if len(stands) < 2:
        return next(iter(stands), None)
    gait, from_x, from_z = int(troops.gait[row]), int(troops.x[row]), int(troops.z[row])
    walks = {camp: sqrt((x - from_x) ** 2 + (z - from_z) ** 2) for camp, (x, z) in stands.items()}
    nearest = min(walks, key=walks.__getitem__)
    x, z = stands[nearest]
    if grid.lines_clear(*np.array([[gait], [from_x], [from_z], [x - from_x], [z - from_z]]))[0]:
        return nearest
    network = world.router.atlas.network(gait)
    distances = network.distances(network.regions.region_at(grid.tile_at(from_x, from_z)))
    for camp, spot in stands.items():
        sectors = distances.item(network.regions.region_at(grid.tile_at(*spot))) / SECTOR_COST
        # Regions measure only to within a sector, so they overrule the straight line only by more than that.
        walks[camp] = max(walks[camp], (sectors - 1) * SECTOR * TILE)
    return min(walks, key=walks.__getitem__)
