"""Who, of those near enough for melee, can really get at their enemy."""

import numpy as np

from game.sim.bearings import SIDES
from game.sim.table import Rows
from game.sim.world import World
from game.terrain.grid import BLOCKED, PASSABLE, PASSAGE


def without_room(world: World, in_reach: Rows, was_fighting: np.ndarray) -> Rows:
    """One fits against each of an enemy's four sides, and keeps its place. None strikes through a wall."""
    troops, grid = world.troops, world.grid
    rows = in_reach[world.stats.melee[troops.kind[in_reach]] & (troops.site[in_reach] < 0)]
    if not len(rows):
        return rows
    rows = rows[(~was_fighting[rows]).argsort(kind="stable")]
    foes = troops.target[rows]
    shut_out = np.ones(len(rows), bool)
    shut_out[np.unique(foes * 4 + SIDES[troops.bearing[rows] - troops.facing[foes]], return_index=True)[1]] = False
    between = grid.flat[grid.tiles_at((troops.x[rows] + troops.x[foes]) >> 1, (troops.z[rows] + troops.z[foes]) >> 1)]
    if (solid := (between >= PASSAGE) | (between == BLOCKED)).any():
        solid &= ~(PASSABLE[between + troops.gait[rows]] & PASSABLE[between + troops.gait[foes]])
        # One that stands in its own gateway can strike and be struck.
        for each in (rows, foes):
            solid &= grid.flat[grid.tiles_at(troops.x[each], troops.z[each])] != between
        shut_out |= solid
    return rows[shut_out]
