"""Opens each screen. They are imported when first wanted, so that the menu opens at once."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from game.storage.drafts import draft_files
from game.ui.battle import launching
from game.ui.main_menu.screen import MainMenu
from game.ui.settings.screen import SettingsScreen
from game.ui.shell.routes import Tuning
from game.ui.shell.screen import Shell

if TYPE_CHECKING:
    from game.content.launch import Launch
    from game.content.scenario import Scenario
    from game.match import Match
    from game.storage.recording import Recording
    from game.storage.saves import Slot
    from game.storage.stored_match import Past
    from game.ui.measure.bench import Bench


class Router:
    def __init__(self, app: Shell) -> None:
        self._app = app
        self._bench: Bench | None = None

    def battle(self, scenario: "Scenario", launch: "Launch") -> None:
        launching.start_match(self._app, scenario, launch)

    def resumed_battle(self, match: "Match", warnings: Iterable[str] = (), past: "Past | None" = None) -> None:
        launching.resume_match(self._app, match, warnings, past)

    def saved_battle(self, slot: "Slot") -> None:
        from game.ui.saves.screen import load_save

        load_save(self._app, slot)

    def result(self, recording: "Recording") -> None:
        from game.ui.result.screen import ResultScreen

        self._app.replace(ResultScreen(recording))

    def replay(self, path: Path, title: str, tick: int = 0, place: tuple[int, int] | None = None) -> None:
        from game.ui.replays.viewer import watch_replay

        watch_replay(self._app, path, title, tick, place)

    def replays(self) -> None:
        from game.ui.replays.screen import ReplaysScreen

        self._app.push(ReplaysScreen())

    def tutorial(self) -> None:
        launching.start_tutorial(self._app)

    def playtest(self, kit: Path) -> None:
        from game.ui.blind.screen import open_kit

        open_kit(self._app, kit)

    def load(self, at_stake: str = "") -> None:
        from game.ui.saves.screen import LoadScreen

        self._app.push(LoadScreen(at_stake))

    def save(self, match: "Match", thumbnail: bytes, store: Callable[[str], "Slot"]) -> None:
        from game.ui.saves.screen import SaveScreen

        self._app.push(SaveScreen(match, thumbnail, store))

    def settings(self) -> None:
        self._app.push(SettingsScreen())

    def campaign(self, path: Path) -> None:
        if isinstance(menu := self._app.top, MainMenu) and menu.lobby.content.add(path):
            menu.browse("campaign")

    def editor(self, path: Path | None = None) -> None:
        from game.ui.browsing.lobby import Lobby
        from game.ui.editor.opening import open_file
        from game.ui.editor.recovery import offer_drafts
        from game.ui.editor.screen import EditorScreen
        from game.ui.editor.start_screen import EditorStart

        if path is None:
            self._app.push(EditorStart(Lobby(self._app.content_dirs)))
        else:
            open_file(self._app, path, lambda work: self._app.push(EditorScreen(work)))
        offer_drafts(self._app, path and path.resolve())

    def unsaved_work(self) -> None:
        if draft_files():
            from game.ui.editor.recovery import offer_drafts

            offer_drafts(self._app)

    def measure(self, scenario: "Scenario", roster: "Launch | None" = None, tuning: Tuning | None = None) -> None:
        from game.ui.measure.bench import Bench
        from game.ui.measure.question import Subject
        from game.ui.measure.screen import MeasureScreen

        self._bench = self._bench or Bench()
        self._app.push(MeasureScreen(self._bench, Subject(scenario, roster), tuning))

    def side_by_side(self, scenario: "Scenario", launch: "Launch") -> None:
        from game.ui.side_by_side.lineup import Lineup
        from game.ui.side_by_side.screen import watch_side_by_side
        from game.ui.side_by_side.setup import SetupDialog

        self._app.push(SetupDialog(Lineup(scenario, launch), lambda lineup: watch_side_by_side(self._app, lineup)))

    def close(self) -> None:
        if self._bench:
            self._bench.close()
