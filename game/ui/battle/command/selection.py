"""What the player has selected, and the control groups."""

from collections.abc import Iterable

import numpy as np

from game.sim.state import IDLE, NOBODY
from game.sim.table import Rows
from game.sim.view import View
from game.ui.viewport.stage import Stage

Chosen = tuple[tuple[int, ...], tuple[int, ...]]
"""Troops by id, and buildings by row. One of the two is empty."""


class Selection:
    """Troops, or buildings, or one source. What is someone else's is selected alone, to be inspected."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._human = stage, stage.match.human
        self.troops: tuple[int, ...] = ()
        self.buildings: tuple[int, ...] = ()
        self.source: int | None = None
        self.groups: dict[int, Chosen] = stage.match.control_groups
        self.changes = 0
        """Counts the player's choices, so that whatever belonged to the last one can be dropped."""
        self._rows: tuple[np.ndarray, tuple[int, ...], Rows, Rows] | None = None
        self._checked: tuple[View, int] | None = None

    @property
    def view(self) -> View:
        return self._stage.view

    @property
    def rows(self) -> Rows:
        return self._find_rows()[0]

    @property
    def own_rows(self) -> Rows:
        return self._find_rows()[1]

    def _find_rows(self) -> tuple[Rows, Rows]:
        """The panels ask many times a frame, and rows hold for as long as the view does."""
        ids = self.view.troops.id
        if self._rows is None or self._rows[0] is not ids or self._rows[1] != self.troops:
            rows = self.view.rows_of(self.troops)
            self._rows = ids, self.troops, rows, self._own(rows)
        return self._rows[2:]

    @property
    def chosen(self) -> Chosen:
        return self.troops, self.buildings

    @property
    def own_buildings(self) -> tuple[int, ...]:
        return self._own_buildings(self.buildings)

    def working(self, kinds: np.ndarray) -> list[int]:
        """The player's finished buildings among those selected, given a mask of the types such as `stats.recruits`."""
        buildings = self.view.buildings
        return [row for row in self.own_buildings if kinds[buildings.kind[row]] and not buildings.unbuilt[row]]

    @property
    def towers(self) -> list[int]:
        return self.working(self.view.stats.tower_damage > 0)

    def clear(self) -> None:
        self._choose(((), ()))

    def choose_troops(self, ids: Iterable[int], adding: bool = False) -> None:
        """Of a mixed crowd, the player's own are taken."""
        rows = self.view.rows_of(list(ids))
        own = np.union1d(self._own(rows), self.own_rows) if adding else self._own(rows)
        self._choose((self._ids(own if len(own) else rows[:1]), ()))

    def toggle_troop(self, troop: int) -> None:
        if troop in self.troops:
            self._choose((tuple(other for other in self.troops if other != troop), ()))
        else:
            self.choose_troops([troop], adding=True)

    def choose_alike(self, troop: int, adding: bool) -> None:
        """Every troop in the window of this one's type and owner."""
        troops, row = self.view.troops, self.view.row_of(troop)
        shown = self.view.rows_of(self._stage.picture.troops_in(self._stage.app.surface.get_rect()))
        alike = shown[(troops.kind[shown] == troops.kind[row]) & (troops.owner[shown] == troops.owner[row])]
        self.choose_troops(self._ids(alike) if troops.owner[row] == self._human else [troop], adding)

    def choose_buildings(self, rows: Iterable[int], adding: bool = False) -> None:
        """Of several, the player's own are taken."""
        rows = list(rows)
        own = self._own_buildings(sorted({*rows, *self.buildings} if adding else set(rows)))
        self._choose(((), own or tuple(rows[:1])))

    def toggle_building(self, building: int) -> None:
        if building in self.buildings:
            self._choose(((), tuple(other for other in self.buildings if other != building)))
        else:
            self.choose_buildings([building], adding=True)

    def choose_buildings_alike(self, building: int, adding: bool) -> None:
        """Every building of this one's type and owner, in the window or not, so that all camps can recruit as one."""
        buildings = self.view.buildings
        alike = (buildings.kind == buildings.kind[building]) & (buildings.owner == buildings.owner[building])
        self.choose_buildings([building, *np.flatnonzero(alike & (buildings.health > 0)).tolist()], adding)

    def choose_source(self, source: int) -> None:
        self.clear()
        self.source = source
        self._stage.app.sound.play("select")

    def choose_and_find(self, chosen: Chosen) -> None:
        """Selects; asked again for what is already selected, it goes there."""
        if chosen == self.chosen:
            self.centre()
        self._choose(chosen)

    def centre(self) -> None:
        troops, buildings, rows = self.view.troops, self.view.buildings, self.rows
        if len(rows):
            # The squad nearest the middle, as the middle of a scattered group may be empty ground.
            x, z = troops.x[rows], troops.z[rows]
            middle = np.hypot(x - np.median(x), z - np.median(z)).argmin()
            self._stage.look_at(x[middle], z[middle])
        elif self.buildings:
            self._stage.look_at(buildings.x[self.buildings[0]], buildings.z[self.buildings[0]])
        elif self.source is not None:
            self._stage.look_at(self.view.sources.x[self.source], self.view.sources.z[self.source])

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

    def next_building(self, buildings: list[int], every: bool = False) -> None:
        last = self.buildings[0] if len(self.buildings) == 1 else NOBODY
        following = next((building for building in buildings if building > last), buildings[0])
        self.choose_and_find(((), tuple(buildings) if every else (following,)))

    def set_group(self, digit: int, adding: bool) -> bool:
        """Returns whether there was anything of the player's to put in it."""
        troops, buildings = self._ids(self.own_rows), self.own_buildings
        earlier = self.groups.get(digit, ((), ())) if adding else ((), ())
        if troops:
            self.groups[digit] = tuple(sorted({*troops, *earlier[0]})), ()
        elif buildings:
            self.groups[digit] = (), tuple(sorted({*buildings, *earlier[1]}))
        return bool(troops or buildings)

    def recall_group(self, digit: int) -> None:
        self._choose(self.groups[digit])

    def forget_the_lost(self) -> None:
        """Drops whatever has died, fallen, run out, gone out of sight or been taken from among the player's own."""
        view = self.view
        if self._checked == (view, self.changes):
            return
        self._checked, self.troops = (view, self.changes), self._ids(self.rows)
        standing = tuple(filter(view.stands, self.buildings))
        self.buildings = self._own_buildings(standing) or standing[:1]
        if self.source is not None and not view.sources.remains(self.source, view.props_standing):
            self.source = None
        # The player's groups last while another seat's view is shown.
        whole = self._stage.match.view(None)
        for digit, (members, buildings) in list(self.groups.items()):
            living = tuple(whole.troops.id[whole.rows_of(members)].tolist()) if members else ()
            held = tuple(row for row in buildings if whole.stands(row) and whole.buildings.owner[row] == self._human)
            if living or held:
                self.groups[digit] = living, held
            else:
                del self.groups[digit]

    def _choose(self, chosen: Chosen) -> None:
        (self.troops, self.buildings), self.source = chosen, None
        self.changes += 1
        if self.troops or self.buildings:
            self._stage.app.sound.play("select")

    def _own_buildings(self, rows: Iterable[int]) -> tuple[int, ...]:
        return tuple(row for row in rows if self.view.buildings.owner[row] == self._human)

    def _own(self, rows: Rows) -> Rows:
        return rows[self.view.troops.owner[rows] == self._human]

    def _own_ids(self, wanted: np.ndarray) -> tuple[int, ...]:
        return self._ids(self._own(np.flatnonzero(wanted)))

    def _ids(self, rows: Rows) -> tuple[int, ...]:
        return tuple(self.view.troops.id[rows].tolist())
