"""What the player has selected, and the control groups."""

from collections.abc import Iterable

import numpy as np

from game.sim.fog import sees
from game.sim.state import IDLE, NOBODY
from game.sim.stats import ARMED, BUILDER, COMMANDER, HEALER
from game.sim.table import Rows
from game.ui.battle.stage import Stage

Chosen = tuple[tuple[int, ...], int | None]


class Selection:
    """Troops by id, or one building by row. Someone else's troop is selected alone, to be inspected."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._world, self._human = stage, stage.match.world, stage.match.human
        self.troops: tuple[int, ...] = ()
        self.building: int | None = None
        self.groups: dict[int, Chosen] = stage.match.control_groups
        self.changes = 0
        """Counts the player's choices, so that whatever belonged to the last one can be dropped."""
        self._rows: tuple[np.ndarray, tuple[int, ...], Rows] | None = None

    @property
    def rows(self) -> Rows:
        """The panels ask many times a frame, and rows shift only when troops come or go."""
        ids = self._world.troops.id
        if self._rows is None or self._rows[0] is not ids or self._rows[1] != self.troops:
            self._rows = ids, self.troops, self._world.rows_of(self.troops)
        return self._rows[2]

    @property
    def own_rows(self) -> Rows:
        return self._own(self.rows)

    @property
    def own_building(self) -> int | None:
        mine = self.building is not None and self._world.buildings.owner[self.building] == self._human
        return self.building if mine else None

    def clear(self) -> None:
        self.troops, self.building = (), None
        self.changes += 1

    def choose_troops(self, ids: Iterable[int], adding: bool = False) -> None:
        """Of a mixed crowd, the player's own are taken."""
        rows = self._world.rows_of(list(ids))
        own = np.union1d(self._own(rows), self.own_rows) if adding else self._own(rows)
        self._choose((self._ids(own if len(own) else rows[:1]), None))

    def toggle_troop(self, troop: int) -> None:
        if troop in self.troops:
            self._choose((tuple(other for other in self.troops if other != troop), None))
        else:
            self.choose_troops([troop], adding=True)

    def choose_alike(self, troop: int, adding: bool) -> None:
        """Every troop in the window of this one's type and owner."""
        troops, row = self._world.troops, self._world.row_of(troop)
        shown = self._world.rows_of(self._stage.view.troops_in(self._stage.app.surface.get_rect()))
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
        troops, buildings, rows = self._world.troops, self._world.buildings, self.rows
        if len(rows):
            # The squad nearest the middle, as the middle of a scattered group may be empty ground.
            x, z = troops.x[rows], troops.z[rows]
            middle = np.hypot(x - np.median(x), z - np.median(z)).argmin()
            self._stage.look_at(x[middle], z[middle])
        elif self.building is not None:
            self._stage.look_at(buildings.x[self.building], buildings.z[self.building])

    def army(self) -> tuple[int, ...]:
        """Without the commander, whose death loses the battle."""
        kind = self._world.troops.kind
        return self._own_ids(((ARMED[kind] & (kind != BUILDER)) | (kind == HEALER)) & ~COMMANDER[kind])

    def commanders(self) -> tuple[int, ...]:
        return self._own_ids(COMMANDER[self._world.troops.kind])

    def idle_builders(self) -> tuple[int, ...]:
        troops = self._world.troops
        return self._own_ids((troops.kind == BUILDER) & (troops.order == IDLE))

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
        world, viewer, rows = self._world, self._stage.viewer, self.rows
        troops, buildings = world.troops, world.buildings
        if viewer is not None:
            rows = rows[(troops.side[rows] == viewer) | sees(world.state, viewer, troops.x[rows], troops.z[rows])]
        self.troops = self._ids(rows)
        if self.building is not None and self.believed_owner(self.building) == NOBODY:
            self.building = None
        for digit, (members, building) in list(self.groups.items()):
            living = self._ids(world.rows_of(members))
            if living or (building is not None and buildings.health[building] > 0):
                self.groups[digit] = living, building
            else:
                del self.groups[digit]

    def in_sight(self, building: int) -> bool:
        buildings, viewer = self._world.buildings, self._stage.viewer
        return viewer in (None, buildings.side[building]) or bool(
            sees(self._world.state, viewer or 0, buildings.x[building], buildings.z[building])
        )

    def believed_owner(self, building: int) -> int:
        """The slot that held it when last seen; NOBODY if it is not known to stand."""
        buildings = self._world.buildings
        if self.in_sight(building):
            return int(buildings.owner[building]) if buildings.health[building] > 0 else NOBODY
        return int(self._world.state.remembered[self._stage.viewer, building])

    def _choose(self, chosen: Chosen) -> None:
        self.troops, self.building = chosen
        self.changes += 1
        if self.troops or self.building is not None:
            self._stage.app.sound.play("select")

    def _own(self, rows: Rows) -> Rows:
        return rows[self._world.troops.owner[rows] == self._human]

    def _own_ids(self, wanted: np.ndarray) -> tuple[int, ...]:
        return self._ids(self._own(np.flatnonzero(wanted)))

    def _ids(self, rows: Rows) -> tuple[int, ...]:
        return tuple(self._world.troops.id[rows].tolist())
