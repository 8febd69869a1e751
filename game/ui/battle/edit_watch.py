"""Edit and retry: notices when the scenario's files change on disk."""

from collections.abc import Callable

from game.content.scenario import Scenario, Source, scenario_from
from game.documents.errors import ContentError
from game.ui import theme
from game.ui.widgets import Box, Ui

POLL_SECONDS = 1.0
_MOST_LINES = 6


class EditWatch:
    def __init__(self, scenario: Scenario) -> None:
        self._playing = scenario
        self._paths = [] if scenario.blind else [source.path for source in scenario.files]
        self._stamps = self._stamp()
        self._polled_at = 0.0
        self.edited: Scenario | None = None
        self.errors: list[str] = []

    def _stamp(self) -> list[tuple[int, int] | None]:
        stamps: list[tuple[int, int] | None] = []
        for path in self._paths:
            try:
                found = path.stat()
                stamps.append((found.st_mtime_ns, found.st_size))
            except (OSError, ValueError):
                stamps.append(None)
        return stamps

    def poll(self, now: float) -> None:
        if now - self._polled_at < POLL_SECONDS / 2:
            return
        self._polled_at, stamps = now, self._stamp()
        if stamps == self._stamps:
            return
        self._stamps, self.edited, self.errors = stamps, None, []
        try:
            override = self._playing.override and Source.read(self._playing.override.path)
            scenario = scenario_from(Source.read(self._paths[0]), override=override)
        except ContentError as error:
            self.errors = str(error).replace(f"{self._paths[0]}: ", "").splitlines()
            return
        if scenario.fingerprint != self._playing.fingerprint:
            self.edited = scenario
        if (paths := [source.path for source in scenario.files]) != self._paths:
            self._paths = paths
            self._stamps = self._stamp()

    def draw(self, ui: Ui, column: Box, restart: Callable[[Scenario], object]) -> None:
        """Cuts its room from the top of the column."""
        if not self.edited and not self.errors:
            return
        text = "\n".join(self.errors[:_MOST_LINES]) or "Restart on the new version, with the same seed and presets?"
        height = min(ui.text_height(text, column.width - 24, theme.SMALL), _MOST_LINES * theme.SMALL.line_height)
        colour = theme.BAD if self.errors else theme.GOLD
        title = "The edited file has errors; this match goes on" if self.errors else "The scenario's file has changed"
        with ui.card(column.cut_top(height + 88, gap=8), theme.POPUP._replace(border=colour), padding=12) as inside:
            ui.text(inside.cut_top(22, gap=4), title, theme.STRONG, colour)
            buttons = inside.cut_bottom(30)
            ui.paragraph(inside, text, theme.SMALL)
            if self.edited and ui.button(buttons.cut_right(150, gap=8), "Restart on the edit", selected=True):
                restart(self.edited)
            if ui.button(buttons.cut_right(110), "Keep playing"):
                self.edited, self.errors = None, []
