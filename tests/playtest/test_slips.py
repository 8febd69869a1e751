"""The warnings that `check`, every other command and the briefing all show."""

import pytest

from game import load_scenario
from game.playtest.slips import likely_slips
from game.terrain.shaping import build_ground
from tests.support.battles import painted
from tests.support.files import spawn
from tests.support.sorties import group, sortie, wave

POND = {"tiles": painted(40, 24, ("~", 18, 24, 2, 8), ("f", 18, 24, 14, 20))}
LIMIT = {"defeat_conditions": [{"type": "time_limit", "duration": 4}]}


def slips(tmp_path, **keys):
    scenario = load_scenario(sortie(tmp_path, **keys))
    return [f"{slip.where}: {slip.cause}" for slip in likely_slips(scenario, build_ground(scenario))]


def zones(*listed):
    return {"battlefield": {"undead_zones": [{"x": 20, "z": 20, **zone} for zone in listed]}}


def player(*units, **keys):
    return {"player_setup": {"starting_units": list(units), **keys}}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"battlefield": POND, "enemy": {"waves": [wave(x=20, z=5)]}}, "waves[0].entry_point: (20, 5) is in water"),
        ({"battlefield": POND, **player(group("archer", 2, 20, 5))}, "starting_units[0].position: (20, 5) is in water"),
        ({"battlefield": POND, **player(group("spearman", 2, 20, 17))}, "heavy troops cannot enter"),
        ({"battlefield": POND | {"structures": [spawn("home", 17, 5)]}}, "structures[0]: this home stands in water"),
        (
            {
                "battlefield": {"structures": [spawn("home", 9, 5)]},
                "enemy": {"starting_buildings": [{"type": "barracks", "position": [11, 6]}]},
            },
            "starting_buildings[0]: this barracks stands on the home of structures[0]",
        ),
        (zones({"id": "crypt"}, {"id": "Crypt"}), "undead_zones[1].id: two zones have the id 'Crypt'"),
        (zones({"owner_id": 2}), "undead_zones[0].owner_id: 2 is a seat's number"),
        ({"ai_setups": [{"team_id": 1}, {"team_id": 2}]}, "ai_setups[0].team_id: the player is not in team 1"),
        ({"ai_setups": [{"id": "ally", "team_id": 3}]}, "ai_setups[0].team_id: the player is not in team 3"),
        (LIMIT, "destroy_all_enemies needs this wave broken, but it lands at 0:05, and time_limit ends"),
        ({"victory_conditions": [{"type": "survive_duration", "duration": 3}]}, "this wave never comes"),
        ({**player(), "defeat_conditions": [{"type": "lose_commander"}]}, "lose_commander can never happen"),
        (player(starting_resources={"gold": 2000}), "inherits the player's 2,000 gold, and presets scale it"),
    ],
)
def test_a_likely_slip_is_named_once(tmp_path, keys, words):
    (said,) = slips(tmp_path, **keys)
    assert words in said


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"battlefield": POND, **player(group("archer", 2, 20, 17))},
        {"battlefield": POND | {"structures": [spawn("wall_segment", 18, 5), spawn("wall_gate", 16, 5)]}},
        {"battlefield": {"structures": [spawn("home", 9, 5), spawn("home", 13, 5)]}},
        {"ai_setups": [{"team_id": 1}, {"team_id": 1}]},
        {"ai_setups": [{"team_id": 1}, {"team_id": 2}], **player(team_id=1)},
        {**player(starting_resources={"gold": 2000}), "enemy": {"starting_resources": {"gold": 100}}},
    ],
)
def test_what_is_meant_passes_in_silence(tmp_path, keys):
    assert slips(tmp_path, **keys) == []
