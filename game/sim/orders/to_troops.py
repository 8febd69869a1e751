"""Orders to troops."""

from collections.abc import Callable
from functools import wraps

import numpy as np

from game.sim.economy.siting import replaced_walls, site_at, site_refusal
from game.sim.economy.structures import add_buildings, demolish, ground_taken
from game.sim.economy.treasury import pay, shortfall
from game.sim.economy.work import source_at
from game.sim.fog import sees
from game.sim.marches import march, raze
from game.sim.orders.order import Order, Ruling
from game.sim.refusals import Refusal, Why
from game.sim.state import ATTACK, ATTACK_MOVE, BUILD, GATHER, GUARD, HOLD, IDLE, MOVE, NOBODY, PATROL
from game.sim.stats import Stats
from game.sim.table import Rows
from game.sim.tasks import assign
from game.sim.world import World

ToRows = Callable[[World, int, Order, Rows], Ruling]
ToSeat = Callable[[World, int, Order], Ruling]

_MARCHES = {"move": MOVE, "attack_move": ATTACK_MOVE, "guard": GUARD, "patrol": PATROL}


def _to_those(able: Callable[[Stats], np.ndarray] | None, otherwise: Why) -> Callable[[ToRows], ToSeat]:
    """Hands on the named troops that live, are the seat's, and are of a type that is `able`."""

    def decorate(rule: ToRows) -> ToSeat:
        @wraps(rule)
        def ruling(world: World, slot: int, order: Order) -> Ruling:
            troops, rows = world.troops, world.rows_of(order.troops)
            rows = rows[troops.owner[rows] == slot]
            if not len(rows := rows[able(world.stats)[troops.kind[rows]]] if able else rows):
                return Refusal(otherwise)
            if isinstance(effect := rule(world, slot, order, rows), Refusal):
                return effect

            def take_command() -> None:
                troops.scripted[rows] = 0
                effect()

            return take_command

        return ruling

    return decorate


_to_any = _to_those(None, Why.NO_TROOP_CAN)
_to_the_armed = _to_those(lambda stats: stats.armed, Why.NO_TROOP_CAN)
_to_builders = _to_those(lambda stats: stats.builds, Why.ONLY_BUILDERS)


@_to_any
def march_to(world: World, slot: int, order: Order, rows: Rows) -> Ruling:
    return lambda: march(world, rows, _MARCHES[order.kind], order.x, order.z, order.queued)


@_to_any
def stop(world: World, slot: int, order: Order, rows: Rows) -> Ruling:
    return lambda: assign(world, rows, IDLE, world.troops.x[rows], world.troops.z[rows])


@_to_any
def hold(world: World, slot: int, order: Order, rows: Rows) -> Ruling:
    return lambda: assign(world, rows, HOLD, world.troops.x[rows], world.troops.z[rows], queued=order.queued)


@_to_the_armed
def attack(world: World, slot: int, order: Order, rows: Rows) -> Ruling:
    troops, side, foe = world.troops, world.state.owners[slot].side, world.row_of(order.target)
    if foe == NOBODY or not sees(world.state, side, troops.x[foe], troops.z[foe]):
        return Refusal(Why.OUT_OF_SIGHT)
    if troops.side[foe] == side:
        return Refusal(Why.FRIENDLY_TROOP)
    return lambda: assign(world, rows, ATTACK, troops.x[foe], troops.z[foe], order.target, queued=order.queued)


@_to_the_armed
def raze_building(world: World, slot: int, order: Order, rows: Rows) -> Ruling:
    buildings, side = world.buildings, world.state.owners[slot].side
    if not world.stands(order.target):
        if not 0 <= order.target < len(buildings) or world.state.remembered[side, order.target] == NOBODY:
            return Refusal(Why.BUILDING_GONE)
        # It fell out of sight, and a refusal would give that away.
        x, z = int(buildings.x[order.target]), int(buildings.z[order.target])
        return lambda: march(world, rows, ATTACK_MOVE, x, z, order.queued)
    if buildings.side[order.target] == side:
        return Refusal(Why.FRIENDLY_BUILDING)
    return lambda: raze(world, rows, order.target, order.queued)


@_to_builders
def gather(world: World, slot: int, order: Order, rows: Rows) -> Ruling:
    if (source := source_at(world, order.x, order.z)) is None:
        return Refusal(Why.NO_SOURCE)
    if not world.town.count(slot, world.stats.camp):
        return Refusal(Why.NO_CAMP, world.rules.camps[0])
    x, z = world.sources.x[source], world.sources.z[source]
    return lambda: assign(world, rows, GATHER, x, z, source, queued=order.queued)


@_to_builders
def build(world: World, slot: int, order: Order, rows: Rows) -> Ruling:
    kind = world.rules.buildings.get(order.what)
    if kind is None or not kind.buildable:
        return Refusal(Why.NOT_BUILDABLE)
    area, cost = site_at(kind, order.x, order.z, order.turned), world.stats.building_cost[kind.index]
    if refusal := shortfall(world.state.stock[slot], cost) or site_refusal(world, slot, kind, area):
        return refusal

    def lay_foundation() -> None:
        pay(world, slot, cost)
        for wall in replaced_walls(world, slot, kind, area).tolist():
            demolish(world, wall)
        building = int(add_buildings(world, kind.index, slot, [area], site=True)[0])
        ground_taken(world, area)
        _set_to_work(world, rows, building, order.queued)

    return lay_foundation


@_to_builders
def repair(world: World, slot: int, order: Order, rows: Rows) -> Ruling:
    buildings, building = world.buildings, order.target
    if not world.stands(building):
        return Refusal(Why.BUILDING_GONE)
    if buildings.side[building] != world.state.owners[slot].side:
        return Refusal(Why.HOSTILE_BUILDING)
    whole = buildings.health[building] >= world.stats.building_health[buildings.kind[building]]
    if whole and not buildings.unbuilt[building]:
        return Refusal(Why.NEEDS_NO_REPAIR)
    return lambda: _set_to_work(world, rows, building, order.queued)


def _set_to_work(world: World, rows: Rows, building: int, queued: bool) -> None:
    assign(world, rows, BUILD, world.buildings.x[building], world.buildings.z[building], building, queued=queued)
