"""Trials between the presets, and `difficulty_scaling` on single waves, roles, spawns and zones."""

import pytest

from game import Launch, Match, resolve_difficulty
from game.storage.progress import why_no_credit
from game.storage.saves import load_match, save_match
from tests.support.battles import Battle, group, mission, mission_scenario, wave
from tests.support.files import spawn

FIXED = {"difficulty_scaling": False}
ARCHERS = [spawn("archer", 40, 4 + 2 * row, 2) for row in range(4)]


def at(preset):
    enemy = {"starting_units": [group("spearman", 8, 40, 30)], "waves": [wave(45, 45, 60, archer=12)]}
    scenario = mission_scenario(ARCHERS, map_keys={"starting_resources": {"gold": 100}}, ai_setups=[enemy])
    return Battle(scenario, Launch.of(scenario, preset))


@pytest.mark.parametrize(
    ("trial", "gold", "asked"), [("x1.25", 125, [5, 10, 15]), ("x1.5/1/1.25", 150, [4, 8, 15]), ("x0.1", 10, [1, 1, 1])]
)
def test_a_trial_scales_like_a_preset_and_is_reported_as_spelt(trial, gold, asked):
    battle = at(trial)
    assert (battle.seat(2)["stock"]["gold"], [row["asked"] for row in battle.rows(2)]) == (gold, asked)
    assert {battle.match.report()["baseline"], battle.seat(2)["preset"], battle.rows(2)[0]["preset"]} == {trial}


def test_a_trial_of_one_and_a_half_fields_what_hard_does():
    assert at("x1.5").units() == at("hard").units()


@pytest.mark.parametrize("trial", ["x", "x0.09", "x8.01", "x1/2", "x1/1/1/1", "x1,5", "x-1", "x1e0", "x1/1/9", "x1//1"])
def test_a_bad_trial_is_refused(trial):
    with pytest.raises(ValueError, match="trial"):
        at(trial)


def test_a_trial_survives_a_save_is_no_campaign_win_and_is_unknown_to_players():
    save_match(at("x1.5/1/1.25").match, "trial")
    match = load_match("trial").match
    assert match.baseline.id == "x1.5/1/1.25" and "trial" in why_no_credit(match)
    assert resolve_difficulty("x1.5").id == "normal"


def test_a_fixed_wave_and_a_fixed_role_keep_their_authored_counts():
    mixed = wave(45, 45, 60, archer=2, spearman=3)
    mixed["composition"][1] |= FIXED
    battle = mission(
        preset="brutal", ai_setups=[{"waves": [wave(45, 45, 30, FIXED | {"strength": 2}, archer=3), mixed]}]
    )
    whole, part = battle.rows(2)
    assert (whole["asked"], whole["preset"], whole["exempt"]) == (6, None, "fixed wave")
    assert [(role["asked"], role.get("exempt")) for role in part["roles"]] == [(4, None), (3, "fixed role")]


@pytest.mark.parametrize(("preset", "scaled"), [("easy", 3), ("brutal", 8)])
def test_a_fixed_spawn_is_left_out_of_the_pool(preset, scaled):
    battle = mission([*ARCHERS, *(spawn("spearman", 30, 4 + 2 * row, 2, **FIXED) for row in range(5))], preset=preset)
    assert (len(battle.ids(2, "archer")), len(battle.ids(2, "spearman"))) == (scaled, 5)
    assert [(row["arrived"], row["exempt"]) for row in battle.rows(2)] == [(scaled, None), (5, "fixed spawns")]


def test_a_fixed_zone_rises_as_written():
    zones = [{"x": x, "z": 30, "awaken_on": "mission_start", **keys} for x, keys in ((10, FIXED), (40, {}))]
    fixed, scaled = mission(map_keys={"undead_zones": zones}, preset="brutal").run(1).rows(source="rising")
    assert (fixed["arrived"], fixed["exempt"], scaled["arrived"]) == (4, "fixed zone", 8)


def test_a_preset_on_one_seat_does_not_reshuffle_anothers_choices():
    def streams(preset):
        scenario = mission_scenario(ARCHERS, ai_setups=[{}, {"posture": "field"}])
        match = Match.start(scenario, Launch.of(scenario, presets={2: preset}))
        return match.mind(3).random, match.mind(3).tastes, match.mind(2).random != match.mind(3).random

    assert streams("easy") == streams("brutal") and streams("easy")[2]
