"""The ways into a battle. The simulation is imported late, so that the menus open at once."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from game.documents.errors import Problem
from game.ui.shell.loading import LoadingScreen, Progress, spare_the_collector
from game.ui.shell.screen import Screen, Shell

if TYPE_CHECKING:
    from game.content.launch import Launch
    from game.content.scenario import Scenario
    from game.match import Match
    from game.storage.stored_match import Past
    from game.ui.viewport.stage import Stage

MOST_WARNINGS = 3
TUTORIAL = "bundled:missions/first_muster.json"


def start_match(app: Shell, scenario: "Scenario", launch: "Launch") -> None:
    """Pushes a loading screen, which becomes the battle. It never touches the remembered default.

    A battle or a result that is on the stack is left, with every screen above it, only once the new one is ready.
    """

    def work(loading: Screen) -> Progress:
        yield 0.02, "Sounding the muster"
        from game.match import Match
        from game.playtest.slips import all_warnings
        from game.terrain.shaping import build_ground

        yield 0.15, "Surveying the ground"
        ground = build_ground(scenario)
        yield 0.3, "Deploying the armies"
        match = Match.start(scenario, launch, ground)
        yield from _open_battle(loading, match, _in_short(all_warnings(scenario, ground)))

    app.push(loading_screen(scenario, work))


def start_tutorial(app: Shell) -> None:
    from game.content.launch import Launch, fresh_seed
    from game.content.scenario import Source, locate, scenario_from

    scenario = scenario_from(Source.read(locate(TUTORIAL)), override=app.override)
    app.go.battle(scenario, Launch.of(scenario, seed=fresh_seed()))


def resume_match(app: Shell, match: "Match", warnings: Iterable[str] = (), past: "Past | None" = None) -> None:
    """As `start_match`, for a match that was loaded or taken over. One that has begun opens paused."""
    app.push(loading_screen(match.scenario, lambda loading: _open_battle(loading, match, list(warnings), past)))


def loading_screen(scenario: "Scenario", work: Callable[[Screen], Progress]) -> LoadingScreen:
    summary = scenario.mission.summary if scenario.mission else scenario.map.description
    return LoadingScreen(scenario.title, work, summary)


def _in_short(warnings: list[Problem]) -> list[str]:
    shown = [": ".join(filter(None, ["Warning", each.where, each.cause])) for each in warnings[:MOST_WARNINGS]]
    if more := len(warnings) - len(shown):
        shown[-1] += f" (And {more} more; the check command lists them.)"
    return shown


def _open_battle(loading: Screen, match: "Match", warnings: list[str], past: "Past | None" = None) -> Progress:
    yield 0.4, "Painting the field"
    from game.ui.battle.screen import BattleScreen

    yield from take_the_field(loading, match, lambda stage: BattleScreen(stage, warnings, past))


def take_the_field(loading: Screen, match: "Match", screen_for: Callable[["Stage"], Screen]) -> Progress:
    """The last of a loading screen's work, which it then gives way to."""
    from game.ui.viewport.stage import Stage

    app = loading.app
    stage = Stage(app, match)
    earlier = next((screen for screen in app.screens if screen.gives_way_to_a_battle), None)
    if match.camera:
        x, z, zoom = match.camera
        stage.camera.set_zoom(zoom)
        stage.camera.look_at(x, z)
    for share in stage.warm_up():
        yield 0.4 + 0.6 * share, "Painting the field"
    battle = screen_for(stage)
    app.pop_to(earlier or loading)
    app.replace(battle)
    spare_the_collector()
