"""Where a build goes. It is put there whole or not at all, and replaces only an earlier build."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from game.freezing.stamp import files_in, read_stamp
from game.storage.errors import StorageError
from game.storage.files import clear_leftovers, temporary_beside

_FILE_MANAGERS_OWN = {".DS_Store", ".directory", "Thumbs.db", "desktop.ini"}


def refuse_others(folder: Path) -> None:
    """Raises `StorageError` unless replacing `folder` would lose nothing but a build."""
    if not folder.exists():
        return
    advice = "so it is left as it is. Move {}, or choose another place."
    if not folder.is_dir() or (not (stamp := read_stamp(folder)) and any(folder.iterdir())):
        raise StorageError(f"{folder} is not a build of Muster, {advice.format('it')}")
    if Path.cwd().resolve().is_relative_to(folder):
        raise StorageError(f"{folder} cannot be replaced from inside. Run the command from another folder.")
    made = set(stamp.files if stamp else ())
    for name in files_in(folder):
        if name not in made and PurePosixPath(name).name not in _FILE_MANAGERS_OWN:
            raise StorageError(f"{folder} holds {name}, which no build put there, {advice.format('that file')}")


@contextmanager
def work_folder(folder: Path) -> Iterator[Path]:
    """On the same disk as `folder`, so that what is made in it can be renamed into place."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    clear_leftovers(folder.parent)
    with temporary_beside(folder) as work:
        try:
            work.mkdir()
        except OSError as error:
            raise StorageError(f"{folder} could not be written: {error.strerror}.") from error
        yield work


def put_in_place(built: Path, folder: Path) -> None:
    refuse_others(folder)
    with temporary_beside(folder) as earlier:
        try:
            if folder.exists():
                os.rename(folder, earlier)
            os.rename(built, folder)
        except OSError as error:
            raise StorageError(f"{folder} could not be replaced: {error.strerror}. Is Muster running there?") from error
        finally:
            if earlier.exists() and not folder.exists():
                os.rename(earlier, folder)
