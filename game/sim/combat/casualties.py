"""Deaths, and the collapse of a nation that is out of the battle."""

import numpy as np

from game.arrays import some
from game.sim.combat.morale import shake, spread_panic, try_nerves
from game.sim.economy.structures import demolish, hand_over
from game.sim.events import Fallen, Notice
from game.sim.state import NEUTRAL
from game.sim.world import World


def count_the_cost(world: World) -> None:
    """Once a second."""
    try_nerves(world)
    if some(world.troops.health == 0):
        remove_dead(world)


def remove_dead(world: World) -> None:
    troops, owners = world.troops, world.state.owners
    dead = troops.health <= 0
    leaderless = []
    for row in dead.nonzero()[0].tolist():
        kind, slot, by = int(troops.kind[row]), int(troops.owner[row]), int(troops.hurt_by[row])
        owners[slot].troops_lost += 1
        owners[by].troops_killed += 1
        owners[by].strength_destroyed += int(world.stats.strength[kind])
        if world.stats.commander[kind]:
            world.notify(
                Notice(
                    "commander_fell", slot, int(troops.x[row]), int(troops.z[row]), world.rules.troop_types[kind].id, by
                )
            )
            leaderless.append(slot)
    if len(mourned := (dead & (troops.running == 0)).nonzero()[0]):
        spread_panic(world, mourned)
    withdraw(world, dead, killed=True)
    for slot in leaderless:
        shake(world, troops.owner == slot, world.tuning.battle.commander_lost)
        if (
            world.tuning.battle.commander_lost_collapses
            and owners[slot].is_seat
            and not (world.stats.commander[troops.kind] & (troops.owner == slot)).any()
        ):
            collapse(world, slot)


def withdraw(world: World, leaving: np.ndarray, killed: bool = False) -> None:
    """Takes the troops in a mask off the field."""
    troops = world.troops
    columns = (troops.id, troops.kind, troops.owner, troops.nation, troops.x, troops.z)
    fallen = Fallen._make([*(column[leaving] for column in columns), killed])
    world.events.fallen.append(fallen)
    for troop_id in fallen.id.tolist():
        world.state.tasks.pop(troop_id, None)
    world.state.keep_rows("troops", ~leaving)


def collapse(world: World, slot: int) -> None:
    owner, buildings = world.state.owners[slot], world.buildings
    if owner.collapsed:
        return
    owner.collapsed = True
    withdraw(world, world.troops.owner == slot)
    for building in np.flatnonzero((buildings.owner == slot) & (buildings.health > 0)).tolist():
        if buildings.lasting[building] or (
            world.stats.capturable[buildings.kind[building]] and not buildings.unbuilt[building]
        ):
            hand_over(world, building, NEUTRAL)
        else:
            demolish(world, building)
    world.notify(Notice("collapsed", slot))
