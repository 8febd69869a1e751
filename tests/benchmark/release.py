"""Muster 1.0, taken from git history to be measured against."""

import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

RELEASE = "db2d1f2"
ROOT = Path(__file__).parents[2]
NO_HISTORY = "skipped: this is not a git checkout with its history"


@contextmanager
def checked_out() -> Iterator[Path | None]:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        yield None
        return
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder)
