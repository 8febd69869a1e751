"""The panel that a paused battle's menus share."""

from game.match import Match
from game.phrases import clock
from game.ui import theme
from game.ui.widgets import Box, Ui

_ROW, _GAP = 40, 8


class MenuPanel:
    """Draws its frame and heading when it is made, then hands out rows for buttons from the top."""

    def __init__(self, ui: Ui, match: Match, rows: int, remark: str) -> None:
        self._ui = ui
        self._inside = ui.panel(ui.bounds.centred(470, rows * (_ROW + _GAP) + 132), theme.POPUP, padding=24)
        ui.text(self._inside.cut_top(32), match.scenario.title, theme.HEADING, align="centre")
        summary = f"Paused at {clock(match.seconds)}{remark}"
        ui.text(self._inside.cut_top(22, gap=14), summary, theme.SMALL, align="centre")

    def row(self, columns: int) -> list[Box]:
        return self._inside.cut_top(_ROW, _GAP).columns(columns, _GAP)

    def rule(self) -> None:
        self._ui.rule(self._inside.cut_top(16, gap=8))
