"""Builders: gathering, hauling, building and repairing."""

import numpy as np

from game.rules.stock import RESOURCES, WOOD
from game.sim.economy.approach import Job, best_stand, handiest, job_at, short_of, stand
from game.sim.economy.danger import is_safe
from game.sim.economy.sites import break_ground, complete
from game.sim.economy.structures import foundation_health
from game.sim.economy.treasury import price, receive
from game.sim.events import Notice
from game.sim.knowledge import props_believed
from game.sim.state import BUILD, GATHER, HAUL, NOBODY, ORDERS, STILL
from game.sim.tasks import begin, finish, send
from game.sim.units import TICKS_PER_SECOND, ticks, units
from game.sim.world import World
from game.terrain.footprints import Footprint
from game.terrain.grid import SHIFT

PERIOD = 5
POINTED_AT = units(2)
MOST_TRIES = 3
"""Walks that end out of reach before a builder gives the job up."""


def source_at(world: World, x: int, z: int, standing: np.ndarray) -> int | None:
    """The source that a click here means: a prop close by, or the edge of the forest that it is in."""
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
    own_piece = network.piece_at(grid.tile_at(*start))
    reachable = candidates[(network.pieces_at(beside) == own_piece).any(axis=1)]
    return int(reachable[0]) if len(reachable) else None


def work(world: World) -> None:
    troops = world.troops
    rows = (_IS_A_JOB[troops.order] & (troops.leg == STILL)).nonzero()[0]
    load = ticks(world.tuning.gather_seconds)
    for row, order, worked in zip(
        rows.tolist(), troops.order[rows].tolist(), troops.worked[rows].tolist(), strict=True
    ):
        # In the middle of a load there is nothing to decide.
        if order == GATHER and 0 < worked < load - PERIOD:
            troops.worked[row] = worked + PERIOD
        else:
            _JOBS[order](world, row)


def _in_reach(world: World, row: int, x: int, z: int) -> bool:
    dx, dz, reach = int(world.troops.x[row]) - x, int(world.troops.z[row]) - z, units(world.tuning.builder_reach)
    return dx * dx + dz * dz <= reach * reach


def _arrive(world: World, row: int, job: Job) -> bool:
    """Whether the builder stands within reach of a job. If not, it sets off, or after some tries gives up."""
    troops = world.troops
    x, z = job.nearest(int(troops.x[row]), int(troops.z[row]))
    troops.aim_x[row], troops.aim_z[row] = x, z
    if _in_reach(world, row, x, z):
        troops.tries[row] = 0
        return True
    troops.worked[row] = 0
    troops.tries[row] += 1
    if troops.tries[row] > MOST_TRIES:
        finish(world, np.array([row]))
    else:
        spot = (stand if troops.tries[row] == 1 else best_stand)(world, row, job)
        send(world, row, *(spot or short_of(world, row, job)))
    return False


def _gather(world: World, row: int) -> None:
    troops, sources, loads = world.troops, world.sources, world.state.prop_loads
    source = int(troops.subject[row])
    x, z, resource = int(sources.x[source]), int(sources.z[source]), int(sources.resource[source])
    spent = not sources.remains(source, loads)
    # He walks on to one that was felled in the fog, until he sees that it is gone.
    if spent and not _in_reach(world, row, x, z):
        spent = not props_believed(world, int(troops.side[row]))[source]
    if spent or troops.tries[row] == MOST_TRIES - 1:
        if (following := _next_source(world, row, source, spent)) is None:
            finish(world, np.array([row]))
            return
        if following != source:
            begin(world, row, GATHER, int(sources.x[following]), int(sources.z[following]), following)
            return
    if troops.load[row] != NOBODY:
        begin(world, row, HAUL, x, z, source)
    elif _arrive(world, row, Job(x, z, x, z)):
        troops.worked[row] += PERIOD
        if troops.worked[row] >= ticks(world.tuning.gather_seconds):
            troops.load[row] = resource
            _take_load(world, source)
            begin(world, row, HAUL, x, z, source)
            _haul(world, row)


def _next_source(world: World, row: int, source: int, spent: bool) -> int | None:
    """The nearest like this one that is safe and can be reached. The one that he was sent to need not be safe."""
    troops, sources = world.troops, world.sources
    believed, reach = props_believed(world, int(troops.side[row])), units(world.tuning.next_source_within)
    others = sources.near(
        int(sources.x[source]), int(sources.z[source]), reach, believed, int(sources.resource[source])
    )
    others = others[np.where(others == source, not spent, is_safe(world, row, sources.x[others], sources.z[others]))]
    return reachable_source(world, int(troops.gait[row]), (int(troops.x[row]), int(troops.z[row])), others)


def _take_load(world: World, source: int) -> None:
    if source >= world.sources.props:
        return
    world.state.prop_loads[source] -= 1
    if world.state.prop_loads[source] == 0:
        (rows, columns), covered = world.ground.prop_cover(source)
        world.grid.cover[rows, columns] -= covered
        world.restamp(Footprint(columns.start, rows.start, columns.stop, rows.stop))


def _choose_depot(world: World, row: int, depots: list[int]) -> int:
    here = int(world.troops.x[row]), int(world.troops.z[row])
    gap_squared, nearest = min((job_at(world, depot).gap_squared(*here), depot) for depot in depots)
    if gap_squared <= units(world.tuning.builder_reach) ** 2:
        return nearest
    return nearest if (better := handiest(world, row, depots)) is None else better


def _haul(world: World, row: int) -> None:
    troops, slot = world.troops, int(world.troops.owner[row])
    if not (depots := world.owned(slot, world.stats.camp).tolist()):
        finish(world, np.array([row]))
        return
    depot = depots[0] if len(depots) == 1 else _choose_depot(world, row, depots)
    if not _arrive(world, row, job_at(world, depot)):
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
    if not _arrive(world, row, job_at(world, building)):
        return
    troops.worked[row] += PERIOD
    if buildings.planned[building] and not break_ground(world, row, building):
        return
    if unbuilt:
        gain = -(-(kind.health - foundation_health(world, kind.index)) * PERIOD // world.stats.build_ticks[kind.index])
        buildings.unbuilt[building] = max(unbuilt - PERIOD, 0)
    else:
        gain = world.tuning.repair_per_second * PERIOD // TICKS_PER_SECOND
    buildings.health[building] = min(health + gain, kind.health)
    if 0 < unbuilt <= PERIOD:
        complete(world, building)


_JOBS = {GATHER: _gather, HAUL: _haul, BUILD: _build}
_IS_A_JOB = np.isin(np.arange(ORDERS), list(_JOBS))
