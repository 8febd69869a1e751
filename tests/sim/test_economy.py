"""Gathering, building, repair, recruiting, income and trade."""

import pytest

from game.rules.stock import RESOURCES
from tests.support.battles import CONSUL, RICH, mission, painted
from tests.support.files import spawn
from tests.support.rules import BUILDINGS, TROOPS, TUNING

BARRACKS = 0
CAMP = [spawn("barracks", 10, 10, 1), spawn("builder", 14, 10, 1)]


def town(*spawns, tiles=None, **map_keys):
    return mission([*CAMP, *spawns], tiles, {"starting_resources": RICH} | map_keys)


def spent(battle):
    return {name: amount for name, amount in battle.seat(1)["spent"].items() if amount}


def gained(battle, resource):
    return battle.seat(1)["stock"][resource] - RICH[resource]


@pytest.mark.parametrize(("prop", "resource"), [("palm_tree", "wood"), ("boulder", "stone"), ("iron_ore", "iron")])
def test_a_builder_empties_a_source_goes_on_to_the_next_and_then_rests(prop, resource):
    battle = town(world_props=[{"type": prop, "x": 15, "z": z} for z in (8, 12)])
    battle.order("gather", battle.ids(1), at=(15, 8))
    assert gained(battle.run(TUNING.gather_seconds - 0.5), resource) == 0
    loads = 2 * getattr(TUNING.loads_in_node, resource)
    battle.until(lambda: len(battle.times_of("delivered")) == loads, loads * (TUNING.gather_seconds + 5))
    assert gained(battle.run(12), resource) == loads * getattr(TUNING.load, resource)
    battle.order("move", battle.ids(1), at=(15, 8))
    assert battle.run(5).all_near(1, (15, 8), 0.4)


def test_a_builder_gives_up_a_source_across_the_water_for_one_in_reach():
    props = [{"type": "boulder", "x": 28, "z": 10}, {"type": "boulder", "x": 16, "z": 16}]
    battle = town(tiles=painted(32, 20, ("~", 20, 25, 0, 19)), world_props=props)
    battle.order("gather", battle.ids(1), at=(28, 10))
    battle.until(lambda: battle.times_of("delivered"), 30)


@pytest.mark.parametrize("kind", [name for name, kind in BUILDINGS.items() if kind.buildable])
def test_a_building_is_paid_for_at_once_and_takes_its_time(kind):
    battle, stats = town(), BUILDINGS[kind]
    battle.order("build", battle.ids(1), at=(20, 10), what=kind)
    assert spent(battle) == stats.cost.by_name
    assert battle.until(lambda: battle.times_of("built"), stats.seconds + 5) >= stats.seconds - 0.5
    assert battle.world.buildings.health[1] == stats.health


def test_two_builders_halve_the_time_and_take_queued_sites_in_turn():
    battle = town(spawn("builder", 14, 12, 1))
    for z in (9, 14):
        battle.order("build", battle.ids(1), at=(18, z), what="home", queued=True)
    battle.until(lambda: len(battle.times_of("built")) == 2, BUILDINGS["home"].seconds + 5)


def test_troops_step_off_a_new_site_and_cancelling_it_refunds_all():
    battle = town(spawn("archer", 20, 10, 1))
    battle.order("build", battle.ids(1), at=(20, 10), what="home")
    assert battle.all_on_legal_ground()
    battle.run(4).order("cancel", target=1)
    assert (spent(battle.run(1)), gained(battle, "wood"), battle.holder_of(1)) == ({}, 0, None)


def test_a_gate_can_be_set_into_ones_own_wall():
    wall = {"type": "wall_segment", "start": [20, 0], "end": [20, 50], "player_id": 1}
    battle = town(wall)
    battle.order("build", battle.ids(1), at=(20, 10), what="wall_gate", turned=True)
    battle.order("move", battle.ids(1), at=(26, 10), queued=True)
    battle.until(lambda: battle.all_near(1, (26, 10), 1), BUILDINGS["wall_gate"].seconds + 10)


def test_repair_mends_at_its_rate_up_to_full():
    battle, whole = town(), BUILDINGS["barracks"].health
    battle.world.buildings.health[BARRACKS] = whole - 5 * TUNING.repair_per_second
    battle.order("repair", battle.ids(1), target=BARRACKS)
    assert battle.run(4).world.buildings.health[BARRACKS] < whole
    assert battle.run(4).world.buildings.health[BARRACKS] == whole


def test_recruits_are_paid_for_come_in_order_and_walk_to_the_rally_point():
    battle, kinds = town(), ("archer", "spearman")
    battle.order("rally", target=BARRACKS, at=(10, 20))
    for kind in (*kinds, "catapult"):
        battle.order("recruit", target=BARRACKS, what=kind)
    battle.order("cancel", target=BARRACKS)
    first, second = (TROOPS[kind] for kind in kinds)
    assert battle.seat(1)["spent"] == {
        name: first.cost.by_name.get(name, 0) + second.cost.by_name.get(name, 0) for name in RESOURCES
    }
    battle.run(first.seconds + second.seconds + 6)
    assert battle.times_of("recruited") == pytest.approx([first.seconds, first.seconds + second.seconds], abs=0.6)
    assert all(battle.all_near(1, (10, 20), 2, kind) for kind in kinds)


def test_a_builder_rallied_to_a_source_gathers_it():
    battle = town(tiles=painted(30, 20, ("f", 16, 18, 4, 6)))
    battle.order("rally", target=BARRACKS, at=(16, 5))
    battle.order("recruit", target=BARRACKS, what="builder")
    battle.until(lambda: battle.times_of("delivered"), 25)


def test_a_recruit_comes_out_on_the_islet_of_its_barracks():
    battle = mission(CAMP[:1], painted(40, 20, ("~", 0, 16, 0, 19), (".", 7, 12, 7, 12)), {"starting_resources": RICH})
    battle.order("recruit", target=BARRACKS, what="archer")
    assert battle.run(TROOPS["archer"].seconds + 1).all_near(1, (9.5, 9.5), 4)


def test_rule_19_recruiting_stops_at_the_cap_which_counts_the_commander():
    battle = town(spawn(CONSUL, 5, 5, 1), max_troops_per_player=3)
    battle.order("recruit", target=BARRACKS, what="archer")
    assert "cap of 3" in battle.try_order("recruit", target=BARRACKS, what="archer")
    battle.run(TROOPS["archer"].seconds + 1)
    assert "cap of 3" in battle.try_order("recruit", target=BARRACKS, what="archer")
    battle.kill(battle.ids(1, "archer"), by=2)
    battle.order("recruit", target=BARRACKS, what="archer")


def test_income_counts_only_so_many_homes_for_each_barracks():
    home = BUILDINGS["home"]
    homes = [spawn("home", 5 + 5 * x, 20, 1) for x in range(home.most_per_barracks + 2)]
    battle = town(*homes, spawn("farm", 30, 40, 1)).run(20)
    gold = BUILDINGS["barracks"].income.gold + home.most_per_barracks * home.income.gold
    assert (gained(battle, "gold"), gained(battle, "food")) == (
        int(20 * gold),
        int(20 * BUILDINGS["farm"].income.food),
    )


@pytest.mark.parametrize("resource", dict(TUNING.lot_price))
def test_the_market_buys_at_half_the_price_that_it_sells_at(resource):
    battle, price = town(spawn("marketplace", 30, 30, 1)), getattr(TUNING.lot_price, resource)
    battle.order("buy", what=resource)
    assert (gained(battle, "gold"), gained(battle, resource)) == (-price, TUNING.trade_lot)
    battle.order("sell", what=resource)
    assert (gained(battle, "gold"), gained(battle, resource)) == (price // 2 - price, 0)
