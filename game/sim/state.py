"""Everything the simulation knows. All of it is saved, and all of it is in the digest.

Positions are 256 to a tile from the map's corner. Owners are named by *slot*, their index in
`SimState.owners`, and fight for a *side*: allies share one, and side 0 is the neutrals and the undead.
"""

from dataclasses import dataclass, field

import numpy as np

from game.arrays import some
from game.bots import REGULAR
from game.content.colours import Colour
from game.rules.battle_tuning import FULL_MORALE
from game.sim.table import Column, Seen, Table, column, flag
from game.terrain.areas import Area
from game.terrain.grid import TILE

NEUTRAL = WILD = 0
"""The neutrals' slot, and their side."""
NOBODY = -1
LONG_AGO = -1_000_000

# What a troop has been told. Those up to PATROL look for a fight by themselves.
ORDERS = 12
IDLE, HOLD, GUARD, ATTACK_MOVE, PATROL, MOVE, ATTACK, RAZE, GATHER, HAUL, BUILD, RUN = range(ORDERS)
IS_AT_REST, IS_WATCHFUL = np.arange(ORDERS) <= GUARD, np.arange(ORDERS) <= PATROL
"""By `order`: whether a troop stays at its post, and whether it picks its own fights."""
# A troop's `leg`, when it is not a waypoint's row.
ROUTE_WANTED, STILL, STRAIGHT = -3, -2, -1
# A troop's `action`.
FREE, CLOSING, FIGHTING = range(3)
# A troop's `stance`: how far it goes for a fight.
HOLD_LINE, DEFEND, PURSUE = range(3)
STANCES = ("hold", "defend", "pursue")
MOST_RANK = 3
PER_MILLE = 1000
OVERHANG = 16 * TILE
"""How far a building at the map's edge may reach beyond it."""
IN_SIGHT, ONCE_FOUND = Seen.IN_SIGHT, Seen.ONCE_FOUND


class Troops(Table):
    """Living squads, in order of id. Ids are never reused; rows shift when a troop dies."""

    id: Column = column(refers="troop ids", seen=IN_SIGHT)
    kind: Column = column(refers="troop types", seen=IN_SIGHT)
    owner: Column = column(refers="slots", seen=IN_SIGHT)
    side: Column = column(refers="sides", seen=IN_SIGHT)
    gait: Column = column(refers="gaits", seen=IN_SIGHT)
    nation: Column = column(refers="nations", seen=IN_SIGHT)
    x: Column = column(refers="width", seen=IN_SIGHT)
    z: Column = column(refers="depth", seen=IN_SIGHT)
    health: Column = column(seen=IN_SIGHT)
    max_health: Column = column(1, least=1, most=2**40, seen=IN_SIGHT)
    speed: Column = column(least=0, most=TILE, seen=IN_SIGHT)  # units a tick, auras included
    reach: Column = column(least=0, most=2**20, seen=IN_SIGHT)  # high ground included
    attack: Column = column(PER_MILLE, least=0, most=2**31, seen=IN_SIGHT)  # multiplies the damage that it deals
    exposure: Column = column(PER_MILLE, least=0, most=2**31, seen=IN_SIGHT)  # and that it takes
    fear: Column = column(least=0, most=2**31, seen=IN_SIGHT)  # and the morale that it loses
    morale: Column = column(FULL_MORALE, most=FULL_MORALE, seen=IN_SIGHT)
    running: Column = flag(IN_SIGHT)  # its morale has broken
    facing: Column = column(least=0, most=255, seen=IN_SIGHT)  # a bearing; see `bearings`
    bearing: Column = column(least=0, most=255, seen=IN_SIGHT)  # the one that it is turning to
    momentum: Column = column(seen=IN_SIGHT)  # ticks that it has run for; below 0, that it has stood for
    vantage: Column = column(seen=IN_SIGHT)  # 0 on low ground, more the longer it is on high, below 0 after a bridge
    steady: Column = flag(IN_SIGHT)  # it is foot, and holds the line
    wading: Column = flag(IN_SIGHT)
    chill: Column = column(least=0, most=PER_MILLE, seen=IN_SIGHT)
    hidden: Column = flag()  # in forest, from every other side
    experience: Column  # damage dealt to troops
    rank: Column = column(least=0, most=MOST_RANK, seen=IN_SIGHT)
    refill: Column = column(least=0)  # health that is paid for and still to come
    ability_until: Column = column(LONG_AGO, seen=IN_SIGHT)
    inspired: Column = flag(IN_SIGHT)  # inside a damage aura

    force: Column = column(NOBODY, refers="ledger")  # NOBODY for a recruit or a commander
    extra: Column = flag()  # above the count at Normal
    copied_from: Column = column(NOBODY, refers="troop ids")  # the troop that a map extra copies
    elite: Column = flag(IN_SIGHT)
    stranded: Column = flag()  # a wave's troop that can reach nothing, and so no longer counts
    scripted: Column = flag()  # standing orders, a wave or a zone moves it, not its owner's AI

    order: Column = column(IDLE, least=IDLE, most=RUN)
    post_x: Column  # where the order takes or keeps it
    post_z: Column
    post_facing: Column = column(NOBODY, least=NOBODY, most=255)  # the bearing that it was told to keep
    stance: Column = column(DEFEND, least=HOLD_LINE, most=PURSUE)
    leash: Column  # how far from its post it will chase
    subject: Column = column(NOBODY, least=NOBODY)  # the order's troop id, building or resource source
    worked: Column = column(seen=IN_SIGHT)  # ticks spent on the job in hand; above 0 while it gathers or builds
    load: Column = column(NOBODY, refers="resources", seen=IN_SIGHT)  # what it carries
    tries: Column  # walks to the job in hand that ended out of reach
    misled: Column = flag()  # the building that it is to raze has changed hands unseen

    target: Column = column(NOBODY, refers="troops")  # whom it strikes or heals
    site: Column = column(NOBODY, refers="buildings")  # what it strikes
    aim_x: Column = column(seen=IN_SIGHT)
    aim_z: Column = column(seen=IN_SIGHT)
    may_charge: Column = flag(IN_SIGHT)
    action: Column = column(FREE, least=FREE, most=FIGHTING, seen=IN_SIGHT)
    strayed: Column = flag()  # a fight has drawn it off its way
    detouring: Column = flag()  # it goes round an obstacle to a fight of its own choosing
    patient_until: Column  # the tick before which it asks for no other detour
    ready_ms: Column = column(seen=IN_SIGHT)
    hurt_at: Column = column(LONG_AGO, seen=IN_SIGHT)
    hurt_by: Column = column(refers="slots", least=NOBODY)
    pressed_at: Column = column(LONG_AGO)  # when it was last struck in melee
    alarmed: Column = flag()

    goal_x: Column
    goal_z: Column
    place_x: Column  # its place in the formation, from the formation's centre
    place_z: Column
    pace: Column  # the formation's speed; 0 for its own
    escorting: Column = flag()  # it keeps out of forest, to stay with the heavy troops of its formation
    leg: Column = column(STILL, refers="waypoints", least=ROUTE_WANTED, lost=ROUTE_WANTED)
    way_x: Column  # the point that it is walking to
    way_z: Column
    breach: Column = column(NOBODY, refers="buildings")  # what its route must break
    last_gap: Column
    stalls: Column  # recent seconds in which it gained no ground
    snags: Column  # those of them in which it ran into an obstacle
    bumped: Column = flag()
    step_x: Column = column(least=1 - TILE, most=TILE - 1)  # what each tick adds, until it next steers
    step_z: Column = column(least=1 - TILE, most=TILE - 1)
    skirting: Column = flag()  # an obstacle lies in those steps' way
    bracing: Column = flag()  # it has stopped to receive a charge
    halted: Column = flag()  # by the crowd


class Buildings(Table):
    """Rows never shift, so a row is a building's id. One that has fallen stays, with no health."""

    kind: Column = column(refers="building types", seen=ONCE_FOUND)
    owner: Column = column(refers="slots", seen=IN_SIGHT)
    side: Column = column(refers="sides", seen=IN_SIGHT)
    nation: Column = column(refers="nations", seen=IN_SIGHT)
    first_owner: Column = column(refers="slots", seen=ONCE_FOUND)
    authored: Column = flag(ONCE_FOUND)  # it stood when the match began
    x: Column = column(refers="width and overhang", least=-OVERHANG, seen=ONCE_FOUND)  # the footprint's centre
    z: Column = column(refers="depth and overhang", least=-OVERHANG, seen=ONCE_FOUND)
    left: Column = column(seen=ONCE_FOUND)  # the footprint, in tiles
    top: Column = column(seen=ONCE_FOUND)
    right: Column = column(seen=ONCE_FOUND)
    bottom: Column = column(seen=ONCE_FOUND)
    turned: Column = flag(ONCE_FOUND)
    health: Column = column(seen=IN_SIGHT)
    unbuilt: Column = column(least=0, seen=IN_SIGHT)  # ticks of work still needed
    ready_ms: Column
    hurt_at: Column = column(LONG_AGO, seen=IN_SIGHT)
    hurt_by: Column = column(refers="slots", least=NOBODY)
    shot_at: Column = column(NOBODY, refers="sides")  # by a tower, until it has stood ready for a while
    quarry: Column = column(NOBODY, refers="troop ids")  # whom a tower has been told to shoot
    captor: Column = column(NOBODY, refers="slots", seen=IN_SIGHT)
    held_for: Column = column(seen=IN_SIGHT)  # ticks towards capture
    warded: Column = flag(IN_SIGHT)  # it cannot be captured yet
    sunken: Column = flag(ONCE_FOUND)  # a shrine with no room to stand, which troops walk over
    lasting: Column = flag(ONCE_FOUND)  # an objective needs it, so it turns neutral instead of falling
    vital: Column = flag()  # losing the last building of its type is a defeat
    planned: Column = flag(IN_SIGHT)  # a site that nobody has worked on, and that is in nobody's way
    haunts: Column = column(least=0, most=2**30, seen=ONCE_FOUND)  # how far from a shrine its zone reaches
    trained: Column  # ticks spent on the first recruit in its queue
    rally_x: Column = column(NOBODY, refers="width")
    rally_z: Column = column(NOBODY, refers="depth")


class Waypoints(Table):
    x: Column = column(refers="width")
    z: Column = column(refers="depth")
    room: Column
    route: Column = column(refers="routes")


class Routes(Table):
    """Routes are kept, so that any troop going the same way can join one."""

    gait: Column = column(refers="gaits")
    to_x: Column
    to_z: Column
    may_breach: Column = flag()
    first: Column = column(refers="waypoints")
    last: Column = column(refers="waypoints")
    breach: Column = column(NOBODY, refers="buildings")
    complete: Column = column(least=0, most=2)  # FALLS_SHORT, COMPLETE or STAGE, in routing.py


@dataclass
class Owner:
    id: int
    side: int
    team: int | None
    control: str
    """`human` or `ai` for a seat; else `neutral` or `undead`."""
    nation: str
    colour: Colour
    automatic: bool = False
    """Whether an AI gives its orders: a computer's seat, or the human's while the stand-in has it."""
    bot: str = REGULAR
    """How well that AI plays."""
    resigned: bool = False
    collapsed: bool = False
    alerted_at: int = LONG_AGO
    troops_lost: int = 0
    troops_killed: int = 0
    strength_destroyed: int = 0
    recruited: int = 0
    upgrades: list[str] = field(default_factory=list)
    upgrading: str = ""
    upgraded_at: int = 0
    """When the one in hand takes effect."""

    @property
    def is_seat(self) -> bool:
        return self.control in ("human", "ai")


@dataclass
class Task:
    """An order as one troop holds it."""

    order: int
    x: int
    z: int
    subject: int = NOBODY
    place_x: int = 0
    place_z: int = 0
    pace: int = 0
    facing: int = NOBODY


@dataclass
class Revelation:
    """Ground that a side sees for a while, with nobody there."""

    side: int
    area: Area
    until: int


@dataclass(eq=False)
class SimState:
    owners: list[Owner]
    cap: int
    stock: np.ndarray
    """[slot, resource], as are `spent`, `gathered` and `accrued`."""
    spent: np.ndarray
    gathered: np.ndarray
    accrued: np.ndarray
    """Income short of a whole unit, in hundredths."""
    prop_loads: np.ndarray
    """Loads left in each of the ground's props. One with none is gone."""
    visible: np.ndarray
    """[side, z, x] in fog cells, as is `explored`. Read them through `fog`."""
    explored: np.ndarray
    remembered: np.ndarray
    """[side, building]: its owner's slot when last seen standing, else NOBODY."""
    remembered_sites: np.ndarray
    """[side, building]: whether it was still being built."""
    props_seen_gone: np.ndarray
    """[side, prop]."""
    fog_margin: int
    """Cells of padding round `visible` and `explored`, so that the longest sight needs no clipping."""
    tick: int = 0
    next_id: int = 1
    troops: Troops = field(default_factory=Troops)
    buildings: Buildings = field(default_factory=Buildings)
    routes: Routes = field(default_factory=Routes)
    waypoints: Waypoints = field(default_factory=Waypoints)
    tasks: dict[int, list[Task]] = field(default_factory=dict)
    """What each troop, by id, does next."""
    recruiting: dict[int, list[str]] = field(default_factory=dict)
    """Each building's queue of troop types."""
    revealed: list[Revelation] = field(default_factory=list)
    on_offer: list[str] = field(default_factory=list)
    """The rare troop types that the scenario names."""

    @property
    def tables(self) -> tuple[Table, ...]:
        return self.troops, self.buildings, self.routes, self.waypoints

    def keep_rows(self, name: str, kept: np.ndarray) -> None:
        """Removes the other rows of this table, and renumbers every column that refers to it."""
        getattr(self, name).keep(kept)
        for table in self.tables:
            table.renumber(name, kept)


_HOLDS = np.array(
    [[order == HOLD or (stance == HOLD_LINE and order <= GUARD) for order in range(ORDERS)] for stance in range(3)]
)


def holding(troops: Troops) -> np.ndarray:
    """A mask of those that are at rest and hold the line."""
    return _HOLDS[troops.stance, troops.order]


def engaged(troops: Troops) -> np.ndarray:
    """A mask of those that are set on a troop or a building."""
    return np.maximum(troops.target, troops.site) >= 0


def under_way(troops: Troops) -> np.ndarray:
    """A mask of those that have a way to walk, and have not stopped on it to receive a charge."""
    has_a_way = troops.leg >= STRAIGHT
    return has_a_way & (troops.bracing == 0) if some(troops.bracing) else has_a_way
