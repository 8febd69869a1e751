"""The first page: what a blind playtest is, and the little that is asked about the tester."""

from collections.abc import Callable

from game.kits.answers import EXPERIENCE, Experience
from game.kits.kit import Kit
from game.phrases import counted
from game.storage.header import LONGEST_NAME
from game.ui import theme
from game.ui.blind.page import Page, draw_point, one_of
from game.ui.widgets import Box, Ui
from game.version import SIMULATION_VERSION

_MOST_DIGITS = 4
_PANEL_HEIGHT = 420


class Welcome(Page):
    def __init__(self, kit: Kit, begin: Callable[[Experience, str, int | None], object]) -> None:
        self._kit, self._begin = kit, begin
        self._experience: Experience | None = None
        self._name = self._number = ""

    def draw(self, ui: Ui, body: Box, footer: Box) -> None:
        if (spare := body.height - _PANEL_HEIGHT) > 0:
            ui.icon(body.cut_top(spare).inset(0, 12).moved(0, -6), "ui/logo", None)
        about, form = body.columns((11, 10), gap=14)
        self._draw_about(ui, ui.panel(about, padding=22))
        self._draw_form(ui, ui.panel(form, padding=22))
        number = self._number.strip().lstrip("#").rstrip(".")
        obstacle = None
        if self._experience is None:
            obstacle = "Say how much you play strategy games."
        elif number and not (number.isdecimal() and int(number)):
            obstacle = "A tester's number is 1, 2, 3 and so on. Leave it empty if you have none."
        if ui.button(footer.cut_right(180, gap=14), "Begin", primary=True, icon="play", disabled=obstacle):
            assert self._experience
            self._begin(self._experience, self._name, int(number) if number else None)
        ui.text(footer, obstacle or "", theme.SMALL, align="right")

    def _draw_about(self, ui: Ui, column: Box) -> None:
        ui.text(column.cut_top(30, gap=16), "Thank you for testing", theme.HEADING)
        for icon, title, text in (
            (
                "attack",
                f"You play {counted(len(self._kit.settings), 'battle')}",
                "You are not told how hard each is meant to be until the end. That works on trust, so please do not "
                "look inside the kit. You may give a battle up.",
            ),
            (
                "note",
                "You say how each felt",
                "There are a few quick questions after it. While you play, you can pin a note to any moment.",
            ),
            ("save", "You stop when you like", "Even in mid-battle. Open this kit again to go on, on any day."),
            (
                "lock",
                "You send one file back",
                "It holds your replays, answers and notes, and a name only if you type one. Muster itself sends "
                "nothing anywhere.",
            ),
        ):
            draw_point(ui, column, icon, title, text)

    def _draw_form(self, ui: Ui, column: Box) -> None:
        ui.text(column.cut_top(30, gap=16), "About you", theme.HEADING)
        ui.text(column.cut_top(24, gap=4), "How much do you play strategy games?", theme.STRONG)
        answers = column.cut_top(40, gap=22)
        self._experience = one_of(ui, answers, "experience", EXPERIENCE, self._experience)
        ui.text(column.cut_top(24, gap=4), "Your name, if you want to give it", theme.STRONG)
        field = column.cut_top(40, gap=22)
        self._name = ui.text_field(field, "Name", self._name, placeholder="Optional", max_length=LONGEST_NAME)
        if self._kit.rows > 1:
            ui.text(column.cut_top(24, gap=4), "Your number, if the designer gave you one", theme.STRONG)
            row = column.cut_top(40, gap=22)
            field = row.cut_left(120, gap=12)
            self._number = ui.text_field(field, "Number", self._number, placeholder="Optional", max_length=_MOST_DIGITS)
            ui.text(row, "It sets the order of your battles.", theme.SMALL)
        if self._kit.simulation != SIMULATION_VERSION:
            warning = (
                f"This kit was made with another version of Muster ({self._kit.game_version}). Ask the designer "
                "before you play, since they may be unable to use your results."
            )
            ui.paragraph(column, warning, theme.SMALL, theme.WARNING)
