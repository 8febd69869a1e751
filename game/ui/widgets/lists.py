"""Things that scroll."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import pygame

from game.content.colours import Colour
from game.ui import theme
from game.ui.theme import TextStyle
from game.ui.widgets.box import Box
from game.ui.widgets.inputs import Inputs
from game.ui.widgets.interaction import ENTER, Host
from game.ui.widgets.records import Hint, ScrollArea

_ROWS_BEYOND = 30
SCROLLBAR_WIDTH = 14
_ROW_STEPS = {
    pygame.K_UP: -1,
    pygame.K_DOWN: 1,
    pygame.K_PAGEUP: -8,
    pygame.K_PAGEDOWN: 8,
    pygame.K_HOME: -1_000_000,
    pygame.K_END: 1_000_000,
}


class Picked(NamedTuple):
    """The selected row; whether it was just clicked; whether it was opened, by Enter or a double-click."""

    row: int
    clicked: bool
    opened: bool


class Lists(Inputs):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._scroll_areas: dict[str, ScrollArea] = {}
        self._revealed_rows: dict[str, int] = {}

    def reset_scroll(self, label: str) -> None:
        self._scroll_areas.pop(label, None)
        self._revealed_rows.pop(label, None)

    def scroll_to(self, label: str, offset: float) -> None:
        self._scroll_areas.setdefault(label, ScrollArea(pygame.Rect())).offset = offset

    @contextmanager
    def scrolling(self, box: Box, label: str, height: float, *, focusable: bool = False) -> Iterator[Box]:
        """Yields a box of the given height that scrolls within `box`, and follows the keyboard focus.

        Make it `focusable` if it holds no controls, so that the arrow keys can scroll it.
        """
        area = self._scroll_areas.setdefault(label, ScrollArea(pygame.Rect()))
        area.rect, area.limit = self.pixels(box), max(0, height - box.height)
        area.move(0)
        self._areas.append(area)
        view = box.copy()
        if area.limit:
            if focusable:
                area.move(_ROW_STEPS.get(self.control(box, label, uses=_ROW_STEPS).key or 0, 0) * 40)
            self._scrollbar(view.cut_right(SCROLLBAR_WIDTH), label, area)
        outer, self._area = self._area, area
        with self.clipped(view.inset(-4, 0)):
            yield Box(view.x, view.y - area.offset, view.width, max(height, view.height))
        self._area = outer

    def _scrollbar(self, box: Box, label: str, area: ScrollArea) -> None:
        response = self.control(box, f"{label} scrollbar", focusable=False)
        length = max(28, box.height * box.height / (box.height + area.limit))
        travel = max(1, box.height - length)
        if response.drag:
            area.move((response.drag[1] - box.y - length / 2) / travel * area.limit - area.offset)
        track = box.cut_right(6)
        self.shape(track, theme.flat(theme.INK))
        thumb = Box(track.x, track.y + travel * area.offset / area.limit, track.width, length)
        self.shape(thumb, theme.flat(theme.GOLD if response.hovered or response.drag else theme.FAINT))

    def scrolling_text(
        self, box: Box, label: str, text: str, style: TextStyle = theme.BODY, colour: Colour | None = None
    ) -> None:
        height = self.text_height(text, box.width, style)
        if height > box.height:
            height = self.text_height(text, box.width - SCROLLBAR_WIDTH, style)
        with self.scrolling(box, label, height, focusable=True) as content:
            self.paragraph(content, text, style, colour)

    def list_box(
        self,
        box: Box,
        label: str,
        rows: Sequence[str],
        selected: int,
        *,
        details: Sequence[str] = (),
        tooltips: Sequence[Hint] = (),
        row_height: float = 42,
        style: TextStyle = theme.SUBHEADING,
        draw_row: Callable[[Box, int], None] | None = None,
    ) -> Picked:
        """A list that is one stop for Tab. A row shows its name and detail, unless `draw_row(box, row)` fills it."""
        whole = self.control(box, label, uses=(*_ROW_STEPS, *ENTER))
        if whole.key in _ROW_STEPS and rows:
            selected = min(max(selected + _ROW_STEPS[whole.key], 0), len(rows) - 1)
        clicked, opened = False, whole.key in ENTER and 0 <= selected < len(rows) and not self.host.input.repeating
        self._follow_selection(box, label, selected, len(rows), row_height)
        with self.scrolling(box, label, len(rows) * row_height) as content:
            # Only those near the view, so that a long list costs no more than a short one.
            first = max(int((box.y - content.y) / row_height) - _ROWS_BEYOND, 0)
            content.cut_top(first * row_height)
            for number, name in enumerate(rows[first : first + int(box.height / row_height) + 2 * _ROWS_BEYOND], first):
                cell = content.cut_top(row_height).inset(0, 1.5)
                tooltip = tooltips[number] if tooltips else None
                response = self.control(cell, name or " ", id=f"{label}/{number}", tooltip=tooltip, focusable=False)
                if response.clicked:
                    selected, clicked, opened = number, True, response.double_clicked
                    self.focus(whole.id)
                if cell.bottom < box.y or cell.y > box.bottom:
                    continue
                if number == selected or response.hovered:
                    self.shape(cell, theme.SELECTED if number == selected else theme.ROW)
                if draw_row:
                    draw_row(cell.inset(10, 0), number)
                else:
                    self._plain_row(cell.inset(10, 0), name, details[number] if details else "", style)
        return Picked(selected, clicked, opened)

    def _follow_selection(self, box: Box, label: str, selected: int, count: int, row_height: float) -> None:
        if self._revealed_rows.get(label) != selected:
            self._revealed_rows[label] = selected
            area = self._scroll_areas.setdefault(label, ScrollArea(pygame.Rect()))
            area.rect, area.limit = self.pixels(box), max(0, count * row_height - box.height)
            row = Box(box.x, box.y + selected * row_height - area.offset, box.width, row_height)
            self._reveal(area, self.pixels(row))

    def _plain_row(self, row: Box, name: str, detail: str, style: TextStyle) -> None:
        if detail:
            width = min(self.text_width(detail, theme.SMALL), row.width / 2)
            self.text(row.cut_right(width, gap=8), detail, theme.SMALL, align="right")
        self.text(row, name, style)
