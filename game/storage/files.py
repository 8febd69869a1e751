"""Writes a file whole or not at all."""

import os
import secrets
import time
from contextlib import suppress
from pathlib import Path

STALE_SECONDS = 3600


def write_atomically(path: Path, data: bytes) -> None:
    """Raises `OSError`, leaving what was there. A link is followed, not replaced."""
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".muster-{secrets.token_hex(8)}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def clear_leftovers(folder: Path) -> None:
    """Removes what killed writes left behind. A recent one may be another running copy's."""
    for leftover in folder.glob(".muster-*.tmp"):
        with suppress(OSError):
            if leftover.stat().st_mtime < time.time() - STALE_SECONDS:
                leftover.unlink()
