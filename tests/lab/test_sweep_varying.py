import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import load_scenario
from game.documents.errors import ContentError
from game.documents.json_text import with_value
from game.lab.sweep.tuned_copy import TunedCopy
from game.lab.sweep.varying.file_number import FileNumber
from game.lab.sweep.varying.paths import find_number
from tests.support.files import write_json
from tests.support.sorties import skirmish, sortie

UNTIDY = """{\r
\t"title": "Café \\" } [", "_comment": {"timing": 1},\r
\t"mapPath": "../maps/sortie_map.json",\r
\t"rules": {"troops": {"Archer": {"damage": 7}}},\r
\t"aiSetups": [{"personality": null, "waves": [\r
\t\t{\r
\t\t\t"timing" : "30", "entryPoint": [36, 4.50],\r
\t\t\t"archetype": "probe"\r
\t\t}\r
\t]}]\r
}\r
"""
ZONE = {
    "undead_zones": [{"x": 20, "z": 20}],
    "terrain": [{"type": "hill", "x": 12, "z": 12, "radius": 5, "entrances": [[12, 17]]}],
}


@pytest.fixture
def untidy(tmp_path):
    path = sortie(tmp_path, ZONE)
    path.write_bytes(UNTIDY.encode("utf-8-sig"))
    return load_scenario(path)


@pytest.mark.parametrize(
    ("path", "current", "old", "new"),
    [
        ("ai_setups[0].waves[0].timing", 30, '"30"', "3"),
        ("aiSetups.0.waves.0.entry_point.z", 4.5, "4.50", "3"),
        ("ai_setups[0].waves[0].entryPoint[0]", 36, "36", "3"),
        ("ai_setups[0].waves[0].strength", 1, '"probe"', '"probe",\r\n\t\t\t"strength": 3'),
        ("ai_setups[0].personality.aggression", 0.5, "null", '{"aggression": 3}'),
        (
            "player_setup.starting_resources.gold",
            None,
            "]}]",
            ']}],\r\n\t"player_setup": {"starting_resources": {"gold": 3}}',
        ),
        ("rules.troops.archer.damage", 7, "7", "3"),
    ],
)
def test_the_copy_keeps_every_other_byte(untidy, path, current, old, new):
    number, copy = FileNumber.find(untidy, path), untidy.sources[0].path.with_name("tuned.json")
    TunedCopy(copy, number).write(3)
    assert copy.read_bytes() == UNTIDY.replace(old, new).encode("utf-8-sig")
    assert (number.current, find_number(load_scenario(copy), path).value) == (current, 3)


@pytest.mark.parametrize(
    ("path", "whole"),
    [
        ("max_troops_per_player", True),
        ("map.undead_zones[0].radius", False),
        ("undead_zones[0].leash_radius", False),
        ("undead_zones[0].waves[0].units.skeleton_archer", True),
        ("terrain[0].entrances[0].width", False),
        ("rules.tuning.capture_seconds", False),
        ("rules.tuning.wave_archetypes.probe[0].count", True),
        ("rules.buildings.barracks.size[1]", True),
        ("rules.troops.spearman.cost.stone", True),
    ],
)
def test_a_number_that_is_not_written_can_be_varied(untidy, path, whole):
    number = FileNumber.find(untidy, path)
    varied = number.scenario_at(9)
    assert (number.whole, find_number(varied, path).value) == (whole, 9)
    assert len(set(varied.rules.changed) - set(untidy.rules.changed)) == path.startswith("rules")


@pytest.mark.parametrize("wrapped", [False, True])
def test_a_rule_is_varied_in_the_file_that_has_the_last_word(tmp_path, wrapped):
    changes = {"troops": {"archer": {"damage": 7}, "peltast": {"like": "archer"}}}
    scenario = load_scenario(
        skirmish(tmp_path), rules=write_json(tmp_path / "mine.json", {"rules": changes} if wrapped else changes)
    )
    for path, file in (("archer.damage", "mine"), ("peltast.health", "mine"), ("archer.health", "field")):
        number = FileNumber.find(scenario, f"rules.troops.{path}")
        assert (number.source.path.stem, find_number(number.scenario_at(9), number.path).value) == (file, 9)


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("ai_setups[0].waves[3].timing", "has 1, counted from 0; did you mean ai_setups[0].waves[0].timing?"),
        ("ai_setup[0].waves[0].strength", "did you mean ai_setups[0].waves[0].strength?"),
        ("waves[0].strength", "did you mean ai_setups[0].waves[0].strength?"),
        ("troops.archer.health", "did you mean rules.troops.archer.health?"),
        ("rules.troops.archr.health", "did you mean rules.troops.archer.health?"),
        ("rules.troops.archer.index", "is not a number that Muster reads"),
        ("ai_setups[0].waves[0]", "is not a number; did you mean ai_setups[0].waves[0]."),
        ("ai_setups[0].difficulty_scaling", "is not a number"),
        ("_comment.timing", "is not a number that Muster reads"),
        ("ai_setups[-1].waves", "is no path"),
        ("", "is no path"),
    ],
)
def test_a_bad_path_names_the_nearest_good_one(untidy, path, words):
    with pytest.raises(ContentError) as raised:
        FileNumber.find(untidy, path)
    assert words in str(raised.value)


@pytest.mark.parametrize("bundled", [False, True])
def test_a_copy_elsewhere_finds_the_same_map_and_not_a_namesake(untidy, tmp_path, bundled):
    scenario, path = (load_scenario("hold_the_ford"), "map_path") if bundled else (untidy, "mapPath")
    write_json(tmp_path / "far" / "maps" / scenario.sources[1].path.name, {})
    copy = tmp_path / "far" / "missions" / "tuned.json"
    TunedCopy(copy, FileNumber.find(scenario, "ai_setups[0].wave_escalation")).write(0.25)
    moved = load_scenario(copy)
    assert moved.sources[1] == scenario.sources[1] and path in json.loads(moved.sources[0].text)


KEYS = st.text('a"{,:é', max_size=2)
VALUES = st.recursive(
    st.none() | st.integers() | KEYS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=8
)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.dictionaries(KEYS, VALUES), KEYS, st.sampled_from([None, 0, 2]), st.data())
def test_any_value_can_be_set_in_any_layout(document, key, indent, data):
    text, holder, steps = json.dumps(document, indent=indent), document, []
    while True:
        step = data.draw(st.sampled_from([*holder, key] if isinstance(holder, dict) else range(len(holder))))
        steps.append(step)
        inner = holder.get(step) if isinstance(holder, dict) else holder[step]
        if not isinstance(inner, dict | list) or inner == []:
            break
        holder = inner
    holder[step] = 1.5
    assert json.loads(with_value(text, steps, 1.5)) == document
