"""Keeps squads apart. Friends push, give way, queue and step round each other; enemies bar the way."""

import numpy as np

from game.sim.nearby import close_pairs
from game.sim.state import CLOSING, FIGHTING, holding
from game.sim.units import units
from game.sim.world import World

PERIOD = 3
LOOK_BEYOND = units(0.5)
"""Enemies are met this much sooner than friends, or a horse could be through a line between two looks."""
MOST_PUSH = units(0.17)
AHEAD, BARRING = 0.55, 0.3
"""The cosines of the cones in which a friend, and an enemy, is in the way."""
QUEUEING_PACE = 0.56
_GIVE = np.array([[[6.0, 6.0], [4.0, 1.0]], [[4.0, 4.0], [4.0, 4.0]]])
"""How readily a squad is pushed, by [walking, planted, melee]."""


def jostle(
    world: World, heading_x: np.ndarray, heading_z: np.ndarray, walking: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each troop's push, a tick, and the share of its speed that is left. Headings are unit vectors, zero at rest."""
    troops, count, space = world.troops, len(world.troops), units(world.tuning.squad_spacing)
    first, second = close_pairs(troops.x, troops.z, space + LOOK_BEYOND)
    # Each pair twice over, once as each of the two meets it.
    own, other = np.concatenate([first, second]), np.concatenate([second, first])
    dx, dz = troops.x[other] - troops.x[own], troops.z[other] - troops.z[own]
    if not (dx | dz).all():
        stacked = ((dx | dz) == 0).nonzero()[0]
        apart = np.sign(other[stacked] - own[stacked])
        dx[stacked], dz[stacked] = apart, apart * ((own[stacked] + other[stacked]) % 3 - 1)
    toward_x, toward_z = dx.astype(float), dz.astype(float)
    gap = np.sqrt(toward_x * toward_x + toward_z * toward_z)
    toward_x /= gap
    toward_z /= gap
    melee = world.stats.melee[troops.kind]
    planted = (troops.action == FIGHTING) | holding(troops)
    give = _GIVE[walking.view(np.uint8), planted.view(np.uint8), melee.view(np.uint8)]
    own_x, own_z, own_give = heading_x[own], heading_z[own], give[own]
    share, lead = own_give / (own_give + give[other]), own_x * toward_x + own_z * toward_z
    alike = own_x * heading_x[other] + own_z * heading_z[other]
    in_way = (lead > AHEAD) & (gap < space * 1.04)
    # Friends at rest are shouldered aside, and blades pass through bows, but a fighting line stands firm.
    line = (planted | (troops.halted > 0))[other] & (melee[other] >= melee[own])
    solid = in_way & line & (troops.action[own] == CLOSING)
    hostile, nimble = troops.side[own] != troops.side[other], np.full(count, 0.6)
    if hostile.any():
        hostile &= (troops.running[own] | troops.running[other]) == 0
        # Nobody is shoved into an enemy, and a squad that stands its ground is not shoved by one.
        in_contact = np.bincount(own, hostile, count) > 0
        share = np.where(in_contact[own] == in_contact[other], share, in_contact[other])
        matched = ~walking[other] & (troops.steady[own] <= troops.steady[other])
        share = np.where(hostile, walking[own] | ~planted[own] | matched, share)
        near_enough = (troops.action[own] != CLOSING) | (gap < troops.reach[own]) | (troops.target[own] != other)
        solid |= hostile & (lead > BARRING) & near_enough
        # One that has run right into an enemy only backs off. A swerve or a friend's push would worm it past.
        deep = hostile & (gap < space * 0.9)
        nimble[own[deep]] = 0
        share *= hostile | (nimble[own] > 0)
        solid |= deep & (lead > 0)
    shove = np.maximum(space - gap, 0) * share / -PERIOD
    push_x = np.minimum(np.maximum(np.bincount(own, np.trunc(shove * toward_x), count), -MOST_PUSH), MOST_PUSH)
    push_z = np.minimum(np.maximum(np.bincount(own, np.trunc(shove * toward_z), count), -MOST_PUSH), MOST_PUSH)
    brake = np.ones(count)
    brake[own[in_way & (alike > 0) & (gap < space * 0.9)]] = QUEUEING_PACE
    brake[own[solid]] = 0
    troops.halted[:] = brake == 0
    if not len(turning := (solid | in_way & (alike <= 0)).nonzero()[0]):
        return push_x, push_z, brake
    to_the_right = own_x[turning] * dz[turning] - own_z[turning] * dx[turning] >= 0
    swerve = np.sign(np.bincount(own[turning], to_the_right - 0.5, count)) * troops.speed * nimble
    return push_x + swerve * heading_z, push_z - swerve * heading_x, brake
