"""What the player is told about a type. All of it is read from the rules, so it stays true when they change."""

import re

from game.phrases import listed
from game.rules.battle_tuning import FULL_MORALE
from game.rules.ruleset import Ruleset
from game.rules.stock import RESOURCES
from game.rules.tuning import Squads, Upgrade
from game.rules.types import BuildingType, TroopType

TELLING_COUNTER = 1.5
"""A smaller bonus is not worth calling a weakness."""
TELLING_SHIELD = 0.5
STEADY_NERVE, FRAIL_NERVE = 1.2, 0.8
ABILITY_NAMES = {"rally": "Rally", "onslaught": "Onslaught", "march": "Forced march"}

_BODIES = {"foot": "foot", "cavalry": "cavalry", "siege": "siege", "elephant": "elephants", "building": "buildings"}
_AURAS = {"damage": "strike harder", "speed": "move faster", "healing": "heal"}


def bonuses(rules: Ruleset, kind: TroopType) -> dict[str, float]:
    """By the victims' name, each counter above 1."""
    counters = dict(rules.tuning.counters[kind.weapon]) if kind.weapon else {}
    return {_BODIES[body]: factor for body, factor in counters.items() if factor > 1}


def change(factor: float, more: str = "more", less: str = "less") -> str:
    """Such as `30% more` for 1.3."""
    return f"{abs(factor - 1):.0%} {more if factor >= 1 else less}"


def ability_hint(rules: Ruleset, ability: str) -> str:
    battle = rules.tuning.battle
    effect = {
        "rally": f"stop running, regain {battle.rally_morale / FULL_MORALE:.0%} of their morale "
        f"and have {change(battle.rally_nerve)} nerve",
        "onslaught": f"deal {change(battle.onslaught_damage)} damage",
        "march": f"move {change(battle.march_speed, 'faster', 'slower')}",
    }[ability]
    return f"Troops within {rules.tuning.aura_radius:g} tiles of him {effect} for {battle.ability_seconds:g} s."


def ability_figures(rules: Ruleset, ability: str) -> str:
    """Short enough for a label."""
    battle = rules.tuning.battle
    return {
        "rally": f"{battle.rally_morale / FULL_MORALE:+.0%} morale, {battle.rally_nerve - 1:+.0%} nerve",
        "onslaught": f"{battle.onslaught_damage - 1:+.0%} damage",
        "march": f"{battle.march_speed - 1:+.0%} speed",
    }[ability]


def aura_figures(rules: Ruleset, aura: str) -> str:
    tuning = rules.tuning
    gift = {
        "damage": f"{tuning.aura_damage - 1:+.0%} damage",
        "speed": f"{tuning.aura_speed - 1:+.0%} speed",
        "healing": f"{tuning.aura_healing:+g} health a second",
    }[aura]
    return f"{gift}, {tuning.battle.led_nerve - 1:+.0%} nerve"


def upgrade_effects(upgrade: Upgrade) -> dict[str, str]:
    """A sentence for each figure that it changes, by the figure's name."""
    sentences = {
        "damage": f"Your troops deal {change(upgrade.damage)} damage.",
        "armour": f"Your troops take {change(upgrade.armour)} damage.",
        "nerve": f"Your troops have {change(upgrade.nerve)} nerve.",
        "income": f"Your buildings earn {change(upgrade.income)} gold.",
    }
    return {figure: words for figure, words in sentences.items() if getattr(upgrade, figure) != 1}


def troop_hint(rules: Ruleset, kind: TroopType) -> str:
    if kind.commander:
        ability = f" His ability is {ABILITY_NAMES[kind.ability]}." if kind.ability else ""
        return "Shoots from afar. " * kind.ranged + f"Troops near him {_AURAS[kind.aura]}.{ability}"
    if kind.wagon:
        return "Unarmed, and takes no orders. Right-click it with soldiers selected, and they escort it."
    banes = [
        other.name.lower()
        for other in rules.usual_recruits
        if other.weapon and getattr(rules.tuning.counters[other.weapon], kind.body) >= TELLING_COUNTER
    ]
    strengths = [*bonuses(rules, kind)]
    sentences = {
        "Gathers, builds and repairs.": kind.builds,
        "Heals a wounded friend nearby.": kind.healer,
        "Mends its own side's troops round it.": kind.heal and kind.weapon,
        "Flees from enemies." if kind.flees else "Unarmed.": not kind.weapon,
        f"Strong against {listed(strengths)}.": strengths,
        f"Weak to {listed(banes[:3])}.": banes,
        "Charges hard after a run.": kind.charge > 1,
        "Standing still, braces against a charge.": kind.braces,
        "Shields stop arrows from the front.": kind.shield >= TELLING_SHIELD,
        "Missiles do it little harm.": kind.cover >= TELLING_SHIELD,
        "Slow to run.": kind.nerve >= STEADY_NERVE,
        "Quick to run.": 0 < kind.nerve <= FRAIL_NERVE,
        "Never runs.": not kind.nerve and kind.weapon and not kind.builds,
        "Shoots harder from high ground.": kind.missile == "arrow" and rules.tuning.bow_from_high_ground > 1,
        "Weak in melee.": kind.missile == "arrow" and rules.tuning.bow_in_melee < 1,
        "Cannot enter forest.": kind.heavy,
    }
    return " ".join(filter(sentences.get, sentences)) or "Fights at close quarters."


def building_hint(rules: Ruleset, kind: BuildingType) -> str:
    recruits = [troop.name.lower() for troop in rules.usual_recruits if troop.recruited_at in kind.lineage]
    recruits += [rules.troops[name].name.lower() for name in kind.hires]
    curse = kind.curse
    earned = [name for name, rate in zip(RESOURCES, kind.income.rates, strict=True) if rate]
    outranging = [troop.name.lower() for troop in rules.usual_recruits if troop.range > kind.range]
    upgrades = [upgrade.name.lower() for upgrade in rules.upgrades_at(kind).values()]
    camp = rules.buildings[rules.camps[0]].name.lower()
    sentences = {
        f"Recruits {listed(recruits) if len(recruits) < 3 else 'troops'}.": recruits,
        f"Every {curse.every} s its owner gains {curse.gold} gold, and his troops within {curse.range:g} tiles "
        f"lose {curse.damage} health.": kind.cursed,
        "Takes deliveries.": kind.camp,
        f"Earns {listed(earned)}.": earned,
        "One that you build earns nothing while you hold another.": earned and kind.camp and kind.buildable,
        "Squads refill near it.": kind.camp,
        f"Sells upgrades: {listed(upgrades)}.": upgrades,
        f"At most {kind.most_per_barracks} count for each earning {camp}.": earned and kind.most_per_barracks,
        f"Buys and sells {listed([*dict(rules.tuning.lot_price)])}.": kind.trades,
        "Shoots at enemies in range.": kind.damage,
        f"Outranged by the {listed(outranging[:2])}.": kind.damage and outranging,
        "Blocks all troops. Drag to lay a line.": kind.wall,
        "Lets you and your allies through.": kind.passage,
        "Troops can cross it.": kind.walkable,
        "Take or raze it to end its undead." if kind.shrine else "Can be captured.": kind.shrine or kind.capturable,
    }
    return " ".join(filter(sentences.get, sentences))


def troop_noun(kind: TroopType, count: int) -> str:
    """`Swordsman` or `Swordsmen`, `Catapult` or `Catapults`. The rules name some types in the plural and some not."""
    if kind.commander or kind.name.endswith("ry"):
        return kind.name
    if count == 1:
        return re.sub("men$", "man", kind.name).removesuffix("s")
    return kind.name if kind.name.endswith(("men", "s")) else f"{kind.name}s"


def describe_changes(rules: Ruleset) -> list[str]:
    """Such as `troops.spearman.health: 1200 (was 900)`."""

    def shown(value: object) -> str:
        if isinstance(value, tuple):
            return ", ".join(f"{each.count} {each.type}" if isinstance(each, Squads) else str(each) for each in value)
        return (
            f"{value:g}" if isinstance(value, float) else str(value).lower() if isinstance(value, bool) else str(value)
        )

    return [
        f"{path}: {shown(new) or 'none'}" + ("" if old in (None, "", ()) else f" (was {shown(old)})")
        for path, (old, new) in sorted(rules.differences.items())
    ]
