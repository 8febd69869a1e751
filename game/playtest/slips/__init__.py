"""The warnings that every way into a match shows. Unlike the lint, they are quick enough for that."""

from game.content.scenario import Scenario
from game.documents.errors import MOST_PROBLEMS, Problem
from game.playtest.slips import convoy, meaning, siting
from game.terrain.ground import Ground

MAP_PASSES = (meaning.zones_with_one_id, meaning.zones_owned_by_a_seat, meaning.rafts)
MISSION_PASSES = (
    meaning.allies_without_the_player,
    meaning.waves_after_the_end,
    meaning.no_commander_to_lose,
    meaning.inherited_stock,
    convoy.unknown_checkpoints,
    convoy.too_few_wagons,
    convoy.odd_route,
)
GROUND_PASSES = (siting.moved_forces, siting.misplaced_buildings, siting.stray_fords, siting.stray_cells)


def likely_slips(scenario: Scenario, ground: Ground) -> list[Problem]:
    own_file, map_file = str(scenario.sources[0].path), str(scenario.sources[-1].path)
    found = [(map_file, *finding) for each in MAP_PASSES for finding in each(scenario)]
    if mission := scenario.mission:
        found += [(own_file, *finding) for each in MISSION_PASSES for finding in each(scenario, mission)]
    found += [finding for each in GROUND_PASSES for finding in each(scenario, ground)]
    return [Problem(*finding, fatal=False) for finding in found[:MOST_PROBLEMS]]


def all_warnings(scenario: Scenario, ground: Ground) -> list[Problem]:
    return [*scenario.warnings, *likely_slips(scenario, ground)]
