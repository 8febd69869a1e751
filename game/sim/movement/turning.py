"""Squads turn, at their own pace, to face their enemy, their way, or the bearing that they were given."""

import numpy as np

from game.arrays import clamped
from game.sim.bearings import CIRCLE, SHORTEST_TURN, bearing_of
from game.sim.state import FREE, HOLD, STRAIGHT, engaged, under_way
from game.sim.units import units
from game.sim.world import World

A_FEW_STEPS = units(7)
WHEELING = CIRCLE // 6
"""On the march a squad wheels as it goes, far quicker than one that is drawn up."""


def turn(world: World, ticks: int) -> None:
    """Each troop's `aim` and `action` must be fresh."""
    troops = world.troops
    free = troops.action == FREE
    marching = free & under_way(troops)
    way_x, way_z = troops.way_x - troops.x, troops.way_z - troops.z
    # One that only steps back into its place does not turn its back to do so.
    if len(rows := (marching & (troops.order <= HOLD)).nonzero()[0]):
        marching[rows] = (troops.leg[rows] != STRAIGHT) | (abs(way_x[rows]) + abs(way_z[rows]) >= A_FEW_STEPS)
    dx, dz = np.where(marching, way_x, troops.aim_x - troops.x), np.where(marching, way_z, troops.aim_z - troops.z)
    minded = engaged(troops) & ~(free & (troops.running[troops.target] > 0))
    if len(posted := (troops.post_facing >= 0).nonzero()[0]):
        troops.bearing[posted] = troops.post_facing[posted]
        if len(rows := posted[(minded & free)[posted]]):
            minded[rows] = np.maximum(abs(dx[rows]), abs(dz[rows])) <= units(world.tuning.battle.turns_within)
    np.putmask(troops.bearing, minded | marching, bearing_of(dx, dz))
    most = (world.stats.turning * ticks + 0.5).astype(np.int64)[troops.kind]
    most[marching] = WHEELING
    troops.facing += clamped(SHORTEST_TURN[troops.bearing - troops.facing], -most, most)
    troops.facing &= CIRCLE - 1
