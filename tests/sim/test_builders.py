"""Builders finding their way, keeping their work, and keeping out of danger."""

import pytest

from tests.support.battles import RICH, mission, painted, point
from tests.support.files import spawn
from tests.support.rules import BUILDINGS, TUNING


def town(spawns, tiles=None, **map_keys):
    return mission(spawns, tiles, {"starting_resources": RICH} | map_keys)


def wall(start, end):
    return {"type": "wall_segment", "start": start, "end": end, "player_id": 1}


@pytest.mark.parametrize("river_ends", [59, 55], ids=["no way", "a long way"])
def test_a_load_goes_to_the_camp_with_the_shortest_walk(river_ends):
    tiles = painted(60, 60, ("~", 40, 45, 0, river_ends), ("f", 34, 37, 2, 6))
    battle = town([spawn("barracks", 12, 12, 1), spawn("barracks", 49, 8, 1), spawn("builder", 33, 9, 1)], tiles)
    battle.order("gather", battle.ids(1), at=(36, 6))
    battle.until(lambda: battle.times_of("delivered"), 25)
    assert battle.unit(1)["x"] < 20


@pytest.mark.parametrize("job", ["build", "repair", "gather"])
def test_a_builder_goes_round_a_stream_to_work_on_its_bank(job):
    spawns = [spawn("barracks", 16, 25, 1), spawn("builder", 12, 17, 1), spawn("archer", 4, 19, 1)]
    battle = town(spawns, painted(30, 40, ("~", 0, 21, 20, 22)), world_props=[{"type": "boulder"} | point(2, 23)])
    battle.world.buildings.health[0] -= 30
    battle.order(job, battle.ids(1), at=(2, 23) if job == "gather" else (8, 25), what="home", target=0)
    whole = BUILDINGS["barracks"].health
    battle.until(
        lambda: battle.times_of("built") or battle.times_of("delivered") or battle.world.buildings.health[0] == whole,
        50,
    )


@pytest.mark.parametrize("starts", [[18], [7, 19], [13]])
def test_builders_leave_a_dead_end_before_they_close_it(starts):
    tiles = painted(40, 24, ("#", 10, 22, 6, 9), ("#", 10, 22, 14, 17), ("#", 20, 22, 6, 17))
    battle = town([spawn("builder", x, 12, 1) for x in starts], tiles)
    battle.order("build", battle.ids(1), at=(13, 12), what="home")
    battle.until(lambda: battle.times_of("built"), 30)
    battle.order("move", battle.ids(1), at=(4, 20))
    battle.until(lambda: battle.all_near(1, (4, 20), 3), 15)


def test_a_builder_closes_a_ring_of_wall_from_outside():
    ring = [wall([10, 10], [20, 10]), wall([10, 20], [20, 20]), wall([10, 12], [10, 18]), wall([20, 12], [20, 16])]
    battle = town([*ring, spawn("builder", 15, 15, 1)])
    battle.order("build", battle.ids(1), at=(20, 18), what="wall_segment")
    battle.order("move", battle.ids(1), at=(30, 18), queued=True)
    battle.until(lambda: battle.times_of("built") and battle.all_near(1, (30, 18), 1), 25)


@pytest.mark.parametrize("start", [14, 26])
def test_a_builder_who_closes_a_pass_ends_on_the_side_of_his_camp(start):
    tiles = painted(70, 30, ("#", 19, 20, 0, 12), ("#", 19, 20, 15, 29))
    battle = town([spawn("barracks", 5, 5, 1), spawn("builder", start, 14, 1)], tiles)
    battle.order("build", battle.ids(1), at=(20, 14), what="wall_segment")
    battle.until(lambda: battle.times_of("built"), 15)
    assert battle.unit(1)["x"] < 19


def test_a_repeated_order_loses_no_work():
    def deliveries(every):
        battle = town([spawn("builder", 8, 6, 1), spawn("barracks", 16, 6, 1)], painted(30, 12, ("f", 2, 6, 2, 8)))
        for _ in range(30 // every):
            battle.order("gather", battle.ids(1), at=(6, 6))
            battle.run(every)
        return battle.times_of("delivered")

    assert deliveries(1) == deliveries(30) != []


@pytest.mark.parametrize(
    ("danger", "zones", "goes_on"),
    [
        ([], [], True),
        ([spawn("swordsman", 46, 10, 2, behavior="hold"), spawn("barracks", 36, 4, 1)], [], False),
        ([spawn("swordsman", 48, 10, 0), spawn("home", 42, 4, 1)], [], False),
        ([spawn("defense_tower", 52, 10, 2), spawn("barracks", 44, 4, 1)], [], False),
        ([], [point(56, 10) | {"radius": 22}], False),
    ],
    ids=["none", "enemy", "guard", "tower", "zone"],
)
def test_a_builder_picks_no_next_source_in_danger(danger, zones, goes_on):
    trees = [{"type": "palm_tree"} | point(x, 10) for x in (12, 36)]
    spawns = [spawn("barracks", 6, 10, 1), spawn("builder", 10, 10, 1), *danger]
    battle = town(spawns, painted(70, 20), world_props=trees, undead_zones=zones)
    battle.world.state.prop_loads[0] = 1
    battle.order("gather", battle.ids(1), at=(12, 10))
    battle.until(lambda: battle.times_of("delivered"), TUNING.gather_seconds + 5)
    assert (battle.run(4).unit(1)["x"] > 15) == goes_on
