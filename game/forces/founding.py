"""A new world for a plan: its owners, their stock, and every building."""

import numpy as np
from scipy import ndimage

from game.content.colours import NEUTRAL_COLOUR, UNDEAD_COLOUR
from game.content.maps import Spawn, Zone
from game.content.rules import BUILDINGS, RESOURCES, ROME, UNDEAD
from game.forces.plan import ForcePlan
from game.sim.fog import blank_planes
from game.sim.sources import starting_loads
from game.sim.state import NEUTRAL, WILD, Owner, SimState
from game.sim.stats import SHRINE
from game.sim.structures import add_buildings
from game.sim.world import World
from game.terrain.footprints import Footprint, footprint, footprints_of, is_turned
from game.terrain.grid import FOREST, OPEN, to_units
from game.terrain.ground import Ground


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
        if seat.setup:
            listed = [(built.type, built.position, built.rotation) for built in seat.setup.starting_buildings]
            listed += [
                (group.type, group.position, 0) for group in seat.setup.starting_units if group.position and group.count
            ]
            for kind, at, rotation in listed:
                if kind in BUILDINGS:
                    batches.setdefault((kind, slot, ""), []).append(footprint(kind, at.x, at.z, is_turned(rotation)))
    for (kind, slot, nation), areas in batches.items():
        if areas:
            # Runs of wall share their corners.
            add_buildings(world, BUILDINGS[kind].index, slot, list(dict.fromkeys(areas)), nation)


def _raise_shrines(world: World, plan: ForcePlan) -> None:
    """Each goes near its zone's centre with open ground all round it, so that it shuts no way and moves no troop."""
    grid, zones = world.grid, plan.scenario.map.undead_zones
    if not zones:
        return
    free = np.isin(grid.codes, (OPEN, FOREST))
    for thing in plan.scenario.map.things:
        free.ravel()[grid.tile_at(*map(to_units, thing.position))] = False
    fits = ndimage.minimum_filter(free, 4, mode="constant")
    for zone in zones:
        x, z = to_units(zone.x + 0.5), to_units(zone.z + 0.5)
        tile = grid.nearest(x, z, lambda window: fits[window], most=max(round(zone.radius), 8))
        row, column = divmod(grid.tile_at(x, z) if tile is None else tile, grid.stride)
        area = footprint("shrine", column, row)
        fits[area.grown(3).window] = False
        shrine = add_buildings(world, SHRINE, undead_slot(world, zone), [area])
        world.buildings.warded[shrine] = 1
        world.restamp(area)
