"""Standard of Iron's later troops, buildings, nations and commanders."""

import pytest

from game.content.launch import Launch, Seat
from game.forces.seating import plan_seats
from game.mission.briefing import current_objective
from tests.support.battles import CONSUL, RICH, group, holding, map_scenario, mission, mission_scenario, wave, where
from tests.support.files import spawn
from tests.support.rules import TROOPS

CAMP, WEALTHY = spawn("barracks", 10, 10, 1), {"starting_resources": RICH}


@pytest.mark.parametrize(
    ("keys", "plays_as"),
    [
        ({"type": "roman_gaius_flaminius"}, "roman_legion_organizer"),
        ({"type": "numidian_masinissa"}, "roman_legion_organizer"),
        ({"type": "Numidian_Masinissa", "nation": "carthage"}, "carthage_spear_commander"),
        ({"type": "carthage_hanno_bomilcar", "nation": "rome"}, "roman_field_commander"),
        ({"type": "roman_terentius_varro", "nation": "gauls"}, "carthage_sword_commander"),
        ({"type": CONSUL, "commanderId": "carthage_maharbal"}, "carthage_spear_commander"),
        ({"type": CONSUL, "nation": "carthage"}, CONSUL),
        ({"type": CONSUL, "commander_id": "nobody"}, CONSUL),
        ({"type": "archer", "commander_id": "carthage_maharbal"}, "archer"),
    ],
)
def test_a_named_commander_plays_as_the_one_with_his_weapon_in_his_nation(keys, plays_as):
    scenario = mission_scenario(
        [{"x": 5, "z": 5} | keys], ai_setups=[{"starting_units": [keys], "waves": [{"composition": [keys]}]}]
    )
    (setup,) = scenario.mission.ai_setups
    assert {each.type for each in (*scenario.map.things, *setup.starting_units, *setup.waves[0].roles)} == {plays_as}


def test_a_group_or_a_role_of_another_nation_has_its_figures_and_is_reported_by_the_plain_type():
    horse = {"timing": 1, "composition": [{"type": "horse_swordsman", "nation": "gauls"}]}
    groups = [group("swordsman", 1, 40, 40), group("swordsman", 1, 44, 40, nation="iberians")]
    battle = mission([CAMP], ai_setups=[{"nation": "gauls", "starting_units": groups, "waves": [horse]}]).run(1)
    found = [(unit["type"], unit["health"]) for unit in battle.units(2)]
    assert found == [("swordsman", 980), ("swordsman", 1060), ("horse_swordsman", 1950)]


def test_a_nation_with_no_economy_neither_earns_nor_recruits_nor_builds_and_cannot_be_chosen():
    battle = mission([CAMP, spawn("builder", 16, 10, 1)], player_setup=WEALTHY | {"nation": "gauls"}).run(3)
    assert battle.try_order("recruit", target=0, what="archer")
    assert battle.try_order("build", battle.ids(1), at=(20, 14), what="home")
    assert battle.seat(1)["stock"] == RICH
    scenario = map_scenario([CAMP, spawn("barracks", 40, 40, 2)])
    launch = Launch.of(scenario).model_copy(update={"seats": (Seat(id=2, nation="gauls"),)})
    assert plan_seats(scenario, launch)[1].nation == "roman_republic"


def test_a_rare_type_is_on_offer_only_where_the_files_name_it():
    for others, refused in (([], True), ([spawn("slinger", 40, 40, 2)], False)):
        battle = mission([CAMP, *others], player_setup=WEALTHY)
        assert bool(battle.try_order("recruit", target=0, what="slinger")) == refused


def test_stables_hire_elephants_for_any_nation():
    battle = mission([spawn("elephant_stables", 10, 10, 1)], player_setup=WEALTHY | {"nation": "rome"})
    battle.order("recruit", target=0, what="elephant")
    assert battle.run(TROOPS["elephant"].seconds + 1).units(1, "elephant")


def test_structure_types_count_engines_that_are_raised_wrecked_or_lost():
    engines = {"structure_types": ["ram", "siege_tower"]}
    battle = mission(
        [CAMP, holding("siege_tower", 40, 40, 2)],
        player_setup=WEALTHY,
        stages=[{"type": "control_structures", **engines}, {"type": "destroy_structures", **engines}],
        defeat_conditions=[{"type": "lose_structure", "structure_type": "ram"}],
    )
    assert current_objective(battle.script, 1).title == "Hold 1 × light ram or siege tower"
    battle.order("recruit", target=0, what="ram")
    assert battle.run(16).script.state.stages_done == [0]
    battle.kill(battle.ids(2))
    assert battle.run(1).script.state.stages_done == [0, 1] and battle.match.outcome is None
    battle.kill(battle.ids(1), by=2)
    assert battle.run(1).match.outcome == "defeat"


def test_a_cursed_vein_is_captured_and_then_pays_in_gold_and_takes_in_health():
    props = {"world_props": [{"type": "cursed_gold_vein", "x": 20, "z": 20}]}
    spawns = [holding("archer", 22, 20, 1), holding("civilian", 20, 27, 1), holding("spearman", 20, 31, 1)]
    battle = mission(spawns, map_keys=props)
    taken = battle.until(lambda: battle.holder_of(0) == 1, 30)
    battle.run(6 * (taken // 6 + 4) - taken)
    assert battle.seat(1)["stock"]["gold"] == 100
    assert [unit["health"] for unit in battle.units(1)] == [TROOPS["archer"].health - 40, TROOPS["spearman"].health]


@pytest.mark.parametrize(("camp_z", "foot_z"), [(10, 18), (40, 22)])
def test_a_troop_on_a_wall_holds_at_its_foot_on_the_side_of_its_camp(camp_z, foot_z):
    wall = {"type": "wall_segment", "start": [10, 20], "end": [30, 20], "player_id": 2}
    battle = mission([wall, spawn("barracks", 20, camp_z, 2), spawn("archer", 20, 20, 2, onWall=True)])
    assert where(battle.unit(2)) == (20, foot_z) and battle.world.troops.scripted.all()


def test_what_is_not_modelled_is_named_and_looks_are_not():
    looks = {"environment": {"sky": 1}, "timeOfDay": "dusk", "fog_zones": [{}], "settlements": [{}], "dressing": [1]}
    spawns = [spawn("siege_tower", 5, 5, 1, facing=90), spawn("wall_ladder", 8, 8), spawn("archer", 9, 9, on_wall=1)]
    scenario = mission_scenario(
        spawns,
        map_keys=looks | {"rockfallTraps": [{}], "hill_rockfall_caches": True},
        start_in_commander_mode=True,
        commander_voices={},
        events=[{"actions": [{"type": "rockfall", "trap": "a"}]}],
    )
    named = "siege_tower wall_ladder on_wall rockfallTraps hill_rockfall_caches start_in_commander_mode 'rockfall'"
    causes = [warning.cause for warning in scenario.warnings]
    assert len(causes) == 7 and all(any(name in cause for cause in causes) for name in named.split())


def said(battle):
    return [(message.tick // 10, message.text) for message in battle.script.state.messages]


def line(text, trigger, **keys):
    return {"text": text, "trigger": trigger if isinstance(trigger, dict) else {"type": trigger}, **keys}


def test_waves_are_remarked_on_and_a_named_speaker_keeps_his_name():
    lines = [
        line("Start", "match_start", speaker="carthage_maharbal"),
        line("Coming", {"type": "wave_incoming", "final_wave": False}, once=False),
        line("Last", {"type": "wave_incoming", "finalWave": True}),
        line("Cleared", "wave_cleared", once=False, cooldown=8),
        line("Gone", {"type": "owner_eliminated", "owner_id": 2}),
    ]
    waves = [wave(45, 45, time, {"warning_seconds": 1}, civilian=1) for time in (2, 2, 6, 12)]
    battle = mission([CAMP], ai_setups=[{"waves": waves}], commander_messages=lines)
    for seconds in (3, 4, 6):
        battle.run(seconds).kill(battle.ids(2))
    assert said(battle.run(1)) == [
        *[(0, "Start"), (1, "Coming"), (4, "Cleared"), (5, "Coming"), (11, "Last"), (14, "Gone"), (14, "Cleared")]
    ]
    first = battle.script.state.messages[0]
    assert (first.speaker, first.name) == ("carthage_spear_commander", "Maharbal")


def test_turns_of_fortune_are_remarked_on_once_each_and_for_the_right_seat():
    kinds = ("first_contact", "under_attack", "attack_launched", "heavy_losses", "near_defeat")
    lines = [line(kind, {"type": kind, "owner_id": 2}, once=False) for kind in kinds] + [line("Ours", "heavy_losses")]
    theirs = [holding("civilian", 20, 20, 2), *(holding("spearman", 30 + 2 * at, 45, 2) for at in range(7))]
    battle = mission([CAMP, holding("archer", 16, 18, 1), *theirs], commander_messages=lines)
    battle.until(lambda: not battle.units(2, "civilian"), 10)
    battle.order("attack_move", battle.ids(2), at=(10, 14), owner=2)
    battle.run(2).kill(battle.ids(2)[:2])
    assert [text for _, text in said(battle.run(2))][-1] == "heavy_losses"
    battle.kill(battle.ids(2)[:3])
    assert sorted(text for _, text in said(battle.run(2))) == sorted(kinds)
