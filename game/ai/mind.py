"""One seat's temperament and memory. All of it is saved."""

from dataclasses import dataclass, field

from game.content.missions import AiSetup
from game.difficulty import authored_dial
from game.forces.plan import ForcePlan
from game.sim.state import NOBODY
from game.sim.stats import ticks
from game.sim.world import World

THINK_TICKS = ticks(2)
TRUCE = ticks(120)
"""In a skirmish, how long every AI leaves other bases alone."""
ATTACK_SIZES = {
    "rusher": 3,
    "harasser": 3,
    "aggressive": 4,
    "balanced": 5,
    "expansionist": 5,
    "defensive": 7,
    "economic": 8,
}


@dataclass
class Sighting:
    """An enemy or neutral troop, as last seen."""

    kind: str
    side: int
    x: int
    z: int
    strength: int
    tick: int


@dataclass
class Sortie:
    """What the army is out to do."""

    purpose: str
    x: int
    z: int
    began: int
    building: int = NOBODY
    setting_out: int = 0
    """The army's strength when it left."""


@dataclass
class Mind:
    slot: int
    active: bool
    """False for the human's seat, unless the stand-in has it."""
    takes_the_field: bool
    think_ticks: int
    attack_size: int
    boldness: int
    """The odds it wants before attacking, in hundredths; lower is bolder."""
    truce_until: int
    tastes: list[int]
    """This seed's liking for each entry of `recruitment.ROSTER`."""
    temper: int
    """A number drawn from the seed, for choices that have no better reason."""
    next_thought: int = 0
    thoughts: int = 0
    intent: str = "Mustering"
    """What it is doing, in words, for the playtest overlay."""
    sortie: Sortie | None = None
    rest_until: int = 0
    last_sortie: int = 0
    shunned: dict[str, int] = field(default_factory=dict)
    """Places that it failed at or found empty, and the tick until which it leaves each alone."""
    sightings: dict[int, Sighting] = field(default_factory=dict)
    garrison: int | None = None
    """For a garrison that has spent its starting stock, the number of troops to keep up."""
    next_recruit: str = ""


def new_minds(world: World, plan: ForcePlan) -> list[Mind]:
    minds = []
    for slot, seat in enumerate(plan.seats, 1):
        setup = seat.setup if isinstance(seat.setup, AiSetup) else None
        size, boldness, think_ticks = ATTACK_SIZES["balanced"], 115 + world.roll(25), THINK_TICKS
        if setup:
            traits = setup.personality
            lean = min(max(traits.defense - (traits.aggression * 3 + traits.harassment) / 4, -1), 1)
            size, boldness = max(ATTACK_SIZES[setup.strategy] + round(2 * lean), 2), boldness + round(30 * lean)
            think_ticks = round(THINK_TICKS * authored_dial(setup.difficulty).think_interval)
        minds.append(
            Mind(
                slot,
                seat.control == "ai",
                setup is None or setup.posture == "field",
                think_ticks,
                size,
                boldness,
                truce_until=(0 if plan.scenario.mission else TRUCE) + world.roll(ticks(45)),
                tastes=[70 + world.roll(60) for _ in range(12)],
                temper=world.roll(1 << 16),
                next_thought=1 + world.roll(think_ticks),
            )
        )
    return minds
