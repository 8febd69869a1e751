"""A whole match: its report, and that nothing passes from one match to the next."""

import json

import pytest

from game.content.launch import Launch
from game.match import Match
from game.terrain.shaping import build_ground
from tests.support.battles import CONSUL, RICH, group, map_scenario, mission, mission_scenario, point, wave
from tests.support.files import spawn

CORNERS = [(8, 8), (42, 42), (42, 8), (8, 42)]


def camps(seats):
    things = (("barracks", 0), ("builder", 3), ("archer", 4), ("spearman", 5))
    return [
        spawn(kind, x, z + offset, seat) for seat, (x, z) in enumerate(CORNERS[:seats], 1) for kind, offset in things
    ]


def skirmish_map(seats):
    return map_scenario(camps(seats), starting_resources=RICH, biome={"seed": 3})


@pytest.fixture(scope="module")
def raid():
    zones = [point(25, 25) | {"awaken_on": ["mission_start"], "waves": [{"units": {"skeleton_archer": 3}}] * 2}]
    setup = {
        "starting_units": [group("swordsman", 3, 36, 36)],
        "waves": [wave(20, 8, 2, archer=3), wave(8, 30, 9, archer=3)],
    }
    keys = {"starting_resources": RICH, "undead_zones": zones, "biome": {"seed": 3}}
    return mission_scenario([*camps(2), spawn(CONSUL, 4, 4, 1)], map_keys=keys, ai_setups=[setup])


def played(scenario, preset="normal", seconds=12, ground=None, seed=1):
    match = Match.start(scenario, Launch.of(scenario, preset, observe=True, seed=seed), ground)
    match.run(seconds)
    return match


def test_rule_9_one_match_leaks_nothing_into_the_next(raid):
    ground = build_ground(raid)
    first, hard, brutal, last = (
        played(raid, preset, ground=ground).report() for preset in ("normal", "hard", "brutal", "normal")
    )
    assert first == last
    assert len({first["digest"], hard["digest"], brutal["digest"]}) == 3


def test_four_seats_and_then_two_leave_nothing_over():
    before = played(skirmish_map(2)).report()
    assert len(played(skirmish_map(4), "brutal").report()["owners"]) == 4
    assert played(skirmish_map(2)).report() == before


def test_the_seed_never_changes_the_forces(raid):
    one, other = (played(raid, "hard", 0, seed=seed).report() for seed in (1, 2))
    assert (one["ledger"], one["units"], one["owners"]) == (other["ledger"], other["units"], other["owners"])


def test_rules_9_and_20_restoring_never_scales_again(raid):
    match = played(raid, "brutal", 1)
    for _ in range(11):
        match = Match.restore(raid, match.launch, match.world.ground, match.snapshot())
        match.run(1)
    assert match.report() == played(raid, "brutal").report()


def test_the_report_is_plain_json_with_the_documented_keys(raid):
    report = played(raid, "hard", 2.5).report()
    assert json.loads(json.dumps(report)) == report
    assert (report["scenario"], report["baseline"], report["seed"], report["seconds"]) == ("sortie", "hard", 1, 2.5)
    assert (report["outcome"], report["winners"]) == (None, [])
    assert set(report["owners"][0]) >= {"id", "team", "control", "preset", "troops", "stock", "spent"}
    assert set(report["units"][0]) >= {"id", "owner", "type", "x", "z", "health", "extra"}
    for seat in report["owners"]:
        assert seat["troops"] == sum(unit["owner"] == seat["id"] for unit in report["units"])
    assert [(row["owner"], row["source"], row["index"]) for row in report["ledger"]] == [
        (1, "map", 0),
        (2, "map", 0),
        (2, "group", 0),
        (2, "wave", 0),
        (2, "wave", 1),
        (99, "rising", 0),
        (99, "rising", 1),
    ]


def test_a_decided_match_stands_still():
    match = mission(camps(1), victory_conditions=[{"type": "survive_duration", "duration": 1}]).run(1).match
    decided = match.report()
    match.step()
    match.run(5)
    assert decided["outcome"] == "victory"
    assert match.report() == decided


def test_the_most_troops_that_a_file_may_hold_all_find_a_tile_of_their_own():
    battle = mission(
        map_keys={"grid": {"width": 160, "height": 160}},
        preset="brutal",
        ai_setups=[{"starting_units": [group("archer", 20_000, 80, 80)]}],
    )
    report = battle.match.report()
    assert (report["ledger"][0]["arrived"], report["ledger"][0]["short"]["cap"]) == (20_000, 20_000)
    assert len({(unit["x"], unit["z"]) for unit in report["units"]}) == 20_000


def test_more_troops_than_the_map_has_tiles_can_still_be_played():
    battle = mission(tiles=["." * 20] * 20, ai_setups=[{"starting_units": [group("archer", 20_000, 10, 10)]}]).run(1)
    assert battle.world.troop_count(2) == 20_000
    assert battle.all_on_legal_ground()
