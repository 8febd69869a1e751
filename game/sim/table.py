"""Rows of integers in named columns."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

Column = np.ndarray
Rows = np.ndarray


class Table:
    """Each annotated attribute of a subclass is a column: a view of one array, so write into it in place."""

    DEFAULTS: ClassVar[dict[str, int]] = {}
    """A column that is not listed starts at 0, also when an older save lacks it."""
    NAMES: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls) -> None:
        cls.NAMES = tuple(name for name in cls.__annotations__ if name.islower())

    def __init__(self, columns: Mapping[str, np.ndarray] | None = None) -> None:
        self._hold(np.zeros((len(self.NAMES), 0), np.int64))
        if columns:
            self.append(len(next(iter(columns.values()))), **columns)

    def __len__(self) -> int:
        return int(self.data.shape[1])

    def append(self, count: int, **columns: Any) -> Rows:
        block = np.empty((len(self.NAMES), count), np.int64)
        for values, name in zip(block, self.NAMES, strict=True):
            values[:] = columns.pop(name, self.DEFAULTS.get(name, 0))
        if columns:
            raise KeyError(f"{type(self).__name__} has no column {next(iter(columns))!r}")
        self._hold(np.concatenate([self.data, block], axis=1))
        return np.arange(len(self) - count, len(self))

    def keep(self, kept: np.ndarray) -> None:
        self._hold(self.data.compress(kept, axis=1))

    def _hold(self, data: np.ndarray) -> None:
        self.data = data
        self.__dict__.update(zip(self.NAMES, data, strict=True))
