"""Sends a few horse at an enemy's builders, and brings them back when soldiers come."""

from game.ai.mind import Matter
from game.ai.outlook import Outlook, Spot, distance, towards
from game.arrays import among
from game.sim.nearby import within
from game.sim.state import IDLE, WILD
from game.sim.table import Rows
from game.sim.units import units

MOST_RAIDERS = 3
SWIFT = 1.5
"""Times the slowest marching pace."""


def raid(outlook: Outlook, army: Rows) -> Rows:
    """Returns the rest of the army."""
    mind = outlook.mind
    if not len(army):
        return army
    if mind.raiders:
        _see_it_through(outlook, army[among(outlook.view.troops.id[army], mind.raiders)])
    elif (
        not (mind.expedition or outlook.shuns(Matter.RAIDING) or outlook.on_a_mission)
        and outlook.tick >= mind.truce_until
    ):
        _set_out(outlook, army)
    return army[~among(outlook.view.troops.id[army], mind.raiders)] if mind.raiders else army


def _set_out(outlook: Outlook, army: Rows) -> None:
    troops, stats = outlook.view.troops, outlook.view.stats
    swift = army[
        (stats.speed[troops.kind[army]] > SWIFT * stats.speed[troops.kind[army]].min()) & ~stats.foot[troops.kind[army]]
    ]
    horse = swift[troops.health[swift] * 4 > troops.max_health[swift] * 3][:MOST_RAIDERS]
    outlook.shun(Matter.RAIDING, seconds=outlook.habits.raid_every if len(horse) > 1 else 10)
    if (
        len(horse) > 1
        and (spot := _prey(outlook))
        and outlook.can_reach(horse[0], outlook.troop_at(horse[0]), spot, 6, breaching=False)
    ):
        outlook.mind.raiders = troops.id[horse].tolist()
        outlook.order("attack_move", horse, spot)


def _prey(outlook: Outlook) -> Spot | None:
    """The builders last seen furthest from soldiers; or with none seen, the edge of a camp, for a look."""
    seen, stats = outlook.mind.sightings, outlook.view.stats
    builders, soldiers = ((seen.side != WILD) & trait[seen.kind] for trait in (stats.builds, stats.fighter))
    if not builders.any():
        return towards(outlook.enemy_camps[0], outlook.home, units(12)) if outlook.enemy_camps else None
    x, z = seen.x[builders], seen.z[builders]
    guards = within(seen.x[soldiers], seen.z[soldiers], x[:, None], z[:, None], units(outlook.habits.danger_within))
    best = guards.sum(axis=1).argmin()
    return int(x[best]), int(z[best])


def _see_it_through(outlook: Outlook, horse: Rows) -> None:
    troops, stats = outlook.view.troops, outlook.view.stats
    if len(horse):
        here = outlook.middle(horse)
        near = outlook.near(outlook.foes, here, units(outlook.habits.danger_within))
        danger = outlook.strength(near[stats.fighter[troops.kind[near]]]) + outlook.towers_near(here)
        builders = near[stats.builds[troops.kind[near]]]
        if danger * 1.5 < outlook.strength(horse) and (len(builders) or (troops.order[horse] != IDLE).any()):
            if len(builders):
                outlook.order("attack", horse, target=int(troops.id[outlook.nearest(builders, here)]))
            return
        if distance(here, outlook.home) > units(outlook.habits.camp_radius):
            outlook.order("move", horse, outlook.home)
    outlook.mind.raiders = []
