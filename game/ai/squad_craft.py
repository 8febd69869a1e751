"""What a quick hand does for single squads in a fight."""

from game.ai.outlook import Outlook
from game.arrays import among
from game.sim.nearby import within
from game.sim.state import FIGHTING, HOLD, MOVE
from game.sim.table import Rows
from game.sim.units import ticks, units

WORN, WORN_FOR_A_RANK, RESTED = 0.3, 0.08, 0.7
"""Shares of a squad's health."""


def steady_the_line(outlook: Outlook, ready: Rows) -> Rows:
    """Foot that are trading blows stand firm, and it returns those. The rest are left free to go round."""
    troops, stats = outlook.view.troops, outlook.view.stats
    foot = ready[(stats.foot & stats.melee & ~stats.commander)[troops.kind[ready]]]
    pressed = (troops.action[foot] == FIGHTING) & (outlook.tick - troops.pressed_at[foot] < ticks(2))
    if len(loose := foot[pressed & (troops.order[foot] != HOLD) & (troops.steady[foot] == 0)]):
        outlook.order("hold", loose)
    return foot[outlook.view.troops.order[foot] == HOLD]


def release_the_line(outlook: Outlook, army: Rows) -> None:
    troops = outlook.view.troops
    held = army[troops.order[army] == HOLD]
    if len(done := held[troops.action[held] != FIGHTING]):
        outlook.order("stop", done)


def rest_the_worn(outlook: Outlook, army: Rows) -> Rows:
    """Sends home those about to be lost, where they can be refilled. Returns the rest."""
    mind, troops, stats = outlook.mind, outlook.view.troops, outlook.view.stats
    if not len(outlook.camps):
        mind.resting = []
        return army
    health = troops.health[army] / troops.max_health[army]
    resting = among(troops.id[army], mind.resting) & (health < RESTED)
    worn = (health < WORN + WORN_FOR_A_RANK * troops.rank[army]) & ~stats.commander[troops.kind[army]]
    at_camp = within(troops.x[army], troops.z[army], *outlook.home, units(10))
    # At the last, everyone fights.
    if len(outlook.near(outlook.foes, outlook.home, units(14))):
        resting[:] = worn[:] = False
    if len(leaving := army[(worn | resting) & ~at_camp & (troops.order[army] != MOVE)]):
        outlook.order("move", leaving, outlook.home)
    mind.resting = troops.id[army[worn | resting]].tolist()
    if mind.expedition and mind.resting:
        # Once rested they follow with the recruits, in a body.
        mind.expedition.troops = sorted({*mind.expedition.troops} - {*mind.resting})
    return army[~(worn | resting)]
