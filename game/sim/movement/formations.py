"""Where each troop of a group stands: in ranks that face the way they march, blades in front."""

from math import isqrt

import numpy as np

from game.sim.table import Rows
from game.sim.units import stride, units
from game.sim.world import World
from game.terrain.shapes import unit_vector


def marching_pace(world: World, rows: Rows) -> int:
    return (
        max(int(world.stats.speed[world.troops.kind[rows]].min()), stride(world.tuning.slowest_pace))
        if len(rows) > 1
        else 0
    )


def places(world: World, rows: Rows, x: int, z: int) -> tuple[np.ndarray, np.ndarray]:
    """Each troop's offset from (x, z). A place that cannot be walked to from there is drawn in."""
    troops, count = world.troops, len(rows)
    if count == 1:
        return np.zeros(1, np.int64), np.zeros(1, np.int64)
    from_x, from_z = troops.x[rows], troops.z[rows]
    ahead_x, ahead_z = unit_vector((x * count - int(from_x.sum())) / count, (z * count - int(from_z.sum())) / count)
    lead, flank = from_x * ahead_x + from_z * ahead_z, from_z * ahead_x - from_x * ahead_z
    files = min(count, isqrt(2 * count) + 1)
    rank = np.empty(count, np.int64)
    rank[np.lexsort((-lead, world.stats.rank[troops.kind[rows]]))] = np.arange(count) // files
    file = np.empty(count, np.int64)
    file[np.lexsort((flank, rank))] = np.arange(count) % files
    forward = (rank.max() / 2 - rank) * units(world.tuning.formation_spacing)
    sideways = (file - (np.minimum(count - rank * files, files) - 1) / 2) * units(world.tuning.formation_spacing)
    dx, dz = forward * ahead_x - sideways * ahead_z, forward * ahead_z + sideways * ahead_x
    unsettled = np.arange(count)
    for share in (0.7, 0.6, 0.5, 0):
        centre_x, centre_z = np.full(len(unsettled), x), np.full(len(unsettled), z)
        unsettled = unsettled[
            ~world.grid.lines_clear(troops.gait[rows[unsettled]], centre_x, centre_z, dx[unsettled], dz[unsettled])
        ]
        if not len(unsettled):
            break
        dx[unsettled] *= share
        dz[unsettled] *= share
    return dx.astype(np.int64), dz.astype(np.int64)
