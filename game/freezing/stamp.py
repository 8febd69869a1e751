"""The file by which a folder is known for a build, and its own files from any that were added."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel

from game.freezing.layout import INTERNAL
from game.lab.playing.build import Build
from game.storage.errors import StorageError

FORMAT = 1
STAMP = f"{INTERNAL}/muster-build.json"


class Stamp(BaseModel):
    format: int = FORMAT
    system: str
    """Such as `linux-x86_64`."""
    muster: Build
    fingerprint: str
    """Of all that went into it."""
    programs: list[str]
    files: list[str]

    def write(self, folder: Path) -> None:
        (folder / STAMP).write_text(self.model_dump_json(indent=1), encoding="utf-8")

    def missing_from(self, folder: Path) -> list[str]:
        return sorted(set(self.files) - set(files_in(folder)))


def read_stamp(folder: Path) -> Stamp | None:
    """None if the folder is not a build. Raises `StorageError` if a later Muster made it."""
    try:
        document = json.loads((folder / STAMP).read_bytes())
        if document["format"] > FORMAT:
            raise StorageError(f"{folder} was built by a later version of Muster.")
        return Stamp.model_validate(document)
    except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError):
        return None


def files_in(folder: Path, prefix: str = "") -> Iterator[str]:
    """Relative, with forward slashes. A link counts as a file, and is not followed."""
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.is_dir(follow_symlinks=False):
            yield from files_in(Path(entry), f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name
