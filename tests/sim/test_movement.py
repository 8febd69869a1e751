"""Crowds finding their way, and the orders that move them."""

from math import dist

import pytest

from tests.support.battles import group, holding, mission, painted, point, where
from tests.support.files import spawn
from tests.support.rules import TROOPS

MIX = {"swordsman": 14, "spearman": 12, "archer": 12, "horse_swordsman": 6, "catapult": 2, "elephant": 2, "healer": 2}


def army(x, z, mix=MIX):
    return {"team_id": 1, "starting_units": [group(kind, count, x, z) for kind, count in mix.items()]}


def march(battle, goals, seconds):
    """Sends each owner's troops to its goal, checking the ground at every tick on the way."""
    for owner, goal in goals.items():
        battle.order("move", battle.ids(owner), at=goal, owner=owner)
    for _ in range(seconds):
        for _ in range(10):
            battle.step()
            assert battle.all_on_legal_ground()
        if not battle.world.troops.order.any():
            break
    assert not battle.world.troops.order.any(), "some are still on their way"
    assert all(battle.all_near(owner, goal, 11) for owner, goal in goals.items())
    assert battle.run(3).closest_pair() >= 0.7


RIVER = ("~", 28, 32, 0, 39)
OBSTACLES = {
    "a wide bridge": [RIVER, ("=", 28, 32, 30, 34)],
    "a bridge one tile wide": [RIVER, ("=", 28, 32, 20, 20)],
    "round a river's end": [("~", 28, 32, 0, 33)],
    "out of a bay": [("#", 24, 26, 2, 24), ("#", 4, 26, 23, 24), ("#", 4, 26, 2, 3)],
    "a zigzag": [("#", 24, 25, 0, 30), ("#", 30, 31, 8, 39), ("#", 36, 37, 0, 30)],
    "a forest": [("f", 24, 36, 0, 30)],
}


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_a_mixed_crowd_gets_past(obstacle):
    march(mission(tiles=painted(64, 40, *OBSTACLES[obstacle]), player_setup=army(12, 12)), {1: (50, 12)}, 150)


def test_two_allied_crowds_cross_one_bridge_in_opposite_directions():
    tiles = painted(64, 40, RIVER, ("=", 28, 32, 19, 21))
    battle = mission(tiles=tiles, player_setup=army(14, 20), ai_setups=[army(46, 20)])
    march(battle, {1: (52, 20), 2: (8, 20)}, 120)


def wall_with_gate(owner):
    wall = {"type": "wall_segment", "start": [30, 0], "end": [30, 40], "player_id": owner}
    return [wall, spawn("wall_gate", 30, 28, owner, rotation=90)]


@pytest.mark.parametrize("owner", [1, 2], ids=["its own", "an ally's"])
def test_a_crowd_files_through_a_friendly_gate(owner):
    battle = mission(wall_with_gate(owner), painted(64, 40), player_setup=army(12, 12), ai_setups=[{"team_id": 1}])
    march(battle, {1: (50, 12)}, 90)


def test_an_enemys_gate_stops_a_move_and_is_broken_by_an_attack():
    battle = mission(wall_with_gate(2), painted(64, 40), player_setup=army(22, 28, {"elephant": 3}))
    battle.order("move", battle.ids(1), at=(40, 28))
    assert all(unit["x"] < 29 for unit in battle.run(10).units())
    assert not battle.times_of("razed")
    battle.order("attack_move", battle.ids(1), at=(40, 28))
    battle.until(lambda: battle.all_near(1, (40, 28), 4), 30)
    assert battle.holder_of(battle.building("wall_gate")) is None


def test_only_light_troops_enter_a_forest():
    battle = mission([spawn("archer", 2, 5, 1), spawn("spearman", 2, 7, 1)], painted(30, 12, ("f", 10, 29, 0, 11)))
    battle.order("move", battle.ids(1), at=(20, 6))
    assert battle.run(10).all_near(1, (20, 6), 2, "archer")
    assert 8 <= battle.unit(1, "spearman")["x"] < 9.5


@pytest.mark.parametrize(("goal", "shore"), [((15, 5), (9, 5)), ((25, 5), (9, 5)), ((-400, 5), (0, 5))])
def test_a_goal_out_of_reach_is_approached_as_far_as_the_ground_allows(goal, shore):
    battle = mission([spawn("builder", 4, 5, 1)], painted(30, 12, ("~", 10, 19, 0, 11)))
    battle.order("move", battle.ids(1), at=goal)
    assert battle.run(6).all_near(1, shore, 1)


@pytest.mark.parametrize("kind", ["swordsman", "horse_archer", "catapult"])
def test_a_troop_walks_at_its_speed_and_stops_when_told(kind):
    battle = mission([spawn(kind, 2, 5, 1)])
    battle.order("move", battle.ids(1), at=(48, 5))
    walked = battle.run(5).unit()["x"] - 2
    assert walked == pytest.approx(5 * TROOPS[kind].speed, rel=0.06)
    battle.order("stop", battle.ids(1))
    assert battle.run(2).unit()["x"] - 2 == walked


def visits(battle, corners, seconds):
    """The corners that the only troop comes to, in order."""
    seen = []
    for _ in range(seconds * 5):
        at = where(battle.run(0.2).unit())
        seen += [corner for corner in corners if dist(corner, at) < 1 and seen[-1:] != [corner]]
    return seen


A, B, C = (5, 5), (13, 5), (13, 13)


def test_queued_moves_run_in_order_and_a_plain_order_drops_them():
    battle = mission([spawn("horse_archer", *A, 1)])
    for corner in (B, C, A):
        battle.order("move", battle.ids(1), at=corner, queued=True)
    assert visits(battle, [B, C], 5) == [B, C]
    battle.order("move", battle.ids(1), at=B)
    assert visits(battle, [A, B], 6) == [B]


def test_a_patrol_goes_there_and_back_for_ever():
    battle = mission([spawn("horse_archer", *A, 1)])
    battle.order("patrol", battle.ids(1), at=B)
    assert visits(battle, [A, B], 11)[:5] == [A, B, A, B, A]


def test_an_authored_patrol_loops_over_its_spawn_and_waypoints():
    battle = mission([spawn("horse_archer", *A, 2, behavior="patrol", patrol_waypoints=[point(*B), point(*C)])])
    assert visits(battle, [A, B, C], 13)[:5] == [A, B, C, A, B]


def test_troops_written_on_one_spot_push_apart():
    assert mission([spawn("archer", 9, 9, 1)] * 12).run(4).closest_pair() >= 0.7


@pytest.mark.parametrize("prop", ["pine_tree", "abandoned_home"])
@pytest.mark.parametrize("start", [(17, 17), (16, 15.6), (15, 15.3)])
def test_a_charge_does_not_wedge_in_the_corner_of_a_wide_prop(prop, start):
    ground = {"coord_system": "grid", "world_props": [{"type": prop, "x": 20, "z": 20}]}
    battle = mission([spawn("swordsman", *start, 1), holding("swordsman", 23, 23, 2)], map_keys=ground)
    battle.order("attack_move", battle.ids(1), at=(30, 30))
    battle.run(15)
    assert (battle.world.troops.health < battle.world.troops.max_health).all()
