"""Writes work to disk, and notices when another program has been there."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from game.content.scenario import ASSET_PREFIX, find_map, is_an_id
from game.documents.errors import ContentError, printable
from game.documents.reading import MOST_BYTES
from game.editing.sheets import Sheet, digest_of
from game.editing.work import MISSION, File, Work
from game.paths import user_home
from game.storage.errors import StorageError
from game.storage.files import write_atomically

LONGEST_STEM = 60
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
"""Windows has no files of these names."""


class ChangedOutside(StorageError):
    """Saving would replace what another program wrote."""


def changed_outside(sheet: Sheet) -> str | None:
    """The digest of the file, if it is not as it was last read or written. One that is gone has nothing to lose."""
    if sheet.home.path is None or not os.path.isfile(sheet.home.path):
        return None
    try:
        with sheet.home.path.open("rb") as file:
            digest = digest_of(file.read(MOST_BYTES + 1))
    except OSError:
        return None
    return None if digest == sheet.home.digest else digest


def needs_a_name(work: Work) -> bool:
    return not work.sheets[work.root.file].home.is_the_users


def save(work: Work, name: str = "", *, copy: bool = False, overwrite: bool = False) -> tuple[Work, list[Path]]:
    """Returns the work as saved, whose `map_path` and `id` may have had to follow its files; and the files written.

    A sheet with no file of the user's gets a new one in the content folder, called after `name`. With `copy`, so does
    every sheet that has to be written. Raises `StorageError`.
    """
    stem = stem_of(name or work.title)
    places: dict[File, Path] = {}
    for file, sheet in work.sheets.items():
        own = file == work.root.file
        if sheet.home.path and sheet.home.is_the_users and not copy:
            places[file] = sheet.home.path
        elif own or sheet.unsaved:
            places[file] = _free_place(file, stem if own else f"{stem}_map")
    if work.mission:
        work = _following(work, places["mission"], places.get("map") or work.map.home.path)
    # The map goes first, so that a mission never names one that is not there.
    due = [(sheet, places[file]) for file, sheet in reversed(work.sheets.items()) if file in places]
    due = [(sheet, place) for sheet, place in due if sheet.unsaved or place != sheet.home.path or not place.exists()]
    for sheet, place in due:
        _refuse_loss(sheet, place, overwrite)
    for sheet, place in due:
        try:
            write_atomically(place, data := sheet.data)
        except OSError as error:
            raise StorageError(f"{printable(str(place))} could not be written: {error.strerror}.") from error
        sheet.home.path, sheet.home.digest, sheet.home.saved = place, digest_of(data), sheet
    return work, [place for _, place in reversed(due)]


def stem_of(name: str) -> str:
    stem = re.sub(r"[\W_]+", "_", name.lower().removesuffix(".json")).strip("_")[:LONGEST_STEM] or "untitled"
    return f"{stem}_1" if _DEVICES.fullmatch(stem) else stem


def spelling_of_map(battlefield: Path, mission: Path) -> str:
    """A `map_path`. A bundled map's works in any install."""
    if _finds(by_name := f"{ASSET_PREFIX}assets/maps/{battlefield.name}", mission, battlefield) and not (
        battlefield.is_relative_to(mission.parent.parent)
    ):
        return by_name
    try:
        return Path(os.path.relpath(battlefield, mission.parent)).as_posix()
    except ValueError:  # they are on different drives
        return battlefield.as_posix()


def _free_place(file: File, stem: str) -> Path:
    """Under an id that nothing else has: the command line refuses one that is shared, and a mission that asks for a
    bundled map by name would be given the user's."""
    folder = Path(os.path.realpath(user_home() / "content" / f"{file}s"))
    stems = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(path for stem in stems if not is_an_id(stem) and not os.path.lexists(path := folder / f"{stem}.json"))


def _following(work: Work, mission: Path, battlefield: Path | None) -> Work:
    assert work.mission
    if mission != work.mission.home.path and work.at(MISSION.to("id")) is not None:
        work = work.put(MISSION.to("id"), mission.stem)
    if battlefield and not _finds(str(work.at(MISSION.to("map_path"))), mission, battlefield):
        work = work.put(MISSION.to("map_path"), spelling_of_map(battlefield, mission))
    return work


def _finds(written: str, mission: Path, battlefield: Path) -> bool:
    with suppress(ContentError):
        return os.path.realpath(find_map(written, mission)) == str(battlefield)
    return False


def _refuse_loss(sheet: Sheet, place: Path, overwrite: bool) -> None:
    name = printable(str(place))
    if len(sheet.data) > MOST_BYTES:
        raise StorageError(f"{name} would be over the limit of 16 MB, and could not be opened again.")
    if place.exists() and not os.access(place, os.W_OK):
        raise StorageError(f"{name} is read-only.")
    if place == sheet.home.path and not overwrite and changed_outside(sheet):
        raise ChangedOutside(f"{name} has been changed by another program since it was opened.")
