"""Conditions in words, for those that their author did not describe."""

from game.content import conditions as kinds
from game.content.conditions import Condition
from game.content.fields import HUMAN
from game.content.launch import Launch
from game.content.scenario import Scenario
from game.forces.seating import plan_seats
from game.phrases import clock, counted, name_from_id
from game.rules.ruleset import Ruleset
from game.rules.stock import RESOURCES

_FIXED_WORDS: dict[type[Condition], str] = {
    kinds.EliminateCommanders: "Kill every enemy commander",
    kinds.ReachPosition: "Reach the marked place",
    kinds.LoseCommander: "Your commander has fallen.",
    kinds.OnlyCommanderRemaining: "Your commander stands alone.",
    kinds.LoseAllUnits: "Your last troop has fallen.",
}
WIPED_OUT = "You have neither troop nor building left."


def describe(condition: Condition, scenario: Scenario) -> str:
    rules = scenario.rules
    if condition.description.strip():
        return condition.description.strip()
    match condition:
        case kinds.DestroyAllEnemies():
            return f"Destroy every enemy troop and {camp_noun(rules)}"
        case kinds.EliminateCommanders(owner_id=int(owner)):
            names = {seat.id: seat.name for seat in plan_seats(scenario, Launch.of(scenario))}
            return f"Kill the commander of {names.get(owner, f'seat {owner}')}"
        case kinds.EliminateCommanders(required_count=int(count)):
            return f"Kill {counted(count, 'enemy commander')}"
        case kinds.ControlStructures():
            return f"Hold {condition.count} × {_structures(condition, rules)}"
        case kinds.CaptureStructures():
            return f"Capture {condition.count} × {_structures(condition, rules)}"
        case kinds.DestroyStructures():
            return f"Destroy the enemy's {_structures(condition, rules)}"
        case kinds.EventFired():
            return name_from_id(condition.event)
        case kinds.SurviveDuration():
            return f"Survive for {clock(condition.duration)}"
        case kinds.SurviveWaves():
            return f"Break {counted(condition.count, 'assault')}"
        case kinds.AccumulateResources():
            amounts = zip(condition.resources.amounts, RESOURCES, strict=True)
            return f"Gather {' and '.join(f'{amount:,} {name}' for amount, name in amounts if amount) or 'supplies'}"
        case kinds.ClearUndeadZone():
            return f"Clear the undead from {name_from_id(condition.zone_id)}"
        case kinds.PurifyShrine():
            return f"Take or raze the shrine at {name_from_id(condition.zone_id)}"
        case kinds.SurviveUndeadWave():
            return f"Beat the risings at {name_from_id(condition.zone_id)}"
        case kinds.EscortConvoy():
            return f"Bring {counted(condition.count, 'wagon')} to the end of the road"
        case kinds.LoseConvoy(count=1):
            return "Every wagon is lost."
        case kinds.LoseConvoy():
            return f"Fewer than {condition.count} wagons are left."
        case kinds.LoseStructure():
            return f"You have lost your last {_structures(condition, rules)}."
        case kinds.TimeLimit():
            return f"The time allowed, {clock(condition.duration)}, has run out."
    return _FIXED_WORDS.get(type(condition), condition.type.replace("_", " ").capitalize())


def camp_noun(rules: Ruleset) -> str:
    return rules.buildings[rules.camps[0]].name.lower()


def _structures(condition: kinds.AboutStructures, rules: Ruleset) -> str:
    return " or ".join(
        (rules.buildings.get(name) or rules.troops[name]).name.lower() for name in condition.named(rules)
    )


def player_has_commander(scenario: Scenario) -> bool:
    assert scenario.mission
    types = [thing.type for thing in scenario.map.things if thing.player_id == HUMAN]
    types += [group.type for group in scenario.mission.player_setup.starting_units if group.count]
    return any(map(scenario.rules.is_commander, types))


def ways_to_lose(scenario: Scenario) -> list[str]:
    """Those that a mission lists, those that hold whatever it says, and those that its events bring."""
    assert scenario.mission
    losses, led = scenario.mission.losses, player_has_commander(scenario)
    listed = [loss for loss in losses if led or not isinstance(loss, kinds.LoseCommander)]
    words = [
        f"Your last troop and your last {camp_noun(scenario.rules)} are gone."
        if not led and isinstance(loss, kinds.OnlyCommanderRemaining) and not loss.description
        else describe(loss, scenario)
        for loss in listed
    ]
    collapses = led and scenario.rules.tuning.battle.commander_lost_collapses
    if collapses and not any(isinstance(loss, kinds.LoseCommander) for loss in losses):
        words.append(_FIXED_WORDS[kinds.LoseCommander])
    if not collapses and not any(
        isinstance(loss, kinds.LoseAllUnits | kinds.OnlyCommanderRemaining) for loss in losses
    ):
        words.append(WIPED_OUT)
    for event in scenario.names.events:
        if (verdict := event.verdict) and verdict.type == "defeat":
            words.append(verdict.text.strip() or f"The day is lost {event.words()}.")
    return list(dict.fromkeys(words))
