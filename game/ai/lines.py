"""Draws the army up in a line, and finds ground worth doing so on."""

import numpy as np

from game.ai.mind import Matter
from game.ai.outlook import Outlook, Spot, distance, towards
from game.sim.bearings import ARCS, FRONT, bearing_of
from game.sim.nearby import within
from game.sim.state import HOLD_LINE, IDLE
from game.sim.table import Rows, without
from game.sim.units import ticks, units
from game.terrain.grid import gait_of
from game.terrain.ground import Surface

MOST_FILES = 12
ROOM_FOR_A_LINE = 16
"""In tiles."""
STEPS_BACK, STEPS_AHEAD = 3, 5
"""Along the road: from a crossing's end to the line, and on to what it faces."""


def draw_up(outlook: Outlook, rows: Rows, spot: Spot, threat: Spot) -> None:
    """Foot hold the line, facing the threat, with horse and commander behind. It is laid again only at need."""
    mind, troops, stats = outlook.mind, outlook.view.troops, outlook.view.stats
    in_line = (stats.foot & ~stats.commander)[troops.kind[rows]]
    foot, others = rows[in_line], rows[~in_line]
    moved = distance(mind.line, spot) > units(5)
    loose = foot[troops.stance[foot] != HOLD_LINE]
    if len(foot) and (moved or (len(loose) * 4 > len(foot) and not outlook.shuns(Matter.MUSTER))):
        files = min(max(int(np.count_nonzero(stats.melee[troops.kind[foot]])), 2), MOST_FILES)
        ahead = towards(spot, threat, units(outlook.view.tuning.formation_spacing) * (files - 1) // 2)
        right = spot[1] - ahead[1], ahead[0] - spot[0]
        left_end, right_end = (
            outlook.view.ways.on_map(spot[0] + way * right[0], spot[1] + way * right[1]) for way in (-1, 1)
        )
        outlook.order("stance", foot, what="hold")
        outlook.order("attack_move", foot, left_end, to_x=right_end[0], to_z=right_end[1])
        outlook.shun(Matter.MUSTER, seconds=16)
        mind.line = spot
    else:
        others = np.sort(np.concatenate([others, loose]))
    if mind.thoughts % 4 != 1:
        return
    behind, idle = towards(spot, threat, -units(6)), others[troops.order[others] == IDLE]
    if len(away := without(idle, outlook.near(idle, behind, units(7)))):
        outlook.order("attack_move", away, behind)


def strongpoint(outlook: Outlook) -> tuple[Spot, Spot] | None:
    """Behind the first crossing on the road to the nearest enemy, or else on its last high ground; and what to face."""
    mind = outlook.mind
    if mind.strongpoint is None:
        mind.strongpoint = []
        if outlook.enemy_camps:
            x, z, lie = outlook.view.ways.road(gait_of(outlook.side, heavy=True), outlook.home, outlook.enemy_camps[0])
            lie = lie[: min(int(len(lie) * outlook.habits.holds_ground_within) + 1, _steps_to_a_haunt(outlook, x, z))]
            places = [*((lie < 0).nonzero()[0][:1] - STEPS_BACK), *((lie > 0).nonzero()[0][-1:] - 1)]
            if places and places[0] > 0:
                at, ahead = int(places[0]), min(int(places[0]) + STEPS_AHEAD, len(x) - 1)
                mind.strongpoint = [int(x[at]), int(z[at]), int(x[ahead]), int(z[ahead])]
    if len(found := mind.strongpoint) != 4:
        return None
    return (found[0], found[1]), (found[2], found[3])


def _steps_to_a_haunt(outlook: Outlook, x: np.ndarray, z: np.ndarray) -> int:
    """A line drawn up beside the undead would be dragged into a fight that it never chose."""
    haunted = np.zeros(len(x), bool)
    for haunt in outlook.intel.haunts:
        haunted |= within(x, z, *outlook.building_at(haunt.shrine), units(outlook.habits.danger_within))
    return int(haunted.argmax()) if haunted.any() else len(x)


def receives(outlook: Outlook, ready: Rows, foes: Rows) -> bool:
    """While blades are coming for it and have yet to arrive, it forms a line on the best ground at hand."""
    troops, stats = outlook.view.troops, outlook.view.stats
    blades, line = foes[stats.melee[troops.kind[foes]]], ready[(stats.foot & ~stats.commander)[troops.kind[ready]]]
    if min(len(blades), len(line)) < outlook.habits.detachment or (
        outlook.tick - troops.pressed_at[ready]
    ).min() < ticks(3):
        return False
    here, threat = outlook.middle(line), outlook.middle(blades)
    facing_us = (
        ARCS[bearing_of(troops.x[blades] - here[0], troops.z[blades] - here[1]) - troops.facing[blades]] == FRONT
    )
    if np.count_nonzero(facing_us & (troops.momentum[blades] > 0)) * 2 < len(blades):
        return False
    if not outlook.shuns(Matter.STANDING):
        outlook.shun(Matter.STANDING, seconds=10)
        outlook.mind.line = 0, 0  # so that it is laid afresh
        draw_up(outlook, outlook.near(line, here, units(9)), _best_ground(outlook, here, threat), threat)
    return True


def _best_ground(outlook: Outlook, here: Spot, threat: Spot) -> Spot:
    """High ground that it can reach before the enemy is upon it, or else where it stands."""
    view, room = outlook.view, max(distance(here, threat) // units(1) // 3, 1)
    area = view.ways.around(here, room)
    z, x = (view.ground.surface[area.window] == Surface.HIGH.value).nonzero()
    if len(x) < ROOM_FOR_A_LINE:
        return here
    top = units(area.left + int(x.sum()) // len(x)), units(area.top + int(z.sum()) // len(z))
    walkable = view.ways.in_the_open(gait_of(outlook.side, heavy=True), here, top)
    return top if walkable and distance(top, threat) + units(2) >= distance(here, threat) else here
