import pytest

from game import Launch, Match, load_scenario
from game.playtest.check import check_paths
from tests.support.files import spawn, write_campaign, write_map
from tests.support.sorties import army, group, skirmish, sortie, wave

RIVER = {"tiles": ["." * 15 + "~" * 12 + "." * 13] * 24}
ISLET = {
    "tiles": ["." * 30 + "~" * 10] * 3 + ["." * 30 + "~~~~~..~~~"] * 3 + ["." * 30 + "~" * 10] * 3 + ["." * 40] * 15
}
WOODS = {"tiles": ["." * 15 + "f" * 12 + "." * 13] * 24}
CRYPT = {"undead_zones": [{"id": "crypt", "x": 36, "z": 10, "radius": 2}]}
RAIDERS = {"difficulty": "normal", "starting_units": [group("archer", 5, 30, 10)]}


def said(*paths):
    return [str(problem) for checked in check_paths(map(str, paths)) for problem in checked.problems]


def win(kind, **keys):
    return {"victory_conditions": [{"type": kind, **keys}]}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"enemy": {"starting_units": [], "waves": [wave(1)]}}, "Easy and Normal field the same troops"),
        ({"enemy": {"starting_units": [], "waves": [wave(1)]}}, "Hard and Brutal field the same troops"),
        ({"enemy": {"difficulty_scaling": False}}, "Easy, Normal, Hard and Brutal field the same"),
        ({"battlefield": {"max_troops_per_player": 9}}, "the cap of 9 troops eats the bonus of Seat 2"),
        ({"battlefield": {"max_troops_per_player": 15}}, "Wave 1 at 0:05 gets 5 of 8 on Brutal"),
        ({"battlefield": ISLET, "enemy": {"starting_units": [group("archer", 5, 35, 4)]}}, "lack of ground eats"),
        ({"ai_setups": [RAIDERS, RAIDERS | {"team_id": 2}]}, "ai_setups[0].team_id: this opponent has no team"),
        ({"enemy": {"difficulty": "nightmare"}}, "unknown difficulty 'nightmare'"),
        ({"enemy": {"difficulty": ""}}, "ai_setups[0].difficulty: unknown difficulty"),
        ({"enemy": {"difficulty": None}}, "ai_setups[0].difficulty: is missing, so Normal is used"),
        ({"battlefield": RIVER}, "waves[0]: the wave's archer cannot reach the player from the entry point (36, 4)"),
        ({"battlefield": WOODS, "enemy": {"waves": [wave(archetype="assault")]}}, "spearman cannot reach"),
        ({"battlefield": RIVER | CRYPT, **win("purify_shrine", zone_id="crypt")}, "cannot be reached by the player"),
        ({"battlefield": RIVER, "stages": [{"type": "reach_position", "target": [35, 3]}]}, "stages[0]: the objective"),
        (
            {"battlefield": RIVER | {"spawns": [spawn("barracks", 35, 10)]}, **win("capture_structures")},
            "the objective of capture_structures at",
        ),
        (win("survive_waves", wave_count=2), "needs 2 phases, and the enemy's waves make 1"),
        ({"enemy": {"waves": [wave(), wave()]}, **win("survive_waves", wave_count=2)}, "waves make 1"),
        (win("eliminate_commanders"), "no enemy has a commander"),
        ({"battlefield": CRYPT, **win("clear_undead_zone", zone_id="cript")}, "zone 'cript'. Did you mean 'crypt'?"),
        (win("capture_structures", min_count=2), "needs 2 barracks, and finds 0"),
        (
            win("survive_duration", duration=90) | {"defeat_conditions": [{"type": "time_limit", "duration": 60}]},
            "time_limit ends the mission at 1:00",
        ),
    ],
)
def test_a_mission_trips_each_pass(tmp_path, keys, words):
    assert words in "\n".join(said(sortie(tmp_path, **keys)))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"spawns": army(1, 6) + army(2, 34), **RIVER}, "seat 2 at (34, 4) cannot be reached"),
        ({"spawns": army(1, 6) + army(2, 15), **RIVER}, "spawns[5]: the swordsman at (15, 4) is on blocked ground"),
        ({"spawns": army(1, 6, team_id=1) + army(2, 20, team_id=1)}, "Every seat is on the same team"),
        ({"seats": 1}, "cannot be played as a skirmish"),
        ({"victory": {"type": "undead_zones"}}, "the map has no zone"),
    ],
)
def test_a_map_trips_each_pass(tmp_path, keys, words):
    assert words in "\n".join(said(skirmish(tmp_path, **keys)))


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"tutorial": True},
        {"battlefield": {"spawns": army(1, 8)}},
        {"ai_setups": [RAIDERS | {"team_id": 2}, RAIDERS | {"team_id": 3}]},
        {"enemy": {"waves": [wave(composition=[{"type": "carthage_bow_commander"}])]}, **win("eliminate_commanders")},
        {"battlefield": {"structures": [{"type": "wall_segment", "start": [20, 0], "end": [20, 23], "player_id": 1}]}},
    ],
)
def test_a_sound_mission_and_its_map_get_no_warning(tmp_path, keys):
    sortie(tmp_path, **keys)
    assert said(tmp_path) == said(tmp_path / "maps") == []


@pytest.mark.parametrize("keys", [{"seats": 3}, {"seats": 1, **CRYPT}, {"seats": 1, "skirmish_hidden": True}])
def test_a_sound_map_gets_no_warning(tmp_path, keys):
    assert said(skirmish(tmp_path, **keys)) == []


def test_a_campaigns_missing_mission_is_named(tmp_path):
    sortie(tmp_path)
    (warning,) = said(write_campaign(tmp_path, ["sortie", "lost"]))
    assert "'lost.json' is missing" in warning


def test_a_maps_fault_is_given_once_though_a_mission_uses_it(tmp_path):
    sortie(tmp_path)
    write_map(tmp_path, stem="sortie_map", spawns=[spawn("dragon", 1, 1)])
    assert len(said(tmp_path)) == 1


def test_waves_that_no_preset_changes_are_named_though_the_starting_troops_differ(tmp_path):
    (warning,) = said(sortie(tmp_path, enemy={"waves": [wave(2)]}))
    assert "Easy and Normal send the same waves" in warning


def test_the_clamp_is_named_as_what_eats_a_bonus(tmp_path):
    path = sortie(tmp_path, enemy={"waves": [wave(2, strength=5)]})
    (warning,) = said(path)
    assert "the ×8 clamp" in warning and "16 of 20 on Brutal" in warning
    scenario = load_scenario(path)
    rows = [Match.start(scenario, Launch.of(scenario, preset)).report()["ledger"][-1] for preset in ("hard", "brutal")]
    assert [(row["asked"], row["clamped"]) for row in rows] == [(15, 0), (16, 4)]
