"""Each owner's stock: income, payment and trade."""

import numpy as np

from game.content.rules import RESOURCES, TUNING
from game.difficulty import SATURATION
from game.sim.stats import price
from game.sim.world import World


def shortfall(world: World, slot: int, cost: np.ndarray) -> str | None:
    """What is missing, in words, or None if the owner can pay."""
    missing = (cost - world.state.stock[slot]).tolist()
    lacks = [f"{amount} more {name}" for name, amount in zip(RESOURCES, missing, strict=True) if amount > 0]
    return f"Needs {' and '.join(lacks)}" if lacks else None


def pay(world: World, slot: int, cost: np.ndarray) -> None:
    world.state.stock[slot] -= cost
    world.state.spent[slot] += cost


def refund(world: World, slot: int, cost: np.ndarray) -> None:
    world.state.spent[slot] -= cost
    receive(world, slot, cost)


def receive(world: World, slot: int, amounts: np.ndarray) -> None:
    world.state.stock[slot] = np.minimum(world.state.stock[slot] + amounts, SATURATION)


def trade_terms(resource: str, buying: bool) -> tuple[np.ndarray, np.ndarray]:
    """What one lot costs and what it brings. The market buys at half the price that it sells at."""
    lot, gold = price({resource: TUNING.trade_lot}), TUNING.lot_price[resource]
    return (price({"gold": gold}), lot) if buying else (lot, price({"gold": gold // 2}))


def collect_income(world: World) -> None:
    """Once a second."""
    state = world.state
    whole, state.accrued = np.divmod(state.accrued + world.town.income, 100)
    state.gathered += whole
    np.minimum(state.stock + whole, SATURATION, out=state.stock)
