"""Keeps squads apart: they push, give way, queue and step round each other."""

import numpy as np

from game.sim.nearby import close_pairs
from game.sim.state import CLOSING, FIGHTING, FULL_PACE, HOLD
from game.sim.units import units
from game.sim.world import World

LOOK_BEYOND = units(0.05)
MOST_PUSH = units(0.25)
AHEAD = 0.55
"""The cosine of the cone in which another squad is in the way."""
QUEUEING_PACE = 9


def jostle(world: World, heading_x: np.ndarray, heading_z: np.ndarray, walking: np.ndarray) -> None:
    """Sets each troop's push and brake for the next two ticks. Headings are unit vectors, zero at rest."""
    troops = world.troops
    count = len(troops)
    space = units(world.tuning.squad_spacing)
    first, second = close_pairs(troops.x, troops.z, space + LOOK_BEYOND)
    stopped = troops.brake == 0
    troops.brake[:] = FULL_PACE
    if not len(first):
        troops.push_x[:] = troops.push_z[:] = 0
        return
    dx, dz = troops.x[second] - troops.x[first], troops.z[second] - troops.z[first]
    if len(stacked := ((dx | dz) == 0).nonzero()[0]):
        dx[stacked], dz[stacked] = second[stacked] % 2 * 2 - 1, first[stacked] % 3 - 1
    gap = np.sqrt(dx * dx + dz * dz)
    toward_x, toward_z = dx / gap, dz / gap
    overlap = np.maximum(space - gap, 0) * 0.5

    planted = (troops.action == FIGHTING) | (troops.order == HOLD)
    melee = world.stats.melee[troops.kind]
    give = np.where(planted, np.where(melee, 1.0, 4.0), np.where(walking, 4.0, 6.0))
    first_give = give[first]
    share = overlap * first_give / (first_give + give[second])
    for push, toward in ((troops.push_x, toward_x), (troops.push_z, toward_z)):
        total = np.bincount(second, np.trunc((overlap - share) * toward), count)
        total -= np.bincount(first, np.trunc(share * toward), count)
        push[:] = np.minimum(np.maximum(total, -MOST_PUSH), MOST_PUSH)

    forward = (heading_x[first] * toward_x + heading_z[first] * toward_z > AHEAD).nonzero()[0]
    backward = (heading_x[second] * toward_x + heading_z[second] * toward_z < -AHEAD).nonzero()[0]
    if not len(forward) + len(backward):
        return
    mover, ahead = (
        np.concatenate([first[forward], second[backward]]),
        np.concatenate([second[forward], first[backward]]),
    )
    own_x, own_z = heading_x[mover], heading_z[mover]
    alike = own_x * heading_x[ahead] + own_z * heading_z[ahead]
    close = np.concatenate([gap[forward], gap[backward]]) < space * 0.9
    troops.brake[mover[close & (alike > 0)]] = QUEUEING_PACE
    # Friends at rest are shouldered aside, and blades pass through bows. Enemies and a fighting line stand firm.
    line = (planted | stopped)[ahead] & (melee[ahead] >= melee[mover])
    solid = (troops.side[mover] != troops.side[ahead]) | ((troops.action[mover] == CLOSING) & line)
    troops.brake[mover[solid]] = 0
    to_the_right = own_x * (troops.z[ahead] - troops.z[mover]) - own_z * (troops.x[ahead] - troops.x[mover]) >= 0
    swerve = (
        np.sign(np.bincount(mover, np.where(to_the_right, 1.0, -1.0) * (solid | (alike <= 0)), count))
        * troops.speed
        * 0.6
    )
    troops.push_x += (swerve * heading_z).astype(np.int64)
    troops.push_z -= (swerve * heading_x).astype(np.int64)
