"""Recruit queues."""

import numpy as np

from game.sim.economy.work import source_at
from game.sim.enlisting import Newcomer, enlist
from game.sim.events import Notice
from game.sim.knowledge import props_believed
from game.sim.movement.routing import can_walk_to
from game.sim.state import ATTACK_MOVE, GATHER
from game.sim.tasks import begin
from game.sim.units import ticks
from game.sim.world import World
from game.terrain.grid import TILE
from game.terrain.shapes import unit_vector

PERIOD = 5
STEPS_OUT = 4 * TILE


def committed_troops(world: World, slot: int) -> int:
    """The living and the queued, which is what counts against the cap when one more is ordered."""
    queues = world.state.recruiting.items()
    return world.troop_count(slot) + sum(
        len(queue) for building, queue in queues if world.buildings.owner[building] == slot
    )


def train(world: World) -> None:
    state, buildings = world.state, world.buildings
    for building in sorted(state.recruiting):
        queue, slot = state.recruiting[building], int(buildings.owner[building])
        needed = ticks(world.rules.troops[queue[0]].seconds)
        buildings.trained[building] = min(buildings.trained[building] + PERIOD, needed)
        if (
            buildings.trained[building] == needed
            and world.troop_count(slot) < state.cap
            and _march_out(world, building, queue[0])
        ):
            buildings.trained[building] = 0
            del queue[0]
            if not queue:
                del state.recruiting[building]


def _march_out(world: World, building: int, recruit: str) -> bool:
    buildings, grid = world.buildings, world.grid
    slot, rally = int(buildings.owner[building]), (int(buildings.rally_x[building]), int(buildings.rally_z[building]))
    # With no rally point they come out facing the middle of the map, which is fair to every seat.
    towards = rally if rally[0] >= 0 else (grid.width * TILE // 2, grid.height * TILE // 2)
    door_x, door_z = world.doorsteps(building, *np.array(towards))
    tile = world.placer().beside(world.footprint(building), int(door_x), int(door_z), world.rules.troops[recruit].heavy)
    if tile is None:
        return False
    x, z = grid.centre(tile)
    row = int(enlist(world, [Newcomer(recruit, slot, x, z)])[0])
    world.state.owners[slot].recruited += 1
    world.notify(Notice("recruited", slot, x, z, recruit, subject=int(world.troops.id[row])))
    if rally[0] >= 0:
        builds, side = world.rules.troops[recruit].builds, world.state.owners[slot].side
        source = source_at(world, *rally, props_believed(world, side)) if builds else None
        if source is None:
            begin(world, row, ATTACK_MOVE, *rally)
        else:
            begin(world, row, GATHER, *rally, source)
    else:
        _clear_the_door(world, row, building)
    return True


def _clear_the_door(world: World, row: int, building: int) -> None:
    """A few steps into the open, where no roof hides it."""
    x, z = int(world.troops.x[row]), int(world.troops.z[row])
    out_x, out_z = unit_vector(x - int(world.buildings.x[building]), z - int(world.buildings.z[building]))
    yard = world.grid.on_map(x + int(out_x * STEPS_OUT), z + int(out_z * STEPS_OUT))
    if can_walk_to(world, np.array([row]), np.array([yard[0]]), np.array([yard[1]]))[0]:
        begin(world, row, ATTACK_MOVE, *yard)
