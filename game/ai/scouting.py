"""Sends one rider to see what the enemy has, so that the army need not guess."""

from game.ai.mind import Matter
from game.ai.outlook import Outlook, distance, towards
from game.sim.state import IDLE, NOBODY, WILD
from game.sim.table import Rows
from game.sim.units import ticks, units


def scout(outlook: Outlook, army: Rows) -> Rows:
    """Returns the rest of the army."""
    mind, troops = outlook.mind, outlook.view.troops
    if len(out := army[troops.id[army] == mind.scout]):
        _ride_on(outlook, int(out[0]))
    else:
        mind.scout = NOBODY
        if _wants_news(outlook, army):
            _set_out(outlook, army)
    return army[troops.id[army] != mind.scout]


def _wants_news(outlook: Outlook, army: Rows) -> bool:
    mind, habits = outlook.mind, outlook.habits
    stale = outlook.tick - max(mind.army_seen.values(), default=0) > ticks(habits.news_goes_stale) // 2
    can_spare = len(army) > 2 * habits.detachment and not mind.expedition and not len(outlook.foes)
    return stale and can_spare and bool(outlook.enemy_camps) and not outlook.shuns(Matter.SCOUTING)


def _set_out(outlook: Outlook, army: Rows) -> None:
    troops, stats = outlook.view.troops, outlook.view.stats
    outlook.shun(Matter.SCOUTING, seconds=outlook.habits.news_goes_stale / 2)
    riders = army[~(stats.foot | stats.siege)[troops.kind[army]] & (troops.health[army] * 2 > troops.max_health[army])]
    if len(riders):
        rider = int(riders[troops.speed[riders].argmax()])
        spot = towards(outlook.enemy_camps[0], outlook.home, units(outlook.habits.danger_within))
        if outlook.can_reach(rider, outlook.troop_at(rider), spot, 6, breaching=False):
            outlook.mind.scout = int(troops.id[rider])
            outlook.order("move", [rider], spot)


def _ride_on(outlook: Outlook, rider: int) -> None:
    """It turns back once it has seen soldiers, been shot at or arrived."""
    troops, here = outlook.view.troops, outlook.troop_at(rider)
    near = outlook.near(outlook.strangers, here, units(outlook.habits.danger_within) - units(2))
    soldiers = near[(troops.side[near] != WILD) & outlook.view.stats.fighter[troops.kind[near]]]
    homing = distance((int(troops.post_x[rider]), int(troops.post_z[rider])), outlook.home) < units(10)
    if homing and (troops.order[rider] == IDLE or distance(here, outlook.home) < units(outlook.habits.camp_radius)):
        outlook.mind.scout = NOBODY
    elif not homing and (
        len(soldiers) or troops.order[rider] == IDLE or outlook.tick - troops.hurt_at[rider] < ticks(2)
    ):
        outlook.order("move", [rider], outlook.home)
