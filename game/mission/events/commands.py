"""Gives troops the orders that an event has for them, and leads those that it sets to attack."""

import numpy as np

from game.content.actions import Orders
from game.mission.marching import steer
from game.mission.state import Hunt, Script
from game.sim.marches import march
from game.sim.state import ATTACK_MOVE, GUARD, HOLD, IDLE, MOVE, PATROL
from game.sim.table import Rows
from game.sim.tasks import assign
from game.sim.units import units
from game.terrain.grid import to_units


def command(script: Script, slot: int, rows: Rows, orders: Orders) -> None:
    """A computer no longer moves these troops, unless they are set free. Those that run heed only `attack`."""
    world, troops = script.world, script.world.troops
    release(script, rows)
    troops.scripted[rows] = orders.behavior != "free" and slot != script.human
    target = (to_units(orders.target.x), to_units(orders.target.z)) if orders.target else None
    if orders.behavior == "attack" and len(rows):
        script.state.hunts.append(Hunt(slot, world.state.tick, troops.id[rows].tolist()))
        troops.scripted[rows] = 1
    if not len(rows := rows[troops.running[rows] == 0]):
        return
    assign(world, rows, IDLE, troops.x[rows], troops.z[rows])
    if orders.behavior == "free":
        return
    if orders.behavior == "retreat":
        march(world, rows, MOVE, *(target or script.state.camps.get(slot) or _middle(script, rows)))
    elif target:
        march(world, rows, GUARD if orders.behavior == "guard" else ATTACK_MOVE, *target)
    elif orders.behavior == "guard":
        assign(world, rows, GUARD, troops.x[rows], troops.z[rows])
    if orders.behavior == "guard" and orders.guard_radius is not None:
        troops.leash[rows] = units(orders.guard_radius)
    if orders.behavior in ("hold", "retreat", ""):
        # Or a wave's troops would march on from there.
        post = HOLD if orders.behavior == "hold" else GUARD
        assign(world, rows, post, troops.post_x[rows], troops.post_z[rows], queued=True)
    for point in orders.patrol_waypoints if orders.behavior == "patrol" else ():
        assign(world, rows, PATROL, *world.grid.on_map(to_units(point.x), to_units(point.z)), queued=True)


def release(script: Script, rows: Rows) -> None:
    """From any hunt."""
    gone = set(script.world.troops.id[rows].tolist())
    for hunt in script.state.hunts:
        hunt.troops = [troop for troop in hunt.troops if troop not in gone]


def lead_hunts(script: Script) -> None:
    """Once a second. A troop that its owner has given an order to has left the hunt."""
    troops = script.world.troops
    for hunt in script.state.hunts:
        rows = script.world.rows_of(hunt.troops)
        rows = rows[troops.scripted[rows] > 0]
        hunt.troops = troops.id[rows].tolist()
        if len(rows):
            steer(script, hunt.slot, hunt.since, rows)
    script.state.hunts[:] = [hunt for hunt in script.state.hunts if hunt.troops]


def _middle(script: Script, rows: Rows) -> tuple[int, int]:
    return int(np.mean(script.world.troops.x[rows])), int(np.mean(script.world.troops.z[rows]))
