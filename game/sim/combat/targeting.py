"""Decides whom each troop fights, and whether it leaves its way to do so."""

import numpy as np

from game.arrays import some
from game.sim.combat.stances import is_keen
from game.sim.fog import sees
from game.sim.movement.routing import CAREFUL, can_walk_to
from game.sim.nearby import nearest, within
from game.sim.state import (
    ATTACK,
    ATTACK_MOVE,
    CLOSING,
    FIGHTING,
    IS_AT_REST,
    IS_WATCHFUL,
    MOVE,
    NOBODY,
    RAZE,
    ROUTE_WANTED,
    STILL,
    WILD,
    engaged,
)
from game.sim.table import Rows
from game.sim.tasks import begin, send
from game.sim.units import ticks, units
from game.sim.world import World

PERIOD = 6
STOPS_SHORT = np.array([0.9, 0.3])
"""The share of its reach for which a troop's way need not be clear, by whether it is to strike a troop in melee."""


def choose_targets(world: World) -> None:
    troops = world.troops
    _fight_through(world)
    healers, watchful = world.stats.healer[troops.kind], IS_WATCHFUL[troops.order]
    busy = (troops.action == FIGHTING) & (troops.target >= 0) & (troops.running[troops.target] == 0)
    seeking = (watchful & ~(healers | busy)).nonzero()[0]
    _pick_enemies(world, seeking)
    answering = _answer_attacks(world, seeking)
    if len(tending := (watchful & healers).nonzero()[0]):
        _find_wounded(world, tending)
    _flee(world, seeking[~world.stats.armed[troops.kind[seeking]]])
    _choose_sites(world)
    if len(hunting := (troops.order == ATTACK).nonzero()[0]):
        _lose_hidden_quarry(world, hunting)
    troops.may_charge.fill(0)
    troops.bracing.fill(0)
    if len(rows := engaged(troops).nonzero()[0]):
        _close_in(world, rows, answering)
    _return_to_posts(world)


def _fight_through(world: World) -> None:
    """One that was told to ignore enemies, but is barred by them, has no other way."""
    troops = world.troops
    if len(rows := (troops.stalls > 1).nonzero()[0]):
        barred = (troops.order[rows] == MOVE) & (world.state.tick - troops.pressed_at[rows] < ticks(2))
        troops.order[rows[barred & world.stats.fighter[troops.kind[rows]]]] = ATTACK_MOVE


def _crowd(world: World, rows: Rows) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return world.troops.x[rows], world.troops.z[rows], world.troops.side[rows]


def _pick_enemies(world: World, seeking: Rows) -> None:
    """The nearest that still fights, and only with none of those one that runs."""
    troops = world.troops
    seeking = seeking[~world.stats.wrecker[troops.kind[seeking]]]
    troops.target[seeking] = NOBODY
    shown, standing = troops.hidden == 0, troops.running == 0
    for marks in (shown & standing, shown & ~standing):
        if len(seeking) and len(others := marks.nonzero()[0]):
            found = nearest(_crowd(world, seeking), world.stats.sight[troops.kind[seeking]], _crowd(world, others))
            if some(picked := found >= 0):
                troops.target[seeking[picked]] = others[found[picked]]
                seeking = seeking[~picked]


def _answer_attacks(world: World, seeking: Rows) -> np.ndarray:
    """Those at rest beside whatever is struck turn on its attacker. Returns how far each troop may go."""
    troops, leash = world.troops, np.zeros(len(world.troops), np.int64)
    attackers = ((troops.action == FIGHTING) & engaged(troops) & world.stats.armed[troops.kind]).nonzero()[0]
    if not len(attackers) or not len(waiting := seeking[IS_AT_REST[troops.order[seeking]]]):
        return leash
    sides = world.sides_struck(attackers)
    near, victims = units(world.tuning.comrades_within), (troops.aim_x[attackers], troops.aim_z[attackers], sides)
    found = nearest(_crowd(world, waiting), near, victims, hostile=False)
    if not some(roused := found >= 0):
        return leash
    rows, culprits = waiting[roused], attackers[found[roused]]
    unengaged = (troops.target[rows] < 0) & (troops.side[rows] != troops.side[culprits])
    troops.target[rows[unengaged]] = culprits[unengaged]
    leash[rows] = near + troops.reach[culprits]
    return leash


def _find_wounded(world: World, healers: Rows) -> None:
    troops = world.troops
    is_wounded = troops.health < troops.max_health
    troops.target[healers] = NOBODY
    if not len(wounded := is_wounded.nonzero()[0]):
        return
    themselves = is_wounded[healers]
    itself = np.where(themselves, wounded.searchsorted(healers), NOBODY) if some(themselves) else None
    found = nearest(
        _crowd(world, healers), world.stats.sight[troops.kind[healers]], _crowd(world, wounded), False, itself
    )
    tending = found >= 0
    troops.target[healers[tending]] = wounded[found[tending]]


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
    troops.site.fill(NOBODY)
    _pick_buildings(world)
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


def _pick_buildings(world: World) -> None:
    troops, buildings, stats, fair_game = world.troops, world.buildings, world.stats, world.town.fair_game
    if not len(fair_game):
        return
    soldiers = stats.fighter[troops.kind] & (troops.side != WILD)
    rows = (soldiers & IS_WATCHFUL[troops.order] & (troops.target < 0)).nonzero()[0]
    marks = buildings.x[fair_game], buildings.z[fair_game], buildings.side[fair_game]
    found = nearest(_crowd(world, rows), stats.sight[troops.kind[rows]], marks)
    if not some(picked := found >= 0):
        return
    rows, sites = rows[picked], fair_game[found[picked]]
    # Nobody stops to burn a house while enemy soldiers are about. A tower is a soldier of a kind.
    calm = nearest(_crowd(world, rows), units(world.tuning.wary_within), _crowd(world, soldiers.nonzero()[0])) < 0
    towers = stats.tower_damage[buildings.kind[sites]] > 0
    free = calm | towers | stats.wrecker[troops.kind[rows]] | IS_AT_REST[troops.order[rows]]
    troops.site[rows[free]] = sites[free]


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
    foe, at_troop = troops.target[rows], troops.site[rows] < 0
    aim_x, aim_z = troops.x[foe], troops.z[foe]
    if some(at_site := ~at_troop):
        aim_x[at_site], aim_z[at_site] = troops.aim_x[rows[at_site]], troops.aim_z[rows[at_site]]
    reach, hand_to_hand = troops.reach[rows], world.stats.melee[troops.kind[rows]] & at_troop
    dx, dz = aim_x - troops.x[rows], aim_z - troops.z[rows]
    gap = np.sqrt(dx * dx + dz * dz) + 1
    keen = is_keen(world, rows, (aim_x, aim_z), gap, answering[rows])
    clear = keen & (gap <= reach) & (~hand_to_hand | (troops.action[rows] == FIGHTING))
    if len(running := (keen & ~clear & (gap <= units(world.tuning.longest_charge))).nonzero()[0]):
        runners = rows[running]
        share = np.maximum(1 - STOPS_SHORT.take(hand_to_hand[running]) * reach[running] / gap[running], 0)
        end_x, end_z = troops.x[runners] + dx[running] * share, troops.z[runners] + dz[running] * share
        clear[running] = can_walk_to(world, runners, end_x, end_z, rushing=True)
        # One that has run into what it meant to slip round is in a corner, and needs a way that is really clear.
        troops.snags[runners[(troops.bumped[runners] > 0) & (troops.action[runners] == CLOSING)]] = CAREFUL - 1
        if some(wary := clear[running] & (troops.snags[runners] > 0)):
            clear[running[wary]] = can_walk_to(world, runners[wary], end_x[wary], end_z[wary])
        charging = runners[clear[running]]
        troops.strayed[charging], troops.leg[charging], troops.detouring[charging] = 1, STILL, 0
    troops.may_charge[rows[clear]] = 1
    if some(thwarted := keen & ~clear & at_troop):
        thwarted &= IS_AT_REST[troops.order[rows]] | (troops.order[rows] == ATTACK)
        if some(thwarted):
            _go_round(world, rows[thwarted], aim_x[thwarted], aim_z[thwarted])


def _go_round(world: World, rows: Rows, x: np.ndarray, z: np.ndarray) -> None:
    troops = world.troops
    stale = (troops.leg[rows] == STILL) | ~within(troops.goal_x[rows], troops.goal_z[rows], x, z, units(5))
    asking = stale & (troops.patient_until[rows] <= world.state.tick)
    if not len(rows := rows[asking]):
        return
    send(world, rows, x[asking], z[asking])
    troops.place_x[rows] = troops.place_z[rows] = troops.pace[rows] = troops.strayed[rows] = troops.escorting[rows] = 0
    troops.detouring[rows] = troops.order[rows] != ATTACK
    troops.patient_until[rows] = world.state.tick + ticks(2)


def _return_to_posts(world: World) -> None:
    troops = world.troops
    astray = (troops.strayed | troops.detouring) > 0
    if not len(rows := (astray & (troops.may_charge == 0)).nonzero()[0]):
        return
    if len(rows := rows[(troops.order[rows] != ATTACK) & ((troops.strayed[rows] > 0) | (troops.leg[rows] == STILL))]):
        troops.strayed[rows] = troops.detouring[rows] = 0
        troops.goal_x[rows], troops.goal_z[rows], troops.leg[rows] = (
            troops.post_x[rows],
            troops.post_z[rows],
            ROUTE_WANTED,
        )
