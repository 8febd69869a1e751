"""Leads an army that takes the field: defend first, else see an expedition through, else choose the next."""

import numpy as np

from game.ai.expeditions import press_on, set_out
from game.ai.mind import Intent
from game.ai.outlook import Outlook, distance, towards
from game.ai.positioning import fit_commanders, intruders, muster, send
from game.sim.state import FIGHTING, FREE, WILD
from game.sim.table import Rows
from game.sim.units import units


def command_army(outlook: Outlook) -> None:
    mind = outlook.mind
    army = np.sort(np.concatenate([outlook.soldiers, fit_commanders(outlook)]))
    if not len(army):
        mind.expedition, mind.intent = None, Intent.RAISING_AN_ARMY
        return
    out = (
        np.intersect1d(outlook.view.rows_of(mind.expedition.troops), army, assume_unique=True)
        if mind.expedition
        else army[:0]
    )
    reserve = np.setdiff1d(army, out, assume_unique=True) if len(out) else army
    defending = len(foes := intruders(outlook)) and _defend(outlook, foes, army, out, reserve)
    if defending or _gives_battle(outlook, army):
        return
    if mind.expedition and not press_on(outlook, mind.expedition, out, reserve):
        mind.expedition = None
        set_out(outlook, army, outlook.middle(out if len(out) else army))
    elif not mind.expedition and mind.thoughts % 2 == 0:
        set_out(outlook, army, outlook.middle(army))
    if not mind.expedition:
        mind.intent = Intent.MUSTERING
        muster(outlook, army)


def _gives_battle(outlook: Outlook, army: Rows) -> bool:
    """Once blows are traded, all who are near join in, unless it is hopeless."""
    troops = outlook.view.troops
    struck = army[(outlook.tick - troops.hurt_at[army] < outlook.mind.think_ticks) | (troops.action[army] == FIGHTING)]
    # A stray squad that blunders into the wild is not worth the army's while.
    worthy = (troops.side[outlook.foes] != WILD) | (
        (len(struck) >= outlook.habits.detachment) & (troops.action[outlook.foes] != FREE)
    )
    rivals = outlook.foes[worthy & (~outlook.view.stats.builds[troops.kind[outlook.foes]])]
    if not len(struck) or not len(
        foes := outlook.near(rivals, here := outlook.middle(struck), units(outlook.habits.battle_radius))
    ):
        return False
    ready, against = outlook.near(army, here, 2 * units(outlook.habits.battle_radius)), outlook.strength(foes)
    if against < outlook.habits.skirmisher_strength or outlook.strength(ready) * outlook.habits.hopeless < against:
        return False
    spot = outlook.troop_at(outlook.nearest(foes, here))
    if not outlook.can_reach(struck[0], here, spot, 1, breaching=False):
        return False
    outlook.mind.intent = Intent.GIVING_BATTLE
    # A battle that it should win is worth the reserves' march from home.
    called = army if outlook.strength(ready) >= against and not outlook.on_a_mission else ready
    if len(free := called[(troops.may_charge[called] == 0) | (troops.target[called] < 0)]):
        send(outlook, free, spot)
    return True


def _defend(outlook: Outlook, foes: Rows, army: Rows, out: Rows, reserve: Rows) -> bool:
    """Returns whether that takes the whole army."""
    spot, threat = outlook.troop_at(outlook.nearest(foes, outlook.home)), outlook.strength(foes)
    at_home = distance(spot, outlook.home) <= units(outlook.habits.camp_radius) + units(2)
    cover = outlook.towers_near(spot, friendly=True)
    if not at_home and (
        outlook.strength(army) + cover < threat * 1.1 or distance(spot, outlook.middle(army)) > units(90)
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
    if at_home and distance(spot, outlook.home) > units(13):
        # Better to meet them together and under the towers than to run out in ones and twos.
        unseen_shooters = (outlook.tick - outlook.view.troops.hurt_at[army] < outlook.mind.think_ticks).any()
        if (
            not unseen_shooters
            and outlook.strength(outlook.near(army, outlook.home, units(outlook.habits.camp_radius))) < threat * 2
        ):
            spot = towards(outlook.home, spot, units(6))
    if not _gives_battle(outlook, army):
        send(outlook, army, spot)
    elif len(far := np.setdiff1d(army, outlook.near(army, spot, 2 * units(outlook.habits.battle_radius)))):
        send(outlook, far, spot)
    return True
