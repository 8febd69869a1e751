"""Who, of those near enough for melee, can really get at their enemy."""

import numpy as np

from game.arrays import filled, some
from game.sim.bearings import SIDES
from game.sim.table import Rows
from game.sim.world import World
from game.terrain.grid import BLOCKED, PASSABLE, PASSAGE

_SOLID = (np.arange(256) >= PASSAGE) | (np.arange(256) == BLOCKED)
"""By a tile's code."""


def without_room(world: World, in_reach: Rows, was_fighting: np.ndarray) -> Rows:
    """One fits against each of an enemy's four sides, and keeps its place. None strikes through a wall."""
    troops, grid = world.troops, world.grid
    rows = in_reach[world.stats.melee[troops.kind[in_reach]] & (troops.site[in_reach] < 0)]
    if not len(rows):
        return rows
    foes, claims = troops.target[rows], np.where(was_fighting[rows], rows, rows + len(troops))
    places = foes * 4 + SIDES[troops.bearing[rows] - troops.facing[foes]]
    first_claims = filled(4 * len(troops), 2 * len(troops))
    np.minimum.at(first_claims, places, claims)
    shut_out = claims != first_claims[places]
    between = grid.flat[grid.tiles_at((troops.x[rows] + troops.x[foes]) >> 1, (troops.z[rows] + troops.z[foes]) >> 1)]
    if some(solid := _SOLID.take(between)):
        solid &= ~(PASSABLE[between + troops.gait[rows]] & PASSABLE[between + troops.gait[foes]])
        # One that stands in its own gateway can strike and be struck.
        for each in (rows, foes):
            solid &= grid.flat[grid.tiles_at(troops.x[each], troops.z[each])] != between
        shut_out |= solid
    return rows[shut_out]
