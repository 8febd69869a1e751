"""What a side believes of things that may have changed in the fog. Orders go by this, to give nothing away."""

import numpy as np

from game.sim.fog import has_explored, sees
from game.sim.state import NOBODY
from game.sim.table import Rows
from game.sim.world import World


def watches(world: World, side: np.ndarray | int, building: Rows | int) -> np.ndarray:
    buildings = world.buildings
    return sees(world.state, side, buildings.x[building], buildings.z[building]) | (buildings.side[building] == side)


def knows_fallen(world: World, side: np.ndarray | int, building: Rows | int) -> np.ndarray:
    state, buildings = world.state, world.buildings
    explored = has_explored(state, side, buildings.x[building], buildings.z[building])  # type: ignore[arg-type]
    seen_gone = (state.remembered[side, building] == NOBODY) & explored
    return (buildings.health[building] <= 0) & (seen_gone | watches(world, side, building))


def razing_is_over(world: World, rows: Rows) -> np.ndarray:
    """Which of these troops know that their target has fallen or changed hands."""
    troops, buildings = world.troops, world.buildings
    building, side, misled = troops.subject[rows], troops.side[rows], troops.misled[rows] > 0
    over = buildings.side[building] == side
    if (misled | (buildings.health[building] <= 0)).any():
        over |= knows_fallen(world, side, building) | misled & watches(world, side, building)
    return over


def props_believed(world: World, side: int) -> np.ndarray:
    """A mask of the props that the side has not seen to be gone."""
    state, sources = world.state, world.sources
    believed = ~state.props_seen_gone[side]
    gone = (believed & (state.prop_loads == 0)).nonzero()[0]
    believed[gone] = ~sees(state, side, sources.x[gone], sources.z[gone])
    return believed
