"""Squads turn, at their own pace, to face their enemy, their way, or the bearing that they were given."""

import numpy as np

from game.sim.bearings import CIRCLE, SHORTEST_TURN, bearing_of
from game.sim.state import FREE, HOLD, STRAIGHT
from game.sim.units import units
from game.sim.world import World

A_FEW_STEPS = units(7)


def turn(world: World, ticks: int) -> None:
    """Each troop's `aim` and `action` must be fresh."""
    troops = world.troops
    free = troops.action == FREE
    # One that only steps back into its place does not turn its back to do so.
    stepping_back = (
        (troops.order <= HOLD)
        & (troops.leg == STRAIGHT)
        & (abs(troops.way_x - troops.x) + abs(troops.way_z - troops.z) < A_FEW_STEPS)
    )
    marching = free & ((troops.leg >= STRAIGHT) > troops.bracing) & ~stepping_back
    dx, dz = (
        np.where(marching, troops.way_x, troops.aim_x) - troops.x,
        np.where(marching, troops.way_z, troops.aim_z) - troops.z,
    )
    minded = marching | ((troops.target & troops.site) >= 0) & ~(free & (troops.running[troops.target] > 0))
    if len(posted := (troops.post_facing >= 0).nonzero()[0]):
        far = np.maximum(abs(dx[posted]), abs(dz[posted])) > units(world.tuning.battle.turns_within)
        minded[posted] &= ~far | marching[posted] | (troops.action[posted] != FREE)
        troops.bearing[posted] = troops.post_facing[posted]
    np.copyto(troops.bearing, bearing_of(dx, dz), where=minded)
    # On the march a squad wheels as it goes, far quicker than one that is drawn up.
    most = np.where(marching, CIRCLE // 6, world.stats.turning[troops.kind] * ticks + 0.5).astype(np.int64)
    troops.facing += np.minimum(np.maximum(SHORTEST_TURN[troops.bearing - troops.facing], -most), most)
    troops.facing &= CIRCLE - 1
