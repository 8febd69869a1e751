"""A measurement's findings in words, each beside the way to the replay that shows it."""

from collections.abc import Sequence

from game.ui import theme
from game.ui.measure.reading import Moment, Remark
from game.ui.widgets import Box, Ui
from game.ui.widgets.lists import SCROLLBAR_WIDTH

FINDINGS = "Findings"
_TEXT, _ANSWER = theme.BODY._replace(size=15), theme.STRONG._replace(size=18, colour=theme.GOLD)
_SIGNS = {
    "good": ("check", theme.GOOD),
    "doubt": ("alert", theme.WARNING),
    "loss": ("skull", theme.BAD),
    "plain": ("info", theme.MUTED),
}
_INDENT, _HEADING_HEIGHT, _BUTTON_WIDTH, _BUTTON_HEIGHT = 24, 26, 88, 26


def draw_remarks(ui: Ui, box: Box, remarks: Sequence[Remark]) -> Moment | None:
    """Returns the moment that is to be watched, if one was chosen."""
    width, watched = box.width - SCROLLBAR_WIDTH, None

    def height_of(remark: Remark) -> float:
        if remark.tone == "heading":
            return _HEADING_HEIGHT
        room = width - _INDENT * (remark.tone in _SIGNS) - (_BUTTON_WIDTH + 10) * bool(remark.moment)
        return max(ui.text_height(remark.words, room, _style(remark)), _BUTTON_HEIGHT * bool(remark.moment)) + 6

    with ui.scrolling(box, FINDINGS, sum(map(height_of, remarks)), focusable=True) as content:
        content.width = width
        for number, remark in enumerate(remarks):
            row = content.cut_top(height_of(remark))
            if remark.tone == "heading":
                ui.section(row.cut_top(22), remark.words)
                continue
            if remark.moment:
                button = row.cut_right(_BUTTON_WIDTH, gap=10).cut_top(_BUTTON_HEIGHT)
                if ui.button(button, "Watch", icon="replay", id=f"watch/{number}"):
                    watched = remark.moment
            if remark.tone in _SIGNS:
                ui.icon(row.cut_left(16, gap=_INDENT - 16).cut_top(21), *_SIGNS[remark.tone])
            ui.paragraph(row, remark.words, _style(remark))
    return watched


def _style(remark: Remark) -> theme.TextStyle:
    return _ANSWER if remark.tone == "answer" else _TEXT
