import pytest

from game.content.scenario import load_scenario
from game.documents.errors import ContentError
from game.playtest.check import check_paths
from game.playtest.compare import compare_presets
from tests.support.battles import mission_scenario
from tests.support.files import spawn, write_mission
from tests.support.rules import RULES

ISLAND = ["." * 30 + "~" * 10] * 3 + ["." * 30 + "~~~~~..~~~"] * 3 + ["." * 30 + "~" * 10] * 3 + ["." * 40] * 15
REGIONS = [{"id": "pass", "x": 20, "z": 10, "radius": 3}, {"id": "islet", "x": 35, "z": 4, "radius": 2}]
SPAWNS = [spawn("archer", 4, 4 + at, 1) for at in range(3)] + [spawn("archer", 20, 8 + at, 2) for at in range(5)]
AMBUSH = {"type": "spawn", "owner": 2, "at": [25, 20], "composition": [{"type": "swordsman", "count": 4}]}
WIN = {"type": "victory"}
IN_THE_PASS = {"type": "region_entered", "region": "pass", "count": 3}


def written(folder, *events, regions=REGIONS, **keys):
    field = {"tiles": ISLAND, "spawns": SPAWNS, "regions": regions}
    return write_mission(folder, field, ai_setups=[{"difficulty": "normal"}], events=list(events), **keys)


def said(path):
    return [problem for checked in check_paths([str(path)]) for problem in checked.problems]


def after(name, **keys):
    return {"trigger": {"type": "after_event", "event": name}, **keys}


def test_sound_events_raise_nothing(tmp_path):
    ambush = {"id": "ambush", "trigger": IN_THE_PASS, "delay": 2, "repeat": 2, "cooldown": 5, "actions": [AMBUSH]}
    retreat = {"type": "order", "owner": 2, "event": "ambush", "behavior": "retreat"}
    gift = {"type": "transfer", "region": "pass", "from": "player", "to": 2}
    assert said(written(tmp_path, ambush, after("ambush", actions=[retreat, gift], **{"if": [IN_THE_PASS]}))) == []


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (
            {"trigger": IN_THE_PASS | {"region": "pas"}},
            "events[0].trigger.region: unknown region 'pas' (nearest: 'pass')",
        ),
        ({"if": [{"type": "after_event", "event": "x"}]}, "events[0].if[0].event: unknown event 'x'"),
        ({"or": [{"type": "after_event", "event": "x"}]}, "events[0].or[0].event: unknown event 'x'"),
        ({"trigger": {"type": "region_empty"}}, "events[0].trigger.region: is missing"),
        ({"trigger": {"type": "zone_cleared", "zone_id": "crypt"}}, "unknown undead zone 'crypt'"),
        ({"trigger": {"type": "stage_done", "stage": 1}}, "unknown stage '1'"),
        ({"trigger": {"type": "wave_broken", "phase": 1}}, "no wave is in phase 1"),
        ({"actions": [AMBUSH | {"owner": 5}]}, "actions[0].owner: owner 5 cannot be meant here; choose from player, 2"),
        ({"actions": [AMBUSH | {"at": [99, 1]}]}, "is off the map"),
        ({"actions": [AMBUSH | {"composition": []}]}, "has no troops"),
        ({"actions": [{"type": "order", "owner": 2}]}, "says nothing to do"),
        ({"actions": [{"type": "transfer", "region": "pass", "to": 2}]}, "actions[0].from: is missing"),
        ({"actions": [{"type": "set_posture", "owner": "player", "posture": "field"}]}, "choose from 2"),
        ({"repeat": 1000, "actions": [AMBUSH | {"strength": 6}]}, "24,008 authored troops, over the limit"),
    ],
)
def test_a_name_that_stands_for_nothing_is_an_error(tmp_path, event, words):
    with pytest.raises(ContentError) as error:
        load_scenario(written(tmp_path, event))
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("region", "words"),
    [({"id": "PASS", "radius": 1}, "2 regions have the id"), ({"id": "a", "width": 3}, "has no size")],
)
def test_a_faulty_region_is_an_error(tmp_path, region, words):
    with pytest.raises(ContentError, match=words):
        load_scenario(written(tmp_path, regions=[*REGIONS, {"x": 1, "z": 1, **region}]))


@pytest.mark.parametrize(
    ("events", "words"),
    [
        ([after("b", id="a"), after("a", id="b")], "the event 'a' can never fire: it is in a cycle, a after b after a"),
        ([after("a", id="a"), after("a")], "events[1]: this event can never fire: it waits for 'a'"),
        ([{"trigger": IN_THE_PASS | {"region": "islet"}}], "the region 'islet' cannot be reached by the player"),
        ([{"trigger": IN_THE_PASS | {"count": 4}}], "the player can never have more than 3 troops"),
        ([{"trigger": IN_THE_PASS, "if": [{"type": "troops_below", "count": 3}]}], "it needs both"),
        ([{"trigger": {"time": 50}, "delay": 20}], "it is due at 1:10, after the time_limit of 1:00"),
        ([{"id": "a", "trigger": {"time": 50}}, after("a", delay=30)], "it is due at 1:20, after the time_limit"),
        ([{"id": "a", "actions": [WIN], "trigger": IN_THE_PASS}, after("a")], "'a', which ends the mission"),
        ([{"trigger": {"time": 5}, "actions": [WIN]}, {"delay": 9}], "after events[0] ends the mission at 0:05"),
        (
            [after("a", id="a"), after("b", id="b"), after("a", id="c", **{"or": after("b")["trigger"]})],
            "the event 'c' can never fire",
        ),
        ([{"id": "a"}, after("a", repeat=5)], "fires once for each firing of 'a', so at most 1 time"),
        ([{"id": "a"}, {"id": "A"}], "an earlier event has the id 'A' too"),
        ([{"trigger": IN_THE_PASS}], "has no actions"),
        ([{"actions": [{"type": "show_message"}]}], "has no text"),
        ([{"trigger": {"type": "region_empty", "region": "pass"}}], "is set off at the start"),
        ([{"actions": [{"type": "order", "owner": 2, "target": [39, 0]}]}], "cannot reach this target"),
        ([{"actions": [{"type": "transfer", "region": "pass", "from": 2, "to": 2}]}], "nothing changes hands"),
        ([{"trigger": {"type": "commander_defeated"}}], "no such commander"),
        ([{"trigger": {"type": "structure_destroyed", "owner_id": 7}}], "there is no owner 7"),
        ([{"trigger": {"type": "structure_captured", "structure_type": "home"}}], "a home cannot be captured"),
        ([{"trigger": {"type": "wave_broken"}}], "the mission has no waves"),
        ([{"trigger": {"type": "preset_is"}}], "unknown event trigger 'preset_is'"),
        ([{"actions": [{"type": "rockfall"}]}], "'rockfall' is not supported"),
        ([{"cooldown": 5}], "cooldown is ignored"),
        ([{"actions": [AMBUSH | {"at": [35, 4]}]}], "the swordsman cannot reach the player"),
        (
            [{"id": "a", "actions": [{"type": "order", "owner": 2, "event": "a", "behavior": "hold"}]}],
            "spawns no troops",
        ),
        ([{"actions": [{"type": "transfer", "region": "pass", "from": 2, "to": 1}]}], "presets scale the troops"),
    ],
)
def test_an_event_that_would_not_work_is_warned_of(tmp_path, events, words):
    problems = said(written(tmp_path, *events, defeat_conditions=[{"type": "time_limit", "duration": 60}]))
    assert any(words in str(problem) for problem in problems), problems
    assert not any(problem.fatal for problem in problems)


def test_a_stage_must_name_an_event_that_there_is(tmp_path):
    with pytest.raises(ContentError, match=r"stages\[0\].event: unknown event 'dusk'"):
        load_scenario(written(tmp_path, {"id": "dawn"}, stages=[{"type": "after_event", "event": "dusk"}]))


def test_an_event_is_dead_only_if_every_way_to_it_is(tmp_path):
    islet = {"type": "region_entered", "region": "islet"}
    loop = after("loop", id="loop", **{"or": IN_THE_PASS})
    live, dead = {"id": "a", "trigger": islet, "or": IN_THE_PASS}, {"id": "b", "trigger": islet, "or": islet}
    problems = said(written(tmp_path, live, loop, dead))
    assert [problem.where for problem in problems] == ["events[2]"]


def test_an_event_that_has_another_way_can_fire(tmp_path):
    in_time = {"id": "a", "trigger": {"time": 99}, "or": IN_THE_PASS}
    left = {"id": "b", "trigger": {"type": "region_empty", "region": "pass"}, "if": after("a")["trigger"]}
    cycle = [after("d", id="c", **{"or": {"time": 5}}), after("c", id="d", delay=55)]
    limit = [{"type": "time_limit", "duration": 60}]
    assert said(written(tmp_path, in_time, left, *cycle, defeat_conditions=limit)) == []


def test_troops_with_no_camp_to_come_to_or_to_run_to_are_warned_of(tmp_path):
    events = [{"actions": [{"type": "spawn", "owner": 2, "archetype": "probe", "behavior": "retreat"}]}]
    path = write_mission(tmp_path, {"spawns": SPAWNS[:3]}, ai_setups=[{"difficulty": "normal"}], events=events)
    causes = " ".join(problem.cause for problem in said(path))
    assert "arrive in the middle of the map" in causes and "retreat to the middle of the map" in causes


def test_the_comparison_has_one_row_for_a_spawn_that_repeats(tmp_path):
    scenario = load_scenario(written(tmp_path, {"repeat": 12, "cooldown": 30, "actions": [AMBUSH]}))
    (row,) = [row for row in compare_presets(scenario).sections[1].rows if row.source == "event"]
    assert row.title == "Event 1, each time" and row.when.endswith("up to 12 times, at least 30 s apart.")


def test_the_comparison_shows_a_spawn_with_its_trigger(tmp_path):
    scenario = load_scenario(
        written(tmp_path, {"id": "ambush", "trigger": IN_THE_PASS, "delay": 2, "actions": [AMBUSH]})
    )
    row = compare_presets(scenario).sections[1].rows[-1]
    assert (row.title, row.detail) == ("Event 1: ambush", "4 Swordsmen")
    assert row.when == "Comes 2 s after the player has 3 troops in pass."
    assert [cell.expected for cell in row.cells] == [3, 4, 6, 8]


@pytest.mark.parametrize("event", [{"actions": [{"type": "spawn"}]}, {"trigger": IN_THE_PASS}])
def test_a_stored_mission_opens_with_events_that_were_once_passed_over(event):
    assert mission_scenario(events=[event], regions=[3], stored=RULES).mission.events == ()
