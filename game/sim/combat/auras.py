"""What commanders, and troops that mend, do for those around them."""

import numpy as np

from game.sim.nearby import nearest, within
from game.sim.stats import FASTEST_STRIDE
from game.sim.units import ticks, units
from game.sim.world import World


def spread_auras(world: World) -> None:
    """Once a second. Auras of one kind do not add up."""
    troops, stats, tuning = world.troops, world.stats, world.tuning
    covered = {aura: np.zeros(len(troops), bool) for aura in ("damage", "speed", "healing")}
    leaders, radius = stats.commander[troops.kind].nonzero()[0], units(tuning.aura_radius)
    for row in leaders.tolist():
        near = within(troops.x, troops.z, troops.x[row], troops.z[row], radius) & (troops.side == troops.side[row])
        covered[world.rules.troop_types[troops.kind[row]].aura] |= near
    troops.inspired[:] = covered["damage"]
    hastened = stats.speed[troops.kind] * np.where(covered["speed"], tuning.aura_speed, 1)
    troops.speed[:] = np.minimum(hastened, FASTEST_STRIDE)
    healing = covered["healing"] * tuning.aura_healing
    rested = world.state.tick - troops.hurt_at[leaders] > ticks(tuning.commander_rest_seconds)
    healing[leaders[rested]] += tuning.commander_recovery
    np.minimum(troops.health + healing + _mending(world), troops.max_health, out=troops.health)


def _mending(world: World) -> np.ndarray:
    """Of several menders in range, only the best counts."""
    troops, stats = world.troops, world.stats
    mended = np.zeros(len(troops), np.int64)
    for kind in set(troops.kind[stats.mending[troops.kind] > 0].tolist()):
        menders = (troops.kind == kind).nonzero()[0]
        own = np.isin(troops.owner, troops.owner[menders]).nonzero()[0]
        flock, tended_by = ((troops.x[rows], troops.z[rows], troops.owner[rows]) for rows in (own, menders))
        rows = own[nearest(flock, np.full(len(own), stats.reach[kind]), tended_by, False) >= 0]
        mended[rows] = np.maximum(mended[rows], stats.mending[kind])
    return mended
