"""Several buildings at once, and towers' targets."""

import pytest

from game.sim.state import NOBODY
from game.storage.playback import Playback
from game.storage.saves import load_match, save_match
from game.terrain.grid import to_units
from tests.support.files import spawn
from tests.ui.battle.field import skirmish

TOWN = [spawn("barracks", 30, 24, 1), spawn("home", 13, 13, 1), spawn("home", 18, 13, 1)]


@pytest.fixture
def town(open_field, tmp_path):
    field = open_field(skirmish(tmp_path, *TOWN), size=(1280, 720))
    field.look_at(22, 20)
    return field


def chosen(field):
    return list(field.battle.commands.selection.buildings)


def test_every_way_of_selecting_several(town):
    barracks, homes = town.buildings("barracks"), town.buildings("home")
    town.click(town.at(14, 20))
    with town.holding("shift"):
        town.click(town.at(13, 13))
        assert chosen(town) == [barracks[0], homes[0]] and town.shows("2 buildings")
        town.click(town.at(14, 20))
    assert chosen(town) == homes[:1]
    town.double_click(town.at(14, 20))
    assert chosen(town) == barracks == list(town.battle.pointer.highlights(()).buildings)
    town.press("ctrl+4")
    with town.holding("ctrl"):
        town.click(town.at(13, 13))
    assert chosen(town) == homes
    town.click("building/1")
    assert chosen(town) == homes[1:]
    town.drag(town.at(11.5, 11), town.at(19.5, 14))
    assert chosen(town) == homes
    town.drag(town.at(11.5, 11), town.at(23, 17))
    assert chosen(town) == [] and town.selected
    town.press("4")
    assert chosen(town) == barracks and town.layout_faults() == []
    save_match(town.match, "groups")
    assert load_match("groups").match.control_groups == {4: ((), tuple(barracks))}


def test_recruits_go_to_the_shortest_queue_and_share_a_rally_point(town):
    barracks, world = town.buildings("barracks"), town.match.world
    world.state.stock[1] = 9000

    def queues():
        return [len(world.state.recruiting.get(building, ())) for building in barracks]

    town.click(town.at(14, 20))
    town.press("q", "q")
    town.double_click(town.at(14, 20))
    for expected in ([2, 1], [2, 2], [3, 2]):
        town.press("q")
        assert queues() == expected
    assert town.shows("5 queued")
    town.press("shift+q")
    assert queues() == [world.tuning.queue_length] * 2 and not town.toasts()
    town.right_click(town.at(24, 25))
    assert world.buildings.rally_x[barracks].tolist() == [pytest.approx(to_units(24), abs=16)] * 2


def test_delete_asks_once_for_several_and_the_battle_waits(town):
    town.double_click(town.at(13, 13))
    town.battle.stage.pace.paused = False
    town.press("delete")
    tick = town.match.tick
    town.step(2, seconds=0.25)
    assert town.shows("Demolish these 2 buildings?") and town.match.tick == tick
    town.press("return")
    assert town.buildings("home") == [] and chosen(town) == []
    town.double_click(town.at(14, 20))
    town.press("delete", "return")
    assert len(town.buildings("barracks")) == 1 and "last barracks" in town.toasts()[0]


def test_towers_take_a_target_by_right_click_and_a_replay_repeats_it(open_field, tmp_path):
    towers = [spawn("defense_tower", 30, z, 1) for z in (18, 25)]
    field = open_field(skirmish(tmp_path, *towers, spawn("healer", 35, 22, 2, behavior="hold")))
    towers, (healer,), buildings = field.buildings("defense_tower"), field.ids("healer", 2), field.match.world.buildings
    field.look_at(30, 22)
    field.double_click(field.at(30, 25))
    field.move(field.on(healer))
    assert field.shows("Shoot")
    field.right_click(field.on(healer))
    assert buildings.quarry[towers].tolist() == [healer] * 2 and field.shows("Target: healers")
    field.press("s")
    assert buildings.quarry[towers].tolist() == [NOBODY] * 2
    field.press("a")
    field.click(field.at(33, 16))
    assert field.toasts() == ["Point at an enemy squad."]
    field.click(field.on(healer))
    field.battle.recording.run(1)
    field.battle.recording.write(tmp_path / "aimed.replay")
    playback = Playback(tmp_path / "aimed.replay")
    while not playback.finished:
        playback.step()
    assert playback.match.digest() == field.match.digest() and buildings.quarry[towers[0]] == healer
