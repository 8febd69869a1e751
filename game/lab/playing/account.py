"""How one match went for the bot, in a few kilobytes. Times are seconds, and places are a file's coordinates."""

from dataclasses import dataclass
from typing import Literal

from game.chronicle.reasons import Handicap
from game.chronicle.turning import Decider

OmissionKind = Literal["zone", "event", "wave", "cap", "ground"]


@dataclass(frozen=True)
class Turn:
    """The fight that decided the match or, if none did, the costliest."""

    began: int
    seconds: int
    """When `foe` joined it, which may be later."""
    x: int
    z: int
    whereabouts: str
    foe: str
    """The wave, other body of troops, or towers that did the bot's side most harm in it. Empty if none did any."""
    handicaps: tuple[Handicap, ...]
    """What told against the bot's side."""
    story: str
    """As the result screen tells it."""


@dataclass(frozen=True)
class Arrival:
    """A wave, a rising or an event's troops."""

    seconds: int
    sign: str
    """Such as `W2`."""
    title: str
    troops: int
    friendly: bool


@dataclass(frozen=True)
class Grave:
    """The troops that died in one square of the map."""

    x: int
    z: int
    own: int
    enemy: int
    seconds: int
    """When the first of the bot's side died there, or else the first of all."""


@dataclass(frozen=True)
class TypeRecord:
    """What one side's troops or towers of one type did."""

    type: str
    own: bool
    fielded: int
    lost: int
    dealt: int
    taken: int
    best_at: int | None
    """The start of the fight in which they dealt most."""


@dataclass(frozen=True)
class Omission:
    """A zone that slept, an event that never fired, a wave that never came, or extras with no room or no ground."""

    kind: OmissionKind
    what: str
    seconds: int
    """When the extras were due; for the rest, the end of the match."""
    troops: int = 0
    due: str = ""
    """What an event waits for, such as `when the clock reaches 9:00`."""


@dataclass(frozen=True)
class Account:
    decider: Decider
    ending: str
    turn: Turn | None
    strength: tuple[tuple[int, int, int], ...]
    """The time, then the strength of the bot's side and of its enemies."""
    arrivals: tuple[Arrival, ...]
    graves: tuple[Grave, ...]
    types: tuple[TypeRecord, ...]
    omissions: tuple[Omission, ...]
