"""Everything the simulation knows. All of it is saved, and all of it is in the digest.

Positions are 256 to a tile from the map's corner. Owners are named by *slot*, their index in
`SimState.owners`, and fight for a *side*: allies share one, and side 0 is the neutrals and the undead.
"""

from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from game.content.colours import Colour
from game.sim.table import Column, Table

NEUTRAL = WILD = 0
"""The neutrals' slot, and their side."""
NOBODY = -1
LONG_AGO = -1_000_000

# What a troop has been told. Those up to PATROL look for a fight by themselves.
IDLE, HOLD, GUARD, ATTACK_MOVE, PATROL, MOVE, ATTACK, RAZE, GATHER, HAUL, BUILD = range(11)
# A troop's `leg`, when it is not a waypoint's row.
ROUTE_WANTED, STILL, STRAIGHT = -3, -2, -1
# A troop's `stance`.
FREE, CHARGING, FIGHTING = range(3)
FULL_PACE = 16


class Troops(Table):
    """Living squads, in order of id. Ids are never reused; rows shift when a troop dies."""

    DEFAULTS: ClassVar = {
        **dict.fromkeys(("target", "site", "breach", "subject", "force", "copied_from", "load"), NOBODY),
        "leg": STILL,
        "brake": FULL_PACE,
        "hurt_at": LONG_AGO,
        "pressed_at": LONG_AGO,
    }

    id: Column
    kind: Column  # index in TROOP_TYPES
    owner: Column
    side: Column
    gait: Column
    nation: Column  # index in NATIONS
    x: Column
    z: Column
    health: Column
    max_health: Column
    speed: Column  # units a tick, auras included
    inspired: Column  # 1 inside a damage aura

    force: Column  # its row in the ledger; NOBODY for a recruit or a commander
    extra: Column  # 1 for a troop above the count at Normal
    copied_from: Column  # the id of the troop that a map extra copies
    elite: Column
    stranded: Column  # 1 for a wave's troop that can reach nothing, and so no longer counts
    scripted: Column  # 1 if standing orders, a wave or a zone moves it, not its owner's AI

    order: Column
    post_x: Column  # where the order takes or keeps it
    post_z: Column
    leash: Column  # how far from its post it will chase
    subject: Column  # the order's troop id, building or resource source
    worked: Column  # ticks spent on the job in hand; above 0 while it gathers or builds
    load: Column  # index in RESOURCES of what it carries
    tries: Column  # walks to the job in hand that ended out of reach

    target: Column  # the row of the troop that it strikes or heals
    site: Column  # the building that it strikes
    aim_x: Column
    aim_z: Column
    may_charge: Column
    stance: Column
    strayed: Column  # 1 once a fight has drawn it off its way
    detouring: Column  # 1 while it goes round an obstacle to a fight of its own choosing
    patient_until: Column  # the tick before which it asks for no other detour
    ready_ms: Column
    hurt_at: Column
    hurt_by: Column
    pressed_at: Column  # when it was last struck in melee
    alarmed: Column

    goal_x: Column
    goal_z: Column
    place_x: Column  # its place in the formation, from the formation's centre
    place_z: Column
    pace: Column  # the formation's speed; 0 for its own
    escorting: Column  # 1 if it keeps out of forest, to stay with the heavy troops of its formation
    leg: Column
    way_x: Column  # the point that it is walking to
    way_z: Column
    breach: Column  # the building that its route must break
    last_gap: Column
    stalls: Column  # recent seconds in which it gained no ground
    snags: Column  # those of them in which it ran into an obstacle
    bumped: Column
    push_x: Column
    push_z: Column
    brake: Column  # sixteenths of its speed that the crowd allows


class Buildings(Table):
    """Rows never shift, so a row is a building's id. One that has fallen stays, with no health."""

    DEFAULTS: ClassVar = {"captor": NOBODY, "rally_x": NOBODY, "rally_z": NOBODY, "hurt_at": LONG_AGO}

    kind: Column  # index in BUILDING_TYPES
    owner: Column
    side: Column
    nation: Column
    first_owner: Column
    authored: Column  # 1 if it stood when the match began
    x: Column  # the footprint's centre
    z: Column
    left: Column  # the footprint, in tiles
    top: Column
    right: Column
    bottom: Column
    turned: Column
    health: Column
    unbuilt: Column  # ticks of work still needed
    ready_ms: Column
    hurt_at: Column
    hurt_by: Column
    captor: Column
    held_for: Column  # ticks towards capture
    warded: Column  # 1 while it cannot be captured
    sunken: Column  # 1 for a shrine with no room to stand, which troops walk over
    lasting: Column  # 1 if an objective needs it, so that it turns neutral instead of falling
    trained: Column  # ticks spent on the first recruit in its queue
    rally_x: Column
    rally_z: Column


class Waypoints(Table):
    x: Column
    z: Column
    room: Column
    route: Column


class Routes(Table):
    """Routes are kept, so that any troop going the same way can join one."""

    gait: Column
    to_x: Column
    to_z: Column
    may_breach: Column
    first: Column
    last: Column
    breach: Column
    complete: Column  # 1 if it ends where it was asked to


@dataclass
class Owner:
    id: int
    side: int
    team: int | None
    control: str
    """`human` or `ai` for a seat; else `neutral` or `undead`."""
    nation: str
    colour: Colour
    collapsed: bool = False
    alerted_at: int = LONG_AGO
    troops_lost: int = 0
    troops_killed: int = 0
    strength_destroyed: int = 0
    recruited: int = 0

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


@dataclass(eq=False)
class SimState:
    owners: list[Owner]
    cap: int
    random: int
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
