"""Tooltips with costs and counters."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from game.rules.hints import bonuses, building_hint, troop_hint
from game.rules.ruleset import Ruleset
from game.rules.stock import RESOURCES
from game.rules.types import BuildingType, TroopType
from game.ui.widgets import Tooltip

_TYPES_KEPT = 64
"""The card is built after every tick, and a type's words never change."""


def priced(title: str, lines: Sequence[str], cost: Mapping[str, int], stock: np.ndarray) -> Tooltip:
    lacking = [name for name, held in zip(RESOURCES, stock.tolist(), strict=True) if cost.get(name, 0) > held]
    return Tooltip(title, lines, cost, lacking)


def counters(rules: Ruleset, kind: TroopType) -> str:
    """Such as `2.5× against cavalry, 3× against siege`."""
    return ", ".join(f"{factor:g}× against {victims}" for victims, factor in bonuses(rules, kind).items())


def troop_tip(rules: Ruleset, kind: TroopType, stock: np.ndarray) -> Tooltip:
    return priced(kind.name, _troop_lines(rules, kind.id), kind.cost.by_name, stock)


def building_tip(rules: Ruleset, kind: BuildingType, stock: np.ndarray) -> Tooltip:
    return priced(kind.name, _building_lines(rules, kind.id), kind.cost.by_name, stock)


@lru_cache(_TYPES_KEPT)
def _troop_lines(rules: Ruleset, troop: str) -> tuple[str, ...]:
    kind = rules.troops[troop]
    blow = f"heals {kind.heal}" if kind.heal else f"damage {kind.damage}"
    lines = [troop_hint(rules, kind), f"Health {kind.health}, {blow} every {kind.every:g} s, range {kind.range:g}."]
    if bonus := counters(rules, kind):
        lines.append(f"Deals {bonus}.")
    figures = {
        f"A charge deals up to {kind.charge:g}×.": kind.charge > 1,
        f"Stops {kind.shield:.0%} of arrows from the front.": kind.shield,
        f"Stops {kind.cover:.0%} of all missiles.": kind.cover,
    }
    if any(figures.values()):
        lines.append(" ".join(filter(figures.get, figures)))
    return *lines, f"Ready in {kind.seconds:g} s. Shift fills the queue."


@lru_cache(_TYPES_KEPT)
def _building_lines(rules: Ruleset, building: str) -> tuple[str, ...]:
    kind = rules.buildings[building]
    lines = [
        building_hint(rules, kind),
        *(f"Brings {rate * 60:g} {name} a minute." for name, rate in kind.income if rate),
    ]
    return *lines, f"Health {kind.health}. Built in {kind.seconds:g} s."
