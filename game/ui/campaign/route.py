"""A campaign as a route of stops on the war table: where each stands, and whether it can be played."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from game.content.campaigns import Campaign, Chapter
from game.content.scenario import Scenario
from game.difficulty import Challenge, Preset, scenario_challenge
from game.phrases import name_from_id
from game.storage.progress import Standing, standings

State = Literal["locked", "open", "won", "unavailable"]
Place = tuple[float, float]
"""Across and down the chart, 0 to 1."""

CHART_SHAPE = (16, 10)
_LEAST_DISTANCE = 0.8
"""Between two stops, on a chart of CHART_SHAPE."""
_OLD_ROAD = (
    (0.2, 0.62),
    (0.33, 0.41),
    (0.49, 0.26),
    (0.64, 0.21),
    (0.74, 0.39),
    (0.86, 0.5),
    (0.78, 0.68),
    (0.6, 0.78),
)
_REGIONS = {
    "cisalpine": (0.64, 0.21),
    "gaul": (0.47, 0.25),
    "alps": (0.56, 0.17),
    "etruria": (0.7, 0.32),
    "rome": (0.74, 0.41),
    "latium": (0.74, 0.41),
    "apulia": (0.86, 0.45),
    "campania": (0.79, 0.46),
    "sicily": (0.79, 0.68),
    "sardinia": (0.63, 0.53),
    "iberia": (0.22, 0.52),
    "spain": (0.22, 0.52),
    "new_carthage": (0.32, 0.69),
    "carthage": (0.65, 0.76),
    "numidia": (0.48, 0.79),
}


@dataclass(frozen=True)
class Stop:
    chapter: Chapter
    place: Place
    state: State
    scenario: Scenario | None
    fault: str
    best: Preset | None

    @property
    def title(self) -> str:
        return self.scenario.title if self.scenario else name_from_id(self.chapter.mission_id)

    @property
    def challenge(self) -> Challenge | None:
        return scenario_challenge(self.chapter.difficulty_modifier)

    @property
    def obstacle(self) -> str | None:
        if self.state == "unavailable":
            return f"It cannot be played: {self.fault.splitlines()[0]}."
        return "Win the mission before this one first." if self.state == "locked" else None


def route_of(campaign: Campaign, best: dict[str, Preset]) -> list[Stop]:
    """`best` holds the best preset of each mission won, by its reference."""
    return [
        Stop(standing.chapter, place, _state_of(standing), standing.scenario, standing.problem, standing.best)
        for standing, place in zip(standings(campaign, best), places_of(campaign.chapters), strict=True)
    ]


def _state_of(standing: Standing) -> State:
    if standing.scenario is None:
        return "unavailable"
    return "won" if standing.best else "open" if standing.unlocked else "locked"


def places_of(chapters: Sequence[Chapter]) -> list[Place]:
    """A chapter with no position stands in its region if the chart has it, else along the road from Spain to Africa."""
    taken = [(chapter.position.x, chapter.position.z) for chapter in chapters if chapter.position]
    places = []
    for number, chapter in enumerate(chapters):
        if chapter.position:
            places.append((chapter.position.x, chapter.position.z))
            continue
        region = chapter.world_region_id.lower()
        named = (place for name, place in _REGIONS.items() if name in region)
        places.append(_clear_of(taken, next(named, _along_the_road(number / max(len(chapters) - 1, 1)))))
        taken.append(places[-1])
    return places


def _along_the_road(share: float) -> Place:
    across, down = (np.interp(share, np.linspace(0, 1, len(_OLD_ROAD)), axis) for axis in zip(*_OLD_ROAD, strict=True))
    return float(across), float(down)


def _clear_of(taken: list[Place], wanted: Place) -> Place:
    """The first free place on a spiral that leaves `wanted` eastwards, or `wanted` if the chart is full."""
    width, height = CHART_SHAPE
    for step in range(200):
        radius, angle = _LEAST_DISTANCE * 1.01 * math.ceil(step / 8), (step - 1) * math.tau / 8
        x, z = wanted[0] + radius * math.cos(angle) / width, wanted[1] + radius * math.sin(angle) / height
        apart = (math.hypot((x - other[0]) * width, (z - other[1]) * height) >= _LEAST_DISTANCE for other in taken)
        if 0.05 < x < 0.95 and 0.05 < z < 0.95 and all(apart):
            return x, z
    return wanted
