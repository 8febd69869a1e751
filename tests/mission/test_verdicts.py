"""How missions and skirmishes are won and lost."""

import pytest

from tests.support.battles import CONSUL, HANNIBAL, mission, painted, ruled, skirmish, wave
from tests.support.files import spawn
from tests.support.rules import TUNING

OURS = [spawn("barracks", 5, 5, 1), spawn("archer", 2, 9, 1), spawn(CONSUL, 4, 9, 1)]
THEIRS = [spawn("barracks", 45, 45, 2), spawn("archer", 47, 40, 2), spawn(HANNIBAL, 45, 40, 2)]
THIRD = [spawn("barracks", 45, 5, 3), spawn("archer", 47, 9, 3)]
PRIZE = [spawn("barracks", 5, 40), spawn("swordsman", 9, 40, 1)]
TO_CAPTURE = TUNING.capture_seconds + 2


def result(battle, seconds=1):
    report = battle.run(seconds).match.report()
    return report["outcome"], report["winners"]


UNDECIDED, WON, LOST = (None, []), ("victory", [1]), ("defeat", [2])


def test_destroy_all_enemies_needs_troops_barracks_and_waves_gone_but_no_neutral_or_ally():
    spawns = [*OURS, *THEIRS[:2], *THIRD, spawn("archer", 5, 45)]
    setups = [{"waves": [wave(30, 45, 4, archer=1)]}, {"team_id": 1}]
    battle = mission(spawns, player_setup={"team_id": 1}, ai_setups=setups, victory_conditions=[])
    battle.kill(battle.ids(2))
    assert result(battle) == UNDECIDED
    battle.raze(battle.building("barracks", 1))
    assert result(battle, 4) == UNDECIDED
    battle.kill(battle.ids(2))
    assert result(battle) == ("victory", [1, 3])


def test_eliminate_commanders_waits_until_there_has_been_one():
    setups = [{"waves": [wave(45, 45, 3, **{HANNIBAL: 2})]}]
    battle = mission(OURS, ai_setups=setups, victory_conditions=[{"type": "eliminate_commanders"}])
    assert result(battle, 3) == UNDECIDED
    battle.kill(battle.ids(2)[:1])
    assert result(battle) == UNDECIDED
    battle.kill(battle.ids(2))
    assert result(battle) == WON


@pytest.mark.parametrize("rule", [("control_structures", 2), ("capture_structures", 1)])
@pytest.mark.parametrize("as_mission", [True, False])
def test_control_counts_ones_own_barracks_and_capture_does_not(rule, as_mission):
    spawns, condition = [*OURS, *THEIRS, *PRIZE], {"type": rule[0], "min_count": rule[1]}
    battle = mission(spawns, victory_conditions=[condition]) if as_mission else skirmish(spawns, victory=condition)
    assert result(battle, 2) == UNDECIDED
    assert result(battle, TO_CAPTURE) == WON


@pytest.mark.parametrize(("kind", "holder"), [("capture_structures", 0), ("eliminate_commanders", None)])
def test_a_barracks_that_an_objective_needs_turns_neutral_instead_of_falling(kind, holder):
    battle = mission(OURS + THEIRS, victory_conditions=[{"type": kind}])
    battle.raze(battle.building("barracks", 1))
    assert battle.holder_of(battle.building("barracks", 1)) == holder


def test_accumulate_resources_counts_what_was_gathered_whatever_was_spent():
    load = TUNING.load.wood
    battle = mission(
        [*OURS, spawn("builder", 9, 5, 1)],
        painted(30, 12, ("f", 11, 13, 4, 6)),
        {"starting_resources": {"wood": 9 * load, "gold": 900, "food": 900}},
        victory_conditions=[{"type": "accumulate_resources", "resources": {"wood": 2 * load}}],
    )
    battle.order("gather", battle.ids(1), at=(11, 5))
    battle.until(lambda: battle.times_of("delivered"), 15)
    battle.order("recruit", target=0, what="archer")
    assert result(battle) == UNDECIDED
    battle.until(lambda: battle.match.outcome == "victory", 15)
    assert len(battle.times_of("delivered")) == 2


@pytest.mark.parametrize(("mode", "seconds"), [("any", 2), ("all", 4)])
def test_victory_needs_any_or_all_of_its_conditions(mode, seconds):
    wins = [{"type": "survive_duration", "duration": duration} for duration in (4, 2)]
    battle = mission(OURS, victory_mode=mode, victory_conditions=wins)
    assert (result(battle, 6), battle.match.seconds) == (WON, seconds)


@pytest.mark.parametrize(("limit", "expected"), [(2, LOST), (3, WON)])
def test_a_time_limit_loses_but_victory_is_tested_first(limit, expected):
    wins, losses = [{"type": "survive_duration", "duration": 3}], [{"type": "time_limit", "duration": limit}]
    assert result(mission(OURS, victory_conditions=wins, defeat_conditions=losses), 4) == expected


def test_a_commander_who_falls_just_before_the_clock_runs_out_has_lost():
    battle = mission(OURS, victory_conditions=[{"type": "survive_duration", "duration": 2}]).run(1.5)
    battle.kill(battle.ids(1, CONSUL), by=2)
    assert result(battle) == LOST


def lose(battle, *things):
    for thing in things:
        if thing in ("barracks", "temple"):
            battle.raze(battle.building(thing), by=2)
        else:
            battle.kill(battle.ids(1, thing), by=2)
    return battle


@pytest.mark.parametrize(
    ("condition", "survived", "fatal"),
    [
        (None, ["archer"], "barracks"),
        (None, ["barracks"], CONSUL),
        ({"type": "lose_commander"}, ["barracks", "archer"], CONSUL),
        ({"type": "only_commander_remaining"}, ["barracks"], "archer"),
        ({"type": "lose_structure"}, ["temple", "archer"], "barracks"),
        ({"type": "lose_structure", "structure_types": ["temple", "barracks"]}, ["barracks"], "temple"),
    ],
)
def test_a_missions_defeat_conditions(condition, survived, fatal):
    battle = mission([*OURS, spawn("temple", 15, 5, 1)], defeat_conditions=[condition] if condition else [])
    assert result(lose(battle, *survived)) == UNDECIDED
    assert result(lose(battle, fatal)) == LOST


@pytest.mark.parametrize(("condition", "expected"), [("lose_all_units", LOST), ("lose_structure", UNDECIDED)])
def test_losing_every_troop_loses_only_where_the_mission_says_so(condition, expected):
    losses = [{"type": condition, "structure_type": "temple"}]
    battle = mission([spawn("archer", 2, 2, 1), spawn("temple", 15, 5, 1)], defeat_conditions=losses)
    assert result(lose(battle, "archer")) == expected


@pytest.mark.parametrize("spawns", [[], OURS[1:2], OURS[2:]], ids=["nothing", "no commander", "only a commander"])
def test_nobody_loses_what_they_never_had(spawns):
    losses = [
        {"type": kind} for kind in ("lose_commander", "only_commander_remaining", "lose_all_units", "lose_structure")
    ]
    assert result(mission(spawns, defeat_conditions=losses), 2) == UNDECIDED


def test_a_skirmish_is_won_by_leaving_no_hostile_barracks():
    battle = skirmish(OURS + THEIRS + THIRD)
    battle.raze(battle.building("barracks", 1))
    assert result(battle) == UNDECIDED
    battle.raze(battle.building("barracks", 2))
    assert result(battle) == WON
    assert battle.try_order("stop", battle.ids(1)) == "The match is over"


def test_a_skirmish_with_no_barracks_is_fought_out():
    battle = skirmish(OURS[1:] + THEIRS[1:])
    assert result(battle, 2) == UNDECIDED
    battle.kill(battle.ids(2, "archer"))
    assert result(battle) == WON


@pytest.mark.parametrize(
    ("named", "fatal"), [("no_commander", CONSUL), ("no_key_structures", "temple"), ("no_units", None)]
)
def test_a_maps_defeat_conditions_put_a_seat_out(named, fatal):
    victory = {"type": "survive_time", "duration": 99, "key_structures": ["temple"], "defeat_conditions": [named]}
    battle = skirmish([*OURS, *THEIRS, spawn("temple", 15, 5, 1)], victory=victory)
    assert result(lose(battle, "barracks", "archer")) == UNDECIDED
    assert result(lose(battle, fatal)) == LOST


def test_allies_win_together_and_an_observed_match_just_ends():
    battle = skirmish(OURS + THEIRS + THIRD, launch={"observe": True, "teams": {2: 5, 3: 5}})
    assert result(lose(battle, "archer", "barracks")) == ("ended", [2, 3])


def test_the_human_loses_on_falling_even_if_an_ally_fights_on():
    battle = skirmish(OURS + THEIRS + THIRD, launch={"teams": {1: 5, 3: 5}})
    assert result(lose(battle, "archer", "barracks")) == LOST


@pytest.mark.parametrize(("collapses", "expected"), [(False, UNDECIDED), (True, LOST)])
def test_a_commanders_fall_loses_a_skirmish_only_where_the_rules_say_so(collapses, expected):
    assert result(lose(skirmish(OURS + THEIRS, **ruled(commander_lost_collapses=collapses)), CONSUL)) == expected


def test_allies_do_not_pool_their_starting_barracks_to_win_at_once():
    victory = {"type": "control_structures", "min_count": 2}
    assert result(skirmish(OURS + THEIRS + THIRD, launch={"teams": {1: 5, 3: 5}}, victory=victory), 2) == UNDECIDED


def test_survive_time_is_won_when_the_clock_runs_out():
    battle = skirmish(OURS + THEIRS, victory={"type": "survive_time", "duration": 3})
    assert result(battle, 2) == UNDECIDED
    assert result(battle) == WON


def test_resigning_loses():
    battle = skirmish(OURS + THEIRS)
    battle.order("resign")
    assert result(battle, 0.1) == LOST
