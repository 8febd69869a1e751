"""Leads an army that takes the field: defend first, else see a sortie through, else choose the next."""

import numpy as np

from game.ai.outlook import Outlook, distance, towards
from game.ai.postings import CAMP_RADIUS, fit_commanders, intruders, muster, send
from game.ai.sorties import BATTLE_RADIUS, DETACHMENT, HOPELESS, press_on, set_out
from game.sim.state import FIGHTING, FREE, WILD
from game.sim.stats import BUILDER, units
from game.sim.table import Rows

SKIRMISHERS = 150
"""Enemies weaker than this are left to whoever meets them."""


def command_army(view: Outlook) -> None:
    mind = view.mind
    army = np.sort(np.concatenate([view.soldiers, fit_commanders(view)]))
    if not len(army):
        mind.sortie, mind.intent = None, "Raising an army"
        return
    out = np.intersect1d(view.world.rows_of(mind.sortie.troops), army, assume_unique=True) if mind.sortie else army[:0]
    reserve = np.setdiff1d(army, out, assume_unique=True) if len(out) else army
    defending = len(foes := intruders(view)) and _defend(view, foes, army, out, reserve)
    if defending or _gives_battle(view, army):
        return
    if mind.sortie and not press_on(view, mind.sortie, out, reserve):
        mind.sortie = None
        set_out(view, army, view.middle(out if len(out) else army))
    elif not mind.sortie and mind.thoughts % 2 == 0:
        set_out(view, army, view.middle(army))
    if not mind.sortie:
        mind.intent = "Mustering"
        muster(view, army)


def _gives_battle(view: Outlook, army: Rows) -> bool:
    """Once blows are traded, all who are near join in, unless it is hopeless."""
    troops = view.world.troops
    struck = army[(view.tick - troops.hurt_at[army] < view.mind.think_ticks) | (troops.stance[army] == FIGHTING)]
    # A stray squad that blunders into the wild is not worth the army's while.
    worthy = (troops.side[view.foes] != WILD) | ((len(struck) >= DETACHMENT) & (troops.stance[view.foes] != FREE))
    rivals = view.foes[worthy & (troops.kind[view.foes] != BUILDER)]
    if not len(struck) or not len(foes := view.near(rivals, here := view.middle(struck), BATTLE_RADIUS)):
        return False
    ready, against = view.near(army, here, 2 * BATTLE_RADIUS), view.strength(foes)
    if against < SKIRMISHERS or view.strength(ready) * HOPELESS < against:
        return False
    spot = view.troop_at(view.nearest(foes, here))
    if not view.can_reach(struck[0], here, spot, 1, breaching=False):
        return False
    view.mind.intent = "Giving battle"
    # A battle that it should win is worth the reserves' march from home.
    called = army if view.strength(ready) >= against and not view.on_a_mission else ready
    if len(free := called[(troops.may_charge[called] == 0) | (troops.target[called] < 0)]):
        send(view, free, spot)
    return True


def _defend(view: Outlook, foes: Rows, army: Rows, out: Rows, reserve: Rows) -> bool:
    """Returns whether that takes the whole army."""
    spot, threat = view.troop_at(view.nearest(foes, view.home)), view.strength(foes)
    at_home = distance(spot, view.home) <= CAMP_RADIUS + units(2)
    cover = view.towers_near(spot, friendly=True)
    if not at_home and (view.strength(army) + cover < threat * 1.1 or distance(spot, view.middle(army)) > units(90)):
        return False
    if len(out):
        fighting = np.count_nonzero(view.world.troops.stance[out] == FIGHTING) * 3 >= len(out)
        if view.strength(reserve) + cover >= threat or (
            fighting and distance(view.middle(out), spot) > 2 * BATTLE_RADIUS
        ):
            if len(reserve) and view.strength(reserve) + cover >= threat * (0.7 if at_home else 1.2):
                send(view, reserve, spot)
            return False
    view.mind.sortie, view.mind.intent = None, "Defending the camp" if at_home else "Defending an outpost"
    if at_home and distance(spot, view.home) > units(13):
        # Better to meet them together and under the towers than to run out in ones and twos.
        unseen_shooters = (view.tick - view.world.troops.hurt_at[army] < view.mind.think_ticks).any()
        if not unseen_shooters and view.strength(view.near(army, view.home, CAMP_RADIUS)) < threat * 2:
            spot = towards(view.home, spot, units(6))
    if not _gives_battle(view, army):
        send(view, army, spot)
    elif len(far := np.setdiff1d(army, view.near(army, spot, 2 * BATTLE_RADIUS))):
        send(view, far, spot)
    return True
