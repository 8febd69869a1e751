"""Decides whom each troop fights, and whether it leaves its way to do so."""

import numpy as np

from game.sim.combat.stances import is_keen
from game.sim.fog import sees
from game.sim.movement.routing import can_walk_to
from game.sim.nearby import nearest, within
from game.sim.state import (
    ATTACK,
    ATTACK_MOVE,
    FIGHTING,
    GUARD,
    MOVE,
    NOBODY,
    PATROL,
    RAZE,
    ROUTE_WANTED,
    STILL,
    WILD,
)
from game.sim.table import Rows
from game.sim.tasks import begin, send
from game.sim.units import ticks, units
from game.sim.world import World


def choose_targets(world: World) -> None:
    troops = world.troops
    _fight_through(world)
    healers = world.stats.healer[troops.kind]
    watchful = troops.order <= PATROL
    seeking = (
        watchful & ~healers & ((troops.action != FIGHTING) | (troops.target < 0) | (troops.running[troops.target] > 0))
    ).nonzero()[0]
    _pick_enemies(world, seeking)
    answering = _answer_attacks(world, seeking)
    if len(tending := (watchful & healers).nonzero()[0]):
        _find_wounded(world, tending)
    _flee(world, seeking[~world.stats.armed[troops.kind[seeking]]])
    _choose_sites(world)
    if len(hunting := (troops.order == ATTACK).nonzero()[0]):
        _lose_hidden_quarry(world, hunting)
    troops.may_charge[:] = troops.bracing[:] = 0
    if len(engaged := ((troops.target & troops.site) >= 0).nonzero()[0]):
        _close_in(world, engaged, answering)
    _return_to_posts(world)


def _fight_through(world: World) -> None:
    """One that was told to ignore enemies, but is barred by them, has no other way."""
    troops = world.troops
    if (barred := (troops.stalls > 1) & (troops.order == MOVE)).any():
        troops.order[barred & (world.state.tick - troops.pressed_at < ticks(2)) & world.stats.fighter[troops.kind]] = (
            ATTACK_MOVE
        )


def _crowd(world: World, rows: Rows) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return world.troops.x[rows], world.troops.z[rows], world.troops.side[rows]


def _pick_enemies(world: World, seeking: Rows) -> None:
    """The nearest that still fights, and only with none of those one that runs."""
    troops = world.troops
    shown, seeking = troops.hidden == 0, seeking[~world.stats.wrecker[troops.kind[seeking]]]
    for marks in (shown & (troops.running == 0), shown & (troops.running > 0)):
        if len(seeking) and len(others := marks.nonzero()[0]):
            found = nearest(_crowd(world, seeking), world.stats.sight[troops.kind[seeking]], _crowd(world, others))
            troops.target[seeking] = np.where(found < 0, NOBODY, others[found])
            seeking = seeking[found < 0]
        else:
            troops.target[seeking] = NOBODY


def _answer_attacks(world: World, seeking: Rows) -> np.ndarray:
    """Those at rest beside whatever is struck turn on its attacker. Returns how far each troop may go."""
    troops, leash = world.troops, np.zeros(len(world.troops), np.int64)
    attackers = (
        (troops.action == FIGHTING) & ((troops.target & troops.site) >= 0) & world.stats.armed[troops.kind]
    ).nonzero()[0]
    if not len(attackers) or not len(waiting := seeking[troops.order[seeking] <= GUARD]):
        return leash
    sides = world.sides_struck(attackers)
    near, victims = units(world.tuning.comrades_within), (troops.aim_x[attackers], troops.aim_z[attackers], sides)
    found = nearest(_crowd(world, waiting), np.full(len(waiting), near), victims, hostile=False)
    rows, culprits = waiting[found >= 0], attackers[found[found >= 0]]
    unengaged = (troops.target[rows] < 0) & (troops.side[rows] != troops.side[culprits])
    troops.target[rows[unengaged]] = culprits[unengaged]
    leash[rows] = near + troops.reach[culprits]
    return leash


def _find_wounded(world: World, healers: Rows) -> None:
    troops = world.troops
    wounded = (troops.health < troops.max_health).nonzero()[0]
    itself = np.where(troops.health[healers] < troops.max_health[healers], wounded.searchsorted(healers), NOBODY)
    found = nearest(
        _crowd(world, healers), world.stats.sight[troops.kind[healers]], _crowd(world, wounded), False, itself
    )
    troops.target[healers] = np.append(wounded, NOBODY)[found]


def _flee(world: World, unarmed: Rows) -> None:
    troops = world.troops
    for row in unarmed.tolist():
        foe, troops.target[row] = troops.target[row], NOBODY
        if foe >= 0 and world.stats.flees[troops.kind[row]]:
            away = (int(own[row] + (own[row] - own[foe]) * world.tuning.flight) for own in (troops.x, troops.z))
            begin(world, row, MOVE, *world.grid.on_map(*away))


def _choose_sites(world: World) -> None:
    """Buildings: the one in a troop's way, the one it was told to raze, or with no troop to fight, any in sight."""
    troops, buildings = world.troops, world.buildings
    troops.site[:] = NOBODY
    if len(fair_game := world.town.fair_game):
        rows = ((troops.order <= PATROL) & (troops.target < 0) & (troops.side != WILD)).nonzero()[0]
        rows = rows[world.stats.fighter[troops.kind[rows]]]
        found = nearest(
            _crowd(world, rows),
            world.stats.sight[troops.kind[rows]],
            (buildings.x[fair_game], buildings.z[fair_game], buildings.side[fair_game]),
        )
        rows, sites = rows[found >= 0], fair_game[found[found >= 0]]
        # Nobody stops to burn a house while enemy soldiers are about. A tower is a soldier of a kind.
        if len(rows):
            soldiers = (world.stats.fighter[troops.kind] & (troops.side != WILD)).nonzero()[0]
            calm = (
                nearest(
                    _crowd(world, rows), np.full(len(rows), units(world.tuning.wary_within)), _crowd(world, soldiers)
                )
                < 0
            )
            free = (
                calm
                | world.stats.wrecker[troops.kind[rows]]
                | (world.stats.tower_damage[buildings.kind[sites]] > 0)
                | (troops.order[rows] <= GUARD)
            )
            troops.site[rows[free]] = sites[free]
    if len(rows := ((troops.breach >= 0) | (troops.order == RAZE)).nonzero()[0]):
        rows = rows[world.stats.armed[troops.kind[rows]]]
        wanted = np.where(troops.breach[rows] >= 0, troops.breach[rows], troops.subject[rows])
        x, z, reach, foe = troops.x[rows], troops.z[rows], troops.reach[rows], troops.target[rows]
        close = within(x, z, *world.doorsteps(wanted, x, z), reach + units(world.tuning.closing_in)) & (
            buildings.health[wanted] > 0
        )
        # Enemies behind the wall must not draw a troop from breaking it.
        close &= (foe < 0) | ~within(x, z, troops.x[foe], troops.z[foe], reach)
        troops.site[rows[close]] = wanted[close]
        troops.target[rows[close & (troops.order[rows] != ATTACK)]] = NOBODY
    if len(rows := (troops.site >= 0).nonzero()[0]):
        troops.aim_x[rows], troops.aim_z[rows] = world.doorsteps(troops.site[rows], troops.x[rows], troops.z[rows])


def _lose_hidden_quarry(world: World, hunters: Rows) -> None:
    troops = world.troops
    hunters = hunters[troops.target[hunters] >= 0]
    quarry = troops.target[hunters]
    seen = sees(world.state, troops.side[hunters], troops.x[quarry], troops.z[quarry]) & (troops.hidden[quarry] == 0)
    troops.post_x[hunters[seen]], troops.post_z[hunters[seen]] = troops.x[quarry[seen]], troops.z[quarry[seen]]
    if len(lost := hunters[~seen]):
        troops.target[lost] = NOBODY
        begin(world, lost, ATTACK_MOVE, troops.post_x[lost], troops.post_z[lost])


def _close_in(world: World, rows: Rows, answering: np.ndarray) -> None:
    """Of those with a target, lets go for it the ones whose orders allow that and whose way is clear."""
    troops = world.troops
    foe, at_site = troops.target[rows], troops.site[rows] >= 0
    aim_x, aim_z = (
        np.where(at_site, troops.aim_x[rows], troops.x[foe]),
        np.where(at_site, troops.aim_z[rows], troops.z[foe]),
    )
    order, reach = troops.order[rows], troops.reach[rows]
    dx, dz = aim_x - troops.x[rows], aim_z - troops.z[rows]
    gap = np.sqrt(dx * dx + dz * dz) + 1
    keen = is_keen(world, rows, (aim_x, aim_z), gap, answering[rows])
    clear = (
        keen & (gap <= reach) & ~(world.stats.melee[troops.kind[rows]] & ~at_site & (troops.action[rows] != FIGHTING))
    )
    if len(running := (keen & ~clear & (gap <= units(world.tuning.longest_charge))).nonzero()[0]):
        # The way needs to be clear only until the target is in reach.
        runners = rows[running]
        stops_short = np.where(world.stats.melee[troops.kind[runners]] & ~at_site[running], 0.3, 0.9)
        share = np.maximum(1 - stops_short * reach[running] / gap[running], 0)
        end_x, end_z = troops.x[runners] + dx[running] * share, troops.z[runners] + dz[running] * share
        clear[running] = can_walk_to(world, runners, end_x, end_z, rushing=True)
        charging = runners[clear[running]]
        troops.strayed[charging], troops.leg[charging], troops.detouring[charging] = 1, STILL, 0
    troops.may_charge[rows[clear]] = 1
    if len(thwarted := (keen & ~clear & ~at_site & ((order <= GUARD) | (order == ATTACK))).nonzero()[0]):
        _go_round(world, rows[thwarted], aim_x[thwarted], aim_z[thwarted])


def _go_round(world: World, rows: Rows, x: np.ndarray, z: np.ndarray) -> None:
    troops = world.troops
    stale = (troops.leg[rows] == STILL) | ~within(troops.goal_x[rows], troops.goal_z[rows], x, z, units(5))
    asking = stale & (troops.patient_until[rows] <= world.state.tick)
    rows = rows[asking]
    send(world, rows, x[asking], z[asking])
    troops.place_x[rows] = troops.place_z[rows] = troops.pace[rows] = troops.strayed[rows] = troops.escorting[rows] = 0
    troops.detouring[rows] = troops.order[rows] != ATTACK
    troops.patient_until[rows] = world.state.tick + ticks(2)


def _return_to_posts(world: World) -> None:
    troops = world.troops
    unengaged = (troops.may_charge == 0) & (troops.order != ATTACK)
    detour_over = (troops.detouring > 0) & (troops.leg == STILL)
    rows = (unengaged & ((troops.strayed > 0) | detour_over)).nonzero()[0]
    if len(rows):
        troops.strayed[rows] = troops.detouring[rows] = 0
        troops.goal_x[rows], troops.goal_z[rows], troops.leg[rows] = (
            troops.post_x[rows],
            troops.post_z[rows],
            ROUTE_WANTED,
        )
