"""Saved matches. Listing them does not import the simulation, so the main menu can do it at once."""

import os
import sqlite3
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING

from game.content.errors import ContentError, printable
from game.content.reading import read_text
from game.content.scenario import Scenario
from game.storage.archive import Archive
from game.storage.database import transaction
from game.storage.errors import StorageError
from game.storage.header import LONGEST_NAME, Header, checked_name, tidy

if TYPE_CHECKING:
    from game.match import Match

QUICK = "Quick save"
AUTOSAVES = ("Autosave 1", "Autosave 2", "Autosave 3")
RESCUES = ("Rescue 1", "Rescue 2", "Rescue 3")

_SLOTS = "SELECT CAST(name AS BLOB), CAST(thumbnail AS BLOB), CAST(archive AS BLOB) FROM saves"


@dataclass(frozen=True)
class Slot:
    """One whose header cannot be read has a `problem` and no `header`."""

    name: str
    thumbnail: bytes = field(repr=False)
    """PNG bytes as they were given, or empty."""
    header: Header | None
    problem: str = ""

    @property
    def kind(self) -> str:
        """`quick`, `auto`, `rescue` or `named`."""
        kinds = {"quick": (QUICK,), "auto": AUTOSAVES, "rescue": RESCUES}
        return next((kind for kind, names in kinds.items() if _key(self.name) in map(_key, names)), "named")


@dataclass(frozen=True)
class Loaded:
    match: "Match"
    warnings: list[str]


def save_match(match: "Match", name: str, thumbnail: bytes = b"") -> Slot:
    """Replaces a save of that name, in any letter case; ask `find_save` first."""
    return _store(match, (checked_name(name),), thumbnail)


def quick_save(match: "Match", thumbnail: bytes = b"") -> Slot:
    return _store(match, (QUICK,), thumbnail)


def autosave(match: "Match", thumbnail: bytes = b"") -> Slot:
    """Replaces the oldest of the autosaves."""
    return _store(match, AUTOSAVES, thumbnail)


def rescue_save(match: "Match", thumbnail: bytes = b"") -> Slot:
    """For a match that has met an unexpected error. Replaces the oldest of the rescue saves."""
    return _store(match, RESCUES, thumbnail)


def list_saves() -> list[Slot]:
    """Newest first."""
    return _slots("ORDER BY id DESC")


def latest_save() -> Slot | None:
    """What Continue resumes."""
    return next(iter(_slots("ORDER BY id DESC LIMIT 1")), None)


def find_save(name: str) -> Slot | None:
    return next(iter(_slots("WHERE key = ?", _key(name))), None)


def load_match(name: str) -> Loaded:
    """A new match, checked and ready to play. Nothing else is changed, whether or not it raises `StorageError`."""
    from game.storage.stored_match import StoredMatch

    with transaction() as database:
        data = _archive_in(database, name)
    if data is None:
        names = ", ".join(f"“{slot.name}”" for slot in list_saves()[:10]) or "none yet"
        raise StorageError(f"There is no save named “{tidy(name)[:LONGEST_NAME]}”. The latest saves: {names}.")
    stored = StoredMatch(_opened(data, tidy(name)))
    stored.try_out(0)
    warnings = _changes_on_disk(stored.scenario)
    if stored.other_rules:
        warnings.append("This save was made under other rules. The match goes on under today's.")
    return Loaded(stored.restore(0), warnings)


def delete_save(name: str) -> None:
    with transaction(writing=True) as database:
        database.execute("DELETE FROM saves WHERE key = ?", (_key(name),))


def _key(name: str) -> str:
    return tidy(name).casefold()


def _opened(data: bytes, name: str) -> Archive:
    return Archive(data, f"The save “{name}”", "save")


def _slot(name: str, thumbnail: bytes, data: bytes) -> Slot:
    try:
        return Slot(name, thumbnail, _opened(data, name).header)
    except StorageError as error:
        return Slot(name, thumbnail, None, str(error))


def _slots(clause: str, *values: str) -> list[Slot]:
    with transaction() as database:
        return [
            _slot(tidy((name or b"").decode(errors="replace")), thumbnail or b"", data or b"")
            for name, thumbnail, data in database.execute(f"{_SLOTS} {clause}", values)
        ]


def _archive_in(database: sqlite3.Connection, name: str) -> bytes | None:
    row = database.execute(f"{_SLOTS} WHERE key = ?", (_key(name),)).fetchone()
    return None if row is None else row[2] or b""


def _age_rank(database: sqlite3.Connection, name: str) -> int:
    """0 for a free name. Ids, unlike the clock, never go back."""
    return int(database.execute("SELECT coalesce(max(id), 0) FROM saves WHERE key = ?", (_key(name),)).fetchone()[0])


def _store(match: "Match", names: tuple[str, ...], thumbnail: bytes) -> Slot:
    from game.storage.stored_match import save_of

    data = save_of(match)
    with transaction(writing=True) as database:
        name = min(names, key=lambda name: _age_rank(database, name))
        _set_aside_if_unreadable(database, name)
        database.execute(
            "INSERT OR REPLACE INTO saves (key, name, thumbnail, archive) VALUES (?, ?, ?, ?)",
            (_key(name), name, thumbnail, data),
        )
    return _slot(name, thumbnail, data)


def _set_aside_if_unreadable(database: sqlite3.Connection, name: str) -> None:
    """A damaged save, or a newer version's, may yet be of use, so it gives up only its name."""
    try:
        if (data := _archive_in(database, name)) is not None:
            _opened(data, name).check()
    except StorageError:
        spares = (f"{name} (unreadable {number})" for number in count(1))
        spare = next(spare for spare in spares if not _age_rank(database, spare))
        database.execute("UPDATE saves SET key = ?, name = ? WHERE key = ?", (_key(spare), spare, _key(name)))


def _changes_on_disk(scenario: Scenario) -> list[str]:
    changes = []
    for source in scenario.sources:
        try:
            change = "" if read_text(source.path) == source.text else "has been edited since this save"
        except ContentError:
            change = "cannot be read" if os.path.exists(source.path) else "is gone"
        if change:
            changes.append(f"{printable(str(source.path))} {change}. The match resumes from the copy inside the save.")
    return changes
