import pygame
import pytest

from game.sim.state import GATHER
from game.terrain.grid import TILE, to_units
from tests.support.files import spawn
from tests.ui.battle.field import skirmish


def test_click_drag_shift_and_double_click(field):
    archers, (swordsman,) = field.ids("archer"), field.ids("swordsman")
    field.click(field.on(archers[0]))
    assert field.selected == archers[:1]
    with field.holding("shift"):
        field.click(field.on(swordsman))
        assert field.selected == [archers[0], swordsman]
        field.click(field.on(archers[0]))
    assert field.selected == [swordsman]
    field.double_click(field.on(archers[1]))
    assert field.selected == archers
    field.drag(field.at(27, 20), field.at(21, 14))
    assert field.selected == [*archers, swordsman]
    assert field.shows("3 squads")
    field.click("squad/0")
    assert len(field.selected) == 1
    field.click(field.at(28, 22))
    assert field.selected == []


def test_a_box_round_soldiers_leaves_builders_at_their_work(field):
    builder = field.ids("builder")
    field.look_at(16, 19)
    field.drag(field.at(7, 13), field.at(27, 24))
    assert builder[0] in field.selected
    field.click(field.on(builder[0]))
    field.right_click(field.at(5, 17))
    assert field.orders(builder) == [GATHER]
    field.drag(field.at(7, 13), field.at(27, 24))
    assert len(field.selected) == 4 and builder[0] not in field.selected


def test_groups_go_by_scancode_and_twice_centres(field):
    field.act("select_army")
    army = field.selected
    assert army == sorted(field.ids("archer") + field.ids("swordsman"))
    field.press("cmd+1")
    field.act("select_commander")
    assert field.selected == field.ids("roman_veteran_consul")
    field.look_at(60, 30)
    for presses in (1, 2):
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            field.send(kind, key=pygame.K_AMPERSAND, scancode=pygame.KSCAN_1, mod=0, unicode="&")
        assert field.selected == army
        assert (field.camera.x < 30 * TILE) == (presses == 2)
    field.press("2")
    assert "Group 2 is empty. Ctrl+2 sets it." in field.toasts()
    field.act("idle_builder")
    assert field.selected == field.ids("builder")
    field.click("New group")
    field.click("Group 1")
    field.press("2")
    assert field.selected == field.ids("builder")


def test_enemies_can_be_inspected_only_in_sight_and_never_ordered(open_field, tmp_path):
    field = open_field(skirmish(tmp_path, spawn("healer", 31, 20, 2)))
    field.click(field.on(field.ids("healer", 2)[0]))
    assert field.shows("Healers") and "Move" not in field.labels()
    field.right_click(field.at(28, 22))
    assert field.toasts() == ["Those troops are not yours."]
    field.look_at(72, 38)
    field.click(field.on(field.ids("spearman", 2)[0]))
    assert field.selected == []


@pytest.mark.parametrize("size", [(1024, 640), (1377, 701), (1920, 1080)])
def test_picking_is_right_in_every_corner(open_field, tmp_path, size):
    field = open_field(skirmish(tmp_path, spawn("spearman", 40, 24, 1), grid={"width": 160, "height": 100}), size=size)
    (spearman,), scale = field.ids("spearman"), field.ui.scale
    field.camera.set_zoom(64)
    for x, y in ((20, 160), (-20, 160), (20, -260), (-20, -20)):
        corner = x * scale % size[0], y * scale % size[1]
        field.look_at(50, 24)
        field.click(field.at(50, 24))
        assert field.selected == []
        field.look_at(40, 24)
        field.camera.pan(size[0] / 2 - corner[0], size[1] / 2 - corner[1])
        field.click(corner)
        assert field.selected == [spearman]


def test_every_way_of_moving_the_camera(field):
    camera, (width, height) = field.camera, field.app.surface.size
    field.look_at(40, 24)

    def movement(act):
        x, z = camera.x, camera.z
        act()
        return int(camera.x > x) - int(camera.x < x), int(camera.z > z) - int(camera.z < z)

    def hold(key):
        with field.holding(key):
            field.step()

    def alt_drag():
        with field.holding("alt"):
            field.drag((500, 300), (500, 340))

    assert movement(lambda: hold("right")) == (1, 0)
    assert movement(lambda: field.move((3, height - 3))) == (-1, 1)
    assert movement(lambda: field.move((width - 3, 3))) == (1, -1)
    assert movement(lambda: field.send(pygame.WINDOWLEAVE)) == (0, 0)
    assert movement(lambda: field.drag((500, 300), (540, 300), pygame.BUTTON_MIDDLE)) == (-1, 0)
    assert movement(alt_drag) == (0, -1)
    assert movement(lambda: field.send(pygame.MOUSEWHEEL, x=1, y=0, precise_x=1.0, precise_y=0.1)) == (1, 0)
    field.click(field.on_minimap(50, 20))
    assert camera.x == pytest.approx(to_units(50), abs=TILE)
    under, zoom = camera.to_world(700, 250), camera.zoom
    for _ in range(4):
        assert camera.zoom == zoom
        field.wheel(0.25, (700, 250))
    assert camera.zoom > zoom
    assert camera.to_world(700, 250) == pytest.approx(under, abs=TILE / 8)
    field.press("backspace")
    assert (camera.x, camera.z) == field.match.script.state.camps[1]
