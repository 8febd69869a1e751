"""What the ground under each troop does for it: height, fords and forest."""

import numpy as np

from game.sim.nearby import nearest
from game.sim.state import PER_MILLE, STILL, holding
from game.sim.units import TICK_MS, TICKS_PER_SECOND, ticks, units
from game.sim.world import World
from game.terrain.grid import FOREST


def take_footing(world: World, attack: np.ndarray, exposure: np.ndarray, speed: np.ndarray) -> None:
    """Once a second. It multiplies the three in place."""
    troops, grid, stats, battle = world.troops, world.grid, world.stats, world.tuning.battle
    tiles = grid.tiles_at(troops.x, troops.z)
    held = holding(troops) & (troops.leg == STILL)
    troops.steady[:] = held & stats.foot[troops.kind] & stats.melee[troops.kind]
    # A line that steps forward to close up keeps the ground that it was drawn up on.
    ground = grid.relief.take(np.where(held, grid.tiles_at(troops.post_x, troops.post_z), tiles), mode="wrap")
    high, level = ground > 0, battle.climb_seconds
    # One that has just climbed or crossed is worse off than those who were there first, and in a fight stays so.
    settled = troops.vantage + (troops.target < 0) + (troops.vantage < 0) * (troops.momentum >= TICKS_PER_SECOND) * 2
    troops.vantage[:] = np.where(
        ground < 0, -level, np.minimum(np.maximum(settled, np.where(high, level, -level)), high * 2 * level)
    )
    exposure[troops.vantage * -2 > level] *= battle.crossing_exposure
    troops.reach[:] = stats.reach[troops.kind] * np.where(high & stats.ranged[troops.kind], battle.high_range, 1)
    if len(world.ground.fords):
        ford = grid.ford[tiles]
        troops.wading[:] = ford > 0
        attack[ford > 0] *= battle.wading_damage
        exposure *= world.fords[1, ford]
        if world.fords[2].any():
            change = np.where(cold := world.fords[2, ford], cold * battle.chill_gain, -1 / battle.chill_fades)
            troops.chill[:] = np.clip(troops.chill + np.rint(change * PER_MILLE), 0, PER_MILLE)
            attack *= 1 - battle.chill_damage * troops.chill / PER_MILLE
            speed *= 1 - battle.chill_speed * troops.chill / PER_MILLE
    _hide(world, (grid.flat[tiles] == FOREST).nonzero()[0])


def _hide(world: World, wooded: np.ndarray) -> None:
    troops, battle = world.troops, world.tuning.battle
    troops.hidden[:] = 0
    if len(wooded):
        since = world.state.tick - ticks(battle.calm_seconds)
        rows = wooded[(troops.hurt_at[wooded] < since) & (troops.ready_ms[wooded] <= max(since, 0) * TICK_MS)]
        lurkers, reach = (
            (troops.x[rows], troops.z[rows], troops.side[rows]),
            np.full(len(rows), units(battle.spotted_within)),
        )
        troops.hidden[rows] = nearest(lurkers, reach, (troops.x, troops.z, troops.side)) < 0
