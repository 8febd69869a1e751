"""What the passes share."""

from collections.abc import Iterator

from game.content.objectives import Condition
from game.difficulty import NORMAL
from game.mission.state import Script
from game.mission.verdict import win_conditions
from game.playtest.compare import Comparison

Findings = Iterator[tuple[str, str]]
"""A JSON path, and what is wrong there with its remedy."""
PLAYER = 1
"""The slot of the lowest seat."""


def as_written(comparison: Comparison) -> Script:
    return comparison.deployments[NORMAL.rank].script


def goals(comparison: Comparison, *kinds: str) -> Iterator[tuple[str, Condition]]:
    """Each victory condition, optional objective and stage of these kinds, with its JSON path."""
    mission = comparison.scenario.mission
    listed: list[tuple[str, Condition]] = [("victory", goal) for goal in win_conditions(as_written(comparison))]
    if mission:
        lists = {
            "victory_conditions": mission.wins,
            "optional_objectives": mission.optional_objectives,
            "stages": mission.stages,
        }
        listed = [(f"{key}[{index}]", goal) for key, each in lists.items() for index, goal in enumerate(each)]
    return ((where, goal) for where, goal in listed if goal.type in kinds)
