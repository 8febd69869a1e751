"""Ground that pays, upkeep, ranks, refills and upgrades."""

from math import ceil

import pytest

from game.rules.stock import GOLD
from game.sim.state import MOST_RANK
from tests.support.battles import MIDDLE, RICH, holding, mission, ruled
from tests.support.files import spawn
from tests.support.rules import BUILDINGS, TROOPS, TUNING

BATTLE, CAMP_GOLD = TUNING.battle, BUILDINGS["barracks"].income.gold


def town(*spawns, rules=(), stock=RICH):
    return mission([spawn("barracks", 10, 10, 1), *spawns], map_keys={"starting_resources": stock} | dict(rules))


def earning(battle, seconds=10):
    before = battle.seat(1)["stock"]["gold"]
    return pytest.approx((battle.run(seconds).seat(1)["stock"]["gold"] - before) / seconds, abs=1.01 / seconds)


def test_a_built_camp_pays_only_in_place_of_the_maps_own():
    battle = town(spawn("builder", 16, 10, 1), rules={"rules": {"buildings": {"barracks": {"seconds": 1}}}})
    for z in (8, 14):
        battle.order("build", [1], at=(20, z), what="barracks", queued=True)
    battle.until(lambda: len(battle.times_of("built")) == 2, 15)
    assert earning(battle) == CAMP_GOLD
    battle.order("demolish", target=0)
    assert earning(battle) == CAMP_GOLD


@pytest.mark.parametrize("prize", ["mine", "barracks"])
def test_ground_that_is_taken_pays(prize):
    battle = town(spawn(prize, 35, 35), spawn("swordsman", 31, 35, 1))
    assert earning(battle, 5) == CAMP_GOLD
    battle.until(lambda: battle.holder_of(1) == 1, TUNING.capture_seconds)
    assert earning(battle) == CAMP_GOLD + BUILDINGS[prize].income.gold


@pytest.mark.parametrize(("squads", "upkeep"), [(3, 0), (5, 0.4), (30, CAMP_GOLD / 2)])
def test_squads_beyond_the_free_ones_cost_upkeep_up_to_a_share_of_income(squads, upkeep):
    army = [spawn("archer", 20 + 2 * (at % 6), 20 + 2 * (at // 6), 1) for at in range(squads)]
    battle = town(*army, rules=ruled(tuning={"free_squads": 3, "upkeep": 0.2, "most_upkeep": 0.5}))
    assert earning(battle) == CAMP_GOLD - upkeep


def test_damage_dealt_earns_ranks_up_to_the_last_and_each_adds_damage():
    rules = ruled(
        {"archer": {"health": 100, "damage": 50}, "civilian": {"health": 10**5, "flees": False}}, rank_damage=1
    )
    battle = mission([holding("archer", 20, MIDDLE, 1), holding("civilian", 26, MIDDLE, 2)], map_keys=rules)
    dealt = [blow.damage for blow in battle.blows(12 * TROOPS["archer"].every)]
    assert dealt[:2] == [50, 50] and battle.unit(1)["rank"] == MOST_RANK
    assert sorted(set(dealt)) == pytest.approx([50 * (1 + rank * BATTLE.rank_bonus) for rank in range(4)], abs=1)


def test_a_refill_is_paid_for_once_near_a_camp_and_comes_by_degrees():
    kind = TROOPS["swordsman"]
    battle = town(spawn("swordsman", 15, 10, 1), spawn("swordsman", 12 + BATTLE.home_within, 10, 1))
    assert battle.try_order("refill", [1, 2])
    battle.wound([1, 2], kind.health // 2)
    assert battle.try_order("refill", [2])
    battle.order("refill", [1, 2])
    assert battle.try_order("refill", [1])
    assert battle.seat(1)["spent"]["gold"] == ceil(kind.cost.gold * (BATTLE.refill_price / 2))
    assert kind.health // 2 < battle.run(BATTLE.refill_seconds / 4).unit(id=1)["health"] < kind.health
    assert [unit["health"] for unit in battle.run(BATTLE.refill_seconds / 2).units()] == [kind.health, kind.health // 2]


def test_a_refill_goes_as_far_as_the_gold():
    kind = TROOPS["swordsman"]
    stock = RICH | {"gold": int(kind.cost.gold * BATTLE.refill_price * 0.75)}
    battle = town(spawn("swordsman", 15, 10, 1), spawn("swordsman", 15, 12, 1), stock=stock)
    battle.wound([1, 2], kind.health // 2)
    battle.order("refill", [1, 2])
    assert battle.try_order("refill", [2]) and (battle.world.troops.refill > 0).tolist() == [True, False]


@pytest.mark.parametrize("name", TUNING.upgrades)
def test_an_upgrade_is_bought_once_and_tells_after_its_time(name):
    upgrade, rules = TUNING.upgrades[name], ruled({"archer": {"health": 10**5, "damage": 200, "shield": 0}})
    rules["rules"]["tuning"]["upgrades"] = {name: {"seconds": 3}}
    archers = holding("archer", 22, MIDDLE, 1), holding("archer", 27, MIDDLE, 2)
    battle = town(spawn(upgrade.bought_at, 4, 4, 1), *archers, rules=rules).run(1)
    fear = battle.world.troops.fear[0]
    assert battle.try_order("upgrade", target=0, what=name)
    battle.order("upgrade", target=1, what=name)
    assert {key: amount for key, amount in battle.seat(1)["spent"].items() if amount} == upgrade.cost.by_name
    assert all(battle.try_order("upgrade", target=1, what=other) for other in TUNING.upgrades)
    assert {blow.damage for blow in battle.blows(2.5)} == {200}
    assert battle.run(2).first_blow(1).damage == pytest.approx(200 * upgrade.damage, abs=1)
    assert battle.first_blow(2).damage == pytest.approx(200 * upgrade.armour, abs=1)
    assert battle.world.troops.fear[0] == pytest.approx(fear / upgrade.nerve, abs=1)
    assert battle.match.view(None).income(1)[0][GOLD] == pytest.approx(100 * CAMP_GOLD * upgrade.income, abs=1)
    assert "already" in battle.try_order("upgrade", target=1, what=name)
