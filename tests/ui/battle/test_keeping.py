import io
import json

import pygame
import pytest

from game.content.launch import Launch
from game.storage import saves
from game.storage.errors import StorageError
from game.storage.log import log_path
from game.ui.battle import saving
from game.ui.battle.launching import start_match
from tests.support.files import spawn
from tests.support.stored import sql
from tests.ui.battle.field import mission, skirmish


def kept_replays(home):
    return list((home / "replays").glob("*"))


def test_quick_save_and_load(field):
    field.press("f9")
    assert field.toasts() == ["There is no quick save yet."]
    field.play(until=lambda: field.match.tick)
    field.look_at(40, 24)
    view = field.camera.origin
    field.press("k", "ctrl+1", "f5")
    saved, tick = field.match.digest(), field.match.tick
    field.play(until=lambda: field.match.tick > tick)
    field.act("select_army")
    field.press("ctrl+1")
    field.look_at(10, 10)
    field.press("f9")
    field.finish_loading()
    field.press("1")
    assert field.selected == field.ids("roman_veteran_consul") and field.camera.origin == view
    assert field.match.digest() == saved and len(field.app.screens) == 2


def test_a_failed_save_or_load_leaves_the_match_running(field, home, monkeypatch):
    battle = field.battle
    field.press("f5")
    sql("PRAGMA user_version = 99")
    field.press("f9")
    assert field.screen is battle and field.toasts()[-1].startswith("Not loaded.")

    def full_disk(*_):
        raise StorageError("The disk is full.")

    monkeypatch.setattr(saves, "save_in_turn", full_disk)
    field.press("f5")
    assert field.screen is battle and field.toasts()[-1] == "Not saved. The disk is full."


def test_autosaves_rotate(field, monkeypatch):
    monkeypatch.setattr(saving, "AUTOSAVE_TICKS", 1)
    for _ in range(4):
        tick = field.match.tick
        field.play(until=lambda tick=tick: field.match.tick > tick)
        field.step(seconds=saving.AUTOSAVE_GAP_SECONDS)
        field.step(frames=3)  # an autosave is spread over several
    assert sorted(slot.name for slot in saves.list_saves()) == list(saves.AUTOSAVES)
    assert saves.latest_save().header.seconds == field.match.seconds
    thumbnail = pygame.image.load(io.BytesIO(saves.latest_save().thumbnail))
    assert thumbnail.size == saving.THUMBNAIL_SIZE and pygame.transform.average_color(thumbnail)[1] > 30


def test_closing_the_window_asks_and_keeps_the_replay(field, home):
    field.play(until=lambda: field.match.tick)
    field.close_window()
    field.click("Cancel")
    assert field.screen is field.battle and not kept_replays(home)
    field.close_window()
    field.click("Quit unsaved")
    assert not field.app.running and len(kept_replays(home)) == 1 and not saves.list_saves()


@pytest.mark.parametrize("way", ["the menu", "the window", "logging out"])
def test_save_and_quit_keeps_the_battle_under_a_name_of_its_own(field, way):
    field.play(until=lambda: field.match.tick)
    earlier = saves.save_match(field.match, saves.suggested_name(field.match))
    match, battle = field.match, field.battle
    if way == "logging out":
        battle.keep_before_exit()
    else:
        field.press("escape") if way == "the menu" else field.close_window()
        field.click("Save and quit")
        assert not field.app.running
    assert [slot.name for slot in saves.list_saves()] == [f"{earlier.name} (2)", earlier.name]
    assert saves.load_match(saves.latest_save().name).match.digest() == match.digest()


def test_a_save_that_fails_does_not_quit(field, home):
    field.play(until=lambda: field.match.tick)
    home.write_text("a file where the folder should be")
    field.close_window()
    field.click("Save and quit")
    assert field.app.running and field.toasts()[-1].startswith("Not saved.")


def test_leaving_warns_only_of_progress_that_is_not_saved(field):
    field.play(until=lambda: field.match.tick)
    field.press("escape")
    field.click("Leave")
    assert field.shows("will be lost")
    field.press("escape")
    field.click("Quick save")
    field.click("Leave")
    assert len(field.app.screens) == 1


def test_an_exception_is_rescued(field, home, monkeypatch):
    field.play(until=lambda: field.match.tick)
    digest = field.match.digest()
    monkeypatch.setattr(field.match, "step", lambda: 1 / 0)
    field.press("space")
    field.step(seconds=0.2)
    assert saves.load_match("Rescue 1").match.digest() == digest
    (replay,) = kept_replays(home)
    assert all(str(place) in field.screen.text for place in ("Rescue 1", replay, log_path()))
    assert len(field.app.screens) == 2


def test_restart_and_other_presets_count_what_spawned(open_field, tmp_path):
    scenario = mission(tmp_path)
    field = open_field(scenario, Launch.of(scenario, "brutal", seed=7))
    first = field.battle
    field.press("escape")
    field.click("Restart")
    field.finish_loading()
    assert field.battle is not first and len(field.ids("spearman", 2)) == 2
    field.press("escape")
    field.click("Other presets")
    field.click("Normal")
    field.press("return")
    field.finish_loading()
    assert len(field.ids("spearman", 2)) == 1 and field.match.launch.seed == 7 and len(field.app.screens) == 2


def test_an_edit_is_offered_and_a_broken_one_is_explained(field):
    battle, path = field.battle, field.match.scenario.sources[0].path
    document = json.loads(path.read_text())
    path.write_text(json.dumps(document | {"spawns": [{"type": "archer"}]}))
    field.step(seconds=1)
    assert field.shows("needs x and z") and "Restart on the edit" not in field.labels()
    assert field.screen is battle
    spawns = [*document["spawns"], spawn("archer", 30, 30, 1, nation="moon")]
    path.write_text(json.dumps(document | {"starting_resources": {"gold": 77}, "spawns": spawns}))
    field.step(seconds=1)
    field.click("Restart on the edit")
    field.finish_loading()
    assert field.stock("gold") == 77 and "moon" in field.toasts()[0]


def test_a_launch_that_cannot_be_played_says_why_and_spares_the_battle(field, tmp_path):
    battle, scenario = field.battle, skirmish(tmp_path)
    start_match(field.app, scenario, Launch.of(scenario, teams={1: 1, 2: 1}))
    field.finish_loading()
    assert "same team" in field.screen.text
    field.press("escape")
    assert field.screen is battle
