"""What the passes share."""

from collections.abc import Iterator
from typing import TypeVar

from game.content.conditions import Condition
from game.difficulty import NORMAL
from game.mission.state import Script
from game.mission.verdict import win_conditions
from game.playtest.compare import Comparison

Kind = TypeVar("Kind", bound=Condition)

PLAYER = 1
"""The slot of the lowest seat."""


def as_written(comparison: Comparison) -> Script:
    return comparison.deployments[NORMAL.rank].script


def goals(comparison: Comparison, kind: type[Kind]) -> Iterator[tuple[str, Kind]]:
    """Each victory condition, optional objective and stage of this kind, with its JSON path."""
    mission = comparison.scenario.mission
    listed: list[tuple[str, Condition]] = [("victory", goal) for goal in win_conditions(as_written(comparison))]
    if mission:
        lists = {
            "victory_conditions": mission.wins,
            "optional_objectives": mission.optional_objectives,
            "stages": mission.stages,
        }
        listed = [(f"{key}[{index}]", goal) for key, each in lists.items() for index, goal in enumerate(each)]
    return ((where, goal) for where, goal in listed if isinstance(goal, kind))
