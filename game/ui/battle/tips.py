"""Tooltips with costs and counters."""

from collections.abc import Mapping

import numpy as np

from game.content.rules import RESOURCES, TUNING, BuildingType, TroopType
from game.ui.widgets import Tooltip

_BODIES = {"cavalry": "cavalry", "siege": "siege", "elephant": "elephants", "building": "buildings", "foot": "foot"}


def priced(title: str, lines: list[str], cost: Mapping[str, int], stock: np.ndarray) -> Tooltip:
    lacking = [name for name, held in zip(RESOURCES, stock.tolist(), strict=True) if cost.get(name, 0) > held]
    return Tooltip(title, lines, cost, lacking)


def counters(kind: TroopType) -> str:
    """Such as `2.5× against cavalry, 3× against siege`."""
    factors = TUNING.counters.get(kind.weapon, {})
    return ", ".join(f"{factor:g}× against {_BODIES[body]}" for body, factor in factors.items() if factor > 1)


def troop_tip(kind: TroopType, stock: np.ndarray) -> Tooltip:
    blow = f"heals {kind.heal}" if kind.heal else f"damage {kind.damage}"
    lines = [kind.hint, f"Health {kind.health}, {blow} every {kind.every:g} s, range {kind.range:g}."]
    if bonus := counters(kind):
        lines.append(f"Deals {bonus}.")
    return priced(kind.name, [*lines, f"Ready in {kind.seconds:g} s. Shift fills the queue."], kind.cost, stock)


def building_tip(kind: BuildingType, stock: np.ndarray) -> Tooltip:
    lines = [kind.hint, *(f"Brings {rate * 60:g} {name} a minute." for name, rate in kind.income.items())]
    return priced(kind.name, [*lines, f"Health {kind.health}. Built in {kind.seconds:g} s."], kind.cost, stock)
