"""Reads and changes a JSON document by path, however its file spells things.

A document is never changed in place. A patch copies the containers on its path and shares all the rest, so every
earlier version stays whole at little cost, and any thread may read one. Each copy remembers what it was made from,
which is how `splicing` finds its text.
"""

import re
from contextlib import suppress
from math import isfinite
from typing import Any

from game.documents.json_text import Step
from game.documents.model import snake_case
from game.documents.reading import Dotted

Path = tuple[Step, ...]
"""With keys as the models spell them."""

_PAIR = ("x", "z")
_GONE = object()


class _Object(dict[str, Any]):
    original: Any
    without_repeats = False


class _List(list[Any]):
    original: Any


def original_of(value: Any) -> Any:
    return getattr(value, "original", value)


def drops_repeats(value: Any) -> bool:
    return getattr(value, "without_repeats", False)


def same(one: Any, other: Any) -> bool:
    """As a file would be read: 4 is 4.0, but 1 is neither `true` nor `1.000`."""
    if one is other:
        return True
    if isinstance(one, dict) and isinstance(other, dict):
        alike = one.keys() == other.keys() and drops_repeats(one) == drops_repeats(other)
        return alike and all(same(value, other[key]) for key, value in one.items())
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    return all(isinstance(one, kind) == isinstance(other, kind) for kind in (bool, Dotted)) and bool(one == other)


def entries_of(value: Any) -> list[Any]:
    """A lone entry may be written without the list round it."""
    return value if isinstance(value, list) else [] if value is None else [value]


def number_of(value: Any) -> float | None:
    with suppress(TypeError, ValueError, OverflowError):
        if not isinstance(value, bool) and isfinite(number := float(value)):
            return number
    return None


def tidy(number: float) -> float:
    """Without the noise of binary fractions, and with no `.0`."""
    number = round(number, 6)
    return int(number) if number == int(number) else number


def parse_path(written: str) -> Path:
    """From a problem's `where`, such as `ai_setups[0].waves[2] (and 3 more)`."""
    steps = re.findall(r"\[(\d+)\]|([^.\[\]]+)", re.sub(r" \(and \d+ more\)$", "", written))
    return tuple(int(index) if index else key for index, key in steps)


def spelling_of(holder: dict[str, Any], key: str) -> str:
    if holder.get(key) is not None:
        return key
    return next((written for written in holder if written != key and snake_case(written) == key), key)


def value_at(value: Any, path: Path) -> Any:
    """None if there is nothing there."""
    for step in path:
        if isinstance(step, int):
            value = listed[step] if step < len(listed := entries_of(value)) else None
        elif isinstance(value, dict):
            value = value.get(spelling_of(value, step))
        else:
            value = value[_PAIR.index(step)] if _is_pair(value) and step in _PAIR else None
    return value


def with_value(holder: Any, path: Path, value: Any) -> Any:
    """Objects on the way are added, and the index after a list's last appends. No change gives `holder` itself."""
    if not path:
        if same(holder, value):
            return holder
        return float(value) if type(holder) is float and holder.is_integer() and type(value) is int else value
    step, before = path[0], value_at(holder, path[:1])
    if value is _GONE and before is None and not (len(path) == 1 and _holds(holder, step)):
        return holder
    inner = with_value(before, path[1:], value)
    return holder if inner is before else _with_member(holder, step, inner)


def without(holder: Any, path: Path) -> Any:
    return with_value(holder, path, _GONE)


def reordered(holder: Any, path: Path, index: int, place: int) -> Any:
    """With one entry of the list at `path` taken to another place in it."""
    entries = _copy(entries_of(value_at(holder, path)))
    entries.insert(place, entries.pop(index))
    return with_value(holder, path, entries)


def inserted(holder: Any, path: Path, index: int, entry: Any) -> Any:
    entries = _copy(entries_of(value_at(holder, path)))
    entries.insert(index, entry)
    return with_value(holder, path, entries)


def without_repeats(holder: Any, path: Path) -> Any:
    """Of each key that the object at `path` has twice, only the last, which is the one that was read, is kept."""
    copy = _copy(value_at(holder, path))
    copy.without_repeats = True
    return with_value(holder, path, copy)


def _is_pair(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 2


def _holds(holder: Any, step: Step) -> bool:
    """Even a null."""
    if isinstance(step, int):
        return step < len(entries_of(holder))
    return isinstance(holder, dict) and step in holder


def _copy(holder: Any) -> Any:
    copy: Any = (_Object if isinstance(holder, dict) else _List)(holder)
    copy.original, copy.without_repeats = original_of(holder), drops_repeats(holder)
    return copy


def _with_member(holder: Any, step: Step, value: Any) -> Any:
    if isinstance(step, int):
        if step == 0 and holder is not None and not isinstance(holder, list):
            return value
        copy = _copy(entries_of(holder))
        copy[step : step + 1] = [] if value is _GONE else [value]
        return copy
    if _is_pair(holder):
        if step in _PAIR and value is not _GONE:
            return _with_member(holder, _PAIR.index(step), value)
        holder = dict(zip(_PAIR, holder, strict=True))  # [x, z] has no room for another key
    copy = _copy(holder if isinstance(holder, dict) else {})
    if value is _GONE:
        del copy[spelling_of(copy, step)]
    else:
        copy[spelling_of(copy, step)] = value
    return copy
