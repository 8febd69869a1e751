"""Questions about troops and buildings, which the whole world and a side's view of it answer alike."""

from functools import cached_property

import numpy as np

from game.rules.ruleset import Ruleset
from game.sim.state import NOBODY, Buildings, Owner, Troops
from game.sim.stats import stats_of
from game.sim.table import Rows
from game.sim.town import Town
from game.terrain.footprints import Footprint
from game.terrain.grid import TILE


class Census:
    troops: Troops
    buildings: Buildings

    def __init__(self, rules: Ruleset, owners: list[Owner]) -> None:
        self.rules, self.tuning, self.stats, self._slots = rules, rules.tuning, stats_of(rules), len(owners)
        self._seats = {owner.id: slot for slot, owner in enumerate(owners) if owner.is_seat}

    @cached_property
    def town(self) -> Town:
        return Town(self.buildings, self._slots, self.stats)

    def rows_of(self, ids: np.ndarray | tuple[int, ...] | list[int]) -> Rows:
        """The rows of those that still live, in order."""
        wanted = np.array(sorted(set(np.asarray(ids).tolist())), np.int64)
        rows = self.troops.id.searchsorted(wanted)
        rows = rows[rows < len(self.troops)]
        return rows[self.troops.id[rows] == wanted[: len(rows)]]

    def row_of(self, troop_id: int) -> int:
        row = int(self.troops.id.searchsorted(troop_id))
        return row if row < len(self.troops) and self.troops.id[row] == troop_id else NOBODY

    def slot_of(self, owner_id: int) -> int | None:
        """A seat's slot."""
        return self._seats.get(owner_id)

    def troop_count(self, slot: int) -> int:
        return int(np.count_nonzero(self.troops.owner == slot))

    def owned(self, slot: int, kinds: np.ndarray) -> Rows:
        """One owner's finished buildings, given a mask of the types such as `stats.camp`."""
        rows = self.town.of_kinds(kinds)
        return rows[self.buildings.owner[rows] == slot]

    def stands(self, building: int) -> bool:
        return 0 <= building < len(self.buildings) and bool(self.buildings.health[building] > 0)

    def footprint(self, building: int) -> Footprint:
        held = self.buildings
        return Footprint(
            held.left.item(building), held.top.item(building), held.right.item(building), held.bottom.item(building)
        )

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
        return (across & (held.top < area.bottom) & (held.bottom > area.top) & (held.health > 0)).nonzero()[0]

    def sides_struck(self, strikers: Rows) -> np.ndarray:
        """The side of the troop or the building that each is set on."""
        sides, sites = self.troops.side[self.troops.target[strikers]], self.troops.site[strikers]
        if len(razing := (sites >= 0).nonzero()[0]):
            sides[razing] = self.buildings.side[sites[razing]]
        return sides
