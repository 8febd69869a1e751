"""One tester's way through a kit. Each step is written to the user folder before the next begins.

It is kept apart from saves, replays and attempts, whose lists show presets.
"""

import random
import re
import secrets
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pydantic import Field

from game.content.launch import fresh_seed
from game.content.scenario import children
from game.documents.errors import printable
from game.kits.answers import Answers, Experience, Outcome, Tester
from game.kits.fighting import outcome_of, replay_to_send
from game.kits.kit import MOST_BATTLES, Battle, Kit
from game.kits.parcel import RETURN_SUFFIX, Stored, as_json, parsed, read_file
from game.kits.returns import Return, return_bytes, return_output
from game.match import Match
from game.paths import user_home
from game.storage.archive import MEGABYTE, Archive
from game.storage.damage import reading, require
from game.storage.errors import StorageError
from game.storage.files import clear_leftovers, write_atomically
from game.storage.recording import Recording
from game.storage.stored_match import Past, StoredMatch, save_of

PROGRESS_VERSION = 1
_PROGRESS = "progress.json"


class Fought(Stored):
    outcome: Outcome
    seconds: float
    answers: Answers = Answers()
    answered: bool = False
    """Until then its answers are a draft."""


class Progress(Stored):
    version: int = PROGRESS_VERSION
    tester: Tester
    fought: tuple[Fought, ...] = Field(default=(), max_length=MOST_BATTLES)
    finished: bool = False
    """Once it is, the presets have been shown, so nothing can be played or changed."""


class Sitting:
    """Whatever writes raises `StorageError` if it cannot, and then nothing has changed."""

    def __init__(self, kit: Kit, folder: Path, progress: Progress) -> None:
        self.kit, self.folder, self.progress, self.tester = kit, folder, progress, progress.tester
        self.battles = kit.battles(self.tester.row)

    @classmethod
    def latest(cls, kit: Kit) -> "Sitting | None":
        """That of the last tester to begin this kit on this machine."""
        begun = [folder for folder in _folders(kit).values() if (folder / _PROGRESS).exists()]
        if not begun:
            return None
        progress = _read_progress(begun[-1])
        sitting, left = cls(kit, begun[-1], progress), len(kit.settings) - len(progress.fought)
        with reading(_label(sitting.folder)):
            require(left >= (not progress.finished and not sitting.unanswered), "it has more battles than its kit")
        clear_leftovers(sitting.folder)
        return sitting

    @classmethod
    def begin(cls, kit: Kit, experience: Experience, name: str = "", number: int | None = None) -> "Sitting":
        tester = Tester(
            id=f"t{secrets.token_hex(4)}",  # with a letter first, so that no spreadsheet reads it as a number
            name=name,
            experience=experience,
            number=number,
            row=(number - 1) % kit.rows if number else _next_row(kit),
            seed=fresh_seed(),
        )
        folder = _home_of(kit) / f"tester-{max(_folders(kit), default=0) + 1}"
        sitting = cls(kit, folder, Progress(tester=tester))
        sitting._change()
        return sitting

    @property
    def unanswered(self) -> Battle | None:
        """The battle that has just been fought, until its questions are answered."""
        fought = self.progress.fought
        return self.battles[: len(fought)][-1] if fought and not fought[-1].answered else None

    @property
    def next_battle(self) -> Battle:
        """There is one until it is `finished`, or the last is `unanswered`."""
        return self.battles[len(self.progress.fought)]

    @property
    def in_mid_battle(self) -> bool:
        return self._save.exists()

    @property
    def _save(self) -> Path:
        return self.folder / f"{self.next_battle.letter}.save"

    def replay_path(self, battle: Battle) -> Path:
        return self.folder / f"{battle.letter}.replay"

    def save_battle(self, recording: Recording) -> None:
        self._write(self._save, save_of(recording.match, recording.past()))

    def load_battle(self) -> tuple[Match, Past | None]:
        label = f"The save of {self.next_battle.alias}"
        stored = StoredMatch(Archive(read_file(self._save, label), label, "save"))
        stored.scenario = replace(stored.scenario, alias=self.next_battle.alias)
        match = stored.restore(stored.last)
        return match, stored.past(match)

    def set_save_aside(self) -> None:
        """For one that cannot be loaded. Its battle then begins again."""
        try:
            self._save.rename(self._save.with_suffix(f".unreadable-{secrets.token_hex(3)}"))
        except OSError as error:
            raise self._not_kept(error) from error

    def end_battle(self, recording: Recording) -> None:
        save, match = self._save, recording.match
        self._write(self.replay_path(self.next_battle), replay_to_send(recording))
        self._change(fought=(*self.progress.fought, Fought(outcome=outcome_of(match), seconds=match.seconds)))
        with suppress(OSError):
            save.unlink()

    def answer(self, answers: Answers, *, final: bool) -> None:
        """Of the `unanswered` battle. The final answers to the last battle finish the sitting."""
        *earlier, last = self.progress.fought
        fought = (*earlier, last.model_copy(update={"answers": answers, "answered": final}))
        self._change(fought=fought, finished=final and len(fought) == len(self.battles))

    def finish_early(self) -> None:
        self._change(finished=True)

    def write_return(self, kit_path: Path) -> Path:
        """Beside the kit, where the tester will look; or if that cannot be written, with their progress."""
        fought = self.progress.fought
        paths = (self.replay_path(battle) for battle in self.battles[: len(fought)])
        replays = tuple(read_file(path, f"The replay {printable(str(path))}") for path in paths)
        data = return_bytes(Return(self.kit, self.tester, tuple(each.answers for each in fought), replays))
        name = f"{kit_path.stem[:60]}-{self.tester.id}{RETURN_SUFFIX}"
        try:
            return_output(path := kit_path.absolute().with_name(name), self.tester).write(data)
        except StorageError:
            return_output(path := self.folder / name, self.tester).write(data)
        return path

    def _change(self, **changes: object) -> None:
        progress = self.progress.model_copy(update=changes)
        self._write(self.folder / _PROGRESS, as_json(progress))
        self.progress = progress

    def _write(self, path: Path, data: bytes) -> None:
        if (self.folder / _PROGRESS).exists() and _read_progress(self.folder) != self.progress:
            raise StorageError("This playtest has gone further in another window. Close this one, and go on there.")
        try:
            write_atomically(path, data)
        except OSError as error:
            raise self._not_kept(error) from error

    def _not_kept(self, error: OSError) -> StorageError:
        return StorageError(f"Your progress could not be written to {printable(str(self.folder))}: {error.strerror}.")


def _read_progress(folder: Path) -> Progress:
    return parsed(read_file(folder / _PROGRESS, _label(folder), MEGABYTE), Progress, PROGRESS_VERSION, _label(folder))


def _label(folder: Path) -> str:
    return f"Your progress in {printable(str(folder))}"


def _home_of(kit: Kit) -> Path:
    return user_home() / "playtests" / kit.id


def _folders(kit: Kit) -> dict[int, Path]:
    """By the order in which their testers began."""
    numbered = ((re.fullmatch(r"tester-([0-9]+)", folder.name), folder) for folder in children(_home_of(kit)))
    return dict(sorted((int(found[1]), folder) for found, folder in numbered if found))


def _next_row(kit: Kit) -> int:
    """Testers who share a machine take the rows in turn. The first has only chance to go by."""
    with suppress(StorageError):
        if earlier := Sitting.latest(kit):
            return (earlier.tester.row + bool(earlier.progress.fought)) % kit.rows
    return random.SystemRandom().randrange(kit.rows)
