"""Builders: gathering, hauling, building and repairing."""

import numpy as np

from game.rules.stock import RESOURCES, WOOD
from game.sim.economy.structures import foundation_health
from game.sim.economy.treasury import price, receive
from game.sim.events import Notice
from game.sim.state import BUILD, GATHER, HAUL, NOBODY, STILL
from game.sim.tasks import begin, finish, send
from game.sim.units import TICKS_PER_SECOND, ticks, units
from game.sim.world import World
from game.terrain.footprints import Footprint
from game.terrain.grid import SHIFT, TILE

PERIOD = 5
POINTED_AT = units(2)
MOST_TRIES = 3
"""Walks that end out of reach before a builder gives the job up."""


def source_at(world: World, x: int, z: int, standing: np.ndarray | None = None) -> int | None:
    """The source that a click here means: a prop close by, or the edge of the forest that it is in."""
    standing = world.state.prop_loads if standing is None else standing
    x, z = world.grid.on_map(x, z)
    in_forest = world.ground.forest[z >> SHIFT, x >> SHIFT]
    found = world.sources.near(x, z, POINTED_AT, standing)
    if not len(found) and in_forest:
        found = world.sources.near(x, z, units(2048), standing, WOOD)
    return int(found[0]) if len(found) else None


def reachable_source(world: World, gait: int, start: tuple[int, int], candidates: np.ndarray) -> int | None:
    """The first of the leading candidates that a builder can get to from the start."""
    sources, grid = world.sources, world.grid
    if not len(candidates := candidates[:200]):
        return None
    network = world.router.atlas.network(gait)
    steps = np.array([0, 1, -1, 2, -2, grid.stride, -grid.stride, 2 * grid.stride, -2 * grid.stride])
    beside = grid.tiles_at(sources.x[candidates], sources.z[candidates])[:, None] + steps
    own_piece = network.pieces_at(grid.tile_at(*start))
    reachable = candidates[(network.pieces_at(beside) == own_piece).any(axis=1)]
    return int(reachable[0]) if len(reachable) else None


def work(world: World) -> None:
    troops = world.troops
    for row in ((troops.order >= GATHER) & (troops.leg == STILL)).nonzero()[0].tolist():
        _JOBS[int(troops.order[row])](world, row)


def _arrive(world: World, row: int, x: int, z: int) -> bool:
    """Whether the builder stands within reach of a point. If not, it sets off, or after some tries gives up."""
    troops = world.troops
    dx, dz = int(troops.x[row]) - x, int(troops.z[row]) - z
    troops.aim_x[row], troops.aim_z[row] = x, z
    if dx * dx + dz * dz <= units(world.tuning.builder_reach) * units(world.tuning.builder_reach):
        troops.tries[row] = 0
        return True
    troops.worked[row] = 0
    troops.tries[row] += 1
    if troops.tries[row] > MOST_TRIES:
        finish(world, np.array([row]))
    else:
        share = 1.2 * TILE / float(np.sqrt(dx * dx + dz * dz)) if troops.tries[row] == 1 else 0
        send(world, row, *world.grid.on_map(x + int(dx * share), z + int(dz * share)))
    return False


def _gather(world: World, row: int) -> None:
    troops, sources, loads = world.troops, world.sources, world.state.prop_loads
    source = int(troops.subject[row])
    x, z, resource = int(sources.x[source]), int(sources.z[source]), int(sources.resource[source])
    if not sources.remains(source, loads) or troops.tries[row] == MOST_TRIES - 1:
        others = sources.near(x, z, units(world.tuning.next_source_within), loads, resource)
        here = int(troops.x[row]), int(troops.z[row])
        if (following := reachable_source(world, int(troops.gait[row]), here, others)) is None:
            finish(world, np.array([row]))
            return
        if following != source:
            begin(world, row, GATHER, x, z, following)
            return
    if troops.load[row] != NOBODY:
        begin(world, row, HAUL, x, z, source)
    elif _arrive(world, row, x, z):
        troops.worked[row] += PERIOD
        if troops.worked[row] >= ticks(world.tuning.gather_seconds):
            troops.load[row] = resource
            _take_load(world, source)
            begin(world, row, HAUL, x, z, source)
            _haul(world, row)


def _take_load(world: World, source: int) -> None:
    if source >= world.sources.props:
        return
    world.state.prop_loads[source] -= 1
    if world.state.prop_loads[source] == 0:
        (rows, columns), covered = world.ground.prop_cover(source)
        world.grid.cover[rows, columns] -= covered
        world.restamp(Footprint(columns.start, rows.start, columns.stop, rows.stop))


def _haul(world: World, row: int) -> None:
    troops, slot = world.troops, int(world.troops.owner[row])
    if not len(depots := world.owned(slot, world.stats.camp)):
        finish(world, np.array([row]))
        return
    x, z = world.doorsteps(depots, troops.x[row], troops.z[row])
    depot = ((x - troops.x[row]) ** 2 + (z - troops.z[row]) ** 2).argmin()
    if not _arrive(world, row, int(x[depot]), int(z[depot])):
        return
    name = RESOURCES[troops.load[row]]
    delivery = price(**{name: getattr(world.tuning.load, name)})
    receive(world, slot, delivery)
    world.state.gathered[slot] += delivery
    world.notify(Notice("delivered", slot, int(troops.x[row]), int(troops.z[row]), name))
    troops.load[row] = NOBODY
    if int(troops.id[row]) in world.state.tasks:
        finish(world, np.array([row]))
    else:
        begin(world, row, GATHER, int(troops.post_x[row]), int(troops.post_z[row]), int(troops.subject[row]))
        _gather(world, row)


def _build(world: World, row: int) -> None:
    troops, buildings, building = world.troops, world.buildings, int(world.troops.subject[row])
    kind, health, unbuilt = (
        world.rules.building_types[buildings.kind[building]],
        buildings.health[building],
        buildings.unbuilt[building],
    )
    if health <= 0 or buildings.side[building] != troops.side[row] or (health >= kind.health and not unbuilt):
        finish(world, np.array([row]))
        return
    if not _arrive(world, row, *map(int, world.doorsteps(building, troops.x[row], troops.z[row]))):
        return
    troops.worked[row] += PERIOD
    if unbuilt:
        gain = -(-(kind.health - foundation_health(world, kind.index)) * PERIOD // world.stats.build_ticks[kind.index])
        buildings.unbuilt[building] = max(unbuilt - PERIOD, 0)
    else:
        gain = world.tuning.repair_per_second * PERIOD // TICKS_PER_SECOND
    buildings.health[building] = min(health + gain, kind.health)
    if 0 < unbuilt <= PERIOD:
        world.buildings_changed()
        where = int(buildings.x[building]), int(buildings.z[building])
        world.notify(Notice("built", int(buildings.owner[building]), *where, kind.id, subject=building))


_JOBS = {GATHER: _gather, HAUL: _haul, BUILD: _build}
