"""The state, the ground it stands on, and caches of both. A cache is never saved and never changes a result."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from game.content.rules import BUILDING_TYPES, RESOURCES
from game.sim.events import Events, Notice
from game.sim.sources import Sources
from game.sim.state import NEUTRAL, NOBODY, Buildings, SimState, Troops
from game.sim.stats import BARRACKS, BUILDING_SIGHT, GATE, SHRINE, TOWER_DAMAGE, WALL
from game.sim.table import Rows
from game.terrain.footprints import Footprint
from game.terrain.grid import BUILT, GATEPOST, PASSAGE, TILE, WalkGrid
from game.terrain.ground import Ground
from game.terrain.placing import Circle, Placer
from game.terrain.routes import Router

_WORD = (1 << 64) - 1


class Town:
    """The standing buildings, sorted by what they do."""

    def __init__(self, buildings: Buildings, owners: int) -> None:
        kind, standing = buildings.kind, buildings.health > 0
        finished, owned = standing & (buildings.unbuilt == 0), buildings.side > 0
        self.standing = np.flatnonzero(standing)
        self.finished = np.flatnonzero(finished)
        self.barracks = np.flatnonzero(finished & (kind == BARRACKS))
        self.capturable = np.flatnonzero(finished & ((kind == BARRACKS) | (kind == SHRINE) | (buildings.lasting > 0)))
        self.towers = np.flatnonzero(finished & owned & (TOWER_DAMAGE[kind] > 0))
        self.lookouts = np.flatnonzero(finished & owned & (BUILDING_SIGHT[kind] > 0))
        self.fair_game = np.flatnonzero(
            standing & owned & ~np.isin(kind, (BARRACKS, SHRINE, WALL, GATE)) & (buildings.lasting == 0)
        )
        """What troops attack without being told to."""
        self.counts = np.zeros((owners, len(BUILDING_TYPES)), np.int64)
        """Finished buildings, [slot, kind]."""
        np.add.at(self.counts, (buildings.owner[finished], kind[finished]), 1)

    @cached_property
    def income(self) -> np.ndarray:
        """Hundredths a second, [slot, resource]."""
        income = np.zeros((len(self.counts), len(RESOURCES)), np.int64)
        for kind in BUILDING_TYPES:
            counted = self.counts[:, kind.index]
            if kind.most_per_barracks:
                counted = np.minimum(counted, kind.most_per_barracks * self.counts[:, BARRACKS])
            for resource, rate in kind.income.items():
                income[:, RESOURCES.index(resource)] += counted * round(rate * 100)
        income[NEUTRAL] = 0
        return income


class World:
    def __init__(self, ground: Ground, state: SimState) -> None:
        self.ground, self.state = ground, state
        self.troops: Troops = state.troops
        self.buildings: Buildings = state.buildings
        self.events = Events()
        self.grid = WalkGrid(ground, state.prop_loads > 0)
        self.router = Router(self.grid)
        self.sources = Sources(ground)
        self.restamp(Footprint(0, 0, ground.width, ground.height))

    @cached_property
    def town(self) -> Town:
        return Town(self.buildings, len(self.state.owners))

    def buildings_changed(self) -> None:
        self.__dict__.pop("town", None)

    def notify(self, notice: Notice) -> None:
        self.events.notices.append(notice)

    def roll(self, below: int) -> int:
        """The next number from the match's one random stream (SplitMix64)."""
        self.state.random = mixed = (self.state.random + 0x9E3779B97F4A7C15) & _WORD
        mixed = ((mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9) & _WORD
        mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & _WORD
        return (mixed ^ mixed >> 31) % below

    def slot_of(self, owner_id: int) -> int | None:
        """A seat's slot."""
        return next(
            (slot for slot, owner in enumerate(self.state.owners) if owner.id == owner_id and owner.is_seat), None
        )

    def rows_of(self, ids: np.ndarray | tuple[int, ...] | list[int]) -> Rows:
        """The rows of those that still live, in order."""
        wanted = np.unique(np.asarray(ids, np.int64))
        rows = self.troops.id.searchsorted(wanted)
        rows = rows[rows < len(self.troops)]
        return rows[self.troops.id[rows] == wanted[: len(rows)]]

    def row_of(self, troop_id: int) -> int:
        row = int(self.troops.id.searchsorted(troop_id))
        return row if row < len(self.troops) and self.troops.id[row] == troop_id else NOBODY

    def troop_count(self, slot: int) -> int:
        return int(np.count_nonzero(self.troops.owner == slot))

    def owned(self, slot: int, kind: int) -> Rows:
        """One owner's finished buildings of one kind."""
        rows = self.town.finished
        return rows[(self.buildings.owner[rows] == slot) & (self.buildings.kind[rows] == kind)]

    def footprint(self, building: int) -> Footprint:
        held = self.buildings
        return Footprint(*(int(edge[building]) for edge in (held.left, held.top, held.right, held.bottom)))

    def doorsteps(self, buildings: Rows | int, x: np.ndarray, z: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The point of each footprint that is nearest to each (x, z)."""
        held = self.buildings
        return (
            np.minimum(np.maximum(x, held.left[buildings] * TILE), held.right[buildings] * TILE - 1),
            np.minimum(np.maximum(z, held.top[buildings] * TILE), held.bottom[buildings] * TILE - 1),
        )

    def buildings_in(self, area: Footprint) -> Rows:
        held = self.buildings
        across = (held.left < area.right) & (held.right > area.left)
        return np.flatnonzero(across & (held.top < area.bottom) & (held.bottom > area.top) & (held.health > 0))

    def placer(self, sleeping: Sequence[Circle] = (), others: tuple[np.ndarray, np.ndarray] | None = None) -> Placer:
        """`others` are the positions to keep clear of, if not those of the troops on the field."""
        camps = [self.footprint(building) for building in self.town.capturable.tolist()]
        return Placer(self.grid, *(others or (self.troops.x, self.troops.z)), camps, sleeping)

    def restamp(self, area: Footprint) -> None:
        """Rebuilds this part of the grid. Gates go last, so that no wall shuts a passage."""
        self.grid.clear(area)
        for building in sorted(self.buildings_in(area).tolist(), key=lambda row: self.buildings.kind[row] == GATE):
            kind, side = BUILDING_TYPES[self.buildings.kind[building]], int(self.buildings.side[building])
            stands_on = self.footprint(building)
            if kind.passage:
                self.grid.stamp(stands_on, GATEPOST + side, area)
                self.grid.stamp(stands_on.passage(kind.passage), PASSAGE + side, area)
            elif not kind.walkable and not self.buildings.sunken[building]:
                self.grid.stamp(stands_on, BUILT + side, area)
        self.buildings_changed()
