"""A text field whose value counts when it is left, so that half a number is never an edit."""

from collections.abc import Callable
from dataclasses import dataclass

from game.ui import theme
from game.ui.widgets import Box, Ui
from game.ui.widgets.records import Hint

LONGEST_TEXT = 4000
_STYLE = theme.BODY._replace(size=14)


@dataclass
class _Typing:
    id: str
    before: str
    text: str
    enter: Callable[[str], object]
    fresh: bool = True
    """The click that gave it the focus selects all of it, and is not over yet."""


class Entries:
    """One screen's fields. Call `watch` before they are drawn."""

    def __init__(self) -> None:
        self._typing: _Typing | None = None

    @property
    def typing(self) -> bool:
        return self._typing is not None

    def watch(self, ui: Ui) -> None:
        if self._typing and (ui.focused != self._typing.id or (ui.delivery and ui.delivery.id != self._typing.id)):
            self.finish(ui)

    def finish(self, ui: Ui, keep: bool = True) -> None:
        typing, self._typing = self._typing, None
        if typing and ui.focused == typing.id:
            ui.focused, ui.focus_visible = None, False
        if typing and keep and typing.text != typing.before:
            typing.enter(typing.text)

    def field(
        self,
        ui: Ui,
        box: Box,
        label: str,
        id: str,
        text: str,
        enter: Callable[[str], object],
        placeholder: str = "",
        tooltip: Hint = None,
    ) -> None:
        """`enter` is given the text when the field is left with a change."""
        if ui.focused == id and self._typing is None:
            self._typing = _Typing(id, text, text, enter)
            ui.select_text(id, len(text))
        typing = self._typing if self._typing and self._typing.id == id else None
        most = max(LONGEST_TEXT, len(text))
        shown = typing.text if typing else text
        shown = ui.text_field(
            box, label, shown, placeholder=placeholder, max_length=most, style=_STYLE, tooltip=tooltip, id=id
        )
        if typing:
            keyed = ui.delivery and (ui.delivery.key or ui.delivery.typed)
            if typing.fresh and not keyed:
                ui.select_text(id, len(shown))
            typing.text, typing.fresh = shown, typing.fresh and ui.dragging
