"""Every screen, crowded and with long names, at the smallest and the largest size."""

import pytest

from game.storage.playback import Playback
from game.storage.replays import name_replay
from game.storage.saves import save_match
from game.ui.screens.replay_viewer import ReplayViewer
from game.ui.screens.replays import ReplaysScreen
from game.ui.screens.result import ResultScreen
from game.ui.screens.saves import LoadScreen, SaveScreen
from tests.ui.aftermath.small_wars import LONG, campaign, field, played, result_of, show

SMALLEST = (1024, 640)


@pytest.mark.parametrize("size", [SMALLEST, (3840, 2160)])
def test_nothing_is_cut_or_out_of_reach(tmp_path, size):
    scenario, war = campaign(tmp_path, outro=LONG * 12, title=LONG)
    mission = played(scenario, "brutal", campaign=war, note=LONG)
    crowded = field(tmp_path, seats=8, name=LONG, starting_resources={"gold": 20_000})
    launch = {"observe": True, "presets": {2: "easy", 3: "brutal"}, "note": LONG}
    skirmish = played(crowded, "hard", falling=range(2, 9), **launch)
    unfinished = played(crowded, "hard", seconds=2, **launch)

    def check(*clicks):
        for label in clicks:
            driver.click(label)
        assert driver.layout_faults(may_shorten=["Битва", "Ζάμας"]) == []
        if size == SMALLEST:
            assert set(driver.unreachable_by_tab()) <= {"Minimap"}  # whose keys are the arrows

    with result_of(mission, size) as driver:
        check()
        check("The battle")
        check("Same seed, other presets")
        driver.app.push(ResultScreen(skirmish))
        show(driver, ResultScreen(skirmish))
        check()
        check("Same seed, other presets")
        for recording in (mission, unfinished):
            save_match(recording.match, f"{recording.match.tick} {LONG}"[:80])
            name_replay(recording.keep(), LONG)
        for screen in (
            LoadScreen(),
            SaveScreen(mission.match),
            ReplaysScreen(),
            ReplayViewer(Playback(unfinished.kept_at)),
        ):
            show(driver, screen)
            check()
        check("Take over")
