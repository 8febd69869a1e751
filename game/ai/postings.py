"""Where the army waits, how it answers an attack, and how the commander keeps alive."""

import numpy as np

from game.ai.outlook import Outlook, Spot, distance, towards
from game.sim.nearby import within
from game.sim.state import ATTACK_MOVE, FIGHTING, IDLE, WILD
from game.sim.stats import ARMED, units
from game.sim.table import Rows
from game.terrain.grid import HALF

CAMP_RADIUS = units(24)
GARRISON_RANGE = units(36)
GOES_HOME_AT, WITHDRAWS_AT, RETURNS_AT, HOLDS_BACK_AT = 0.25, 0.5, 0.7, 0.88
ESCORT = 4
DANGEROUS = 700
"""Enemies this strong could kill a commander before he got away."""


def front(view: Outlook) -> Spot:
    """Where trouble is expected from."""
    if view.slot == view.script.human:
        coming = [
            wave for wave in view.script.state.waves if not wave.over and wave.phase >= 0 and wave.due is not None
        ]
        if coming:
            return min(coming, key=lambda wave: wave.due or 0).entries[0]
    return (
        view.enemy_camps[0] if view.enemy_camps else (view.world.ground.width * HALF, view.world.ground.height * HALF)
    )


def spread(rows: Rows) -> int:
    """How far from its centre a formation of these reaches."""
    return units(4) + int(np.sqrt(len(rows)) * units(1.3))


def send(view: Outlook, rows: Rows, spot: Spot) -> None:
    """Orders only those that are not already there or on their way, so that nobody is told twice."""
    troops, slack = view.world.troops, spread(rows)
    order = troops.order[rows]
    bound = within(troops.post_x[rows], troops.post_z[rows], *spot, slack + units(2))
    settled = (order == IDLE) | (order == ATTACK_MOVE)
    if len(wanting := rows[~(bound & settled)]):
        view.order("attack_move", wanting, spot)


def muster(view: Outlook, rows: Rows) -> None:
    """Idle troops gather before the barracks."""
    troops = view.world.troops
    if len(rows := rows[(troops.order[rows] == IDLE) & (troops.may_charge[rows] == 0)]):
        spot = towards(view.home, front(view), units(6))
        away = rows[~within(troops.x[rows], troops.z[rows], *spot, spread(view.soldiers) + units(3))]
        if len(away) and not view.shuns("muster"):
            view.order("attack_move", away, spot)
            view.shun("muster", 6)


def intruders(view: Outlook) -> Rows:
    """The enemies at the camp that is worst beset: its own, or for an army in the field, an ally's too."""
    troops, buildings = view.world.troops, view.world.buildings
    foes = view.foes[
        ARMED[troops.kind[view.foes]] & ((troops.side[view.foes] != WILD) | (troops.may_charge[view.foes] > 0))
    ]
    camps = view.world.town.barracks
    camps = camps[buildings.side[camps] == view.side] if view.mind.takes_the_field else view.barracks
    if not len(foes):
        return foes
    x, z = np.append(buildings.x[camps], view.home[0]), np.append(buildings.z[camps], view.home[1])
    near = within(troops.x[foes], troops.z[foes], x[:, None], z[:, None], CAMP_RADIUS)
    weight = near @ view.strengths[foes]
    weight[-1] *= 3
    return foes[near[weight.argmax()]]


def fit_commanders(view: Outlook) -> Rows:
    """Keeps a commander behind the line until it is joined, or while wounded. Returns those to lead with the army."""
    troops, mind, leaders = view.world.troops, view.mind, view.commanders
    if not len(leaders):
        return leaders
    share = (troops.health[leaders] / troops.max_health[leaders]).min()
    mind.commander_resting = bool(share < (RETURNS_AT if mind.commander_resting else WITHDRAWS_AT))
    here = view.troop_at(leaders[0])
    escort, close = view.near(view.soldiers, here, CAMP_RADIUS), view.near(view.foes, here, units(20))
    joined = np.count_nonzero(troops.stance[escort] == FIGHTING) * 2 >= len(escort)
    exposed = view.strength(close) > DANGEROUS and len(escort) >= ESCORT and (not joined or share < HOLDS_BACK_AT)
    alone = len(escort) < ESCORT and view.strength(close) > DANGEROUS and distance(here, view.home) > CAMP_RADIUS
    if not (mind.commander_resting or exposed or alone):
        return leaders
    for row in leaders.tolist():
        refuge = _refuge(view, row, share)
        if refuge and distance((int(troops.post_x[row]), int(troops.post_z[row])), refuge) > units(3):
            view.order("move", [row], refuge)
    return leaders[:0]


def _refuge(view: Outlook, commander: int, health: float) -> Spot | None:
    """Behind his soldiers, where his aura still covers them; or with none to hide behind, at home."""
    here = view.troop_at(commander)
    escort, close = view.near(view.soldiers, here, CAMP_RADIUS), view.near(view.foes, here, units(20))
    if len(escort) >= ESCORT and health > GOES_HOME_AT and view.strength(escort) * 2 > view.strength(close):
        line = view.middle(escort)
        return towards(line, view.middle(close), -units(7)) if len(close) else towards(line, view.home, units(4))
    if len(close) and distance(here, view.home) < CAMP_RADIUS:
        danger = view.middle(close)
        refuge = towards(view.home, danger, -units(10))
        return refuge if distance(refuge, danger) > distance(here, danger) + units(3) else None
    return towards(view.home, front(view), -units(5)) if len(close) or distance(here, view.home) > units(14) else None


def hold_camp(view: Outlook) -> None:
    """A garrison stays where it was put, turns out when its camp is attacked, and comes back after."""
    mind, foes, leaders = view.mind, intruders(view), fit_commanders(view)
    if len(foes):
        mind.intent = "Defending the camp"
        spot = view.troop_at(view.nearest(foes, view.home))
        defenders = view.near(
            np.concatenate([view.soldiers, view.near(leaders, spot, units(14))]), view.home, GARRISON_RANGE
        )
        if len(defenders):
            send(view, defenders, spot)
            mind.called_out = sorted({*mind.called_out, *view.world.troops.id[defenders].tolist()})
    else:
        mind.intent = "Holding the camp"
        if mind.called_out:
            if len(rows := view.world.rows_of(mind.called_out)):
                view.order("attack_move", rows, towards(view.home, front(view), units(5)))
            mind.called_out = []
