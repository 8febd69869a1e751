"""The state, its rules, its ground, and caches of them. A cache is never saved and never changes a result."""

from collections.abc import Sequence

import numpy as np

from game.rules.ruleset import Ruleset
from game.sim.census import Census
from game.sim.events import Events, Notice
from game.sim.sources import Sources
from game.sim.state import SimState
from game.terrain.footprints import Footprint
from game.terrain.grid import BUILT, GATEPOST, PASSAGE, WalkGrid
from game.terrain.ground import Ground
from game.terrain.placing import Circle, Placer
from game.terrain.routes import Router


class World(Census):
    def __init__(self, rules: Ruleset, ground: Ground, state: SimState) -> None:
        super().__init__(rules, state.owners)
        self.ground, self.state = ground, state
        self.troops, self.buildings = state.troops, state.buildings
        self.events = Events()
        self.grid = WalkGrid(ground, state.prop_loads > 0)
        self.router = Router(self.grid)
        self.sources = Sources(ground)
        self.restamp(Footprint(0, 0, ground.width, ground.height))

    def buildings_changed(self) -> None:
        self.__dict__.pop("town", None)

    def notify(self, notice: Notice) -> None:
        self.events.notices.append(notice)

    def placer(self, sleeping: Sequence[Circle] = (), others: tuple[np.ndarray, np.ndarray] | None = None) -> Placer:
        """`others` are the positions to keep clear of, if not those of the troops on the field."""
        camps = [self.footprint(building) for building in self.town.capturable.tolist()]
        return Placer(self.grid, *(others or (self.troops.x, self.troops.z)), camps, sleeping)

    def restamp(self, area: Footprint) -> None:
        """Rebuilds this part of the grid. Gates go last, so that no wall shuts a passage."""
        self.grid.clear(area)
        for building in sorted(
            self.buildings_in(area).tolist(), key=lambda row: self.stats.gate[self.buildings.kind[row]]
        ):
            kind, side = self.rules.building_types[self.buildings.kind[building]], int(self.buildings.side[building])
            stands_on = self.footprint(building)
            if kind.passage:
                self.grid.stamp(stands_on, GATEPOST + side, area)
                self.grid.stamp(stands_on.passage(kind.passage), PASSAGE + side, area)
            elif not kind.walkable and not self.buildings.sunken[building]:
                self.grid.stamp(stands_on, BUILT + side, area)
        self.buildings_changed()
