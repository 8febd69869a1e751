"""Buildings going up, changing hands and coming down."""

from collections.abc import Sequence

import numpy as np

from game.sim.economy.stepping_aside import step_aside
from game.sim.economy.treasury import refund
from game.sim.events import Notice, NoticeKind
from game.sim.knowledge import watches
from game.sim.movement.routing import forget_routes
from game.sim.state import FIGHTING, NEUTRAL, NOBODY, RAZE, ROUTE_WANTED, STILL, STRAIGHT
from game.sim.table import Rows
from game.sim.tasks import finish
from game.sim.world import World
from game.terrain.footprints import Footprint
from game.terrain.grid import HALF


def foundation_health(world: World, kind: int) -> int:
    return max(round(int(world.stats.building_health[kind]) * world.tuning.foundation_health), 1)


def add_buildings(
    world: World, kind: int, slot: int, areas: Sequence[Footprint], nation: str = "", site: bool = False
) -> Rows:
    """Adds the rows only. The caller restamps the grid, once for as many as it adds."""
    state, owner = world.state, world.state.owners[slot]
    left, top, right, bottom = np.array(areas).T
    across, down = world.rules.building_types[kind].size
    rows = world.buildings.append(
        len(areas),
        kind=kind,
        owner=slot,
        first_owner=slot,
        authored=not site,
        side=owner.side,
        nation=world.rules.nations[nation or owner.nation].index,
        x=(left + right) * HALF,
        z=(top + bottom) * HALF,
        left=left,
        top=top,
        right=right,
        bottom=bottom,
        turned=(right - left == down) & (across != down),
        health=foundation_health(world, kind) if site else world.stats.building_health[kind],
        unbuilt=world.stats.build_ticks[kind] * site,
    )
    state.remembered = np.pad(state.remembered, ((0, 0), (0, len(rows))), constant_values=NOBODY)
    state.remembered_sites = np.pad(state.remembered_sites, ((0, 0), (0, len(rows))))
    state.remembered[owner.side, rows] = slot
    return rows


def ground_taken(world: World, area: Footprint, cut_off: np.ndarray | None = None) -> None:
    """After something new blocks an area: routes through it are dropped, and troops on it step aside."""
    troops, before = world.troops, world.grid.flat.copy()
    world.restamp(area)
    forget_routes(world, area)
    troops.leg[troops.leg == STRAIGHT] = ROUTE_WANTED
    step_aside(world, area, before, cut_off)


def demolish(world: World, building: int) -> None:
    world.buildings.health[building] = 0
    _release(world, building)
    world.restamp(world.footprint(building))


def bring_down(world: World, building: int) -> None:
    """A building has been beaten to no health."""
    buildings = world.buildings
    kind = world.rules.building_types[buildings.kind[building]]
    if not buildings.lasting[building] or buildings.owner[building] != NEUTRAL:
        _announce(world, "razed", building, int(buildings.hurt_by[building]))
    if buildings.lasting[building]:
        buildings.health[building] = kind.health // 2
        hand_over(world, building, NEUTRAL)
    else:
        demolish(world, building)


def capture(world: World, building: int, slot: int) -> None:
    _announce(world, "captured", building, slot)
    hand_over(world, building, slot)


def hand_over(world: World, building: int, slot: int) -> None:
    buildings, owner = world.buildings, world.state.owners[slot]
    _release(world, building)
    world.state.remembered[[buildings.side[building], owner.side], building] = slot
    buildings.owner[building], buildings.side[building] = slot, owner.side
    if slot != NEUTRAL:
        buildings.nation[building] = world.rules.nations[owner.nation].index
    buildings.rally_x[building] = buildings.rally_z[building] = NOBODY
    if world.stats.gate[buildings.kind[building]]:
        ground_taken(world, world.footprint(building))
    else:
        world.restamp(world.footprint(building))


def _announce(world: World, kind: NoticeKind, building: int, by: int) -> None:
    buildings = world.buildings
    where = int(buildings.owner[building]), int(buildings.x[building]), int(buildings.z[building])
    what = world.rules.building_types[buildings.kind[building]].id
    world.notify(Notice(kind, *where, what, by, building))


def _release(world: World, building: int) -> None:
    """Ends all that hung on a building as it was: its queue is refunded, and attackers who see it think again."""
    troops, buildings = world.troops, world.buildings
    for recruit in world.state.recruiting.pop(building, []):
        refund(world, int(buildings.owner[building]), world.stats.cost[world.rules.troops[recruit].index])
    buildings.trained[building] = buildings.held_for[building] = 0
    buildings.captor[building] = buildings.quarry[building] = NOBODY
    razing = np.flatnonzero((troops.order == RAZE) & (troops.subject == building))
    # An engine that strikes from beyond sight knows what its shot did.
    striking = troops.side[(troops.site == building) & (troops.action == FIGHTING)]
    aware = watches(world, troops.side[razing], building) | np.isin(troops.side[razing], striking)
    troops.site[troops.site == building] = NOBODY
    troops.misled[razing[~aware]] = 1
    finish(world, razing[aware])
    forget_routes(world)
    breaching = troops.breach >= 0
    troops.leg[breaching & (troops.leg == STILL)] = ROUTE_WANTED
    troops.breach[breaching] = NOBODY
