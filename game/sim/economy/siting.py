"""Where a new building may stand."""

import numpy as np

from game.rules.types import BuildingType
from game.sim.fog import has_explored, sees
from game.sim.knowledge import props_believed, watches
from game.sim.refusals import Refusal, Why
from game.sim.state import NOBODY
from game.sim.table import Rows
from game.sim.world import World
from game.terrain.footprints import Footprint, footprint
from game.terrain.grid import BUILT, HALF, SHIFT, to_tiles
from game.terrain.ground import Surface


def site_at(kind: BuildingType, x: int, z: int, turned: bool = False) -> Footprint:
    """The footprint for a pointer position. Walls keep to even tiles, so that their pieces meet."""
    if kind.wall:
        return footprint(kind, (x >> SHIFT) + 1 & ~1, (z >> SHIFT) + 1 & ~1)
    return footprint(kind, to_tiles(x), to_tiles(z), turned)


def replaced_walls(world: World, slot: int, kind: BuildingType, area: Footprint) -> Rows:
    """The pieces that a finished gate does away with. One that juts out past its end stays, or it would leave a gap."""
    buildings, rows = world.buildings, _under(world, area)
    rows = rows[(buildings.health[rows] > 0) & _may_overlap(world, slot, kind, rows)]
    if area.right - area.left > area.bottom - area.top:
        juts = (buildings.left[rows] < area.left) | (buildings.right[rows] > area.right)
    else:
        juts = (buildings.top[rows] < area.top) | (buildings.bottom[rows] > area.bottom)
    return rows[~juts | np.isin(rows, _under(world, area.passage(kind.passage)))]


def site_refusal(world: World, slot: int, kind: BuildingType, area: Footprint) -> Refusal | None:
    """Goes only by what the seat's side knows."""
    troops, side = world.troops, world.state.owners[slot].side
    if world.grid.clipped(area) != area:
        return Refusal(Why.OFF_THE_MAP)
    if not has_explored(world.state, side, (area.left + area.right) * HALF, (area.top + area.bottom) * HALF):
        return Refusal(Why.UNEXPLORED)
    if not _may_overlap(world, slot, kind, _known_in(world, side, area)).all():
        return Refusal(Why.BUILDING_IN_THE_WAY)
    if not _looks_clear(world, side, area):
        return Refusal(Why.GROUND_NOT_CLEAR)
    foes = _enemies_near(world, side, area)
    foes = foes[troops.hidden[foes] == 0]
    return Refusal(Why.ENEMIES_TOO_CLOSE) if sees(world.state, side, troops.x[foes], troops.z[foes]).any() else None


def is_obstructed(world: World, site: int) -> bool:
    """What the builder of a planned site finds on arriving."""
    buildings, area = world.buildings, world.footprint(site)
    slot, kind = int(buildings.owner[site]), world.rules.building_types[buildings.kind[site]]
    there = world.buildings_in(area)
    own_gate = world.stats.gate[buildings.kind[there]] & (buildings.owner[there] == slot) & kind.wall
    in_the_way = ~(_may_overlap(world, slot, kind, there) | own_gate)
    return bool(in_the_way.any() or len(_enemies_near(world, int(buildings.side[site]), area)))


def _may_overlap(world: World, slot: int, kind: BuildingType, rows: Rows) -> np.ndarray:
    """A gate may be set into its owner's wall."""
    return world.stats.wall[world.buildings.kind[rows]] & (world.buildings.owner[rows] == slot) & bool(kind.passage)


def _under(world: World, area: Footprint) -> Rows:
    """Planned, standing or fallen."""
    held = world.buildings
    across = (held.left < area.right) & (held.right > area.left)
    return np.flatnonzero(across & (held.top < area.bottom) & (held.bottom > area.top))


def _known_in(world: World, side: int, area: Footprint) -> Rows:
    """Another side's plans claim no ground, and a site of theirs in the fog may be no more than that."""
    state, buildings, rows = world.state, world.buildings, _under(world, area)
    stands = (buildings.health[rows] > 0) & ((buildings.planned[rows] == 0) | (buildings.side[rows] == side))
    recalled = (state.remembered[side, rows] != NOBODY) & ~state.remembered_sites[side, rows]
    return rows[np.where(watches(world, side, rows), stands, recalled)]


def _looks_clear(world: World, side: int, area: Footprint) -> bool:
    """Judged without the grid's codes for others' buildings, and with the props that were felled unseen."""
    ground, grid, window = world.ground, world.grid, area.window
    covered = grid.cover[window] > 0
    for prop in (props_believed(world, side) & (world.state.prop_loads == 0)).nonzero()[0].tolist():
        (rows, columns), cover = ground.prop_cover(prop)
        down, across = np.nonzero(cover)
        z, x = down + rows.start - area.top, across + columns.start - area.left
        inside = (z >= 0) & (z < covered.shape[0]) & (x >= 0) & (x < covered.shape[1])
        covered[z[inside], x[inside]] = True
    overgrown = (covered | ground.forest[window]) & (grid.codes[window] != BUILT + side)
    surface = ground.surface[window]
    overgrown |= world.grid.ford.reshape(world.grid.codes.shape)[area.window] > 0
    return not (overgrown | (surface >= Surface.SLOPE.value) | (surface == Surface.BRIDGE)).any()


def _enemies_near(world: World, side: int, area: Footprint) -> Rows:
    troops = world.troops
    near, x, z = area.grown(world.tuning.site_clearance), troops.x >> SHIFT, troops.z >> SHIFT
    return np.flatnonzero(
        (troops.side != side) & (x >= near.left) & (x < near.right) & (z >= near.top) & (z < near.bottom)
    )
