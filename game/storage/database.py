"""`saves.db`: the SQLite file that holds saves, campaign progress and attempts."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from game.paths import user_home
from game.storage.errors import StorageError
from game.storage.recovery import recover
from game.storage.tables import FORMAT_VERSION, add_missing_tables, connect

SMALLEST_DATABASE = 512

T = TypeVar("T")

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or faulty",
    sqlite3.SQLITE_BUSY: "another copy of Muster is using it; try again",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is read-only or closed to you",
    sqlite3.SQLITE_TOOBIG: "a save is over the size limit",
}


def database_path() -> Path:
    return user_home() / "saves.db"


def reference_key(reference: str) -> bytes:
    """A file's name need not be valid text, which SQLite's text must be."""
    return reference.encode(errors="surrogatepass")


def query(statement: str, *values: object) -> list[tuple]:
    return transact(lambda database: database.execute(statement, values).fetchall())


def change(statement: str, *values: object) -> None:
    transact(lambda database: database.execute(statement, values), writing=True)


def transact(work: Callable[[sqlite3.Connection], T], *, writing: bool = False) -> T:
    """All of `work` happens or none does. A damaged file is set aside, and `work` is done on what was recovered."""
    path = database_path()
    try:
        try:
            return _attempt(path, work, writing)
        except (sqlite3.Error, UnicodeError) as error:
            if _cause(error):
                raise
            recover(path)
            return _attempt(path, work, writing)
    except OSError as error:
        raise _unusable(path, writing, error.strerror) from error
    except (sqlite3.Error, UnicodeError) as error:
        raise _unusable(path, writing, _cause(error) or "it is damaged") from error


def _attempt(path: Path, work: Callable[[sqlite3.Connection], T], writing: bool) -> T:
    """Reading never makes the file, nor brings it up to date."""
    size = path.stat().st_size if path.exists() else 0
    if 0 < size < SMALLEST_DATABASE:
        raise sqlite3.DatabaseError("cut short")
    if writing:
        path.parent.mkdir(parents=True, exist_ok=True)
    with closing(connect(path if writing or size else ":memory:")) as database:
        database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise StorageError(
                f"{path} was written by a newer version of Muster (format {version}). It is left untouched."
            )
        if version < 1 and database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError("no format version")
        add_missing_tables(database, version, temporary=not writing)
        result = work(database)
        database.execute("COMMIT")
        return result


def _cause(error: Exception) -> str | None:
    """None for damage to the file."""
    return _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


def _unusable(path: Path, writing: bool, cause: str | None) -> StorageError:
    if writing:
        return StorageError(f"Nothing could be saved to {path}: {cause}. What it held is unharmed.")
    return StorageError(f"{path} could not be read: {cause}.")
