"""Passes about files that say something other than their author is likely to mean. They need no match set up."""

from collections import Counter
from collections.abc import Iterator

from game.content import conditions as kinds
from game.content.missions import MissionFile
from game.content.phases import ScheduledWave, schedule
from game.content.scenario import Scenario
from game.documents.errors import quoted
from game.mission.objective_text import player_has_commander
from game.phrases import clock
from game.rules.stock import RESOURCES

Findings = Iterator[tuple[str, str]]
"""A JSON path, and what is wrong there with its remedy."""


def zones_with_one_id(scenario: Scenario) -> Findings:
    seen: Counter[str] = Counter()
    for index, zone in enumerate(scenario.map.undead_zones):
        seen[zone.id.lower()] += 1
        if seen[zone.id.lower()] == 2:
            cause = (
                f"two zones have the id {quoted(zone.id)}, and an objective can mean only the first. Rename this one."
            )
            yield f"undead_zones[{index}].id", cause


def zones_owned_by_a_seat(scenario: Scenario) -> Findings:
    for index, zone in enumerate(scenario.map.undead_zones):
        if zone.owner_id in scenario.seats:
            yield (
                f"undead_zones[{index}].owner_id",
                f"{zone.owner_id} is a seat's number, but the undead fight every seat, and reports would count them "
                "as that seat's. Use a number of their own, such as 99.",
            )


def rafts(scenario: Scenario) -> Findings:
    if scenario.map.rafts:
        yield "rafts", "Muster has no ferries. A raft on a river is played as a narrow ford, open to every troop."


def allies_without_the_player(scenario: Scenario, mission: MissionFile) -> Findings:
    """Opponents often share team 1 while the player has none, so a team alone does not show a friend."""
    player, teams = mission.player_setup, {setup.team_id for setup in mission.ai_setups}
    nations = {setup.nation for setup in mission.ai_setups}
    for index, setup in enumerate(mission.ai_setups):
        called_so = setup.id.lower().startswith(("ally", "allie", "friend")) or setup.id.lower().endswith("_ally")
        kin = bool(player.nation) and setup.nation == player.nation
        stands_apart = len(teams) > 1 and (setup.team_id == 1 or (kin and len(nations) > 1))
        likely = called_so or (player.team_id <= 0 and (stands_apart or (kin and setup.team_id == 1)))
        if likely and 0 < setup.team_id != player.team_id:
            yield (
                f"ai_setups[{index}].team_id",
                f"the player is not in team {setup.team_id}, so this owner is an enemy. For an ally, write "
                f'"team_id": {setup.team_id} in player_setup too; for an enemy, give the player a team of their own.',
            )


def waves_after_the_end(scenario: Scenario, mission: MissionFile) -> Findings:
    limit = min((loss.duration for loss in mission.losses if isinstance(loss, kinds.TimeLimit)), default=None)
    ends = [] if limit is None else [(limit, "time_limit ends the mission")]
    if survivals := [win.duration for win in mission.wins if isinstance(win, kinds.SurviveDuration)]:
        if mission.victory_mode == "any":
            ends.append((min(survivals), "survive_duration wins the mission"))
        elif len(survivals) == len(mission.wins):
            ends.append((max(survivals), "survive_duration wins the mission"))
    end, ending = min(ends, default=(None, ""))
    for due in (due for due in schedule(mission) if end is not None and due.earliest >= end):
        lands = f"lands at {clock(due.earliest)}{' at the earliest' * due.follows}"
        if end == limit and (goal := _needed_for(mission, due)):
            yield due.path, f"{goal} needs this wave broken, but it {lands}, and {ending} at {clock(end or 0)}."
        else:
            yield due.path, f"this wave never comes: it {lands}, and {ending} at {clock(end or 0)}."


def _needed_for(mission: MissionFile, due: ScheduledWave) -> str | None:
    for win in mission.wins if due.phase is not None else ():
        if isinstance(win, kinds.DestroyAllEnemies) or (
            isinstance(win, kinds.SurviveWaves) and (due.phase or 0) < win.count
        ):
            return win.type
    return None


def no_commander_to_lose(scenario: Scenario, mission: MissionFile) -> Findings:
    for index, loss in enumerate(mission.defeat_conditions):
        if isinstance(loss, kinds.LoseCommander) and not player_has_commander(scenario):
            yield (
                f"defeat_conditions[{index}]",
                "lose_commander can never happen: the player has no commander. "
                "Add one to the map's spawns or to starting_units.",
            )


def inherited_stock(scenario: Scenario, mission: MissionFile) -> Findings:
    player, usual = mission.player_setup, scenario.map.starting_resources
    stock = player.starting_resources
    given = [name for name in RESOURCES if getattr(stock, name) and getattr(stock, name) != getattr(usual, name)]
    heirs = {
        index: names
        for index, setup in enumerate(mission.ai_setups)
        if not 0 < setup.team_id == player.team_id
        and (names := [name for name in given if name not in setup.starting_resources.model_fields_set])
    }
    for index, names in list(heirs.items())[:1]:
        others = f" (and {len(heirs) - 1} more)" * (len(heirs) > 1)
        amounts = ", ".join(f"{getattr(stock, name):,} {name}" for name in names)
        yield (
            "player_setup.starting_resources",
            f"the enemy ai_setups[{index}]{others} inherits the player's {amounts}"
            f"{', and presets scale it' * mission.ai_setups[index].difficulty_scaling}. "
            "Give each enemy starting_resources of its own.",
        )
