"""Where each troop of a group stands: in ranks that face the way they march, blades in front."""

from math import isqrt

import numpy as np

from game.sim.bearings import bearing_of
from game.sim.census import Census
from game.sim.table import Rows
from game.sim.units import stride, units
from game.sim.world import World
from game.terrain.shapes import unit_vector

Spot = tuple[int, int]


def marching_pace(world: World, rows: Rows) -> int:
    return (
        max(int(world.stats.speed[world.troops.kind[rows]].min()), stride(world.tuning.slowest_pace))
        if len(rows) > 1
        else 0
    )


def places(world: World, rows: Rows, x: int, z: int) -> tuple[np.ndarray, np.ndarray]:
    """Each troop's offset from (x, z)."""
    troops, count = world.troops, len(rows)
    if count == 1:
        return np.zeros(1, np.int64), np.zeros(1, np.int64)
    from_x, from_z = troops.x[rows], troops.z[rows]
    ahead_x, ahead_z = unit_vector((x * count - int(from_x.sum())) / count, (z * count - int(from_z.sum())) / count)
    dx, dz = _in_ranks(
        world, rows, (ahead_x, ahead_z), min(count, isqrt(3 * count) + 1), units(world.tuning.formation_spacing)
    )
    return settled(world, rows, x, z, dx, dz)


def line_places(census: Census, rows: Rows, start: Spot, end: Spot) -> tuple[np.ndarray, np.ndarray, int]:
    """Offsets from the middle of the front rank's line, and its facing: up, for one drawn from left to right."""
    along_x, along_z = end[0] - start[0], end[1] - start[1]
    length, spacing = np.sqrt(along_x * along_x + along_z * along_z), units(census.tuning.formation_spacing)
    ahead, files = unit_vector(along_z, -along_x), min(int(length // spacing) + 1, len(rows))
    # A line that is longer than its squads opens out, but not so far that an enemy could walk through it.
    apart = min(max(length / max(files - 1, 1), spacing), 1.25 * spacing)
    dx, dz = _in_ranks(census, rows, ahead, files, apart)
    depth = (len(rows) - 1) // files / 2 * spacing
    return dx - depth * ahead[0], dz - depth * ahead[1], int(bearing_of(np.array(along_z), np.array(-along_x)))


def _in_ranks(
    census: Census, rows: Rows, ahead: tuple[float, float], files: int, apart: float
) -> tuple[np.ndarray, np.ndarray]:
    troops, count, (ahead_x, ahead_z) = census.troops, len(rows), ahead
    lead, flank = (
        troops.x[rows] * ahead_x + troops.z[rows] * ahead_z,
        troops.z[rows] * ahead_x - troops.x[rows] * ahead_z,
    )
    rank = np.empty(count, np.int64)
    rank[np.lexsort((-lead, census.stats.rank[troops.kind[rows]]))] = np.arange(count) // files
    file = np.empty(count, np.int64)
    wings = census.stats.charges[troops.kind[rows]] * np.sign(flank * count - flank.sum())
    file[np.lexsort((flank, wings, rank))] = np.arange(count) % files
    forward = (rank.max() / 2 - rank) * units(census.tuning.formation_spacing)
    sideways = (file - (np.minimum(count - rank * files, files) - 1) / 2) * apart
    return forward * ahead_x - sideways * ahead_z, forward * ahead_z + sideways * ahead_x


def settled(world: World, rows: Rows, x: int, z: int, dx: np.ndarray, dz: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A place that cannot be walked to from (x, z) is drawn in."""
    troops, count = world.troops, len(rows)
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
