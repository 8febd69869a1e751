"""Puts new troops on the field."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.sim.bearings import bearing_of
from game.sim.state import GUARD, HOLD, IDLE, NOBODY, PATROL, PER_MILLE, WILD, Task
from game.sim.table import Rows
from game.sim.tasks import finish
from game.sim.units import units
from game.sim.world import World
from game.terrain.grid import HALF, gait_of

_STANDING_ORDERS = {"": IDLE, "guard": GUARD, "hold": HOLD, "patrol": PATROL}


@dataclass(frozen=True)
class Newcomer:
    type: str
    slot: int
    x: int
    z: int
    nation: str = ""
    behavior: str = ""
    leash: int | None = None
    """For a guard; None for the usual."""
    waypoints: tuple[tuple[int, int], ...] = ()
    elite: bool = False
    scripted: bool = False
    force: int = NOBODY
    extra: bool = False
    copied_from: int = NOBODY
    health: int = 0
    """0 for its type's."""


def enlist(world: World, newcomers: Sequence[Newcomer]) -> Rows:
    state, count = world.state, len(newcomers)

    def column(name: str) -> np.ndarray:
        return np.array([getattr(newcomer, name) for newcomer in newcomers], np.int64)

    nations = [newcomer.nation or state.owners[newcomer.slot].nation for newcomer in newcomers]
    fielded = map(world.rules.fielded, (newcomer.type for newcomer in newcomers), nations)
    kind = np.array([each.index for each in fielded], np.int64)
    side = np.array([state.owners[newcomer.slot].side for newcomer in newcomers], np.int64)
    standing = np.array([_STANDING_ORDERS[newcomer.behavior] for newcomer in newcomers], np.int64)
    order = np.where((standing == IDLE) & (side == WILD), GUARD, standing)
    health = np.rint(world.stats.health[kind] * np.where(column("elite"), world.tuning.elite_health, 1))
    health = np.where(column("health"), column("health"), health)
    x, z = column("x"), column("z")
    rows = world.troops.append(
        count,
        id=state.next_id + np.arange(count),
        kind=kind,
        owner=column("slot"),
        side=side,
        gait=[gait_of(*pair) for pair in zip(side.tolist(), world.stats.heavy[kind].tolist(), strict=True)],
        nation=[world.rules.nations[nation].index for nation in nations],
        x=x,
        z=z,
        post_x=x,
        post_z=z,
        health=health,
        max_health=health,
        speed=world.stats.speed[kind],
        reach=world.stats.reach[kind],
        fear=world.stats.fear[kind] * PER_MILLE,
        facing=bearing_of(world.grid.width * HALF - x, world.grid.height * HALF - z),
        vantage=(world.grid.relief[world.grid.tiles_at(x, z)] > 0) * 2 * world.tuning.battle.climb_seconds,
        order=order,
        leash=np.where(
            order == GUARD,
            [units(world.tuning.guard_leash) if each.leash is None else each.leash for each in newcomers],
            units(world.tuning.idle_leash),
        ),
        scripted=column("scripted") | (standing != IDLE),
        **{name: column(name) for name in ("elite", "force", "extra", "copied_from")},
    )
    for troop_id, newcomer in enumerate(newcomers, state.next_id):
        if newcomer.behavior == "patrol" and newcomer.waypoints:
            state.tasks[troop_id] = [Task(PATROL, *world.grid.on_map(*point)) for point in newcomer.waypoints]
    state.next_id += count
    world.troops.bearing[rows] = world.troops.facing[rows]
    finish(world, rows[order == PATROL])
    return rows
