"""What is to be measured, and how thoroughly."""

import os
from dataclasses import dataclass
from typing import Literal

from game.bots import REGULAR, Bot
from game.content.launch import Launch
from game.content.scenario import Scenario
from game.difficulty import NORMAL, PRESETS, Preset

Kind = Literal["ladder", "sweep"]
KINDS: tuple[Kind, ...] = ("ladder", "sweep")
SEEDS: dict[Kind, tuple[int, ...]] = {"ladder": (6, 10, 20), "sweep": (24, 48, 96)}
"""With fewer than six, no gap between two presets can be beyond chance."""
CONFIRMING = 12
LONGEST_MATCH = 1800
"""Seconds of game time. This and the first seed are the commands' too, so that they give the same figures."""
FIRST_SEED = 1
JOBS = os.cpu_count() or 1
USUAL_PACE = 4 / JOBS
"""A guess at the seconds of waiting for each match."""


@dataclass(frozen=True, eq=False)
class Subject:
    """It need not be on disk: matches are played from the text that the scenario holds."""

    scenario: Scenario
    roster: Launch | None = None
    """On a map, who sits where. Its presets and its seed are not used."""

    def is_same(self, other: "Subject") -> bool:
        return self.scenario.files == other.scenario.files and self._seating == other._seating

    @property
    def _seating(self) -> object:
        return self.roster and [seat.model_copy(update={"preset": None}) for seat in self.roster.seats]


@dataclass(frozen=True)
class Question:
    kind: Kind
    seeds: int
    bots: tuple[Bot, ...] = (REGULAR,)
    """A sweep has one."""
    vary: str | None = None
    """The path of the number that a sweep varies, on `preset`. None varies the enemy's material."""
    preset: Preset = NORMAL

    @property
    def matches(self) -> int:
        """At most."""
        return self.seeds * len(self.bots) * len(PRESETS) if self.kind == "ladder" else self.seeds + CONFIRMING
