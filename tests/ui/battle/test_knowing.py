"""What the panels tell of the commander, and of resources."""

import pygame
import pytest

from game.sim.combat.casualties import remove_dead
from game.sim.orders import Order
from game.terrain.grid import TILE, to_units
from tests.support.battles import painted
from tests.support.files import spawn
from tests.support.rules import BUILDINGS, TROOPS, TUNING
from tests.ui.battle.field import skirmish

CONSUL = "roman_veteran_consul"


def test_the_commander_is_always_in_view_and_a_click_goes_to_him(field):
    health = TROOPS[CONSUL].health
    field.look_at(60, 30)
    assert field.shows(f"{health} / {health}") and field.shows("Ready")
    field.click("Commander")
    assert field.selected == field.ids(CONSUL) and field.camera.x < 25 * TILE
    field.click(next(label for label in field.labels() if label.startswith("Call ")))
    assert field.shows(f"{TUNING.battle.ability_rest:g} s") and not field.shows("Ready")


def test_shift_adds_the_commander_to_the_army(field):
    field.act("select_army")
    army = field.selected
    field.press("shift+k")
    assert army and sorted(field.selected) == sorted([*army, *field.ids(CONSUL)])


def test_danger_to_the_commander_is_told_in_words_and_pointed_to(open_field, tmp_path):
    field = open_field(skirmish(tmp_path, spawn("swordsman", 18, 24, 2)))
    row, minimap = field.match.world.row_of(*field.ids(CONSUL)), field.battle.stage.minimap
    field.look_at(60, 22)

    def left_edge():
        return pygame.surfarray.array3d(field.app.surface.subsurface(10, 250, 90, 140))[..., 0].max()

    assert minimap.alarm is None and left_edge() < 150
    field.play(until=lambda: field.shows("Under attack"))
    assert field.shows("Your commander is under attack") and minimap.alarm and left_edge() > 230
    assert not field.shows("grave danger")
    field.troops.health[row] = field.troops.max_health[row] // 3
    field.play(until=lambda: field.shows("In grave danger"))
    assert field.shows("Your commander is in grave danger! K goes to him.") and field.layout_faults() == []
    field.press("k")
    assert field.camera.x < 25 * TILE
    field.troops.health[row] = 0
    remove_dead(field.match.world)
    field.play(until=lambda: field.shows("Fallen"))
    assert minimap.alarm is None and not field.control("Commander").enabled


def test_the_commander_may_fall_while_his_ability_s_tooltip_shows(field):
    assert "It would reach" in field.tooltip(next(label for label in field.labels() if label.startswith("Call ")))
    field.troops.health[field.match.world.row_of(*field.ids(CONSUL))] = 0
    remove_dead(field.match.world)
    field.battle.stage.pace.paused = False
    field.step(seconds=0.1)
    assert field.shows("Fallen")


def test_a_source_shows_what_is_left_and_the_top_bar_who_works_it(field):
    load, loads = TUNING.load.stone, TUNING.loads_in_node.stone
    field.look_at(8, 17)
    field.click(field.at(5, 17))
    assert field.shows("Boulder") and field.shows(f"{load * loads} stone left")
    field.match.submit(Order("gather", 1, tuple(field.ids("builder")), to_units(5), to_units(17)))
    field.play(until=lambda: field.stock("stone") > 200)
    assert (
        field.shows(f"{load * (loads - 1)} stone left")
        and field.shows("1 builder of yours")
        and field.layout_faults() == []
    )
    field.move(next(text.rect.center for text in field.ui.texts if text.text == str(200 + load)))
    assert f"Workers: 1 builder. Gathered: {load} in the last {int(field.match.seconds)} s." in field.tooltip()
    field.match.world.state.prop_loads[0] = 1
    field.play(until=lambda: field.shows("Boulder used up"))
    assert field.battle.alerts.last_place == pytest.approx((to_units(5), to_units(17)), abs=TILE)
    assert field.battle.commands.selection.source is None


def test_a_source_in_the_fog_gives_nothing_away(open_field, tmp_path):
    field = open_field(skirmish(tmp_path, world_props=[{"type": "iron_ore", "x": 55, "z": 10}]))
    state, shown = field.match.world.state, []
    state.explored[:] = True
    field.look_at(55, 10)
    for state.prop_loads[0] in (TUNING.loads_in_node.iron, 1, 0):
        field.click(field.at(55, 10))
        shown.append(field.texts())
    assert shown[0] == shown[1] == shown[2] and field.shows("Iron ore Out of sight")


def test_a_forest_and_a_mine_never_run_out(open_field, tmp_path):
    field = open_field(skirmish(tmp_path, spawn("mine", 31, 17, 0), tiles=painted(80, 48, ("F", 25, 29, 23, 27))))
    field.look_at(27, 22)
    field.click(field.at(27, 25))
    assert field.shows("Forest Its wood never runs out 0 builders")
    field.match.submit(Order("gather", 1, tuple(field.ids("builder")), to_units(25), to_units(23)))
    field.click(field.at(28, 26))
    assert field.shows("1 builder of yours")
    field.click(field.at(31, 17))
    assert field.shows(f"{BUILDINGS['mine'].income.gold * 60:g} a minute, and never runs out")
