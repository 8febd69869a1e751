import pytest

from game.content.launch import Launch
from game.match import Match
from game.sim.units import units
from game.storage.playback import Playback
from game.storage.recording import Recording
from game.storage.saves import save_match
from game.ui.parts.moments import LEAD
from game.ui.replays.viewer import ReplayViewer
from game.ui.result.screen import ResultScreen
from game.ui.saves.screen import LoadScreen
from tests.support.battles import group, wave
from tests.ui.aftermath.small_wars import battle_match, loaded, opened, played, result_of, sortie


def ambush(folder, saves=()):
    """Two spearmen take a camp, and at 0:16 are overrun there. It is saved after each of these seconds."""
    scenario = sortie(
        folder,
        600,
        {"grid": {"width": 90, "height": 70}, "spawns": [{"type": "barracks", "x": 58, "z": 34}]},
        player_setup={"starting_units": [group("spearman", 2, 62, 34)]},
        ai_setups=[{"waves": [wave(68, 34, 16, swordsman=7)]}],
        defeat_conditions=[{"type": "lose_all_units"}],
    )
    recording = Recording(Match.start(scenario, Launch.of(scenario)))
    for seconds in saves:
        recording.run(seconds - recording.match.seconds)
        save_match(recording.match, f"At {seconds}", past=recording.past())
    recording.run(120)
    return recording


def test_a_defeat_says_what_it_turned_on_and_leads_to_that_time_and_place(tmp_path):
    recording = ambush(tmp_path)
    (fight,) = recording.chronicle.fights
    with result_of(recording) as driver:
        assert driver.shows("from which your army never recovered") and driver.shows("outnumbered 7 squads to 2")
        assert driver.shows("Rome I lost 2 squads Spearmen ×2")
        assert driver.layout_faults() == driver.unreachable_by_tab() == []
        driver.click("Watch the fight")
        viewer = loaded(driver)
        assert viewer.playback.match.tick == fight.joined - LEAD
        driver.step(3)
        assert (viewer.stage.camera.x, viewer.stage.camera.z) == pytest.approx(fight.place, abs=units(1))


def test_load_offers_the_last_save_from_before_it_turned_and_leaves_the_result(tmp_path):
    recording = ambush(tmp_path, saves=(2, 9, 21))
    save_match(played(sortie(tmp_path, stem="other"), seconds=1).match, "Another battle")
    with result_of(recording) as driver:
        driver.click("Load")
        assert [slot.name for slot in driver.screen.slots] == ["At 21", "At 9", "At 2"]
        assert driver.layout_faults() == []
        driver.press("return")
        assert battle_match(driver).seconds == 9
        assert len(driver.app.screens) == 2


def test_load_says_why_there_is_no_save_and_the_list_can_be_left_again(tmp_path):
    with result_of(played(sortie(tmp_path))) as driver:
        driver.click("The fighting")
        assert driver.shows("It was won on the clock") and driver.shows("There is no fight to tell of.")
        driver.click("Load")
        assert driver.shows("it ended before the first autosave, at 2:00")
        driver.click("All saves")
        assert isinstance(driver.screen, LoadScreen)
        driver.press("escape")
        assert isinstance(driver.screen, ResultScreen)


def test_the_timeline_marks_captures_and_fights_and_goes_to_them(tmp_path):
    with opened(ReplayViewer(Playback(ambush(tmp_path).keep()))) as driver:
        viewer = driver.screen
        driver.click("Pause")
        marks = {moment.kind: moment for moment in viewer.moments}
        assert len({marks[kind].look.icon for kind in ("captured", "wave", "turning")}) == 3
        assert "This decided the battle" in driver.tooltip(marks["turning"].text)
        viewer.stage.look_at(0, 0)
        driver.click("Rome I captured a barracks")
        assert viewer.playback.match.tick == marks["captured"].tick - LEAD
        assert viewer.stage.camera.x == pytest.approx(units(58.5), abs=units(1))
