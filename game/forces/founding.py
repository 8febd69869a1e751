"""A new world for a plan: its owners, their stock, and every building."""

from collections.abc import Iterator
from math import isqrt

import numpy as np
from scipy import ndimage

from game.content.colours import NEUTRAL_COLOUR, UNDEAD_COLOUR
from game.content.maps import Spawn, Zone
from game.content.missions import AiSetup
from game.content.rules import BUILDINGS, RESOURCES, ROME, UNDEAD
from game.forces.plan import ForcePlan
from game.forces.seating import SeatPlan
from game.sim.fog import blank_planes
from game.sim.sources import starting_loads
from game.sim.state import NEUTRAL, WILD, Owner, SimState
from game.sim.stats import SHRINE
from game.sim.structures import add_buildings
from game.sim.world import World
from game.terrain.footprints import Footprint, footprint, footprints_of, is_turned
from game.terrain.grid import FOREST, HALF, OPEN, TILE, WalkGrid, to_units
from game.terrain.ground import Ground

STREET = 2
SHRINE_WITHIN = 8


def found_world(plan: ForcePlan, ground: Ground, seed: int) -> World:
    battlefield = plan.scenario.map
    owners = [Owner(0, WILD, None, "neutral", ROME, NEUTRAL_COLOUR)]
    owners += [Owner(seat.id, seat.side, seat.team, seat.control, seat.nation, seat.colour) for seat in plan.seats]
    for owner_id in dict.fromkeys(zone.owner_id for zone in battlefield.undead_zones):
        owners.append(Owner(owner_id, WILD, None, "undead", UNDEAD, UNDEAD_COLOUR))
    stock, spent, gathered, accrued = (np.zeros((len(owners), len(RESOURCES)), np.int64) for _ in range(4))
    for slot, seat in enumerate(plan.seats, 1):
        stock[slot] = seat.stock
    sides = max(owner.side for owner in owners) + 1
    visible, explored = (blank_planes(sides, ground.width, ground.height) for _ in range(2))
    state = SimState(
        owners,
        battlefield.max_troops_per_player,
        seed % 2**64,
        stock,
        spent,
        gathered,
        accrued,
        starting_loads(ground),
        visible,
        explored,
        np.zeros((sides, 0), np.int16),
    )
    world = World(ground, state)
    _raise_buildings(world, plan)
    world.restamp(Footprint(0, 0, ground.width, ground.height))
    _raise_shrines(world, plan)
    return world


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
    return spots[0] if spots else ((battlefield.width - 1) / 2, (battlefield.height - 1) / 2)


def undead_slot(world: World, zone: Zone) -> int:
    return next(
        slot for slot, owner in enumerate(world.state.owners) if owner.control == "undead" and owner.id == zone.owner_id
    )


def _raise_buildings(world: World, plan: ForcePlan) -> None:
    batches: dict[tuple[str, int, str], list[Footprint]] = {}
    for thing in plan.scenario.map.things:
        if thing.type in BUILDINGS and (slot := slot_for(world, plan, thing)) is not None:
            areas = footprints_of(thing, world.ground.width, world.ground.height)
            batches.setdefault((thing.type, slot, nation_for(plan, thing)), []).extend(areas)
    for slot, seat in enumerate(plan.seats, 1):
        for built in seat.setup.starting_buildings if seat.setup else ():
            if built.type:
                area = footprint(built.type, built.position.x, built.position.z, is_turned(built.rotation))
                batches.setdefault((built.type, slot, ""), []).append(area)
        for group in seat.setup.starting_units if seat.setup else ():
            if group.type in BUILDINGS:
                at = (group.position.x, group.position.z) if group.position else first_place(plan, seat)
                batches.setdefault((group.type, slot, ""), []).extend(_block_of(world, group.type, group.count, *at))
    for (kind, slot, nation), areas in batches.items():
        if areas:
            # Runs of wall share their corners.
            add_buildings(world, BUILDINGS[kind].index, slot, list(dict.fromkeys(areas)), nation)


def _block_of(world: World, kind: str, count: int, x: float, z: float) -> list[Footprint]:
    """Buildings listed as a group: the first at the point, the rest in rows towards the map's middle."""
    ground, (across, down), in_a_row = world.ground, BUILDINGS[kind].size, isqrt(max(count - 1, 0)) + 1
    step_x = (across + STREET) * (1 if 2 * x < ground.width else -1)
    step_z = (down + STREET) * (1 if 2 * z < ground.height else -1)
    return [
        footprint(kind, (x + at % in_a_row * step_x) % ground.width, (z + at // in_a_row * step_z) % ground.height)
        if at
        else footprint(kind, x, z)
        for at in range(count)
    ]


def _points_in_use(plan: ForcePlan) -> Iterator[tuple[float, float]]:
    """Wherever the files have troops appear."""
    yield from (thing.position for thing in plan.scenario.map.things)
    yield from ((zone.x, zone.z) for zone in plan.scenario.map.undead_zones)
    for setup in plan.scenario.mission.setups.values() if plan.scenario.mission else ():
        yield from ((group.position.x, group.position.z) for group in setup.starting_units if group.position)
        for wave in setup.waves if isinstance(setup, AiSetup) else ():
            yield from ((entry.x, entry.z) for entry in wave.entries)


def _raise_shrines(world: World, plan: ForcePlan) -> None:
    """Each goes near its zone's centre with open ground all round it, so that it shuts no way and moves no troop.

    Where there is no such room it is set into the ground, and troops walk over it.
    """
    grid, zones = world.grid, plan.scenario.map.undead_zones
    if not zones:
        return
    is_open, in_use = np.isin(grid.codes, (OPEN, FOREST)), np.zeros(grid.codes.shape, bool)
    in_use.ravel()[[grid.tile_at(to_units(x), to_units(z)) for x, z in _points_in_use(plan)]] = True
    fits = ndimage.minimum_filter(is_open, 4, mode="constant") & ~ndimage.maximum_filter(in_use, 2)
    pieces, _ = ndimage.label(is_open)
    for zone in zones:
        x, z = to_units(zone.x), to_units(zone.z)
        tile = _shrine_tile(grid, fits, pieces, x, z, max(round(zone.radius), SHRINE_WITHIN))
        row, column = divmod(grid.tile_at(x + TILE, z + TILE) if tile is None else tile, grid.stride)
        area = grid.clipped(footprint("shrine", column, row))
        fits[area.grown(3).window] = False
        shrine = add_buildings(world, SHRINE, undead_slot(world, zone), [area])
        world.buildings.warded[shrine], world.buildings.sunken[shrine] = 1, tile is None
        world.restamp(area)


def _shrine_tile(grid: WalkGrid, fits: np.ndarray, pieces: np.ndarray, x: int, z: int, most: int) -> int | None:
    """The south-east tile of its four, on the same shore as the zone's centre."""
    shore = pieces.ravel()[grid.tile_at(x, z)]
    return grid.nearest(x + HALF, z + HALF, lambda at: fits[at] & ((pieces[at] == shore) | (shore == 0)), most)
