import pytest

from game.content.campaigns import load_campaign
from game.content.scenario import path_of
from game.difficulty import BRUTAL, HARD, NORMAL
from game.storage.attempts import list_attempts
from game.storage.progress import best_presets
from game.storage.replays import list_replays
from game.storage.settings import load_settings
from game.ui.parts.line_plot import round_ceiling, time_marks
from game.ui.parts.rematch import RematchDialog
from game.ui.replays.viewer import ReplayViewer
from game.ui.result.screen import ResultScreen
from tests.support.battles import HANNIBAL
from tests.ui.aftermath.small_wars import (
    WAVE_TICK,
    battle_match,
    campaign,
    field,
    loaded,
    opened,
    played,
    result_of,
    show,
    sortie,
    troops,
)


def test_a_victory_says_why_and_what_each_seat_was_handed(tmp_path):
    scenario = sortie(tmp_path)
    with result_of(played(scenario, "hard")) as driver:
        assert driver.shows("Victory Objective met: Survive for 0:06")
        assert driver.shows("Hard 6 (+2) 150 (+50) 3 (+1)")
        assert driver.shows("not scaled 4")
        assert "Waves: 3 against 2 at Normal" in driver.tooltip("Rome II")
        assert "3 troops (2 at Normal)" in driver.tooltip(f"moment/{WAVE_TICK}")
    assert len(list_replays()) == len(list_attempts(scenario)) == 1


def test_a_long_objective_is_given_whole(tmp_path):
    words = "Hold the meadow, the mill and both of the bridges until the legion has come up."
    goal = {"type": "survive_duration", "duration": 1, "description": words}
    with result_of(played(sortie(tmp_path, victory_conditions=[goal]), "normal")) as driver:
        assert driver.shows(f"Objective met: {words}")
        assert not [text.text for text in driver.ui.texts if text.cut]


def test_a_victory_that_an_event_gives_is_not_called_an_objective(tmp_path):
    relief = {"trigger": {"type": "timer", "time": 1}, "actions": [{"type": "victory", "text": "Relief has come."}]}
    with result_of(played(sortie(tmp_path, events=[relief]), "normal")) as driver:
        assert driver.shows("Victory Relief has come.")


def test_a_shortfall_is_not_shown_as_a_full_bonus(tmp_path):
    with result_of(played(sortie(tmp_path, map_keys={"max_troops_per_player": 5}), "brutal")) as driver:
        assert driver.shows("5 (+1) 3 short")
        assert "3 over the cap" in driver.tooltip("Rome II")


def test_the_mission_has_the_last_word(tmp_path):
    line = {"trigger": {"type": "mission_defeat"}, "speaker": HANNIBAL, "text": "Go home, Roman."}
    with result_of(played(sortie(tmp_path, commander_messages=[line]), falling=[1])) as driver:
        assert driver.shows("Defeat")
        assert driver.shows("HANNIBAL Go home, Roman.")


@pytest.mark.parametrize(
    ("falling", "teams", "headline"),
    [([1, 3], {}, "Carthage wins"), ([1, 2], {}, "Rome III wins"), ([3], {1: 4, 2: 4}, "Team 4 wins")],
)
def test_an_observed_match_names_its_winner(tmp_path, falling, teams, headline):
    with result_of(played(field(tmp_path), observe=True, falling=falling, teams=teams)) as driver:
        assert headline in driver.texts()


def test_earlier_attempts_are_laid_over_in_dashes_of_their_own(tmp_path):
    with result_of(played(sortie(tmp_path), "easy")) as driver:
        assert driver.shows("None yet")
        edited = sortie(tmp_path, title="The Sortie, revised")
        for preset in ("brutal", "hard", "normal", "normal"):
            show(driver, ResultScreen(played(edited, preset)))

        def enemy_at_the_start():
            curves, _ = driver.screen.attempts.curves(None)
            enemies = [curve for curve in curves if curve.name != "Rome I"]
            assert len({curve.dashes for curve in enemies}) == len(enemies)
            return {curve.mark: curve.at(0, "troops") for curve in enemies}

        assert enemy_at_the_start() == {"2": 4, "B": 6}
        for letter in "ACD":
            driver.click(f"Attempt {letter}")
        assert enemy_at_the_start() == {"2": 4, "A": 4, "C": 8, "D": 3}
        driver.click("Attempt A")
        assert enemy_at_the_start() == {"2": 4, "C": 8, "D": 3}
        driver.wheel(-3, "Attempt D")
        assert driver.texts().count("before the file was edited") == 1


def test_the_graph_is_read_by_keyboard_and_opens_the_replay_there(tmp_path):
    with result_of(played(sortie(tmp_path), note="Too quiet")) as driver:
        driver.click("Graph")
        assert isinstance(driver.screen, ResultScreen)
        driver.move((0, 0))
        driver.press("tab")
        while driver.ui.focused != "Graph":
            driver.press("tab")
        driver.press("down")
        assert driver.shows("Too quiet")
        driver.press("down", "return")
        assert isinstance(loaded(driver), ReplayViewer)
        assert driver.screen.playback.match.tick == WAVE_TICK


def test_play_again_keeps_the_presets_and_leaves_the_result_behind(tmp_path):
    with result_of(played(sortie(tmp_path), "hard")) as driver:
        driver.click("Play again")
        match = battle_match(driver)
        assert (troops(match, 2), len(driver.app.screens)) == (6, 2)
        assert match.launch.seed != 1
    assert load_settings()[0].difficulty is NORMAL


def test_a_missions_rematch_keeps_the_seed_and_takes_the_card(tmp_path):
    with result_of(played(sortie(tmp_path), "hard", seed=77, presets={2: "easy"})) as driver:
        driver.click("Same seed, other presets")
        driver.press("right")
        assert driver.shows("8 was 3 200 was 80 4 was 2")
        driver.press("return")
        match = battle_match(driver)
        assert (match.launch.seed, match.baseline, troops(match, 2), troops(match, 1)) == (77, BRUTAL, 8, 4)
    assert load_settings()[0].difficulty is BRUTAL


def test_a_skirmishs_rematch_has_a_chip_for_each_computer(tmp_path):
    with result_of(played(field(tmp_path), "hard", seed=9, falling=[1])) as driver:
        driver.click("Same seed, other presets")
        assert "Seat 1 difficulty" not in driver.labels()
        driver.click("Seat 3 difficulty")
        driver.click("Start rematch")
        match = battle_match(driver)
        assert (match.launch.seed, [troops(match, owner) for owner in (1, 2, 3)]) == (9, [3, 4, 5])
    assert load_settings()[0].difficulty is NORMAL


def test_a_tutorial_stays_normal(tmp_path):
    match, launches = played(sortie(tmp_path, tutorial=True), seconds=1).match, []
    with opened(RematchDialog(match.scenario, match.launch, launches.append)) as driver:
        driver.app.change_settings(difficulty=HARD)
        assert sorted(driver.labels()) == ["Cancel", "Start rematch"]
        driver.press("right", "right", "return")
    assert launches == [match.launch]
    assert load_settings()[0].difficulty is HARD


def test_the_replay_is_kept_under_a_name(tmp_path):
    with result_of(played(sortie(tmp_path))) as driver:
        driver.click("Keep replay")
        driver.type("Моя победа")
        driver.press("return")
        assert driver.shows("Replay kept")
    assert [replay.title for replay in list_replays()] == ["Моя победа"]


def test_a_campaign_win_shows_its_outro_and_opens_the_next_mission(tmp_path):
    scenario, war = campaign(tmp_path)
    with result_of(played(scenario, "hard", campaign=war)) as driver:
        for words in ("The ford is ours.", "1 OF 2 MISSIONS WON", "Next: The Sequel"):
            assert driver.shows(words)
        driver.click("The forces")
        assert "Graph" in driver.labels()
    assert best_presets(load_campaign(path_of(war))) == {scenario.reference: HARD}


@pytest.mark.parametrize(("how", "words"), [({"stand_in": True}, "does not count"), ({"falling": [1]}, "Defeat")])
def test_neither_the_stand_ins_win_nor_a_defeat_counts(tmp_path, how, words):
    scenario, war = campaign(tmp_path)
    with result_of(played(scenario, campaign=war, **how)) as driver:
        assert driver.shows(words)
    assert best_presets(load_campaign(path_of(war))) == {}


def test_a_storage_failure_is_a_message_and_can_be_tried_again(tmp_path, home):
    scenario, war = campaign(tmp_path)
    recording = played(scenario, campaign=war)
    home.write_text("a file where the folder should be")
    with result_of(recording) as driver:
        assert driver.shows("This result was not fully stored")
        driver.click("Cancel")
        driver.click("Watch replay")
        assert driver.shows("There is no replay to watch")
        show(driver, ResultScreen(recording))
        home.unlink()
        driver.click("Try again")
        assert driver.shows("1 OF 2 MISSIONS WON")
    assert len(list_replays()) == len(list_attempts(scenario)) == 1


def test_axes_end_on_round_numbers():
    assert [round_ceiling(value) for value in (0, 10, 11, 81, 1450)] == [10, 10, 12, 100, 1600]
    assert list(time_marks(328, 6)) == [0, 60, 120, 180, 240, 300]
    assert list(time_marks(30_000, 3)) == [0, 10_800, 21_600]
