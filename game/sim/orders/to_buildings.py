"""Orders to a building."""

import numpy as np

from game.sim.economy.recruiting import committed_troops
from game.sim.economy.sites import give_up
from game.sim.economy.structures import demolish
from game.sim.economy.treasury import pay, refund, shortfall
from game.sim.orders.order import Order, Ruling
from game.sim.orders.to_troops import unless_enemy_in_sight
from game.sim.refusals import Refusal, Why
from game.sim.state import NOBODY
from game.sim.units import ticks
from game.sim.world import World


def recruit(world: World, slot: int, order: Order) -> Ruling:
    state, building = world.state, order.target
    if refusal := _unless_own(world, slot, building):
        return refusal
    if world.buildings.unbuilt[building]:
        return Refusal(Why.UNFINISHED)
    place = world.rules.building_types[world.buildings.kind[building]].id
    if order.what not in (
        kind.id for kind in world.rules.recruits_of(place, state.owners[slot].nation, state.on_offer)
    ):
        return Refusal(Why.NOT_RECRUITED_HERE, place)
    if len(state.recruiting.get(building, ())) >= world.tuning.queue_length:
        return Refusal(Why.QUEUE_FULL)
    if committed_troops(world, slot) >= state.cap:
        return Refusal(Why.AT_THE_CAP, amounts=(state.cap,))
    cost = world.stats.cost[world.rules.troops[order.what].index]

    def enrol() -> None:
        pay(world, slot, cost)
        state.recruiting.setdefault(building, []).append(order.what)

    return shortfall(state.stock[slot], cost) or enrol


def cancel(world: World, slot: int, order: Order) -> Ruling:
    buildings, building, queues = world.buildings, order.target, world.state.recruiting
    if refusal := _unless_own(world, slot, building):
        return refusal
    queue = queues.get(building, [])
    places = [place for place, recruit in enumerate(queue) if order.what in ("", recruit)]

    def dismiss_the_last() -> None:
        refund(world, slot, world.stats.cost[world.rules.troops[queue.pop(places[-1])].index])
        if places[-1] == 0:
            buildings.trained[building] = 0
        if not queue:
            del queues[building]

    if buildings.unbuilt[building]:
        return lambda: give_up(world, building)
    return dismiss_the_last if places else Refusal(Why.NOTHING_TO_CANCEL)


def upgrade(world: World, slot: int, order: Order) -> Ruling:
    owner, building = world.state.owners[slot], order.target
    if refusal := _unless_own(world, slot, building):
        return refusal
    if world.buildings.unbuilt[building]:
        return Refusal(Why.UNFINISHED)
    place = world.rules.building_types[world.buildings.kind[building]]
    if (wanted := world.rules.upgrades_at(place).get(order.what)) is None:
        return Refusal(Why.NOT_SOLD_HERE, place.id)
    if order.what in owner.upgrades or owner.upgrading:
        return Refusal(Why.ALREADY_BOUGHT if order.what in owner.upgrades else Why.ONE_AT_A_TIME)
    cost = np.array(wanted.cost.amounts)

    def begin_work() -> None:
        pay(world, slot, cost)
        owner.upgrading, owner.upgraded_at = order.what, world.state.tick + ticks(wanted.seconds)

    return shortfall(world.state.stock[slot], cost) or begin_work


def pull_down(world: World, slot: int, order: Order) -> Ruling:
    buildings, building = world.buildings, order.target
    if refusal := _unless_own(world, slot, building):
        return refusal
    if buildings.lasting[building]:
        return Refusal(Why.NEEDED_TO_WIN)
    kind, own = buildings.kind[building], world.town.finished[buildings.owner[world.town.finished] == slot]
    alike = own[buildings.kind[own] == kind]
    last_vital = alike.tolist() == [building] and buildings.vital[buildings.kind == kind].any()
    if last_vital or world.owned(slot, world.stats.camp).tolist() == [building]:
        return Refusal(Why.LAST_OF_ITS_KIND, world.rules.building_types[kind].id)
    return lambda: demolish(world, building)


def rally(world: World, slot: int, order: Order) -> Ruling:
    buildings, building = world.buildings, order.target
    if refusal := _unless_own(world, slot, building):
        return refusal
    place = world.rules.building_types[buildings.kind[building]].id
    if not world.rules.recruits_of(place, world.state.owners[slot].nation):
        return Refusal(Why.RECRUITS_NOBODY, place)

    def plant_the_flag() -> None:
        buildings.rally_x[building], buildings.rally_z[building] = world.grid.on_map(order.x, order.z)

    return plant_the_flag


def aim(world: World, slot: int, order: Order) -> Ruling:
    buildings, tower = world.buildings, order.target
    if refusal := _unless_own(world, slot, tower):
        return refusal
    if not world.stats.tower_damage[buildings.kind[tower]]:
        return Refusal(Why.CANNOT_SHOOT, world.rules.building_types[buildings.kind[tower]].id)
    if buildings.unbuilt[tower]:
        return Refusal(Why.UNFINISHED)
    if order.troops and (refusal := unless_enemy_in_sight(world, slot, order.troops[0])):
        return refusal

    def take_aim() -> None:
        buildings.quarry[tower] = order.troops[0] if order.troops else NOBODY

    return take_aim


def _unless_own(world: World, slot: int, building: int) -> Refusal | None:
    """Someone else's gets one answer, standing or not, so that an order cannot look through the fog."""
    if not 0 <= building < len(world.buildings) or world.buildings.owner[building] != slot:
        return Refusal(Why.NOT_YOURS)
    return None if world.stands(building) else Refusal(Why.BUILDING_GONE)
