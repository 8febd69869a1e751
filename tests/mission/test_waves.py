"""When waves land, how they march, and when they are broken."""

from math import dist

import pytest

from game.mission.briefing import stragglers, wave_reports
from game.rules.ruleset import bundled_rules
from tests.support.battles import CONSUL, HANNIBAL, mission, painted, point, ruled, wave, where
from tests.support.files import spawn
from tests.support.rules import TROOPS, TUNING

CAMP = [spawn("home", 3, 3, 1), spawn(CONSUL, 2, 7, 1)]
AFTER = {"trigger": "after_previous_cleared", "grace_seconds": 3}
DESTROY_ALL = [{"type": "destroy_all_enemies"}]


def assault(*waves, spawns=CAMP, **keys):
    return mission(spawns, ai_setups=[{"waves": list(waves)}], **keys)


def test_a_wave_is_announced_with_its_direction_and_size_and_lands_on_time():
    battle = assault(wave(45, 3, 6, {"warning_seconds": 4}, archer=3), preset="hard").run(3)
    (coming,) = wave_reports(battle.script)
    assert (coming.announced, coming.seconds, coming.size, coming.direction) == (True, 3, 5, "east")
    assert not battle.units(2)
    battle.run(3)
    assert (battle.times_of("wave_warning"), battle.times_of("wave_landed"), len(battle.units(2))) == ([2], [6], 5)


def test_roles_take_the_entry_points_in_turn_and_an_archetype_appends_its_own():
    keys = {"archetype": "probe", "entry_points": [point(40, 10), point(10, 40)]}
    battle = assault(wave(25, 25, 1, keys, healer=1)).run(1)
    assert [(role["type"], role["asked"]) for role in battle.row(2, "wave")["roles"]] == [
        ("healer", 1),
        ("swordsman", 4),
        ("archer", 2),
    ]
    assert battle.all_near(2, (40, 10), 0, "healer")
    assert battle.all_near(2, (10, 40), 1, "swordsman")
    assert battle.all_near(2, (40, 10), 1, "archer")


def test_elites_have_more_health():
    battle = assault(wave(40, 40, 1, {"archetype": "elite_guard"})).run(1)
    assert {unit["health"] for unit in battle.units(2, "swordsman")} == {
        round(TROOPS["swordsman"].health * TUNING.elite_health)
    }
    assert {unit["health"] for unit in battle.units(2, "spearman")} == {TROOPS["spearman"].health}


def test_a_wave_is_broken_at_a_tenth_of_what_arrived_and_the_next_follows_after_its_grace():
    battle = assault(wave(45, 45, 2, AFTER, healer=29), wave(45, 45, 0, AFTER, archer=1)).run(2)
    battle.kill(battle.ids(2)[:26])
    assert not battle.run(2).times_of("wave_broken")
    battle.kill(battle.ids(2)[:1])
    battle.run(5)
    assert (battle.times_of("wave_broken"), battle.times_of("wave_landed")) == ([5], [2, 8])


def test_a_stored_wave_of_nobody_is_broken_and_holds_nothing_up():
    battle = assault(wave(45, 45), wave(45, 45, 0, AFTER, archer=1), stored=bundled_rules()).run(5)
    assert [row["arrived"] for row in battle.rows()] == [0, 1]


@pytest.mark.parametrize(("timing", "keys"), [(1, {}), (2, {"phase": 7})])
def test_a_phases_reward_is_paid_once_when_all_of_it_is_broken(timing, keys):
    first = wave(45, 45, 1, keys | {"clear_reward": {"iron": 30}}, archer=1)
    battle = mission(CAMP, ai_setups=[{"waves": [first]}, {"waves": [wave(45, 5, timing, keys, archer=1)]}]).run(2)
    battle.kill(battle.ids(2))
    assert battle.run(2).seat(1)["stock"]["iron"] == 0
    battle.kill(battle.ids(3))
    assert (battle.run(3).seat(1)["stock"]["iron"], battle.times_of("reward")) == (30, [5])


def test_phases_are_numbered_in_the_order_that_they_come():
    chain = {"waves": [wave(45, 45, 60, archer=1), wave(45, 45, 0, AFTER, archer=1), wave(45, 45, 0, AFTER, archer=1)]}
    titles = [report.title for report in wave_reports(mission(CAMP, ai_setups=[chain, chain]).script)]
    assert titles == [f"Assault {number} of 3" for number in (1, 1, 2, 3, 2, 3)]


def test_a_collapse_cancels_waves_to_come_and_they_count_as_broken():
    spawns = [*CAMP, spawn(HANNIBAL, 45, 45, 2)]
    wins = [{"type": "survive_waves", "wave_count": 2}]
    waves = wave(45, 5, 3, archer=1), wave(45, 5, 90, archer=1)
    battle = assault(*waves, spawns=spawns, map_keys=ruled(commander_lost_collapses=True), victory_conditions=wins)
    battle.kill(battle.ids(2))
    assert battle.run(4).match.outcome == "victory"
    assert [row["arrived"] for row in battle.rows(2)] == [None, None]


def test_a_wave_finds_a_player_who_hides_far_from_the_camp():
    tiles = painted(50, 50, ("~", 22, 25, 0, 49), ("=", 22, 25, 24, 25))
    battle = assault(wave(45, 5, archer=2), spawns=[spawn("home", 40, 45, 1), spawn(CONSUL, 2, 47, 1)], tiles=tiles)
    battle.until(lambda: battle.times_of("attacked"), 40)
    assert battle.all_near(2, (2, 47), 12)


def fort(*gates):
    runs = [([0, 14], [20, 14]), ([20, 0], [20, 14])]
    walls = [{"type": "wall_segment", "start": start, "end": end, "player_id": 1} for start, end in runs]
    return [*walls, *gates, spawn("barracks", 5, 5, 1)]


@pytest.mark.parametrize(
    ("gates", "broken"), [([], "wall_segment"), ([spawn("wall_gate", 8, 14, 1)], "wall_gate")], ids=["wall", "gate"]
)
def test_a_wave_breaks_in_on_a_walled_player_gates_first_and_takes_the_camp(gates, broken):
    timber = {"rules": {"buildings": {"wall_segment": {"health": 800}, "wall_gate": {"health": 1000}}}}
    battle = assault(wave(30, 10, swordsman=8), spawns=fort(*gates), map_keys=timber)
    battle.until(lambda: battle.holder_of(battle.building("barracks")) != 1, 90)
    assert next(notice.what for _, notice in battle.heard if notice.kind == "razed") == broken


def test_a_wave_goes_round_a_wall_that_has_an_end():
    wall = {"type": "wall_segment", "start": [20, 0], "end": [20, 30], "player_id": 1}
    battle = assault(wave(28, 5, horse_swordsman=3), spawns=[wall, spawn("barracks", 10, 5, 1)])
    battle.until(lambda: battle.all_near(2, (10, 5), 9), 40)
    assert not battle.times_of("razed")


def test_an_allys_wave_marches_on_the_nearest_enemy_camp_and_is_no_phase():
    spawns = [*CAMP, spawn("barracks", 45, 25, 3), spawn("barracks", 5, 45, 3)]
    setups = [{"team_id": 1, "waves": [wave(28, 8, horse_swordsman=2)]}, {}]
    battle = mission(spawns, player_setup={"team_id": 1}, ai_setups=setups)
    battle.until(lambda: battle.all_near(2, (45, 25), 8), 15)
    assert wave_reports(battle.script)[0].friendly


def test_the_last_few_of_a_wave_are_shown_through_the_fog():
    battle = assault(wave(45, 45, swordsman=12), spawns=[*CAMP, spawn("barracks", 45, 30, 2)]).run(1)
    assert not len(stragglers(battle.script, 1))
    battle.kill(battle.ids(2)[2:])
    assert battle.world.troops.id[stragglers(battle.script, 1)].tolist() == battle.ids(2)


MOAT = painted(50, 20, ("~", 12, 35, 0, 19))


def test_a_wave_that_can_reach_nothing_stops_counting_however_large():
    battle = assault(wave(43, 10, swordsman=40, spearman=20), tiles=MOAT, victory_conditions=DESTROY_ALL)
    waited = battle.until(lambda: battle.match.outcome == "victory", 45)
    assert waited >= TUNING.wave_patience
    assert len(battle.units(2)) == 60


def test_a_baffled_troop_still_counts_and_takes_up_the_hunt_when_its_quarry_leaves_the_forest():
    tiles = painted(60, 30, ("f", 0, 14, 0, 29))
    battle = assault(wave(58, 28, horse_swordsman=1), spawns=[spawn(CONSUL, 5, 2, 1)], tiles=tiles)
    assert not battle.run(35).times_of("wave_broken") and not battle.times_of("attacked")
    battle.order("move", battle.ids(1), at=(18, 20))
    battle.until(lambda: dist(where(battle.unit(2)), (18, 20)) < 5, 25)


def test_any_number_of_enemies_beyond_reach_stop_counting_once_the_rest_are_dead():
    islanders = [spawn("swordsman", 45, 2 * z, 2) for z in range(5)]
    spawns = [*CAMP, *islanders, spawn("civilian", 3, 19, 2)]
    battle = mission(spawns, MOAT, preset="brutal", victory_conditions=DESTROY_ALL)
    assert battle.run(2).match.outcome is None
    battle.kill(battle.ids(2, "civilian")[:1])
    assert battle.run(1).match.outcome is None
    battle.kill(battle.ids(2, "civilian"))
    assert (battle.run(1).match.outcome, len(battle.units(2))) == ("victory", 10)


def test_an_untouched_enemy_across_the_water_is_not_a_straggler():
    battle = mission([*CAMP, spawn("archer", 45, 5, 2)], MOAT, victory_conditions=DESTROY_ALL)
    assert battle.run(5).match.outcome is None
