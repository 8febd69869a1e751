"""Rows of integers in named columns."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, ClassVar, Self

import numpy as np

from game.arrays import among

Column = np.ndarray
Rows = np.ndarray


class Seen(Enum):
    """When another side may know a column's value."""

    NEVER = "never"
    IN_SIGHT = "in sight"
    ONCE_FOUND = "once found"


@dataclass(frozen=True)
class Declared:
    default: int = 0
    """Also its value when an older save lacks it, and what a side is shown in place of a secret."""
    least: int = -(2**62)
    most: int = 2**62
    refers: str | None = None
    """What its values from 0 up count, such as the rows of `troops`. A load checks that, and a removal renumbers it."""
    lost: int = -1
    """What it becomes when the row that it refers to is removed."""
    seen: Seen = Seen.NEVER


def column(default: int = 0, **facts: Any) -> Any:
    """A reference has no negative values but its default, unless `least` says so."""
    floor: dict[str, Any] = {"least": min(default, 0)} if "refers" in facts else {}
    return Declared(default, **(floor | facts))


def flag(seen: Seen = Seen.NEVER) -> Any:
    return Declared(0, 0, 1, seen=seen)


class Table:
    """Each annotated attribute of a subclass is a column: a view of one array, so write into it in place."""

    COLUMNS: ClassVar[dict[str, Declared]]
    NAMES: ClassVar[tuple[str, ...]]
    REFERENCES: ClassVar[dict[str, Declared]]
    DEFAULTS: ClassVar[np.ndarray]
    """One row's values, as a column of `data`."""

    def __init_subclass__(cls) -> None:
        cls.COLUMNS = {name: vars(cls).get(name, Declared()) for name in cls.__annotations__ if name.islower()}
        cls.NAMES = tuple(cls.COLUMNS)
        cls.REFERENCES = {name: declared for name, declared in cls.COLUMNS.items() if declared.refers}
        cls.DEFAULTS = np.array([[declared.default] for declared in cls.COLUMNS.values()], np.int64)
        for name in cls.COLUMNS.keys() & vars(cls).keys():
            delattr(cls, name)

    def __init__(self, columns: Mapping[str, np.ndarray] | None = None) -> None:
        self._hold(np.zeros((len(self.NAMES), 0), np.int64))
        if columns:
            self.append(len(next(iter(columns.values()))), **columns)

    @classmethod
    def holding(cls, data: np.ndarray) -> Self:
        table = cls.__new__(cls)
        table._hold(data)
        return table

    def __len__(self) -> int:
        return self.data.shape[1]

    def append(self, count: int, **columns: Any) -> Rows:
        block = self.DEFAULTS.repeat(count, axis=1)
        for name, values in columns.items():
            if name not in self.COLUMNS:
                raise KeyError(f"{type(self).__name__} has no column {name!r}")
            block[self.NAMES.index(name)] = values
        self._hold(np.concatenate([self.data, block], axis=1))
        return np.arange(len(self) - count, len(self))

    def keep(self, kept: np.ndarray) -> None:
        """For a table that others refer to, use `SimState.keep_rows`."""
        self._hold(self.data.compress(kept, axis=1))

    def renumber(self, referred: str, kept: np.ndarray) -> None:
        """Follows the removal, from the table called `referred`, of the rows that are not `kept`."""
        for name, declared in self.REFERENCES.items():
            if declared.refers == referred:
                values = getattr(self, name)
                if len(referring := (values >= 0).nonzero()[0]):
                    old_rows = values[referring]
                    values[referring] = np.where(
                        kept[old_rows], kept.nonzero()[0].searchsorted(old_rows), declared.lost
                    )

    def _hold(self, data: np.ndarray) -> None:
        self.data = data
        self.__dict__.update(zip(self.NAMES, data, strict=True))


def without(rows: Rows, others: Rows) -> Rows:
    return rows[~among(rows, others)] if len(others) else rows
