"""The places that a briefing should show: each side's camps, where waves enter, the zones and the objectives."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from game.content.colours import NEUTRAL_COLOUR, Colour
from game.content.missions import AiSetup
from game.forces.deploy import camp_of
from game.forces.heraldry import undead_colour
from game.forces.plan import ForcePlan
from game.forces.seating import SeatPlan
from game.mission.objective_text import describe
from game.phrases import counted, listed, name_from_id
from game.sim.state import NEUTRAL
from game.sim.world import World
from game.terrain.grid import to_tiles

LandmarkKind = Literal["own", "ally", "camp", "army", "entry", "help", "zone", "objective", "free"]
"""`camp` and `army` are an enemy's; `army` is one that has no camp. `help` is an ally's entry."""


@dataclass(frozen=True)
class Landmark:
    """In tiles."""

    kind: LandmarkKind
    x: float
    z: float
    colour: Colour
    label: str
    """Its line in a legend, which it shares with others of its sort."""
    detail: str
    seat: int | None = None
    radius: float = 0


def landmarks_of(world: World, plan: ForcePlan) -> tuple[Landmark, ...]:
    """Of a world as it is deployed, the most important first."""
    scenario = plan.scenario
    human = next((seat for seat in plan.seats if seat.control == "human"), None)
    found = [mark for slot, seat in enumerate(plan.seats, 1) for mark in _holdings(world, plan, slot, seat, human)]
    found += _entries(world, plan, human)
    for zone in scenario.map.undead_zones:
        detail = f"The dead rise at {name_from_id(zone.id)}: {counted(len(zone.risings), 'rising')}."
        found.append(
            Landmark("zone", zone.x, zone.z, undead_colour(scenario.rules), "Undead zone", detail, None, zone.radius)
        )
    goals = (*scenario.mission.wins, *scenario.mission.optional_objectives) if scenario.mission else ()
    for goal in goals:
        if goal.target:
            x, z = goal.target.x, goal.target.z
            found.append(Landmark("objective", x, z, NEUTRAL_COLOUR, "Objective", describe(goal, scenario)))
    for x, z in _camps(world, NEUTRAL):
        found.append(Landmark("free", x, z, NEUTRAL_COLOUR, "Free camp", "A camp that nobody holds yet."))
    return tuple(found)


def _camps(world: World, slot: int) -> list[tuple[float, float]]:
    buildings = world.buildings
    rows = np.flatnonzero((buildings.owner == slot) & world.stats.camp[buildings.kind])
    return [(to_tiles(buildings.x[row]), to_tiles(buildings.z[row])) for row in rows.tolist()]


def _holdings(world: World, plan: ForcePlan, slot: int, seat: SeatPlan, human: SeatPlan | None) -> Iterator[Landmark]:
    """Its camps, or else where it begins. A seat that only sends waves has neither."""
    camps = _camps(world, slot)
    kind: LandmarkKind
    if seat is human:
        kind, label = "own", f"You: {seat.name}"
    elif human and seat.side == human.side:
        kind, label = "ally", f"Ally: {seat.name}"
    else:
        kind = "camp" if camps else "army"
        label = f"{f'Enemy {kind}' if human else kind.capitalize()}: {seat.name}"
    for x, z in camps:
        yield Landmark(kind, x, z, seat.colour, label, label, seat.id)
    if not camps and (world.troop_count(slot) or (world.buildings.owner == slot).any()):
        x, z = map(to_tiles, camp_of(world, plan, seat))
        yield Landmark(kind, x, z, seat.colour, label, label, seat.id)


def _entries(world: World, plan: ForcePlan, human: SeatPlan | None) -> Iterator[Landmark]:
    for seat in plan.seats:
        waves_at: dict[tuple[float, float], list[str]] = {}
        for number, wave in enumerate(seat.setup.waves if isinstance(seat.setup, AiSetup) else (), 1):
            places = [(entry.x, entry.z) for entry in wave.entries]
            if not places:
                x, z = map(to_tiles, camp_of(world, plan, seat))
                places = [(x, z)]
            for place in dict.fromkeys(places):
                waves_at.setdefault(place, []).append(str(number))
        kind: LandmarkKind = "help" if human and seat.side == human.side else "entry"
        label = "Help arrives" if kind == "help" else "Waves enter"
        for (x, z), numbers in waves_at.items():
            which = f"wave{'s' * (len(numbers) > 1)} {listed(numbers)}" if len(numbers) < 9 else f"{len(numbers)} waves"
            yield Landmark(kind, x, z, seat.colour, label, f"{seat.name}: the entry of {which}.")
