"""What commanders and the narrator say, one message at a time."""

from game.content.colours import NEUTRAL_COLOUR, Colour
from game.mission.state import Message
from game.rules.ruleset import Ruleset
from game.ui import theme
from game.ui.viewport.stage import Stage
from game.ui.widgets import Box, Ui

_PORTRAIT = 68
_MOST_LINES = 6
_MOST_HASTE = 4
_TEXT = theme.BODY._replace(size=15)


def speaker_name(rules: Ruleset, message: Message) -> str:
    return rules.troops[message.speaker].name if message.speaker in rules.troops else ""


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
        if (message := self.current) is None:
            return
        name = speaker_name(self._stage.view.rules, message)
        width = column.width - 20 - 30 - (_PORTRAIT + 12) * bool(name)
        height = min(ui.text_height(message.text, width, _TEXT), _MOST_LINES * _TEXT.line_height)
        height = max(height + 24, _PORTRAIT) if name else max(height, 22)
        inside = ui.panel(column.cut_top(height + 20, gap=8), theme.HUD, padding=10)
        if ui.icon_button(inside.cut_right(22, gap=8).cut_top(22), "cross", "Dismiss"):
            self._dismiss()
        if name:
            frame, kind = (
                inside.cut_left(_PORTRAIT, gap=12).cut_top(_PORTRAIT),
                self._stage.view.rules.troops[message.speaker],
            )
            size = ui.pixels(frame).width
            ui.image(
                frame,
                self._stage.picture.squads.portrait(
                    kind.looks, self._stage.view.rules.nation_of(kind).looks, self._colour(kind.index), size
                ),
            )
            ui.shape(frame.inset(-1), theme.outline(theme.GOLD, 2))
            ui.text(inside.cut_top(22, gap=2), name, theme.SUBHEADING, theme.GOLD)
        ui.paragraph(inside, message.text, _TEXT)

    def _colour(self, kind: int) -> Colour:
        """Kept, as a commander may have a last word to say after he has fallen."""
        view = self._stage.match.view(None)
        for slot in view.troops.owner[view.troops.kind == kind][:1].tolist():
            self._colours[kind] = view.owners[slot].colour
        return self._colours.get(kind, NEUTRAL_COLOUR)
