"""Frames of the side-by-side screen at 1920×1080, with four panes and the camera following the action."""

from collections.abc import Iterator

import numpy as np

from game.content.launch import Launch
from game.content.scenario import Scenario, load_scenario
from game.difficulty import BRUTAL
from game.paths import bundled_root
from game.ui.app import FRAME_RATE
from game.ui.side_by_side.lineup import Lineup
from game.ui.side_by_side.screen import watch_side_by_side
from tests.benchmark.frames import open_window, smooth
from tests.benchmark.measuring import LARGE, NO_SAMPLES, Figure, cpu_seconds, large_sample
from tests.support.side_by_side import first_big_clash, skip_to, wait_for_panes

SECONDS = 10


def side_by_side() -> Iterator[Figure]:
    yield _first_clash("`hold_the_ford`", load_scenario(bundled_root() / "missions" / "hold_the_ford.json"))
    path = large_sample()
    yield _first_clash(LARGE, load_scenario(path)) if path else NO_SAMPLES


def _first_clash(name: str, scenario: Scenario) -> Figure:
    app = open_window()
    watch_side_by_side(app, Lineup(scenario, Launch.of(scenario)))
    screen = wait_for_panes(app)
    skip_to(screen, first_big_clash(screen, BRUTAL)[0], lead_seconds=6)
    costs = np.array([cpu_seconds(app.step) for _ in range((SECONDS + 1) * FRAME_RATE)])[FRAME_RATE:] * 1000
    assert len(screen.stage.playing) == len(screen.stage.panes), "a match ended while it was being measured"
    app.close()
    return smooth(f"four presets side by side at {screen.stage.pace.speed}×, {name}", costs, 95)
