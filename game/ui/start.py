"""Opens the window. The main menu is always at the bottom of the stack."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from game.storage.notices import hearing_notices
from game.ui import theme
from game.ui.app import App
from game.ui.main_menu.screen import MainMenu

if TYPE_CHECKING:
    from game.content.launch import Launch
    from game.content.scenario import Scenario, Source
    from game.match import Match
    from game.storage.playback import Playback
    from game.storage.stored_match import Past


def open_window(
    content_dirs: Iterable[Path] = (),
    *,
    override: "Source | None" = None,
    scenario: "Scenario | None" = None,
    launch: "Launch | None" = None,
    match: "Match | None" = None,
    replay: "Playback | None" = None,
    kit: Path | None = None,
    warnings: Iterable[str] = (),
    past: "Past | None" = None,
    editing: bool = False,
    path: Path | None = None,
) -> None:
    """Runs until the player quits: on the main menu, or straight in a battle, a replay, a kit or the editor.

    `warnings` and `past` are a loaded match's, and `path` the file to edit.
    Raises `NoDisplayError` if there is nowhere to open a window.
    """
    app = App(MainMenu(), content_dirs, override=override)
    if scenario and launch:
        app.go.battle(scenario, launch)
    elif match:
        app.go.resumed_battle(match, warnings, past)
    elif kit:
        app.go.playtest(kit)
    elif replay:
        from game.ui.replays.viewer import ReplayViewer

        app.push(ReplayViewer(replay))
    elif editing:
        app.go.editor(path)
    else:
        app.go.unsaved_work()
    with hearing_notices(lambda words: app.toast(words, theme.WARNING)):
        app.run()
