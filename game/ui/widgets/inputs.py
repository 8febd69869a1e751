"""Controls that edit a value. Each takes the present value and returns the new one."""

from dataclasses import dataclass
from functools import partial

import pygame

from game.ui import theme
from game.ui.theme import TextStyle
from game.ui.widgets.box import Box
from game.ui.widgets.buttons import Buttons
from game.ui.widgets.interaction import SIDEWAYS, Host
from game.ui.widgets.painter import printable
from game.ui.widgets.records import Hint, Response

_EDITING_KEYS = (*SIDEWAYS, pygame.K_HOME, pygame.K_END, pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_a, pygame.K_v)
_KNOB = theme.PRIMARY._replace(radius=99, shadow=3)


@dataclass
class _Caret:
    position: int
    all_selected: bool


class Inputs(Buttons):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._carets: dict[str, _Caret] = {}

    def toggle(
        self,
        box: Box,
        label: str,
        value: bool,
        *,
        disabled: str | None = None,
        tooltip: Hint = None,
        key: str | None = None,
        id: str | None = None,
    ) -> bool:
        """A label with a switch at the right."""
        response = self.control(box, label, id=id, disabled=disabled, tooltip=tooltip, key=key)
        value ^= response.clicked
        row = box.copy()
        self.switch(row, value, response, disabled)
        self.text(row, label, theme.BODY, theme.FAINT if disabled else None)
        return value

    def switch(self, row: Box, value: bool, response: Response, disabled: str | None = None) -> None:
        """Only the picture of one, cut from the right of the row."""
        switch = row.cut_right(42, gap=8).centred(height=22)
        self.face(switch, (theme.SELECTED if value else theme.WELL)._replace(radius=11), response, disabled)
        knob = (switch.cut_right(22) if value else switch.cut_left(22)).inset(3)
        self.shape(knob, _KNOB if value and not disabled else theme.flat(theme.FAINT, 99))
        if value:
            self.icon(switch.inset(4).moved(2, 0), "check", theme.GOLD)

    def slider(
        self,
        box: Box,
        label: str,
        value: float,
        low: float = 0,
        high: float = 1,
        *,
        step: float = 0.05,
        disabled: str | None = None,
        tooltip: Hint = None,
        id: str | None = None,
    ) -> float:
        """Draws only the track; the label names it. Dragging snaps to `step`, and an arrow key moves by it."""
        response = self.control(box, label, id=id, disabled=disabled, tooltip=tooltip, uses=SIDEWAYS)
        track = box.inset(9, 0).centred(height=6)
        if response.drag and track.width:
            steps = round((response.drag[0] - track.x) / track.width * (high - low) / step)
            value = min(max(low + steps * step, low), high)
        elif response.key:
            value = min(max(value + SIDEWAYS[response.key] * step, low), high)
        share = min(max((value - low) / (high - low), 0), 1) if high > low else 0
        self.progress(track, share, theme.FAINT if disabled else theme.GOLD)
        self.face(Box(track.x + track.width * share - 9, track.y - 6, 18, 18), _KNOB, response, disabled)
        return value

    def text_field(
        self,
        box: Box,
        label: str,
        value: str,
        *,
        placeholder: str = "",
        max_length: int = 80,
        style: TextStyle = theme.BODY,
        tooltip: Hint = None,
        id: str | None = None,
    ) -> str:
        """One line of text. It starts wholly selected, so typing replaces it. Enter presses the primary button."""
        response = self.control(box, label, id=id, tooltip=tooltip, uses=_EDITING_KEYS, typing=True)
        caret = self._carets.setdefault(response.id, _Caret(len(value), bool(value)))
        caret.position = min(caret.position, len(value))
        value = self._edit(value, caret, response, max_length)
        self.shape(box, theme.WELL._replace(border=theme.GOLD) if response.focused else theme.WELL)
        inside, width = box.inset(min(10, box.height / 4), 0), partial(self.text_width, style=style)
        line = Box(inside.x, inside.y, width(value), inside.height)
        line.x -= max(0, width(value[: caret.position]) - inside.width) * response.focused
        if response.drag:
            offset = response.drag[0] - line.x
            caret.position = min(range(len(value) + 1), key=lambda end: abs(width(value[:end]) - offset))
            caret.all_selected = response.double_clicked
        with self.clipped(inside.inset(-2, 0)):
            if response.focused and caret.all_selected:
                self.fill(line.centred(height=22), theme.mix(theme.INK, theme.GOLD, 0.35))
            self.text(line if value else inside, value or placeholder, style, None if value else theme.FAINT)
            if response.focused:
                left = line.x + width(value[: caret.position]) - 1
                self.fill(Box(left, line.y, 1.5, line.height).centred(height=20), theme.GOLD)
        return value

    def select_text(self, control_id: str, length: int) -> None:
        """Selects all of a field's text, so that typing replaces it."""
        self._carets[control_id] = _Caret(length, bool(length))

    def put_caret(self, control_id: str, position: int) -> None:
        self._carets[control_id] = _Caret(position, False)

    def _edit(self, value: str, caret: _Caret, response: Response, max_length: int) -> str:
        key, typed = response.key, response.typed
        if key == pygame.K_v and self.host.input.ctrl:
            typed = pygame.scrap.get_text()
        if key == pygame.K_a and self.host.input.ctrl:
            caret.all_selected = True
        start, end = (0, len(value)) if caret.all_selected else (caret.position, caret.position)
        moves = {pygame.K_LEFT: start - 1, pygame.K_RIGHT: end + 1, pygame.K_HOME: 0, pygame.K_END: len(value)}
        if key in moves:
            caret.position, caret.all_selected = min(max(moves[key], 0), len(value)), False
        elif typed or key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if start == end and not typed:
                start, end = (max(0, start - 1), end) if key == pygame.K_BACKSPACE else (start, end + 1)
            before, after = value[:start], value[end:]
            before += printable(typed)[: max(0, max_length - len(before) - len(after))]
            caret.position, caret.all_selected = len(before), False
            return before + after
        return value
