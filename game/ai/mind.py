"""One seat's temperament and memory. All of it is saved."""

from dataclasses import dataclass, field

import numpy as np

from game.content.missions import AiSetup
from game.content.rules import TROOPS
from game.difficulty import authored_dial
from game.forces.plan import ForcePlan
from game.sim.state import NOBODY
from game.sim.stats import GOLD, ticks
from game.sim.table import Column, Table
from game.sim.world import World

THINK_TICKS = ticks(2)
TRUCE = ticks(120)
"""How long every AI leaves other bases alone, unless it plays on the human's side in a mission."""
ATTACK_SIZES = {
    "rusher": 3,
    "harasser": 3,
    "aggressive": 4,
    "balanced": 5,
    "expansionist": 5,
    "defensive": 7,
    "economic": 8,
}


class Sightings(Table):
    """Enemy and neutral troops, as last seen."""

    id: Column
    body: Column  # index in outlook.BODIES
    side: Column
    x: Column
    z: Column
    strength: Column
    tick: Column


@dataclass
class Sortie:
    """What the army is out to do."""

    key: str
    purpose: str
    x: int
    z: int
    building: int = NOBODY
    troops: list[int] = field(default_factory=list)
    idle_thoughts: int = 0

    @property
    def spot(self) -> tuple[int, int]:
        return self.x, self.z


@dataclass(eq=False)
class Mind:
    slot: int
    active: bool
    """False for the human's seat, unless the stand-in has it."""
    takes_the_field: bool
    think_ticks: int
    attack_size: int
    caution: int
    """The odds that it wants before attacking, in hundredths."""
    truce_until: int
    tastes: dict[str, int]
    """This seed's liking for each troop type, in hundredths."""
    purse: int
    """For a garrison, the starting gold that it has yet to spend."""
    garrison: int
    """For a garrison, the number of troops to keep up."""
    last_of_garrison: int
    """The highest id at the start. Any later troop with a ledger row came in a wave."""
    next_thought: int = 0
    thoughts: int = 0
    intent: str = "Mustering"
    """What it is doing, in words, for the playtest overlay."""
    sortie: Sortie | None = None
    quiet_since: int = 0
    """When it last set out against an enemy. The longer ago, the worse the odds it accepts."""
    commander_resting: bool = False
    called_out: list[int] = field(default_factory=list)
    """A garrison's troops that left their places to defend."""
    shunned: dict[str, int] = field(default_factory=dict)
    """What it has failed at, and the tick until which it leaves each alone."""
    sightings: Sightings = field(default_factory=Sightings)
    army_seen: dict[int, int] = field(default_factory=dict)
    """By side, when it last had a good look at their army."""
    next_recruit: str = ""


def new_minds(world: World, plan: ForcePlan) -> list[Mind]:
    minds = []
    for slot, seat in enumerate(plan.seats, 1):
        setup = seat.setup if isinstance(seat.setup, AiSetup) else None
        size, caution, think_ticks = ATTACK_SIZES["balanced"], 125 + world.roll(20), THINK_TICKS
        if setup:
            traits = setup.personality
            lean = min(max(traits.defense - (traits.aggression * 3 + traits.harassment) / 4, -1), 1)
            size = max(ATTACK_SIZES[setup.strategy] + round(2 * lean), 2)
            caution += round(30 * lean) + 10 * (size - ATTACK_SIZES["balanced"])
            think_ticks = round(THINK_TICKS * authored_dial(setup.difficulty).think_interval)
        minds.append(
            Mind(
                slot,
                active=seat.control == "ai",
                takes_the_field=setup is None or setup.posture == "field",
                think_ticks=think_ticks,
                attack_size=size,
                caution=caution,
                truce_until=(0 if plan.scenario.mission and seat.side == plan.seats[0].side else TRUCE)
                + world.roll(ticks(30)),
                tastes={name: 70 + world.roll(60) for name, kind in TROOPS.items() if kind.recruited_at},
                purse=int(world.state.stock[slot, GOLD]),
                garrison=int(np.count_nonzero(world.troops.owner == slot)),
                last_of_garrison=world.state.next_id - 1,
                next_thought=1 + world.roll(think_ticks),
            )
        )
    return minds
