"""Each owner's stock: income, payment and trade."""

from math import prod

import numpy as np

from game.difficulty import SATURATION
from game.rules.stock import GOLD, RESOURCES
from game.rules.tuning import Tuning
from game.sim.events import Notice
from game.sim.refusals import Refusal, Why
from game.sim.world import World


def price(**amounts: int) -> np.ndarray:
    return np.array([amounts.get(name, 0) for name in RESOURCES])


def shortfall(stock: np.ndarray, cost: np.ndarray) -> Refusal | None:
    missing = np.maximum(cost - stock, 0).tolist()
    return Refusal(Why.TOO_DEAR, amounts=tuple(missing)) if any(missing) else None


def pay(world: World, slot: int, cost: np.ndarray) -> None:
    world.state.stock[slot] -= cost
    world.state.spent[slot] += cost


def refund(world: World, slot: int, cost: np.ndarray) -> None:
    world.state.spent[slot] -= cost
    receive(world, slot, cost)


def receive(world: World, slot: int, amounts: np.ndarray) -> None:
    world.state.stock[slot] = np.minimum(world.state.stock[slot] + amounts, SATURATION)


def trade_terms(tuning: Tuning, resource: str, buying: bool) -> tuple[np.ndarray, np.ndarray]:
    """What one lot costs and what it brings."""
    lot, gold = price(**{resource: tuning.trade_lot}), getattr(tuning.lot_price, resource)
    return (price(gold=gold), lot) if buying else (lot, price(gold=int(gold * tuning.selling_price)))


def incomes(world: World) -> tuple[np.ndarray, np.ndarray]:
    """Hundredths a second: [slot, resource] after upkeep, and each slot's upkeep."""
    tuning, income = world.tuning, world.town.income.copy()
    squads, upkeep = np.bincount(world.troops.owner, minlength=len(income)).tolist(), np.zeros(len(income), np.int64)
    for slot, owner in enumerate(world.state.owners):
        if not world.rules.nations[owner.nation].economy:
            income[slot] = 0
        elif owner.upgrades or squads[slot] > tuning.free_squads:
            gold = int(income[slot, GOLD]) * prod([tuning.upgrades[name].income for name in owner.upgrades])
            upkeep[slot] = min(
                max(squads[slot] - tuning.free_squads, 0) * tuning.upkeep * 100, gold * tuning.most_upkeep
            )
            income[slot, GOLD] = min(int(gold), SATURATION) - upkeep[slot]
    return income, upkeep


def collect_income(world: World) -> None:
    """Once a second."""
    state = world.state
    for slot, owner in enumerate(state.owners):
        if owner.upgrading and owner.upgraded_at <= state.tick:
            world.notify(Notice("upgraded", slot, what=owner.upgrading))
            owner.upgrades, owner.upgrading = [*owner.upgrades, owner.upgrading], ""
    whole, state.accrued = np.divmod(state.accrued + incomes(world)[0], 100)
    state.gathered += whole
    np.minimum(state.stock + whole, SATURATION, out=state.stock)
