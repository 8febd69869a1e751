"""The rules as arrays indexed by type, in the simulation's units."""

import numpy as np

from game.content.rules import BUILDING_TYPES, BUILDINGS, RESOURCES, TROOP_TYPES, TROOPS, TUNING, TroopType
from game.terrain.grid import TILE

TICKS_PER_SECOND = 10
TICK_MS = 1000 // TICKS_PER_SECOND
GOLD = RESOURCES.index("gold")


def units(tiles: float) -> int:
    return round(tiles * TILE)


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


def price(cost: dict[str, int]) -> np.ndarray:
    return np.array([cost.get(name, 0) for name in RESOURCES])


def _blow(attacker: TroopType, body: str) -> int:
    """A healer's blow is negative."""
    if not attacker.weapon:
        return -attacker.heal
    return round(attacker.damage * TUNING.counters[attacker.weapon].get(body, 1))


HEALTH = np.array([kind.health for kind in TROOP_TYPES])
SPEED = np.array([units(kind.speed / TICKS_PER_SECOND) for kind in TROOP_TYPES])
SIGHT = np.array([units(kind.sight) for kind in TROOP_TYPES])
REACH = np.array([units(kind.range) for kind in TROOP_TYPES])
REACH_SQUARED = REACH * REACH
COOLDOWN_MS = np.array([round(kind.every * 1000) for kind in TROOP_TYPES])
DAMAGE = np.array([[_blow(attacker, victim.body) for victim in TROOP_TYPES] for attacker in TROOP_TYPES])
BUILDING_DAMAGE = np.array([_blow(kind, "building") for kind in TROOP_TYPES])
COST = np.array([price(kind.cost) for kind in TROOP_TYPES])
HEAVY = np.array([kind.heavy for kind in TROOP_TYPES])
COMMANDER = np.array([kind.commander for kind in TROOP_TYPES])
ARMED = np.array([bool(kind.weapon) for kind in TROOP_TYPES])
BOW = np.array([kind.weapon == "bow" for kind in TROOP_TYPES])
SIEGE = np.array([kind.body == "siege" for kind in TROOP_TYPES])
MELEE = np.array([bool(kind.weapon) and not kind.ranged for kind in TROOP_TYPES])
BUILDER, HEALER, CIVILIAN, GRAVE_PRIEST = (
    TROOPS[name].index for name in ("builder", "healer", "civilian", "grave_priest")
)
DAMAGE_PER_SECOND = np.array([(kind.damage or kind.heal) / kind.every for kind in TROOP_TYPES])
STRENGTH = (np.sqrt(HEALTH * DAMAGE_PER_SECOND * np.where(MELEE, 1, 1.6)) / 2).astype(np.int64)
"""What a whole squad is worth in a fight; about its price in gold."""

BARRACKS, MARKETPLACE, WALL, GATE, SHRINE = (
    BUILDINGS[name].index for name in ("barracks", "marketplace", "wall_segment", "wall_gate", "shrine")
)
BUILDING_HEALTH = np.array([kind.health for kind in BUILDING_TYPES])
BUILDING_SIGHT = np.array([units(kind.sight) for kind in BUILDING_TYPES])
BUILDING_COST = np.array([price(kind.cost) for kind in BUILDING_TYPES])
BUILD_TICKS = np.array([ticks(kind.seconds) for kind in BUILDING_TYPES])
TOWER_DAMAGE = np.array([kind.damage for kind in BUILDING_TYPES])
TOWER_RANGE = np.array([units(kind.range) for kind in BUILDING_TYPES])
TOWER_COOLDOWN_MS = np.array([round(kind.every * 1000) for kind in BUILDING_TYPES])
