from unittest.mock import patch

import pytest

from game.content.launch import Launch
from game.sim.events import Notice
from game.sim.orders import Order
from game.sim.state import IDLE
from game.terrain.grid import TILE, to_units
from game.ui.result.screen import ResultScreen
from game.ui.viewport import pacing
from tests.support.files import spawn
from tests.ui.battle.field import STOCK, WAVE, mission, skirmish


def test_a_mission_shows_its_preset_objective_waves_and_messages(open_field, tmp_path):
    line = {"speaker": "carthage_sword_commander", "text": "Cross if you dare.", "trigger": {"type": "mission_start"}}
    scenario = mission(tmp_path, commander_messages=[line])
    field = open_field(scenario, Launch.of(scenario, "brutal"))
    assert all(map(field.shows, ["Brutal", "Break 1 assault", "0:06", "4 troops, from the east", "5 / 500"]))
    field.play(until=lambda: field.shows("Cross if you dare."))
    assert field.shows("Hannibal")
    field.act("next_wave")
    while field.battle.stage.pace.rushing:
        field.step(seconds=0)
    assert 6 <= field.match.seconds < 7 and field.shows("Probe: attacking")
    assert not field.shows("Probe: on the way")
    field.move(next(text.rect.center for text in field.ui.texts if text.text == "Brutal"))
    assert "1,700 at Normal, 3,400 given (+100%)" in field.tooltip()
    assert "Waves: 2 at Normal, 4 asked, 4 arrived" in field.tooltip()
    field.press("o")
    assert field.shows("Hannibal: Cross if you dare.") and field.shows("Probe: on the way")


def test_a_wave_with_no_label_goes_by_its_number(open_field, tmp_path):
    wave = WAVE | {"entry_point": {"x": 70, "z": 20}, "label": ""}
    field = open_field(mission(tmp_path, ai_setups=[{"waves": [wave]}]))
    field.play(until=lambda: field.shows("Assault 1 is coming"))
    field.play(until=lambda: field.shows("Assault 1 has begun"))
    assert not field.shows("is coming")


@pytest.mark.parametrize("prizes", [[], [spawn("mine", 40, 30, 0)]])
def test_a_skirmish_speaks_of_free_ground_only_if_it_has_some(open_field, tmp_path, prizes):
    field = open_field(skirmish(tmp_path, *prizes))
    assert field.shows("Take or raze their last barracks.") and field.shows("take them early") == bool(prizes)


def test_the_lesson_hears_the_first_selection(open_field, tmp_path):
    field = open_field(mission(tmp_path, tutorial=True))
    assert field.shows("Select your troops")
    field.click(field.on(field.ids("archer")[0]))
    field.play(until=lambda: field.shows("Move out"))


def test_the_playtest_overlay_shows_the_ledger_and_changes_nothing(open_field, tmp_path):
    scenario = skirmish(tmp_path, spawn("archer", 70, 30, 2), max_troops_per_player=4)
    field = open_field(scenario, Launch.of(scenario, "brutal"))
    digest = field.match.digest()
    field.look_at(72, 36)
    field.press("f3")
    assert field.shows("Carthage map troops 2 4 3 1 over the cap")
    field.click("AI")
    assert field.shows("Mustering") and field.shows("1800")
    field.look_at(76, 36)
    field.click(field.on(field.ids("archer", 2)[0]))
    assert len(field.selected) == 1
    field.press("f3")
    assert field.selected == [] and field.match.digest() == digest
    field.press("n")
    field.type("Too easy")
    field.press("return")
    assert [note.text for note in field.battle.recording.notes] == ["Too easy"]
    field.act("stand_in")
    assert field.match.stand_in
    field.click("Take command")
    assert not field.match.stand_in


def test_an_observer_picks_a_seat_s_fog_and_the_camera_finds_the_fight(open_field, tmp_path):
    scenario = skirmish(tmp_path, spawn("spearman", 50, 8, 1), spawn("swordsman", 52, 8, 2))
    field = open_field(scenario, Launch.of(scenario, observe=True, presets={1: "easy", 2: "normal"}))
    stage = field.battle.stage
    assert stage.viewer is None and field.shows("Easy") and field.shows("720")
    field.click("seat/2")
    assert stage.viewer == field.match.world.state.owners[2].side
    field.act("cycle_seat")
    assert stage.viewer is None
    field.play(until=lambda: abs(field.camera.x - 51 * TILE) < 4 * TILE and field.camera.z < 12 * TILE, seconds=100)
    with field.holding("left"):
        field.step()
    assert not stage.follower.active


def test_speeds_and_a_pause_that_stops_drawing(field, monkeypatch):
    monkeypatch.setattr(pacing, "FRAME_BUDGET", 60)
    field.press("minus", "minus")
    assert field.shows("0.5×") and "This is the slowest speed." in field.toasts()
    field.press(*["plus"] * 5, "space")
    before = field.match.tick
    field.step(seconds=0.25)
    assert field.match.tick == before + 20
    monkeypatch.setattr(pacing, "FRAME_BUDGET", 0)
    field.step(seconds=0.25)
    assert field.match.tick == before + 21
    field.press("space")
    for _ in range(200):
        if field.battle.animating():
            field.step()
    assert not field.battle.animating()


def test_only_what_can_be_seen_is_heard(open_field, tmp_path):
    field = open_field(skirmish(tmp_path, spawn("swordsman", 60, 8, 0), spawn("swordsman", 61, 8, 2)))
    heard = []
    field.app.sound.is_due, field.app.sound.play = lambda name: True, lambda name, *_: heard.append(name)
    field.look_at(60, 8)
    field.play(until=lambda: field.troops.hurt_at.max() > 0)
    assert "melee" not in heard
    field.press("f3")
    field.play(until=lambda: "melee" in heard, seconds=8)


def test_resigning_shows_a_banner_then_the_result(field):
    field.press("escape")
    field.click("Resign")
    field.click("Resign")
    field.step(8, seconds=0.25)
    assert field.shows("Defeat")
    field.step(16, seconds=0.25)
    assert isinstance(field.screen, ResultScreen) and len(field.app.screens) == 2
    assert field.shows("You resigned.")


@pytest.mark.parametrize("loads", [1, 9])
def test_builders_say_when_their_source_is_spent_but_not_when_they_are_stopped(field, loads):
    builder = field.ids("builder")
    field.match.world.state.prop_loads[0] = loads
    field.match.submit(Order("gather", 1, tuple(builder), to_units(5), to_units(17)))
    field.play(until=lambda: field.stock("stone") > 200)
    if loads > 1:
        field.match.submit(Order("stop", 1, tuple(builder)))
    field.play(until=lambda: field.orders(builder) == [IDLE])
    field.step()
    assert field.shows("Builders have run out of stone") == (loads == 1)


def test_a_wave_from_two_sides_names_both_in_full(open_field, tmp_path):
    entries = [{"x": 70, "z": 46}, {"x": 40, "z": 1}]
    wave = WAVE | {"entry_points": entries, "composition": [{"type": "archer", "count": 12}, {"type": "spearman"}]}
    field = open_field(mission(tmp_path, ai_setups=[{"waves": [wave]}]))
    assert "from the south-east and north-east" in " ".join(text.text for text in field.ui.texts)
    assert field.layout_faults() == []


def test_the_finders_show_their_keys(field):
    assert {"Ctrl+A", "K", "I", "Ctrl+B", "U"} <= {text.text for text in field.ui.texts}


def test_in_a_fast_game_only_the_newest_message_gets_its_full_time(open_field, tmp_path):
    line = {"speaker": "carthage_sword_commander", "trigger": {"type": "mission_start"}}
    field = open_field(mission(tmp_path, commander_messages=[line | {"text": "Old."}, line | {"text": "New."}]))
    speech = field.battle.speech
    field.play(until=lambda: len(field.match.script.state.messages) >= 2)
    del field.match.script.state.messages[2:]
    field.battle.stage.pace.speed = 8
    for _ in range(2):
        speech.update(speech.current.seconds / 2)
        assert speech.current.text == "New."


def test_shift_trades_ten_lots_or_as_many_as_there_are(open_field, tmp_path):
    field = open_field(skirmish(tmp_path, spawn("marketplace", 14, 30, 1), starting_resources=STOCK | {"wood": 900}))
    field.act("trade")
    field.press("x")
    field.play(until=lambda: field.stock("wood") < 900)
    lot = 900 - field.stock("wood")
    field.press("shift+x", "shift+v")
    field.play(until=lambda: field.stock("iron") < 100)
    assert (field.stock("wood"), field.stock("iron")) == (900 - 11 * lot, 0)


def test_the_log_counts_an_alert_that_repeats(field):
    field.battle.alerts.update([Notice("attacked", 1, 5000, 5000)] * 3, 0)
    field.press("o")
    assert [text.text for text in field.ui.texts if "attack" in text.text] == ["You are under attack (×3)"]


def test_an_objective_behind_a_panel_gets_an_arrow_that_keeps_clear_of_the_pause_notice(open_field, tmp_path):
    stage = {"type": "reach_position", "title": "Go", "target": {"x": 40, "z": 20}}
    field = open_field(mission(tmp_path, stages=[stage]))
    notice = next(text.rect for text in field.ui.texts if text.text.startswith("Paused"))
    x, y = field.at(40, 20)
    field.camera.pan(x - notice.centerx, y - notice.centery)
    with patch("pygame.draw.polygon") as polygon:
        field.step()
    tip = polygon.call_args.args[2][0]
    assert notice.centery < tip.y < notice.bottom + 40


def test_ctrl_t_offers_a_choice_of_bot_which_holds_the_next_time(field):
    assert "Expert" not in field.labels()
    field.press("ctrl+t")
    field.click("Expert")
    assert field.match.stand_in and field.match.report()["owners"][0]["bot"] == "expert"
    field.press("ctrl+t")
    assert not field.match.stand_in and "Expert" not in field.labels()
    field.press("ctrl+t")
    assert field.match.report()["owners"][0]["bot"] == "expert"
