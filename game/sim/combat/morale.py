"""Squads lose heart, run, and rally. Being outnumbered costs none, or a preset's extra troops would count twice."""

import numpy as np

from game.arrays import among, filled, some
from game.rules.battle_tuning import FULL_MORALE
from game.sim.events import Notice, NoticeKind
from game.sim.nearby import nearest, within
from game.sim.state import ATTACK, ATTACK_MOVE, GUARD, HOLD, IDLE, NOBODY, PATROL, PURSUE, RUN, STILL, Task
from game.sim.table import Rows
from game.sim.tasks import begin, finish
from game.sim.units import ticks, units
from game.sim.world import World
from game.terrain.shapes import unit_vector

_LOOKS_ABOUT = ticks(3)
_VEERS = np.array([(1, 0), (0.9, 0.4), (0.9, -0.4), (0.65, 0.7), (0.65, -0.7), (0.5, 0), (0.2, 0.5), (0.2, -0.5)]).T
"""Ahead and aside, best first, as shares of the whole run."""


def try_nerves(world: World) -> None:
    """Once a second. It leaves those that scatter with no health, for `remove_dead`."""
    troops, battle = world.troops, world.tuning.battle
    if not len(rows := (troops.morale < FULL_MORALE).nonzero()[0]):
        return
    if len(breaking := rows[(troops.morale[rows] <= 0) & (troops.running[rows] == 0)]):
        _break(world, breaking)
    calm = troops.hurt_at[rows] < world.state.tick - ticks(battle.calm_seconds)
    heart = battle.least_heart + (1 - battle.least_heart) * troops.health[rows] / troops.max_health[rows]
    morale = np.maximum(troops.morale[rows], 0)
    troops.morale[rows] = np.maximum(morale, np.minimum(morale + calm * battle.recovery, np.ceil(heart * FULL_MORALE)))
    if len(running := rows[troops.running[rows] > 0]):
        _run_or_rally(world, running)


def spread_panic(world: World, rows: Rows) -> None:
    """From those that run, fall or are ridden down to their neighbours. Several at once count as one."""
    troops, battle = world.troops, world.tuning.battle
    sources = troops.x[rows], troops.z[rows], troops.side[rows]
    near = nearest((troops.x, troops.z, troops.side), units(battle.panic_within), sources, hostile=False) >= 0
    shake(world, near, battle.panic)


def shake(world: World, shaken: np.ndarray, amount: int) -> None:
    world.troops.morale[shaken] -= amount * world.troops.fear[shaken] // FULL_MORALE


def call_rally(world: World, commander: int) -> None:
    troops = world.troops
    near = within(troops.x, troops.z, troops.x[commander], troops.z[commander], units(world.tuning.aura_radius))
    rows = (near & (troops.side == troops.side[commander])).nonzero()[0]
    troops.morale[rows] = np.minimum(np.maximum(troops.morale[rows], 0) + world.tuning.battle.rally_morale, FULL_MORALE)
    _rally(world, rows[troops.running[rows] > 0])


def _break(world: World, rows: Rows) -> None:
    """One that had a post or a beat will go back to it. Any other will wait where it rallies."""
    troops, tasks = world.troops, world.state.tasks
    for row in rows.tolist():
        troop_id, order, post = (
            int(troops.id[row]),
            int(troops.order[row]),
            (int(troops.post_x[row]), int(troops.post_z[row])),
        )
        later, facing = tasks.pop(troop_id, []), int(troops.post_facing[row])
        if order == PATROL:
            tasks[troop_id] = [Task(PATROL, *post, facing=facing), *later]
        elif order in (GUARD, HOLD):
            tasks[troop_id] = [Task(step, *post, facing=facing) for step in (*[ATTACK_MOVE] * (order == HOLD), order)]
    begin(world, rows, IDLE, troops.x[rows], troops.z[rows])
    troops.order[rows], troops.running[rows] = RUN, 1
    _let_go(world, rows)
    spread_panic(world, rows)
    _announce(world, "routed", rows)


def _let_go(world: World, runners: Rows) -> None:
    """Foot that were told to attack one would follow it all the way into its camp, so their order ends here."""
    troops = world.troops
    follows = world.stats.rides_down[troops.kind] | (troops.stance == PURSUE)
    done = (troops.order <= PATROL) | (troops.order == ATTACK) & ~follows
    troops.target[among(troops.target, runners) & done] = NOBODY


def _run_or_rally(world: World, rows: Rows) -> None:
    troops, battle = world.troops, world.tuning.battle
    threats = (world.stats.fighter[troops.kind] & ((troops.running | troops.hidden) == 0)).nonzero()[0]
    crowds = ((troops.x[each], troops.z[each], troops.side[each]) for each in (rows, threats))
    own, others = crowds
    foes = np.concatenate([threats, [NOBODY]])[nearest(own, units(battle.rallies_beyond), others)]
    hounded = (foes >= 0) | (world.state.tick - troops.hurt_at[rows] <= ticks(battle.calm_seconds))
    stopped = hounded & (troops.leg[rows] == STILL) & (troops.patient_until[rows] <= world.state.tick)
    for row, foe in zip(rows[stopped].tolist(), foes[stopped].tolist(), strict=True):
        begin(world, row, RUN, *_refuge(world, row, foe))
        troops.patient_until[row] = world.state.tick + _LOOKS_ABOUT
    if not some(~hounded):
        return
    needed = min(battle.rallies_at, int(battle.least_heart * FULL_MORALE))
    spent = troops.health[rows] < troops.max_health[rows] * battle.scatters_below
    troops.health[rows[spent & ~hounded]] = 0
    _rally(world, rows[~spent & ~hounded & (troops.morale[rows] >= max(needed, 1))])


def _refuge(world: World, row: int, foe: int) -> tuple[int, int]:
    """Away from the enemy, or with none near the way that it did not face; and towards a camp of its own."""
    troops, buildings, camps = world.troops, world.buildings, world.town.camps
    x, z = int(troops.x[row]), int(troops.z[row])
    from_x, from_z = (troops.aim_x[row], troops.aim_z[row]) if foe == NOBODY else (troops.x[foe], troops.z[foe])
    dx, dz = unit_vector(x - int(from_x), z - int(from_z))
    if len(camps := camps[buildings.side[camps] == troops.side[row]]):
        camp = camps[((buildings.x[camps] - x) ** 2 + (buildings.z[camps] - z) ** 2).argmin()]
        home_x, home_z = unit_vector(int(buildings.x[camp]) - x, int(buildings.z[camp]) - z)
        dx, dz = unit_vector(dx + 0.9 * home_x, dz + 0.9 * home_z)
    far = units(world.tuning.battle.runs_for)
    # It takes an open way if there is one nearly as good, since men in flight do not look for a road.
    ahead_x, ahead_z = (dx * _VEERS[0] - dz * _VEERS[1]) * far, (dz * _VEERS[0] + dx * _VEERS[1]) * far
    runner = filled(len(ahead_x), row)
    way = world.grid.lines_clear(troops.gait[runner], troops.x[runner], troops.z[runner], ahead_x, ahead_z).argmax()
    return world.grid.on_map(x + int(ahead_x[way]), z + int(ahead_z[way]))


def _rally(world: World, rows: Rows) -> None:
    if len(rows):
        world.troops.running[rows] = 0
        finish(world, rows)
        _announce(world, "rallied", rows)


def _announce(world: World, kind: NoticeKind, rows: Rows) -> None:
    troops = world.troops
    for row in rows.tolist():
        what = world.rules.troop_types[troops.kind[row]].id
        world.notify(
            Notice(
                kind, int(troops.owner[row]), int(troops.x[row]), int(troops.z[row]), what, subject=int(troops.id[row])
            )
        )
