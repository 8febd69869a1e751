"""Whether a troop leaves its place, or its way, for the enemy that it has picked."""

import numpy as np

from game.arrays import some
from game.sim.nearby import within
from game.sim.state import (
    ATTACK_MOVE,
    CLOSING,
    FIGHTING,
    FREE,
    HOLD,
    HOLD_LINE,
    IDLE,
    IS_AT_REST,
    IS_WATCHFUL,
    PURSUE,
    WILD,
)
from game.sim.table import Rows
from game.sim.units import ticks, units
from game.sim.world import World


def is_keen(
    world: World, rows: Rows, aim: tuple[np.ndarray, np.ndarray], gap: np.ndarray, answering: np.ndarray
) -> np.ndarray:
    """`answering` is how far an attack on a neighbour lets each go. One that was given its target always goes."""
    troops, stats, tuning = world.troops, world.stats, world.tuning
    order, kind, stance, reach = troops.order[rows], troops.kind[rows], troops.stance[rows], troops.reach[rows]
    foe, at_troop = troops.target[rows], troops.site[rows] < 0
    holding, leading = (order == HOLD) | (stance == HOLD_LINE), stats.commander[kind]

    hurt = world.state.tick - troops.hurt_at[rows] < ticks(tuning.provoked_seconds)
    leash = np.maximum(troops.leash[rows] << hurt, answering)
    leash[stance == PURSUE] = units(tuning.pursue_leash)
    leash[leading] = units(tuning.commander_leash)
    leash[holding] = units(tuning.hold_leash)
    leash += reach

    keen = ~((holding | leading) & at_troop) | (gap <= leash)
    if some(wild := at_troop & (troops.side[foe] == WILD)):
        # Troops on the march let sleeping guards lie, unless they pass close.
        keen &= ~(wild & (troops.action[foe] == FREE) & (gap > units(tuning.passing_close)))

    if some(at_rest := IS_AT_REST[order]):
        stirs = within(*aim, troops.post_x[rows], troops.post_z[rows], leash)
        # A line closes up to help a neighbour in melee, and its bows step up to answer, but it moves for nothing else.
        provoked = at_troop & (troops.action[foe] == FIGHTING) & (stats.ranged[kind] | stats.melee[troops.kind[foe]])
        stirs &= ~holding | provoked
        stirs &= ~stats.builds[kind] | (order != IDLE)
        keen = np.where(at_rest, stirs, keen)

    if some(runs := at_troop & (troops.running[foe] > 0)):
        keen &= ~runs | (stance == PURSUE) | stats.healer[kind] | (order == ATTACK_MOVE) & stats.charges[kind]
    return keen & ~_braces(world, rows, gap) | ~IS_WATCHFUL[order]


def _braces(world: World, rows: Rows, gap: np.ndarray) -> np.ndarray:
    """Spears stop for horse that is coming on."""
    troops, stats, foe = world.troops, world.stats, world.troops.target[rows]
    if some(waiting := stats.braces[troops.kind[rows]] & stats.charges[troops.kind[foe]]):
        waiting &= (troops.action[foe] == CLOSING) & (troops.momentum[foe] > 0) & (troops.site[rows] < 0)
        waiting &= (gap > troops.reach[rows]) & IS_WATCHFUL[troops.order[rows]]
        troops.bracing[rows] = waiting
    return waiting
