"""Each owner's stock: income, payment and trade."""

import numpy as np

from game.difficulty import SATURATION
from game.rules.stock import RESOURCES
from game.rules.tuning import Tuning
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


def collect_income(world: World) -> None:
    """Once a second."""
    state = world.state
    whole, state.accrued = np.divmod(state.accrued + world.town.income, 100)
    state.gathered += whole
    np.minimum(state.stock + whole, SATURATION, out=state.stock)
