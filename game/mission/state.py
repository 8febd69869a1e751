"""Everything the script knows. All of it is saved. Times are ticks, and positions are the simulation's."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from game.content.scenario import Scenario
from game.forces.ledger import Force
from game.sim.state import NOBODY
from game.sim.world import World

NEVER = 2**62
WAITING, MARCHING, BROKEN, CANCELLED = "waiting", "marching", "broken", "cancelled"
ROLLING, DELIVERED, LOST = "rolling", "delivered", "lost"
ASLEEP, AWAKE, CLEARED, PURIFIED = "asleep", "awake", "cleared", "purified"


@dataclass
class WaveState:
    """A wave, resolved when the match began. Its troops are the roles of its ledger row."""

    force: int
    slot: int
    entries: list[tuple[int, int]]
    due: int | None
    """None until whatever it waits for has happened."""
    warning: int
    grace: int | None
    """The pause after this owner's previous wave is broken, if it waits for that."""
    phase: int
    """From 0, in order of first landing; NOBODY for an ally's wave."""
    reward: list[int]
    status: str = WAITING
    warned: bool = False
    checkpoint: int | None = None
    """The place in the convoy's route that it waits for, and then for `pause` more."""
    pause: int = 0

    @property
    def over(self) -> bool:
        return self.status in (BROKEN, CANCELLED)


@dataclass
class ConvoyState:
    wagons: list[int]
    """Troop ids, the foremost first."""
    fates: list[str]
    driven: int = 0
    """Since the start, in hundredths of a unit."""
    reached: int = 0
    """How many points of the route the first wagon has come to."""
    waiting: bool = False

    @property
    def on_the_road(self) -> list[int]:
        """Places in `wagons`."""
        return [number for number, fate in enumerate(self.fates) if fate == ROLLING]


@dataclass
class ZoneState:
    shrine: int
    forces: list[int]
    """The ledger rows of its risings."""
    status: str = ASLEEP
    risen: int = 0
    beaten: int = 0
    risen_at: int = 0
    emptied_at: int | None = None
    credit: int = NOBODY
    """The slot that did most to end it."""

    @property
    def ended(self) -> bool:
        return self.status in (CLEARED, PURIFIED)


@dataclass
class EventState:
    happened: list[int]
    """For each of its triggers that waits for a capture, a razing or a death, how many there have been."""
    fired: list[int] = field(default_factory=list)
    due: list[int] = field(default_factory=list)
    """When each firing that is waiting out its delay comes."""
    rests_until: int = 0

    @property
    def begun(self) -> int:
        return len(self.fired) + len(self.due)


@dataclass
class Hunt:
    """Troops that an event has set on their enemies, as a wave is."""

    slot: int
    since: int
    troops: list[int]


@dataclass
class Message:
    tick: int
    text: str
    speaker: str = ""
    """A commander's type, or empty for the narrator."""
    seconds: float = 9
    priority: int = 0
    name: str = ""
    """The speaker's, if it is not his type's."""


@dataclass
class SeatPast:
    """What conditions of the kind "after having had one" rest on."""

    had_commander: bool = False
    had_troops: bool = False
    had_following: bool = False
    """A troop other than a commander, or a camp."""
    had_buildings: list[str] = field(default_factory=list)
    had_engines: dict[int, str] = field(default_factory=dict)
    """The type of each, by troop id. They are noted only in a mission whose conditions count some."""
    faced_commander: bool = False
    is_out: bool = False


class EndedBy(StrEnum):
    WIN = auto()
    LOSS = auto()
    RESIGNING = auto()
    COMMANDER_FELL = auto()
    WIPED_OUT = auto()
    NO_CAMP = auto()
    LAST_SIDE = auto()
    EVENT = auto()


@dataclass(frozen=True)
class Ending:
    by: EndedBy
    condition: int = 0
    """Which of the victory or defeat conditions, or which event."""


@dataclass
class ScriptState:
    ledger: list[Force]
    camps: dict[int, tuple[int, int]]
    """Where each seat began, by slot."""
    pasts: dict[int, SeatPast]
    """By slot."""
    waves: list[WaveState] = field(default_factory=list)
    zones: list[ZoneState] = field(default_factory=list)
    convoy: ConvoyState | None = None
    events: list[EventState] = field(default_factory=list)
    """Empty in a match begun by 1.0, whose events were all messages and are `pending`."""
    next_event: int = NEVER
    """The first tick at which an event's clock or delay runs out."""
    hunts: list[Hunt] = field(default_factory=list)
    postures: dict[int, str] = field(default_factory=dict)
    """By slot, as events have set them."""
    forced: bool = False
    """Whether a playtester has fired an event."""
    phases_broken: list[int] = field(default_factory=list)
    commanders_lost: list[int] = field(default_factory=list)
    """The slot of each commander that has fallen."""
    wins_met: list[int] = field(default_factory=list)
    """The victory conditions that hold, in the order that they came to."""
    stages_done: list[int] = field(default_factory=list)
    optionals_done: list[int] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    """The log of what has been shown."""
    pending: list[Message] = field(default_factory=list)
    spoken: list[int] = field(default_factory=list)
    hushed: dict[int, int] = field(default_factory=dict)
    """For each commander's line that repeats, the tick before which it does not."""
    fortunes: list[str] = field(default_factory=list)
    """Those that held at the last look, each with its slots."""
    lesson: int | None = None
    """The tutorial's current step; None outside a lesson."""
    lesson_facts: list[str] = field(default_factory=list)
    outcome: str | None = None
    winners: list[int] = field(default_factory=list)
    """Owner ids."""
    ending: Ending | None = None


@dataclass(eq=False)
class Script:
    """What the script's systems work on."""

    scenario: Scenario
    world: World
    state: ScriptState

    @property
    def human(self) -> int | None:
        """The human's slot."""
        return next((slot for slot, owner in enumerate(self.world.state.owners) if owner.control == "human"), None)
