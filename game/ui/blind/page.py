"""The base of a kit's pages, and the pieces that they share."""

from collections.abc import Mapping
from typing import TypeVar

from game.content.colours import Colour
from game.kits.answers import OUTCOMES, Outcome
from game.kits.sitting import Fought
from game.phrases import clock
from game.ui import theme
from game.ui.widgets import Box, Ui
from game.ui.widgets.records import Hint

Value = TypeVar("Value")

OPTION_GAP = 6
_LOOKS: dict[Outcome, tuple[str, Colour]] = {
    "victory": ("laurel", theme.GOOD),
    "defeat": ("skull", theme.BAD),
    "gave_up": ("flag", theme.WARNING),
    "undecided": ("clock", theme.MUTED),
}


class Page:
    """One step of a playtest. The kit's screen shows whichever the tester's progress calls for."""

    title = "A blind playtest"

    def draw(self, ui: Ui, body: Box, footer: Box) -> None:
        raise NotImplementedError

    def keep(self) -> None:
        """Stores what has been entered so far. Raises `StorageError`."""


def one_of(
    ui: Ui, row: Box, name: str, options: Mapping[Value, str], chosen: Value | None, hints: Mapping[Value, Hint] = {}
) -> Value | None:
    """A row of buttons, of which the chosen one is ticked."""
    for (value, label), cell in zip(options.items(), row.columns(len(options), gap=OPTION_GAP), strict=True):
        ticked = value == chosen
        icon = "check" if ticked and ui.text_width(label, theme.STRONG) + 44 <= cell.width else None
        if ui.button(cell, label, selected=ticked, icon=icon, id=f"{name}/{value}", tooltip=hints.get(value)):
            chosen = value
    return chosen


def draw_ending(ui: Ui, row: Box, fought: Fought, style: theme.TextStyle = theme.SMALL_STRONG) -> None:
    icon, colour = _LOOKS[fought.outcome]
    ui.icon(row.cut_left(style.size + 2, gap=6), icon, colour)
    ui.text(row, f"{OUTCOMES[fought.outcome]} at {clock(fought.seconds)}", style, colour)


def draw_letter(ui: Ui, disc: Box, letter: str, lit: bool = True) -> None:
    colour = theme.GOLD if lit else theme.FAINT
    ui.shape(disc, theme.tinted(colour, 99, 0.2))
    ui.text(disc, letter, theme.HEADING._replace(size=disc.height * 0.55), colour, "centre")


def draw_point(ui: Ui, column: Box, icon: str, title: str, text: str) -> None:
    """A heading with a sentence or two under it. Cuts its room from the top of the column."""
    style = theme.BODY._replace(size=15, colour=theme.MUTED)
    row = column.cut_top(24 + ui.text_height(text, column.width - 42, style), gap=14)
    ui.icon(row.cut_left(28, gap=14).cut_top(32), icon, theme.GOLD)
    ui.text(row.cut_top(24), title, theme.STRONG)
    ui.paragraph(row, text, style)
