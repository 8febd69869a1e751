import numpy as np
import pygame
import pytest

from game.content.campaigns import load_campaign
from game.content.launch import Launch
from game.content.scenario import load_scenario
from game.match import Match
from game.sim.combat.casualties import collapse
from game.storage.attempts import list_attempts
from game.storage.playback import Playback, verify_replay
from game.storage.progress import best_presets
from game.storage.replays import list_replays
from game.terrain.grid import TILE
from game.ui.browsing.compare_screen import CompareScreen
from game.ui.side_by_side.armies import Armies
from game.ui.viewport.playtest_marks import EXTRA
from tests.support.files import write_campaign
from tests.support.menus import write_skirmish
from tests.support.side_by_side import raid, wait_for_panes

SHORT = [{"type": "survive_duration", "duration": 4}]


def start(menu, *unticked):
    with menu.unpainted():
        menu.go("Compare presets", "Side by side", *unticked)
        menu.click("Start")
        return wait_for_panes(menu.app).stage


@pytest.fixture
def watch(content, open_menu):
    """Opens the raid on every preset but those named, and gives the driver and the stage."""

    def opened(*unticked, **keys):
        raid(content, **keys)
        menu = open_menu()
        with menu.unpainted():
            return menu, start(menu.go("Missions"), *unticked)

    return opened


def play(menu, seconds):
    """At 2×, one tick to a frame."""
    with menu.unpainted():
        menu.step(round(seconds * 10), seconds=0.05001)


def middle(stage, pane):
    return stage.layout.fields[pane].center


def marked(pane):
    return (pygame.surfarray.array3d(pane.surface) == EXTRA).all(axis=2).any()


def test_each_pane_has_its_title_counts_marks_and_waves(watch):
    menu, stage = watch()
    menu.step(seconds=0)
    assert menu.shows("Easy −20% Resources −20% Starting troops −25% Reinforcements")
    assert menu.shows("Brutal +100% Resources") and menu.shows("Extra: a troop above the count")
    assert [marked(pane) for pane in stage.panes] == [False, False, True, True]
    assert menu.shows("4 Bot 10 Enemy 5 Extras")

    play(menu, 3)
    assert [pane.armies.at(None)[1:] for pane in stage.panes] == [(4, 7, 0), (4, 9, 0), (4, 14, 5), (4, 18, 9)]
    assert menu.shows("The raiders 3 troops (4 at Normal)") and menu.shows("4 Bot 18 Enemy 9 Extras")
    assert "The raiders: 8 troops (4 at Normal)" in menu.labels()

    menu.press("space")
    menu.move((stage.layout.columns[0].graph.x + 36, stage.layout.columns[0].graph.y + 80))
    menu.step(seconds=0)
    assert menu.shows("4 Bot 10 Enemy 5 Extras") and not menu.shows("The raiders")

    with menu.unpainted():
        menu.move(middle(stage, 0))
        menu.press("shift+tab", "left")
        assert menu.screen.graphs.cursor == 20 and menu.shows("The raiders 8 troops")
        menu.press("right")
        assert menu.screen.graphs.cursor is None and stage.follower.active


def test_a_bonus_that_is_cut_short_says_so(watch):
    menu, _ = watch("Easy", "Normal", map_keys={"max_troops_per_player": 8})
    assert menu.texts().count("Not as asked") == 1 and menu.shows("Not as asked 2 over the cap")


def test_a_set_piece_in_sight_explains_why_the_panes_look_alike(watch):
    menu, stage = watch("Easy", "Normal", ai_setups=[{"difficulty_scaling": False}])
    assert menu.texts().count("The same on every preset") == 2
    stage.look_at(0, 0)
    menu.step(seconds=0)
    assert not menu.shows("set piece")


def test_the_choice_needs_two_presets_and_a_seed_and_can_be_changed(watch):
    menu, stage = watch("Normal", "Hard")
    assert [pane.preset.name for pane in stage.panes] == ["Easy", "Brutal"]
    with menu.unpainted():
        menu.go("Change", "Easy", "Start")
        assert menu.shows("Choose at least two presets.")
        menu.go("Hard", "Novice", "Seed")
        menu.type("x")
        assert menu.go("Start").shows("A seed is a whole number")
        menu.go("New seed").click("Start")
        panes = wait_for_panes(menu.app).stage.panes
        assert [(pane.preset.name, pane.match.launch.bot) for pane in panes] == [
            ("Hard", "novice"),
            ("Brutal", "novice"),
        ]
        assert panes[0].match.launch.seed == panes[1].match.launch.seed > 1
        menu.press("escape")
    assert isinstance(menu.screen, CompareScreen)
    assert menu.app.settings.difficulty.name == "Normal" and list_replays() == []


def test_the_panes_keep_in_step_when_the_machine_cannot_keep_up(watch, monkeypatch):
    menu, stage = watch()
    monkeypatch.setattr("game.ui.viewport.pacing.FRAME_BUDGET", -1)
    with menu.unpainted():
        menu.press("plus", "plus")
        before = stage.tick
        for frame in range(1, 6):
            menu.step(seconds=0.25)
            assert {pane.match.tick for pane in stage.panes} == {before + frame}
        menu.act("next_wave")
        menu.step(30, seconds=0)
        assert stage.pace.speed == 8 and 20 <= stage.tick <= 22 and not stage.pace.rushing
        menu.press("space")
        paused_at = stage.tick
        menu.step(3, seconds=0.25)
    assert {pane.match.tick for pane in stage.panes} == {paused_at}


def test_a_pane_that_ends_shows_how_while_the_others_play_on(watch):
    menu, stage = watch("Normal", "Hard", victory_conditions=SHORT)
    easy, brutal = (pane.match for pane in stage.panes)
    collapse(brutal.world, brutal.human)
    play(menu, 3)
    assert brutal.outcome == "defeat" and brutal.tick < easy.tick == 30
    assert menu.shows("Defeat at 0:0") and "Take over Brutal" not in menu.ui.controls
    menu.click(middle(stage, 1))
    assert menu.toasts() == ["This match is over."]
    play(menu, 2)
    assert (
        menu.shows("Victory at 0:04") and menu.shows("One seed proves little.") and menu.settle().layout_faults() == []
    )
    assert list_attempts(easy.scenario) == []


def test_the_camera_opens_on_the_extras_follows_the_fight_and_yields_to_a_drag(watch):
    menu, stage = watch("Normal", "Hard")
    camera, (x, y) = stage.camera, middle(stage, 1)
    assert camera.x > 45 * TILE
    play(menu, 8)
    assert camera.x < 20 * TILE and "Show fight" not in menu.labels()

    with menu.unpainted():
        before, zoom = camera.origin, camera.zoom
        menu.drag((x + 200, y), (x - 200, y - 150))
        assert menu.screen.stage is stage and not stage.follower.active
        assert camera.origin == pytest.approx((before[0] - 400, before[1] - 150), abs=3)

        under = camera.to_world(camera.viewport[0] / 2 + 100, camera.viewport[1] / 2)
        menu.wheel(1, at=(x + 100, y))
        assert camera.zoom > zoom
        assert camera.to_screen(*under)[0] == pytest.approx(camera.viewport[0] / 2 + 100, abs=2)

        menu.click("Show fight Brutal")
        assert camera.x < 20 * TILE


def test_a_resize_lays_the_panes_out_again(watch):
    menu, stage = watch()
    for size in ((800, 500), (1300, 700)):
        menu.resize(size)
        fields = stage.layout.fields
        assert menu.layout_faults() == [] and size[0] - 10 < fields[-1].right < size[0]
        assert {pane.surface.size for pane in stage.panes} == {stage.camera.viewport} == {fields[0].size}


def test_a_click_takes_over_from_that_moment_and_leaving_comes_back_to_it(watch):
    menu, stage = watch("Easy", "Normal")
    play(menu, 5)
    pane = stage.panes[1]
    with menu.unpainted():
        menu.click(middle(stage, 1))
        digest, match = pane.match.digest(), menu.settle().match
        assert (match.tick, match.baseline.name, match.stand_in) == (pane.match.tick, "Brutal", False)
        assert np.array_equal(match.world.troops.data, pane.match.world.troops.data)
        assert not match.launch.stand_in, "or Restart would hand the seat back to the bot"
        menu.screen.recording.run(3)
        menu.press("escape")
        menu.go("Leave").click("Leave")
    assert menu.screen.stage is stage and stage.pace.paused and pane.match.digest() == digest
    (replay,) = list_replays()
    assert Playback(replay.path).first_tick == 0 and verify_replay(replay.path).first_difference is None


@pytest.mark.parametrize("watched", [0, 3])
def test_a_win_counts_for_the_campaign_only_if_the_bot_never_played(content, open_menu, watched):
    path, war = raid(content, victory_conditions=SHORT), write_campaign(content, ["raid"])
    menu = open_menu()
    with menu.unpainted():
        stage = start(menu.go("Campaign"), "Easy", "Brutal")
        play(menu, watched)
        with menu.one_frame():
            menu.click("Take over Hard")
        assert menu.settle().screen.stage.camera.x < 30 * TILE, "it opens on the player's troops, not on the extras"
        menu.screen.recording.run(5)
        assert any("does not count for the campaign" in toast for toast in menu.toasts()) == bool(watched)
        menu.press("escape")
        (attempt,) = list_attempts(load_scenario(path))
        assert (attempt.outcome, attempt.baseline, attempt.stand_in) == ("victory", "hard", bool(watched))
        assert [preset.name for preset in best_presets(load_campaign(war)).values()] == ([] if watched else ["Hard"])
        menu.click("Continue")
    assert menu.screen.stage is stage


def test_a_skirmish_keeps_its_roster_and_with_no_human_offers_any_seat(content, open_menu):
    write_skirmish(content, "Four", seats=4)
    menu = open_menu()
    with menu.unpainted():
        menu.go("Skirmish", "Seat 2 difficulty")
        menu.choose("Seat 3 player", "Closed")
        menu.choose("Seat 1 player", "Computer")
        stage = start(menu, "Normal", "Hard")
        assert [{seat: preset.name for seat, preset in pane.match.presets.items()} for pane in stage.panes] == [
            dict.fromkeys((1, 2, 4), name) for name in ("Easy", "Brutal")
        ]
        assert not menu.shows("Reinforcements")
        menu.click(middle(stage, 0))
        menu.go("Seats/1", "Take over")
    assert menu.match.human == 2 and stage.panes[0].match.human is None


def test_a_tutorial_has_nothing_to_set_side_by_side(content, open_menu):
    scenario = load_scenario(raid(content, tutorial=True))
    menu = open_menu()
    menu.app.push(CompareScreen(menu.screen.lobby, scenario, Launch.of(scenario)))
    assert "always played on Normal" in menu.settle().control("Side by side").disabled


def test_a_long_match_keeps_a_bounded_graph_that_is_up_to_date(tmp_path, monkeypatch):
    monkeypatch.setattr("game.ui.side_by_side.armies.MOST_COUNTS", 6)
    match = Match.start(load_scenario(raid(tmp_path, ai_setups=[{"posture": "garrison"}])))
    armies = Armies(match)
    while match.seconds < 21:
        match.step()
        armies.note()
    assert [count.tick for count in armies.counts] == [0, 80, 160, 210]
    assert armies.at(159).tick == 80
