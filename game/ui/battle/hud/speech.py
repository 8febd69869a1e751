"""What commanders and the narrator say, one message at a time."""

from functools import partial

from game.content.colours import NEUTRAL_COLOUR, Colour
from game.mission.state import Message
from game.rules.ruleset import Ruleset
from game.ui import theme
from game.ui.viewport.stage import Stage
from game.ui.widgets import Box, Ui

_PORTRAIT, _PADDING, _BUTTON = 40, 7, 18
_MOST_LINES = 10
_MOST_HASTE = 4
_TEXT = theme.BODY._replace(size=13.5)


def speaker_name(rules: Ruleset, message: Message) -> str:
    return (message.name or rules.troops[message.speaker].name) if message.speaker in rules.troops else ""


class Speech:
    """A message stays for its time by the clock on the wall. While others wait it keeps the game's pace instead,
    so that a fast game is not told old news; the log keeps them all."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._messages = stage, stage.match.script.state.messages
        self._next = len(self._messages) if stage.match.tick else 0
        self._age = 0.0
        self._colours: dict[int, Colour] = {}

    @property
    def current(self) -> Message | None:
        return self._messages[self._next] if self._next < len(self._messages) else None

    def update(self, seconds: float) -> None:
        if message := self.current:
            others_wait = self._next + 1 < len(self._messages)
            self._age += seconds * (min(max(self._stage.pace.speed, 1), _MOST_HASTE) if others_wait else 1)
            if self._age > message.seconds:
                self._dismiss()

    def _dismiss(self) -> None:
        self._next, self._age = self._next + 1, 0

    def draw(self, ui: Ui, column: Box) -> None:
        """Cuts its room from the top of the column."""
        if message := self.current:
            ui.keep("speech", column, partial(self._draw, message), (message, self._next))

    def _draw(self, message: Message, ui: Ui, column: Box) -> None:
        rules = self._stage.view.rules
        name = speaker_name(rules, message)
        width = column.width - 2 * _PADDING - (_PORTRAIT + 8 if name else _BUTTON + 6)
        height = min(ui.text_height(message.text, width, _TEXT), _MOST_LINES * _TEXT.line_height)
        height = max(height + _BUTTON, _PORTRAIT) if name else max(height, _BUTTON)
        with ui.card(column.cut_top(height + 2 * _PADDING, gap=5), padding=_PADDING) as inside:
            if ui.icon_button(inside.copy().cut_right(_BUTTON).cut_top(_BUTTON), "cross", "Dismiss"):
                self._dismiss()
            if name:
                frame, kind = inside.cut_left(_PORTRAIT, gap=8).cut_top(_PORTRAIT), rules.troops[message.speaker]
                looks = kind.looks, rules.nation_of(kind).looks, self._colour(kind.index)
                ui.image(frame, self._stage.picture.squads.portrait(*looks, ui.pixels(frame).width))
                ui.shape(frame.inset(-1), theme.outline(theme.GOLD, 2))
                ui.text(inside.cut_top(_BUTTON).cut_left(width - _BUTTON - 4), name, theme.SMALL_STRONG, theme.GOLD)
            ui.paragraph(Box(inside.x, inside.y, width, inside.height), message.text, _TEXT)

    def _colour(self, kind: int) -> Colour:
        """Kept, as a commander may have a last word to say after he has fallen."""
        view = self._stage.match.view(None)
        for slot in view.troops.owner[view.troops.kind == kind][:1].tolist():
            self._colours[kind] = view.owners[slot].colour
        return self._colours.get(kind, NEUTRAL_COLOUR)
