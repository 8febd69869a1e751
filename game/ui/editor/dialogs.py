"""The editor's own questions."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from game.content.library import Entry, scan_library
from game.editing.sheets import Reading, Unreadable
from game.ui import theme
from game.ui.browsing.listing import origin_of
from game.ui.editor.tools import TOOLS
from game.ui.shell.background import Job
from game.ui.shell.dialogs import Dialog, dialog_frame
from game.ui.shell.screen import Screen
from game.ui.widgets import Ui

KEYS = (
    ("Undo; redo", "Ctrl+Z; Ctrl+Y"),
    ("Save; save a copy", "Ctrl+S; with Shift"),
    ("Copy, cut and paste", "Ctrl+C, X and V"),
    ("Duplicate; select all", "Ctrl+D; Ctrl+A"),
    ("Delete", "Del"),
    ("Turn the selection", "Q and E"),
    ("Resize it, or the tool", "+ and −"),
    ("Move by quarter tiles", "Shift, in a drag"),
    ("Take what lies beneath", "Click again"),
    ("Remove a bend", "Right-click it"),
    ("Choose a preset", "1 to 4"),
    ("Try it; from a wave", "P; Shift+P"),
    ("Next mirror", "M"),
    ("Where troops can go", "K"),
    ("Scroll", "Arrows, or middle drag"),
    ("Zoom; see the whole map", "Wheel; Home"),
    ("Give up, or put a tool down", "Esc, or right-click"),
)


class Answer(NamedTuple):
    label: str
    act: Callable[[], object] | None = None
    danger: bool = False


class QuestionDialog(Dialog):
    """Enter gives the last answer, unless that is a danger. Esc gives none."""

    def __init__(self, title: str, text: str, answers: Sequence[Answer]) -> None:
        super().__init__(title, text)
        self._answers = answers

    def draw(self, ui: Ui) -> None:
        _, footer = self.draw_text(ui)
        for answer, box in zip(self._answers, footer.columns(len(self._answers), gap=10), strict=True):
            if ui.button(
                box, answer.label, danger=answer.danger, primary=answer is self._answers[-1] and not answer.danger
            ):
                self.app.pop()
                if answer.act:
                    answer.act()


class MendDialog(Dialog):
    """For a file that is not JSON: its faulty line, to be retyped."""

    def __init__(self, slip: Unreadable, then: Callable[[Reading], object]) -> None:
        problem = slip.problems[0]
        cause = problem.cause.partition(" The line reads")[0]
        advice = "Mend the line here. The file is not changed until you save."
        text = f"{problem.file}\n\n{problem.where.capitalize()} is {cause}\n\n{advice}"
        super().__init__("This file needs mending", text)
        self._slip, self._then, self._line = slip, then, slip.line

    def entered(self) -> None:
        self.ui.focus("Line")
        self.ui.put_caret("Line", self._slip.column)

    def draw(self, ui: Ui) -> None:
        extra, footer = self.draw_text(ui, extra_height=50)
        self._line = ui.text_field(extra.cut_bottom(40), "Line", self._line, max_length=2000)
        go_on, cancel = footer.cut_right(120, gap=10), footer.cut_right(120)
        if ui.button(cancel, "Cancel"):
            self.back()
        elif ui.button(go_on, "Open", primary=True):
            self.app.pop()
            self._then(self._slip.retyped(self._line))


class MapDialog(Screen):
    overlay = True
    poll_seconds: float | None = 0.1

    def __init__(self, then: Callable[[Path], object]) -> None:
        self._then, self._chosen = then, 0
        self._maps: list[Entry] | None = None

    def entered(self) -> None:
        added = list(self.app.content_dirs)
        self._scan = Job(lambda: scan_library(added).of_kind("map"))
        self.ui.focus("Maps")

    def update(self, seconds: float) -> None:
        if self._maps is None and self._scan.finished():
            self._maps, self.poll_seconds = sorted(self._scan.result(), key=lambda entry: entry.bundled), None

    def draw(self, ui: Ui) -> None:
        body, footer = dialog_frame(ui, "Put the mission on another map", 560, 340)
        maps = self._maps or []
        titles, origins = [entry.title for entry in maps], [origin_of(entry) or "bundled" for entry in maps]
        self._chosen, _, opened = ui.list_box(body, "Maps", titles, self._chosen, details=origins, row_height=34)
        choose, cancel = footer.cut_right(120, gap=10), footer.cut_right(120)
        if ui.button(cancel, "Cancel"):
            self.back()
        elif (
            ui.button(choose, "Choose", primary=True, disabled=None if maps else "No map has been found yet.") or opened
        ):
            self.app.pop()
            self._then(maps[self._chosen].path)


class EditorKeys(Screen):
    overlay = True

    def draw(self, ui: Ui) -> None:
        body, footer = dialog_frame(ui, "The editor's keys", 760, 23 * len(KEYS))
        left, right = body.columns((3, 2), gap=36)
        cells = [
            *left.rows(len(KEYS)),
            *(cell for half in right.columns(2, gap=20) for cell in half.rows(len(KEYS))[:10]),
        ]
        for cell, (what, keys) in zip(cells, (*KEYS, *((tool.name, tool.key.upper()) for tool in TOOLS)), strict=False):
            cell.cut_right(ui.text(cell, keys, theme.SMALL_STRONG, theme.GOLD, "right"), gap=8)
            ui.text(cell, what, theme.SMALL, theme.PARCHMENT)
        if ui.button(footer.cut_right(120), "Close", primary=True):
            self.back()
