"""The numbers of play, read from `assets/rules/`."""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any

from game.content.paths import bundled_root

RESOURCES = ("gold", "food", "wood", "stone", "iron")
ROME, CARTHAGE, UNDEAD = NATIONS = ("roman_republic", "carthage", "iron_sepulcher")
NATION_NAMES = {ROME: "Rome", CARTHAGE: "Carthage", UNDEAD: "Iron Sepulcher"}
MELEE_RANGE = 4


@dataclass(frozen=True, eq=False)
class TroopType:
    id: str
    index: int
    name: str
    hint: str
    body: str
    health: int
    speed: float
    sight: float
    weapon: str = ""
    damage: int = 0
    heal: int = 0
    every: float = 1
    range: float = 0
    heavy: bool = False
    nation: str = ""
    aura: str = ""
    recruited_at: str = ""
    seconds: float = 0
    cost: dict[str, int] = field(default_factory=dict)
    aliases: list[str] = field(default_factory=list)

    @property
    def commander(self) -> bool:
        return bool(self.aura)

    @property
    def ranged(self) -> bool:
        return self.range > MELEE_RANGE


@dataclass(frozen=True, eq=False)
class BuildingType:
    id: str
    index: int
    name: str
    hint: str
    size: list[int]
    health: int
    seconds: float = 0
    cost: dict[str, int] = field(default_factory=dict)
    income: dict[str, float] = field(default_factory=dict)
    most_per_barracks: int = 0
    walkable: bool = False
    passage: int = 0
    sight: float = 8
    damage: int = 0
    every: float = 1
    range: float = 0
    aliases: list[str] = field(default_factory=list)

    @property
    def buildable(self) -> bool:
        return bool(self.cost)


@dataclass(frozen=True)
class Tuning:
    counters: dict[str, dict[str, float]]
    bow_in_melee: float
    bow_from_high_ground: float
    elite_health: float
    aura_radius: float
    aura_damage: float
    aura_speed: float
    aura_healing: int
    commander_recovery: int
    queue_length: int
    gather_seconds: float
    repair_per_second: int
    load: dict[str, int]
    loads_in_node: dict[str, int]
    trade_lot: int
    lot_price: dict[str, int]
    capture_radius: float
    capture_odds: int
    capture_seconds: float


def _read(name: str) -> dict[str, Any]:
    return json.loads((bundled_root() / "assets" / "rules" / f"{name}.json").read_bytes())


_troops, _buildings, _tuning = _read("troops"), _read("buildings"), _read("tuning")

TROOP_TYPES = tuple(TroopType(name, index, **row) for index, (name, row) in enumerate(_troops.items()))
BUILDING_TYPES = tuple(BuildingType(name, index, **row) for index, (name, row) in enumerate(_buildings.items()))
TROOPS = {kind.id: kind for kind in TROOP_TYPES}
BUILDINGS = {kind.id: kind for kind in BUILDING_TYPES}
COMMANDERS = tuple(kind for kind in TROOP_TYPES if kind.commander)
TUNING = Tuning(**_tuning)
RULES_HASH = hashlib.sha256(json.dumps([_troops, _buildings, _tuning]).encode()).hexdigest()[:16]


def default_commander(nation: str) -> str:
    """The nation's first commander, or Rome's for a nation with none."""
    return next((kind for kind in COMMANDERS if kind.nation == nation), COMMANDERS[0]).id


def recruits_of(building: str, nation: str) -> list[TroopType]:
    return [kind for kind in TROOP_TYPES if kind.recruited_at == building and kind.nation in ("", nation)]
