"""Whom a preset reaches, and what it leaves alone. Rows run Easy, Normal, Hard, Brutal."""

from collections import Counter
from operator import attrgetter

import pytest

from game.content.launch import Launch, Seat
from tests.support.battles import (
    CONSUL,
    HANNIBAL,
    PRESET_IDS,
    Battle,
    group,
    map_scenario,
    mission,
    mission_scenario,
    point,
    skirmish,
    wave,
    where,
)
from tests.support.files import spawn
from tests.support.rules import TROOPS

HUMAN, ENEMY, ALLY, SET_PIECE, UNDEAD = 1, 2, 3, 4, 99
CAMPS = {HUMAN: (10, 10), ENEMY: (110, 10), ALLY: (10, 110), SET_PIECE: (110, 110)}


def line(owner, count=5):
    x, z = CAMPS[owner]
    return [spawn("archer", x + step, z, owner) for step in range(count)]


def setup(owner, **keys):
    x, z = CAMPS[owner]
    return {
        "starting_units": [group("spearman", 5, x, z + 4)],
        "waves": [wave(x, z - 6, swordsman=4)],
        **keys,
    }


def everything(preset, **keys):
    """A mission with every kind of force, for every kind of owner."""
    spawns = [troop for owner, (x, z) in CAMPS.items() for troop in (*line(owner), spawn(CONSUL, x - 2, z, owner))]
    return mission(
        [*spawns, spawn("archer", 60, 10), spawn("archer", 60, 110, 7)],
        map_keys={
            "grid": {"width": 120, "height": 120},
            "starting_resources": {"gold": 450, "wood": 15},
            "undead_zones": [{"x": 60, "z": 60, "awaken_on": ["mission_start"]}],
        },
        preset=preset,
        player_setup={"team_id": 1, "starting_units": [group("spearman", 5, 10, 14)]},
        ai_setups=[setup(ENEMY), setup(ALLY, team_id=1), setup(SET_PIECE, difficulty_scaling=False)],
        **keys,
    )


@pytest.fixture(scope="module")
def at_each_preset():
    return [everything(preset).run(1) for preset in PRESET_IDS]


def test_rules_9_and_11_to_14_every_enemy_category_moves_together_and_is_scaled_once(at_each_preset):
    def counts(owner, kind):
        return [len(battle.units(owner, kind)) for battle in at_each_preset]

    assert counts(ENEMY, "archer") == counts(ENEMY, "spearman") == [4, 5, 8, 10]
    assert counts(ENEMY, "swordsman") == [3, 4, 6, 8]
    assert counts(UNDEAD, None) == [4, 4, 7, 8]
    assert [battle.seat(ENEMY)["stock"]["gold"] for battle in at_each_preset] == [360, 450, 675, 900]
    assert [battle.seat(ENEMY)["stock"]["wood"] for battle in at_each_preset] == [12, 15, 23, 30]
    assert [battle.seat(ENEMY)["stock"]["iron"] for battle in at_each_preset] == [0, 0, 0, 0]
    assert [battle.seat(ENEMY)["preset"] for battle in at_each_preset] == list(PRESET_IDS)


@pytest.mark.parametrize("owner", [HUMAN, ALLY, SET_PIECE])
def test_rules_4_6_and_8_the_player_an_ally_and_a_set_piece_never_move(at_each_preset, owner):
    views = [
        (battle.seat(owner), battle.rows(owner), [(unit["type"], unit["extra"]) for unit in battle.units(owner)])
        for battle in at_each_preset
    ]
    assert all(view == views[1] for view in views)
    assert views[1][0]["preset"] is None
    assert views[1][0]["troops"] == (11 if owner == HUMAN else 15)


def test_rules_4_and_7_neutrals_and_commanders_never_move(at_each_preset):
    for battle in at_each_preset:
        assert [unit["owner"] for unit in battle.units(kind=CONSUL)] == [HUMAN, ENEMY, ALLY, SET_PIECE]
        assert [where(unit) for unit in battle.units(0)] == [(60, 10), (60, 110)]


def test_rule_8_no_preset_touches_a_statistic_a_clock_or_a_mind(at_each_preset):
    temper = attrgetter("think_ticks", "attack_size", "caution", "takes_the_field", "truce_until", "tastes")
    for battle in at_each_preset:
        assert all(unit["health"] == TROOPS[unit["type"]].health for unit in battle.units())
        assert battle.times_of("wave_landed") == [1, 1, 1]
        assert temper(battle.match.mind(ENEMY)) == temper(at_each_preset[1].match.mind(ENEMY))


def test_rule_8_normal_is_the_authored_match_exactly():
    battle = everything("normal")
    assert not battle.units(extra=True)
    assert all(row["asked"] == row["authored"] for row in battle.rows())
    for owner in CAMPS:
        assert [where(unit) for unit in battle.units(owner, "archer")] == [where(troop) for troop in line(owner)]


def test_rule_4_a_seats_own_preset_beats_the_baseline_on_any_team_but_not_rule_6():
    battle = everything("easy", presets={ENEMY: "hard", ALLY: "brutal", SET_PIECE: "brutal"})
    assert [battle.seat(owner)["preset"] for owner in CAMPS] == [None, "hard", "very_hard", None]
    assert [len(battle.units(owner, "archer")) for owner in CAMPS] == [5, 8, 10, 5]


def test_rule_4_in_a_skirmish_each_computer_has_its_preset_even_as_an_ally_or_observed():
    spawns = [*line(HUMAN), *line(ENEMY), *line(ALLY)]
    size = {"width": 120, "height": 120}
    allied = skirmish(spawns, preset="hard", launch={"teams": {1: 1, 3: 1}, "presets": {3: "brutal"}}, grid=size)
    assert [len(allied.units(owner, "archer")) for owner in (1, 2, 3)] == [5, 8, 10]
    observed = skirmish(spawns, preset="hard", launch={"observe": True, "presets": {1: "easy"}}, grid=size)
    assert [len(observed.units(owner, "archer")) for owner in (1, 2, 3)] == [4, 8, 8]
    assert observed.match.report()["baseline"] == "normal"


def test_rule_4_the_stand_in_is_still_the_human():
    scenario = mission_scenario(line(HUMAN))
    battle = Battle(scenario, Launch.of(scenario, "brutal", observe=True, presets={1: "brutal"}))
    assert (battle.seat(1)["control"], battle.seat(1)["preset"], battle.seat(1)["troops"]) == ("human", None, 5)


@pytest.mark.parametrize(
    ("ours", "theirs", "allied"), [(1, 1, True), (None, None, False), (0, 0, False), (None, 1, False), (-1, -1, False)]
)
def test_rule_5_allies_share_a_written_team_above_0_in_the_mission_alone(ours, theirs, allied):
    spawns = [spawn("archer", 5, 5, 1, team_id=4), spawn("archer", 45, 45, 2, team_id=4)]
    battle = mission(spawns, preset="brutal", player_setup={"team_id": ours}, ai_setups=[{"team_id": theirs}])
    assert len(battle.units(2)) == (1 if allied else 2)
    assert battle.seat(1)["team"] == (1 if allied else None)


def test_rules_6_and_12_groups_are_scaled_one_by_one_unless_fixed():
    groups = [group("archer", 1, 5, 5), group("archer", 1, 9, 5), group("healer", 3, 20, 5, difficulty_scaling=False)]
    battle = mission(preset="hard", ai_setups=[{"starting_units": [*groups, group("builder", 0, 30, 5)]}])
    assert [(row["index"], row["arrived"]) for row in battle.rows(2)] == [(0, 2), (1, 2), (2, 3), (3, 0)]


@pytest.mark.parametrize("preset", ["easy", "very_hard"])
def test_rule_7_commanders_and_buildings_are_never_scaled_wherever_they_are_listed(preset):
    listed = [group(HANNIBAL, 3, 5, 5), group("defense_tower", 3, 40, 10)]
    battle = mission(
        [spawn(CONSUL, 2, 2, 2), spawn(CONSUL, 2, 4, 2), spawn("home", 20, 40, 2)],
        preset=preset,
        ai_setups=[{"starting_units": listed, "waves": [wave(30, 30, **{HANNIBAL: 3})]}],
    ).run(1)
    assert Counter(unit["type"] for unit in battle.units(2)) == {CONSUL: 2, HANNIBAL: 6}
    assert len(battle.world.buildings) == 4
    assert not battle.rows(2, "map")


def test_rule_7_builders_healers_civilians_and_siege_are_ordinary():
    kinds = ["builder", "healer", "civilian", "catapult"]
    battle = mission([spawn(kind, 10 * at + 5, 5, 2) for at, kind in enumerate(kinds)], preset="brutal")
    assert sorted(unit["type"] for unit in battle.units(extra=True)) == sorted(kinds)


def test_rule_13_stock_is_overlaid_key_by_key_and_saturates():
    battle = mission(
        map_keys={"starting_resources": {"gold": 100, "food": 100, "wood": 100}},
        preset="brutal",
        player_setup={"starting_resources": {"food": 7, "wood": 8}},
        ai_setups=[{"starting_resources": {"wood": 0, "iron": 2_000_000_000}}],
    )
    assert battle.seat(1)["stock"] == {"gold": 100, "food": 7, "wood": 8, "stone": 0, "iron": 0}
    assert battle.seat(2)["stock"] == {"gold": 200, "food": 14, "wood": 0, "stone": 0, "iron": 2_147_483_647}


def test_rule_15_the_dial_multiplies_the_waves_of_allies_and_set_pieces_too():
    dialled = {"difficulty": "legendary", "waves": [wave(5, 5, archer=5)]}
    setups = [dialled, dialled | {"team_id": 1}, dialled | {"difficulty_scaling": False}]
    battle = mission(preset="brutal", player_setup={"team_id": 1}, ai_setups=setups)
    assert [(row["authored"], row["asked"]) for row in battle.rows()] == [(7, 14), (7, 7), (7, 7)]


def test_rule_20_a_skirmishs_risings_are_normal_whatever_the_seats_have():
    zones = [{"x": 25, "z": 25, "awaken_on": ["initial"]}]
    scenario = map_scenario([spawn("archer", 1, 1, 1), spawn("archer", 48, 48, 2)], undead_zones=zones)
    battle = Battle(scenario, Launch(baseline="brutal", seats=(Seat(id=2, preset="brutal"),))).run(1)
    assert (battle.row(UNDEAD, "rising")["preset"], len(battle.units(UNDEAD))) == ("normal", 4)


def test_rule_25_a_tutorial_is_normal_for_every_seat_whatever_the_launch_says():
    zones = {"undead_zones": [point(30, 30)]}
    scenario = mission_scenario(line(HUMAN), map_keys=zones, tutorial=True, ai_setups=[setup(HUMAN)])
    battle = Battle(scenario, Launch(baseline="brutal", seats=(Seat(id=2, preset="hard"),)))
    assert (battle.match.report()["baseline"], battle.seat(2)["preset"]) == ("normal", "normal")
    assert [row["asked"] for row in battle.rows()] == [row["authored"] for row in battle.rows()] == [5, 5, 4, 4]
