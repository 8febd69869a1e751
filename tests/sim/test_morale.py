"""Squads waver, run, rally and scatter; and commanders' abilities."""

import pytest

from game.rules.battle_tuning import FULL_MORALE
from game.sim.state import ATTACK
from game.storage.saves import load_match, save_match
from tests.support.battles import CONSUL, HANNIBAL, MIDDLE, holding, mission, painted, ruled, wave
from tests.support.files import spawn
from tests.support.rules import TROOPS, TUNING

BATTLE = TUNING.battle
PLAIN = {"swordsman": {"nerve": 1}}
TO_RALLY = BATTLE.calm_seconds + BATTLE.rallies_at / BATTLE.recovery + 5


def morales(battle, kind="swordsman"):
    return [unit["morale"] for unit in battle.units(1, kind)]


def test_a_wavering_squad_deals_less():
    battle = mission([holding("archer", 20, MIDDLE, 1), holding("healer", 26, MIDDLE, 2)])
    battle.dishearten([1], BATTLE.wavers_below // 2)
    damage = TROOPS["archer"].damage * BATTLE.wavering_damage
    assert battle.run(1).first_blow(1).damage == pytest.approx(damage, abs=1)


def test_a_beaten_squad_runs_from_its_enemy_and_takes_no_orders_until_it_rallies():
    spawns = [spawn("swordsman", 23.8, MIDDLE, 1), holding("swordsman", 25.2, MIDDLE, 2)]
    battle = mission(spawns, map_keys=ruled(PLAIN, melee_shock={"front": 8}))
    battle.until(lambda: battle.unit(1)["routing"], 15)
    assert all(battle.try_order(kind, [1], at=(30, 30), target=2) for kind in ("move", "hold", "stop", "attack"))
    assert [blow for blow in battle.blows(4) if blow.striker == 1] == [] and battle.unit(1)["x"] < 20
    battle.until(lambda: battle.times_of("rallied"), TO_RALLY + 10)
    assert not battle.unit(1)["routing"]
    battle.order("move", [1], at=(5, 5))


def _hunt(kind):
    battle = mission([spawn(kind, 10, MIDDLE, 1), holding("archer", 17, MIDDLE, 2)])
    battle.order("attack", [1], target=2)
    return battle


def _still_hunts_once_it_runs(battle):
    battle.dishearten([2], 0)
    battle.until(lambda: battle.unit(2)["routing"], 2)
    return battle.run(1).world.troops.order[battle.world.row_of(1)] == ATTACK


@pytest.mark.parametrize("kind", ["swordsman", "archer", "ballista", CONSUL])
def test_foot_engines_and_commanders_let_their_quarry_go_when_it_breaks(kind):
    assert not _still_hunts_once_it_runs(_hunt(kind))


@pytest.mark.parametrize(("kind", "stance"), [("horse_swordsman", "defend"), ("spearman", "pursue")])
def test_horse_and_pursuers_go_after_it(kind, stance):
    battle = _hunt(kind)
    battle.order("stance", [1], what=stance)
    assert _still_hunts_once_it_runs(battle)


def test_foot_follow_a_runner_if_they_are_told_again():
    battle = _hunt("spearman")
    assert not _still_hunts_once_it_runs(battle)
    battle.order("attack", [1], target=2)
    assert battle.run(1).world.troops.order[battle.world.row_of(1)] == ATTACK


def test_a_rout_shakes_only_neighbours_of_its_own_side():
    spawns = [spawn("swordsman", 10 + gap, 10, 1) for gap in (0, BATTLE.panic_within - 1, -BATTLE.panic_within - 2)]
    battle = mission([*spawns, holding("healer", 10, 12.5, 2)], map_keys=ruled(PLAIN, recovery=0))
    battle.order("hold", battle.ids(1))
    battle.dishearten([1])
    assert morales(battle.run(0.4)) == [0, FULL_MORALE - BATTLE.panic, FULL_MORALE]
    assert battle.unit(2)["morale"] == FULL_MORALE


@pytest.mark.parametrize(("order", "returns"), [("guard", True), ("hold", True), ("stop", False)])
def test_a_squad_that_had_a_post_goes_back_to_it(order, returns):
    battle = mission([spawn("swordsman", 20, 20, 1)], map_keys=ruled(recovery=100))
    battle.line("guard", [1], (21, 20), (19, 20))
    if order != "guard":
        battle.run(1).order(order, [1])
    battle.run(1).dishearten([1])
    assert not battle.run(4).all_near(1, (20, 20), 3)
    assert battle.run(22).all_near(1, (20, 20), 1) == returns and battle.unit()["facing"] == 90


def test_a_squad_that_runs_with_too_few_left_scatters():
    battle = mission([spawn("swordsman", 20, 20, 1), spawn("swordsman", 40, 40, 1)])
    battle.wound([1, 2], int(TROOPS["swordsman"].health * BATTLE.scatters_below) - 1)
    battle.dishearten([1])
    assert battle.run(BATTLE.calm_seconds + 2).ids(1) == [2] and battle.world.state.owners[1].troops_lost == 1


def test_a_routed_wave_is_not_broken_and_comes_on_again():
    waves = [{"waves": [wave(45, 25, swordsman=2)]}]
    battle = mission([holding(CONSUL, 3, 25, 1)], map_keys=ruled(recovery=100), ai_setups=waves).run(4)
    battle.dishearten(battle.ids(2))
    assert all(unit["routing"] for unit in battle.run(3).units(2)) and not battle.times_of("wave_broken")
    battle.until(lambda: battle.times_of("attacked"), 45)


def test_a_commanders_fall_shakes_all_his_army_and_ends_nothing():
    spawns = [spawn(HANNIBAL, 5, 5, 2), spawn("swordsman", 45, 45, 2), spawn("swordsman", 45, 5, 1)]
    battle = mission(spawns, map_keys=ruled(PLAIN, commander_lost_collapses=False))
    battle.kill([1])
    assert [unit["morale"] for unit in battle.units()] == [FULL_MORALE - BATTLE.commander_lost, FULL_MORALE]
    battle.run(2).order("move", [2], at=(40, 40), owner=2)


def test_the_undead_fight_to_the_last():
    ours = [spawn("swordsman", 25 + dx, 25 + dz, 1) for dx, dz in ((-3, 0), (3, 0), (0, 3), (0, -3))]
    battle = mission([*ours, *(holding("skeleton_swordsman", 25, 24.3 + 1.4 * at, 2) for at in range(2))])
    battle.until(lambda: {unit["morale"] for unit in battle.units(2)} != {FULL_MORALE}, 60)
    assert not battle.units(2)


def test_being_outnumbered_costs_no_morale():
    host = [holding("swordsman", 19 + 1.5 * (at % 5), 15 + 1.5 * (at // 5), 2) for at in range(30)]
    battle = mission([holding("swordsman", 15, 20, 1), *host])
    assert morales(battle.run(10)) == [FULL_MORALE]


def test_a_save_in_mid_rout_resumes_to_the_same_digest():
    ours = [spawn("swordsman", 15, 20 + 1.6 * at, 1) for at in range(6)]
    theirs = [spawn("horse_spearman", 32, 20 + 1.6 * at, 2) for at in range(6)]
    battle = mission([*ours, *theirs], painted(50, 50, ("f", 2, 8, 10, 40)))
    battle.line("guard", battle.ids(1), (15, 28), (15, 20))
    battle.order("attack_move", battle.ids(2), at=(10, 24), owner=2)
    battle.until(lambda: battle.units(routing=True), 60)
    save_match(battle.run(0.2).match, "rout")
    resumed = load_match("rout").match
    for match in (battle.match, resumed):
        match.run(50)
    assert resumed.digest() == battle.match.digest()


def led(ability, *spawns):
    rules = ruled({CONSUL: {"aura": "healing", "ability": ability}}, ability_seconds=4, ability_rest=10)
    return mission([holding(CONSUL, 15, MIDDLE, 1), *spawns], map_keys=rules)


def test_a_rally_stops_those_who_run_within_the_aura():
    battle = led("rally", spawn("swordsman", 18, MIDDLE, 1), spawn("swordsman", 45, 45, 1))
    battle.dishearten([2, 3])
    battle.run(0.5).order("ability", battle.ids(1))
    assert [(unit["routing"], unit["morale"]) for unit in battle.units(1, "swordsman")] == [
        (False, BATTLE.rally_morale),
        (True, 0),
    ]


def test_an_onslaught_adds_damage_for_a_while_and_then_must_rest():
    battle = led("onslaught", holding("archer", 20, MIDDLE, 1), holding("healer", 26, MIDDLE, 2))
    assert battle.try_order("ability", [2])
    battle.order("ability", [1])
    damage = TROOPS["archer"].damage
    assert battle.run(1).first_blow(2).damage == pytest.approx(damage * BATTLE.onslaught_damage, abs=1)
    assert battle.run(4).first_blow(2).damage == damage and "Ready again" in battle.try_order("ability", [1])
    battle.run(5).order("ability", [1])


@pytest.mark.parametrize("order", ["move", "attack_move"])
def test_a_forced_march_adds_speed_even_in_formation(order):
    battle = led("march", spawn("swordsman", 10, 20, 1), spawn("swordsman", 10, 21.6, 1))
    battle.order(order, [2, 3], at=(40, 20.8))
    battle.order("ability", [1])
    start, pace = battle.run(1).unit(id=2)["x"], TROOPS["swordsman"].speed * BATTLE.march_speed
    assert battle.run(3).unit(id=2)["x"] - start == pytest.approx(3 * pace, rel=0.06)
