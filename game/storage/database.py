"""`saves.db`: the SQLite file that holds saves, campaign progress and attempts."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from game.content.paths import user_home
from game.storage.archive import MOST_BYTES
from game.storage.errors import StorageError

FORMAT_VERSION = 1
PATIENCE_SECONDS = 1.5
"""How long to wait for another copy of the game to finish writing."""
SMALLEST_DATABASE = 512

_TABLES = (
    """CREATE TABLE saves (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
    thumbnail BLOB NOT NULL, archive BLOB NOT NULL)""",
    """CREATE TABLE progress (campaign BLOB NOT NULL, mission BLOB NOT NULL, difficulty TEXT NOT NULL,
    PRIMARY KEY (campaign, mission, difficulty))""",
    "CREATE TABLE attempts (id INTEGER PRIMARY KEY AUTOINCREMENT, scenario BLOB NOT NULL, attempt BLOB NOT NULL)",
)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or faulty",
    sqlite3.SQLITE_BUSY: "another copy of Muster is using it; try again",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is read-only or closed to you",
}


def database_path() -> Path:
    return user_home() / "saves.db"


def reference_key(reference: str) -> bytes:
    """A file's name need not be valid text, which SQLite's text must be."""
    return reference.encode(errors="surrogatepass")


@contextmanager
def transaction(*, writing: bool = False) -> Iterator[sqlite3.Connection]:
    """All of it happens or none does. Reading never makes the file."""
    path = database_path()
    try:
        size = path.stat().st_size if path.exists() else 0
        if 0 < size < SMALLEST_DATABASE:
            raise _damaged(path, "it is cut short")
        if writing:
            path.parent.mkdir(parents=True, exist_ok=True)
        with closing(_connect(path if writing or size else ":memory:")) as database:
            database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            if not _is_new(database, path):
                if writing and database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise _damaged(path, "it fails its integrity check")
            else:
                _create_tables(database, "" if writing else "TEMP")
            yield database
            database.execute("COMMIT")
    except OSError as error:
        raise _unusable(path, writing, error.strerror) from error
    except (sqlite3.Error, UnicodeError) as error:
        if cause := _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise _unusable(path, writing, cause) from error
        raise _damaged(path, "it is cut short, garbled or not a database") from error


def _connect(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=PATIENCE_SECONDS, isolation_level=None)
    database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MOST_BYTES)
    return database


def _is_new(database: sqlite3.Connection, path: Path) -> bool:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > FORMAT_VERSION:
        raise StorageError(f"{path} was written by a newer version of Muster (format {version}). It is left untouched.")
    if version < 1 and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise _damaged(path, "it has no format version")
    return version < 1


def _create_tables(database: sqlite3.Connection, temporary: str) -> None:
    for table in _TABLES:
        database.execute(table.replace("CREATE", f"CREATE {temporary}"))
    if not temporary:
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _unusable(path: Path, writing: bool, cause: str | None) -> StorageError:
    if writing:
        return StorageError(f"Nothing could be saved to {path}: {cause}. What it held is unharmed.")
    return StorageError(f"{path} could not be read: {cause}.")


def _damaged(path: Path, cause: str) -> StorageError:
    return StorageError(f"{path} is damaged: {cause}. It is kept as it is; move it away to start a new one.")
