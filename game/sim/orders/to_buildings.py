"""Orders to a building."""

from game.sim.economy.recruiting import committed_troops
from game.sim.economy.structures import demolish
from game.sim.economy.treasury import pay, refund, shortfall
from game.sim.orders.order import Order, Ruling
from game.sim.refusals import Refusal, Why
from game.sim.world import World


def recruit(world: World, slot: int, order: Order) -> Ruling:
    state, building = world.state, order.target
    if refusal := _unless_own(world, slot, building):
        return refusal
    if world.buildings.unbuilt[building]:
        return Refusal(Why.UNFINISHED)
    place = world.rules.building_types[world.buildings.kind[building]].id
    if order.what not in (kind.id for kind in world.rules.recruits_of(place, state.owners[slot].nation)):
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

    def give_up_the_site() -> None:
        refund(world, slot, world.stats.building_cost[buildings.kind[building]])
        demolish(world, building)

    def dismiss_the_last() -> None:
        refund(world, slot, world.stats.cost[world.rules.troops[queue.pop(places[-1])].index])
        if places[-1] == 0:
            buildings.trained[building] = 0
        if not queue:
            del queues[building]

    if buildings.unbuilt[building]:
        return give_up_the_site
    return dismiss_the_last if places else Refusal(Why.NOTHING_TO_CANCEL)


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


def _unless_own(world: World, slot: int, building: int) -> Refusal | None:
    """Someone else's gets one answer, standing or not, so that an order cannot look through the fog."""
    if not 0 <= building < len(world.buildings) or world.buildings.owner[building] != slot:
        return Refusal(Why.NOT_YOURS)
    return None if world.stands(building) else Refusal(Why.BUILDING_GONE)
