"""The ways into a battle. The simulation is imported late, so that the menus open at once."""

import gc
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from game.content.launch import Launch
from game.content.scenario import Scenario
from game.ui.screen import Screen
from game.ui.screens.loading import LoadingScreen, Progress

if TYPE_CHECKING:
    from game.match import Match
    from game.ui.app import App


def start_match(app: "App", scenario: Scenario, launch: Launch) -> None:
    """Pushes a loading screen, which becomes the battle. It never touches the remembered default.

    A battle that is already on the stack is left, with every screen above it, only once the new one is ready.
    """

    def work(loading: Screen) -> Progress:
        yield 0.02, "Sounding the muster"
        from game.match import Match
        from game.terrain.shaping import build_ground

        yield 0.15, "Surveying the ground"
        ground = build_ground(scenario)
        yield 0.3, "Deploying the armies"
        match = Match.start(scenario, launch, ground)
        yield from _open_battle(loading, match, _load_warnings(scenario))

    app.push(_loading_screen(scenario, work))


def resume_match(app: "App", match: "Match", warnings: Iterable[str] = ()) -> None:
    """As `start_match`, for a match that was loaded or taken over. One that has begun opens paused."""
    app.push(_loading_screen(match.scenario, lambda loading: _open_battle(loading, match, list(warnings))))


def _loading_screen(scenario: Scenario, work: Callable[[Screen], Progress]) -> LoadingScreen:
    summary = scenario.mission.summary if scenario.mission else scenario.map.description
    return LoadingScreen(scenario.title, work, summary)


def _load_warnings(scenario: Scenario) -> list[str]:
    if not scenario.warnings:
        return []
    first, more = scenario.warnings[0], len(scenario.warnings) - 1
    words = ": ".join(filter(None, ["Warning", first.where, first.cause]))
    return [f"{words} (and {more} more; the check command lists them)" if more else words]


def _open_battle(loading: Screen, match: "Match", warnings: list[str]) -> Progress:
    yield 0.4, "Painting the field"
    from game.ui.battle.screen import BattleScreen
    from game.ui.battle.stage import Stage

    app = loading.app
    stage = Stage(app, match)
    earlier = next((screen for screen in app.screens if isinstance(screen, BattleScreen)), None)
    if earlier and match.tick and earlier.match.launch == match.launch:
        stage.camera.set_zoom(earlier.stage.camera.zoom)
        stage.camera.look_at(earlier.stage.camera.x, earlier.stage.camera.z)
    for share in stage.warm_up():
        yield 0.4 + 0.6 * share, "Painting the field"
    battle = BattleScreen(stage, warnings)
    app.pop_to(earlier or loading)
    app.replace(battle)
    _spare_the_collector()


def _spare_the_collector() -> None:
    """A full collection would hold up several frames, so what is loaded by now is left out until the next battle."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
