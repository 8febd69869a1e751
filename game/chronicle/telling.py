"""A chronicle in words."""

from collections.abc import Collection
from math import dist
from typing import NamedTuple

from game.chronicle.reasons import Finding, Handicap, findings
from game.chronicle.record import Chronicle, Deed, Fight
from game.chronicle.turning import Turning
from game.match import Match
from game.match.state import MEASURES
from game.mission.briefing import compass
from game.phrases import clock, counted, listed
from game.rules.ruleset import Ruleset
from game.sim.state import NEUTRAL
from game.sim.units import TICKS_PER_SECOND, units

_MOST_REASONS = 2
_AT_A_CAMP = units(14)
_WERE: dict[Handicap, str] = {
    "outnumbered": "outnumbered {0} squads to {1}",
    "outclassed": "outclassed by stronger squads",
    "flanked": "struck in the flank or rear ({0}%{of})",
    "charged": "ridden down by charges ({0}%{of})",
    "impaled": "thrown onto braced spears ({0}%{of})",
    "uphill": "fighting uphill or off a bridge ({0}%{of})",
    "wading": "caught wading ({0}%{of})",
    "countered": "countered, chiefly {pair} ({0}%{of})",
    "shot": "shot down from a distance ({0}%{of})",
    "towers": "under fire from towers ({0}%{of})",
}
_LESSONS: dict[Handicap, str] = {
    "outnumbered": "Gather the army before you fight, or hold a narrow place where numbers cannot tell.",
    "outclassed": "Recruit heavier troops, buy upgrades, or bring more than they do.",
    "flanked": "Lay a wider line, rest its ends on rough ground, and keep a squad back to meet a flank.",
    "charged": "Spears that stand still and face the horse will break a charge.",
    "impaled": "Send horse round spears, never at their front.",
    "uphill": "Draw them off the hill or over the bridge, or take that ground first.",
    "wading": "Let the enemy be the one to cross, or cross where he is not.",
    "countered": "Scout what they field, and recruit what beats it.",
    "shot": "Close quickly behind shields, or send horse at the shooters.",
    "towers": "Break towers with siege engines before the army goes in.",
}


class Story(NamedTuple):
    """Of one fight."""

    why: str
    lesson: str
    """Only for a fight that the human's side lost."""


def type_name(rules: Ruleset, kind: str) -> str:
    return (rules.troops.get(kind) or rules.buildings[kind]).name


def verdict(match: Match, chronicle: Chronicle, turning: Turning) -> str:
    """What decided the match, or that no one fight did."""
    lost, fight = match.outcome == "defeat", turning.fight
    losers = "your army" if lost else "the enemy" if match.human else "the losing side"
    late = f" Nothing is known from before {_time(chronicle.since)}." if chronicle.since else ""
    match turning.by:
        case "fight" if fight:
            words = f"It turned at {_time(fight.joined)}, in a fight from which {losers} never recovered."
        case "commander" if fight:
            words = f"A commander's fall decided it, in the fight that began at {_time(fight.joined)}."
        case "resigned":
            words = "You resigned before any one fight had decided it."
        case "clock":
            words = f"{'Time ran out' if lost else 'It was won on the clock'}; no single fight decided it."
        case "attrition":
            words = f"No single fight decided it: {losers} was worn down over {len(turning.fights)} of them."
        case "objective":
            words = f"No single fight decided it: it was {'lost' if lost else 'won'} on the objective."
        case _:
            words = "Nobody won, and no fight decided it."
    return words + late


def starting_places(match: Match) -> dict[int, tuple[int, int]]:
    """By slot. A seat that only sends troops later began nowhere."""
    troops, builders = match.state.history[0, :, MEASURES.index("troops")], match.world.buildings.first_owner
    return {slot: camp for slot, camp in match.script.state.camps.items() if troops[slot] or (builders == slot).any()}


def whereabouts(match: Match, x: int, z: int) -> str:
    """`in the north-east`, or `where Rome began`."""
    camps = starting_places(match)
    nearest = min(camps, key=lambda slot: dist(camps[slot], (x, z)), default=None)
    if nearest is not None and dist(camps[nearest], (x, z)) <= _AT_A_CAMP:
        return f"where {'you' if nearest == match.human else match.names[nearest]} began"
    east, south = x / units(match.scenario.map.width) - 0.5, z / units(match.scenario.map.height) - 0.5
    if max(abs(east), abs(south)) < 1 / 6:
        return "in the middle of the field"
    return f"in the {compass(round(1000 * east), round(1000 * south))}"


def story_of(match: Match, fight: Fight, turning: Turning) -> Story:
    """It explains the losers' loss if this fight decided the match, and otherwise that of whoever lost more in it."""
    own, others = turning.own, turning.others
    if fight is turning.deciding_fight:
        ours = match.outcome == "defeat"
    else:
        ours = (fight.toll(own), fight.lost(own).total()) > (fight.toll(others), fight.lost(others).total())
    beaten, victors = (own, others) if ours else (others, own)
    who = _troops_of(match, fight, beaten)
    if not (found := findings(fight, beaten, victors)[:_MOST_REASONS]):
        strikers = fight.harm(beaten, victors).strikers
        worst = [type_name(match.scenario.rules, kind) for kind in sorted(strikers, key=lambda kind: -strikers[kind])]
        hurt = f" {listed(worst[:2])} hurt them most." if worst else ""
        return Story(f"{who} had the worse of a fair fight, with neither numbers nor ground against them.{hurt}", "")
    clauses, explained = [], False
    for finding in found:
        clauses.append(_clause(match, fight, finding, beaten, victors, "" if explained else " of the damage they took"))
        explained = explained or "{of}" in _WERE[finding.handicap]
    return Story(f"{who} were {', and '.join(clauses)}.", _LESSONS[found[0].handicap] if ours and match.human else "")


def _troops_of(match: Match, fight: Fight, slots: Collection[int]) -> str:
    there = sorted(slot for slot in fight.parts if slot in slots)
    worst = max((fight.parts[slot].toll for slot in there), default=0)
    there = [slot for slot in there if 4 * fight.parts[slot].toll >= worst]
    if match.human in there:
        return "Your troops"
    if names := list(dict.fromkeys(match.names[slot] for slot in there if match.records[slot].is_seat)):
        return f"The troops of {listed(names)}"
    return "Neutral troops" if there == [NEUTRAL] else "The undead"


def _clause(
    match: Match, fight: Fight, finding: Finding, beaten: Collection[int], victors: Collection[int], of: str
) -> str:
    if finding.handicap == "outnumbered" and not finding.figures[1]:
        return "caught with no soldiers near"
    counters = fight.harm(beaten, victors).counters
    pairs = [(damage, victim, striker) for striker in counters for victim, damage in counters[striker].items()]
    pair = " by ".join(type_name(match.scenario.rules, kind) for kind in max(pairs)[1:]) if pairs else ""
    return _WERE[finding.handicap].format(*finding.figures, of=of, pair=pair)


def fight_in_short(match: Match, fight: Fight) -> str:
    losses = [
        f"{match.names[slot]} lost {counted(fight.lost([slot]).total(), 'squad')}"
        for slot in sorted(fight.parts)
        if fight.parts[slot].lost
    ]
    return f"Fight {whereabouts(match, *fight.place)}: {', '.join(losses) or 'nobody fell'}"


def deed_in_short(match: Match, deed: Deed) -> str:
    owner, by = match.names[deed.owner], match.names[deed.by]
    if deed.kind == "rising":
        return f"The dead rose {whereabouts(match, deed.x, deed.z)}"
    what = type_name(match.scenario.rules, deed.what)
    if deed.kind == "commander_fell":
        return f"{what} fell" + f" to {by}" * (deed.by != NEUTRAL)
    whose = "" if deed.owner == NEUTRAL else f" {'from' if deed.kind == 'captured' else 'of'} {owner}"
    return f"{by} {deed.kind} a {what.lower()}{whose}"


def _time(tick: int) -> str:
    return clock(tick / TICKS_PER_SECOND)
