from game.difficulty import BRUTAL, HARD
from game.sim.orders import Order
from game.storage.playback import Playback, verify_replay
from game.storage.replays import list_replays
from game.storage.saves import load_match, save_match
from game.storage.settings import load_settings
from game.ui.replays.screen import ReplaysScreen
from game.ui.replays.viewer import ReplayViewer
from tests.support.stored import with_header
from tests.ui.aftermath.small_wars import (
    END_TICK,
    WAVE_TICK,
    battle_match,
    field,
    loaded,
    opened,
    played,
    result_of,
    sortie,
    troops,
)


def watching(recording):
    """The viewer, paused at the start."""
    driver = opened(ReplayViewer(Playback(recording.keep())))
    driver.act("pause")
    return driver


def shown(driver):
    return driver.screen.stage.match


def along_timeline(driver, share):
    track = driver.control("Timeline").rect.inflate(-20, 0)
    return track.x + track.width * share, track.bottom - 8


def test_a_replay_on_hard_plays_on_hard_whatever_the_menus_remember(tmp_path):
    played(sortie(tmp_path), "hard", note="Hold here").keep()
    with opened(ReplaysScreen()) as driver:
        driver.app.change_settings(difficulty=BRUTAL)
        assert driver.shows("Result Victory")
        assert driver.shows("Hold here")
        driver.press("return")
        assert isinstance(loaded(driver), ReplayViewer)
        assert (shown(driver).baseline, troops(shown(driver), 2)) == (HARD, 6)
        driver.press("escape")
        assert isinstance(driver.screen, ReplaysScreen)
    assert load_settings()[0].difficulty is BRUTAL


def test_naming_deleting_and_a_damaged_file(tmp_path):
    path = played(sortie(tmp_path)).keep()
    path.with_name("torn.replay").write_bytes(path.read_bytes()[:200])
    with opened(ReplaysScreen()) as driver:
        driver.click("Name")
        driver.type("Η νίκη")
        driver.press("return")
        assert driver.shows("Kept For good")
        driver.double_click("torn.replay")
        loaded(driver)
        assert driver.shows("damaged")
        driver.press("escape", "delete", "escape")
        assert [replay.title for replay in list_replays()] == ["Η νίκη", "torn.replay"]
        driver.click("Delete")
        driver.click("Delete")
        assert [replay.title for replay in list_replays()] == ["Η νίκη"]


def test_seeking_by_mouse_and_keyboard_meets_the_recorded_digests(tmp_path):
    scenario = sortie(tmp_path, seconds=40)
    recording = played(scenario, note="Look left")
    halfway = played(scenario, seconds=20).match.digest()
    with watching(recording) as driver:
        driver.click(along_timeline(driver, 0.9))
        assert abs(shown(driver).tick - 360) <= 1
        driver.drag(along_timeline(driver, 0.9), along_timeline(driver, -0.2))
        assert shown(driver).tick == 0
        driver.act("skip_ahead")
        driver.act("skip_ahead")
        assert shown(driver).digest() == halfway
        driver.click(f"moment/{WAVE_TICK}")
        assert shown(driver).tick == WAVE_TICK
        while not (driver.ui.focused == "Timeline" and driver.ui.focus_visible):
            driver.press("tab")
        driver.press("up")
        assert shown(driver).tick == 10
        assert driver.shows("Look left")
        driver.press("end")
        assert shown(driver).digest() == recording.match.digest()
        driver.press("left", "left")
        assert shown(driver).digest() == halfway


def test_pause_speed_views_and_starting_again(tmp_path):
    with watching(played(sortie(tmp_path))) as driver:
        driver.step(seconds=1)
        assert shown(driver).tick == 0
        driver.click("Faster")
        assert driver.shows("1.5×")
        assert driver.screen.stage.viewer is None
        driver.click("seat/2")
        assert driver.screen.stage.viewer == shown(driver).world.state.owners[2].side
        driver.act("pause")
        while shown(driver).tick < END_TICK:
            driver.step(seconds=2)
        assert driver.shows("Victory. Survive for 0:06")
        assert "decided" in driver.control("Take over").disabled
        driver.act("pause")
        assert shown(driver).tick < WAVE_TICK


def test_taking_over_from_the_stand_in_leaves_the_result_behind(tmp_path):
    with result_of(played(sortie(tmp_path), "hard", stand_in=True)) as driver:
        driver.click(f"moment/{WAVE_TICK}")
        loaded(driver)
        driver.act("pause")
        tick = shown(driver).tick
        driver.click("Take over")
        driver.press("return")
        match = battle_match(driver)
        assert (match.tick, match.baseline, troops(match, 2), match.stand_in) == (tick, HARD, 9, False)
        assert len(driver.app.screens) == 2


def test_a_computers_seat_can_be_taken_over_and_the_match_saved_and_replayed(tmp_path):
    with watching(played(field(tmp_path), "hard", seconds=4, observe=True, falling=[1])) as driver:
        driver.act("skip_ahead")
        driver.click("Take over")
        assert "Rome I" not in driver.labels()
        driver.press("down", "return")
        match = battle_match(driver)
        assert (match.human, match.stand_in, match.world.state.owners[2].automatic, match.presets[3]) == (
            3,
            False,
            True,
            HARD,
        )
        driver.screen.recording.run(1)
        save_match(match, "Mine now")
        assert load_match("Mine now").match.human == 3
        assert verify_replay(driver.screen.recording.keep()).first_difference is None
        driver.screen.recording.submit(Order("resign", 3))
        driver.screen.recording.run(1)
        driver.press("escape")
        driver.click("Play again")
        again = battle_match(driver)
        assert (again.human, troops(again, 2), troops(again, 3)) == (3, 4, 3)


def test_a_replay_from_another_version_says_so(tmp_path):
    path = played(sortie(tmp_path)).keep()
    path.write_bytes(with_header(path.read_bytes(), simulation=1))
    with opened(ReplayViewer(Playback(path))) as driver:
        assert "recorded by another version" in " ".join(driver.toasts())
        assert driver.shows("Other version")


def test_f3_shows_the_ledger_of_the_moment_being_watched(tmp_path):
    path = played(sortie(tmp_path), "hard", seconds=2).keep()
    with opened(ReplayViewer(Playback(path))) as driver:
        assert not driver.shows("Arrived")
        driver.press("f3")
        assert driver.shows("Normal Asked Arrived") and "Stand-in" not in driver.labels()
