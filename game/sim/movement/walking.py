"""Moves every troop one tick, never onto blocked ground and never across a corner."""

import numpy as np

from game.sim.movement.crowding import jostle
from game.sim.state import CLOSING, FREE, FULL_PACE, STRAIGHT
from game.sim.world import World
from game.terrain.grid import HALF, PASSABLE, SHIFT, TILE

_PASSABLE = PASSABLE.tobytes()


def move(world: World) -> None:
    troops, grid = world.troops, world.grid
    x, z, free = troops.x, troops.z, troops.action == FREE
    walking = np.where(free, troops.leg >= STRAIGHT, troops.action == CLOSING)
    dx, dz = np.where(free, troops.way_x, troops.aim_x) - x, np.where(free, troops.way_z, troops.aim_z) - z
    gap = np.sqrt(dx * dx + dz * dz)
    unit = walking / (gap + 0.5)
    heading_x, heading_z = dx * unit, dz * unit
    if world.state.tick % 2 == 0:
        jostle(world, heading_x, heading_z, walking)
    # Only a wave on a forced march has a pace above its speed.
    paced = free & (troops.pace > 0) & ((troops.pace < troops.speed) | (troops.scripted > 0))
    speed = np.where(paced, troops.pace, troops.speed)
    stride = np.minimum(speed * troops.brake / FULL_PACE, gap)
    # Truncation is towards zero, so no direction is favoured.
    new_x = x + (heading_x * stride).astype(np.int64) + troops.push_x
    new_z = z + (heading_z * stride).astype(np.int64) + troops.push_z
    if world.stats.may_leap:
        new_x, new_z = np.clip(new_x, x - TILE + 1, x + TILE - 1), np.clip(new_z, z - TILE + 1, z + TILE - 1)
    column, new_column = x >> SHIFT, new_x >> SHIFT
    row, new_row = (z >> SHIFT) * grid.stride, (new_z >> SHIFT) * grid.stride
    entered = np.array([new_row + new_column, new_row + column, row + new_column])
    for troop in (~PASSABLE[grid.flat[entered] + troops.gait].all(axis=0)).nonzero()[0].tolist():
        troops.bumped[troop] = 1
        at = int(x[troop]), int(z[troop])
        step = int(new_x[troop]) - at[0], int(new_z[troop]) - at[1]
        new_x[troop], new_z[troop] = _slide(world, int(troops.gait[troop]), at, step, bool(walking[troop]))
    x[:], z[:] = new_x, new_z


def _slide(world: World, gait: int, at: tuple[int, int], step: tuple[int, int], walking: bool) -> tuple[int, int]:
    """Where a troop whose step is blocked gets to: along the obstacle, towards its nearer end if one is in reach."""
    codes, stride = world.grid.flat.data, world.grid.stride

    def is_open(along: int, across: int, axis: int) -> bool:
        x, z = (across, along) if axis else (along, across)
        return bool(_PASSABLE[gait + codes[(z >> SHIFT) * stride + (x >> SHIFT)]])

    axis = int(abs(step[1]) > abs(step[0]))
    along, across, forward, sideways = at[axis], at[1 - axis], step[axis], step[1 - axis]
    if is_open(along + forward, across, axis):
        along += forward
    else:
        if walking:
            ends = [
                turn
                for turn in (-1, 1)
                if is_open(along, across + turn * TILE, axis) and is_open(along + forward, across + turn * TILE, axis)
            ]
            if len(ends) == 2:
                ends = [1 if across % TILE >= HALF else -1]
            sideways = (ends[0] if ends else (sideways > 0) - (sideways < 0)) * abs(forward)
        if is_open(along, across + sideways, axis):
            across += sideways
    return (across, along) if axis else (along, across)
