"""Orders give away nothing that the fog hides."""

import pytest

from game.sim.economy.structures import hand_over
from tests.support.battles import RICH, mission, painted, point
from tests.support.files import spawn


def after_scouting(*spawns, **map_keys):
    """The player's builder has seen the ground round (42, 10), and gone home."""
    spawns = [spawn("builder", 38, 10, 1), spawn("barracks", 3, 3, 1), *spawns]
    battle = mission(spawns, painted(80, 20), {"starting_resources": RICH} | map_keys).run(1)
    battle.order("move", battle.ids(1), at=(5, 10))
    return battle.run(18)


@pytest.mark.parametrize("hidden", ["troop", "building"])
def test_a_site_on_something_unseen_is_accepted_and_refunded_on_arrival(hidden):
    battle = after_scouting(spawn("builder", 60, 10, 2))
    battle.order("move", battle.ids(2), at=(43, 10), owner=2)
    battle.run(10)
    if hidden == "building":
        battle.world.state.stock[battle.world.slot_of(2)] = 1000
        battle.order("build", battle.ids(2), at=(42, 10), what="home", owner=2)
        battle.order("move", battle.ids(2), at=(78, 10), owner=2, queued=True)
        battle.run(16)
    battle.order("build", battle.ids(1), at=(42, 10), what="home")
    assert battle.run(5).seat(1)["spent"]["wood"]
    battle.until(lambda: battle.times_of("site_blocked"), 20)
    assert not battle.seat(1)["spent"]["wood"]


def test_refusals_are_the_same_after_a_building_has_fallen_unseen():
    battle = after_scouting(spawn("home", 42, 10, 2))
    home = battle.building("home")

    def answers():
        return [
            battle.try_order(kind, battle.ids(1), (42, 10), what="home", target=home) for kind in ("build", "repair")
        ]

    before = answers()
    battle.raze(home, by=2)
    battle.run(1)
    assert answers() == before and all(before)


@pytest.mark.parametrize("fate", ["falls", "changes hands"])
def test_troops_learn_their_targets_fate_only_on_seeing_it(fate):
    battle = after_scouting(spawn("home", 42, 10, 2))
    home = battle.building("home")
    battle.order("raze", battle.ids(1), target=home)
    battle.order("move", battle.ids(1), at=(5, 15), queued=True)
    if fate == "falls":
        battle.raze(home, by=2)
    else:
        hand_over(battle.world, home, 0)
    battle.until(lambda: battle.unit(1)["x"] > 25, 15)
    battle.until(lambda: battle.all_near(1, (5, 15), 1), 25)


def test_a_builder_walks_to_a_tree_that_was_felled_unseen():
    battle = after_scouting(world_props=[{"type": "palm_tree"} | point(42, 10)])
    battle.world.state.prop_loads[0] = 0
    battle.order("gather", battle.ids(1), at=(42, 10))
    battle.until(lambda: battle.unit(1)["x"] > 25, 15)
    assert not battle.run(20).times_of("delivered")
    assert "Point at a tree" in battle.try_order("gather", battle.ids(1), at=(42, 10))
