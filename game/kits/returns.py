"""A return: the one file that a tester sends back. It states no result; those come from playing its replays again."""

from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

from pydantic import Field

from game.kits.answers import UNSURE, Answers, Tester, guesses
from game.kits.kit import MOST_BATTLES, MOST_KIT_BYTES, Battle, Kit, kit_bytes, kit_from
from game.kits.parcel import RETURN_HEADER, Parcel, Stored, as_json, parsed, too_large, zipped
from game.storage.archive import MEGABYTE, MOST_BYTES
from game.storage.damage import reading, require
from game.storage.errors import StorageError
from game.storage.header import Text
from game.storage.outputs import Output
from game.version import __version__

RETURN_VERSION = 1
_KIT = "kit.zip"


class _Header(Stored):
    version: int
    game_version: Text = Field(max_length=40)
    tester: Tester
    answers: tuple[Answers | None, ...] = Field(min_length=1, max_length=MOST_BATTLES)


@dataclass(frozen=True)
class Return:
    kit: Kit
    """A copy travels with it, so the designer need not have kept theirs."""
    tester: Tester
    answers: tuple[Answers | None, ...]
    """For each battle that was fought, which may be only the first few. A bot's are all None."""
    replays: tuple[bytes, ...]
    game_version: str = __version__

    @property
    def battles(self) -> tuple[Battle, ...]:
        return self.kit.battles(self.tester.row)[: len(self.answers)]


def return_bytes(sent: Return) -> bytes:
    header = _Header(version=RETURN_VERSION, game_version=sent.game_version, tester=sent.tester, answers=sent.answers)
    replays = {f"{battle.letter}.replay": replay for battle, replay in zip(sent.battles, sent.replays, strict=True)}
    data = zipped({RETURN_HEADER: as_json(header), _KIT: kit_bytes(sent.kit), **replays})
    if len(data) > MOST_BYTES:
        raise too_large("The return", f"it would be over the limit of {MOST_BYTES // MEGABYTE} MB")
    return data


def return_from(parcel: Parcel) -> Return:
    """Raises `StorageError` unless it is whole and makes sense. Its replays are yet to be verified."""
    header = parsed(parcel.read(RETURN_HEADER, MEGABYTE), _Header, RETURN_VERSION, parcel.label)
    kit, tester = kit_from(parcel.read(_KIT, MOST_KIT_BYTES), parcel.label), header.tester
    with reading(parcel.label):
        require(len(header.answers) <= len(kit.settings), "it has more battles than its kit")
        require(tester.row < kit.rows, "its order of battles is none of its kit's")
        if tester.bot:
            require(not any(header.answers) and not tester.experience, "it is a bot's, yet has answers")
        else:
            offered = {UNSURE, *(preset.id for preset in guesses(kit))}
            answered = all(each and each.complete and each.guess in offered for each in header.answers)
            require(answered and tester.experience, "it is a person's, yet lacks answers")
    replays = tuple(parcel.read(f"{letter}.replay") for letter in ascii_uppercase[: len(header.answers)])
    return Return(kit, tester, header.answers, replays, header.game_version)


def return_output(path: Path, tester: Tester) -> Output:
    """A bot's replaces any bot's, and a person's only their own."""

    def is_earlier(data: bytes) -> bool:
        try:
            earlier = return_from(Parcel(data, "", "return")).tester
        except StorageError:
            return False
        return bool(earlier.bot) if tester.bot else earlier == tester

    return Output(path, "a bot's return" if tester.bot else "this tester's return", is_earlier)
