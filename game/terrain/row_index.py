"""Finds the nearest of a set of tiles by looking once at each row, however far away it is."""

import numpy as np

from game.terrain.footprints import Footprint
from game.terrain.grid import HALF, TILE

_NONE = 16_000
"""As a column, either side of 0: there is no such tile."""
_FAR = 1 << 62


class RowIndex:
    """For each line between two columns, the last wanted column to its west and the first to its east."""

    def __init__(self, wanted: np.ndarray) -> None:
        rows, self._stride = wanted.shape
        self._west = np.full((self._stride + 1, rows), -_NONE, np.int16)
        self._east = np.full((self._stride + 1, rows), _NONE, np.int16)
        self._columns = np.arange(self._stride, dtype=np.int16)
        self._rows = np.arange(rows) * TILE + HALF
        self.redo(slice(None), wanted)

    def redo(self, rows: slice | list[int], wanted: np.ndarray) -> None:
        """`wanted` holds only these rows."""
        self._west[1:, rows] = np.maximum.accumulate(np.where(wanted, self._columns, -_NONE), axis=1).T
        self._east[-2::-1, rows] = np.minimum.accumulate(np.where(wanted, self._columns, _NONE)[:, ::-1], axis=1).T

    def remove(self, tile: int) -> None:
        row, column = divmod(tile, self._stride)
        west, east = int(self._west[column, row]), int(self._east[column + 1, row])
        self._west[column + 1 : east + 1, row] = west
        self._east[max(west + 1, 0) : column + 1, row] = east

    def nearest(self, x: int, z: int, within: Footprint | None = None) -> int | None:
        """As `WalkGrid.nearest`. `within` must hold the tile nearest (x, z)."""
        line = min(max((x + HALF) // TILE, 0), self._stride)
        rows = within.window[0] if within else slice(0, None)
        west, east = self._west[line, rows], self._east[line, rows]
        if within:
            west, east = np.where(west < within.left, -_NONE, west), np.where(east < within.right, east, _NONE)
        # West wins a tie, as it comes first in row order.
        westward = (west + east >= -(-2 * (x - HALF) // TILE)) & (west >= 0) | (east == _NONE)
        columns = np.where(westward, west, east).astype(np.int64)
        across, down = columns * TILE + (HALF - x), self._rows[rows] - z
        row = int(np.where(columns < 0, _FAR, across * across + down * down).argmin())
        return None if columns[row] < 0 else (row + rows.start) * self._stride + int(columns[row])
