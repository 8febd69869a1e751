"""What happened during a step, for the picture, the sound and the mission's script."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from game.sim.state import NOBODY

TOWER = -1
"""The `kind` and `id` of a blow that a tower struck."""

NoticeKind = Literal[
    "attacked",  # `owner` is under attack here
    "commander_hurt",  # `owner`'s commander is at half health
    "commander_fell",  # `owner` lost commander type `what` to `by`
    "collapsed",  # `owner`'s nation
    "eliminated",  # `owner` is out of the skirmish
    "recruited",  # troop type `what`, with id `subject`
    "built",  # building `subject`, of type `what`
    "razed",  # `owner` lost building `subject`, of type `what`, to `by`
    "captured",  # likewise
    "delivered",  # resource `what`
    "wave_warning",  # wave `subject`
    "wave_landed",
    "wave_broken",
    "rising",  # in zone `subject`
    "zone_cleared",
    "zone_purified",  # by `by`
    "reward",  # paid to `owner`; `what` says it in words
    "objective",  # a stage or an optional objective, worded in `what`, is done
    "message",  # entry `subject` of the message log
    "ended",
]


class Blows(NamedTuple):
    """Blows and heals struck in one tick, an entry each."""

    id: np.ndarray
    kind: np.ndarray
    x: np.ndarray
    z: np.ndarray
    at_x: np.ndarray
    at_z: np.ndarray


class Fallen(NamedTuple):
    id: np.ndarray
    kind: np.ndarray
    owner: np.ndarray
    nation: np.ndarray
    x: np.ndarray
    z: np.ndarray
    killed: bool
    """False for troops that left the field."""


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


@dataclass
class Events:
    blows: list[Blows] = field(default_factory=list)
    fallen: list[Fallen] = field(default_factory=list)
    risen: list[int] = field(default_factory=list)
    """Ids of undead that have just come out of the ground."""
    notices: list[Notice] = field(default_factory=list)
