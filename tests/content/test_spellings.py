"""Keys in camelCase, and keys that are for looks alone."""

from game.content.campaigns import load_campaign
from game.content.scenario import Source, load_scenario, scenario_from
from game.sim.fog import has_explored, sees
from game.terrain.grid import to_units
from tests.support.battles import mission
from tests.support.files import load_map, spawn, write_json, write_map


def test_camel_case_is_read_at_every_depth(tmp_path):
    zone = {"x": 0, "z": 0, "leashRadius": 8, "waves": [{"units": {"gravePriest": 2}}]}
    write_map(tmp_path, coordSystem="world", grid={"width": 41, "tileSize": 2}, undeadZones=[zone])
    waves = [{"entryPoint": {"x": 10, "z": 0}, "archetype": "probe", "clearReward": {"gold": 5}}]
    document = {
        "mapPath": "maps/field.json",
        "aiSetups": [{"teamId": 3, "waves": waves}],
        "victoryConditions": [{"type": "survive_waves", "waveCount": 4}],
    }
    scenario = load_scenario(write_json(tmp_path / "sortie.json", document))
    (zone,), (setup,) = scenario.map.undead_zones, scenario.mission.ai_setups
    assert (zone.leash, zone.risings[0].units, scenario.warnings) == (4, {"grave_priest": 2}, ())
    assert (setup.team_id, setup.waves[0].entry_point.x, scenario.mission.wins[0].count) == (3, 25, 4)
    war = load_campaign(write_json(tmp_path / "war.json", {"missions": [{"missionId": "sortie"}]}))
    assert war.chapters[0].mission_id == "sortie"


def test_in_rules_the_keys_are_respelt_but_not_the_ids(tmp_path):
    rules = {"troops": {"myGuard": {"like": "archer", "shortName": "Mine"}}, "tuning": {"captureSeconds": 7}}
    scenario = load_map(tmp_path, rules=rules, spawns=[spawn("myGuard", 3, 3)])
    assert (scenario.rules.troops["myguard"].short_name, scenario.rules.tuning.capture_seconds) == ("Mine", 7)


def test_two_spellings_are_named_only_if_they_disagree(tmp_path):
    scenario = load_map(tmp_path, spawns=[spawn("archer", 3, 3, 1, playerId=1), spawn("archer", 5, 3, 1, playerId=2)])
    (warning,) = scenario.warnings
    assert (scenario.seats, warning.where) == ((1,), "spawns[1].playerId")


def test_the_copy_in_a_save_of_1_0_means_what_it_did(tmp_path):
    source = Source.read(write_map(tmp_path, undeadZones=[{"x": 4, "z": 4}]))
    assert scenario_from(source, camel_case=False).map.undead_zones == ()


def test_looks_pass_in_silence_and_what_is_not_modelled_is_named_if_there_is_any(tmp_path):
    looks = {"timeOfDay": "dusk", "fogZones": [{}], "forests": [{"x": 4, "z": 4, "treeMix": {}, "group": "a"}]}
    scenario = load_map(tmp_path, **looks, rockfall_traps=[], hillRockfallCaches=True)
    assert [warning.where for warning in scenario.warnings] == ["hillRockfallCaches"]


def test_a_scouted_area_starts_explored_for_the_player_with_its_buildings_known():
    spawns = [spawn("archer", 2, 2, 1), spawn("home", 44, 44), spawn("archer", 2, 47, 2)]
    state = mission(spawns, map_keys={"scouted_areas": [{"x": 42, "z": 42, "radius": 6}]}).world.state
    inside, outside = (to_units(42), to_units(37)), (to_units(42), to_units(32))
    assert has_explored(state, 1, *inside) and not has_explored(state, 1, *outside)
    assert not sees(state, 1, *inside) and not has_explored(state, 2, *inside)
    assert state.remembered[1:, 0].tolist() == [0, -1]
