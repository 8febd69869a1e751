"""Puts a plan's starting troops on the field: everyone's authored troops first, then map extras, then group extras."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from game.content.fields import HUMAN
from game.content.maps import Spawn
from game.content.troops import Posted
from game.forces.arrivals import Arrivals
from game.forces.ledger import TO_COME
from game.forces.new_world import first_place, nation_for, slot_for
from game.forces.plan import FIXED_SPAWNS, POOL, ForcePlan
from game.forces.seating import SeatPlan
from game.sim.enlisting import Newcomer, enlist
from game.sim.state import NOBODY
from game.sim.units import units
from game.sim.world import World
from game.terrain.grid import HALF, gait_of, to_tiles, to_units
from game.terrain.placing import Placer
from game.terrain.shapes import unit_vector
from game.terrain.track import track_of

OFF_THE_WALL = units(2)
MOST_PLANS_LOGGED = 2000
"""More would only push the earlier ones out of the log. Each force is logged when it arrives, regardless."""


@dataclass(frozen=True)
class MovedSpawn:
    """A map troop that the file puts on ground it cannot occupy."""

    spawn: Spawn
    x: float
    z: float


def deploy(world: World, plan: ForcePlan) -> list[MovedSpawn]:
    """Fills in the plan's `map` and `group` rows, and says which spawns had to move."""
    map_troops = _map_troops(world, plan)
    moved = _stand_where_written(world, plan, map_troops)
    enlist(world, list(map_troops.values()))
    ids = dict(zip(map_troops, world.troops.id.tolist(), strict=True))
    sleeping = [zone for zone in plan.scenario.map.undead_zones if "mission_start" not in zone.awaken_on]
    enlist(world, _wagons(world, plan))
    arrivals = Arrivals(world, sleeping)
    led = {troop.slot for troop in map_troops.values() if world.rules.troops[troop.type].commander}
    for slot, seat in enumerate(plan.seats, 1):
        if seat.commander and slot not in led:
            arrivals.authored(Newcomer(seat.commander, slot, *_commander_post(world, plan, slot, arrivals.placer)))
    groups = [(force, _group_model(world, plan, at)) for at, force in enumerate(plan.forces) if force.source == "group"]
    for force, model in groups:
        for _ in range(force.asked - force.roles[0].extras):
            arrivals.authored(model)
    for copied in plan.copied.values():
        for index in copied:
            arrivals.extra(replace(map_troops[index], copied_from=ids[index]), plan.forces[map_troops[index].force])
    for force, model in groups:
        for _ in range(force.roles[0].extras):
            arrivals.extra(model, force)
    arrivals.enlist()
    arrived = Counter(world.troops.force.tolist())
    for at, force in enumerate(plan.forces):
        if force.source in ("map", "group"):
            force.record_arrival(arrived[at], 0)
    to_come = [force for force in plan.forces if force.source in TO_COME]
    for force in to_come[:MOST_PLANS_LOGGED]:
        force.record_plan()
    return moved


def camp_of(world: World, plan: ForcePlan, seat: SeatPlan) -> tuple[int, int]:
    """Where a seat begins: its first camp, else the first thing that its files place, else the map's middle."""
    buildings = world.buildings
    barracks = np.flatnonzero((buildings.first_owner == world.slot_of(seat.id)) & world.stats.camp[buildings.kind])
    if len(barracks):
        return world.grid.on_map(buildings.x[barracks[0]], buildings.z[barracks[0]])
    return world.grid.on_map(*map(to_units, first_place(plan, seat)))


def _commander_post(world: World, plan: ForcePlan, slot: int, placer: Placer) -> tuple[int, int]:
    grid, (x, z) = world.grid, camp_of(world, plan, plan.seats[slot - 1])
    # A nudge towards the map's middle picks the same side of the barracks for seats that mirror each other.
    x, z = x + int(np.sign(grid.width * HALF - x)) * 8, z + int(np.sign(grid.height * HALF - z)) * 4
    if not len(barracks := world.owned(slot, world.stats.camp)):
        return x, z
    tile = placer.beside(world.footprint(int(barracks[0])), x, z, heavy=False)
    return (x, z) if tile is None else grid.centre(tile)


def _with_orders(newcomer: Newcomer, standing: Posted) -> Newcomer:
    waypoints = tuple((to_units(point.x), to_units(point.z)) for point in standing.patrol_waypoints)
    leash = None if standing.guard_radius is None else units(standing.guard_radius)
    return replace(newcomer, behavior=standing.behavior or "hold" * standing.on_wall, leash=leash, waypoints=waypoints)


def _wagons(world: World, plan: ForcePlan) -> list[Newcomer]:
    """The foremost first, each on the route whatever stands there."""
    if not (plan.scenario.mission and (convoy := plan.scenario.mission.convoy)):
        return []
    track, spacing = track_of(plan.scenario), units(convoy.wagon_spacing)
    spots = [track.at(behind_it * spacing) for behind_it in reversed(range(len(convoy.wagons)))]
    model = Newcomer(world.rules.wagon.id, HUMAN, 0, 0, behavior="hold", health=round(convoy.wagon_health))
    return [replace(model, x=spot.x, z=spot.z) for spot in spots]


def _map_troops(world: World, plan: ForcePlan) -> dict[int, Newcomer]:
    """By index in `map.things`."""
    rows = {(force.owner, force.index): at for at, force in enumerate(plan.forces) if force.source == "map"}
    chosen = {seat.id: seat.commander for seat in plan.seats if seat.commander}
    troops = {}
    for index, thing in enumerate(plan.scenario.map.things):
        if (
            thing.type in world.rules.troops
            and index not in plan.withdrawn
            and (slot := slot_for(world, plan, thing)) is not None
        ):
            leads = world.rules.troops[thing.type].commander
            kind = chosen.pop(thing.player_id, thing.type) if leads else thing.type
            force = (
                NOBODY
                if leads
                else rows.get((thing.player_id, POOL if thing.difficulty_scaling else FIXED_SPAWNS), NOBODY)
            )
            x, z = map(to_units, thing.position)
            troops[index] = _with_orders(Newcomer(kind, slot, x, z, nation_for(plan, thing), force=force), thing)
    return troops


def _stand_where_written(world: World, plan: ForcePlan, troops: dict[int, Newcomer]) -> list[MovedSpawn]:
    """Moves those in `troops` that cannot stand where they are to the nearest open tile."""
    grid = world.grid

    def can_stand(troop: Newcomer) -> bool:
        return grid.allows(
            gait_of(world.state.owners[troop.slot].side, world.rules.troops[troop.type].heavy),
            grid.tile_at(troop.x, troop.z),
        )

    standing = np.array([(troop.x, troop.z) for troop in troops.values() if can_stand(troop)], np.int64).reshape(-1, 2)
    placer, moved = world.placer(others=(standing[:, 0], standing[:, 1])), []
    for index, troop in troops.items():
        if not can_stand(troop):
            heavy = world.rules.troops[troop.type].heavy
            if (thing := plan.scenario.map.things[index]).on_wall:
                troop = _stepped_down(world, troop)
            tile = placer.nearest_open(troop.x, troop.z, heavy)
            x, z = next(placer.fill(troop.x, troop.z, heavy)) if tile is None else placer.claim(tile)
            troops[index] = replace(troop, x=x, z=z)
            moved += [MovedSpawn(thing, to_tiles(x), to_tiles(z))] * (not thing.on_wall)
    return moved


def _stepped_down(world: World, troop: Newcomer) -> Newcomer:
    """From a wall, towards its owner's nearest camp, or with none the middle of all that he has built."""
    buildings, camps = world.buildings, world.owned(troop.slot, world.stats.camp)
    if len(camps):
        inside = camps[[((buildings.x[camps] - troop.x) ** 2 + (buildings.z[camps] - troop.z) ** 2).argmin()]]
    elif not len(inside := (buildings.owner == troop.slot).nonzero()[0]):
        return troop
    dx, dz = unit_vector(
        *(int(axis[inside].sum()) // len(inside) - at for axis, at in ((buildings.x, troop.x), (buildings.z, troop.z)))
    )
    x, z = world.grid.on_map(troop.x + int(dx * OFF_THE_WALL), troop.z + int(dz * OFF_THE_WALL))
    return replace(troop, x=x, z=z)


def _group_model(world: World, plan: ForcePlan, at: int) -> Newcomer:
    force = plan.forces[at]
    slot, seat = next((slot, seat) for slot, seat in enumerate(plan.seats, 1) if seat.id == force.owner)
    assert seat.setup
    group = seat.setup.starting_units[force.index]
    x, z = (to_units(group.position.x), to_units(group.position.z)) if group.position else camp_of(world, plan, seat)
    return _with_orders(Newcomer(group.type, slot, x, z, group.nation, force=at), group)
