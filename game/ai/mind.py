"""One seat's temperament and memory. All of it is saved."""

import hashlib
from dataclasses import dataclass, field
from enum import StrEnum, auto

from game.arrays import among
from game.content.missions import AiSetup
from game.difficulty import authored_dial
from game.forces.plan import ForcePlan
from game.rules.stock import GOLD
from game.sim.events import Fallen
from game.sim.state import LONG_AGO, NOBODY
from game.sim.table import Column, Table, column
from game.sim.units import ticks, units
from game.sim.view import View

_WORD = (1 << 64) - 1


class Intent(StrEnum):
    MUSTERING = auto()
    RAISING_AN_ARMY = auto()
    HOLDING_CAMP = auto()
    DEFENDING_CAMP = auto()
    DEFENDING_OUTPOST = auto()
    GIVING_BATTLE = auto()
    TAKING_A_CAMP = auto()
    ATTACKING = auto()
    CLEARING_UNDEAD = auto()
    HUNTING = auto()
    WITHDRAWING = auto()
    SILENCING_A_TOWER = auto()
    HOLDING_A_LINE = auto()
    ESCORTING = auto()
    OUT = auto()


class Matter(StrEnum):
    """What a seat can put off. Where there are several of one, each has a number."""

    MUSTER = auto()
    EXPEDITIONS = auto()
    GATHERING = auto()
    TAKING = auto()  # a building's row
    FLANKING = auto()
    RAIDING = auto()
    SCOUTING = auto()
    STANDING = auto()
    REFILLING = auto()
    MENDING = auto()  # likewise
    RAISING = auto()  # a building type's index
    SEARCHING = auto()  # a square of the map


class Sightings(Table):
    """Enemy and neutral troops, as last seen."""

    id: Column = column(refers="troop ids")
    kind: Column = column(refers="troop types")
    side: Column = column(refers="sides")
    x: Column = column(refers="width")
    z: Column = column(refers="depth")
    strength: Column
    tick: Column


@dataclass
class Expedition:
    """What the army is out to do."""

    purpose: Intent
    x: int
    z: int
    building: int = NOBODY
    troops: list[int] = field(default_factory=list)
    idle_thoughts: int = 0

    @property
    def spot(self) -> tuple[int, int]:
        return self.x, self.z

    @property
    def matter(self) -> tuple[Matter, int]:
        square = self.x // units(8) << 16 | self.z // units(8)
        return (Matter.SEARCHING, square) if self.building == NOBODY else (Matter.TAKING, self.building)


@dataclass(eq=False)
class Mind:
    slot: int
    random: int
    """Its own stream, so that nothing done to another seat reshuffles this one's choices."""
    takes_the_field: bool
    think_ticks: int
    """Between two thoughts, for a regular."""
    attack_size: int
    caution: int
    """The odds that it wants before attacking, in hundredths."""
    truce_until: int
    purse: int
    """For a garrison, the starting gold that it has yet to spend."""
    garrison: int
    """For a garrison, the number of troops to keep up."""
    last_of_garrison: int
    """The highest id of its side at the start. Any later troop with a ledger row came in a wave."""
    tastes: dict[str, int] = field(default_factory=dict)
    """This seed's liking for each troop type, in hundredths."""
    next_thought: int = 0
    thoughts: int = 0
    intent: Intent = Intent.MUSTERING
    expedition: Expedition | None = None
    quiet_since: int = 0
    """When it last set out against an enemy. The longer ago, the worse the odds it accepts."""
    commander_resting: bool = False
    called_out: list[int] = field(default_factory=list)
    """A garrison's troops that left their places to defend."""
    shunned: dict[Matter, dict[int, int]] = field(default_factory=dict)
    """What it has failed at, and by number the tick until which it leaves each alone."""
    sightings: Sightings = field(default_factory=Sightings)
    army_seen: dict[int, int] = field(default_factory=dict)
    """By side, when it last had a good look at their army."""
    raiders: list[int] = field(default_factory=list)
    strongpoint: list[int] | None = None
    """The x and z of the best ground on the road to the enemy, then of where to face; empty if there is none."""
    line: tuple[int, int] = (0, 0)
    """Where it last drew up its foot."""
    camps_held: list[int] = field(default_factory=list)
    """The rows of all that it has ever held."""
    next_recruit: str = ""
    hands_free_at: int = 0
    """In hundredths of a tick, when it will have worked off the orders that it has given."""
    tended_at: int = LONG_AGO
    """When it last saw to its camp."""
    scout: int = NOBODY
    """A troop's id, as are those that follow."""
    resting: list[int] = field(default_factory=list)

    def forget(self, witnessed: list[Fallen]) -> None:
        for fallen in witnessed:
            if len(fallen.id) and len(self.sightings):
                self.sightings.keep(~among(self.sightings.id, fallen.id))

    def roll(self, below: int) -> int:
        """SplitMix64, whose whole state is one number and whose results no library upgrade can change."""
        self.random = mixed = (self.random + 0x9E3779B97F4A7C15) & _WORD
        mixed = ((mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9) & _WORD
        mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & _WORD
        return (mixed ^ mixed >> 31) % below


def new_mind(view: View, plan: ForcePlan, slot: int, seed: int) -> Mind:
    seat, habits = plan.seats[slot - 1], view.tuning.ai
    setup = seat.setup if isinstance(seat.setup, AiSetup) else None
    size, caution, think_ticks = habits.attack_sizes.balanced, round(100 * habits.caution), ticks(habits.think_seconds)
    if setup:
        traits = setup.personality
        lean = min(max(traits.defense - (traits.aggression * 3 + traits.harassment) / 4, -1), 1)
        size = max(getattr(habits.attack_sizes, setup.strategy) + round(2 * lean), 2)
        caution += round(30 * lean) + 10 * (size - habits.attack_sizes.balanced)
        think_ticks = round(think_ticks * authored_dial(setup.difficulty).think_interval)
    on_the_players_side = plan.scenario.mission and seat.side == plan.seats[0].side
    mind = Mind(
        slot,
        random=int.from_bytes(hashlib.sha256(f"{seed} {seat.id}".encode()).digest()[:8]),
        takes_the_field=setup is None or setup.posture == "field",
        think_ticks=think_ticks,
        attack_size=size,
        caution=caution,
        truce_until=0 if on_the_players_side else ticks(habits.truce_seconds),
        purse=int(view.stock(slot)[GOLD]),
        garrison=view.troop_count(slot),
        last_of_garrison=int(view.troops.id[view.troops.side == seat.side].max(initial=0)),
    )
    mind.caution += mind.roll(20)
    mind.truce_until += mind.roll(ticks(30))
    mind.next_thought = 1 + mind.roll(think_ticks)
    mind.tastes = {kind.id: 70 + mind.roll(60) for kind in view.rules.usual_recruits}
    return mind
