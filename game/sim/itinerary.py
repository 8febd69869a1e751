"""Where the orders that troops have in hand will leave them."""

import numpy as np

from game.sim.state import GUARD, HOLD, IDLE, STILL
from game.sim.table import Rows
from game.sim.world import World


def last_stops(world: World, rows: Rows, queued: bool) -> np.ndarray:
    """The order, x and z of what a new order would follow. One that is not queued starts where each troop stands."""
    troops = world.troops
    if not queued:
        return np.array([np.full(len(rows), IDLE), troops.x[rows], troops.z[rows]])
    stops = []
    for row in rows.tolist():
        if waiting := world.state.tasks.get(int(troops.id[row])):
            stops.append((waiting[-1].order, waiting[-1].x, waiting[-1].z))
        elif troops.order[row] in (IDLE, HOLD):
            stops.append((troops.order[row], troops.x[row], troops.z[row]))
        else:
            stops.append((troops.order[row], troops.post_x[row], troops.post_z[row]))
    return np.array(stops).T


def relieved(world: World) -> list[int]:
    """The rows of those on guard or hold who have reached their post, and have another order waiting."""
    troops = world.troops
    posted = ((troops.order == GUARD) | (troops.order == HOLD)).nonzero()[0]
    return [
        row
        for row, troop_id in zip(posted.tolist(), troops.id[posted].tolist(), strict=True)
        if troop_id in world.state.tasks
        and troops.leg[row] == STILL
        and not troops.strayed[row] | troops.detouring[row]
    ]
