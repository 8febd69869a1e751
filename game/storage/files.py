"""Writes a file whole or not at all."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

STALE_SECONDS = 3600


@contextmanager
def temporary_beside(path: Path) -> Iterator[Path]:
    """A free name in the same folder, so that a rename is atomic. Whatever has it afterwards is removed."""
    temporary = path.with_name(f".muster-{secrets.token_hex(8)}.tmp")
    try:
        yield temporary
    finally:
        _remove(temporary)


def write_atomically(path: Path, data: bytes) -> None:
    """Raises `OSError`, leaving what was there. A link is followed, not replaced, and permissions are kept."""
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    with temporary_beside(path) as temporary:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # there may be no such file yet
            shutil.copymode(path, temporary)
        os.replace(temporary, path)


def clear_leftovers(folder: Path) -> None:
    """Removes what killed writes left behind. A recent one may be another running copy's."""
    for leftover in folder.glob(".muster-*.tmp"):
        with suppress(OSError):
            if leftover.stat().st_mtime < time.time() - STALE_SECONDS:
                _remove(leftover)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)
