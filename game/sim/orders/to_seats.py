"""Orders that concern a whole seat."""

from game.bots import BOTS
from game.sim.combat.casualties import collapse
from game.sim.economy.treasury import pay, receive, shortfall, trade_terms
from game.sim.orders.order import Order, Ruling
from game.sim.refusals import Refusal, Why
from game.sim.world import World


def trade(world: World, slot: int, order: Order) -> Ruling:
    if order.what not in dict(world.tuning.lot_price):
        return Refusal(Why.NOT_TRADED)
    if not world.town.count(slot, world.stats.trades):
        return Refusal(Why.NO_MARKET, next((kind.id for kind in world.rules.building_types if kind.trades), ""))
    cost, proceeds = trade_terms(world.tuning, order.what, order.kind == "buy")

    def deal() -> None:
        pay(world, slot, cost)
        receive(world, slot, proceeds)

    return shortfall(world.state.stock[slot], cost) or deal


def stand_in(world: World, slot: int, order: Order) -> Ruling:
    def hand_over() -> None:
        owner = world.state.owners[slot]
        owner.automatic = order.what in ("on", *BOTS)
        owner.bot = order.what if order.what in BOTS else owner.bot

    return _unless_the_player(world, slot) or hand_over


def signal(world: World, slot: int, order: Order) -> Ruling:
    """It changes nothing here, and is for the script."""
    return _unless_the_player(world, slot) or (lambda: None)


def resign(world: World, slot: int, order: Order) -> Ruling:
    def give_up() -> None:
        world.state.owners[slot].resigned = True
        collapse(world, slot)

    return _unless_the_player(world, slot) or give_up


def _unless_the_player(world: World, slot: int) -> Refusal | None:
    return None if world.state.owners[slot].control == "human" else Refusal(Why.NOT_THE_PLAYER)
