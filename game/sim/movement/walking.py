"""Moves every troop, never onto blocked ground and never across a corner. It steers every few ticks, and steps each."""

import numpy as np

from game.arrays import clamped
from game.sim.movement.crowding import MOST_PUSH, PERIOD, jostle
from game.sim.state import CLOSING, FREE, STRAIGHT, under_way
from game.sim.world import World
from game.terrain.grid import HALF, TILE

_TICKS_AHEAD = np.arange(PERIOD + 1)[:, None]
_WELL_WITHIN = TILE // 5 * PERIOD


def steer(world: World) -> None:
    troops, grid = world.troops, world.grid
    x, z, free, closing = troops.x, troops.z, troops.action == FREE, troops.action == CLOSING
    walking = free & under_way(troops) | closing
    dx = (np.where(free, troops.way_x, troops.aim_x) - x).astype(float)
    dz = (np.where(free, troops.way_z, troops.aim_z) - z).astype(float)
    gap = np.sqrt(dx * dx + dz * dz)
    unit = walking / (gap + 0.5)
    heading_x, heading_z = dx * unit, dz * unit
    push_x, push_z, brake = jostle(world, heading_x, heading_z, walking)
    # Only a wave on a forced march has a pace above its speed.
    paced = free & (troops.pace > 0) & ((troops.pace < troops.speed) | (troops.scripted > 0))
    stride = np.where(paced, troops.pace, troops.speed) * brake
    if len(world.ground.fords):
        stride *= world.fords[0].take(grid.ford[grid.tiles_at(x, z)])
    if len(rows := closing.nonzero()[0]):
        gap[rows] = np.maximum(gap[rows] - troops.reach[rows] + _WELL_WITHIN, 0)
    stride = np.minimum(stride, gap / PERIOD)
    # Truncation is towards zero, so no direction is favoured.
    troops.step_x[:] = clamped(heading_x * stride + push_x, 1 - TILE, TILE - 1)
    troops.step_z[:] = clamped(heading_z * stride + push_z, 1 - TILE, TILE - 1)
    ahead = x + troops.step_x * _TICKS_AHEAD, z + troops.step_z * _TICKS_AHEAD
    troops.skirting[:] = ~grid.steps_clear(troops.gait, *ahead)
    _count_momentum(world, walking, free)


def _count_momentum(world: World, walking: np.ndarray, free: np.ndarray) -> None:
    """One that has reached its enemy keeps its run until it strikes."""
    momentum = world.troops.momentum
    running = np.maximum(momentum, 0) + PERIOD
    running[world.troops.halted > 0] = 0
    np.putmask(momentum, free | (momentum <= 0), np.minimum(momentum, 0) - PERIOD)
    np.putmask(momentum, walking, running)


def walk(world: World) -> None:
    troops = world.troops
    troops.x += troops.step_x
    troops.z += troops.step_z
    for troop in troops.skirting.nonzero()[0].tolist():
        _skirt(world, troop)


def _skirt(world: World, troop: int) -> None:
    """Takes back the step just made if it was blocked, and slides instead."""
    troops, can_stand = world.troops, world.grid.can_stand
    gait, x, z = troops.gait.item(troop), troops.x.item(troop), troops.z.item(troop)
    step = troops.step_x.item(troop), troops.step_z.item(troop)
    at = x - step[0], z - step[1]
    if can_stand(gait, x, z) and can_stand(gait, at[0], z) and can_stand(gait, x, at[1]):
        return
    troops.bumped[troop] = 1
    action, halted = troops.action.item(troop), troops.halted.item(troop)
    walking = action == CLOSING or (action == FREE and troops.leg.item(troop) >= STRAIGHT)
    # One that is barred may be pushed along a wall. To swerve along it would carry it past whoever bars it.
    swerving = halted and max(map(abs, step)) > MOST_PUSH
    troops.x[troop], troops.z[troop] = at if swerving else _slide(world, gait, at, step, walking and not halted)


def _slide(world: World, gait: int, at: tuple[int, int], step: tuple[int, int], walking: bool) -> tuple[int, int]:
    """Where a troop whose step is blocked gets to: along the obstacle, towards its nearer end if one is in reach."""
    can_stand = world.grid.can_stand

    def is_open(along: int, across: int, axis: int) -> bool:
        return can_stand(gait, across, along) if axis else can_stand(gait, along, across)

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
