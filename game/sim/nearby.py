"""Who is near whom. Every answer is exact, and a tie goes to the lowest row."""

import numpy as np
from scipy.spatial import cKDTree

from game.arrays import filled
from game.sim.state import NOBODY
from game.sim.table import Rows
from game.terrain.grid import SHIFT

SMALL_SEARCH = 24_000
"""Up to this many pairs, measuring them all is quicker than building a tree."""
SMALL_CROWD, LARGE_CROWD = 120, 1500
MOST_ON_A_TILE = 8
_FAR = 1 << 60
_SECOND, _FIRST = np.tril_indices(SMALL_CROWD, -1)
"""Every pair in a small crowd, with those of any smaller one first."""

Crowd = tuple[np.ndarray, np.ndarray, np.ndarray]
"""x, z and side."""


def _tree(*axes: np.ndarray) -> cKDTree:
    return cKDTree(np.array(axes, float).T, balanced_tree=False, compact_nodes=False)


def nearest(
    seekers: Crowd, reach: np.ndarray | int, others: Crowd, hostile: bool = True, itself: Rows | None = None
) -> Rows:
    """For each seeker, the index of the nearest enemy (or friend) within its reach, else NOBODY.

    `itself` gives each seeker's own index among the others, which is then passed over.
    """
    (x, z, side), (other_x, other_z, other_side) = seekers, others
    if not len(x) or not len(other_x):
        return filled(len(x), NOBODY)
    if len(x) * len(other_x) <= SMALL_SEARCH:
        dx, dz = x[:, None] - other_x, z[:, None] - other_z
        gaps = dx * dx + dz * dz
        np.putmask(gaps, (side[:, None] == other_side) if hostile else (side[:, None] != other_side), _FAR)
        if itself is not None:
            np.putmask(gaps, itself[:, None] == np.arange(len(other_x)), _FAR)
        found = gaps.argmin(axis=1)
        found[gaps.ravel()[np.arange(0, gaps.size, len(other_x)) + found] > reach * reach] = NOBODY
        return found
    reach = np.broadcast_to(reach, len(x))
    found = filled(len(x), NOBODY)
    for own_side in np.bincount(side).nonzero()[0]:
        asking = (side == own_side).nonzero()[0]
        wanted = ((other_side != own_side) if hostile else (other_side == own_side)).nonzero()[0]
        # A third axis, less than one unit long, orders equal distances by row and no others.
        tree = _tree(other_x[wanted], other_z[wanted], np.sqrt(wanted / len(other_x)))
        points = np.array([x[asking], z[asking], np.zeros(len(asking))]).T
        _, hits = tree.query(points, [1] if itself is None else [1, 2], distance_upper_bound=reach[asking].max() + 1)
        hits = np.append(wanted, NOBODY)[hits]
        found[asking] = hits[:, 0] if itself is None else np.where(hits[:, 0] == itself[asking], hits[:, 1], hits[:, 0])
    found[(other_x[found] - x) ** 2 + (other_z[found] - z) ** 2 > reach * reach] = NOBODY
    return found


def close_pairs(x: np.ndarray, z: np.ndarray, reach: int) -> tuple[Rows, Rows]:
    """Every pair within reach, once, lower row first. Their order is arbitrary, so only sum integers over them."""
    if len(x) <= SMALL_CROWD:
        pairs = len(x) * (len(x) - 1) // 2
        first, second = _FIRST[:pairs], _SECOND[:pairs]
        dx, dz = x[first] - x[second], z[first] - z[second]
        close = (dx * dx + dz * dz <= reach * (reach + 1)).nonzero()[0]
        return first[close], second[close]
    rows = _tops_of_heaps(x, z) if len(x) > LARGE_CROWD else None
    tree = _tree(x, z) if rows is None else _tree(x[rows], z[rows])
    first, second = tree.query_pairs(reach + 0.5, output_type="ndarray").T.copy()
    return (first, second) if rows is None else (rows[first], rows[second])


def _tops_of_heaps(x: np.ndarray, z: np.ndarray) -> Rows:
    """Only a few of those on one tile jostle at a time, or thousands written on one spot would exhaust memory."""
    tiles = (z >> SHIFT << 16) + (x >> SHIFT)
    by_tile = tiles.argsort(kind="stable")
    buried = tiles[by_tile[MOST_ON_A_TILE:]] == tiles[by_tile[:-MOST_ON_A_TILE]]
    return np.delete(np.arange(len(x)), by_tile[MOST_ON_A_TILE:][buried])


def within(
    x: np.ndarray, z: np.ndarray, centre_x: np.ndarray | int, centre_z: np.ndarray | int, reach: np.ndarray | int
) -> np.ndarray:
    dx, dz = x - centre_x, z - centre_z
    return dx * dx + dz * dz <= reach * reach
