"""From a file to work that can be edited, however faulty it is."""

import os
from collections.abc import Mapping
from pathlib import Path

from game.content.scenario import find_map, kind_of
from game.documents.errors import ContentError, refusal
from game.editing.patches import value_at
from game.editing.sheets import Home, Reading, Sheet, Unreadable
from game.editing.work import MISSION, Work

STAND_IN_SIDE = 128


def open_work(path: Path, mended: Mapping[Path, Reading] | None = None) -> Work:
    """Raises `ContentError`. If that is an `Unreadable`, its retyped text may be given in `mended`."""
    sheet = open_sheet(path, mended)
    if (kind := kind_of(sheet.document)) == "campaign":
        raise refusal(path, "is a campaign; open one of its missions instead")
    if kind == "rules":
        raise refusal(path, "holds only rules; the editor opens maps and missions")
    return Work(sheet) if kind == "map" else Work(_map_of(sheet, mended), sheet)


def following_map(before: Work, reloaded: Work) -> Work:
    """A mission that was read again may name another map."""
    if reloaded.mission is None or before.at(MISSION.to("map_path")) == reloaded.at(MISSION.to("map_path")):
        return reloaded
    try:
        battlefield = _map_of(reloaded.mission)
    except Unreadable as error:
        battlefield = stand_in_map(error.problems[0].cause)
    same_file = battlefield.home.path and battlefield.home.path == before.map.home.path
    return reloaded if same_file else reloaded.with_sheet("map", battlefield)


def _map_of(mission: Sheet, mended: Mapping[Path, Reading] | None = None) -> Sheet:
    assert mission.home.path
    if (written := value_at(mission.document, ("map_path",))) is None:
        return stand_in_map("it names no map")
    try:
        return open_map(find_map(str(written), mission.home.path), mended)
    except Unreadable:
        raise
    except ContentError as error:
        return stand_in_map(error.problems[0].cause)


def open_sheet(path: Path, mended: Mapping[Path, Reading] | None = None) -> Sheet:
    path = Path(os.path.realpath(path))
    return ((mended or {}).get(path) or Reading.of(path)).sheet()


def open_map(path: Path, mended: Mapping[Path, Reading] | None = None) -> Sheet:
    sheet = open_sheet(path, mended)
    if kind_of(sheet.document) != "map":
        raise refusal(path, f"{path.name} is not a map")
    return sheet


def stand_in_map(trouble: str) -> Sheet:
    """Open ground on which to show a mission until it is given a map."""
    sheet = Sheet(Home(), {"grid": {"width": STAND_IN_SIDE, "height": STAND_IN_SIDE}}, trouble=trouble)
    sheet.home.saved = sheet
    return sheet
