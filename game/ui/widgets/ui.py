"""A screen's widgets: one pass over its `draw`, then any open menu, the focus ring and the tooltip."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pygame

from game.ui import theme
from game.ui.widgets.box import Box
from game.ui.widgets.interaction import Host
from game.ui.widgets.lists import Lists
from game.ui.widgets.notices import draw_tooltip
from game.ui.widgets.painter import Painter
from game.ui.widgets.records import Control, Hint, Tooltip

TOOLTIP_DELAY = 0.35
_MENU = "options"
_MENU_ROW = 32


@dataclass
class _Menu:
    owner: str
    anchor: Box
    options: Sequence[str]
    highlighted: int
    chosen: bool = False


class Ui(Lists):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.tooltip_texts: list[str] = []
        self.tooltip_due: float | None = None
        self._menu: _Menu | None = None
        self._tooltip_anchor: pygame.Rect | None = None
        self._tooltip_since = 0.0

    def dropdown(
        self,
        box: Box,
        label: str,
        options: Sequence[str],
        index: int,
        *,
        disabled: str | None = None,
        tooltip: Hint = None,
        id: str | None = None,
    ) -> int:
        """Shows one option, and opens a list of them all."""
        response = self.control(box, label, id=id, disabled=disabled, tooltip=tooltip)
        if self._menu and self._menu.chosen and self._menu.owner == response.id:
            index = min(self._menu.highlighted, len(options) - 1)
        elif response.clicked:
            self._menu = _Menu(response.id, box.copy(), options, index)
            self.reset_scroll(_MENU)
        self.face(box, theme.BUTTON._replace(shadow=0), response, disabled)
        inside = box.inset(8, 0)
        self.icon(inside.cut_right(12, gap=3), "chevron_down", theme.FAINT if disabled else theme.GOLD)
        style = theme.BODY if box.height >= 34 else theme.SMALL
        self.text(inside, options[index], style, theme.FAINT if disabled else theme.PARCHMENT)
        return index

    def route(self, event: pygame.Event, navigation: bool) -> bool:
        if not self._menu:
            return super().route(event, navigation)
        escaped = event.type == pygame.KEYDOWN and event.key in (pygame.K_ESCAPE, pygame.K_TAB)
        if escaped or (event.type == pygame.MOUSEBUTTONDOWN and not self.pointer_over_panel):
            self.focus(self._menu.owner)
            self._menu = None
        else:
            super().route(event, navigation=True)
        return True

    def run(
        self,
        draw: Callable[["Ui"], None],
        surface: pygame.Surface,
        painter: Painter,
        *,
        painting: bool,
        interactive: bool = True,
    ) -> None:
        """One pass. Without `painting` it only lays out and delivers input."""
        self._begin_interaction(interactive)
        self._begin_canvas(surface, painter, painting)
        try:
            draw(self)
            if self._menu and self._menu.chosen:
                self._menu = None
            elif self._menu:
                self._draw_menu(self._menu)
            if painting and interactive:
                self._draw_focus()
                self._draw_tooltip()
        finally:
            self.delivery = None
            surface.set_clip(None)
        if self._menu and self._menu.chosen:
            self.run(draw, surface, painter, painting=painting, interactive=interactive)

    def _draw_menu(self, menu: _Menu) -> None:
        """While a menu is open it is the only thing that takes input."""
        self.controls, self.texts, self._solid, self._areas = {}, [], [], []
        window = self.bounds.inset(8)
        width = min(max(menu.anchor.width, *(self.text_width(option) + 48 for option in menu.options)), 480)
        height = min(len(menu.options), 12) * _MENU_ROW + 11
        top = menu.anchor.bottom + 4 if menu.anchor.bottom + 4 + height <= window.bottom else menu.anchor.y - 4 - height
        box = Box(min(menu.anchor.x, window.right - width), max(top, window.y), width, height)
        self.focus(_MENU)
        inside = self.panel(box, theme.POPUP, padding=5)
        picked = self.list_box(inside, _MENU, menu.options, menu.highlighted, row_height=_MENU_ROW, style=theme.BODY)
        menu.highlighted, menu.chosen = picked.row, picked.clicked or picked.opened
        if menu.chosen:
            self.focus(menu.owner)

    def _keyboard_control(self) -> Control | None:
        return self.controls.get(self.focused or "") if self.focus_visible and not self._menu else None

    def _draw_focus(self) -> None:
        control = self._keyboard_control()
        if control and control.visible and not control.typing:
            self.shape(self.logical(control.visible).inset(-3), theme.outline(theme.PARCHMENT, radius=9, width=2))

    def _tooltip_subject(self) -> tuple[pygame.Rect, Hint, Control | None] | None:
        if self._pressed:
            return None
        control = self._keyboard_control() or self._control_at(self.host.input.pointer)
        if control and (control.tooltip or control.disabled or control.key):
            return control.visible, control.tooltip, control
        cut = (text for text in self.texts if text.cut and text.rect.collidepoint(self.host.input.pointer))
        return next(((text.rect, text.text[:600], None) for text in cut), None)

    def _draw_tooltip(self) -> None:
        self.tooltip_texts, self.tooltip_due = [], None
        anchor, hint, control = self._tooltip_subject() or (None, None, None)
        if anchor != self._tooltip_anchor:
            self._tooltip_anchor, self._tooltip_since = anchor, self.host.now
        if not anchor:
            return
        if self.host.now < self._tooltip_since + TOOLTIP_DELAY:
            self.tooltip_due = self._tooltip_since + TOOLTIP_DELAY
            return
        keys = self.host.keys.labels(control.key) if control and control.key else ""
        hint = hint() if callable(hint) else hint
        if not isinstance(hint, Tooltip):
            title = control.label if control and (keys or hint == control.label) else ""
            hint = Tooltip(title, [hint] if hint and hint != title else [])
        screen_texts, self.texts = self.texts, []
        shown = hint, keys, control.disabled if control else ""
        self.keep("tooltip", self.logical(anchor), lambda ui, box: draw_tooltip(ui, box, *shown), shown)
        self.tooltip_texts, self.texts = [record.text for record in self.texts], screen_texts
