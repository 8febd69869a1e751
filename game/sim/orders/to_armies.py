"""Orders to troops that leave them to go on with what they are doing."""

import numpy as np

from game.sim.census import Census
from game.sim.combat.condition import at_home
from game.sim.combat.morale import call_rally
from game.sim.economy.treasury import pay, shortfall
from game.sim.events import Notice
from game.sim.orders.order import Order, Ruling
from game.sim.refusals import Refusal, Why
from game.sim.state import STANCES
from game.sim.table import Rows
from game.sim.units import TICKS_PER_SECOND, ticks
from game.sim.world import World


def set_stance(world: World, slot: int, order: Order) -> Ruling:
    if order.what not in STANCES:
        return Refusal(Why.UNKNOWN_STANCE, order.what)
    if not len(rows := _own(world, slot, order)):
        return Refusal(Why.NO_TROOP_CAN)
    return lambda: world.troops.stance.put(rows, STANCES.index(order.what))


def use_ability(world: World, slot: int, order: Order) -> Ruling:
    troops, rows = world.troops, _own(world, slot, order)
    if not len(rows := rows[world.stats.ability[troops.kind[rows]]]):
        return Refusal(Why.ONLY_COMMANDERS)
    if (waits := ability_waits(world, rows, world.state.tick)).all():
        return Refusal(Why.NOT_READY, amounts=(-(-int(waits.min()) // TICKS_PER_SECOND),))

    def call() -> None:
        for row in rows[waits == 0].tolist():
            ability = world.rules.troop_types[troops.kind[row]].ability
            troops.ability_until[row] = world.state.tick + ticks(world.tuning.battle.ability_seconds)
            world.notify(Notice("ability", slot, int(troops.x[row]), int(troops.z[row]), ability))
            if ability == "rally":
                call_rally(world, row)

    return call


def ability_waits(census: Census, rows: Rows, tick: int) -> np.ndarray:
    """Ticks until each of these commanders can call again."""
    battle = census.tuning.battle
    return np.maximum(census.troops.ability_until[rows] + ticks(battle.ability_rest - battle.ability_seconds) - tick, 0)


def refill(world: World, slot: int, order: Order) -> Ruling:
    """As many as can be paid for, in order."""
    troops, rows = world.troops, _own(world, slot, order)
    if not len(rows := rows[refill_prices(world, rows).any(axis=1)]):
        return Refusal(Why.NO_LOSSES)
    if not len(rows := rows[at_home(world)[rows]]):
        return Refusal(Why.FAR_FROM_CAMP, world.rules.camps[0])
    totals = refill_prices(world, rows).cumsum(axis=0)
    paid_for = int(np.count_nonzero((totals <= world.state.stock[slot]).all(axis=1)))

    def send_for_men() -> None:
        pay(world, slot, totals[paid_for - 1])
        troops.refill[rows[:paid_for]] = (troops.max_health - troops.health)[rows[:paid_for]]

    return shortfall(world.state.stock[slot], totals[0]) or send_for_men


def refill_prices(census: Census, rows: Rows) -> np.ndarray:
    """[troop, resource], for the losses that are not yet paid for."""
    troops = census.troops
    missing = np.maximum(1 - (troops.health[rows] + troops.refill[rows]) / troops.max_health[rows], 0)
    return np.ceil(
        census.stats.cost[troops.kind[rows]] * (missing * census.tuning.battle.refill_price)[:, None]
    ).astype(np.int64)


def _own(world: World, slot: int, order: Order) -> Rows:
    rows = world.rows_of(order.troops)
    return rows[(world.troops.owner[rows] == slot) & ~world.stats.wagon[world.troops.kind[rows]]]
