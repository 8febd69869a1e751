"""The state, its rules, its ground, and caches of them. A cache is never saved and never changes a result."""

from collections.abc import Sequence

import numpy as np

from game.rules.ruleset import Ruleset
from game.sim.census import Census
from game.sim.events import Events, Notice
from game.sim.sources import Sources
from game.sim.state import SimState
from game.sim.table import Rows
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
        self.watched_by_buildings: np.ndarray | None = None
        """Their share of `state.visible`, which the fog keeps until one of them changes."""
        self.grid = WalkGrid(ground, state.prop_loads > 0)
        self.router = Router(self.grid)
        self.sources = Sources(ground)
        skirting = self.troops.skirting.copy()
        self.restamp(Footprint(0, 0, ground.width, ground.height))
        self.troops.skirting[:] = skirting
        self.fords = np.concatenate([[(1.0, 1.0, 0.0)], ground.fords]).T
        """Speed, exposure and cold, each by `grid.ford`."""

    def buildings_changed(self) -> None:
        self.__dict__.pop("town", None)
        self.watched_by_buildings = None

    def notify(self, notice: Notice) -> None:
        self.events.notices.append(notice)

    def placer(self, sleeping: Sequence[Circle] = (), others: tuple[np.ndarray, np.ndarray] | None = None) -> Placer:
        """`others` are the positions to keep clear of, if not those of the troops on the field."""
        camps = [self.footprint(building) for building in self.town.capturable.tolist()]
        return Placer(self.grid, *(others or (self.troops.x, self.troops.z)), camps, sleeping)

    def buildings_in(self, area: Footprint) -> Rows:
        """Those that are on the ground, which a site is not while it is only planned."""
        rows = super().buildings_in(area)
        return rows[self.buildings.planned[rows] == 0]

    def restamp(self, area: Footprint) -> None:
        """Rebuilds this part of the grid. A gate opens no wall until it is finished, and then no wall shuts it."""
        self.grid.clear(area)
        self.troops.skirting[:] = (self.troops.step_x | self.troops.step_z) != 0
        rows = self.buildings_in(area)
        turns = self.stats.gate[self.buildings.kind[rows]] * np.where(self.buildings.unbuilt[rows] > 0, -1, 1)
        for building in rows[turns.argsort(kind="stable")].tolist():
            kind, side = self.rules.building_types[self.buildings.kind[building]], int(self.buildings.side[building])
            stands_on = self.footprint(building)
            if kind.passage:
                self.grid.stamp(stands_on, GATEPOST + side, area)
                self.grid.stamp(stands_on.passage(kind.passage), PASSAGE + side, area)
            elif not kind.walkable and not self.buildings.sunken[building]:
                self.grid.stamp(stands_on, BUILT + side, area)
        self.buildings_changed()
