from game.sim import state as sim
from game.sim.orders import Order
from game.storage.playback import verify_replay
from game.terrain.grid import TILE, to_units
from tests.support.files import spawn
from tests.support.rules import BUILDINGS, TUNING
from tests.ui.battle.field import STOCK, mission, skirmish


def test_each_order_by_key_and_by_button_while_paused(field):
    (archer, _) = field.ids("archer")
    field.press("a")
    assert field.toasts() == ["Select some of your troops first."]
    field.click(field.on(archer))
    aimed = (("m", "Move", sim.MOVE), ("a", "Attack", sim.ATTACK_MOVE), ("g", "Guard", sim.GUARD))
    for key, label, order in (*aimed, ("p", "Patrol", sim.PATROL)):
        field.press(key)
        field.click(field.at(28, 20))
        assert field.orders([archer]) == [order]
        field.press("h")
        assert field.orders([archer]) == [sim.HOLD]
        field.click(label)
        field.click(field.on_minimap(40, 30))
        assert field.orders([archer]) == [order]
        field.click("Stop")
        assert field.orders([archer]) == [sim.IDLE]
    field.press("a", "escape")
    field.right_click(field.on_minimap(40, 30))
    with field.holding("shift"):
        field.right_click(field.at(28, 20))
    assert field.orders([archer]) == [sim.MOVE]
    assert [task.x // TILE for task in field.match.world.state.tasks[archer]] == [28]
    assert field.match.tick == 0 and field.selected == [archer]
    assert "Only builders can do that." in field.tooltip("Build")


def test_right_click_attacks_and_the_unarmed_come_along(open_field, tmp_path):
    field = open_field(skirmish(tmp_path, spawn("healer", 31, 20, 2), spawn("healer", 19, 16, 1)))
    field.act("select_army")
    field.move(field.on(field.ids("healer", 2)[0]))
    field.right_click(field.on(field.ids("healer", 2)[0]))
    assert field.orders(field.ids("archer") + field.ids("healer")) == [sim.ATTACK, sim.ATTACK, sim.ATTACK_MOVE]


def test_right_click_on_a_wagon_escorts_it_and_the_wagon_itself_takes_no_order(open_field, tmp_path):
    field = open_field(mission(tmp_path, convoy={"wagons": ["Oil"], "route": [[20, 25], [60, 25]]}))
    (wagon,), (archer, _) = field.ids("supply_wagon"), field.ids("archer")
    field.click(field.on(archer))
    field.press("h")
    field.right_click(field.on(wagon))
    assert field.orders([archer]) == [sim.GUARD] and field.troops.subject[field.match.world.row_of(archer)] == wagon
    field.click(field.on(wagon))
    field.right_click(field.at(24, 22))
    assert field.toasts()[-1] == "Wagons keep to their route, and take no orders."


def test_the_minimap_takes_the_obvious_order_for_what_it_shows(open_field, tmp_path):
    field = open_field(skirmish(tmp_path, spawn("healer", 31, 20, 2), spawn("barracks", 24, 29, 0)))
    field.act("idle_builder")
    for place, order in (
        ((31, 20), sim.ATTACK),
        ((76, 36), sim.MOVE),
        ((24, 29), sim.ATTACK_MOVE),
        ((5, 17), sim.GATHER),
    ):
        field.right_click(field.on_minimap(*place))
        assert field.orders(field.selected) == [order]


def test_right_click_captures_a_barracks_and_attack_razes_it(open_field, tmp_path):
    field = open_field(skirmish(tmp_path, spawn("barracks", 33, 20, 0)))
    field.act("select_army")
    field.press("a")
    field.click(field.at(33, 20))
    assert set(field.orders(field.selected)) == {sim.RAZE}
    field.right_click(field.at(33, 20))
    assert field.shows("Capture")
    field.play(until=lambda: len(field.buildings("barracks")) == 2)
    assert field.shows("You captured a barracks")
    field.press("l")
    assert field.camera.x // TILE in (32, 33)


def test_building_rotating_walls_and_refusals(field):
    field.act("idle_builder")
    field.look_at(20, 28)
    field.press("b")
    field.click("Temple")
    field.click(field.at(14, 21))
    assert field.toasts() == ["Another building is in the way."]
    field.press("r")
    field.click(field.at(24, 27))
    (temple,) = field.buildings("temple")
    assert field.match.world.buildings.turned[temple]
    field.press("b", "x")
    field.drag(field.at(10, 28), field.at(18, 29))
    walls = field.buildings("wall_segment")
    assert len(walls) == 5 and len(set(field.match.world.buildings.z[walls])) == 1
    assert len(field.match.world.state.tasks[field.selected[0]]) == 4
    field.right_click(field.at(24, 27))
    assert field.troops.subject[field.match.world.rows_of(field.selected)].tolist() == [temple]
    field.click(field.at(24, 27))
    field.click("Cancel")
    assert field.buildings("temple") == [] and field.stock("stone") == STOCK["stone"]


def test_a_wall_stops_where_the_wood_runs_out(open_field, tmp_path):
    wall = BUILDINGS["wall_segment"].cost.wood
    field = open_field(skirmish(tmp_path, starting_resources={"wood": 2 * wall}))
    field.act("idle_builder")
    field.look_at(20, 28)
    field.press("b")
    assert "more stone" in field.tooltip("Tower")
    field.press("x")
    field.drag(field.at(10, 28), field.at(18, 28))
    assert field.toasts() == [f"Laid 2 of 5 pieces. Needs {wall} more wood."]


def test_recruiting_trading_and_a_replay_that_verifies(open_field, tmp_path):
    field = open_field(skirmish(tmp_path, spawn("marketplace", 14, 12, 1)))
    field.click(field.at(14, 20))
    assert f"{TUNING.counters['spear'].cavalry:g}× against cavalry" in field.tooltip("Spearmen")
    field.press("shift+q")
    assert field.match.world.state.recruiting == {field.buildings("barracks")[0]: ["archer"] * 5}
    assert "The queue is full." in field.tooltip("Spearmen")
    for _ in range(4):
        field.click("queue/1")
    field.right_click(field.at(20, 25))
    field.play(until=lambda: len(field.ids("archer")) == 3)
    assert field.troops.post_z[field.match.world.row_of(field.ids("archer")[-1])] // TILE == 25
    stone = field.stock("stone")
    field.press("u")
    field.click("Sell stone")
    field.press("e", "e")
    assert field.stock("stone") == stone + 50
    field.act("idle_builder")
    field.right_click(field.at(5, 17))
    field.play(until=lambda: field.stock("stone") > stone + 50)
    recording = field.battle.recording
    field.press("escape")
    field.click("Leave")
    field.click("Leave")
    verified = verify_replay(recording.kept_at)
    assert verified.first_difference is None
    assert verified.match.digest() == recording.match.digest()


def test_a_gatherer_goes_back_to_its_source_after_building(field):
    field.act("idle_builder")
    field.match.submit(Order("gather", 1, tuple(field.selected), to_units(5), to_units(17)))
    field.look_at(20, 28)
    field.press("b", "x")
    field.click(field.at(18, 28))
    assert field.orders(field.selected) == [sim.BUILD]
    field.play(until=lambda: field.orders(field.selected) == [sim.GATHER])
    assert field.match.world.buildings.unbuilt[field.buildings("wall_segment")].tolist() == [0]
