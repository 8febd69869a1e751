"""The whole state of a match: each layer's own, and the samples for graphs."""

from dataclasses import dataclass, field

import numpy as np

from game.ai.mind import Mind
from game.content.rules import BUILDINGS, TROOPS
from game.mission.state import ScriptState
from game.sim.state import SimState
from game.sim.stats import STRENGTH, ticks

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
    troop_types: list[str] = field(default_factory=lambda: list(TROOPS))
    """What the numbers in the `kind` columns meant when this was saved."""
    building_types: list[str] = field(default_factory=lambda: list(BUILDINGS))

    def sample(self) -> None:
        """A long match keeps every second sample, so that its graph stays the same size."""
        troops, slots = self.sim.troops, len(self.sim.owners)
        strength = np.bincount(troops.owner, STRENGTH[troops.kind] * troops.health // troops.max_health, slots)
        measures = [
            np.full(slots, self.sim.tick),
            np.bincount(troops.owner, minlength=slots),
            strength,
            self.sim.stock.sum(axis=1),
        ]
        kept = self.history[::2] if len(self.history) >= MOST_SAMPLES else self.history
        self.history = np.concatenate([kept, np.array(measures, np.int64).T[None]])

    def adopt_current_types(self) -> None:
        for table, saved, known in (
            (self.sim.troops, self.troop_types, TROOPS),
            (self.sim.buildings, self.building_types, BUILDINGS),
        ):
            table.kind[:] = np.array([known[name].index for name in saved])[table.kind]
        self.troop_types, self.building_types = list(TROOPS), list(BUILDINGS)
