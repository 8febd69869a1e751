"""Muster's public Python interface. Names load on first use, so that the menu need not wait for the simulation."""

from importlib import import_module
from typing import Any

_HOMES = {
    "Order": "sim.orders",
    "resolve_difficulty": "difficulty",
    "scaled_force_count": "difficulty",
    "difficulty_applies_to": "difficulty",
    "load_scenario": "content.scenario",
    "Launch": "content.launch",
    "Match": "match",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'game' has no attribute {name!r}")
    return getattr(import_module(f"game.{_HOMES[name]}"), name)
