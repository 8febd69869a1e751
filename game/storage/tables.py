"""The tables of `saves.db`, and the format version that brought each."""

import sqlite3
from pathlib import Path

from game.storage.archive import MOST_BYTES

FORMAT_VERSION = 2
PATIENCE_SECONDS = 1.5
"""How long to wait for another copy of the game to finish writing."""

TABLES = {
    "saves": (
        1,
        """id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
        thumbnail BLOB NOT NULL, archive BLOB NOT NULL""",
    ),
    "progress": (
        1,
        """campaign BLOB NOT NULL, mission BLOB NOT NULL, difficulty TEXT NOT NULL,
        PRIMARY KEY (campaign, mission, difficulty)""",
    ),
    "attempts": (1, "id INTEGER PRIMARY KEY AUTOINCREMENT, scenario BLOB NOT NULL, attempt BLOB NOT NULL"),
    "won_battles": (2, "battle TEXT PRIMARY KEY, last_save INTEGER NOT NULL"),
    "passing_replays": (2, "id INTEGER PRIMARY KEY AUTOINCREMENT, file TEXT NOT NULL UNIQUE"),
}


def connect(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=PATIENCE_SECONDS, isolation_level=None)
    database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MOST_BYTES)
    return database


def add_missing_tables(database: sqlite3.Connection, version: int, *, temporary: bool = False) -> None:
    """Brings a file of this version up to date; or if `temporary`, only this connection's view of it."""
    for name, (since, columns) in TABLES.items():
        if since > version:
            database.execute(f"CREATE {'TEMP' * temporary} TABLE {name} ({columns})")
    if version < FORMAT_VERSION and not temporary:
        # Listing reads this, rather than a page of every save.
        database.execute("CREATE INDEX IF NOT EXISTS save_names ON saves (id, name)")
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
