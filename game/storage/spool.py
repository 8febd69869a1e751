"""Bytes that pile up during a match, kept out of memory."""

import tempfile
import weakref
from contextlib import suppress
from typing import IO

MOST_IN_MEMORY = 64 * 1024


class Spool:
    """Overflows into a nameless temporary file. What the disk refuses stays in memory, so adding never fails."""

    def __init__(self) -> None:
        self._recent = bytearray()
        self._file: IO[bytes] | None = None
        self._on_disk = 0

    def __len__(self) -> int:
        return self._on_disk + len(self._recent)

    def add(self, data: bytes) -> None:
        self._recent += data
        if len(self._recent) > MOST_IN_MEMORY:
            with suppress(OSError):
                self._spill()

    def contents(self) -> bytes:
        if self._file is None:
            return bytes(self._recent)
        self._file.seek(0)
        return self._file.read()[: self._on_disk] + self._recent

    def _spill(self) -> None:
        if self._file is None:
            self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        self._file.seek(self._on_disk)
        written = self._file.write(self._recent)
        self._on_disk += written
        self._recent = self._recent[written:]
