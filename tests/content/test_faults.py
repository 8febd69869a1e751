"""Errors, warnings and limits."""

import pytest

from game.content.scenario import load_scenario
from game.documents.errors import ContentError
from tests.support.files import load_map, load_mission, spawn, write_map


def faults(load, *arguments, **keys):
    with pytest.raises(ContentError) as caught:
        load(*arguments, **keys)
    return [problem for problem in caught.value.problems if problem.fatal]


def text_faults(folder, raw):
    (folder / "raw.json").write_bytes(raw)
    return faults(load_scenario, folder / "raw.json")


def wave(**keys):
    return {"ai_setups": [{"waves": [keys]}]}


def zone(**keys):
    return {"undead_zones": [{"x": 9, "z": 9, **keys}]}


WAVE = "ai_setups[0].waves[0]"


@pytest.mark.parametrize(
    ("keys", "where", "cause"),
    [
        ({"spawns": [spawn("archr", 1, 1)]}, "spawns[0].type", "'archr' (nearest: 'archer')"),
        ({"structures": [spawn("baracks", 1, 1)]}, "structures[0].type", "nearest: 'barracks'"),
        ({"spawns": [spawn(["archer"], 1, 1)]}, "spawns[0].type", "should be one word"),
        ({"spawns": [spawn("archer", 49.5, 1)]}, "spawns[0].x", "off the map, which is 50×50"),
        ({"spawns": [spawn("archer", 1, -0.51)]}, "spawns[0].z", "off the map"),
        ({"spawns": [spawn("archer", float("nan"), 1)]}, "spawns[0].x", "finite"),
        ({"spawns": [spawn("archer", "inf", 1)]}, "spawns[0].x", "finite"),
        ({"spawns": [{"type": "archer", "x": 1, "y": 1}]}, "spawns[0]", "needs x and z"),
        ({"forests": [{"x": 1, "y": 1}]}, "forests[0].z", "is missing"),
        ({"rivers": [{"from": [0, 0], "to": [9, 9]}]}, "rivers[0]", "needs start and end"),
        ({"roads": [{"start": [0, 0, 0], "end": [9, 9]}]}, "roads[0].start", "two numbers"),
        ({"spawns": {"type": "archer"}}, "spawns", "should be a list"),
        ({"starting_resources": 5}, "starting_resources", "should be an object"),
        ({"starting_resources": {"gold": -1}}, "starting_resources.gold", "must not be negative, but is -1"),
        ({"starting_resources": {"gold": 1.5}}, "starting_resources.gold", "1.5"),
        ({"starting_resources": {"gold": "1,500"}}, "starting_resources.gold", "'1,500'"),
        ({"tiles": ["...", ".."]}, "tiles", "row 1 has 2 tiles"),
        ({"tiles": ["...", ".x."]}, "tiles", "row 1, column 1: unknown tile 'x'"),
        ({"biome": {"soil_color": [1]}}, "biome.soil_color", "three numbers"),
        ({"victory": {"type": "elimnation"}}, "victory.type", "nearest: 'elimination'"),
        ({"victory": {"defeat_conditions": ["no_unit"]}}, "victory.defeat_conditions[0]", "nearest: 'no_units'"),
        (zone(waves=[{"units": {"grave_prest": 1}}]), "undead_zones[0].waves[0].units.grave_prest", "'grave_priest'"),
        (zone(waves=[{"units": {"knight": 1, "Swordsman": 1}}]), "undead_zones[0].waves[0].units", "duplicate key"),
        ({"muster_format": 2}, "muster_format", "newer Muster"),
    ],
)
def test_a_map_fault_names_file_path_and_cause(tmp_path, keys, where, cause):
    (fault,) = faults(load_map, tmp_path, keys)
    assert str(fault).startswith(f"{tmp_path / 'maps' / 'field.json'}: {where}: ")
    assert cause in fault.cause


@pytest.mark.parametrize(
    ("keys", "where", "cause"),
    [
        (wave(archetype="asault"), f"{WAVE}.archetype", "nearest: 'assault'"),
        (wave(timing=-1), f"{WAVE}.timing", "must not be negative"),
        (wave(composition=[{"type": "archer", "count": -2}]), f"{WAVE}.composition[0].count", "must not be negative"),
        (wave(composition=[{"type": "barracks"}]), f"{WAVE}.composition[0].type", "unknown troop"),
        (wave(entry_points=[[1, 1], [1, 50]]), f"{WAVE}.entry_points[1].z", "off the map"),
        ({"victory_conditions": [{"type": "survive_wave"}]}, "victory_conditions[0].type", "'survive_waves'"),
        ({"defeat_conditions": [{"type": "timelimit"}]}, "defeat_conditions[0].type", "'time_limit'"),
        ({"map_path": "nowhere.json"}, "map_path", "the map 'nowhere.json' is missing"),
        ({"map_path": 7}, "map_path", "the map '7' is missing"),
        ({"map_path": ["a"]}, "map_path", "string"),
        ({"map_path": None, "ai_setups": []}, "map_path", "is missing"),
        ({"map_path": "sortie.json"}, "", "is named by map_path, but is a mission"),
    ],
)
def test_a_mission_fault_names_file_path_and_cause(tmp_path, keys, where, cause):
    (fault,) = faults(load_mission, tmp_path, **keys)
    assert (fault.file, fault.where) == (str(tmp_path / "missions" / "sortie.json"), where)
    assert cause in fault.cause


@pytest.mark.parametrize(
    ("raw", "where", "cause"),
    [
        (b'{\r\n  "name": "a",\r\n  oops\r\n}', "line 3, column 3", "not valid JSON"),
        (b"", "line 1, column 1", "not valid JSON"),
        (b"[]", "", "should be a JSON object"),
        ('{"name": "gué"}'.encode("cp1252"), "", "save it as UTF-8"),
        (b'{"camera": [0, {"a": 1, "a": 1}]}', "camera[1].a", "duplicate key 'a'"),
        (b'{"grid": {"tile_size": 1e999}}', "grid.tile_size", "finite"),
        (b'{"missions": []}', "", "is a campaign"),
        pytest.param(b'{"name": "' + b"x" * 2**24 + b'"}', "", "16 MB", id="large"),
        pytest.param(b"[" * 200_000, "", "nested too deep", id="deep"),
        pytest.param(b'{"a": [' + b"0," * 1_000_000 + b"0]}", "", "1,000,000 values", id="values"),
        pytest.param(b'{"a": ' + b"9" * 5000 + b"}", "", "number too long", id="digits"),
    ],
)
def test_a_file_that_cannot_be_read(tmp_path, raw, where, cause):
    (fault,) = text_faults(tmp_path, raw)
    assert fault.where == where
    assert cause in fault.cause


def test_all_faults_of_a_mission_and_its_map_come_at_once_with_the_warnings(tmp_path):
    battlefield = {"spawns": [spawn("archr", 1, 1), spawn("archer", 99, 1)]}
    with pytest.raises(ContentError) as caught:
        load_mission(tmp_path, battlefield, titel="A", **wave(timing=-1, entry_point=[1, 99]))
    assert [(problem.where, problem.fatal) for problem in caught.value.problems] == [
        ("spawns[0].type", True),
        ("spawns[1].x", True),
        (f"{WAVE}.timing", True),
        (f"{WAVE}.entry_point.z", True),
        ("titel", False),
    ]


def test_faults_past_the_200th_are_counted(tmp_path):
    found = faults(load_map, tmp_path, spawns=[spawn("archr", 1, 1)] * 250)
    assert (len(found), found[-1].cause) == (201, "has 50 more faults")


def test_values_nested_deep_inside_known_keys_are_faults_not_crashes(tmp_path):
    for depth in range(700, 1000, 20):
        nested = b"[" * depth + b"]" * depth
        assert text_faults(tmp_path, b'{"name": %s, "spawns": [{"type": %s}]}' % (nested, nested))


HUGE = {"grid": {"width": 2048, "height": 2048}}


@pytest.mark.parametrize(
    ("keys", "limit"),
    [
        ({"grid": {"height": 2049}}, "2048 tiles a side"),
        ({"tiles": ["." * 2049]}, "2048 tiles a side"),
        ({"tiles": ["."] * 2049}, "2048 tiles a side"),
        ({"spawns": [spawn("archer", 1, 1)] * 20_001}, "20,000 authored troops"),
        (zone(waves=[{"units": {"archer": 20_001}}]), "20,001 authored troops"),
        ({"spawns": [spawn("archer", 1, 1, seat) for seat in range(1, 34)]}, "33 seats"),
        (HUGE | {"structures": [{"type": "wall_segment", "start": [0, 0], "end": [2047, 0]}] * 20}, "wall pieces"),
        ({"forests": [[1, 1]] * 2001}, "limit of 2,000"),
        ({"roads": [{"waypoints": [0] * 70_001}]}, "70,000 entries"),
        (HUGE | {"rivers": [{"start": [0, 0], "width": 4000}] * 100}, "tiles covered"),
        (HUGE | {"bridges": [{"start": [0, 0], "end": [2047, 2047]}] * 100}, "tiles covered"),
        (HUGE | {"terrain": [spawn("hill", 0, 0, entrances=[[2047, 2047]] * 100)]}, "tiles covered"),
    ],
)
def test_a_limit_is_refused_by_name(tmp_path, keys, limit):
    assert limit in faults(load_map, tmp_path, keys)[0].cause


def test_the_troop_limit_adds_map_risings_groups_and_waves(tmp_path):
    def load(group):
        battlefield = HUGE | zone() | {"spawns": [spawn("archer", 1, 1), spawn("home", 9, 9), spawn("sheep", 1, 1)]}
        player = {"starting_units": [{"type": "archer", "count": group}]}
        return load_mission(tmp_path, battlefield, player_setup=player, **wave(archetype="probe", strength=2))

    assert load(20_000 - 1 - 4 - 12).map.width == 2048
    assert "20,001 authored troops" in faults(load, 20_000 - 16)[0].cause


@pytest.mark.parametrize(
    ("keys", "where", "cause"),
    [
        ({"ai_setups": [{"dificulty_scaling": False}]}, "ai_setups[0].dificulty_scaling", "'difficulty_scaling'"),
        ({"ai_setups": [{"Waves": []}]}, "ai_setups[0].Waves", "did you mean 'waves'"),
        ({"player_setup": {"starting_resources": {"glod": 1}}}, "player_setup.starting_resources.glod", "'gold'"),
        ({"ai_setups": [{"difficulty": "hrad"}]}, "ai_setups[0].difficulty", "Normal is used"),
        ({"ai_setups": [{"difficulty": ""}]}, "ai_setups[0].difficulty", "Normal is used"),
        ({"ai_setups": [{"strategy": "sly"}]}, "ai_setups[0].strategy", "It plays balanced"),
        ({"player_setup": {"color": "#12"}}, "player_setup.color", "Its nation's is used"),
        (wave(trigger="dawn", archetype="probe"), f"{WAVE}.trigger", "Its timing is used"),
        ({"commander_messages": [{"trigger": {"type": "dawn"}}]}, "commander_messages[0].trigger.type", "never shown"),
    ],
)
def test_a_mission_warning_says_what_was_done_instead(tmp_path, keys, where, cause):
    (warning,) = load_mission(tmp_path, **keys).warnings
    assert (warning.where, warning.fatal) == (where, False)
    assert cause in warning.cause


@pytest.mark.parametrize(
    ("keys", "where", "cause"),
    [
        ({"terrain": [{"type": "hill", "x": 9, "z": 9, "shape": "star"}]}, "terrain[0].shape", "An ellipse is used"),
        ({"terrain": [{"type": "", "x": 9, "z": 9}]}, "terrain[0].type", "left out"),
        ({"world_props": [{"type": "windmill", "x": 9, "z": 9}]}, "world_props[0].type", "left out"),
        ({"spawns": [spawn("sheep", 9, 9, 1), spawn("Sheep ", 8, 8)]}, "spawns[0].type (and 1 more)", "left out"),
        (
            zone(waves=[{"units": {"wolf": 2, "grave_priest": 1}}]),
            "undead_zones[0].waves[0].units",
            "'wolf' is not supported",
        ),
    ],
)
def test_an_unsupported_thing_gets_one_warning(tmp_path, keys, where, cause):
    scenario = load_map(tmp_path, keys)
    (warning,) = scenario.warnings
    assert (warning.where, scenario.map.things) == (where, ())
    assert cause in warning.cause


def test_keys_for_3d_looks_and_blank_optional_words_pass_in_silence(tmp_path):
    looks = [
        "camera",
        "rain",
        "environment",
        "time_of_day",
        "fog_zones",
        "theme",
        "settlements",
        "landmarks",
        "_comment",
        "$schema",
        "//",
        "notes",
    ]
    spawns = [spawn("archer", 1, 1, id="scout", description="Mine", nation="", behavior="")]
    assert load_map(tmp_path, {key: {"spawns": 1} for key in looks}, spawns=spawns).warnings == ()


def test_a_missing_file_or_id(tmp_path):
    write_map(tmp_path, stem="marsh_road")
    assert "no such file" in faults(load_scenario, tmp_path / "gone.json")[0].cause
    assert "is a folder" in faults(load_scenario, tmp_path)[0].cause
    assert "did you mean 'marsh_road'" in faults(load_scenario, "marsh_raod", (tmp_path,))[0].cause
