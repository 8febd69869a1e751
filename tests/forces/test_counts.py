"""How many arrive, and of which types. Rows run Easy, Normal, Hard, Brutal."""

import json
import logging
from collections import Counter

import pytest

from game.content.launch import Launch
from game.content.scenario import load_scenario
from game.difficulty import PRESETS, resolve_difficulty
from game.forces.plan import plan_forces
from game.paths import bundled_root
from game.sim.state import GUARD, HOLD, PATROL
from game.sim.units import units
from tests.support.battles import PRESET_IDS, Battle, group, mission, mission_scenario, point, wave, where
from tests.support.files import samples, spawn
from tests.support.rules import NATIONS


def at_each_preset(*arguments, **keys):
    scenario = mission_scenario(*arguments, **keys)
    return [Battle(scenario, Launch.of(scenario, preset)).run(1) for preset in PRESET_IDS]


def spaced(*kinds):
    return [spawn(kind, 4 + 6 * (at % 7), 4 + 6 * (at // 7), 2) for at, kind in enumerate(kinds)]


def types_of(units):
    return Counter(unit["type"] for unit in units)


@pytest.mark.parametrize(
    ("count", "expected"), [(1, [1, 1, 2, 2]), (2, [2, 2, 3, 4]), (5, [4, 5, 8, 10]), (7, [6, 7, 11, 14])]
)
def test_rules_10_to_12_a_force_of(count, expected):
    battles = at_each_preset(
        spaced(*["archer"] * count), ai_setups=[{"starting_units": [group("healer", count, 25, 40)]}]
    )
    assert [types_of(battle.units(2)) for battle in battles] == [{"archer": n, "healer": n} for n in expected]


@pytest.mark.parametrize(
    ("setup", "counts", "expected"),
    [
        ({}, [1, 3, 5], [[1, 2, 4], [1, 3, 5], [2, 5, 8], [2, 6, 10]]),
        ({"difficulty": "hard"}, [2], [[2], [2], [4], [5]]),
        ({"difficulty": "very_hard"}, [5], [[5], [7], [11], [14]]),
        ({"difficulty": "hard", "wave_escalation": 0.12}, [4], [[4], [6], [9], [12]]),
        ({}, [0, 1, 1], [[0, 1, 1], [0, 1, 1], [0, 2, 2], [0, 2, 2]]),
    ],
)
def test_rules_14_and_15_each_role_of_a_third_wave_is_rounded_once(setup, counts, expected):
    third = wave(25, 25) | {"composition": [{"type": "archer", "count": count} for count in counts]}
    battles = at_each_preset(ai_setups=[setup | {"waves": [wave(1, 1, 99, archer=1), wave(1, 1, 99, archer=1), third]}])
    assert [[role["asked"] for role in battle.rows()[2]["roles"]] for battle in battles] == expected
    assert [len(battle.units(2)) for battle in battles] == list(map(sum, expected))
    assert {battle.rows()[2]["authored"] for battle in battles} == {sum(expected[1])}
    assert [len(battle.units(extra=True)) for battle in battles[1:]] == [
        sum(row) - sum(expected[1]) for row in expected[1:]
    ]


@pytest.mark.parametrize(("strength", "expected"), [(0.35, 7), (0, 1), (100, 80)])
def test_rules_10_and_14_strength_is_exact_and_the_multiplier_is_clamped(strength, expected):
    waves = [wave(25, 25, keys={"strength": strength}, archer=10)]
    assert mission(preset="brutal", ai_setups=[{"waves": waves}]).row(2, "wave")["asked"] == expected


def test_rule_20_the_default_rising_has_no_cap():
    zone = {"x": 25, "z": 25, "awaken_on": ["mission_start"]}
    battles = at_each_preset(map_keys={"undead_zones": [zone], "max_troops_per_player": 1})
    expected = [[2, 1, 1], [2, 1, 1], [3, 2, 2], [4, 2, 2]]
    assert [list(types_of(battle.units(99)).values()) for battle in battles] == expected
    assert {battle.row(99, "rising")["zone"] for battle in battles} == {"undead_zone_1"}


def test_rule_11_map_troops_are_pooled_and_rule_16_a_tie_goes_to_the_type_listed_first():
    battle = mission(spaced("healer", "archer", "spearman"), preset="hard")
    assert types_of(battle.units(extra=True)) == {"healer": 1, "archer": 1}


def test_rule_16_shares_go_by_largest_remainder_and_are_spread_over_the_types_troops():
    battle = mission(spaced("healer", *["archer"] * 6, *["spearman"] * 3), preset="hard")
    assert types_of(battle.units(extra=True)) == {"healer": 1, "archer": 3, "spearman": 1}
    sources = [round((unit["x"] - 4) / 6) for unit in battle.units(kind="archer", extra=True)]
    assert len(set(sources)) == 3


def test_rule_16_a_copy_inherits_nation_and_standing_orders():
    spawns = [
        spawn("archer", 5, 5, 2, nation="roman_republic", behavior="guard", guard_radius=3),
        spawn("healer", 25, 5, 2, nation="carthage", behavior="hold"),
        spawn("swordsman", 5, 40, 2, behavior="patrol", patrol_waypoints=[point(15, 40)]),
    ]
    battle = mission(spawns, preset="brutal").run(3)
    troops = battle.world.troops
    rows = battle.world.rows_of(battle.ids(extra=True))
    assert troops.order[rows].tolist() == [GUARD, HOLD, PATROL]
    assert [NATIONS[nation] for nation in troops.nation[rows[:2]]] == ["roman_republic", "carthage"]
    assert troops.leash[rows[0]] == units(3)
    assert battle.unit(kind="swordsman", extra=True)["x"] > 8


def test_rule_17_easy_takes_from_the_most_numerous_type_and_on_a_tie_the_troop_listed_last():
    spawns = spaced(*["archer"] * 4, *["spearman"] * 5, "healer", "healer", "healer", "archer")
    left = {where(unit) for unit in mission(spawns, preset="easy").units()}
    assert [at for at, troop in enumerate(spawns) if where(troop) not in left] == [1, 3, 6]


def test_rule_17_withdrawals_are_spread_so_that_no_post_is_emptied():
    posts = [[spawn("archer", 5 + 10 * post, 5 + 2 * place, 2) for place in range(2)] for post in range(5)]
    left = [unit["x"] for unit in mission([troop for post in posts for troop in post], preset="easy").units()]
    assert len(left) == 8
    assert set(left) == {5, 15, 25, 35, 45}


def test_rule_17_the_last_of_a_kind_is_spared_and_the_ledger_says_so():
    kinds = ["archer", "archer", "spearman", "swordsman", "healer", "builder", "catapult", "ballista"]
    battle = mission(spaced(*kinds), preset="easy")
    row = battle.row(2, "map")
    assert (row["authored"], row["asked"], row["spared"], row["arrived"]) == (8, 6, 1, 7)
    assert set(types_of(battle.units())) == set(kinds)


def test_rule_21_a_row_has_the_reports_shape_and_is_a_line_in_the_log(caplog):
    caplog.set_level(logging.INFO, "muster.ledger")
    battle = mission(
        spaced(*["archer"] * 5),
        map_keys={"max_troops_per_player": 7},
        preset="hard",
        ai_setups=[{"team_id": 2, "waves": [wave(40, 40, 60, spearman=3, archer=1)]}],
    )
    shared = {"owner": 2, "team": 2, "preset": "hard", "index": 0, "spared": 0, "clamped": 0, "exempt": None}
    roles = [{"type": "spearman", "authored": 3, "asked": 5}, {"type": "archer", "authored": 1, "asked": 2}]
    assert battle.rows() == [
        shared | {"source": "map", "authored": 5, "asked": 8, "arrived": 7, "short": {"cap": 1, "ground": 0}},
        shared
        | {"source": "wave", "authored": 4, "asked": 7, "arrived": None, "short": {"cap": 0, "ground": 0}}
        | {"roles": roles},
    ]
    assert len(caplog.messages) == 2
    assert "authored=5 asked=8 arrived=7 cap=1" in caplog.messages[0]
    assert "source=wave" in caplog.messages[1]


def test_rule_1_the_table_in_the_docs_is_the_games():
    lines = (bundled_root() / "docs" / "difficulty.md").read_text(encoding="utf-8").splitlines()
    first = next(at for at, line in enumerate(lines) if line.startswith("| Preset |")) + 2
    rows = [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines[first : lines.index("", first)]]
    assert rows == [
        [preset.name, preset.id]
        + [f"× {float(factor):g}" for factor in (preset.resources, preset.troops, preset.waves)]
        + ["`, `".join(preset.spellings[1:])]
        for preset in map(resolve_difficulty, PRESETS)
    ]


def asked_of(plan):
    asked = {f"gold {seat.id}": seat.stock[0] for seat in plan.seats}
    return asked | {f"{force.source} {force.zone or force.owner} {force.index}": force.asked for force in plan.forces}


def test_the_sample_missions_ask_for_the_expected_forces():
    expected = json.loads((samples().parent / "expected-forces.json").read_bytes())
    assert len(expected) == len(list((samples() / "missions").glob("*.json")))
    for name, rows in expected.items():
        scenario = load_scenario(samples() / "missions" / f"{name}.json")
        asked = [asked_of(plan_forces(scenario, Launch.of(scenario, preset))) for preset in PRESET_IDS]
        assert {key: [column[key] for column in asked] for key in asked[0]} == rows, name
