"""Sets a damaged `saves.db` aside, and starts a new one with every row that can still be read."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from game.phrases import counted
from game.storage.files import temporary_beside
from game.storage.notices import tell_player
from game.storage.tables import TABLES, add_missing_tables, connect

MOST_LOST_IN_A_ROW = 20_000
"""Row ids tried in vain before the rest of a table is given up. Replaced saves leave wide gaps between ids."""


def recover(path: Path) -> None:
    """Raises `OSError` or `sqlite3.Error`, leaving the damaged file where it is."""
    names = (path.with_name(f"{path.stem}-damaged-{number}{path.suffix}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    with temporary_beside(path) as fresh:
        with closing(connect(path)) as damaged, closing(connect(fresh)) as database:
            saves = _copy_rows(damaged, database)
        shutil.copyfile(path, aside)
        os.replace(fresh, path)
    tell_player(
        f"{path} was damaged. {counted(saves, 'save')} could be recovered, and the file is kept as {aside.name}."
    )


def _copy_rows(damaged: sqlite3.Connection, database: sqlite3.Connection) -> int:
    """Returns how many saves there are now."""
    with suppress(sqlite3.DatabaseError):
        # Without this, SQLite reads nothing from a file that is shorter than its header says.
        damaged.execute("PRAGMA writable_schema = ON")
    damaged.text_factory = lambda text: text.decode(errors="replace")
    database.execute("BEGIN")
    add_missing_tables(database, 0)
    for table in TABLES:
        width = len(database.execute(f"SELECT * FROM {table}").description)
        for row in _readable_rows(damaged, table):
            if len(row) == width:
                with suppress(sqlite3.IntegrityError):
                    database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * width)})", row)
    database.execute("COMMIT")
    return int(database.execute("SELECT count(*) FROM saves").fetchone()[0])


def _readable_rows(damaged: sqlite3.Connection, table: str) -> Iterator[tuple]:
    """One at a time, so that a lost page costs only the rows on it."""
    try:
        damaged.execute(f"SELECT * FROM {table} LIMIT 0")
    except (sqlite3.DatabaseError, UnicodeError):
        return
    after = failures = 0
    while failures < MOST_LOST_IN_A_ROW:
        try:
            row = damaged.execute(f"SELECT rowid, * FROM {table} WHERE rowid > ? LIMIT 1", (after,)).fetchone()
        except sqlite3.DatabaseError:
            after, failures = after + 1, failures + 1
            continue
        if row is None or row[0] <= after:
            return
        after, failures = row[0], 0
        yield row[1:]
