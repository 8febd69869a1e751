"""Replay files, and the user's folder of them. To watch or verify one, see `playback`."""

import re
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game.content.errors import printable
from game.content.paths import user_home
from game.storage.archive import MOST_BYTES, Archive
from game.storage.errors import StorageError
from game.storage.files import clear_leftovers, write_atomically
from game.storage.header import Header, checked_name

MOST_UNNAMED = 30
SUFFIX = ".replay"
_KEPT_BY_THE_GAME = re.compile(rf"\d{{8}}-\d{{6}}-\w*-[0-9a-f]{{6}}\{SUFFIX}")


@dataclass(frozen=True)
class ReplayFile:
    """One that cannot be read has a `problem` and no `header`."""

    path: Path
    header: Header | None
    problem: str = ""

    @property
    def title(self) -> str:
        return (self.header.name or self.header.title) if self.header else printable(self.path.name)


def replays_folder() -> Path:
    return user_home() / "replays"


def read_replay(path: Path) -> Archive:
    label = f"The replay {printable(str(path))}"
    try:
        if path.exists() and not path.is_file():
            raise StorageError(f"{label} is not a file.")
        with path.open("rb") as file:
            data = file.read(min(path.stat().st_size, MOST_BYTES) + 1)
    except OSError as error:
        raise StorageError(f"{label} could not be read: {error.strerror}.") from error
    return Archive(data, label, "replay")


def list_replays() -> list[ReplayFile]:
    """Newest first, and unreadable ones last."""
    try:
        paths = [
            path for path in sorted(replays_folder().iterdir()) if not path.name.startswith(".") and path.is_file()
        ]
    except FileNotFoundError:
        return []
    except OSError as error:
        raise StorageError(f"The replays in {replays_folder()} could not be listed: {error.strerror}.") from error
    return sorted(map(_describe, paths), key=lambda replay: -replay.header.written_at if replay.header else 0)


def name_replay(path: Path, name: str) -> None:
    """A named replay is kept for good. The name goes in its header, so its path stays the same."""
    archive = read_replay(path)
    write_replay(path, archive.with_header(archive.header.model_copy(update={"name": checked_name(name)})))


def delete_replay(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"The replay {printable(str(path))} could not be deleted: {error.strerror}.") from error


def write_replay(path: Path, data: bytes) -> None:
    try:
        if path.exists() and (path.stat().st_size or not path.is_file()):
            read_replay(path).check()
        write_atomically(path, data)
    except StorageError as error:
        raise StorageError(f"{error} Choose another place for the new replay.") from error
    except OSError as error:
        raise StorageError(f"The replay could not be written to {printable(str(path))}: {error.strerror}.") from error


def new_replay_path(scenario_id: str) -> Path:
    stem = re.sub(r"\W+", "_", scenario_id, flags=re.ASCII)[:40]
    return replays_folder() / f"{time.strftime('%Y%m%d-%H%M%S')}-{stem}-{secrets.token_hex(3)}{SUFFIX}"


def prune_replays(spare: Path) -> None:
    """Never takes one that is named, damaged, from a newer version, or put there by the player."""
    clear_leftovers(replays_folder())
    unnamed = [
        replay.path
        for replay in list_replays()
        if replay.header and not replay.header.name and _KEPT_BY_THE_GAME.fullmatch(replay.path.name)
    ]
    for path in [path for path in unnamed if path != spare][MOST_UNNAMED - 1 :]:
        with suppress(StorageError):
            read_replay(path).check()
            delete_replay(path)


def _describe(path: Path) -> ReplayFile:
    try:
        return ReplayFile(path, read_replay(path).header)
    except StorageError as error:
        return ReplayFile(path, None, str(error))
