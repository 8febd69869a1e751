"""The open ground that a troop may be moved to: all of it but sealed pockets."""

from collections.abc import Sequence
from functools import cached_property
from threading import local
from weakref import ref

import numpy as np
from scipy import ndimage

from game.terrain.footprints import Footprint
from game.terrain.grid import GATEPOST, PASSAGE, WalkGrid, is_open
from game.terrain.row_index import RowIndex

SMALLEST_CAMP = 25


class Mainland:
    """Batches of arrivals take turns to use it. Each has a list of the tiles that are taken, which it only adds to."""

    def __init__(self, tiles: np.ndarray) -> None:
        self.tiles = tiles
        self._taken: list[int] = []
        self._removed = 0
        """How many of `_taken` the index leaves out."""

    @cached_property
    def _index(self) -> RowIndex:
        return RowIndex(self.tiles)

    def serves(self, taken: list[int]) -> bool:
        """Whether this batch was the last to ask."""
        return self._taken is taken

    def nearest(self, x: int, z: int, taken: list[int], crowded: np.ndarray) -> int | None:
        """Of the tiles that are not taken. `crowded` is `taken` as a grid."""
        if self.serves(taken):
            for tile in taken[self._removed :]:
                self._index.remove(tile)
        else:
            # One batch meets much the same crowd as the last.
            changed = set(self._taken[: self._removed]).symmetric_difference(taken)
            rows = sorted({tile // crowded.shape[1] for tile in changed})
            self._index.redo(rows, self.tiles[rows] & ~crowded[rows])
        self._taken, self._removed = taken, len(taken)
        return self._index.nearest(x, z)


class _Pieces:
    """A grid's connected pieces of ground, gates permitting."""

    def __init__(self, grid: WalkGrid, heavy: bool) -> None:
        self.made_for = ref(grid), len(grid.changes)
        self._is_open = is_open(grid.codes, heavy)
        self._labels, count = ndimage.label(self._is_open | ((grid.codes >= PASSAGE) & (grid.codes < GATEPOST)))
        self._sizes = np.zeros(count + 1, np.int64)
        np.add.at(self._sizes, self._labels.ravel(), 1)
        self._sizes[0] = 0
        self._latest: tuple[np.ndarray, Mainland] | None = None

    def mainland(self, troop_tiles: np.ndarray, camps: Sequence[Footprint]) -> Mainland:
        labels, sizes = self._labels, self._sizes
        settled = np.zeros(len(sizes), bool)
        settled[labels.ravel()[troop_tiles]] = True
        in_doubt = (sizes >= SMALLEST_CAMP) & (sizes * 4 < sizes.max()) & ~settled
        for camp in camps if in_doubt.any() else ():
            settled[labels[camp.grown(1).window]] = True
        kept = (sizes >= SMALLEST_CAMP) & (settled | (sizes * 4 >= sizes.max())) | (sizes * 2 > sizes.max())
        if self._latest is None or not np.array_equal(self._latest[0], kept):
            self._latest = kept, Mainland(kept[labels] & self._is_open)
        return self._latest[1]


class _Recent(local):
    """Only the last grid's pieces are kept, as they are large. Menus deploy on threads of their own."""

    def __init__(self) -> None:
        self.by_weight: dict[bool, _Pieces] = {}


_recent = _Recent()


def mainland_of(grid: WalkGrid, heavy: bool, troop_tiles: np.ndarray, camps: Sequence[Footprint]) -> Mainland:
    """A pocket is ground cut off from the rest, unless it is large or somebody's camp."""
    known = _recent.by_weight
    if heavy not in known or known[heavy].made_for != (ref(grid), len(grid.changes)):
        known.pop(heavy, None)
        known[heavy] = _Pieces(grid, heavy)
    return known[heavy].mainland(troop_tiles, camps)
