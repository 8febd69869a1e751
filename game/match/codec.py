"""One codec for all state. It gives both the snapshot and the digest, so nothing can be in one and not the other."""

import hashlib
import json
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

from game.sim.table import Table

T = TypeVar("T")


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
        if isinstance(value, np.ndarray):
            arrays[path] = value.copy()
            return {"array": path}
        if isinstance(value, Table):
            return {"columns": list(value.NAMES), "data": plain(value.data, path)}
        if isinstance(value, list | tuple):
            return [plain(item, f"{path}.{index}") for index, item in enumerate(value)]
        if is_dataclass(value):
            if unsaved := vars(value).keys() - _hints(type(value)).keys():
                raise TypeError(f"{path} has state outside its fields: {sorted(unsaved)}")
            value = vars(value)
        if isinstance(value, dict):
            return {str(key): plain(item, f"{path}.{key}".lstrip(".")) for key, item in value.items()}
        raise TypeError(f"{path} is a {type(value).__name__}, which cannot be saved")

    return Snapshot(plain(state, ""), arrays)


def decode(kind: type[T], snapshot: Snapshot) -> T:
    """A field or column that the snapshot lacks takes its default, and one that is no longer known is dropped."""

    def build(hint: Any, value: Any) -> Any:
        origin, inner = get_origin(hint), get_args(hint)
        if origin is UnionType:
            return None if value is None else build(inner[0], value)
        if origin is list:
            return [build(inner[0], item) for item in value]
        if origin is tuple:
            return tuple(build(part, item) for part, item in zip(inner, value, strict=True))
        if origin is dict:
            return {inner[0](key): build(inner[1], item) for key, item in value.items()}
        if hint is np.ndarray:
            return snapshot.arrays[value["array"]].copy()
        if issubclass(hint, Table):
            columns = zip(value["columns"], snapshot.arrays[value["data"]["array"]], strict=True)
            return hint({name: column for name, column in columns if name in hint.NAMES})
        if is_dataclass(hint):
            return hint(**{name: build(part, value[name]) for name, part in _hints(hint).items() if name in value})
        if type(value) is not hint and (hint, type(value)) != (float, int):
            raise TypeError(f"expected {hint.__name__}, found {type(value).__name__}")
        return value

    return build(kind, snapshot.values)


@cache
def _hints(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}
