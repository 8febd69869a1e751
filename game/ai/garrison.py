"""Leads troops that keep to their camp."""

import numpy as np

from game.ai.battle import call_for_ability
from game.ai.mind import Intent
from game.ai.outlook import Outlook, towards
from game.ai.positioning import fit_commanders, front, intruders, send, silence_tower
from game.sim.units import units


def hold_camp(outlook: Outlook) -> None:
    """A garrison stays where it was put, turns out when its camp is attacked, and comes back after."""
    mind, foes, leaders = outlook.mind, intruders(outlook), fit_commanders(outlook)
    if len(foes):
        mind.intent = Intent.DEFENDING_CAMP
        spot = outlook.troop_at(outlook.nearest(foes, outlook.home))
        defenders = outlook.near(
            np.concatenate([outlook.soldiers, outlook.near(leaders, spot, units(14))]),
            outlook.home,
            units(outlook.habits.garrison_range),
        )
        if len(defenders):
            send(outlook, defenders, spot)
            call_for_ability(outlook)
            mind.called_out = sorted({*mind.called_out, *outlook.view.troops.id[defenders].tolist()})
    elif silence_tower(
        outlook, near := outlook.near(outlook.soldiers, outlook.home, units(outlook.habits.garrison_range))
    ):
        mind.called_out = sorted({*mind.called_out, *outlook.view.troops.id[near].tolist()})
    else:
        mind.intent = Intent.HOLDING_CAMP
        if mind.called_out:
            if len(rows := outlook.view.rows_of(mind.called_out)):
                outlook.order("attack_move", rows, towards(outlook.home, front(outlook), units(5)))
            mind.called_out = []


def go_home(outlook: Outlook) -> None:
    """For an army that becomes a garrison, which then keeps up the numbers that it has."""
    outlook.mind.garrison = outlook.view.troop_count(outlook.slot)
    if len(rows := np.concatenate([outlook.soldiers, fit_commanders(outlook)])):
        outlook.order("move", rows, towards(outlook.home, front(outlook), units(5)))
