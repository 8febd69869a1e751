"""Where trouble is, how troops are sent at it, and how the commander keeps alive."""

from math import sqrt

import numpy as np

from game.ai.mind import Intent, Matter
from game.ai.outlook import Outlook, Spot, distance, towards
from game.arrays import some
from game.sim.nearby import within
from game.sim.state import ATTACK_MOVE, FIGHTING, HOLD_LINE, IDLE, RAZE, WILD
from game.sim.table import Rows
from game.sim.units import ticks, units
from game.terrain.grid import HALF


def front(outlook: Outlook) -> Spot:
    """Where trouble is expected from."""
    if timed := [assault for assault in outlook.intel.assaults if assault.due is not None]:
        return min(timed, key=lambda assault: assault.due or 0).entry
    return (
        outlook.enemy_camps[0]
        if outlook.enemy_camps
        else (outlook.view.ground.width * HALF, outlook.view.ground.height * HALF)
    )


def spread(rows: Rows) -> int:
    """How far from its centre a formation of these reaches."""
    return units(4) + int(sqrt(len(rows)) * units(1.3))


def send(outlook: Outlook, rows: Rows, spot: Spot) -> None:
    """Orders only those that are not already there or on their way, so that nobody is told twice."""
    troops, slack = outlook.view.troops, spread(rows)
    order = troops.order[rows]
    bound = within(troops.post_x[rows], troops.post_z[rows], *spot, slack + np.where(order == IDLE, units(2), units(9)))
    settled = (order == IDLE) | (order == ATTACK_MOVE)
    if len(rigid := rows[troops.stance[rows] == HOLD_LINE]):
        outlook.order("stance", rigid, what="defend")
    if len(wanting := rows[~(bound & settled)]):
        outlook.order("attack_move", wanting, spot)


def muster(outlook: Outlook, rows: Rows) -> None:
    """Idle troops gather before the camp."""
    troops = outlook.view.troops
    if len(rows := rows[(troops.order[rows] == IDLE) & (troops.may_charge[rows] == 0)]):
        spot = towards(outlook.home, front(outlook), units(6))
        away = rows[~within(troops.x[rows], troops.z[rows], *spot, spread(outlook.soldiers) + units(3))]
        if len(away) and not outlook.shuns(Matter.MUSTER):
            outlook.order("attack_move", away, spot)
            outlook.shun(Matter.MUSTER, seconds=6)


def intruders(outlook: Outlook) -> Rows:
    """The enemies at the camp that is worst beset: its own, or for an army in the field, an ally's too."""
    if not len(outlook.foes):
        return outlook.foes
    troops, buildings = outlook.view.troops, outlook.view.buildings
    foes = outlook.foes[
        outlook.view.stats.armed[troops.kind[outlook.foes]]
        & ((troops.side[outlook.foes] != WILD) | (troops.may_charge[outlook.foes] > 0))
    ]
    if not len(foes):
        return foes
    camps = outlook.view.town.capturable
    camps = camps[buildings.side[camps] == outlook.side] if outlook.mind.takes_the_field else outlook.camps
    x, z = (
        np.array([*buildings.x[camps].tolist(), outlook.home[0]]),
        np.array([*buildings.z[camps].tolist(), outlook.home[1]]),
    )
    # One that is shooting may be shelling the camp's edge from well outside it.
    reach = units(outlook.habits.camp_radius) + outlook.view.stats.reach[troops.kind[foes]] * (
        troops.action[foes] == FIGHTING
    )
    near = within(troops.x[foes], troops.z[foes], x[:, None], z[:, None], reach)
    if not some(near):
        return foes[:0]
    near[:-1] &= troops.side[foes] != WILD
    weight = near @ outlook.strengths[foes]
    weight[-1] *= 3
    return foes[near[weight.argmax()]]


def silence_tower(outlook: Outlook, army: Rows) -> bool:
    """Sends the army at an enemy tower that can shoot at its buildings or builders, if it is strong enough."""
    view, buildings, towers = outlook.view, outlook.view.buildings, outlook.known_towers()
    if not len(towers) or not len(army):
        return False
    own, troops = ((buildings.owner == outlook.slot) & (buildings.health > 0)).nonzero()[0], view.troops
    x, z = (
        np.concatenate([buildings.x[own], troops.x[outlook.builders]]),
        np.concatenate([buildings.z[own], troops.z[outlook.builders]]),
    )
    for tower in towers.tolist():
        spot, reach = outlook.building_at(tower), int(view.stats.tower_range[buildings.kind[tower]]) + units(4)
        if not some(within(x, z, *spot, reach)) or outlook.shuns(Matter.TAKING, tower):
            continue
        guard = outlook.towers_near(spot) + outlook.strength(outlook.near(outlook.foes, spot, reach))
        if outlook.strength(army) < 1.5 * guard or not outlook.can_reach(army[0], outlook.troop_at(army[0]), spot, 3):
            outlook.shun(Matter.TAKING, tower, seconds=10)
            continue
        if len(fresh := army[(troops.order[army] != RAZE) | (troops.subject[army] != tower)]):
            outlook.order("raze", fresh, target=tower)
        outlook.mind.intent = Intent.SILENCING_A_TOWER
        return True
    return False


def fit_commanders(outlook: Outlook) -> Rows:
    """Keeps a commander behind the line until it is joined, or while wounded. Returns those to lead with the army."""
    troops, mind, leaders = outlook.view.troops, outlook.mind, outlook.commanders
    if not len(leaders):
        return leaders
    share = min(troops.health.item(row) / troops.max_health.item(row) for row in leaders.tolist())
    mind.commander_resting = bool(
        share < (outlook.habits.returns_at if mind.commander_resting else outlook.habits.withdraws_at)
    )
    here = outlook.troop_at(leaders[0])
    in_danger = mind.commander_resting or _is_in_danger(outlook, here, share)
    edge = None if in_danger else _edge_of_the_haunt(outlook, here)
    if not (in_danger or edge):
        return leaders
    for row in leaders.tolist():
        refuge = _refuge(outlook, row, share) if in_danger else edge
        if refuge and distance((int(troops.post_x[row]), int(troops.post_z[row])), refuge) > units(3):
            outlook.order("move", [row], refuge)
    return leaders[:0]


def _edge_of_the_haunt(outlook: Outlook, here: Spot) -> Spot | None:
    """Where a wary commander waits while his army stands on ground from which more of the dead may rise."""
    expedition = outlook.mind.expedition
    if not (outlook.skill.leads_in_person and expedition and expedition.purpose == Intent.CLEARING_UNDEAD):
        return None
    aura = units(outlook.view.tuning.aura_radius)
    return towards(expedition.spot, here, aura) if distance(here, expedition.spot) < 2 * aura else None


def commander_is_caught(outlook: Outlook, here: Spot) -> bool:
    """Whether an army that left this fight would leave him in melee, which may lose a mission."""
    if not outlook.on_a_mission:
        return False
    near = outlook.near(outlook.commanders, here, units(outlook.habits.battle_radius))
    return some(outlook.tick - outlook.view.troops.pressed_at[near] < ticks(3))


def _is_in_danger(outlook: Outlook, here: Spot, health: float) -> bool:
    """With enemies close, a commander who is alone, or ahead of the fight, or too hurt to be in it."""
    habits = outlook.habits
    if outlook.strength(outlook.near(outlook.foes, here, units(20))) <= habits.dangerous_strength:
        return False
    escort = outlook.near(outlook.soldiers, here, units(habits.camp_radius))
    if len(escort) < habits.escort:
        # In a skirmish his fall is no defeat, so at home he helps.
        return outlook.on_a_mission or distance(here, outlook.home) > units(habits.camp_radius)
    fighting = np.count_nonzero(outlook.view.troops.action[escort] == FIGHTING)
    if outlook.skill.leads_in_person and not outlook.on_a_mission:
        return not fighting or health < (habits.holds_back_at + habits.withdraws_at) / 2
    return bool(fighting * 2 < len(escort) or health < habits.holds_back_at)


def _refuge(outlook: Outlook, commander: int, health: float) -> Spot | None:
    """Behind his soldiers, where his aura still covers them; or with none to hide behind, at home."""
    here = outlook.troop_at(commander)
    escort, close = (
        outlook.near(outlook.soldiers, here, units(outlook.habits.camp_radius)),
        outlook.near(outlook.foes, here, units(20)),
    )
    if (
        len(escort) >= outlook.habits.escort
        and health > outlook.habits.goes_home_at
        and outlook.strength(escort) * 2 > outlook.strength(close)
    ):
        line = outlook.middle(escort)
        return towards(line, outlook.middle(close), -units(7)) if len(close) else towards(line, outlook.home, units(4))
    if len(close) and distance(here, outlook.home) < units(outlook.habits.camp_radius):
        danger = outlook.middle(close)
        refuge = towards(outlook.home, danger, -units(10))
        return refuge if distance(refuge, danger) > distance(here, danger) + units(3) else None
    return (
        towards(outlook.home, front(outlook), -units(5))
        if len(close) or distance(here, outlook.home) > units(14)
        else None
    )
