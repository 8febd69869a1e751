"""Orders to troops."""

from collections.abc import Callable
from functools import wraps

import numpy as np

from game.sim.economy.sites import plan
from game.sim.economy.siting import site_at, site_refusal
from game.sim.economy.treasury import shortfall
from game.sim.economy.work import source_at
from game.sim.fog import sees
from game.sim.itinerary import last_stops
from game.sim.knowledge import knows_fallen, props_believed
from game.sim.marches import march, raze
from game.sim.orders.order import Order, Ruling
from game.sim.refusals import Refusal, Why
from game.sim.state import ATTACK, ATTACK_MOVE, BUILD, GATHER, GUARD, HAUL, HOLD, IDLE, MOVE, NOBODY, PATROL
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
            if not len(rows := rows[~world.stats.wagon[troops.kind[rows]]]):
                return Refusal(Why.WAGONS)
            if not len(rows := rows[troops.running[rows] == 0]):
                return Refusal(Why.RUNNING)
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
    troops, wagon = world.troops, world.row_of(order.target) if order.kind == "guard" else NOBODY
    if wagon != NOBODY and world.stats.wagon[troops.kind[wagon]] and troops.side[wagon] == troops.side[rows[0]]:
        return lambda: assign(world, rows, GUARD, troops.x[wagon], troops.z[wagon], order.target, queued=order.queued)
    drawn = min(order.to_x, order.to_z) >= 0 and (order.to_x, order.to_z) != (order.x, order.z)
    line_to = world.grid.on_map(order.to_x, order.to_z) if drawn else None
    return lambda: march(world, rows, _MARCHES[order.kind], *world.grid.on_map(order.x, order.z), order.queued, line_to)


@_to_any
def stop(world: World, slot: int, order: Order, rows: Rows) -> Ruling:
    return lambda: assign(world, rows, IDLE, world.troops.x[rows], world.troops.z[rows])


@_to_any
def hold(world: World, slot: int, order: Order, rows: Rows) -> Ruling:
    _, x, z = last_stops(world, rows, order.queued)
    return lambda: assign(world, rows, HOLD, x, z, queued=order.queued)


@_to_the_armed
def attack(world: World, slot: int, order: Order, rows: Rows) -> Ruling:
    if refusal := unless_enemy_in_sight(world, slot, order.target):
        return refusal
    troops, foe = world.troops, world.row_of(order.target)
    return lambda: assign(world, rows, ATTACK, troops.x[foe], troops.z[foe], order.target, queued=order.queued)


def unless_enemy_in_sight(world: World, slot: int, troop_id: int) -> Refusal | None:
    """The dead and the unseen get one answer, so that an order cannot look through the fog."""
    troops, side, foe = world.troops, world.state.owners[slot].side, world.row_of(troop_id)
    if foe == NOBODY or not sees(world.state, side, troops.x[foe], troops.z[foe]):
        return Refusal(Why.OUT_OF_SIGHT)
    if troops.side[foe] == side:
        return Refusal(Why.FRIENDLY_TROOP)
    return Refusal(Why.OUT_OF_SIGHT) if troops.hidden[foe] else None


@_to_the_armed
def raze_building(world: World, slot: int, order: Order, rows: Rows) -> Ruling:
    buildings, side = world.buildings, world.state.owners[slot].side
    if not 0 <= order.target < len(buildings) or knows_fallen(world, side, order.target):
        return Refusal(Why.BUILDING_GONE)
    if buildings.side[order.target] == side:
        return Refusal(Why.FRIENDLY_BUILDING)
    if buildings.planned[order.target]:
        return Refusal(Why.BUILDING_GONE)
    return lambda: raze(world, rows, order.target, order.queued)


@_to_builders
def gather(world: World, slot: int, order: Order, rows: Rows) -> Ruling:
    believed = props_believed(world, world.state.owners[slot].side)
    if (source := source_at(world, order.x, order.z, believed)) is None:
        return Refusal(Why.NO_SOURCE)
    if not world.town.count(slot, world.stats.camp):
        return Refusal(Why.NO_CAMP, world.rules.camps[0])
    x, z = world.sources.x[source], world.sources.z[source]
    return lambda: _employ(world, rows, GATHER, x, z, source, order.queued)


@_to_builders
def build(world: World, slot: int, order: Order, rows: Rows) -> Ruling:
    kind = world.rules.buildings.get(order.what)
    if kind is None or not kind.buildable or not world.rules.nations[world.state.owners[slot].nation].economy:
        return Refusal(Why.NOT_BUILDABLE)
    area, cost = site_at(kind, order.x, order.z, order.turned), world.stats.building_cost[kind.index]
    if refusal := shortfall(world.state.stock[slot], cost) or site_refusal(world, slot, kind, area):
        return refusal
    return lambda: _set_to_work(world, rows, plan(world, slot, kind.index, area), order.queued)


@_to_builders
def repair(world: World, slot: int, order: Order, rows: Rows) -> Ruling:
    buildings, building = world.buildings, order.target
    # Any that is not the side's gets one answer, standing or not, so that the order cannot look through the fog.
    if not 0 <= building < len(buildings) or buildings.side[building] != world.state.owners[slot].side:
        return Refusal(Why.HOSTILE_BUILDING)
    if not world.stands(building):
        return Refusal(Why.BUILDING_GONE)
    whole = buildings.health[building] >= world.stats.building_health[buildings.kind[building]]
    if whole and not buildings.unbuilt[building]:
        return Refusal(Why.NEEDS_NO_REPAIR)
    return lambda: _set_to_work(world, rows, building, order.queued)


def _set_to_work(world: World, rows: Rows, building: int, queued: bool) -> None:
    _employ(world, rows, BUILD, world.buildings.x[building], world.buildings.z[building], building, queued)


def _employ(world: World, rows: Rows, job: int, x: int, z: int, subject: int, queued: bool) -> None:
    """Those already at this very job carry on where they are, and only drop what was queued."""
    troops = world.troops
    doing = np.where(troops.order[rows] == HAUL, GATHER, troops.order[rows])
    at_it = (doing == job) & (troops.subject[rows] == subject) & (not queued)
    for troop_id in troops.id[rows[at_it]].tolist():
        world.state.tasks.pop(troop_id, None)
    assign(world, rows[~at_it], job, x, z, subject, queued=queued)
