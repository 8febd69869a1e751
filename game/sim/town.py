"""The standing buildings, sorted by what they do."""

from functools import cached_property

import numpy as np

from game.sim.state import NEUTRAL, Buildings
from game.sim.stats import Stats
from game.sim.table import Rows


class Town:
    def __init__(self, buildings: Buildings, owners: int, stats: Stats) -> None:
        self._buildings, self._owners, self._stats = buildings, owners, stats
        standing = buildings.health > 0
        self.standing = standing.nonzero()[0]
        self.finished = (standing & (buildings.unbuilt == 0)).nonzero()[0]

    def of_kinds(self, kinds: np.ndarray) -> Rows:
        """The finished ones, given a mask of the types."""
        return self.finished[kinds[self._buildings.kind[self.finished]]]

    @cached_property
    def camps(self) -> Rows:
        return self.of_kinds(self._stats.camp)

    @cached_property
    def capturable(self) -> Rows:
        held, rows = self._buildings, self.finished
        return rows[self._stats.capturable[held.kind[rows]] | (held.lasting[rows] > 0)]

    @cached_property
    def towers(self) -> Rows:
        return self._owned(self.of_kinds(self._stats.tower_damage > 0))

    @cached_property
    def cursed(self) -> list[int]:
        return self._owned(self.of_kinds(self._stats.cursed)).tolist()

    @cached_property
    def lookouts(self) -> Rows:
        return self._owned(self.of_kinds(self._stats.building_sight > 0))

    @cached_property
    def fair_game(self) -> Rows:
        """What troops attack without being told to."""
        stats, held, rows = self._stats, self._buildings, self._owned(self.standing)
        spared = stats.capturable | stats.shrine | stats.wall | stats.gate
        return rows[~spared[held.kind[rows]] & (held.lasting[rows] == 0) & (held.planned[rows] == 0)]

    @cached_property
    def counts(self) -> np.ndarray:
        """Finished buildings, [slot, kind]."""
        held, kinds = self._buildings, len(self._stats.camp)
        cells = held.owner[self.finished] * kinds + held.kind[self.finished]
        return np.bincount(cells, minlength=self._owners * kinds).reshape(self._owners, kinds)

    def count(self, slot: int, kinds: np.ndarray) -> int:
        return sum(self.counts[slot][kinds].tolist())

    @cached_property
    def income(self) -> np.ndarray:
        """Hundredths a second, [slot, resource]."""
        stats, held, counts, camps = self._stats, self._buildings, self.counts.copy(), self.camps
        # Gold comes from the map's own camps, so ground is worth taking. A built one pays only in place of them all.
        placed = np.bincount(held.owner[camps], held.authored[camps], self._owners)
        for camp in camps[held.authored[camps] == 0].tolist():
            counts[held.owner[camp], held.kind[camp]] -= placed[held.owner[camp]] > 0
            placed[held.owner[camp]] += 1
        most = (counts @ stats.camp)[:, None] * stats.most_per_camp
        income = np.where(stats.most_per_camp > 0, np.minimum(counts, most), counts) @ stats.income
        income[NEUTRAL] = 0
        return income

    def _owned(self, rows: Rows) -> Rows:
        return rows[self._buildings.side[rows] > 0]
