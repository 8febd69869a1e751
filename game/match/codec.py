"""One codec for all state. It gives both the snapshot and the digest, so nothing can be in one and not the other."""

import hashlib
import json
from dataclasses import dataclass, fields, is_dataclass
from enum import StrEnum
from functools import cache
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

from game.sim.table import Table

T = TypeVar("T")

MOST_CELLS = 6_000_000
"""In all of a snapshot's tables. Missing columns are filled in, so a small file could ask for any number."""


@dataclass(frozen=True)
class Snapshot:
    """Plain JSON values, in which `{"array": name}` stands for an entry of `arrays`."""

    values: dict[str, Any]
    arrays: dict[str, np.ndarray]

    @property
    def digest(self) -> str:
        summed = hashlib.sha256(json.dumps(self.values, sort_keys=True).encode())
        for name in sorted(self.arrays):
            array = self.arrays[name]
            summed.update(f"{name}{array.shape}".encode())
            summed.update((np.packbits(array) if array.dtype == bool else array).tobytes())
        return summed.hexdigest()[:32]


def encode(state: object) -> Snapshot:
    """Copies a dataclass of arrays, tables and plain values."""
    arrays: dict[str, np.ndarray] = {}

    def plain(value: Any, path: str) -> Any:
        if value is None or type(value) in (bool, int, float, str):
            return value
        if isinstance(value, StrEnum):
            return value.value
        if isinstance(value, np.integer | np.bool_):
            return value.item()
        if isinstance(value, np.ndarray):
            arrays[path] = value.copy()
            return {"array": path}
        if isinstance(value, Table):
            return {"columns": list(value.NAMES), "data": plain(value.data, path)}
        if isinstance(value, list | tuple):
            return [plain(item, f"{path}.{index}") for index, item in enumerate(value)]
        if is_dataclass(value):
            if unsaved := vars(value).keys() - {field.name for field in fields(value)}:
                raise TypeError(f"{path} has state outside its fields: {sorted(unsaved)}")
            value = vars(value)
        if isinstance(value, dict):
            return {str(key): plain(item, f"{path}.{key}".lstrip(".")) for key, item in value.items()}
        raise TypeError(f"{path} is a {type(value).__name__}, which cannot be saved")

    return Snapshot(plain(state, ""), arrays)


def decode(kind: type[T], snapshot: Snapshot) -> T:
    """A field or column that the snapshot lacks takes its default, and one that is no longer known is dropped."""
    return _Decoder(snapshot).build(kind, snapshot.values)


class _Decoder:
    def __init__(self, snapshot: Snapshot) -> None:
        self._unused_arrays = dict(snapshot.arrays)
        self._cells = 0

    def build(self, hint: Any, value: Any) -> Any:
        if hint in (bool, int, float, str):
            return _checked(hint, value)
        origin, inner = get_origin(hint), get_args(hint)
        if origin is UnionType:
            return None if value is None else self.build(inner[0], value)
        if origin is list:
            return [self.build(inner[0], item) for item in _checked(list, value)]
        if origin is tuple:
            return tuple(self.build(part, item) for part, item in zip(inner, _checked(list, value), strict=True))
        if origin is None and issubclass(hint, StrEnum):
            return hint(value)
        value = _checked(dict, value)
        if origin is dict:
            return {inner[0](key): self.build(inner[1], item) for key, item in value.items()}
        if hint is np.ndarray:
            return self._unused_arrays.pop(value["array"]).copy()
        if issubclass(hint, Table):
            return self._table(hint, value["columns"], self._unused_arrays.pop(value["data"]["array"]))
        return hint(**{name: self.build(part, value[name]) for name, part in _hints(hint).items() if name in value})

    def _table(self, kind: type[Table], names: list[str], data: np.ndarray) -> Table:
        if data.ndim != 2 or data.dtype.kind != "i" or len(data) != len(names):
            raise TypeError(f"{kind.__name__} is not a table of whole numbers")
        self._cells += len(kind.NAMES) * data.shape[1]
        if self._cells > MOST_CELLS:
            raise ValueError(f"{kind.__name__} has more rows than any match needs")
        return kind({name: column for name, column in zip(names, data, strict=True) if name in kind.NAMES})


def _checked(kind: type, value: Any) -> Any:
    """A whole number passes for a float, as it does for the type checker."""
    if not isinstance(value, (int, float) if kind is float else kind):
        raise TypeError(f"expected {kind.__name__}, found {type(value).__name__}")
    if isinstance(value, int) and not -(2**63) <= value < 2**64:
        raise ValueError("a number is out of range")
    return value


@cache
def _hints(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}
