"""Small screens laid over another: a message, a question, and a request for a line of text.

Each leaves the stack before it calls back, so the callback may push or pop as if the dialog had never been there.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.storage.errors import StorageError
from game.ui import theme
from game.ui.shell.screen import Screen
from game.ui.widgets import Box, Ui

_PADDING = 24
_TITLE_HEIGHT = 46
_FOOTER_HEIGHT = 58


def dialog_frame(ui: Ui, title: str, width: float, body_height: float) -> tuple[Box, Box]:
    """Draws a centred, titled panel no larger than the window. Returns its body and its row of buttons."""
    room = ui.bounds.inset(24)
    height = body_height + _TITLE_HEIGHT + _FOOTER_HEIGHT + 2 * _PADDING
    inside = ui.panel(room.centred(min(width, room.width), min(height, room.height)), theme.POPUP, _PADDING)
    header = inside.cut_top(_TITLE_HEIGHT)
    ui.text(header.cut_top(28), title, theme.HEADING)
    ui.rule(header)
    return inside, inside.cut_bottom(_FOOTER_HEIGHT).cut_bottom(40)


class Dialog(Screen):
    overlay = True

    def __init__(self, title: str, text: str) -> None:
        self.title = title
        self.text = text

    def draw_text(self, ui: Ui, extra_height: float = 0) -> tuple[Box, Box]:
        """Draws the frame and the text. Returns the extra room asked for, and the row of buttons."""
        width = 500 if len(self.text) < 240 else 720
        text_height = ui.text_height(self.text, width - 2 * _PADDING) + 2
        body, footer = dialog_frame(ui, self.title, width, text_height + extra_height)
        extra = body.cut_bottom(extra_height)
        ui.scrolling_text(body, "Text", self.text)
        return extra, footer


def _button_box(ui: Ui, footer: Box, label: str) -> Box:
    return footer.cut_right(max(120, ui.text_width(label, theme.STRONG) + 36), gap=10)


class MessageDialog(Dialog):
    gives_way_to_a_drop = True

    def __init__(self, title: str, text: str, on_close: Callable[[], object] | None = None) -> None:
        super().__init__(title, text)
        self.on_close = on_close

    def entered(self) -> None:
        self.ui.focus("Text")

    def draw(self, ui: Ui) -> None:
        _, footer = self.draw_text(ui)
        if ui.button(_button_box(ui, footer, "OK"), "OK", primary=True):
            self.back()

    def back(self) -> None:
        self.app.pop()
        if self.on_close:
            self.on_close()


@contextmanager
def telling_failure(screen: Screen, title: str) -> Iterator[None]:
    """A StorageError ends the block, and becomes a message under this title."""
    try:
        yield
    except StorageError as error:
        screen.app.push(MessageDialog(title, str(error)))


class ConfirmDialog(Dialog):
    """Enter agrees, unless the step is a `danger`: then it must be chosen."""

    def __init__(
        self,
        title: str,
        text: str,
        on_confirm: Callable[[], object],
        confirm: str = "OK",
        *,
        danger: bool = False,
        cancel: str = "Cancel",
    ) -> None:
        super().__init__(title, text)
        self.on_confirm = on_confirm
        self.confirm = confirm
        self.danger = danger
        self.cancel = cancel

    def entered(self) -> None:
        if self.danger:
            self.ui.focus(self.cancel)
            self.ui.focus_visible = True

    def draw(self, ui: Ui) -> None:
        _, footer = self.draw_text(ui)
        confirm_box = _button_box(ui, footer, self.confirm)
        if ui.button(_button_box(ui, footer, self.cancel), self.cancel):
            self.back()
        if ui.button(confirm_box, self.confirm, primary=not self.danger, danger=self.danger):
            self.app.pop()
            self.on_confirm()


class TextDialog(Dialog):
    """Asks for a line of text, and passes it on without outer spaces."""

    def __init__(
        self,
        title: str,
        text: str,
        on_submit: Callable[[str], object],
        value: str = "",
        confirm: str = "OK",
        *,
        max_length: int = 80,
    ) -> None:
        super().__init__(title, text)
        self.on_submit = on_submit
        self.value = value
        self.confirm = confirm
        self.max_length = max_length

    def entered(self) -> None:
        self.ui.focus("Answer")

    def draw(self, ui: Ui) -> None:
        extra, footer = self.draw_text(ui, extra_height=50)
        self.value = ui.text_field(extra.cut_bottom(40), "Answer", self.value, max_length=self.max_length)
        confirm_box = _button_box(ui, footer, self.confirm)
        if ui.button(_button_box(ui, footer, "Cancel"), "Cancel"):
            self.back()
        answer = self.value.strip()
        if ui.button(confirm_box, self.confirm, primary=True, disabled=None if answer else "Type something first."):
            self.app.pop()
            self.on_submit(answer)
