"""The stand-in's way with a convoy: march beside the wagons, and turn on whoever comes for them."""

import numpy as np

from game.ai.battle import call_for_ability
from game.ai.mind import Intent
from game.ai.outlook import Outlook
from game.ai.positioning import send
from game.sim.nearby import within
from game.sim.state import DEFEND, FREE, GUARD, NOBODY, WILD
from game.sim.table import Rows, without
from game.sim.units import units


def escort(outlook: Outlook, army: Rows, wagons: list[int], raiders: Rows) -> None:
    """`raiders` are at its camp. Those who are there stay to meet them."""
    mind, troops, rows = outlook.mind, outlook.view.troops, outlook.view.rows_of(wagons)
    mind.expedition, mind.intent = None, Intent.ESCORTING
    threats = _threats(outlook, rows)
    if len(raiders) and not len(threats):
        spot = outlook.troop_at(outlook.nearest(raiders, outlook.home))
        if len(guard := outlook.near(army, spot, units(outlook.habits.garrison_range))):
            send(outlook, guard, spot)
            army = without(army, guard)
    if len(free := army[(troops.action[army] == FREE) & (troops.may_charge[army] == 0)]):
        if len(threats):
            send(outlook, free, outlook.troop_at(outlook.nearest(threats, outlook.middle(rows))))
        else:
            _fall_in(outlook, free, wagons)
    if len(threats):
        mind.intent = Intent.GIVING_BATTLE
        call_for_ability(outlook)


def _threats(outlook: Outlook, wagons: Rows) -> Rows:
    """Armed enemies that can strike a wagon, or nearly. Guards that sleep beside the road are let lie."""
    troops, foes = outlook.view.troops, outlook.foes
    foes = foes[
        outlook.view.stats.fighter[troops.kind[foes]] & ((troops.side[foes] != WILD) | (troops.action[foes] != FREE))
    ]
    reach = troops.reach[foes] + units(outlook.habits.escort_reach)
    return foes[
        within(troops.x[foes], troops.z[foes], troops.x[wagons, None], troops.z[wagons, None], reach).any(axis=0)
    ]


def _fall_in(outlook: Outlook, rows: Rows, wagons: list[int]) -> None:
    """Those without a wagon are shared out among them."""
    troops = outlook.view.troops
    loose = rows[(troops.order[rows] != GUARD) | (troops.subject[rows] == NOBODY)]
    if len(rigid := loose[troops.stance[loose] != DEFEND]):
        outlook.order("stance", rigid, what="defend")
    turns = troops.id[loose] % len(wagons)
    for turn in np.unique(turns).tolist():
        outlook.order("guard", loose[turns == turn], target=wagons[turn])
