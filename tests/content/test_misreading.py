"""A slip that would be played wrongly is refused by name, and every key that is not read is named."""

import json

import pytest

from game.content.scenario import Source, load_scenario, scenario_from
from game.documents.errors import ContentError
from game.rules.ruleset import bundled_rules
from tests.support.files import load_map, load_mission, spawn, write_mission

PROBE = {"archetype": "probe"}


def waves(*listed):
    return {"ai_setups": [{"waves": list(listed)}]}


def win(kind, **keys):
    return {"victory_conditions": [{"type": kind, **keys}]}


WRONG_MISSIONS = [
    (win("survive_duration", seconds=300), "victory_conditions[0].duration", "missing or 0"),
    (win("accumulate_resources", gold=900), "victory_conditions[0].resources", "missing or empty"),
    (win("accumulate_resources", resources={"glod": 9}), "victory_conditions[0].resources", "missing or empty"),
    (win("purify_shrine", zone="crypt"), "victory_conditions[0].zone_id", "is missing"),
    (win("survive_waves", wave_count=0), "victory_conditions[0].wave_count", "1 or more"),
    ({"victory_conditions": [{"kind": "survive_waves"}]}, "victory_conditions[0].type", "is missing"),
    ({"defeat_conditions": [{"type": "time_limit", "time": 60}]}, "defeat_conditions[0].duration", "missing or 0"),
    ({"stages": [{"type": "reach_position"}]}, "stages[0].target", "is missing"),
    (waves({"units": [{"type": "archer"}]}), "ai_setups[0].waves[0]", "has no troops"),
    (waves({"composition": [{"type": "archer", "count": 0}]}), "ai_setups[0].waves[0]", "has no troops"),
    (waves(PROBE | {"timing": " 1.200"}), "ai_setups[0].waves[0].timing", "1.2 or 1200"),
    (waves({"composition": [{"type": "archer", "count": True}]}), "composition[0].count", "should be a number"),
    ({"player_setup": {"starting_resources": {"gold": "1.000"}}}, "starting_resources.gold", "1 or 1000"),
]


@pytest.mark.parametrize(("keys", "where", "cause"), WRONG_MISSIONS)
def test_a_mission_that_would_be_played_wrongly_is_refused_unless_it_is_stored(tmp_path, keys, where, cause):
    path = write_mission(tmp_path, **keys)
    with pytest.raises(ContentError) as caught:
        load_scenario(path)
    (fault,) = (problem for problem in caught.value.problems if problem.fatal)
    assert fault.where.endswith(where) and cause in fault.cause
    assert scenario_from(Source.read(path), stored=bundled_rules()).mission


@pytest.mark.parametrize(
    ("victory", "where"),
    [
        ({"type": "survive_time", "seconds": 300}, "victory.duration"),
        ({"type": "undead_zones", "undead_objectives": [{"type": "purify_shrine"}]}, "undead_objectives[0].zone_id"),
        ({"type": "capture_structures", "min_count": 0}, "victory.min_count"),
    ],
)
def test_a_victory_rule_without_its_value_stops_a_skirmish_but_no_mission(tmp_path, victory, where):
    with pytest.raises(ContentError, match=where.replace("[", r"\[")):
        load_map(tmp_path, victory=victory)
    assert load_mission(tmp_path, {"victory": victory}).warnings == ()


def test_a_dot_is_a_decimal_point_wherever_thousands_make_no_sense(tmp_path):
    text = json.dumps({"spawns": [spawn("archer", "12.250", 3)], "max_troops_per_player": "40.0"})
    battlefield = scenario_from(Source("a.json", text.replace('"z": 3', '"z": 3.000'))).map
    assert (battlefield.things[0].position, battlefield.max_troops_per_player) == ((12.25, 3), 40)
    with pytest.raises(ContentError, match="could mean 2 or 2000"):
        scenario_from(Source("a.json", '{"starting_resources": {"gold": 2.000}}'))


@pytest.mark.parametrize(
    ("keys", "where"),
    [
        ({"presets": {"hard": 1.25}}, "presets"),
        ({"player_setup": {"waves": [PROBE]}}, "player_setup.waves"),
        ({"player_setup": {"starting_units": [{"type": "archer", "health": 9}]}}, "starting_units[0].health"),
        ({"player_setup": {"starting_units": [{"type": "archer", "guard_radius": 3}]}}, "guard_radius"),
        (win("eliminate_commanders", duration=60), "victory_conditions[0].duration"),
        (waves(PROBE | {"grace_seconds": 5}), "waves[0].grace_seconds"),
        (waves(PROBE | {"entry_point": [1, 1], "entry_points": [[2, 2]]}), "waves[0].entry_point"),
        ({"optional_objectives": [{"type": "be_quick"}]}, "optional_objectives[0].type"),
    ],
)
def test_a_key_that_is_not_read_is_named(tmp_path, keys, where):
    (warning,) = load_mission(tmp_path, **keys).warnings
    assert warning.where.endswith(where)


@pytest.mark.parametrize(
    ("text", "where", "hint", "shown"),
    [
        ('{\n "a": 1,\n}', "line 2, column 8", "a comma stands before a closing bracket", '"a": 1,'),
        ('{"a": [1, 2,]}', "line 1, column 12", "a comma stands before a closing bracket", "[1, 2,]"),
        ('{\n "a": 1\n "b": 2}', "line 2, column 8", "a comma is missing", '"a": 1'),
        ("{'a': 1}", "line 1, column 2", "double quotes", "'a'"),
        ("{a: 1}", "line 1, column 2", "double quotes", "a: 1"),
        ("{“a”: 1}", "line 1, column 2", "curly quotes", "“a”"),
        ('{"a": 1, // why\n"b": 2}', "line 1, column 10", "no comments", "// why"),
        ('{"a": 1 // why\n}', "line 1, column 9", "no comments", "// why"),
        ('{"a": True}', "line 1, column 7", "lower case", "True"),
        ('{"a": 1,5}', "line 1, column 9", "a number has a comma", "1,5"),
        ('{"a": 30s}', "line 1, column 9", "no unit", "30s"),
        ('{"a": "maps\\mine.json"}', "line 1, column 12", "write / instead", "mine.json"),
        ('{"a": "open\n}', "line 1, column 12", "no closing quote", '"open'),
        ('{"a": [1, 2}', "line 1, column 12", "does not match", "[1, 2}"),
        ('{"a": {"b": 1}\n', "line 1, column 15", "ends too soon", '{"b": 1}'),
        ('{"a" 1}', "line 1, column 6", "a colon is missing", '"a" 1'),
        ("", "line 1, column 1", "the file is empty", ""),
    ],
)
def test_bad_json_shows_its_line_and_the_likely_slip(text, where, hint, shown):
    with pytest.raises(ContentError) as caught:
        scenario_from(Source("a.json", text))
    (fault,) = caught.value.problems
    assert fault.where == where and hint in fault.cause and shown in fault.cause.partition("The line reads")[2]
