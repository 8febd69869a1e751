"""Bytes by key, in an SQLite file of bounded size. Whatever is wrong with the file, it only ever forgets."""

import hashlib
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

BUSY_SECONDS = 5
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_SIZE = """
    SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""
_SCHEMA = """
    PRAGMA auto_vacuum = FULL;
    CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, used REAL, checksum BLOB, data BLOB);
    CREATE INDEX IF NOT EXISTS by_use ON entries (used);
"""


class Shelf:
    def __init__(self, path: Path, most_bytes: int, warn: Callable[[str], object]) -> None:
        self._path, self._most_bytes, self._warn = path, most_bytes, warn
        self._connection: sqlite3.Connection | None = None
        self._readable = self._writable = True
        self._renewed = False

    def get(self, key: str) -> bytes | None:
        row = None
        if self._readable:
            with self._surviving(reading=True):
                select = "SELECT CAST(checksum AS BLOB), CAST(data AS BLOB) FROM entries WHERE key = ?"
                row = self._database().execute(select, (key,)).fetchone()
        if not row or not row[1] or row[0] != _checksum(key, row[1]):
            return None
        if self._writable:
            with self._surviving(), self._database() as database:
                database.execute("UPDATE entries SET used = ? WHERE key = ?", (time.time(), key))
        return row[1]

    def put(self, key: str, data: bytes) -> None:
        """Those that were used longest ago make room."""
        if not self._writable or len(data) > self._most_bytes // 2:
            return
        with self._surviving(), self._database() as database:
            database.execute("REPLACE INTO entries VALUES (?, ?, ?, ?)", (key, time.time(), _checksum(key, data), data))
            oldest = "DELETE FROM entries WHERE rowid = (SELECT rowid FROM entries ORDER BY used LIMIT 1)"
            while database.execute(_SIZE).fetchone()[0] > self._most_bytes and database.execute(oldest).rowcount:
                pass

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _database(self) -> sqlite3.Connection:
        if not self._connection:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self._path, BUSY_SECONDS, check_same_thread=False)
            if not self._connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'by_use'").fetchone():
                self._connection.executescript(_SCHEMA)
            # Checksums catch what a power cut leaves half written, so nothing waits for the disk.
            self._connection.execute("PRAGMA synchronous = OFF")
        return self._connection

    @contextmanager
    def _surviving(self, reading: bool = False) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeError) as error:
            self.close()
            damaged = isinstance(error, UnicodeError) or getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE
            if damaged and self._renew():
                self._warn(f"the cache {self._path} was damaged, and starts afresh")
                return
            if self._writable:
                cause = getattr(error, "strerror", None) or error
                self._warn(f"the cache {self._path} cannot be used ({cause}), so new results are not kept")
            self._writable = False
            self._readable &= not reading

    def _renew(self) -> bool:
        """Once only, lest a failing disk have it start afresh for every match."""
        if not self._renewed:
            self._renewed = True
            with suppress(OSError):
                self._path.unlink(missing_ok=True)
                return True
        return False


def _checksum(key: str, data: bytes) -> bytes:
    return hashlib.sha256(key.encode() + data).digest()
