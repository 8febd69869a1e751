"""How far it is on foot from each camp to the next."""

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

_STEPS = ((0, 1, 100), (1, 0, 100), (1, 1, 141), (1, -1, 141), (1, 2, 224), (2, 1, 224), (1, -2, 224), (2, -1, 224))
"""South, east and length. With the knight's moves, a march measures nearly the same in any direction."""


def marches_round(free: np.ndarray, stops: list[tuple[int, int]]) -> np.ndarray:
    """From each stop, a tile's z and x, to the next and at last back to the first; in hundredths of a tile."""
    (height, width), padded = free.shape, np.pad(free, 2)

    def ahead(down: int, across: int) -> np.ndarray:
        return padded[2 + down : 2 + down + height, 2 + across : 2 + across + width]

    links = []
    for down, across, cost in _STEPS:
        part_down, part_across = int(down / 2), int(across / 2)
        between = ahead(part_down, part_across) & ahead(down - part_down, across - part_across)
        tiles = np.flatnonzero(free & between & ahead(down, across))
        links.append(np.stack([np.full(len(tiles), cost), tiles, tiles + down * width + across]))
    costs, starts, ends = np.concatenate(links, axis=1)
    tiles = np.ravel_multi_index(tuple(np.transpose(stops)), free.shape)
    lengths = dijkstra(csr_matrix((costs, (starts, ends)), (free.size, free.size)), directed=False, indices=tiles)
    return np.asarray(lengths[np.arange(len(tiles)), np.roll(tiles, -1)])
