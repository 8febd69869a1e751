"""How a file appears in a menu: its row in a list, and its message if it is broken."""

import os
from collections.abc import Callable
from pathlib import Path

from game.content.colours import UNDEAD_COLOUR
from game.content.library import FOLDERS, Entry
from game.content.scenario import Scenario
from game.documents.errors import ContentError, Problem
from game.paths import user_home
from game.ui import theme
from game.ui.browsing.lobby import Lobby
from game.ui.browsing.map_preview import map_thumbnail
from game.ui.widgets import Box, Ui

_THUMBNAIL = 58
_NAME = theme.SUBHEADING._replace(size=17)
_LONG_NAME = _NAME._replace(size=14.5)
_DETAIL = theme.SMALL._replace(size=13)


def origin_of(entry: Entry) -> str:
    """The folder that a user's file came from; empty for a bundled one."""
    if entry.bundled:
        return ""
    if entry.path.is_relative_to(os.path.realpath(user_home() / "content")):
        return "your folder"
    folder = entry.path.parent
    return (folder.parent if folder.name.lower() in FOLDERS else folder).name or str(folder)


def entry_list(
    ui: Ui, box: Box, label: str, lobby: Lobby, kind: str, detail: Callable[[Scenario], str], *, pictures: bool = False
) -> Entry | None:
    """Lists the list's maps or missions, and returns the one selected."""
    entries, selected = lobby.content.listed(kind), lobby.content.selected(kind)
    if selected is None:
        return None

    def draw_row(cell: Box, number: int) -> None:
        if pictures:
            thumbnail = cell.cut_left(_THUMBNAIL - 4, gap=10).centred(_THUMBNAIL, _THUMBNAIL).moved(-2, 0)
            map_thumbnail(ui, thumbnail, lobby.previews, entries[number].scenario)
        _entry_row(ui, cell.centred(height=40), entries[number], detail)

    row = ui.list_box(
        box,
        label,
        [entry.title for entry in entries],
        [entry.path for entry in entries].index(selected.path),
        row_height=_THUMBNAIL + 16 if pictures else 48,
        draw_row=draw_row,
    ).row
    lobby.content.select(entries[row])
    return entries[row]


def _entry_row(ui: Ui, cell: Box, entry: Entry, detail: Callable[[Scenario], str]) -> None:
    name, below = cell.rows([23, 17])
    style = _NAME if ui.text_width(entry.title, _NAME) <= name.width else _LONG_NAME
    ui.text(name, entry.title, style, theme.PARCHMENT if entry.scenario else theme.MUTED)
    words, colour = (detail(entry.scenario), None) if entry.scenario else ("Broken", theme.BAD)
    below.cut_left(ui.text(below, words, _DETAIL, colour), gap=6)
    if entry.scenario is None:
        ui.icon(below.cut_left(13, gap=6), "alert", theme.BAD)
    elif entry.scenario.map.undead_zones:
        ui.icon(below.cut_left(13, gap=4), "skull", UNDEAD_COLOUR)
        if entry.bundled:
            ui.text(below, "undead", _DETAIL)
    if origin := origin_of(entry):
        ui.text(below, f"in {origin}", _DETAIL, theme.GOLD, "right")


def first_fault(error: ContentError) -> str:
    """One message, with the file by its name alone."""
    faults = [problem for problem in error.problems if problem.fatal]
    first = Problem(Path(faults[0].file).name, faults[0].where, faults[0].cause)
    more = f" (and {len(faults) - 1} more; “muster check” lists them all)" if len(faults) > 1 else ""
    return f"{first}{more}"


def broken_notice(ui: Ui, box: Box, entry: Entry) -> None:
    assert entry.error
    box = box.inset(10)
    heading = box.cut_top(34, gap=8)
    ui.icon(heading.cut_left(28, gap=10), "alert", theme.BAD)
    ui.text(heading, f"This {entry.kind} cannot be played", theme.HEADING, theme.BAD)
    advice = f"Mend {entry.path} and come back to this window; it is read again by itself."
    ui.scrolling_text(box, "Fault", f"{first_fault(entry.error)}\n\n{advice}")
