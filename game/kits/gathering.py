"""Finds the returns among whatever a designer's folder holds, and says why each other file is none."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.content.scenario import children
from game.documents.errors import printable
from game.kits.kit import MOST_KIT_BYTES, Kit, kit_from
from game.kits.parcel import KIT_HEADER, KIT_SUFFIX, RETURN_HEADER, RETURN_SUFFIX, Parcel, read_file
from game.kits.returns import Return, return_from
from game.storage.archive import HEADER
from game.storage.errors import StorageError

MOST_FILES = 5000
MOST_IN_A_ZIP = 200
IT = "It"
"""The subject of every cause."""
_LEFT_BY_SYSTEMS = {"thumbs.db", "desktop.ini", "__macosx"}


class Skipped(NamedTuple):
    file: str
    cause: str

    @classmethod
    def of(cls, file: str, cause: object) -> "Skipped":
        return cls(file, str(cause).removesuffix(" It is kept as it is.").removesuffix(" It is left untouched."))


@dataclass(frozen=True)
class Found:
    """A return that has been read, and is yet to be verified."""

    file: str
    sent: Return
    """Without its replays, so that any number of returns fit in memory."""
    replays: tuple[Path, ...]


@dataclass
class Gathered:
    found: list[Found] = field(default_factory=list)
    """Oldest first, so that a copy comes after its original."""
    skipped: list[Skipped] = field(default_factory=list)
    kits_at_hand: set[str] = field(default_factory=set)
    """The ids of the kits that lie among the returns, or beside their folder."""


def gather(places: Sequence[Path], scratch: Path, is_output: Callable[[Path], bool]) -> Gathered:
    """`places` are files and folders. Replays are unpacked into `scratch`."""
    gathering = _Gathering(scratch)
    files = [(name, path) for name, path in _files_in(places) if not is_output(path)]
    for name, path in sorted(files, key=lambda file: (_age(file[1]), len(file[0]), file[0])):
        gathering.take(name, partial(read_file, path, IT), unwrap=True)
    for path in {file for place in places for file in children(place.absolute().parent) if file.suffix == KIT_SUFFIX}:
        with suppress(StorageError):
            gathering.gathered.kits_at_hand.add(kit_from(read_file(path, IT, MOST_KIT_BYTES), IT).id)
    return gathering.gathered


def kits_by_likelihood(gathered: Gathered) -> list[Kit]:
    """First that of the most people, then of the most bots, then one that is at hand, then the oldest return's."""
    kits = {found.sent.kit.id: found.sent.kit for found in gathered.found}
    testers = {(found.sent.kit.id, found.sent.tester.id, found.sent.tester.bot) for found in gathered.found}

    def standing(kit: Kit) -> tuple[int, int, bool]:
        bots = [bot for its_kit, _, bot in testers if its_kit == kit.id]
        return bots.count(None), len(bots), kit.id in gathered.kits_at_hand

    return sorted(kits.values(), key=standing, reverse=True)


class _Gathering:
    def __init__(self, scratch: Path) -> None:
        self.gathered, self._scratch = Gathered(), scratch
        self._file_by_hash: dict[bytes, str] = {}
        self._kits: dict[str, Kit] = {}

    def take(self, name: str, read: Callable[[], bytes], *, unwrap: bool) -> None:
        try:
            parcel = Parcel(data := read(), IT, "return")
            if RETURN_HEADER in parcel.names:
                self._take_return(name, return_from(parcel), hashlib.sha256(data).digest())
            elif KIT_HEADER in parcel.names:
                self.gathered.kits_at_hand.add(kit_from(data, IT).id)
                raise StorageError("It is a kit, not a return.")
            elif HEADER in parcel.names:
                raise StorageError("It is a single replay, not a return.")
            elif unwrap and 0 < len(inner := _returns_in(parcel)) <= MOST_IN_A_ZIP:
                for part in inner:
                    self.take(f"{name}/{_one_line(part)}", partial(parcel.read, part), unwrap=False)
            else:
                raise StorageError(f"It is damaged, or is not a return: {RETURN_HEADER} is missing.")
        except StorageError as error:
            self.gathered.skipped.append(Skipped.of(name, error))

    def _take_return(self, name: str, sent: Return, digest: bytes) -> None:
        if digest in self._file_by_hash:
            raise StorageError(f"It is a duplicate of {self._file_by_hash[digest]}.")
        if sent.kit.id not in self._kits:
            self._kits[sent.kit.id] = sent.kit.checked()
        self._file_by_hash[digest] = name
        paths = tuple(self._scratch / f"{len(self.gathered.found)}-{battle.letter}" for battle in sent.battles)
        for path, replay in zip(paths, sent.replays, strict=True):
            path.write_bytes(replay)
        self.gathered.found.append(Found(name, replace(sent, kit=self._kits[sent.kit.id], replays=()), paths))


def _returns_in(parcel: Parcel) -> list[str]:
    """People zip a return to get it through the mail."""
    named = (name for name in parcel.names if name.lower().endswith(RETURN_SUFFIX))
    return [name for name in named if not any(map(_is_clutter, name.split("/")))]


def _files_in(places: Sequence[Path]) -> list[tuple[str, Path]]:
    """Each with its name for messages, which within a single folder is its path from there."""
    files: dict[Path, str] = {}
    for place in places:
        for path in _walk(place) if os.path.isdir(place) else [place]:
            name = path.relative_to(place) if len(places) == 1 and path != place else path
            files.setdefault(path.absolute(), _one_line(name.as_posix()))
            if len(files) > MOST_FILES:
                raise StorageError(
                    f"{place} holds over {MOST_FILES:,} files. Put the returns in a folder of their own."
                )
    return [(name, path) for path, name in files.items()]


def _walk(folder: Path) -> Iterator[Path]:
    """A link to a folder, and a folder that cannot be read, come out as files do, to be named as skipped."""
    closed: list[OSError] = []
    for place, folders, files in os.walk(folder, onerror=closed.append):
        folders[:] = [name for name in folders if not _is_clutter(name)]
        links = [name for name in folders if os.path.islink(Path(place, name))]
        yield from (Path(place, name) for name in (*files, *links) if not _is_clutter(name))
    yield from (Path(error.filename) for error in closed)


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _LEFT_BY_SYSTEMS


def _one_line(name: str) -> str:
    return printable(name).replace("\n", " ")


def _age(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0
