"""A ruleset as arrays indexed by type, in the simulation's units."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from game.rules.ruleset import Ruleset
from game.rules.types import FASTEST, BuildingType, TroopType
from game.sim.bearings import CIRCLE
from game.sim.units import TICKS_PER_SECOND, stride, ticks, units

FASTEST_STRIDE = stride(FASTEST)


class Stats:
    def __init__(self, rules: Ruleset) -> None:
        tuning, battle = rules.tuning, rules.tuning.battle

        def of_troops(value: Callable[[TroopType], object]) -> np.ndarray:
            return _frozen([value(kind) for kind in rules.troop_types])

        def of_buildings(value: Callable[[BuildingType], object]) -> np.ndarray:
            return _frozen([value(kind) for kind in rules.building_types])

        def counter(kind: TroopType, body: str) -> float:
            return getattr(tuning.counters[kind.weapon], body) if kind.weapon else 1

        def blow(kind: TroopType, body: str) -> int:
            return round(kind.damage * counter(kind, body)) if kind.weapon else -kind.heal

        def blows_by_arc(kind: TroopType, victim: TroopType) -> list[float]:
            plain = blow(kind, victim.body)
            if not kind.weapon:
                return [plain] * 3
            if not kind.ranged:
                return [plain * factor for _, factor in battle.melee_damage]
            shot = plain * (1 - victim.cover)
            return [shot * (1 - victim.shield * (kind.missile == "arrow")), shot, shot]

        self.health = of_troops(lambda kind: kind.health)
        self.speed = of_troops(lambda kind: stride(kind.speed))
        self.sight = of_troops(lambda kind: units(kind.sight))
        self.reach = of_troops(lambda kind: units(kind.range))
        self.cooldown_ms = of_troops(lambda kind: round(kind.every * 1000))
        self.damage = of_troops(lambda kind: [blow(kind, victim.body) for victim in rules.troop_types])
        """[attacker, victim]. A healer's is negative."""
        self.countering = of_troops(lambda kind: [counter(kind, victim.body) > 1 for victim in rules.troop_types])
        self.building_damage = of_troops(lambda kind: blow(kind, "building"))
        self.countering_buildings = of_troops(lambda kind: counter(kind, "building") > 1)
        self.cost = of_troops(lambda kind: kind.cost.amounts)

        self.blow = of_troops(lambda kind: [blows_by_arc(kind, victim) for victim in rules.troop_types])
        """[attacker, victim, arc]: `damage`, with what facing and shields make of it."""
        self.shock = of_troops(
            lambda kind: [battle.missile_shock] * 3 if kind.ranged else [*dict(battle.melee_shock).values()]
        )
        """[attacker, arc]."""
        self.turning = of_troops(lambda kind: kind.turning * CIRCLE / 360 / TICKS_PER_SECOND)
        self.charge = of_troops(lambda kind: kind.charge)
        self.charges = self.charge > 1
        self.braces = of_troops(lambda kind: kind.braces)
        self.fear = of_troops(lambda kind: 1 / max(kind.nerve, 0.01) if kind.nerve else 0.0)
        self.wrecker = of_troops(lambda kind: kind.body == "siege" and not kind.ranged)
        """It is for buildings, and picks no fight with troops."""
        self.foot = of_troops(lambda kind: kind.body == "foot")
        self.ranged = of_troops(lambda kind: bool(kind.weapon) and kind.ranged)
        self.shielded = of_troops(lambda kind: kind.shield > 0)
        self.tower_blow = of_troops(lambda kind: 1 - kind.cover)
        """By victim. A tower shoots over shields."""
        self.ability = of_troops(lambda kind: kind.commander and bool(kind.ability))
        self.heavy = of_troops(lambda kind: kind.heavy)
        self.commander = of_troops(lambda kind: kind.commander)
        self.armed = of_troops(lambda kind: bool(kind.weapon))
        self.bow = of_troops(lambda kind: kind.missile == "arrow")
        self.siege = of_troops(lambda kind: kind.body == "siege")
        self.rides_down = ~(self.foot | self.siege | self.commander)
        """It keeps after a squad that it was told to attack, when that runs."""
        self.melee = of_troops(lambda kind: bool(kind.weapon) and not kind.ranged)
        self.builds = of_troops(lambda kind: kind.builds)
        self.healer = of_troops(lambda kind: kind.healer)
        self.flees = of_troops(lambda kind: kind.flees)
        self.wagon = of_troops(lambda kind: kind.wagon)
        self.fighter = self.armed & ~self.builds
        self.soldier = (self.fighter | self.healer) & ~self.commander
        """What an army is made of."""
        self.mending = of_troops(lambda kind: round(kind.heal / kind.every) if kind.weapon else 0)
        """Health a second that an armed troop gives to all its owner's in range."""

        per_second = of_troops(lambda kind: (kind.damage or kind.heal) / kind.every)
        self.strength = _strength(self.health, per_second * np.where(self.melee, 1, tuning.missile_worth))
        """What a whole squad is worth in a fight; about its price in gold."""
        self.rank = np.where(self.melee, 0, np.where(self.reach > units(tuning.rear_rank_range), 3, 1))
        """Its place in a formation, from the front."""
        self.rank[self.commander | ~self.armed] = 2
        self.rank[self.builds] = 4

        self.building_health = of_buildings(lambda kind: kind.health)
        self.building_sight = of_buildings(lambda kind: units(kind.sight))
        self.building_cost = of_buildings(lambda kind: kind.cost.amounts)
        self.build_ticks = of_buildings(lambda kind: ticks(kind.seconds))
        self.income = of_buildings(lambda kind: [round(rate * 100) for rate in kind.income.rates])
        """Hundredths a second, [kind, resource]."""
        self.most_per_camp = of_buildings(lambda kind: kind.most_per_barracks)
        self.tower_damage = of_buildings(lambda kind: kind.damage)
        self.tower_range = of_buildings(lambda kind: units(kind.range))
        self.tower_cooldown_ms = of_buildings(lambda kind: round(kind.every * 1000))
        shooting = of_buildings(lambda kind: kind.damage / kind.every)
        self.tower_strength = _strength(self.building_health, shooting * tuning.missile_worth)

        self.camp = of_buildings(lambda kind: kind.camp)
        self.capturable = of_buildings(lambda kind: kind.capturable)
        self.pays_its_captor = self.capturable & self.income.any(axis=1)
        self.recruits = of_buildings(
            lambda kind: bool(kind.hires) or any(troop.recruited_at in kind.lineage for troop in rules.troop_types)
        )
        self.upgrades = of_buildings(lambda kind: bool(rules.upgrades_at(kind)))
        self.trades = of_buildings(lambda kind: kind.trades)
        self.wall = of_buildings(lambda kind: kind.wall)
        self.gate = of_buildings(lambda kind: kind.passage > 0)
        self.cursed = of_buildings(lambda kind: kind.cursed)
        self.shrine = of_buildings(lambda kind: kind.shrine)
        self.walkable = of_buildings(lambda kind: kind.walkable)

        self.cheapest_recruit = min((kind.cost.gold for kind in rules.usual_recruits), default=0)
        self.longest_sight = int(max(self.sight.max(), self.building_sight.max()))


@lru_cache(maxsize=8)
def stats_of(rules: Ruleset) -> Stats:
    return Stats(rules)


def _frozen(values: list[object]) -> np.ndarray:
    array = np.array(values)
    array.flags.writeable = False
    return array


def _strength(health: np.ndarray, damage_a_second: np.ndarray) -> np.ndarray:
    return (np.sqrt(health * damage_a_second) * 0.6).astype(np.int64)
