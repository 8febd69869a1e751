"""What is only there to be read leaves the pointer to the field."""

import pygame
import pytest

from game.content.launch import Launch
from game.sim.events import Notice
from game.sim.state import MOVE
from tests.support.files import spawn
from tests.ui.battle.field import mission, skirmish

SPEECH = {"speaker": "carthage_sword_commander", "text": "Cross if you dare.", "trigger": {"type": "mission_start"}}


def busy_mission(open_field, tmp_path):
    stage = {"type": "reach_position", "title": "Go east", "hint": "By the road.", "target": {"x": 40, "z": 20}}
    field = open_field(mission(tmp_path, commander_messages=[SPEECH], stages=[stage]), size=(1280, 720))
    field.play(until=lambda: field.shows("Cross if you dare."))
    field.battle.alerts.update([Notice("attacked", 1, 5000, 5000)], 0)
    field.battle.edits.errors = ["A comma is missing."]
    field.app.toast("Saved.")
    return field, ["Cross if you dare.", "By the road.", "Probe", "You are under attack", "Paused", "A comma", "Saved."]


def lesson(open_field, tmp_path):
    return open_field(mission(tmp_path, tutorial=True), size=(1280, 720)), ["Select your troops"]


def mixed_presets(open_field, tmp_path):
    scenario = skirmish(tmp_path, spawn("barracks", 72, 8, 3), spawn("spearman", 70, 12, 3))
    field = open_field(scenario, Launch.of(scenario, presets={2: "easy", 3: "hard"}), size=(1280, 720))
    return field, [field.match.names[2]]


def bring_under(field, troop, spot):
    """The camera is put there past its limits, which keep a small map's troops from the window's corners."""
    (x, y), camera = field.on(troop), field.camera
    camera.x, camera.z = camera.to_world(camera.viewport[0] / 2 + x - spot[0], camera.viewport[1] / 2 + y - spot[1])
    field.step(seconds=0)


@pytest.mark.parametrize("scene", [busy_mission, lesson, mixed_presets])
def test_hovers_clicks_drags_and_orders_go_through_every_card(open_field, tmp_path, scene):
    field, words = scene(open_field, tmp_path)
    field.step(seconds=0)
    archer = field.ids("archer")[1]
    for wanted in words:
        field.app.toast("Saved.")
        field.step(seconds=0)
        spot = next(text.rect for text in field.ui.texts + field.app._toast_layer.texts if wanted in text.text).center
        bring_under(field, archer, spot)
        field.move(spot)
        assert field.battle.pointer.highlights(()).hovered_troop == archer, wanted
        field.click(spot)
        assert field.selected == [archer], wanted
        field.press("s")
        field.right_click((spot[0] + 4, spot[1]))
        assert field.orders([archer]) == [MOVE], wanted
        field.battle.commands.selection.clear()
        field.drag((spot[0] - 8, spot[1] - 4), (spot[0] + 8, spot[1] + 30))
        assert field.selected == [archer], wanted
        field.battle.commands.selection.clear()


def test_only_panels_with_buttons_stop_the_pointer_and_the_middle_is_clear(open_field, tmp_path):
    field, _ = busy_mission(open_field, tmp_path)
    field.battle.edits.errors = []
    field.press("ctrl+a", "m")
    stopping = field.ui._solid
    assert len(stopping) == 6, "the bar, the commander, the finders, the minimap, the selection and the orders"
    assert all(any(panel.contains(control.rect) for control in field.controls()) for panel in stopping)
    window = field.app.surface.get_rect()
    assert window.scale_by(0.5).collidelist(field.ui.cover) < 0
    assert sum(panel.width * panel.height for panel in field.ui.cover) < 0.3 * window.width * window.height


def test_a_card_fades_under_the_pointer_but_its_button_stays_and_works(open_field, tmp_path):
    field, _ = busy_mission(open_field, tmp_path)
    field.step(seconds=0)
    words, button = next(text.rect for text in field.ui.texts if "dare" in text.text), field.control("Dismiss").rect

    def brightest(area):
        return pygame.surfarray.array3d(field.app.surface.subsurface(area))[..., 2].max()

    before = brightest(words), brightest(button)
    field.move(words.center)
    assert brightest(words) < 0.75 * before[0] and brightest(button) == before[1]
    field.move("Dismiss")
    assert brightest(words) == before[0]
    field.click("Dismiss")
    assert not field.shows("Cross if you dare.")
