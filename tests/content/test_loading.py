"""What a sound file means, however it was saved or typed."""

import json
from pathlib import Path

import pytest

from game.content.campaigns import load_campaign
from game.content.launch import Launch
from game.content.scenario import load_scenario, scenario_from
from game.documents.errors import ContentError
from tests.support.files import load_map, load_mission, samples, spawn, write_map
from tests.support.rules import RULES, TROOPS

FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "content-v1"
FILES = {"map": FORMAT_1 / "maps" / "old_ford.json", "mission": FORMAT_1 / "missions" / "old_watch.json"}
KEYWORD_KEYS = {"type", "nation", "behavior", "trigger", "archetype", "difficulty", "strategy", "posture", "color"}
KEYWORD_KEYS |= {"coord_system", "ground_type", "victory_mode", "structure_type", "speaker", "by_owner_id"}
KEYWORD_KEYS |= {"key_structures", "defeat_conditions"}


def test_format_1_still_reads():
    campaign = load_campaign(FORMAT_1 / "campaigns" / "old_war.json")
    scenario = campaign.load_mission(campaign.chapters[0])
    assert campaign.warnings == scenario.warnings == ()
    assert (campaign.title, scenario.title, scenario.map.name) == (
        "La guerre du gué",
        "Veillée au gué",
        "Gué d'Émporion",
    )
    assert (scenario.map.width, scenario.map.height, len(scenario.map.things), scenario.seats) == (48, 40, 6, (1, 2))
    assert [sum(role.count for role in wave.roles) for wave in scenario.mission.ai_setups[0].waves] == [3, 6]
    assert scenario.mission.commander_messages[0].trigger.by_owner_id == 1


def retyped(value, change, key=""):
    if isinstance(value, dict):
        return {inner: retyped(item, change, inner) for inner, item in value.items()}
    return [retyped(item, change, key) for item in value] if isinstance(value, list) else change(value, key)


TYPING = {
    "numbers as text": lambda value, key: f" {value} " if type(value) in (int, float) else value,
    "whole numbers with a point": lambda value, key: float(value) if type(value) is int else value,
    "both": lambda value, key: f"{value}.0" if type(value) is int else value,
    "flags as text": lambda value, key: f"{value} " if type(value) is bool else value,
    "shouted keywords": lambda value, key: f" {value.upper()}\xa0" if key in KEYWORD_KEYS else value,
}


@pytest.mark.parametrize("typing", TYPING)
def test_typed_another_way(tmp_path, typing):
    battlefield, mission = (retyped(json.loads(path.read_bytes()), TYPING[typing]) for path in FILES.values())
    del mission["map_path"]
    typed, clean = load_mission(tmp_path, battlefield, **mission), load_scenario(FILES["mission"])
    assert (typed.map.model_dump(), typed.warnings) == (clean.map.model_dump(), ())
    assert typed.mission.model_dump(exclude={"map_path"}) == clean.mission.model_dump(exclude={"map_path"})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_saved_another_way(tmp_path, encoding, line_end):
    path = tmp_path / "saved.JSON"
    path.write_bytes(FILES["map"].read_text(encoding="utf-8").replace("\n", line_end).encode(encoding))
    assert load_scenario(path).map.model_dump() == load_scenario(FILES["map"]).map.model_dump()


def test_null_is_missing(tmp_path):
    def dump(**nulls):
        zones = [{"x": 9, "z": 9, "waves": [{"units": {"archer": 1} | dict.fromkeys(nulls and ["healer"])}]} | nulls]
        spawns = [spawn("archer", 1, 1) | nulls]
        return load_map(tmp_path, nulls, spawns=spawns, undead_zones=zones).map.model_dump()

    assert dump(**dict.fromkeys(["name", "grid", "biome", "map_path", "radius", "player_id", "rivers"])) == dump()


def test_text_is_safe_to_print_and_encode(tmp_path):
    odd = "a\x00\x1b\x9b\u202e\u2066\ud83d\r\nΩ😀"
    scenario = load_mission(
        tmp_path, {"name": odd}, title=odd, stages=[{"type": "survive_waves", "hint": odd}], **{"summary\ud83d\x00": 1}
    )
    assert scenario.title == scenario.map.name == scenario.mission.stages[0].hint == "a\ufffd\nΩ😀"
    with pytest.raises(ContentError) as caught:
        load_mission(tmp_path, map_path=odd + "/map.json", victory_conditions=[{"type": odd}])
    problems = [*scenario.warnings, *caught.value.problems]
    assert len(problems) == 3
    assert all(str(problem).isprintable() for problem in problems)


def test_a_file_name_that_is_not_text(tmp_path):
    try:
        path = write_map(tmp_path, stem="gu\udce9")
    except (OSError, UnicodeError):
        pytest.skip("this file system takes only text names")
    scenario = load_scenario(path)
    assert scenario.id == scenario.title == "gu\ufffd"
    assert load_scenario(Launch.of(scenario).scenario).fingerprint == scenario.fingerprint


def test_world_coordinates_become_tiles_in_the_map_and_its_mission(tmp_path):
    battlefield = {
        "coord_system": "world",
        "grid": {"width": 21, "height": 10, "tile_size": 2},
        "spawns": [spawn("archer", -20, 3, guard_radius=6, patrol_waypoints=[{"x": 0, "z": 0}])],
    }
    scenario = load_mission(
        tmp_path, battlefield, ai_setups=[{"waves": [{"archetype": "probe", "entry_point": {"x": 20, "z": -9}}]}]
    )
    archer, entry = scenario.map.things[0], scenario.mission.ai_setups[0].waves[0].entry_point
    assert (archer.position, archer.guard_radius, archer.patrol_waypoints[0].z) == ((0, 6), 3, 4.5)
    assert (entry.x, entry.z) == (20, 0)
    with pytest.raises(ContentError, match="x = 21 is off the map"):
        load_map(tmp_path, battlefield, spawns=[spawn("archer", 21, 0)])


def test_grid_coordinates_ignore_the_tile_size(tmp_path):
    battlefield = load_map(tmp_path, grid={"tile_size": 2}, spawns=[spawn("archer", -0.5, 49.49, guard_radius=6)]).map
    assert (battlefield.things[0].position, battlefield.things[0].guard_radius) == ((-0.5, 49.49), 6)


def test_map_defaults_aliases_and_seats(tmp_path):
    spawns = [spawn("Knight", 1, 1, 7, behavior="defend"), spawn("village", 9, 9, 3), spawn("mounted_knight", 1, 1, -1)]
    scenario = load_map(tmp_path, spawns=spawns, undead_zones=[{"x": 5, "z": 5}, {"x": 5, "z": 5, "radius": 20}])
    battlefield, zones = scenario.map, scenario.map.undead_zones
    assert [thing.type for thing in battlefield.things] == ["swordsman", "barracks", "horse_swordsman"]
    assert (scenario.id, scenario.seats, battlefield.things[0].behavior) == ("field", (3, 7), "guard")
    assert (battlefield.width, battlefield.max_troops_per_player, battlefield.victory.type) == (50, 500, "elimination")
    assert [(zone.id, zone.radius, zone.leash) for zone in zones] == [
        ("undead_zone_1", 8, 14),
        ("undead_zone_2", 20, 20),
    ]
    assert (zones[0].owner_id, zones[0].wave_delay, zones[0].wave_timeout) == (99, 1.5, 45)
    assert [rising.units for rising in zones[0].risings] == [
        {"skeleton_swordsman": 2, "skeleton_archer": 1, "grave_priest": 1}
    ]


def test_mission_defaults_and_stock_overlay(tmp_path):
    scenario = load_mission(
        tmp_path,
        {"starting_resources": {"gold": 100, "food": 50, "wood": 7}},
        player_setup={"starting_resources": {"gold": 0, "iron": 3, "wood": None}},
        ai_setups=[
            {
                "starting_resources": {"food": 9},
                "waves": [{"archetype": "probe", "entry_point": [1, 1], "entry_points": [[2, 2]]}],
            }
        ],
    )
    mission, ai = scenario.mission, scenario.mission.ai_setups[0]
    shared = scenario.map.starting_resources.overlaid(mission.player_setup.starting_resources)
    assert (shared.amounts, shared.overlaid(ai.starting_resources).amounts) == ((0, 50, 7, 0, 3), (0, 9, 7, 0, 3))
    assert (ai.strategy, ai.posture, ai.difficulty, ai.difficulty_scaling) == ("defensive", "garrison", "normal", True)
    assert (ai.waves[0].warning_seconds, ai.waves[0].grace_seconds, ai.waves[0].entries[0].x) == (15, 25, 2)
    assert [win.type for win in mission.wins] == ["destroy_all_enemies"]
    assert [loss.type for loss in mission.losses] == ["lose_commander", "only_commander_remaining"]


@pytest.mark.parametrize(
    ("archetype", "roles"),
    [
        ("probe", "4 swordsman, 2 archer"),
        ("assault", "8 spearman, 6 swordsman, 4 archer"),
        ("cavalry_flank", "6 horse_swordsman, 3 horse_archer"),
        ("skirmish_screen", "6 archer, 3 horse_archer, 3 spearman"),
        ("siege_column", "1 catapult, 6 spearman, 4 swordsman"),
        ("elite_guard", "8 elite swordsman, 6 spearman, 4 archer, 3 horse_swordsman"),
    ],
)
def test_an_archetype_appends_roles_and_none_are_merged(tmp_path, archetype, roles):
    waves = [{"archetype": archetype, "composition": [{"type": "archer"}]}]
    found = load_mission(tmp_path, ai_setups=[{"waves": waves}]).mission.ai_setups[0].waves[0].roles
    assert ", ".join(f"{role.count} {'elite ' * role.elite}{role.type}" for role in found) == f"1 archer, {roles}"


def test_troop_classes():
    heavy = {"spearman", "horse_swordsman", "horse_archer", "horse_spearman", "catapult", "ballista", "elephant"}
    heavy |= {"ram", "battering_ram", "siege_tower", "supply_wagon", "triarius", "numidian", "sacred_band"}
    heavy |= {"gallic_horse", "iberian_horse"}
    assert ({kind.id for kind in TROOPS.values() if kind.heavy}, len(RULES.commanders), len(TROOPS)) == (heavy, 6, 35)
    assert RULES.default_commander("roman_republic") == "roman_veteran_consul"
    assert RULES.default_commander("carthage") == "carthage_sword_commander"


def test_a_scenario_is_rebuilt_from_its_sources_with_no_file(tmp_path):
    scenario = load_mission(tmp_path, ["..~"], title="Kept")
    for source in scenario.sources:
        source.path.unlink()
    again = scenario_from(*scenario.sources)
    assert (again.title, again.map.tiles, again.fingerprint) == ("Kept", ("..~",), scenario.fingerprint)


def test_the_samples_are_warned_only_of_keys_that_would_have_changed_play():
    paths = sorted(samples().glob("m*/*.json"))
    assert paths
    keys = {warning.where.split()[0].split(".")[-1] for path in paths for warning in load_scenario(path).warnings}
    assert keys == {"max_population", "capture_reward", "wildlife", "entry_point", "type"}
    assert [load_campaign(path).warnings for path in samples().glob("campaigns/*.json")] == [()]
