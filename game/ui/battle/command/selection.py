"""What the player has selected, and the control groups."""

from collections.abc import Iterable

import numpy as np

from game.sim.state import IDLE, NOBODY
from game.sim.table import Rows
from game.sim.view import View
from game.ui.viewport.stage import Stage

Chosen = tuple[tuple[int, ...], int | None]


class Selection:
    """Troops by id, or one building by row. Someone else's troop is selected alone, to be inspected."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._human = stage, stage.match.human
        self.troops: tuple[int, ...] = ()
        self.building: int | None = None
        self.groups: dict[int, Chosen] = stage.match.control_groups
        self.changes = 0
        """Counts the player's choices, so that whatever belonged to the last one can be dropped."""
        self._rows: tuple[np.ndarray, tuple[int, ...], Rows] | None = None

    @property
    def view(self) -> View:
        return self._stage.view

    @property
    def rows(self) -> Rows:
        """The panels ask many times a frame, and rows hold for as long as the view does."""
        ids = self.view.troops.id
        if self._rows is None or self._rows[0] is not ids or self._rows[1] != self.troops:
            self._rows = ids, self.troops, self.view.rows_of(self.troops)
        return self._rows[2]

    @property
    def own_rows(self) -> Rows:
        return self._own(self.rows)

    @property
    def own_building(self) -> int | None:
        mine = self.building is not None and self.view.buildings.owner[self.building] == self._human
        return self.building if mine else None

    def clear(self) -> None:
        self.troops, self.building = (), None
        self.changes += 1

    def choose_troops(self, ids: Iterable[int], adding: bool = False) -> None:
        """Of a mixed crowd, the player's own are taken."""
        rows = self.view.rows_of(list(ids))
        own = np.union1d(self._own(rows), self.own_rows) if adding else self._own(rows)
        self._choose((self._ids(own if len(own) else rows[:1]), None))

    def toggle_troop(self, troop: int) -> None:
        if troop in self.troops:
            self._choose((tuple(other for other in self.troops if other != troop), None))
        else:
            self.choose_troops([troop], adding=True)

    def choose_alike(self, troop: int, adding: bool) -> None:
        """Every troop in the window of this one's type and owner."""
        troops, row = self.view.troops, self.view.row_of(troop)
        shown = self.view.rows_of(self._stage.picture.troops_in(self._stage.app.surface.get_rect()))
        alike = shown[(troops.kind[shown] == troops.kind[row]) & (troops.owner[shown] == troops.owner[row])]
        self.choose_troops(self._ids(alike) if troops.owner[row] == self._human else [troop], adding)

    def choose_building(self, building: int) -> None:
        self._choose(((), building))

    def choose_and_find(self, chosen: Chosen) -> None:
        """Selects; asked again for what is already selected, it goes there."""
        if chosen == (self.troops, self.building):
            self.centre()
        self._choose(chosen)

    def centre(self) -> None:
        troops, buildings, rows = self.view.troops, self.view.buildings, self.rows
        if len(rows):
            # The squad nearest the middle, as the middle of a scattered group may be empty ground.
            x, z = troops.x[rows], troops.z[rows]
            middle = np.hypot(x - np.median(x), z - np.median(z)).argmin()
            self._stage.look_at(x[middle], z[middle])
        elif self.building is not None:
            self._stage.look_at(buildings.x[self.building], buildings.z[self.building])

    def army(self) -> tuple[int, ...]:
        """Without the commander, who is too dear to send in by accident."""
        return self._own_ids(self.view.stats.soldier[self.view.troops.kind])

    def commanders(self) -> tuple[int, ...]:
        return self._own_ids(self.view.stats.commander[self.view.troops.kind])

    def idle_builders(self) -> tuple[int, ...]:
        troops = self.view.troops
        return self._own_ids((self.view.stats.builds[troops.kind]) & (troops.order == IDLE))

    def next_idle_builder(self, every: bool) -> None:
        idle, last = self.idle_builders(), self.troops[0] if len(self.troops) == 1 else NOBODY
        self.choose_troops(idle if every else [next((troop for troop in idle if troop > last), idle[0])])
        self.centre()

    def next_building(self, buildings: list[int]) -> None:
        last = NOBODY if self.building is None else self.building
        self.choose_and_find(((), next((building for building in buildings if building > last), buildings[0])))

    def set_group(self, digit: int, adding: bool) -> bool:
        """Returns whether there was anything of the player's to put in it."""
        troops, earlier = self._ids(self.own_rows), self.groups.get(digit, ((), None))[0] if adding else ()
        if troops or self.own_building is not None:
            self.groups[digit] = (tuple(sorted({*troops, *earlier})), None) if troops else ((), self.building)
        return bool(troops) or self.own_building is not None

    def recall_group(self, digit: int) -> None:
        self._choose(self.groups[digit])

    def forget_the_lost(self) -> None:
        """Drops whatever has died, fallen or gone out of sight."""
        self.troops = self._ids(self.rows)
        if self.building is not None and not self.view.stands(self.building):
            self.building = None
        # The player's groups last while another seat's view is shown.
        view = self._stage.match.view(None)
        for digit, (members, building) in list(self.groups.items()):
            living = tuple(view.troops.id[view.rows_of(members)].tolist())
            if living or (building is not None and view.stands(building)):
                self.groups[digit] = living, building
            else:
                del self.groups[digit]

    def _choose(self, chosen: Chosen) -> None:
        self.troops, self.building = chosen
        self.changes += 1
        if self.troops or self.building is not None:
            self._stage.app.sound.play("select")

    def _own(self, rows: Rows) -> Rows:
        return rows[self.view.troops.owner[rows] == self._human]

    def _own_ids(self, wanted: np.ndarray) -> tuple[int, ...]:
        return self._ids(self._own(np.flatnonzero(wanted)))

    def _ids(self, rows: Rows) -> tuple[int, ...]:
        return tuple(self.view.troops.id[rows].tolist())
