"""Sends horse at an enemy's flank: a whole wing on a wide ride, or each squad at a target of its own."""

import numpy as np

from game.ai.mind import Matter
from game.ai.outlook import Outlook, Spot, distance, towards
from game.sim.bearings import ARCS, FRONT, bearing_of
from game.sim.state import ATTACK, FIGHTING, MOVE
from game.sim.table import Rows
from game.sim.units import ticks, units

MOST_LED, MOST_WEIGHED = 8, 40
SWIFTER = 1.4
"""Than the enemy's slowest."""
LANE = units(1.3)
"""How far to either side of a charge another squad is in its way."""


def ride_round(outlook: Outlook, ready: Rows, foes: Rows) -> None:
    """Horse that are not yet in melee go wide of the enemy's nearer wing, and charge it from behind."""
    if outlook.shuns(Matter.FLANKING):
        return
    troops, (horse, foot) = outlook.view.troops, _free_horse_and_foot(outlook, ready, foes)
    horse = horse[troops.order[horse] != MOVE]
    if not len(horse) or min(len(foot), len(foes)) < outlook.habits.detachment:
        return
    ours, theirs, start = outlook.middle(foot), outlook.middle(foes), outlook.middle(horse)
    wing = _beyond_the_wing(outlook, foes, ours, theirs, start)
    rear = outlook.view.ways.on_map(*towards(theirs, ours, -units(7)))
    outlook.shun(Matter.FLANKING, seconds=12)
    if outlook.view.ways.in_the_open(int(troops.gait[horse[0]]), start, wing, rear):
        outlook.order("move", horse, wing)
        outlook.order("move", horse, ((wing[0] + 2 * rear[0]) // 3, (wing[1] + 2 * rear[1]) // 3), queued=True)
        outlook.order("attack_move", horse, ours, queued=True)


def time_charges(outlook: Outlook, ready: Rows, foes: Rows) -> list[int]:
    """Once the lines have met, horse with no room in them go round, to charge a pinned flank. Returns those."""
    troops, stats, (horse, foot) = outlook.view.troops, outlook.view.stats, _free_horse_and_foot(outlook, ready, foes)
    foes = foes[troops.hidden[foes] == 0][:MOST_WEIGHED]
    pinned = stats.melee[troops.kind[foes]] & (troops.action[foes] == FIGHTING)
    if not len(horse) or not len(foot) or not pinned.any():
        return []
    led = []
    for rider in horse[troops.action[horse] != FIGHTING][:MOST_LED].tolist():
        quarry = int(troops.target[rider])
        charging = troops.order[rider] == ATTACK and quarry >= 0 and not troops.running[quarry]
        if charging or _charges(outlook, rider, foes, pinned) or _goes_wide(outlook, rider, foot, foes, pinned):
            led.append(rider)
    return led


def _charges(outlook: Outlook, rider: int, foes: Rows, pinned: np.ndarray) -> bool:
    troops, (x, z) = outlook.view.troops, outlook.troop_at(rider)
    dx, dz = troops.x[foes] - x, troops.z[foes] - z
    gap, arc = np.maximum(np.sqrt(dx * dx + dz * dz), 1), ARCS[bearing_of(dx, dz) - troops.facing[foes]]
    # A row for each target, and a column for each squad that might take the charge instead.
    along, aside = dx[:, None] * dx + dz[:, None] * dz, abs(dx[:, None] * dz - dz[:, None] * dx)
    screened = ((along > 0) & (along < (gap * (gap - units(1)))[:, None]) & (aside < LANE * gap[:, None])).any(axis=1)
    worth = (pinned & (arc != FRONT) & ~screened) * (1 + arc) / (gap + units(6))
    return bool(worth.max()) and outlook.order("attack", [rider], target=int(troops.id[foes[worth.argmax()]]))


def _goes_wide(outlook: Outlook, rider: int, foot: Rows, foes: Rows, pinned: np.ndarray) -> bool:
    if np.count_nonzero(pinned) < outlook.habits.detachment:
        return False
    troops, here, theirs = outlook.view.troops, outlook.troop_at(rider), outlook.middle(foes[pinned])
    wing = _beyond_the_wing(outlook, foes, outlook.middle(foot), theirs, here)
    if distance(wing, here) < units(2) or not outlook.view.ways.in_the_open(int(troops.gait[rider]), here, wing):
        return False
    on_its_way = distance(wing, (int(troops.post_x[rider]), int(troops.post_z[rider]))) < units(3)
    return on_its_way or outlook.order("move", [rider], wing)


def _free_horse_and_foot(outlook: Outlook, ready: Rows, foes: Rows) -> tuple[Rows, Rows]:
    troops, stats = outlook.view.troops, outlook.view.stats
    riders = stats.charges[troops.kind[ready]] & (troops.speed[ready] > SWIFTER * troops.speed[foes].min())
    return ready[riders & (outlook.tick - troops.pressed_at[ready] > ticks(3))], ready[~riders]


def _beyond_the_wing(outlook: Outlook, foes: Rows, ours: Spot, theirs: Spot, start: Spot) -> Spot:
    """Level with the enemy, on the side that is nearer to `start`."""
    troops, length = outlook.view.troops, max(distance(ours, theirs), 1)
    ahead_x, ahead_z = (theirs[0] - ours[0]) / length, (theirs[1] - ours[1]) / length
    across = (troops.z[foes] - theirs[1]) * ahead_x - (troops.x[foes] - theirs[0]) * ahead_z
    side = 1 if (start[1] - theirs[1]) * ahead_x - (start[0] - theirs[0]) * ahead_z >= 0 else -1
    wide = side * (min((across * side).max(), units(12)) + units(outlook.habits.flank_width))
    return outlook.view.ways.on_map(int(theirs[0] - wide * ahead_z), int(theirs[1] + wide * ahead_x))
