"""Warnings about content that loads but will not play as its author means. Each pass yields (where, what to do)."""

from game.content.scenario import Scenario
from game.documents.errors import Problem
from game.playtest.compare import Comparison, compare_presets
from game.playtest.lint import events, objectives, presets, reach
from game.playtest.lint.reach import moved_spawns
from game.playtest.slips import likely_slips

PASSES = (
    presets.same_as_neighbour,
    presets.same_waves,
    presets.eaten_bonus,
    presets.opponents_without_a_team,
    presets.unset_dials,
    reach.cut_off_entry_points,
    reach.blocked_route,
    reach.cut_off_seats,
    reach.cut_off_objectives,
    objectives.too_few_phases,
    objectives.no_commander_to_kill,
    objectives.unknown_zones,
    objectives.too_few_structures,
    objectives.too_little_time,
    events.never_fire,
    events.fire_at_once,
    events.idle_events,
    events.idle_actions,
    events.no_camp_to_use,
    events.cut_off_targets,
    events.scaled_gifts,
    events.cut_off_spawns,
)


def lint(scenario: Scenario, *, skirmish: bool = True, comparison: Comparison | None = None) -> list[Problem]:
    """The scenario must be playable. A map that is not for `skirmish` is only checked for its spawns."""
    comparison = comparison or compare_presets(scenario)
    own_file, map_file = str(scenario.sources[0].path), str(scenario.sources[-1].path)
    passes = PASSES if scenario.mission or skirmish else ()
    return [
        *likely_slips(scenario, comparison.ground),
        *(Problem(own_file, where, cause, fatal=False) for each in passes for where, cause in each(comparison)),
        *(Problem(map_file, where, cause, fatal=False) for where, cause in moved_spawns(comparison)),
    ]
