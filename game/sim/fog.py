"""What each side sees now, has seen, and remembers of buildings."""

from functools import cache

import numpy as np

from game.sim.state import NOBODY, WILD, SimState
from game.sim.stats import BUILDING_SIGHT, SIGHT
from game.sim.world import World
from game.terrain.grid import SHIFT

CELL_SHIFT = SHIFT + 1
CELL_TILES = 2
MARGIN = int(max(SIGHT.max(), BUILDING_SIGHT.max()) >> CELL_SHIFT) + 1
"""Cells of padding round the map, so that sight needs no clipping."""


def blank_planes(sides: int, width: int, height: int) -> np.ndarray:
    return np.zeros(
        (sides, (height + 1) // CELL_TILES + 2 * MARGIN + 1, (width + 1) // CELL_TILES + 2 * MARGIN + 1), bool
    )


def on_map(plane: np.ndarray) -> np.ndarray:
    """One side's plane without its padding: cell [j, i] covers tiles from (2i, 2j)."""
    return plane[MARGIN : -MARGIN - 1, MARGIN : -MARGIN - 1]


def sees(state: SimState, side: int, x: np.ndarray | int, z: np.ndarray | int) -> np.ndarray:
    return state.visible[side, (z >> CELL_SHIFT) + MARGIN, (x >> CELL_SHIFT) + MARGIN]


def has_explored(state: SimState, side: int, x: np.ndarray | int, z: np.ndarray | int) -> np.ndarray:
    return state.explored[side, (z >> CELL_SHIFT) + MARGIN, (x >> CELL_SHIFT) + MARGIN]


@cache
def _disc(radius: int, stride: int) -> np.ndarray:
    z, x = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    return (z * stride + x)[x * x + z * z <= radius * (radius + 1)]


def update_fog(world: World) -> None:
    state, troops, buildings, lookouts = world.state, world.troops, world.buildings, world.town.lookouts
    _, rows, stride = state.visible.shape
    x, z = np.concatenate([troops.x, buildings.x[lookouts]]), np.concatenate([troops.z, buildings.z[lookouts]])
    side = np.concatenate([troops.side, buildings.side[lookouts]])
    sight = np.concatenate([SIGHT[troops.kind], BUILDING_SIGHT[buildings.kind[lookouts]]])
    cells = (side * rows + (z >> CELL_SHIFT) + MARGIN) * stride + (x >> CELL_SHIFT) + MARGIN
    radius = (sight + (1 << SHIFT)) >> CELL_SHIFT
    eyes = np.unique((radius << 32 | cells)[side != WILD])
    starts = eyes.searchsorted(np.arange(MARGIN + 2) << 32).tolist()
    eyes &= 0xFFFFFFFF
    visible = state.visible.reshape(-1)
    visible.fill(False)
    for size in range(1, MARGIN + 1):
        if starts[size] < starts[size + 1]:
            visible[eyes[starts[size] : starts[size + 1], None] + _disc(size, stride)] = True
    state.explored |= state.visible
    in_view = state.visible[:, (buildings.z >> CELL_SHIFT) + MARGIN, (buildings.x >> CELL_SHIFT) + MARGIN]
    in_view[buildings.side, np.arange(len(buildings))] = True
    state.remembered[in_view] = np.broadcast_to(np.where(buildings.health > 0, buildings.owner, NOBODY), in_view.shape)[
        in_view
    ]
