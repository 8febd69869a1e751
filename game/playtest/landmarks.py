"""The places that a briefing should show: each side's camps, where troops enter, the zones and the objectives."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal

import numpy as np

from game.content.actions import Spawn
from game.content.colours import NEUTRAL_COLOUR, Colour
from game.content.scenario import Scenario
from game.forces.deploy import camp_of
from game.forces.heraldry import undead_colour
from game.forces.plan import ForcePlan
from game.forces.seating import SeatPlan
from game.mission.objective_text import describe
from game.phrases import counted, listed, name_from_id
from game.sim.state import NEUTRAL
from game.sim.world import World
from game.terrain.grid import to_tiles
from game.terrain.track import track_of

REGION_COLOUR: Colour = (120, 214, 255)
_MINE_COLOUR: Colour = (242, 200, 100)
MOST_NAMED_SPAWNS = 30

LandmarkKind = Literal[
    "own", "ally", "camp", "army", "entry", "spawn", "help", "zone", "objective", "free", "mine", "region"
]
"""`camp` and `army` are an enemy's; `army` has no camp. `spawn` is an event's entry, and `help` an ally's."""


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
    stamp: str = ""
    """A character or three, written on its sign."""
    radius: float = 0
    size: tuple[float, float] | None = None
    """Of a rectangle about it."""


def landmarks_of(world: World, plan: ForcePlan, *, for_author: bool = False) -> tuple[Landmark, ...]:
    """Of a world as it is deployed, the most important first.

    The player learns only where an event's troops would enter. Its author also sees what sets it off, and the regions.
    """
    scenario = plan.scenario
    human = next((seat for seat in plan.seats if seat.control == "human"), None)
    found = [mark for slot, seat in enumerate(plan.seats, 1) for mark in _holdings(world, plan, slot, seat, human)]
    found += _entries(world, plan, human)
    if not for_author:
        found += _threats(world, plan, human, {(mark.x, mark.z) for mark in found if mark.kind in ("entry", "help")})
    for zone in scenario.map.undead_zones:
        detail = f"The dead rise at {name_from_id(zone.id)}: {counted(len(zone.risings), 'rising')}."
        found.append(
            Landmark("zone", zone.x, zone.z, undead_colour(scenario.rules), "Undead zone", detail, radius=zone.radius)
        )
    goals = (*scenario.mission.wins, *scenario.mission.optional_objectives) if scenario.mission else ()
    for goal in goals:
        if goal.target:
            x, z = goal.target.x, goal.target.z
            found.append(Landmark("objective", x, z, NEUTRAL_COLOUR, "Objective", describe(goal, scenario)))
    found += _stops(scenario)
    for x, z in _camps(world, NEUTRAL):
        found.append(Landmark("free", x, z, NEUTRAL_COLOUR, "Free camp", "A camp that nobody holds yet."))
    found += _mines(world)
    return (*found, *_spawns(world, plan), *_regions(plan)) if for_author else tuple(found)


def _stops(scenario: Scenario) -> Iterator[Landmark]:
    """The convoy's named points, and its end."""
    if scenario.mission and (convoy := scenario.mission.convoy):
        for at, (stop, point) in enumerate(zip(convoy.route, track_of(scenario).points, strict=True), 1):
            if (last := at == len(convoy.route)) or stop.name:
                detail = f"The convoy {'is delivered at' if last else 'passes'} {stop.name or 'this place'}."
                x, z = map(to_tiles, point)
                yield Landmark("objective", x, z, NEUTRAL_COLOUR, "Convoy's way", detail)


def _camps(world: World, slot: int) -> list[tuple[float, float]]:
    buildings = world.buildings
    rows = np.flatnonzero((buildings.owner == slot) & world.stats.camp[buildings.kind])
    return [(to_tiles(buildings.x[row]), to_tiles(buildings.z[row])) for row in rows.tolist()]


def _mines(world: World) -> Iterator[Landmark]:
    buildings, stats = world.buildings, world.stats
    for row in np.flatnonzero((stats.pays_its_captor & ~stats.camp)[buildings.kind]).tolist():
        name = world.rules.building_types[buildings.kind[row]].name
        x, z = to_tiles(buildings.x[row]), to_tiles(buildings.z[row])
        yield Landmark("mine", x, z, _MINE_COLOUR, name, f"{name}: it pays whoever holds it.")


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
        yield Landmark(kind, x, z, seat.colour, label, label, str(seat.id))
    if not camps and (world.troop_count(slot) or (world.buildings.owner == slot).any()):
        x, z = map(to_tiles, camp_of(world, plan, seat))
        yield Landmark(kind, x, z, seat.colour, label, label, str(seat.id))


def _entries(world: World, plan: ForcePlan, human: SeatPlan | None) -> Iterator[Landmark]:
    for seat in plan.seats:
        waves_at: dict[tuple[float, float], list[str]] = {}
        for number, wave in enumerate(plan.scenario.mission.waves_of(seat.id) if plan.scenario.mission else (), 1):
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


def _spawn_places(world: World, plan: ForcePlan) -> Iterator[tuple[int, SeatPlan, tuple[float, float]]]:
    """With its event's index, and its owner."""
    camps = {seat.id: (seat, camp_of(world, plan, seat)) for seat in plan.seats}
    for index, event in enumerate(plan.scenario.names.events):
        places = {}
        for _, spawn in event.doing(Spawn):
            seat, (x, z) = camps[spawn.owner]
            places[seat.id, (spawn.at.x, spawn.at.z) if spawn.at else (to_tiles(x), to_tiles(z))] = seat
        yield from ((index, seat, place) for (_, place), seat in places.items())


def _threats(
    world: World, plan: ForcePlan, human: SeatPlan | None, marked: set[tuple[float, float]]
) -> Iterator[Landmark]:
    for _, seat, place in _spawn_places(world, plan):
        if place in marked:
            continue
        marked.add(place)
        if human and seat.side == human.side:
            yield Landmark("help", *place, seat.colour, "Help may come", f"Troops of {seat.name} may join you here.")
        else:
            yield Landmark(
                "spawn", *place, seat.colour, "Enemy may appear", f"Troops of {seat.name} may appear here.", "?"
            )


def _spawns(world: World, plan: ForcePlan) -> Iterator[Landmark]:
    labels: dict[tuple[int, int], str] = {}
    for index, seat, place in _spawn_places(world, plan):
        if len(labels) < MOST_NAMED_SPAWNS:
            event = plan.scenario.names.events[index]
            name = f"Event {index + 1}" + f", {event.id}" * bool(event.id)
            labels[index, seat.id] = f"{name}: troops of {seat.name}, {event.words()}"
        label = labels.get((index, seat.id), "The troops of further events")
        yield Landmark("spawn", *place, seat.colour, label, label, f"E{index + 1}" if index < 99 else "E")


def _regions(plan: ForcePlan) -> Iterator[Landmark]:
    for number, region in enumerate(plan.scenario.names.regions.values()):
        letter = ascii_uppercase[number : number + 1]
        label = f"Region {region.id}" if letter else "Further regions"
        radius, size = (0, (region.width, region.depth)) if region.is_rectangle else (region.radius, None)
        yield Landmark("region", region.x, region.z, REGION_COLOUR, label, label, letter, radius, size)
