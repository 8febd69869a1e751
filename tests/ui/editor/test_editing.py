"""The editor under the hand."""

import json

import numpy as np
import pygame
from pydantic import Field

from game.content.launch import Launch
from game.content.missions import MissionFile
from game.content.scenario import scenario_from
from game.editing import forms
from game.editing.work import MAP, MISSION
from game.render.battlefield import BattlefieldView
from game.storage.drafts import draft_files
from game.terrain.ground import Surface
from game.ui.battle.screen import BattleScreen
from game.ui.editor.marks import wave_extras
from game.ui.editor.screen import EditorScreen
from game.ui.measure.reading import Reading
from tests.support.battles import Battle, where
from tests.support.lab import InThisProcess

WAVE = "mission:ai_setups[0].waves[0]"


def places(driver):
    return [(troop["x"], troop["z"]) for troop in driver.written()["spawns"]]


def test_boxing_dragging_ordering_copying_and_deleting_troops(driver):
    first = places(driver)
    driver.stroke((21, 4), (26, 10))
    driver.stroke((24, 6), (22, 6), (20, 7))
    assert places(driver) == [first[0], (20, 7), (20, 10), *first[3:]]
    driver.click("order/Patrol")
    driver.click(driver.at(10, 20))
    driver.right_click(driver.at(10, 20))
    beats = [troop.get("patrol_waypoints") for troop in driver.written()["spawns"][1:4]]
    assert beats == [[{"x": 10, "z": 20}], [{"x": 10, "z": 20}], None]
    driver.press("ctrl+c")
    driver.move(driver.at(16, 16.5))
    driver.press("ctrl+v")
    assert len(places(driver)) == 8
    driver.press("delete", *["ctrl+z"] * 5)
    assert places(driver) == first and not driver.control("Undo").enabled
    driver.press("ctrl+y")
    assert places(driver)[1] == (20, 7)


def test_handles_resize_and_turn_and_escape_gives_a_drag_up(driver):
    driver.click(driver.at(14, 4))
    driver.stroke((17, 4), (19, 4))
    driver.press("e")
    assert driver.written()["lakes"] == [{"x": 14, "z": 4, "width": 10, "depth": 6, "rotation": 15}]
    before = driver.desk.work
    driver.send(pygame.MOUSEBUTTONDOWN, pos=driver.move(driver.at(14, 4)), button=pygame.BUTTON_LEFT)
    driver.move(driver.at(8, 18), buttons=(1, 0, 0))
    assert driver.written()["lakes"][0]["z"] == 18
    driver.press("escape")
    assert driver.desk.work is before


def test_each_tool_adds_something_that_loads_and_the_picture_ends_as_the_games_own(driver):
    def painted(picture):
        picture.draw(surface := pygame.Surface(field.camera.viewport), field.camera, patient=True)
        return pygame.surfarray.array3d(surface)

    field = driver.desk.field
    field.camera.set_zoom(8)
    painted(field.showing.picture)
    driver.press("g")
    driver.click(driver.at(2, 2))
    assert (driver.settle().desk.field.match.view(None).ground.surface == Surface.WATER).all()
    driver.press("ctrl+z")
    for number, key in enumerate("brodjhxfliyctuzwan"):
        before, x = driver.desk.work, 3 + number * 7 % 24
        driver.press("escape", "escape", key)
        driver.stroke((x, 3 + number), (x + 3, 3 + number))
        driver.move(driver.at(9, 9))
        driver.editor.paint(driver.app.surface)
        assert driver.desk.work is not before, key
    assert not any(problem.fatal for problem in driver.settle().desk.problems)
    assert np.array_equal(painted(field.showing.picture), painted(BattlefieldView(field.match)))


def test_a_preset_shows_its_extras_or_its_withdrawn_beside_the_ledger(driver):
    driver.click("preset/very_hard")
    assert driver.settle().shows("5 extras") and driver.shows("+5 10 Map troops")
    driver.press("1")
    assert driver.settle().shows("1 withdrawn") and driver.shows("−1 4 Map troops")


def test_a_selected_wave_shows_its_extras_where_they_will_stand(driver):
    driver.press("4")
    assert not wave_extras(driver.settle().desk)
    driver.click(driver.at(28, 20))
    shown = wave_extras(driver.settle().desk)
    scenario = scenario_from(*driver.desk.work.sources())
    battle = Battle(scenario, Launch.of(scenario, "very_hard"))
    before = battle.ids()
    battle.run(29.5)
    while not (landed := [unit for unit in battle.units(2, "swordsman") if unit["id"] not in before]):
        battle.step()
    standing = [where(unit) for unit in landed if unit["extra"]]
    assert len(shown) == 4 and np.allclose(shown, standing, atol=0.3)
    driver.press("2")
    assert not wave_extras(driver.settle().desk)


def test_a_warning_appears_and_a_click_goes_to_its_place_and_its_key(driver):
    driver.stroke((28, 20), (14, 4))
    driver.press("escape")
    driver.desk.field.camera.set_zoom(64)
    driver.desk.field.look_at((30, 22))
    assert driver.settle().shows("is in water") and not driver.desk.field.shows((14, 4))
    driver.click("First problem")
    assert driver.desk.field.shows((14, 4)) and driver.desk.marked == MISSION.to(
        "ai_setups", 0, "waves", 0, "entry_point"
    )
    driver.click(f"{WAVE}.entry_point/pick")
    driver.click(driver.at(16, 7))
    assert driver.written("mission")["ai_setups"][0]["waves"][0]["entry_point"] == [16, 7]


def test_a_key_that_is_added_to_a_model_appears_in_its_form_with_its_help(driver, monkeypatch):
    class WithWeather(MissionFile):
        rainfall: int = Field(3, ge=0, le=9, description="How hard it pours.")

    monkeypatch.setitem(forms.ROOTS, "mission", WithWeather)
    driver.step()
    driver.fill_in("mission:rainfall", "12")
    assert "at most 9" in driver.toasts()[-1] and not driver.desk.work.unsaved
    driver.fill_in("mission:rainfall", "7")
    assert driver.written("mission")["rainfall"] == 7
    assert "How hard it pours." in driver.control("mission:rainfall").tooltip.lines


def test_forms_reach_objectives_owners_and_rules(driver):
    driver.click("mission:victory_conditions/add")
    driver.choose("mission:victory_conditions[0].type", "Survive duration")
    driver.fill_in("mission:victory_conditions[0].duration", "4:00")
    for control in ("Form back", "mission:rules", "mission:rules.troops", "mission:rules.troops.archer"):
        driver.click(control)
    driver.fill_in("mission:rules.troops.archer.health", "77")
    driver.click("Mission")
    driver.click("mission:ai_setups/add")
    written = driver.written("mission")
    assert written["victory_conditions"] == [{"type": "survive_duration", "duration": 240}]
    assert written["rules"] == {"troops": {"archer": {"health": 77}}}
    assert driver.settle().desk.field.match.scenario.seats == (1, 2, 3)


def test_trying_from_a_wave_and_applying_what_measure_found(driver, monkeypatch):
    monkeypatch.setattr("game.lab.playing.pool.Pool", InThisProcess)
    monkeypatch.setattr("game.ui.measure.studies.SweepStudy.play", lambda *_: (each for each in ()))
    monkeypatch.setattr("game.ui.measure.studies.SweepStudy.read", lambda *_, final: Reading(estimate=1.75))
    driver.click(f"beat/{WAVE}")
    driver.press("shift+p")
    driver.until(lambda: isinstance(driver.screen, BattleScreen))
    assert driver.screen.match.script.state.waves[0].due == 150
    driver.press("escape")
    for control in ("Back to the editor", "Measure", "Breaking point", "Start"):
        driver.click(control)
    driver.until(lambda: driver.control("Apply").enabled)
    assert driver.screen.bench.measurements["sweep"].question.vary == "ai_setups[0].waves[0].strength"
    driver.click("Apply")
    assert driver.written("mission")["ai_setups"][0]["waves"][0]["strength"] == 1.75
    driver.press("ctrl+z")
    assert not driver.desk.work.unsaved


def test_another_programs_change_is_taken_if_nothing_is_lost_and_otherwise_asked_about(driver, path):
    def retitle(title):
        path.write_text(json.dumps(json.loads(path.read_text()) | {"title": title}))
        driver.step(seconds=1.1)

    retitle("Theirs")
    assert driver.desk.work.title == "Theirs" and not driver.desk.work.unsaved
    driver.fill_in("mission:title", "Mine")
    retitle("Theirs again")
    driver.click("Keep mine")
    driver.press("ctrl+s")
    assert driver.shows("another program") and "Theirs again" in path.read_text()
    driver.click("Overwrite it")
    assert json.loads(path.read_text())["title"] == "Mine"


def test_closing_asks_and_work_that_is_cut_short_is_offered_again(driver):
    driver.stroke((4, 10), (6, 12))
    driver.step(seconds=1.1)
    driver.until(draft_files)
    driver.close_window()
    driver.click("Cancel")
    driver.click("Map")
    driver.click("map:name")
    driver.type("Half typed")
    driver.app.pop()  # as when the system ends the game
    driver.app.go.unsaved_work()
    driver.step()
    driver.click("Restore")
    assert places(driver)[0] == (6, 12) and driver.desk.work.at(MAP.to("name")) == "Half typed"
    driver.click("Leave")
    driver.click("Discard")
    assert not draft_files() and not isinstance(driver.screen, EditorScreen)


def test_a_dropped_file_that_is_not_json_is_mended_and_opened(driver, tmp_path):
    (slip := tmp_path / "slip.json").write_text('{\n"name": "Slip",\n}')
    driver.drop(slip)
    assert driver.shows("a comma stands before a closing bracket")
    driver.press("delete", "return")
    assert driver.desk.work.title == "Slip" and driver.settle().desk.field.camera.map_size == (50, 50)
