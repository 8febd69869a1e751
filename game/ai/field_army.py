"""Leads an army that takes the field: defend first, else see an expedition through, else choose the next."""

from functools import partial

import numpy as np

from game.ai.battle import gives_battle
from game.ai.escort import escort
from game.ai.expeditions import press_on, set_out, wave_is_near
from game.ai.lines import draw_up, strongpoint
from game.ai.mind import Intent, Matter
from game.ai.outlook import Outlook, Spot, distance, towards
from game.ai.positioning import fit_commanders, front, intruders, muster, send, silence_tower
from game.ai.raids import raid
from game.ai.scouting import scout
from game.ai.squad_craft import release_the_line, rest_the_worn
from game.arrays import among
from game.sim.state import FIGHTING, FREE, MOVE, WILD
from game.sim.table import Rows, without
from game.sim.units import ticks, units

A_FIGHT = ticks(80)


def command_army(outlook: Outlook) -> None:
    mind = outlook.mind
    army = np.sort(np.concatenate([outlook.soldiers, fit_commanders(outlook)]))
    army = army[outlook.view.troops.running[army] == 0]
    if (wagons := outlook.intel.wagons) and not outlook.intel.post:
        escort(outlook, army, wagons, intruders(outlook))
        return
    if not len(army := _main_body(outlook, army)):
        mind.expedition, mind.intent = None, Intent.RAISING_AN_ARMY
        return
    if outlook.intel.post:
        mind.expedition = None
    away = among(outlook.view.troops.id[army], mind.expedition.troops) if mind.expedition else np.zeros(len(army), bool)
    out, reserve = army[away], army[~away]
    defending = len(foes := intruders(outlook)) and _defend(outlook, foes, army, out, reserve)
    if defending or gives_battle(outlook, army) or silence_tower(outlook, reserve):
        return
    if post := outlook.intel.post:
        _take_post(outlook, army, post)
        return
    if mind.expedition and not press_on(outlook, mind.expedition, out, reserve):
        mind.expedition = None
        set_out(outlook, army, outlook.middle(out if len(out) else army))
    elif not mind.expedition and mind.thoughts % 2:
        set_out(outlook, army, outlook.middle(army))
    if not mind.expedition:
        _wait(outlook, army)


def _main_body(outlook: Outlook, army: Rows) -> Rows:
    """Sees to those that are on errands of their own, and returns the rest."""
    skill = outlook.skill
    if skill.steadies:
        release_the_line(outlook, army)
    for knows, detach in ((skill.saves_veterans, rest_the_worn), (skill.scouts, scout), (skill.raids, raid)):
        army = detach(outlook, army) if knows else army
    return army


def _wait(outlook: Outlook, army: Rows) -> None:
    """In a line: at a crossing or on a hill if it is fit to hold that, and else before its camp."""
    troops, seen = outlook.view.troops, outlook.mind.sightings
    army = _unbusy(outlook, army)
    if not outlook.skill.forms_lines:
        outlook.mind.intent = Intent.MUSTERING
        muster(outlook, army)
        return
    strong = (
        len(army) >= 2 * outlook.habits.detachment
        and not outlook.intel.assaults
        and troops.health[army].sum() * 5 > troops.max_health[army].sum() * 4
        and outlook.strength(army) * outlook.habits.outmatched > seen.strength[seen.side != WILD].sum()
    )
    ground = strongpoint(outlook) if strong else None
    outlook.mind.intent = Intent.HOLDING_A_LINE if ground else Intent.MUSTERING
    draw_up(outlook, army, *(ground or (towards(outlook.home, threat := front(outlook), units(8)), threat)))


def _unbusy(outlook: Outlook, army: Rows) -> Rows:
    troops = outlook.view.troops
    return army[(troops.order[army] != MOVE) & (troops.action[army] == FREE)]


def _take_post(outlook: Outlook, army: Rows, post: Spot) -> None:
    """At the place that a stage marks. Recruits follow a distant army in a body, not one by one."""
    far = without(army, outlook.near(army, outlook.middle(army), 2 * units(outlook.habits.battle_radius)))
    going = without(army, far) if len(far) < outlook.habits.detachment else army
    outlook.mind.intent = Intent.HOLDING_A_LINE if outlook.skill.forms_lines else Intent.MUSTERING
    if outlook.skill.forms_lines:
        draw_up(outlook, _unbusy(outlook, going), post, _threat_to(outlook, post))
    else:
        send(outlook, _unbusy(outlook, going), post)


def _threat_to(outlook: Outlook, post: Spot) -> Spot:
    """Where the next wave enters, or else the enemy camp nearest the post, of those that it has not taken."""
    held, reach = [outlook.building_at(camp) for camp in outlook.camps], units(outlook.habits.camp_radius)
    camps = [camp for camp in outlook.enemy_camps if all(distance(camp, own) > reach for own in held)]
    return front(outlook) if outlook.intel.assaults or not camps else min(camps, key=partial(distance, post))


def _defend(outlook: Outlook, foes: Rows, army: Rows, out: Rows, reserve: Rows) -> bool:
    """Returns whether that takes the whole army."""
    spot, threat = outlook.troop_at(outlook.nearest(foes, outlook.home)), outlook.strength(foes)
    at_home = distance(spot, outlook.home) <= units(outlook.habits.camp_radius) + units(2)
    cover = outlook.towers_near(spot, friendly=True)
    if not at_home and (
        (outlook.all_in and len(out))
        or outlook.shuns(Matter.EXPEDITIONS)
        or (outlook.skill.heeds_waves and wave_is_near(outlook, distance(spot, outlook.home), A_FIGHT))
        or outlook.strength(army) + cover < threat * 1.25
        or distance(spot, outlook.middle(army)) > units(90)
    ):
        return False
    if len(out):
        fighting = np.count_nonzero(outlook.view.troops.action[out] == FIGHTING) * 3 >= len(out)
        if outlook.strength(reserve) + cover >= threat or (
            fighting and distance(outlook.middle(out), spot) > 2 * units(outlook.habits.battle_radius)
        ):
            if len(reserve) and outlook.strength(reserve) + cover >= threat * (0.7 if at_home else 1.2):
                send(outlook, reserve, spot)
            return False
    outlook.mind.expedition, outlook.mind.intent = None, Intent.DEFENDING_CAMP if at_home else Intent.DEFENDING_OUTPOST
    if at_home and outlook.skill.forms_lines and distance(spot, outlook.home) > units(13):
        # Better to meet them together and under the towers than to run out in ones and twos.
        under_attack = (outlook.view.troops.action[foes] == FIGHTING).any()
        if (
            not under_attack
            and outlook.strength(outlook.near(army, outlook.home, units(outlook.habits.camp_radius))) < threat * 2
        ):
            draw_up(outlook, army, towards(outlook.home, spot, units(7)), spot)
            return True
    if not gives_battle(outlook, army):
        send(outlook, army, spot)
    elif len(far := without(army, outlook.near(army, spot, 2 * units(outlook.habits.battle_radius)))):
        send(outlook, far, spot)
    return True
