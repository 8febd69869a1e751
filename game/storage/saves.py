"""Saved matches. Listing them does not import the simulation, so the main menu can do it at once."""

import os
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from typing import TYPE_CHECKING

from game.content.launch import Launch
from game.content.scenario import Scenario
from game.documents.errors import ContentError, printable
from game.documents.reading import read_text
from game.phrases import clock
from game.storage.archive import Archive
from game.storage.database import change, query, transact
from game.storage.errors import StorageError
from game.storage.header import LONGEST_NAME, Header, checked_name, tidy

if TYPE_CHECKING:
    from game.match import Match
    from game.storage.stored_match import Past

QUICK = "Quick save"
AUTOSAVES = ("Autosave 1", "Autosave 2", "Autosave 3")
RESCUES = ("Rescue 1", "Rescue 2", "Rescue 3")

MOST_PASSED_OVER = 20
"""How many saves of battles already won Continue looks past."""
MOST_SEARCHED = 60
"""How many of the latest saves are searched for those of one battle. Each has to be read."""
AUTOSAVE_SECONDS = 120


@dataclass(frozen=True)
class Slot:
    """All but its name is read when first asked for, so that a long list opens at once.

    One whose header cannot be read has a `problem` and no `header`.
    """

    id: int
    name: str

    @cached_property
    def thumbnail(self) -> bytes:
        """PNG bytes as they were given, or empty."""
        try:
            return self._column("thumbnail")
        except StorageError:
            return b""

    @property
    def header(self) -> Header | None:
        return self._opened[0]

    @property
    def problem(self) -> str:
        return self._opened[1]

    @cached_property
    def _opened(self) -> tuple[Header | None, str]:
        try:
            return _opened(self._column("archive"), self.name).header, ""
        except StorageError as error:
            return None, str(error)

    def _column(self, column: str) -> bytes:
        if not (rows := query(f"SELECT CAST({column} AS BLOB) FROM saves WHERE id = ?", self.id)):
            raise StorageError(f"The save “{self.name}” has since been replaced or deleted.")
        return rows[0][0] or b""

    @property
    def kind(self) -> str:
        """`quick`, `auto`, `rescue` or `named`."""
        kinds = {"quick": (QUICK,), "auto": AUTOSAVES, "rescue": RESCUES}
        return next((kind for kind, names in kinds.items() if _key(self.name) in map(_key, names)), "named")


@dataclass(frozen=True)
class Loaded:
    match: "Match"
    warnings: list[str]
    past: "Past | None"
    """For the `Recording` that goes on from here."""


def save_match(match: "Match", name: str, thumbnail: bytes = b"", past: "Past | None" = None) -> Slot:
    """Replaces a save of that name, in any letter case; ask `find_save` first."""
    return save_in_turn(match, (checked_name(name),), thumbnail, past)


def save_in_turn(match: "Match", names: Iterable[str], thumbnail: bytes = b"", past: "Past | None" = None) -> Slot:
    """Takes the first of these names that is free, or else replaces the oldest."""
    from game.storage.stored_match import save_of

    data, names = save_of(match, past), tuple(names)

    def store(database: sqlite3.Connection) -> Slot:
        name = min(names, key=lambda name: _age_rank(database, name))
        _set_aside_if_unreadable(database, name)
        added = database.execute(
            "INSERT OR REPLACE INTO saves (key, name, thumbnail, archive) VALUES (?, ?, ?, ?)",
            (_key(name), name, thumbnail, data),
        )
        return Slot(added.lastrowid or 0, name)

    return transact(store, writing=True)


def suggested_name(match: "Match") -> str:
    return f"{tidy(match.scenario.title)[: LONGEST_NAME - 20]} {clock(match.seconds)}"


def free_name(wanted: str) -> str:
    """`wanted`, numbered if a save has that name."""
    names = chain([wanted], (f"{wanted} ({number})" for number in count(2)))
    return next(name for name in names if find_save(name) is None)


def list_saves() -> list[Slot]:
    """Newest first."""
    return _slots("ORDER BY id DESC")


def note_battle_won(launch: Launch) -> None:
    """Continue will pass over the saves made of it so far. They still load."""
    change("INSERT OR REPLACE INTO won_battles SELECT ?, coalesce(max(id), 0) FROM saves", _battle(launch))


def latest_save() -> Slot | None:
    """What Continue resumes: the newest save of a battle that is still to be won."""
    for slot in _slots("ORDER BY id DESC LIMIT ?", MOST_PASSED_OVER):
        if slot.header is None:
            return slot
        won = query(
            "SELECT 1 FROM won_battles WHERE battle = ? AND last_save >= ?", _battle(slot.header.launch), slot.id
        )
        if not won and slot.header.outcome is None:
            return slot
    return None


def saves_of_battle(launch: Launch) -> list[Slot]:
    """Those of this scenario, seed and presets that can be played on, newest first."""
    latest = _slots("ORDER BY id DESC LIMIT ?", MOST_SEARCHED)
    return [s for s in latest if s.header and not s.header.outcome and _battle(s.header.launch) == _battle(launch)]


def find_save(name: str) -> Slot | None:
    return next(iter(_slots("WHERE key = ?", _key(name))), None)


def load_match(name: str) -> Loaded:
    """A new match, checked and ready to play. Nothing else is changed, whether or not it raises `StorageError`."""
    from game.storage.stored_match import StoredMatch

    data = transact(lambda database: _archive_in(database, name))
    if data is None:
        names = ", ".join(f"“{slot.name}”" for slot in list_saves()[:10]) or "none yet"
        raise StorageError(f"There is no save named “{tidy(name)[:LONGEST_NAME]}”. The latest saves: {names}.")
    stored = StoredMatch(_opened(data, tidy(name)))
    stored.try_out(stored.last)
    match = stored.restore(stored.last)
    return Loaded(match, _changes_on_disk(stored.scenario), stored.past(match))


def delete_save(name: str) -> None:
    change("DELETE FROM saves WHERE key = ?", _key(name))


def _battle(launch: Launch) -> str:
    return ascii([launch.scenario, launch.seed, launch.baseline, sorted(launch.presets_by_owner.items())])


def _key(name: str) -> str:
    return tidy(name).casefold()


def _opened(data: bytes, name: str) -> Archive:
    return Archive(data, f"The save “{name}”", "save")


def _slots(clause: str, *values: object) -> list[Slot]:
    rows = query(f"SELECT id, CAST(name AS BLOB) FROM saves {clause}", *values)
    return [Slot(number, tidy((name or b"").decode(errors="replace"))) for number, name in rows]


def _archive_in(database: sqlite3.Connection, name: str) -> bytes | None:
    row = database.execute("SELECT CAST(archive AS BLOB) FROM saves WHERE key = ?", (_key(name),)).fetchone()
    return None if row is None else row[0] or b""


def _age_rank(database: sqlite3.Connection, name: str) -> int:
    """0 for a free name. Ids, unlike the clock, never go back."""
    return int(database.execute("SELECT coalesce(max(id), 0) FROM saves WHERE key = ?", (_key(name),)).fetchone()[0])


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
