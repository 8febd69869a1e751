"""A new world for a plan: its owners, their stock, and every building."""

from math import isqrt

import numpy as np

from game.content.colours import NEUTRAL_COLOUR
from game.content.fields import HUMAN
from game.content.maps import Spawn
from game.forces.heraldry import undead_colour
from game.forces.plan import ForcePlan
from game.forces.seating import SeatPlan
from game.forces.shrines import raise_shrines
from game.rules.stock import RESOURCES
from game.rules.types import BuildingType
from game.sim.economy.structures import add_buildings
from game.sim.fog import blank_planes, explore, fog_margin
from game.sim.sources import starting_loads
from game.sim.state import NEUTRAL, WILD, Owner, SimState
from game.sim.stats import stats_of
from game.sim.units import units
from game.sim.world import World
from game.terrain.footprints import Footprint, footprint, footprints_of, is_turned
from game.terrain.grid import to_units
from game.terrain.ground import Ground

STREET = 2


def new_world(plan: ForcePlan, ground: Ground) -> World:
    battlefield, rules = plan.scenario.map, plan.scenario.rules
    owners = [Owner(0, WILD, None, "neutral", rules.default_nation.id, NEUTRAL_COLOUR)]
    for seat in plan.seats:
        owners.append(
            Owner(seat.id, seat.side, seat.team, seat.control, seat.nation, seat.colour, seat.control == "ai")
        )
    for owner_id in dict.fromkeys(zone.owner_id for zone in battlefield.undead_zones):
        owners.append(Owner(owner_id, WILD, None, "undead", rules.undead_nation.id, undead_colour(rules)))
    stock, spent, gathered, accrued = (np.zeros((len(owners), len(RESOURCES)), np.int64) for _ in range(4))
    for slot, seat in enumerate(plan.seats, 1):
        stock[slot] = seat.stock
    sides, margin = max(owner.side for owner in owners) + 1, fog_margin(stats_of(rules))
    state = SimState(
        owners,
        battlefield.max_troops_per_player,
        stock,
        spent,
        gathered,
        accrued,
        starting_loads(ground, rules.tuning),
        visible=blank_planes(sides, ground.width, ground.height, margin),
        explored=blank_planes(sides, ground.width, ground.height, margin),
        remembered=np.zeros((sides, 0), np.int16),
        remembered_sites=np.zeros((sides, 0), bool),
        props_seen_gone=np.zeros((sides, len(ground.prop_kind)), bool),
        fog_margin=margin,
        on_offer=_rare_types(plan),
    )
    world = World(rules, ground, state)
    _raise_buildings(world, plan)
    world.restamp(Footprint(0, 0, ground.width, ground.height))
    raise_shrines(world, plan)
    if scouted := [(to_units(area.x), to_units(area.z), units(area.radius)) for area in battlefield.scouted_areas]:
        explore(world, [seat.side for seat in plan.seats[: 1 if plan.scenario.mission else None]], scouted)
    return world


def _rare_types(plan: ForcePlan) -> list[str]:
    """Those that the files place, or that a condition counts."""
    scenario = plan.scenario
    named = {thing.type for thing in scenario.map.things} | {role.type for force in plan.forces for role in force.roles}
    return [
        name
        for name in sorted(named | scenario.counted_engines)
        if name in scenario.rules.troops and scenario.rules.troops[name].rare
    ]


def slot_for(world: World, plan: ForcePlan, thing: Spawn) -> int | None:
    """Who owns a map's troop or building; None if its seat is closed."""
    return world.slot_of(thing.player_id) if thing.player_id in plan.scenario.seats else NEUTRAL


def nation_for(plan: ForcePlan, thing: Spawn) -> str:
    """Empty for its owner's."""
    seat = plan.seat(thing.player_id)
    return "" if seat and seat.nation_chosen else thing.nation


def first_place(plan: ForcePlan, seat: SeatPlan) -> tuple[float, float]:
    """Of the first thing that a seat's files place; else the map's middle."""
    battlefield = plan.scenario.map
    spots = [thing.position for thing in battlefield.things if thing.player_id == seat.id]
    if seat.setup:
        spots += [(group.position.x, group.position.z) for group in seat.setup.starting_units if group.position]
        spots += [(built.position.x, built.position.z) for built in seat.setup.starting_buildings]
    if seat.id == HUMAN and plan.scenario.mission and (convoy := plan.scenario.mission.convoy):
        spots.append((convoy.route[0].x, convoy.route[0].z))
    return spots[0] if spots else ((battlefield.width - 1) / 2, (battlefield.height - 1) / 2)


def _raise_buildings(world: World, plan: ForcePlan) -> None:
    batches: dict[tuple[str, int, str], list[Footprint]] = {}
    for thing in plan.scenario.map.things:
        if thing.type in world.rules.buildings and (slot := slot_for(world, plan, thing)) is not None:
            areas = footprints_of(thing, world.rules.buildings[thing.type], world.ground.width, world.ground.height)
            batches.setdefault((thing.type, slot, nation_for(plan, thing)), []).extend(areas)
    for slot, seat in enumerate(plan.seats, 1):
        for built in seat.setup.starting_buildings if seat.setup else ():
            if built.type:
                area = footprint(
                    world.rules.buildings[built.type], built.position.x, built.position.z, is_turned(built.rotation)
                )
                batches.setdefault((built.type, slot, ""), []).append(area)
        for group in seat.setup.starting_units if seat.setup else ():
            if group.type in world.rules.buildings:
                at = (group.position.x, group.position.z) if group.position else first_place(plan, seat)
                batches.setdefault((group.type, slot, group.nation), []).extend(
                    _block_of(world, world.rules.buildings[group.type], group.count, *at)
                )
    for (kind, slot, nation), areas in batches.items():
        if areas:
            # Runs of wall share their corners.
            add_buildings(world, world.rules.buildings[kind].index, slot, list(dict.fromkeys(areas)), nation)


def _block_of(world: World, kind: BuildingType, count: int, x: float, z: float) -> list[Footprint]:
    """Buildings listed as a group: the first at the point, the rest in rows towards the map's middle."""
    ground, (across, down), in_a_row = world.ground, kind.size, isqrt(max(count - 1, 0)) + 1
    step_x = (across + STREET) * (1 if 2 * x < ground.width else -1)
    step_z = (down + STREET) * (1 if 2 * z < ground.height else -1)
    return [
        footprint(kind, (x + at % in_a_row * step_x) % ground.width, (z + at // in_a_row * step_z) % ground.height)
        if at
        else footprint(kind, x, z)
        for at in range(count)
    ]
