"""A scenario's map and forces, and the deaths that are marked on that map."""

import base64
import io
from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt

from game.content.launch import Launch
from game.content.scenario import Scenario
from game.difficulty import Preset
from game.forces.seating import SeatPlan
from game.lab.ladder.standings import Ladder
from game.lab.ladder.why.inquest import Inquest, deciding_turn
from game.mission.objective_text import describe
from game.mission.verdict import win_conditions
from game.phrases import clock
from game.playtest.compare import compare_launches
from game.playtest.landmarks import Landmark, LandmarkKind

SIDE = 480
"""The map's longer side, in the units of its drawing."""
_PIXELS = 900
_LARGEST_GRAVE = 15
_SIGNS: dict[LandmarkKind, str] = {"entry": "W", "help": "+", "zone": "Z", "objective": "★", "free": "F", "mine": "M"}


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    size: float
    style: str
    hint: str


class Battlefield:
    def __init__(self, scenario: Scenario, launches: dict[Preset, Launch]) -> None:
        self.forces = compare_launches(scenario, launches)
        first, ground = self.forces.deployments[0], self.forces.ground
        self.seats: tuple[SeatPlan, ...] = first.plan.seats
        self.goals = [describe(goal, scenario) for goal in win_conditions(first.script)]
        self.landmarks = [mark for mark in first.landmarks if mark.kind != "region"]
        self.scale = SIDE / max(ground.width, ground.height)
        self.width, self.height = round(ground.width * self.scale, 1), round(ground.height * self.scale, 1)

    @classmethod
    def of(cls, ladder: Ladder, scenario: Scenario) -> "Battlefield":
        """As it was set up for the presets on which a match was played. There must be one."""
        own = [result.bout for result in ladder.results if result.bout.launch.scenario == scenario.reference]
        launches = {bout.preset: bout.launch for bout in own}
        return cls(scenario, {each: launches[each] for each in ladder.presets if each in launches})

    def picture(self) -> str:
        """As a data URI."""
        import pygame  # late, because the command's workers import this module

        from game.render.preview import map_picture

        file = io.BytesIO()
        pygame.image.save(
            map_picture(self.forces.ground, self.forces.scenario.map.biome, (_PIXELS, _PIXELS)), file, "jpg"
        )
        return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"

    def along(self, tiles: float) -> float:
        return round((tiles + 0.5) * self.scale, 1)

    @staticmethod
    def sign(mark: Landmark) -> str:
        return mark.stamp or _SIGNS.get(mark.kind, "")

    @property
    def legend(self) -> list[tuple[str, str]]:
        """Each sign, and what it stands for."""
        return list(dict.fromkeys((self.sign(mark), mark.label) for mark in self.landmarks))

    def deaths(self, inquest: Inquest) -> Iterator[Spot]:
        """A mark's area stands for the dead. The largest come first, so that they hide none."""
        counts = [
            (dead, side, place)
            for place, both in inquest.deaths.items()
            for dead, side in zip(both, ("own", "enemy"), strict=True)
        ]
        most = max((dead for dead, *_ in counts), default=1)
        for dead, side, (x, z) in sorted((each for each in counts if each[0]), reverse=True):
            size = max(_LARGEST_GRAVE * sqrt(dead / most), 1.5)
            own, enemy = inquest.deaths[x, z]
            hint = f"At x {x}, z {z}: {own} of the bot's side, {enemy} of the enemy"
            yield Spot(self.along(x), self.along(z), round(size, 1), side, hint)
        for match in inquest.lost:
            if turn := deciding_turn(match):
                hint = f"Seed {match.seed} turned here at {clock(turn.seconds)}"
                yield Spot(self.along(turn.x), self.along(turn.z), 5, "turn", hint)
