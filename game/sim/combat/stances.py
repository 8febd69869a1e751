"""Whether a troop leaves its place, or its way, for the enemy that it has picked."""

import numpy as np

from game.sim.nearby import within
from game.sim.state import ATTACK_MOVE, CLOSING, FIGHTING, FREE, GUARD, HOLD, HOLD_LINE, IDLE, PATROL, PURSUE, WILD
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
    at_rest = within(*aim, troops.post_x[rows], troops.post_z[rows], leash + reach)
    # A line closes up to help a neighbour in melee, and its bows step up to answer, but it moves for nothing else.
    at_rest &= ~holding | (
        at_troop & (stats.ranged[kind] | stats.melee[troops.kind[foe]]) & (troops.action[foe] == FIGHTING)
    )
    at_rest &= ~stats.builds[kind] | (order != IDLE)

    marching = ~((holding | leading) & at_troop) | (gap <= leash + reach)
    # Troops on the march let sleeping guards lie, unless they pass close.
    marching &= ~(
        at_troop & (troops.side[foe] == WILD) & (troops.action[foe] == FREE) & (gap > units(tuning.passing_close))
    )

    worth_it = (
        ~at_troop
        | (troops.running[foe] == 0)
        | (stance == PURSUE)
        | stats.healer[kind]
        | (order == ATTACK_MOVE) & stats.charges[kind]
    )
    return np.where(order <= GUARD, at_rest, marching) & worth_it & ~_braces(world, rows, gap) | (order > PATROL)


def _braces(world: World, rows: Rows, gap: np.ndarray) -> np.ndarray:
    """Spears stop for horse that is coming on."""
    troops, stats, foe = world.troops, world.stats, world.troops.target[rows]
    if (waiting := stats.braces[troops.kind[rows]] & stats.charges[troops.kind[foe]]).any():
        waiting &= (troops.action[foe] == CLOSING) & (troops.momentum[foe] > 0) & (troops.site[rows] < 0)
        waiting &= (gap > troops.reach[rows]) & (troops.order[rows] <= PATROL)
        troops.bracing[rows] = waiting
    return waiting
