"""Sends a group to a place or at a building, on a player's order or the script's."""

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
    line = line_to and line_places(world, rows, (x, z), line_to)
    x, z = grid.on_map(*(((x + line_to[0]) // 2, (z + line_to[1]) // 2) if line_to else (x, z)))
    heaviest = rows[troops.gait[rows].argmax()]
    gait, start = int(troops.gait[heaviest]), grid.tile_at(troops.x[heaviest], troops.z[heaviest])
    # A click in a forest is meant for whoever can go there.
    if not grid.allows(int(troops.gait[rows].min()), grid.tile_at(x, z)):
        tile = world.router.atlas.nearest_reachable(gait, start, x, z, task == ATTACK_MOVE)
        x, z = (x, z) if tile is None else grid.centre(tile)
    place = settled(world, rows, x, z, *line[:2]) if line else places(world, rows, x, z)
    facing = line[2] if line else NOBODY
    pace = 0 if task == MOVE else marching_pace(world, rows)
    before, start_x, start_z = last_stops(world, rows, queued)
    joins_patrol = queued and bool((before == PATROL).all())
    assign(world, rows, task, x + place[0], z + place[1], place=place, pace=pace, queued=queued, facing=facing)
    if not queued and troops.gait[rows].min() != gait and grid.allows(gait, grid.tile_at(x, z)):
        troops.escorting[rows] = world.router.atlas.can_reach(gait, start, x, z, 0, task == ATTACK_MOVE)
    if task == PATROL and not joins_patrol:
        assign(world, rows, PATROL, start_x, start_z, pace=pace, queued=True)


def raze(world: World, rows: Rows, building: int, queued: bool = False) -> None:
    troops = world.troops
    x, z = world.doorsteps(building, troops.x[rows].sum() // len(rows), troops.z[rows].sum() // len(rows))
    assign(world, rows, RAZE, x, z, building, queued=queued)
