"""Where a builder will not go unasked."""

import numpy as np

from game.sim.fog import has_explored, sees
from game.sim.state import NOBODY, WILD
from game.sim.units import units
from game.sim.world import World


def is_safe(world: World, row: int, x: np.ndarray, z: np.ndarray) -> np.ndarray:
    """Which places lie clear of every danger that the builder's side knows of, with none on the straight way there."""
    troops = world.troops
    at_x, at_z, radius = _dangers(world, int(troops.side[row]))
    at_x, at_z = at_x - troops.x[row], at_z - troops.z[row]
    dx, dz = (x - troops.x[row])[:, None], (z - troops.z[row])[:, None]
    along = (at_x * dx + at_z * dz) / np.maximum(dx * dx + dz * dz, 1)
    # A danger that he walks away from matters only if it covers the far end too.
    along = np.where(along > 0, np.minimum(along, 1), 1)
    return np.asarray(((dx * along - at_x) ** 2 + (dz * along - at_z) ** 2 > radius * radius).all(axis=1))


def _dangers(world: World, side: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The x, z and radius of each."""
    state, troops, buildings, stats = world.state, world.troops, world.buildings, world.stats
    wary, margin = units(world.tuning.builder_wary_within), units(world.tuning.builder_reach)
    # Neutral guards keep their posts, so they stay known once their ground has been seen.
    guards = (troops.side == WILD) & has_explored(state, side, troops.x, troops.z)
    foes = (guards | (troops.side != side) & sees(state, side, troops.x, troops.z)).nonzero()[0]
    holder = state.remembered[side]
    held_by = np.array([owner.side for owner in state.owners])[holder]
    hostile = (holder != NOBODY) & (held_by != side) & (held_by != WILD)
    towers = (hostile & (stats.tower_damage[buildings.kind] > 0)).nonzero()[0]
    shrines = ((buildings.warded > 0) & (buildings.health > 0)).nonzero()[0]
    radii = (
        np.full(len(foes), wary),
        stats.tower_range[buildings.kind[towers]] + margin,
        np.maximum(buildings.haunts[shrines] + margin, wary),
    )
    places = np.concatenate([towers, shrines])
    x, z = np.concatenate([troops.x[foes], buildings.x[places]]), np.concatenate([troops.z[foes], buildings.z[places]])
    return x, z, np.concatenate(radii)
