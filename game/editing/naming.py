"""The ids by which one part of a mission names another."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from game.documents.model import word_of
from game.editing.forms import kind_at
from game.editing.patches import value_at, with_value
from game.editing.work import MAP, MISSION, Address, Work

_ROUTE = MISSION.to("convoy", "route")
NAMED_BY = {
    "region": (MAP.to("regions"), MISSION.to("regions")),
    "event": (MISSION.to("events"),),
    "stage": (MISSION.to("stages"),),
    "zone_id": (MAP.to("undead_zones"),),
    "checkpoint": (_ROUTE,),
    "convoy_checkpoint": (_ROUTE,),
}
"""For each key that holds an id, the lists whose entries it may name."""
_UNNAMED = {"stage": "{}", "zone_id": "undead_zone_{}"}
"""What an entry with no id goes by, given its number."""


def ids_for(work: Work, key: str) -> list[str]:
    written = (
        value_at(entry, ("id",)) or _UNNAMED.get(key, "").format(number)
        for address in NAMED_BY[key]
        for number, entry in enumerate(work.entries(address), 1)
    )
    return list(dict.fromkeys(str(name).strip() for name in written if name and isinstance(name, str | int)))


def free_id(work: Work, key: str, wish: str) -> str:
    taken = {name.lower() for name in ids_for(work, key)}
    if wish.lower() not in taken:
        return wish
    stem = re.sub(r"_\d+$", "", wish)
    return next(name for number in count(2) if (name := f"{stem}_{number}").lower() not in taken)


def with_free_id(work: Work, address: Address, entry: Any) -> Any:
    """For an entry that is about to join the list at `address`."""
    name, key = value_at(entry, ("id",)), _naming_key(address)
    return with_value(entry, ("id",), free_id(work, key, name)) if key and name and isinstance(name, str) else entry


def renamed(work: Work, entry: Address, name: str) -> Work:
    """With a new id for an entry, which whatever named it follows."""
    before, lists = word_of(work.at(entry.to("id"))), entry.parent
    keys = [key for key, named in NAMED_BY.items() if lists in named]
    for address in list(_mentions(work, work.root, keys)) if before and keys else ():
        if word_of(work.at(address)) == before:
            work = work.put(address, name)
    return work.put(entry.to("id"), name)


def _naming_key(address: Address) -> str:
    return next((key for key, named in NAMED_BY.items() if address in named), "")


def _mentions(work: Work, address: Address, keys: list[str]) -> Iterator[Address]:
    kind, raw = kind_at(work, address), work.at(address)
    if kind.shape == "list" and kind.inner and kind.inner.shape == "object":
        for index in range(len(work.entries(address))):
            yield from _mentions(work, address.to(index), keys)
    for name, key in kind.keys(raw).items():
        if name in keys:
            yield address.to(name)
        elif key.kind.shape in ("list", "object") and value_at(raw, (name,)):
            yield from _mentions(work, address.to(name), keys)
