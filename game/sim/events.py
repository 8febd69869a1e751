"""What happened during a step, for the picture, the sound and the mission's script."""

from dataclasses import dataclass, field
from enum import IntFlag, auto
from typing import Literal, NamedTuple

import numpy as np

from game.sim.state import NOBODY

NoticeKind = Literal[
    "attacked",  # `owner` is under attack here
    "commander_hurt",  # `owner`'s commander is at half health
    "commander_fell",  # `owner` lost commander type `what` to `by`
    "collapsed",  # `owner`'s nation
    "eliminated",  # `owner` is out of the skirmish
    "recruited",  # troop type `what`, with id `subject`
    "built",  # building `subject`, of type `what`
    "site_blocked",  # its builder found the place taken, and it is refunded
    "razed",  # `owner` lost building `subject`, of type `what`, to `by`
    "captured",  # likewise
    "routed",  # `owner`'s troop `subject`, of type `what`; likewise rallied
    "rallied",
    "ability",  # `owner`'s commander has called for `what`
    "upgraded",  # `owner` has upgrade `what`
    "delivered",  # resource `what`
    "reinforced",  # an event has brought `owner` the troops labelled `what`
    "changed_sides",  # an event has given `owner` troops or buildings that were `by`'s
    "wave_warning",  # wave `subject`
    "wave_landed",
    "wave_broken",
    "checkpoint",  # the convoy has reached the point called `what`
    "convoy_moves",  # after a wait
    "wagon_delivered",  # the one called `what`; likewise the next
    "wagon_lost",
    "rising",  # in zone `subject`
    "zone_cleared",
    "zone_purified",  # by `by`
    "reward",  # `amounts` paid to `owner`
    "stage_done",  # stage `subject`; likewise the next two
    "optional_done",
    "lesson_step_done",
    "message",  # entry `subject` of the message log
    "ended",
]


class Cause(IntFlag):
    """Why a blow dealt more or less than its striker's `damage`."""

    COUNTER = auto()
    AURA = auto()
    HIGH_GROUND = auto()
    PRESSED = auto()
    FLANK = auto()
    REAR = auto()
    SHIELD = auto()
    CHARGE = auto()
    BRACE = auto()
    UPHILL = auto()
    FOREST = auto()
    WADING = auto()
    STEADY = auto()


class Blows(NamedTuple):
    """Blows and heals struck in one tick, an entry each. The striker and the victim are each a troop or a building."""

    id: np.ndarray
    """The striker's troop id, or a tower's row."""
    kind: np.ndarray
    """Its type, among the troops' or the buildings'."""
    owner: np.ndarray
    x: np.ndarray
    z: np.ndarray
    victim: np.ndarray
    victim_kind: np.ndarray
    victim_owner: np.ndarray
    at_x: np.ndarray
    at_z: np.ndarray
    damage: np.ndarray
    """Negative for a heal."""
    causes: np.ndarray
    by_towers: bool = False
    on_buildings: bool = False

    def only(self, kept: np.ndarray | slice) -> "Blows":
        return Blows._make(column[kept] if isinstance(column, np.ndarray) else column for column in self)


class Fallen(NamedTuple):
    id: np.ndarray
    kind: np.ndarray
    owner: np.ndarray
    nation: np.ndarray
    x: np.ndarray
    z: np.ndarray
    killed: bool
    """False for troops that left the field."""

    def only(self, kept: np.ndarray) -> "Fallen":
        return Fallen._make(column[kept] if isinstance(column, np.ndarray) else column for column in self)


@dataclass(frozen=True)
class Notice:
    """Owners are slots. A notice with no place has x and z of NOBODY."""

    kind: NoticeKind
    owner: int = NOBODY
    x: int = NOBODY
    z: int = NOBODY
    what: str = ""
    by: int = NOBODY
    subject: int = NOBODY
    amounts: tuple[int, ...] = ()


@dataclass
class Events:
    blows: list[Blows] = field(default_factory=list)
    fallen: list[Fallen] = field(default_factory=list)
    risen: list[int] = field(default_factory=list)
    """Ids of undead that have just come out of the ground."""
    notices: list[Notice] = field(default_factory=list)
