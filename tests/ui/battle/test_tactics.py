"""Lines, stances, abilities, refills, upgrades, and what the panels say of them."""

import numpy as np
import pygame
import pytest

from game.rules.battle_tuning import FULL_MORALE
from game.sim import state as sim
from game.terrain.grid import TILE
from game.ui.controls.keys import ACTIONS, Keymap
from tests.support.files import spawn
from tests.support.rules import RULES, TUNING
from tests.ui.battle.field import STOCK, skirmish

RIGHT = pygame.BUTTON_RIGHT
NORTH, SOUTH = 192, 64


def chosen(field, column):
    return getattr(field.troops, column)[field.match.world.rows_of(field.selected)]


def begin_line(field, start, end):
    field.send(pygame.MOUSEBUTTONDOWN, pos=field.move(start), button=RIGHT)
    return field.move(end, buttons=(0, 0, 1))


def test_a_right_drag_lays_the_line_that_it_showed(field):
    field.act("select_army")
    origin, end = field.camera.origin, begin_line(field, field.at(20, 14), field.at(26, 14))
    line = field.battle.pointer.highlights(()).line
    assert set(field.orders(field.selected)) == {sim.IDLE} and field.shows("Form a line")
    field.send(pygame.MOUSEBUTTONUP, pos=end, button=RIGHT)
    assert np.allclose([chosen(field, "post_x"), chosen(field, "post_z")], [line.x, line.z], atol=2)
    assert {line.facing, *chosen(field, "post_facing")} == {NORTH} and field.camera.origin == origin
    assert field.battle.pointer.highlights(()).line is None


@pytest.mark.parametrize(("key", "order"), [("a", sim.ATTACK_MOVE), ("g", sim.GUARD)])
def test_a_line_takes_the_aimed_order_and_a_right_click_still_cancels(field, key, order):
    field.act("select_army")
    field.press(key)
    field.right_click(field.at(26, 14))
    assert not field.battle.commands.aiming and set(field.orders(field.selected)) == {sim.IDLE}
    field.press(key)
    field.drag(field.at(26, 14), field.at(20, 14), RIGHT)
    assert set(field.orders(field.selected)) == {order} and set(chosen(field, "post_facing")) == {SOUTH}


def test_shift_queues_a_line_and_escape_drops_one(field):
    field.act("select_army")
    end = begin_line(field, field.at(20, 14), field.at(26, 14))
    field.press("escape")
    field.send(pygame.MOUSEBUTTONUP, pos=end, button=RIGHT)
    assert field.screen is field.battle and set(field.orders(field.selected)) == {sim.IDLE}
    field.right_click(field.at(28, 20))
    with field.holding("shift"):
        field.drag(field.at(20, 14), field.at(26, 14), RIGHT)
    assert [field.match.world.state.tasks[troop][0].z // TILE for troop in field.selected] == [14] * 3


def test_a_click_that_slides_or_scrolls_is_no_line_and_a_camera_drag_no_order(field):
    field.act("select_army")
    field.drag(field.at(20, 14), field.at(22, 14), pygame.BUTTON_MIDDLE)
    assert set(field.orders(field.selected)) == {sim.IDLE}
    x, y = field.at(26, 14)
    end = begin_line(field, (x, y), (x + 8, y))
    field.camera.pan(120, 0)
    field.send(pygame.MOUSEBUTTONUP, pos=end, button=RIGHT)
    assert set(field.orders(field.selected)) == {sim.MOVE} and set(chosen(field, "post_facing")) == {sim.NOBODY}


def test_stances_by_key_and_button_show_on_the_card_of_the_squad(field):
    field.click(field.on(field.ids("swordsman")[0]))
    field.click("Pursue")
    assert chosen(field, "stance").tolist() == [sim.PURSUE] and field.shows("Idle · Pursue")
    field.press("q")
    field.play(until=lambda: chosen(field, "steady").all())
    assert field.shows("Steady") and field.shows("Led") and field.layout_faults() == []


def test_the_ability_is_called_with_the_army_selected_and_then_rests(field):
    field.act("select_army")
    assert f"for {TUNING.battle.ability_seconds:g} s" in field.tooltip("Rally")
    field.press("r")
    assert field.troops.ability_until.max() > 0
    assert f"Ready again in {TUNING.battle.ability_rest:g} s" in field.tooltip("Rally")
    field.play(until=lambda: field.shows("You called: Rally"), seconds=2)


def test_refilling_costs_what_its_button_says(field):
    (squad,) = field.ids("swordsman")
    field.troops.health[field.match.world.row_of(squad)] //= 2
    field.match._views.clear()
    field.click(field.on(squad))
    price = field.control("Refill").tooltip.cost["gold"]
    field.press("t")
    assert field.stock("gold") == STOCK["gold"] - price < STOCK["gold"] and field.shows("Refilling")


def test_the_refill_button_leaves_out_squads_far_from_camp(open_field, tmp_path):
    field = open_field(skirmish(tmp_path, spawn("swordsman", 14 + TUNING.battle.home_within + 4, 22, 1)))
    field.troops.health[field.match.world.rows_of(field.ids("swordsman"))] //= 2
    field.match._views.clear()
    field.act("select_army")
    price = field.control("Refill").tooltip.cost["gold"]
    field.press("t")
    assert field.stock("gold") == STOCK["gold"] - price and (field.troops.refill > 0).sum() == 1


def test_an_upgrade_is_bought_worked_on_and_announced(open_field, tmp_path):
    field, drill = open_field(skirmish(tmp_path, spawn("forge", 14, 14, 1))), TUNING.upgrades["drill"]
    field.click(field.at(14, 14))
    assert f"{drill.nerve - 1:.0%} more nerve" in field.tooltip("Drill")
    field.click("Drill")
    assert "Another upgrade is in hand" in field.tooltip("Mail") and field.layout_faults() == []
    field.play(until=lambda: field.shows("Upgrade ready: Drill"), seconds=drill.seconds + 5)
    assert "You have that already" in field.tooltip("Drill")


def test_demolishing_asks_first(open_field, tmp_path):
    field = open_field(skirmish(tmp_path, spawn("home", 14, 14, 1)))
    (home,) = field.buildings("home")
    field.click(field.at(14, 14))
    field.press("delete")
    assert field.shows("Demolish this home?")
    field.press("escape")
    assert field.match.world.stands(home) and field.screen is field.battle
    field.click("Demolish")
    field.press("return")
    assert not field.match.world.stands(home)


@pytest.mark.parametrize("nation", ["roman_republic", "carthage"])
def test_every_recruit_and_building_has_a_button_and_a_key_in_the_smallest_window(open_field, tmp_path, nation):
    field = open_field(skirmish(tmp_path))
    field.match.world.state.owners[1].nation = nation
    field.match._views.clear()
    field.act("select_barracks")
    keys = [field.control(kind.name).key for kind in RULES.recruits_of("barracks", nation)]
    assert all(keys) and len(set(keys)) == len(keys) and field.layout_faults() == []
    field.act("idle_builder")
    field.press("b")
    assert all(field.control(kind.name).key for kind in RULES.building_types if kind.buildable)
    assert field.layout_faults() == []


def test_new_keys_clash_with_none_and_give_way_to_stored_ones():
    defaults = [chord for action in ACTIONS for chord in action.defaults]
    assert len(set(defaults)) == len(defaults)
    keys = Keymap({"stop": ("delete",)})
    assert (keys.chords("stop"), keys.chords("demolish")) == (("delete",), ("ctrl+d",))


def test_right_click_captures_a_mine_and_the_gold_tooltip_counts_it(open_field, tmp_path):
    field = open_field(skirmish(tmp_path, spawn("mine", 31, 19, 0)))
    field.act("select_army")
    field.right_click(field.at(31, 19))
    assert field.shows("Capture")
    field.play(until=lambda: field.buildings("mine"))
    field.move((30, 20))
    account = field.tooltip()
    assert f"Gold mine: {RULES.buildings['mine'].income.gold * 60:g} a minute each. You have 1." in account
    assert "Upkeep takes 0 a minute" in account


def test_routs_make_one_alert(open_field, tmp_path):
    field = open_field(skirmish(tmp_path))
    for archer, words in zip(field.ids("archer"), ("One of your squads is", "2 of your squads are"), strict=True):
        field.troops.morale[field.match.world.row_of(archer)] = -FULL_MORALE
        field.play(until=lambda words=words: field.shows(f"{words} running"), seconds=4)
    assert [alert.topic for alert in field.battle.alerts.log].count("routs") == 1
