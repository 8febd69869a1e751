"""Conditions in words, for those that their author did not describe."""

from game.content.objectives import Condition
from game.content.rules import BUILDINGS
from game.content.wording import name_from_id
from game.mission.conditions import clock

_WORDS = {
    "destroy_all_enemies": "Destroy every enemy troop and barracks",
    "eliminate_commanders": "Kill every enemy commander",
    "control_structures": "Hold {count} × {structures}",
    "capture_structures": "Capture {count} × {structures}",
    "destroy_structures": "Destroy the enemy's {structures}",
    "reach_position": "Reach the marked place",
    "survive_duration": "Survive for {time}",
    "survive_time": "Survive for {time}",
    "survive_waves": "Break the assaults",
    "accumulate_resources": "Gather supplies",
    "clear_undead_zone": "Clear the undead from {zone}",
    "purify_shrine": "Take or raze the shrine at {zone}",
    "survive_undead_wave": "Beat the risings at {zone}",
    "lose_commander": "Your commander has fallen.",
    "only_commander_remaining": "Your commander stands alone.",
    "lose_all_units": "Your last troop has fallen.",
    "lose_structure": "You have lost your last {structures}.",
    "time_limit": "The time allowed, {time}, has run out.",
}


def describe(condition: Condition) -> str:
    if condition.description.strip():
        return condition.description.strip()
    return _WORDS.get(condition.type, condition.type.replace("_", " ").capitalize()).format(
        count=condition.min_count,
        structures=" or ".join(BUILDINGS[name].name.lower() for name in condition.structures),
        time=clock(condition.duration),
        zone=name_from_id(condition.zone_id),
    )
