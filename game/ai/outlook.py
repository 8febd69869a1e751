"""What one seat knows at the moment it thinks: its own things, what its team sees, and what it remembers."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import sqrt
from typing import Any

import numpy as np

from game.ai.mind import Matter, Mind
from game.arrays import among, some
from game.mission.intel import Intel
from game.rules.skills import Skill
from game.sim.nearby import within
from game.sim.orders import Order, OrderKind
from game.sim.state import FREE, NOBODY, WILD
from game.sim.table import Rows
from game.sim.units import ticks, units
from game.sim.view import View
from game.terrain.grid import gait_of

Spot = tuple[int, int]
BURST = ticks(8)
"""It may give at once the orders that it could keep up over so long."""
SCREEN = units(24)
"""How far from its middle a watched place reaches."""


def distance(a: Spot, b: Spot) -> int:
    return int(sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2))


def towards(start: Spot, end: Spot, length: int) -> Spot:
    share = length / max(distance(start, end), 1)
    return start[0] + int((end[0] - start[0]) * share), start[1] + int((end[1] - start[1]) * share)


class Outlook:
    """It has a player's means and no others: a view to `look` at, the script's `intel`, and a door to `submit` to."""

    def __init__(
        self, look: Callable[[], View], intel: Intel, mind: Mind, submit: Callable[[Order], str | None]
    ) -> None:
        self._look, self.intel, self.mind, self._submit = look, intel, mind, submit
        self.view = view = look()
        troops, stats = view.troops, view.stats
        self._ids, self._x, self._z = troops.id, troops.x, troops.z
        """No order changes these, so they spare it a fresh look at the troops after each."""
        self.slot, self.tick, self.owner, self.habits = mind.slot, view.tick, view.owners[mind.slot], view.tuning.ai
        self.side, self.orders_given = self.owner.side, 0
        self.skill: Skill = getattr(self.habits.skills, self.owner.bot)
        self.look_ticks = max(round(mind.think_ticks * self.skill.reaction), 1)
        self.on_a_mission = intel.in_a_mission and intel.is_the_player
        """Whether this is the stand-in, playing for a mission's objectives."""
        self.all_in = not intel.in_a_mission and self.tick >= ticks(self.habits.all_in_after)
        own = ((troops.owner == self.slot) & (troops.scripted == 0)).nonzero()[0]
        kinds = troops.kind[own]
        self.soldiers, self.builders = own[stats.soldier[kinds]], own[stats.builds[kinds]]
        self.commanders = own[stats.commander[kinds]]
        self.strangers = (troops.side != self.side).nonzero()[0]
        self.foes = self._watched(self.strangers[troops.running[self.strangers] == 0], own)
        """Those in sight that still fight, in the places that it is watching."""
        self.camps = view.owned(self.slot, stats.camp)
        self.stock = view.stock(self.slot)
        self.strengths = (stats.strength[troops.kind] * np.sqrt(troops.health / stats.health[troops.kind])).astype(
            np.int64
        )
        """Each troop's worth in a fight. A wounded squad hits as hard as a whole one, so it falls with the root."""

    def _watched(self, foes: Rows, own: Rows) -> Rows:
        """It looks first where enemies are nearest to its army, and seats' troops before the wild."""
        if len(foes) <= self.skill.places_watched or not len(own):
            return foes
        x, z, watched = self._x[foes], self._z[foes], np.zeros(len(foes), bool)
        if max(np.ptp(x), np.ptp(z)) * 3 < SCREEN * 2:
            return foes
        army, troops = self.middle(self.soldiers if len(self.soldiers) else own), self.view.troops
        harmless = (troops.side[foes] == WILD) * 1 + (troops.action[foes] == FREE)
        urgent_first = np.lexsort((abs(x - army[0]) + abs(z - army[1]), harmless))
        for _ in range(self.skill.places_watched):
            if not len(urgent_first := urgent_first[~watched[urgent_first]]):
                break
            watched |= within(x, z, x[urgent_first[0]], z[urgent_first[0]], SCREEN)
        return foes[watched]

    @property
    def has_hands(self) -> bool:
        """Whether it may give an order that could wait. Any beyond that put off its next thought."""
        return self.mind.hands_free_at < 100 * (self.tick + BURST)

    def order(self, kind: OrderKind, rows: Rows | Sequence[int] = (), at: Spot = (0, 0), **details: Any) -> bool:
        """Whether it was accepted. No order adds a troop or moves the fog, so rows hold from one view to the next."""
        ids = tuple(self._ids[rows].tolist()) if len(rows) else ()
        # The authored dial slows its hands as much as its thoughts.
        each = (
            100 * ticks(60) * self.mind.think_ticks // (self.skill.orders_a_minute * ticks(self.habits.think_seconds))
        )
        self.mind.hands_free_at = max(self.mind.hands_free_at, 100 * self.tick) + each
        self.orders_given += 1
        if self._submit(Order(kind, self.owner.id, ids, *at, **details)) is not None:
            return False
        self.view = self._look()
        self.stock = self.view.stock(self.slot)
        if kind == "build":
            self.__dict__.pop("believed_sides", None)
        return True

    def troop_at(self, row: int) -> Spot:
        return self._x.item(row), self._z.item(row)

    def building_at(self, building: int) -> Spot:
        return self.view.ways.on_map(self.view.buildings.x.item(building), self.view.buildings.z.item(building))

    def near(self, rows: Rows, spot: Spot, reach: int) -> Rows:
        return rows[within(self._x[rows], self._z[rows], *spot, reach)] if len(rows) else rows

    def nearest(self, rows: Rows, spot: Spot) -> int:
        dx, dz = self._x[rows] - spot[0], self._z[rows] - spot[1]
        return int(rows[(dx * dx + dz * dz).argmin()])

    def middle(self, rows: Rows) -> Spot:
        """Where the troop nearest a group's centre stands."""
        centre = sum(self._x[rows].tolist()) // len(rows), sum(self._z[rows].tolist()) // len(rows)
        return self.troop_at(self.nearest(rows, centre))

    def strength(self, rows: Rows) -> int:
        return sum(self.strengths[rows].tolist())

    def can_reach(self, walker: int, start: Spot, goal: Spot, tiles: int, breaching: bool = True) -> bool:
        """Whether a troop like this one could get from the start to within so many tiles of the goal."""
        return self.view.ways.can_reach(int(self.view.troops.gait[walker]), start, goal, tiles, breaching)

    def connected(self, rows: Rows, spot: Spot) -> Rows:
        """Those not cut off from a troop at `spot` by the ground or by their own walls."""
        return rows[self.view.ways.connected(gait_of(self.side, heavy=False), self._x[rows], self._z[rows], spot)]

    def shuns(self, matter: Matter, number: int = 0) -> bool:
        return self.mind.shunned.get(matter, {}).get(number, 0) > self.tick

    def shun(self, matter: Matter, number: int = 0, *, seconds: float) -> None:
        still = {held: until for held, until in self.mind.shunned.get(matter, {}).items() if until > self.tick}
        self.mind.shunned[matter] = still | {number: self.tick + ticks(seconds)}

    @cached_property
    def home(self) -> Spot:
        """Its camp; with none, where it began, or the tail of its convoy."""
        camp = self.intel.camps[self.slot]
        if not len(self.camps) and self.intel.wagons and len(wagons := self.view.rows_of(self.intel.wagons)):
            return self.troop_at(wagons[-1])
        return min(map(self.building_at, self.camps.tolist()), key=lambda spot: distance(spot, camp), default=camp)

    @cached_property
    def enemy_camps(self) -> list[Spot]:
        """Where hostile seats began, nearest first."""
        owners = self.view.owners
        camps = [
            camp
            for slot, camp in self.intel.camps.items()
            if owners[slot].side != self.side and not owners[slot].collapsed
        ]
        return sorted(camps, key=lambda camp: distance(camp, self.home))

    @cached_property
    def believed_sides(self) -> np.ndarray:
        """Who holds each building, as far as this side knows; NOBODY for one that is unknown or gone."""
        view, buildings = self.view, self.view.buildings
        holders = np.where(buildings.health > 0, buildings.owner, NOBODY)
        # A landmark on ground that it has yet to explore is taken to be as it began.
        if len(landmarks := ((holders == NOBODY) & (buildings.authored > 0)).nonzero()[0]):
            landmarks = landmarks[~view.has_explored(buildings.x[landmarks], buildings.z[landmarks])]
            holders[landmarks] = buildings.first_owner[landmarks]
        return np.array([WILD if owner.collapsed else owner.side for owner in view.owners] + [NOBODY])[holders]

    def known_towers(self, friendly: bool = False) -> Rows:
        towers = self.view.stats.tower_damage[self.view.buildings.kind].nonzero()[0]
        if not len(towers):
            return towers
        sides = self.believed_sides[towers]
        return towers[(sides == self.side) if friendly else (sides > WILD) & (sides != self.side)]

    def towers_near(self, spot: Spot, friendly: bool = False) -> int:
        """The strength of the towers known to cover a place."""
        if not len(towers := self.known_towers(friendly)):
            return 0
        buildings, stats = self.view.buildings, self.view.stats
        kinds = buildings.kind[towers]
        covering = within(buildings.x[towers], buildings.z[towers], *spot, stats.tower_range[kinds] + units(2))
        return sum(stats.tower_strength[kinds[covering]].tolist())

    @property
    def half_the_truce_is_over(self) -> bool:
        return self.tick * 2 >= self.mind.truce_until

    def remember(self) -> None:
        """Notes its camps and those in sight, and forgets the long unseen and guards whose post is empty."""
        troops, seen, foes, habits = self.view.troops, self.mind.sightings, self.strangers, self.habits
        self.mind.camps_held = sorted({*self.mind.camps_held, *self.camps.tolist()})
        if len(seen):
            age, watched = self.tick - seen.tick, self.view.sees(seen.x, seen.z)
            stale = np.where(seen.side == WILD, watched, age > ticks(habits.forgets_after))
            if self.on_a_mission:
                stale &= watched | (seen.side == WILD) | (age > ticks(habits.remembers_garrisons))
            if len(foes):
                stale |= among(seen.id, troops.id[foes])
            if some(stale):
                seen.keep(~stale)
        if len(foes):
            armies = (np.bincount(troops.side[foes]) >= habits.good_look).nonzero()[0].tolist()
            self.mind.army_seen |= dict.fromkeys(armies, self.tick)
            seen.append(
                len(foes),
                id=troops.id[foes],
                kind=troops.kind[foes],
                side=troops.side[foes],
                x=troops.x[foes],
                z=troops.z[foes],
                strength=self.strengths[foes],
                tick=self.tick,
            )
