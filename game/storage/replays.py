"""Replay files, and the user's folder of them. To watch or verify one, see `playback`."""

import re
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game.documents.errors import printable
from game.paths import user_home
from game.storage.archive import MOST_BYTES, Archive
from game.storage.database import change, query
from game.storage.errors import StorageError
from game.storage.files import clear_leftovers
from game.storage.header import Header, checked_name
from game.storage.outputs import Output

MOST_UNNAMED = 30
SUFFIX = ".replay"


@dataclass(frozen=True)
class ReplayFile:
    """One that cannot be read has a `problem` and no `header`."""

    path: Path
    header: Header | None
    problem: str = ""
    passing: bool = False
    """Whether it will make room for newer ones."""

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
    passing = set(_passing_files())
    replays = (_describe(path, path.name in passing) for path in paths)
    return sorted(replays, key=lambda replay: -replay.header.written_at if replay.header else 0)


def name_replay(path: Path, name: str) -> None:
    """A named replay is kept for good. The name goes in its header, so its path stays the same."""
    archive = read_replay(path)
    replay_output(path).write(archive.with_header(archive.header.model_copy(update={"name": checked_name(name)})))


def delete_replay(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"The replay {printable(str(path))} could not be deleted: {error.strerror}.") from error


def replay_output(path: Path) -> Output:
    return Output(path, "a sound replay that this version can read", _is_sound_replay)


def _is_sound_replay(data: bytes) -> bool:
    try:
        Archive(data, "", "replay").check()
    except StorageError:
        return False
    return True


def new_replay_path(scenario_id: str) -> Path:
    stem = re.sub(r"\W+", "_", scenario_id, flags=re.ASCII)[:40]
    return replays_folder() / f"{time.strftime('%Y%m%d-%H%M%S')}-{stem}-{secrets.token_hex(3)}{SUFFIX}"


def note_passing_replay(path: Path) -> None:
    """Notes that this game wrote it, and lets the oldest such make room. No other file is ever pruned.

    One that has since been named, damaged or replaced stays too. If `saves.db` cannot be written, all stay.
    """
    clear_leftovers(replays_folder())
    with suppress(StorageError):
        change("INSERT OR IGNORE INTO passing_replays (file) VALUES (?)", path.name)
        unnamed = 0
        for file in _passing_files():
            replay = _describe(replays_folder() / file, passing=True)
            unnamed += replay.passing
            if replay.passing and unnamed <= MOST_UNNAMED:
                continue
            with suppress(StorageError):
                if replay.passing:
                    read_replay(replay.path).check()
                    delete_replay(replay.path)
            change("DELETE FROM passing_replays WHERE file = ?", file)


def _passing_files() -> list[str]:
    """Newest first."""
    try:
        return [Path(str(file)).name for (file,) in query("SELECT file FROM passing_replays ORDER BY id DESC")]
    except StorageError:
        return []


def _describe(path: Path, passing: bool) -> ReplayFile:
    try:
        header = read_replay(path).header
    except StorageError as error:
        return ReplayFile(path, None, str(error))
    return ReplayFile(path, header, passing=passing and not header.name)
