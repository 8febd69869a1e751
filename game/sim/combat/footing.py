"""What the ground under each troop does for it: height, fords and forest."""

from functools import cache

import numpy as np

from game.arrays import clamped, some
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
    posts = np.where(held, grid.tiles_at(troops.post_x, troops.post_z), tiles) if some(held) else tiles
    ground = grid.relief.take(posts, mode="wrap").astype(np.int64)
    _settle(world, ground)
    troops.reach[:] = stats.reach[troops.kind]
    if some(commanding := (ground > 0) & stats.ranged[troops.kind]):
        troops.reach[commanding] = troops.reach[commanding] * battle.high_range
    if some(crossing := troops.vantage * -2 > battle.climb_seconds):
        exposure[crossing] *= battle.crossing_exposure
    if len(world.ground.fords):
        ford = grid.ford[tiles]
        troops.wading[:] = ford > 0
        attack[ford > 0] *= battle.wading_damage
        exposure *= world.fords[1, ford]
        if some(world.fords[2] != 0):
            change = np.where(cold := world.fords[2, ford], cold * battle.chill_gain, -1 / battle.chill_fades)
            troops.chill[:] = clamped(troops.chill + np.rint(change * PER_MILLE), 0, PER_MILLE)
            attack *= 1 - battle.chill_damage * troops.chill / PER_MILLE
            speed *= 1 - battle.chill_speed * troops.chill / PER_MILLE
    _hide(world, (grid.flat[tiles] == FOREST).nonzero()[0])


def _settle(world: World, ground: np.ndarray) -> None:
    """One that has just climbed or crossed is worse off than those who were there first, and in a fight stays so."""
    troops, level = world.troops, world.tuning.battle.climb_seconds
    settled = troops.vantage + (troops.target < 0)
    if some(behind := troops.vantage < 0):
        settled[behind & (troops.momentum >= TICKS_PER_SECOND)] += 2
    least, most = _vantage_limits(level)
    troops.vantage[:] = clamped(settled, least[ground], most[ground])


@cache
def _vantage_limits(level: float) -> tuple[np.ndarray, np.ndarray]:
    """The least and the most, each by the ground's relief: low, high, and last a bridge."""
    return np.array([-level, level, -level]), np.array([0, 2 * level, -level])


def _hide(world: World, wooded: np.ndarray) -> None:
    troops, battle = world.troops, world.tuning.battle
    troops.hidden[:] = 0
    if len(wooded):
        since = world.state.tick - ticks(battle.calm_seconds)
        rows = wooded[(troops.hurt_at[wooded] < since) & (troops.ready_ms[wooded] <= max(since, 0) * TICK_MS)]
        lurkers = troops.x[rows], troops.z[rows], troops.side[rows]
        troops.hidden[rows] = nearest(lurkers, units(battle.spotted_within), (troops.x, troops.z, troops.side)) < 0
