"""What one side may know. The AI and the picture are given this, and never the world."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.content.colours import Colour
from game.rules.types import Nation
from game.sim import fog
from game.sim.census import Census
from game.sim.economy.recruiting import committed_troops
from game.sim.economy.treasury import incomes
from game.sim.events import Events, Notice
from game.sim.state import NOBODY, Buildings, Task, Troops
from game.sim.table import Seen, Table
from game.sim.ways import Ways
from game.sim.world import World

_TOLD_TO_ALL = frozenset(
    {"collapsed", "eliminated", "wave_warning", "wave_landed", "wave_broken", "rising", "message", "ended"}
)
_TOLD_IF_SEEN = frozenset({"razed", "built", "routed", "rallied", "ability"})
_TOLD_IF_EXPLORED = frozenset({"captured", "commander_fell", "zone_cleared", "zone_purified"})
_UNKNOWN, _FOUND, _SEEN, _OWN = range(4)
"""How well a side knows a troop or a building."""


class Banner(NamedTuple):
    """What everyone knows of an owner."""

    id: int
    side: int
    team: int | None
    control: str
    nation: Nation
    colour: Colour
    collapsed: bool
    is_seat: bool
    bot: str


class Upgrades(NamedTuple):
    bought: tuple[str, ...]
    in_hand: str
    ready_at: int


class View(Census):
    """Good until the next tick or order; ask `Match.view` again after either. With no `side`, it hides nothing.

    `troops` holds the side's own and those in sight, so its rows are not the world's: keep ids. `buildings` keeps the
    world's rows, each as last seen, and one that is unknown has no health. Where the map's camps and shrines began is
    common knowledge. Whatever may not be known reads as its column's default.
    """

    def __init__(self, world: World, side: int | None) -> None:
        super().__init__(world.rules, world.state.owners)
        self._world, self._state, self.side = world, world.state, side
        self.tick, self.cap, self.ground, self.sources = world.state.tick, world.state.cap, world.ground, world.sources
        self.on_offer = world.state.on_offer

    @cached_property
    def owners(self) -> list[Banner]:
        nations = self.rules.nations
        return [
            Banner(
                each.id,
                each.side,
                each.team,
                each.control,
                nations[each.nation],
                each.colour,
                each.collapsed,
                each.is_seat,
                each.bot,
            )
            for each in self._state.owners
        ]

    @cached_property
    def troops(self) -> Troops:  # type: ignore[override]
        troops = self._world.troops
        if self.side is None:
            return troops
        known = (troops.side == self.side) | self.sees(troops.x, troops.z) & (troops.hidden == 0)
        acquaintance = np.where(troops.side[known] == self.side, _OWN, _SEEN)
        shown = Troops.holding(_censored(Troops, troops.data.compress(known, axis=1), acquaintance))
        shown.renumber("troops", known)
        return shown

    def refresh_troops(self) -> None:
        """After an order that can have changed nothing else that is kept here."""
        self.__dict__.pop("troops", None)

    @cached_property
    def in_sight(self) -> np.ndarray:
        """For each building. A side always sees its own, and never a site that another has only planned."""
        buildings = self._world.buildings
        return self.sees(buildings.x, buildings.z) & (buildings.planned == 0) | self.is_friend(buildings.side)

    @cached_property
    def buildings(self) -> Buildings:  # type: ignore[override]
        true, stats, state = self._world.buildings, self.stats, self._state
        if self.side is None:
            return true
        holder, fogged = state.remembered[self.side], ~self.in_sight
        recalled = fogged & (holder != NOBODY)
        landmark = (true.authored > 0) & (stats.capturable[true.kind] | (true.lasting > 0))
        acquaintance = np.where(
            fogged, np.where(recalled | landmark, _FOUND, _UNKNOWN), np.where(true.side == self.side, _OWN, _SEEN)
        )
        shown = Buildings.holding(_censored(Buildings, true.data.copy(), acquaintance))
        if len(rows := recalled.nonzero()[0]):
            sides, nations = np.array([(each.side, each.nation.index) for each in self.owners]).T
            owner, kind = holder[rows], true.kind[rows]
            shown.owner[rows], shown.side[rows], shown.health[rows] = owner, sides[owner], stats.building_health[kind]
            shown.nation[rows] = np.where(owner == true.owner[rows], true.nation[rows], nations[owner])
            shown.unbuilt[rows] = state.remembered_sites[self.side, rows] * stats.build_ticks[kind]
        return shown

    @cached_property
    def props_standing(self) -> np.ndarray:
        return self._state.prop_loads > 0 if self.side is None else ~self._state.props_seen_gone[self.side]

    @cached_property
    def ways(self) -> Ways:
        return Ways(self._world, self.props_standing)

    def loads_left(self, prop: int) -> int | None:
        """None while it is out of sight, where another side may be taking them."""
        return int(self._state.prop_loads[prop]) if self.sees(self.sources.x[prop], self.sources.z[prop]) else None

    def sees(self, x: np.ndarray | int, z: np.ndarray | int) -> np.ndarray:
        return np.ones(np.shape(x), bool) if self.side is None else fog.sees(self._state, self.side, x, z)

    def has_explored(self, x: np.ndarray | int, z: np.ndarray | int) -> np.ndarray:
        return np.ones(np.shape(x), bool) if self.side is None else fog.has_explored(self._state, self.side, x, z)

    def is_friend(self, sides: np.ndarray) -> np.ndarray:
        """Everyone is, to a view with no side."""
        return np.ones(len(sides), bool) if self.side is None else sides == self.side

    def fog_cells(self, rows: np.ndarray, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Whether each is visible, and explored. Cell [j, i] covers tiles from (2i, 2j), and may be off the map."""
        state, side = self._state, self.side or 0
        visible, explored = (
            plane[side].take(rows + state.fog_margin, 0, mode="clip").take(columns + state.fog_margin, 1, mode="clip")
            for plane in (state.visible, state.explored)
        )
        return visible, explored

    def stock(self, slot: int) -> np.ndarray:
        """Another side's reads as empty, as do its `gathered`, its queues and its tasks."""
        return self._state.stock[slot] * self._may_know(slot)

    def gathered(self, slot: int) -> np.ndarray:
        return self._state.gathered[slot] * self._may_know(slot)

    def income(self, slot: int) -> tuple[np.ndarray, int]:
        """Hundredths a second: of each resource, and of the gold that upkeep has already taken from that."""
        earned, upkeep = incomes(self._world)
        return earned[slot] * self._may_know(slot), int(upkeep[slot]) * self._may_know(slot)

    def upgrades(self, slot: int) -> Upgrades:
        owner = self._state.owners[slot]
        known = self._may_know(slot)
        return Upgrades(tuple(owner.upgrades), owner.upgrading, owner.upgraded_at) if known else Upgrades((), "", 0)

    def committed_troops(self, slot: int) -> int:
        return committed_troops(self._world, slot) if self._may_know(slot) else self.troop_count(slot)

    def queue(self, building: int) -> Sequence[str]:
        known = self._may_know(int(self._world.buildings.owner[building]))
        return tuple(self._state.recruiting.get(building, ())) if known else ()

    @property
    def troops_with_tasks(self) -> list[int]:
        """The ids of those, among any that it may know this of, that have orders waiting."""
        return [troop for troop in self._state.tasks if self.tasks(troop)]

    def tasks(self, troop_id: int) -> Sequence[Task]:
        row = self._world.row_of(troop_id)
        known = row != NOBODY and self._may_know(int(self._world.troops.owner[row]))
        return tuple(self._state.tasks.get(troop_id, ())) if known else ()

    def witnessed(self, events: Events) -> Events:
        """What the side sees or is told of the tick just played. A missile is seen where it lands."""
        if self.side is None:
            return events
        own = np.array([owner.side == self.side for owner in self._state.owners])
        return Events(
            [blows.only(self.sees(blows.at_x, blows.at_z) | own[blows.victim_owner]) for blows in events.blows],
            [fallen.only(self.sees(fallen.x, fallen.z) | own[fallen.owner]) for fallen in events.fallen],
            self.troops.id[self.rows_of(events.risen)].tolist() if events.risen else [],
            list(filter(self._is_told, events.notices)),
        )

    def _is_told(self, notice: Notice) -> bool:
        if notice.kind in _TOLD_TO_ALL or any(
            slot != NOBODY and self._may_know(slot) for slot in (notice.owner, notice.by)
        ):
            return True
        if notice.kind in _TOLD_IF_SEEN:
            return bool(self.sees(notice.x, notice.z))
        return notice.kind in _TOLD_IF_EXPLORED and bool(self.has_explored(notice.x, notice.z))

    def _may_know(self, slot: int) -> bool:
        return self.side in (None, self._state.owners[slot].side)


def _censored(table: type[Troops | Buildings], data: np.ndarray, acquaintance: np.ndarray) -> np.ndarray:
    """Puts defaults, in place, for what may not be known of each row."""
    np.copyto(data, table.DEFAULTS, where=_SECRETS[table].take(acquaintance, axis=1))
    return data


def _secrets(table: type[Table]) -> np.ndarray:
    """[column, acquaintance]."""
    needed = {Seen.ONCE_FOUND: _FOUND, Seen.IN_SIGHT: _SEEN, Seen.NEVER: _OWN}
    return np.array([np.arange(_OWN + 1) < needed[declared.seen] for declared in table.COLUMNS.values()])


_SECRETS = {table: _secrets(table) for table in (Troops, Buildings)}
