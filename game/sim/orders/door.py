"""The one door that every order passes: a person's, a computer's, a script's and a replay's."""

from collections.abc import Callable

from game.sim.orders import to_armies, to_buildings, to_seats, to_troops
from game.sim.orders.order import Order, OrderKind, Ruling
from game.sim.refusals import Refusal, Why
from game.sim.world import World

KINDS: dict[OrderKind, Callable[[World, int, Order], Ruling]] = {
    "move": to_troops.march_to,
    "attack_move": to_troops.march_to,
    "guard": to_troops.march_to,
    "patrol": to_troops.march_to,
    "stop": to_troops.stop,
    "hold": to_troops.hold,
    "stance": to_armies.set_stance,
    "ability": to_armies.use_ability,
    "refill": to_armies.refill,
    "upgrade": to_buildings.upgrade,
    "attack": to_troops.attack,
    "raze": to_troops.raze_building,
    "gather": to_troops.gather,
    "build": to_troops.build,
    "repair": to_troops.repair,
    "recruit": to_buildings.recruit,
    "cancel": to_buildings.cancel,
    "demolish": to_buildings.pull_down,
    "rally": to_buildings.rally,
    "aim": to_buildings.aim,
    "buy": to_seats.trade,
    "sell": to_seats.trade,
    "stand_in": to_seats.stand_in,
    "signal": to_seats.signal,
    "fire": to_seats.signal,
    "resign": to_seats.resign,
}
FARTHEST = 2**31


def rule_on(world: World, order: Order) -> Ruling:
    """Changes nothing."""
    slot = world.slot_of(order.owner)
    if slot is None or world.state.owners[slot].collapsed:
        return Refusal(Why.SEAT_IS_OUT)
    if order.kind not in KINDS:
        return Refusal(Why.UNKNOWN_ORDER, str(order.kind))
    if max(map(abs, (order.x, order.z, order.to_x, order.to_z, order.target, *order.troops))) >= FARTHEST:
        return Refusal(Why.OFF_THE_MAP)
    return KINDS[order.kind](world, slot, order)
