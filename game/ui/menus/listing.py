"""How a file appears in a menu: its row in a list, and its message if it is broken."""

from collections.abc import Callable
from pathlib import Path

from game.content.errors import ContentError, Problem
from game.content.library import FOLDERS, Entry
from game.content.scenario import Scenario
from game.ui import theme
from game.ui.menus.shelf import Shelf
from game.ui.widgets import Box, Ui

ROW_HEIGHT = 48
NAME = theme.SUBHEADING._replace(size=17)
DETAIL = theme.SMALL._replace(size=13)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def origin_of(entry: Entry) -> str:
    """The folder that a user's file came from; empty for a bundled one."""
    folder = entry.path.parent
    return "" if entry.bundled else (folder.parent if folder.name.lower() in FOLDERS else folder).name or "/"


def entry_list(
    ui: Ui, box: Box, label: str, shelf: Shelf, kind: str, detail: Callable[[Scenario], str]
) -> Entry | None:
    """Lists the shelf's maps or missions, and returns the one selected."""
    entries, selected = shelf.listed(kind), shelf.selected(kind)
    if selected is None:
        return None
    row = ui.list_box(
        box,
        label,
        [entry.title for entry in entries],
        [entry.path for entry in entries].index(selected.path),
        row_height=ROW_HEIGHT,
        draw_row=lambda cell, number: _entry_row(ui, cell, entries[number], detail),
    ).row
    shelf.select(entries[row])
    return entries[row]


def _entry_row(ui: Ui, cell: Box, entry: Entry, detail: Callable[[Scenario], str]) -> None:
    name, below = cell.inset(0, 3).rows([23, 17])
    if entry.scenario is None:
        ui.icon(name.cut_right(16, gap=4), "alert", theme.BAD)
    elif entry.scenario.map.undead_zones:
        ui.icon(name.cut_right(16, gap=4), "skull", theme.MUTED)
    ui.text(name, entry.title, NAME, theme.PARCHMENT if entry.scenario else theme.MUTED)
    words, colour = (detail(entry.scenario), None) if entry.scenario else ("Broken", theme.BAD)
    below.cut_left(ui.text(below, words, DETAIL, colour), gap=8)
    if origin := origin_of(entry):
        ui.text(below, f"from {origin}", DETAIL, theme.GOLD, "right")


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
