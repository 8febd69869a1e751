"""Moves every troop, never onto blocked ground and never across a corner. It steers every few ticks, and steps each."""

import numpy as np

from game.sim.movement.crowding import MOST_PUSH, PERIOD, jostle
from game.sim.state import CLOSING, FREE, STRAIGHT
from game.sim.world import World
from game.terrain.grid import HALF, PASSABLE, SHIFT, TILE

_PASSABLE = PASSABLE.tobytes()
_TICKS_AHEAD = np.arange(PERIOD + 1)[:, None]
_WELL_WITHIN = TILE // 5


def steer(world: World) -> None:
    troops, grid = world.troops, world.grid
    x, z, free = troops.x, troops.z, troops.action == FREE
    walking = np.where(free, (troops.leg >= STRAIGHT) > troops.bracing, troops.action == CLOSING)
    dx, dz = np.where(free, troops.way_x, troops.aim_x) - x, np.where(free, troops.way_z, troops.aim_z) - z
    gap = np.sqrt(dx * dx + dz * dz)
    unit = walking / (gap + 0.5)
    heading_x, heading_z = dx * unit, dz * unit
    push_x, push_z, brake = jostle(world, heading_x, heading_z, walking)
    # Only a wave on a forced march has a pace above its speed.
    paced = free & (troops.pace > 0) & ((troops.pace < troops.speed) | (troops.scripted > 0))
    stride = np.where(paced, troops.pace, troops.speed) * brake
    if len(world.ground.fords):
        stride *= world.fords[0, grid.ford[grid.tiles_at(x, z)]]
    to_go = np.where(free, gap, np.maximum(gap - troops.reach + _WELL_WITHIN * PERIOD, 0))
    stride = np.minimum(stride, to_go / PERIOD)
    # Truncation is towards zero, so no direction is favoured.
    troops.step_x[:] = np.minimum(np.maximum(heading_x * stride + push_x, 1 - TILE), TILE - 1)
    troops.step_z[:] = np.minimum(np.maximum(heading_z * stride + push_z, 1 - TILE), TILE - 1)
    column, row = (
        (x + troops.step_x * _TICKS_AHEAD) >> SHIFT,
        ((z + troops.step_z * _TICKS_AHEAD) >> SHIFT) * grid.stride,
    )
    entered = np.concatenate([row[1:] + column[1:], row[1:] + column[:-1], row[:-1] + column[1:]])
    troops.skirting[:] = ~PASSABLE[grid.flat.take(entered, mode="wrap") + troops.gait].all(axis=0)
    _count_momentum(world, walking, brake > 0)


def _count_momentum(world: World, walking: np.ndarray, unchecked: np.ndarray) -> None:
    """One that has reached its enemy keeps its run until it strikes."""
    troops, momentum = world.troops, world.troops.momentum
    standing = np.where((momentum > 0) & (troops.action != FREE), momentum, np.minimum(momentum, 0) - PERIOD)
    momentum[:] = np.where(walking, (np.maximum(momentum, 0) + PERIOD) * unchecked, standing)


def walk(world: World) -> None:
    troops = world.troops
    x, z, codes, stride = troops.x, troops.z, world.grid.flat.data, world.grid.stride
    x += troops.step_x
    z += troops.step_z
    for troop in troops.skirting.nonzero()[0].tolist():
        gait, step = int(troops.gait[troop]), (int(troops.step_x[troop]), int(troops.step_z[troop]))
        to_x, to_z = int(x[troop]), int(z[troop])
        at = to_x - step[0], to_z - step[1]
        corners = (to_x, to_z), (at[0], to_z), (to_x, at[1])
        if not all(_PASSABLE[gait + codes[(down >> SHIFT) * stride + (across >> SHIFT)]] for across, down in corners):
            troops.bumped[troop] = 1
            walking = troops.action[troop] == CLOSING or (
                troops.action[troop] == FREE and troops.leg[troop] >= STRAIGHT
            )
            halted = troops.halted[troop] > 0
            # One that is barred may be pushed along a wall. To swerve along it would carry it past whoever bars it.
            swerving = halted and max(map(abs, step)) > MOST_PUSH
            x[troop], z[troop] = at if swerving else _slide(world, gait, at, step, bool(walking and not halted))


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
