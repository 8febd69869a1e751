"""Sends a group to a place or at a building, on a player's order or the script's."""

import numpy as np

from game.sim.itinerary import last_stops
from game.sim.movement.formations import line_places, marching_pace, places, settled
from game.sim.state import ATTACK_MOVE, MOVE, NOBODY, PATROL, RAZE
from game.sim.table import Rows
from game.sim.tasks import assign
from game.sim.world import World


def march(
    world: World, rows: Rows, task: int, x: int, z: int, queued: bool = False, line_to: tuple[int, int] | None = None
) -> None:
    """Sends troops to a point in formation, or into a line from there. An attack goes at the pace of its slowest."""
    troops, grid = world.troops, world.grid
    x, z, place, facing = destination(world, rows, task, x, z, line_to)
    gait, start = _heaviest(world, rows)
    pace = 0 if task == MOVE else marching_pace(world, rows)
    before, start_x, start_z = last_stops(world, rows, queued)
    joins_patrol = queued and bool((before == PATROL).all())
    assign(world, rows, task, x + place[0], z + place[1], place=place, pace=pace, queued=queued, facing=facing)
    if not queued and troops.gait[rows].min() != gait and grid.allows(gait, grid.tile_at(x, z)):
        troops.escorting[rows] = world.router.atlas.can_reach(gait, start, x, z, 0, task == ATTACK_MOVE)
    if task == PATROL and not joins_patrol:
        assign(world, rows, PATROL, start_x, start_z, pace=pace, queued=True)


def destination(
    world: World, rows: Rows, task: int, x: int, z: int, line_to: tuple[int, int] | None
) -> tuple[int, int, tuple[np.ndarray, np.ndarray], int]:
    """The middle of the formation, each troop's offset from it, and the bearing that they will keep."""
    grid, line = world.grid, line_to and line_places(world, rows, (x, z), line_to)
    x, z = grid.on_map(*(((x + line_to[0]) // 2, (z + line_to[1]) // 2) if line_to else (x, z)))
    # A click in a forest is meant for whoever can go there.
    if not grid.allows(int(world.troops.gait[rows].min()), grid.tile_at(x, z)):
        tile = world.router.atlas.nearest_reachable(*_heaviest(world, rows), x, z, task == ATTACK_MOVE)
        x, z = (x, z) if tile is None else grid.centre(tile)
    if line:
        return x, z, settled(world, rows, x, z, *line[:2]), line[2]
    return x, z, places(world, rows, x, z), NOBODY


def _heaviest(world: World, rows: Rows) -> tuple[int, int]:
    """Its gait and its tile."""
    troops = world.troops
    row = rows[troops.gait[rows].argmax()]
    return int(troops.gait[row]), world.grid.tile_at(troops.x[row], troops.z[row])


def raze(world: World, rows: Rows, building: int, queued: bool = False) -> None:
    troops = world.troops
    x, z = world.doorsteps(building, troops.x[rows].sum() // len(rows), troops.z[rows].sum() // len(rows))
    assign(world, rows, RAZE, x, z, building, queued=queued)
