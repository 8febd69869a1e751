"""What one seat knows at the moment it thinks: its own things, what its team sees, and what it remembers."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from game.ai.mind import Mind
from game.content.rules import TROOP_TYPES
from game.mission.state import Script
from game.sim.commands import give
from game.sim.fog import has_explored, sees
from game.sim.nearby import within
from game.sim.orders import Order, OrderKind
from game.sim.state import NOBODY, WILD
from game.sim.stats import BARRACKS, BUILDER, CIVILIAN, COMMANDER, HEALTH, SHRINE, STRENGTH, TOWER_DAMAGE, ticks, units
from game.sim.table import Rows
from game.terrain.grid import gait_of

Spot = tuple[int, int]

BODIES = ("foot", "bows", "cavalry", "siege", "elephant")
BODY_OF = np.array([BODIES.index("bows" if kind.body == "foot" and kind.ranged else kind.body) for kind in TROOP_TYPES])
FORGETS_AFTER = ticks(150)
REMEMBERS_GARRISONS = ticks(600)
GOOD_LOOK = 5
TOWER_STRENGTH = 130
TOWER_COVER = units(20)
_SOLDIER = ~COMMANDER
_SOLDIER[[BUILDER, CIVILIAN]] = False


def distance(a: Spot, b: Spot) -> int:
    return int(np.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2))


def towards(start: Spot, end: Spot, length: int) -> Spot:
    share = length / max(distance(start, end), 1)
    return start[0] + int((end[0] - start[0]) * share), start[1] + int((end[1] - start[1]) * share)


class Outlook:
    def __init__(self, script: Script, mind: Mind) -> None:
        self.script, self.mind, self.world = script, mind, script.world
        world, troops = script.world, script.world.troops
        self.slot, self.tick, self.owner = mind.slot, world.state.tick, world.state.owners[mind.slot]
        self.side = self.owner.side
        self.on_a_mission = script.scenario.mission is not None and self.slot == script.human
        """Whether this is the stand-in, playing for a mission's objectives."""
        self.stock = world.state.stock[self.slot]
        own = ((troops.owner == self.slot) & (troops.scripted == 0)).nonzero()[0]
        kinds = troops.kind[own]
        self.soldiers, self.builders, self.commanders = (
            own[_SOLDIER[kinds]],
            own[kinds == BUILDER],
            own[COMMANDER[kinds]],
        )
        self.foes = ((troops.side != self.side) & sees(world.state, self.side, troops.x, troops.z)).nonzero()[0]
        self.barracks = world.owned(self.slot, BARRACKS)
        self.strengths = (STRENGTH[troops.kind] * np.sqrt(troops.health / HEALTH[troops.kind])).astype(np.int64)
        """Each troop's worth in a fight. A wounded squad hits as hard as a whole one, so it falls with the root."""

    def order(self, kind: OrderKind, rows: Rows | Sequence[int] = (), at: Spot = (0, 0), **details: Any) -> bool:
        """Gives an order as a player would, and says whether it was accepted."""
        ids = tuple(self.world.troops.id[rows].tolist()) if len(rows) else ()
        accepted = give(self.world, Order(kind, self.owner.id, ids, *at, **details)) is None
        if kind == "build":
            self.__dict__.pop("believed_sides", None)
        return accepted

    def troop_at(self, row: int) -> Spot:
        return int(self.world.troops.x[row]), int(self.world.troops.z[row])

    def building_at(self, building: int) -> Spot:
        return self.world.grid.on_map(self.world.buildings.x[building], self.world.buildings.z[building])

    def near(self, rows: Rows, spot: Spot, reach: int) -> Rows:
        return rows[within(self.world.troops.x[rows], self.world.troops.z[rows], *spot, reach)]

    def nearest(self, rows: Rows, spot: Spot) -> int:
        return int(
            rows[((self.world.troops.x[rows] - spot[0]) ** 2 + (self.world.troops.z[rows] - spot[1]) ** 2).argmin()]
        )

    def middle(self, rows: Rows) -> Spot:
        """Where the troop nearest a group's centre stands."""
        troops = self.world.troops
        return self.troop_at(
            self.nearest(rows, (int(troops.x[rows].sum()) // len(rows), int(troops.z[rows].sum()) // len(rows)))
        )

    def strength(self, rows: Rows) -> int:
        return int(self.strengths[rows].sum())

    def can_reach(self, walker: int, start: Spot, goal: Spot, tiles: int, breaching: bool = True) -> bool:
        """Whether a troop like this one could get from the start to within so many tiles of the goal."""
        gait, tile = int(self.world.troops.gait[walker]), self.world.grid.tile_at(*start)
        return self.world.router.atlas.can_reach(gait, tile, *goal, tiles, breaching)

    def connected(self, rows: Rows, spot: Spot) -> Rows:
        """Those not cut off from a troop at `spot` by the ground or by their own walls."""
        grid, troops = self.world.grid, self.world.troops
        network = self.world.router.atlas.network(gait_of(self.side, heavy=False), breaching=True)
        pieces = network.pieces_at(grid.tiles_at(troops.x[rows], troops.z[rows]))
        return rows[pieces == network.pieces_at(grid.tile_at(*spot))]

    def shuns(self, key: str) -> bool:
        return self.mind.shunned.get(key, 0) > self.tick

    def shun(self, key: str, seconds: float) -> None:
        self.mind.shunned = {held: until for held, until in self.mind.shunned.items() if until > self.tick}
        self.mind.shunned[key] = self.tick + ticks(seconds)

    @cached_property
    def home(self) -> Spot:
        camp = self.script.state.camps[self.slot]
        return min(map(self.building_at, self.barracks), key=lambda spot: distance(spot, camp), default=camp)

    @cached_property
    def enemy_camps(self) -> list[Spot]:
        """Where hostile seats began, nearest first."""
        owners = self.world.state.owners
        camps = [
            camp
            for slot, camp in self.script.state.camps.items()
            if owners[slot].side != self.side and not owners[slot].collapsed
        ]
        return sorted(camps, key=lambda camp: distance(camp, self.home))

    @cached_property
    def believed_sides(self) -> np.ndarray:
        """Who holds each building, as far as this side knows; NOBODY for one that is unknown or gone."""
        state, buildings = self.world.state, self.world.buildings
        held = state.remembered[self.side].astype(np.int64)
        bases = ((buildings.kind == BARRACKS) | (buildings.kind == SHRINE) | (buildings.lasting > 0)) & (
            buildings.authored > 0
        )
        bases = (bases & (held == NOBODY)).nonzero()[0]
        bases = bases[~has_explored(state, self.side, buildings.x[bases], buildings.z[bases])]
        held[bases] = buildings.first_owner[bases]
        return np.array([WILD if owner.collapsed else owner.side for owner in state.owners] + [NOBODY])[held]

    def towers_near(self, spot: Spot, friendly: bool = False) -> int:
        """The strength of the towers known to cover a place."""
        buildings, sides = self.world.buildings, self.believed_sides
        wanted = (sides == self.side) if friendly else (sides > WILD) & (sides != self.side)
        towers = (wanted & (TOWER_DAMAGE[buildings.kind] > 0)).nonzero()[0]
        return TOWER_STRENGTH * int(
            np.count_nonzero(within(buildings.x[towers], buildings.z[towers], *spot, TOWER_COVER))
        )

    def remember(self) -> None:
        """Notes those in sight, and forgets those seen to die, the long unseen, and guards whose post is empty."""
        troops, seen, foes = self.world.troops, self.mind.sightings, self.foes
        if len(seen):
            rows = np.minimum(troops.id.searchsorted(seen.id), len(troops) - 1)
            alive, watched = troops.id[rows] == seen.id, sees(self.world.state, self.side, seen.x, seen.z)
            in_sight = np.zeros(len(troops), bool)
            in_sight[foes] = True
            age = self.tick - seen.tick
            stale = np.where(seen.side == WILD, watched, age > FORGETS_AFTER)
            if self.on_a_mission:
                stale &= watched | (seen.side == WILD) | (age > REMEMBERS_GARRISONS)
            seen.keep(~(stale | np.where(alive, in_sight[rows], age <= 2 * self.mind.think_ticks)))
        if len(foes):
            armies = (np.bincount(troops.side[foes]) >= GOOD_LOOK).nonzero()[0].tolist()
            self.mind.army_seen |= dict.fromkeys(armies, self.tick)
            seen.append(
                len(foes),
                id=troops.id[foes],
                body=BODY_OF[troops.kind[foes]],
                side=troops.side[foes],
                x=troops.x[foes],
                z=troops.z[foes],
                strength=self.strengths[foes],
                tick=self.tick,
            )
