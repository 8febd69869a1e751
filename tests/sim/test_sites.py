"""Building sites, gates set into walls, and demolition."""

import pytest

from tests.support.battles import RICH, mission, painted
from tests.support.files import spawn
from tests.support.rules import BUILDINGS

WALL = {"type": "wall_segment", "start": [20, 0], "end": [20, 30], "player_id": 1}


def town(spawns, tiles=None, **keys):
    return mission(spawns, tiles or painted(40, 30), {"starting_resources": RICH}, **keys)


def wood_spent(battle):
    return RICH["wood"] - battle.seat(1)["stock"]["wood"]


@pytest.mark.parametrize("seconds", [0, 6])
def test_cancelling_a_gate_leaves_the_wall_as_it_was(seconds):
    battle = town([WALL, spawn("builder", 16, 10, 1)])
    before = battle.world.grid.codes.copy()
    battle.order("build", battle.ids(1), at=(20, 10), what="wall_gate", turned=True)
    battle.run(seconds).order("cancel", target=battle.building("wall_gate"))
    assert (battle.world.grid.codes == before).all() and not wood_spent(battle)


def test_a_finished_gate_leaves_no_gap_for_an_enemy():
    battle = town([WALL, spawn("builder", 16, 10, 1), spawn("builder", 38, 10, 2)])
    battle.order("build", battle.ids(1), at=(20, 10), what="wall_gate", turned=True)
    battle.until(lambda: battle.times_of("built"), 15)
    battle.order("move", battle.ids(2), at=(5, 10), owner=2)
    assert battle.run(15).unit(2)["x"] > 20


@pytest.mark.parametrize("barrier", ["wall", "water"])
def test_a_site_pushes_nobody_across_a_barrier(barrier):
    spawns = [spawn("swordsman", 18, 15, 1), spawn("builder", 10, 15, 1), *[WALL] * (barrier == "wall")]
    battle = town(spawns, painted(40, 30, *[("~", 19, 19, 0, 29)] * (barrier == "water")))
    battle.order("build", battle.ids(1), at=(16, 15), what="marketplace")
    assert battle.run(5).unit(1, "swordsman")["x"] < 19 and battle.all_on_legal_ground()
    assert not battle.world.buildings.planned.any()


def test_an_untouched_site_blocks_nobody_and_draws_no_attack():
    tiles = painted(50, 24, ("#", 19, 20, 0, 12), ("#", 19, 20, 15, 23))
    battle = town([spawn("builder", 14, 6, 1), spawn("swordsman", 36, 14, 2)], tiles)
    battle.order("build", battle.ids(1), at=(20, 14), what="wall_segment")
    battle.order("build", battle.ids(1), at=(15, 14), what="home")
    battle.order("move", battle.ids(1), at=(1, 1))
    battle.order("attack_move", battle.ids(2), at=(14, 20), owner=2)
    battle.until(lambda: battle.all_near(2, (14, 20), 1), 20)
    assert not battle.times_of("attacked")


def test_a_damaged_site_is_refunded_in_proportion():
    battle = town([spawn("builder", 16, 10, 1)])
    battle.order("build", battle.ids(1), at=(20, 10), what="home")
    battle.run(6).world.buildings.health[0] //= 2
    battle.order("cancel", target=0)
    assert wood_spent(battle) == pytest.approx(BUILDINGS["home"].cost.wood / 2, abs=1)


def test_demolishing_frees_the_ground_and_refunds_nothing():
    battle = town([spawn("home", 20, 10, 1), spawn("builder", 10, 10, 1), spawn("home", 35, 25, 2)])
    assert "not yours" in battle.try_order("demolish", target=1)
    battle.order("demolish", target=0)
    assert "is gone" in battle.try_order("demolish", target=0) and not wood_spent(battle)
    battle.order("move", battle.ids(1), at=(20, 10))
    battle.until(lambda: battle.all_near(1, (20, 10), 0.5), 10)


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("barracks", {}),
        ("temple", {"defeat_conditions": [{"type": "lose_structure", "structure_types": ["temple"]}]}),
    ],
)
def test_the_last_of_what_a_seat_cannot_do_without_is_not_demolished(kind, keys):
    battle = town([spawn(kind, 10, 10, 1), spawn(kind, 20, 10, 1)], **keys)
    battle.order("demolish", target=0)
    assert f"last {kind}" in battle.try_order("demolish", target=1)


def test_what_an_objective_needs_is_not_demolished():
    wins = [{"type": "control_structures", "min_count": 3}]
    battle = town([spawn("barracks", 10 * x, 10, 1 if x < 3 else 0) for x in (1, 2, 3)], victory_conditions=wins)
    assert "objective needs" in battle.try_order("demolish", target=0)


def test_an_enemy_neither_sees_nor_razes_a_site_until_its_ground_is_broken():
    battle = town([spawn("builder", 12, 10, 1), spawn("healer", 27, 10, 2), spawn("swordsman", 38, 28, 2)])
    battle.order("build", [1], at=(20, 10), what="home")
    side = battle.world.state.owners[2].side
    assert not battle.run(1).match.view(side).stands(0) and battle.try_order("raze", [3], owner=2, target=0)
    battle.until(lambda: battle.match.view(side).stands(0), 6)
    battle.order("raze", [3], owner=2, target=0)
