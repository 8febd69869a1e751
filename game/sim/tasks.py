"""Starts, queues and finishes what each troop is doing."""

import numpy as np

from game.arrays import some
from game.sim.itinerary import relieved
from game.sim.knowledge import razing_is_over
from game.sim.state import (
    ATTACK,
    ATTACK_MOVE,
    BUILD,
    FREE,
    GATHER,
    GUARD,
    HAUL,
    HOLD,
    IDLE,
    MOVE,
    NOBODY,
    ORDERS,
    PATROL,
    RAZE,
    ROUTE_WANTED,
    STILL,
    Task,
)
from game.sim.table import Rows
from game.sim.units import units
from game.sim.world import World

MOST_QUEUED = 64
_MARCHES = (MOVE, ATTACK_MOVE, GUARD, PATROL)
"""Each sets the facing to keep, or clears it. Any other order leaves it as it is."""

Numbers = np.ndarray | int


def send(world: World, rows: Rows | int, x: Numbers, z: Numbers) -> None:
    """Sets troops walking, whatever their order."""
    troops = world.troops
    troops.goal_x[rows], troops.goal_z[rows] = x, z
    troops.leg[rows] = ROUTE_WANTED
    troops.breach[rows] = NOBODY


def begin(
    world: World,
    rows: Rows | int,
    order: int,
    x: Numbers,
    z: Numbers,
    subject: int = NOBODY,
    place: tuple[Numbers, Numbers] = (0, 0),
    pace: int = 0,
) -> None:
    troops = world.troops
    troops.order[rows], troops.subject[rows], troops.pace[rows] = order, subject, pace
    troops.post_x[rows], troops.post_z[rows] = x, z
    troops.place_x[rows], troops.place_z[rows] = place
    troops.leash[rows] = units(world.tuning.guard_leash) if order == GUARD else units(world.tuning.idle_leash)
    troops.worked[rows] = troops.strayed[rows] = troops.detouring[rows] = troops.stalls[rows] = troops.snags[rows] = 0
    troops.patient_until[rows] = troops.tries[rows] = troops.escorting[rows] = troops.misled[rows] = 0
    # A troop that is told to fight on keeps the fight it has.
    if order not in (ATTACK_MOVE, HOLD):
        troops.target[rows] = world.row_of(subject) if order == ATTACK else NOBODY
        troops.site[rows], troops.action[rows] = NOBODY, FREE
    troops.may_charge[rows] = 0
    send(world, rows, x, z)
    if order in (IDLE, HOLD, ATTACK, GATHER, HAUL, BUILD):
        troops.leg[rows] = STILL


def assign(
    world: World,
    rows: Rows,
    order: int,
    x: Numbers,
    z: Numbers,
    subject: int = NOBODY,
    place: tuple[Numbers, Numbers] = (0, 0),
    pace: int = 0,
    queued: bool = False,
    facing: int = NOBODY,
) -> None:
    """Gives an order now, dropping what was queued; or with `queued`, after all that a troop has in hand."""
    troops, tasks = world.troops, world.state.tasks
    if not queued:
        for troop_id in troops.id[rows].tolist() if tasks else ():
            tasks.pop(troop_id, None)
        begin(world, rows, order, x, z, subject, place, pace)
        if order in _MARCHES:
            troops.post_facing[rows] = facing
        elif order in (IDLE, HOLD):
            # Or it would walk on until it next steers.
            troops.step_x[rows] = troops.step_z[rows] = 0
        return
    for row, *where in zip(*(values.tolist() for values in np.broadcast_arrays(rows, x, z, *place)), strict=True):
        waiting = tasks.setdefault(int(troops.id[row]), [])
        if len(waiting) < MOST_QUEUED:
            waiting.append(Task(order, where[0], where[1], subject, where[2], where[3], pace, facing))
        if troops.order[row] in (IDLE, HOLD):
            finish(world, np.array([row]))


def finish(world: World, rows: Rows) -> None:
    """Each troop takes up its next task, or stands idle. A patrol's finished leg goes to the back of its queue."""
    troops, tasks, idle = world.troops, world.state.tasks, []
    for row, troop_id in zip(rows.tolist(), troops.id[rows].tolist(), strict=True):
        if not (waiting := tasks.get(troop_id)):
            idle.append(row)
            continue
        task = waiting.pop(0)
        if troops.order[row] == PATROL == task.order and all(later.order == PATROL for later in waiting):
            place = int(troops.place_x[row]), int(troops.place_z[row])
            post = int(troops.post_x[row]), int(troops.post_z[row])
            waiting.append(Task(PATROL, *post, NOBODY, *place, task.pace, int(troops.post_facing[row])))
        if not waiting:
            del tasks[troop_id]
        begin(world, row, task.order, task.x, task.z, task.subject, (task.place_x, task.place_z), task.pace)
        if task.order in _MARCHES:
            troops.post_facing[row] = task.facing
    if idle:
        rows = np.array(idle)
        begin(world, rows, IDLE, troops.x[rows], troops.z[rows])


_ENDS_ON_ARRIVAL = np.isin(np.arange(ORDERS), (MOVE, ATTACK_MOVE, PATROL))


def finish_what_is_done(world: World) -> None:
    troops = world.troops
    done = (troops.leg == STILL) & _ENDS_ON_ARRIVAL[troops.order]
    if some(done):
        done &= (troops.strayed == 0) & (troops.breach < 0)
    if some(hunting := troops.order == ATTACK):
        done |= hunting & (troops.target < 0)
    razing = (troops.order == RAZE).nonzero()[0]
    if len(razing):
        done[razing] = razing_is_over(world, razing)
    if world.state.tasks:
        done[relieved(world)] = True
    if len(rows := done.nonzero()[0]):
        finish(world, rows)
