"""Troops that go over to another owner."""

from game.arrays import among
from game.sim.state import GUARD, IDLE, NOBODY, WILD
from game.sim.table import Rows
from game.sim.tasks import assign
from game.sim.world import World
from game.terrain.grid import gait_of


def change_sides(world: World, rows: Rows, slot: int) -> None:
    """They keep their gear and their wounds, and stand where they are. Any fight with them starts afresh."""
    troops, buildings, side = world.troops, world.buildings, world.state.owners[slot].side
    troops.owner[rows], troops.side[rows] = slot, side
    troops.gait[rows] = [gait_of(side, heavy) for heavy in world.stats.heavy[troops.kind[rows]].tolist()]
    troops.force[rows] = troops.copied_from[rows] = troops.post_facing[rows] = NOBODY
    troops.scripted[rows] = troops.stranded[rows] = troops.running[rows] = 0
    troops.target[among(troops.target, rows)] = NOBODY
    buildings.quarry[among(buildings.quarry, troops.id[rows])] = NOBODY
    assign(world, rows, GUARD if side == WILD else IDLE, troops.x[rows], troops.z[rows])
