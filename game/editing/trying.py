"""Plays work that need not be saved."""

from dataclasses import replace

from game.content.phases import schedule
from game.content.scenario import Scenario, scenario_from
from game.documents.errors import refusal
from game.editing.work import Work
from game.match import Match
from game.mission.state import CANCELLED
from game.sim.units import ticks

LEAST_NOTICE = ticks(5)


def scenario_of(work: Work) -> Scenario:
    """Raises `ContentError`."""
    if work.map.trouble and not work.map.unsaved:
        raise refusal(work.title, work.map.trouble, "map_path")
    return replace(scenario_from(*work.sources()), draft=True)


def skip_to_wave(match: Match, owner: int, index: int) -> None:
    """For a match that has not begun. That wave's warning sounds at once, and the later ones keep their distance.

    Those before it are called off, which counts as breaking them. The field and the clock are as at the start.
    """
    mission = match.scenario.mission
    assert mission
    planned = list(zip(schedule(mission), match.script.state.waves, strict=True))
    chosen, first = next((due, wave) for due, wave in planned if (due.owner, due.index) == (owner, index))
    lands = max(first.warning, LEAST_NOTICE)
    for due, wave in planned:
        if due.earliest < chosen.earliest:
            wave.status = CANCELLED
        elif wave is first or wave.due is not None:
            wave.due, wave.checkpoint = lands + ticks(due.earliest - chosen.earliest), None
