"""The whole state of a match: each layer's own, and the samples for graphs."""

from dataclasses import dataclass

import numpy as np

from game.ai.mind import Mind
from game.mission.state import ScriptState
from game.rules.ruleset import Ruleset
from game.sim.fog import widen_margin
from game.sim.state import SimState
from game.sim.stats import Stats, stats_of
from game.sim.table import Table
from game.sim.units import ticks

LAYOUT = 2
"""Raise it, and add to `storage/migration.py`, for a change to the state that defaults cannot bridge."""
SAMPLE_TICKS = ticks(5)
MOST_SAMPLES = 720
MEASURES = ("tick", "troops", "strength", "stock")


@dataclass(eq=False)
class MatchState:
    sim: SimState
    script: ScriptState
    minds: list[Mind]
    history: np.ndarray
    """[sample, slot, measure], with the measures of `MEASURES`. Stock is all five resources added up."""
    types: dict[str, list[str]]
    """What the numbers meant, when this was saved, in the columns that refer to each list of types."""
    layout: int = LAYOUT

    @property
    def tables(self) -> list[Table]:
        return [*self.sim.tables, *(mind.sightings for mind in self.minds)]

    def sample(self, stats: Stats) -> None:
        """A long match keeps every second sample, so that its graph stays the same size."""
        troops, slots = self.sim.troops, len(self.sim.owners)
        strength = np.bincount(troops.owner, stats.strength[troops.kind] * troops.health // troops.max_health, slots)
        measures = [
            np.full(slots, self.sim.tick),
            np.bincount(troops.owner, minlength=slots),
            strength,
            self.sim.stock.sum(axis=1),
        ]
        kept = self.history[::2] if len(self.history) >= MOST_SAMPLES else self.history
        self.history = np.concatenate([kept, np.array(measures, np.int64).T[None]])

    def adopt(self, rules: Ruleset) -> None:
        """A later version may add types, which shifts the numbers, or one that sees further than the fog allows for."""
        saved, self.types = self.types, types_of(rules)
        for table in self.tables:
            for name, declared in table.COLUMNS.items():
                if declared.refers in self.types:
                    numbers = [self.types[declared.refers].index(each) for each in saved[declared.refers]]
                    getattr(table, name)[:] = np.array(numbers)[getattr(table, name)]
        troops = self.sim.troops
        np.copyto(troops.reach, stats_of(rules).reach[troops.kind], where=troops.reach == 0)
        widen_margin(self.sim, stats_of(rules))


def types_of(rules: Ruleset) -> dict[str, list[str]]:
    return {"troop types": [*rules.troops], "building types": [*rules.buildings], "nations": [*rules.nations]}
