import pytest

from game import Match
from game.mission.ending_text import ending_text
from game.storage.progress import why_no_credit
from game.storage.state_checks import check_match
from tests.support.battles import CONSUL, HANNIBAL, PRESET_IDS, group, holding, mission, point, wave
from tests.support.files import spawn

REGIONS = [{"id": "pass", "x": 20, "z": 10, "radius": 3}, {"id": "Yard", "x": 40, "z": 40, "width": 10, "depth": 4}]
SCOUT, SENTRY = spawn("horse_archer", 5, 10, 1), holding("spearman", 43, 41, 2)
NOW = {"type": "timer", "time": 1}


def event(trigger, *actions, **keys):
    return {"trigger": trigger, "actions": list(actions), **keys}


def play(*events, spawns=(SCOUT, SENTRY), **keys):
    return mission(list(spawns), regions=REGIONS, events=list(events), **keys)


def fired(battle, index=0):
    return battle.match.report()["events"][index]["fired"]


def reinforce(owner=2, count=4, at=(40, 10), **keys):
    return {
        "type": "spawn",
        "owner": owner,
        "at": point(*at),
        "composition": [{"type": "swordsman", "count": count}],
        **keys,
    }


def test_a_timer_fires_on_its_tick_and_an_event_with_no_types_is_a_timed_message():
    battle = play({"trigger": {"time": 1.3}, "actions": [{"text": "Dawn."}]}, event(NOW, delay=0.7)).run(3)
    assert [(message.tick, message.text) for message in battle.script.state.messages] == [(13, "Dawn.")]
    assert fired(battle, 1) == [1.7]


def test_a_region_is_entered_by_so_many_and_then_left():
    entered = {"type": "region_entered", "region": "PASS", "owner": "player", "count": 2}
    left = event({"type": "region_empty", "region": "pass"}, **{"if": {"type": "after_event", "event": "in"}})
    battle = play(event(entered, id="in"), left, spawns=(spawn("archer", 20, 10, 1), SCOUT, SENTRY)).run(2)
    assert fired(battle) == []
    battle.order("move", battle.ids(1), (20, 10))
    battle.until(lambda: fired(battle), 8)
    assert fired(battle.run(2), 1) == []
    battle.order("move", battle.ids(1), (5, 10))
    battle.until(lambda: fired(battle, 1), 6)
    assert len(fired(battle)) == 1


@pytest.mark.parametrize(("scouts", "seconds"), [([], [2.3]), ([spawn("archer", 20, 10, 1)], [0.1])])
def test_any_trigger_of_or_sets_an_event_off_alone_and_only_once(scouts, seconds):
    never = {"if": {"type": "troops_below", "owner": 2}}
    others = {"or": [{"type": "timer", "time": 2.3}, {"type": "region_entered", "region": "pass"}]}
    assert fired(play(event(NOW, **never, **others), spawns=(*scouts, SCOUT, SENTRY)).run(4)) == seconds


def test_a_stage_and_an_optional_objective_are_done_when_their_event_fires():
    goal = {"type": "after_event", "event": "DAWN"}
    battle = play(event(NOW, id="dawn", delay=1.5), stages=[goal], optional_objectives=[goal]).run(4)
    assert (battle.times_of("stage_done"), battle.times_of("optional_done")) == ([3], [3])


@pytest.mark.parametrize(("x", "z", "inside"), [(45, 42, True), (46, 40, False), (40, 43, False)])
def test_a_rectangle_reaches_half_its_size_from_its_centre(x, z, inside):
    trigger = {"type": "region_entered", "region": "yard", "owner": 2}
    assert bool(fired(play(event(trigger), spawns=(SCOUT, holding("archer", x, z, 2))).run(1))) == inside


def test_losses_deaths_and_captures_set_events_off_through_their_filters():
    spawns = (SCOUT, SENTRY, holding(HANNIBAL, 45, 45, 2), spawn("home", 30, 30, 2), spawn("home", 30, 20, 2))
    battle = play(
        event({"type": "troops_below", "owner": 2, "count": 2}),
        event({"type": "commander_defeated", "owner_id": 2, "by_owner_id": "player"}),
        event({"type": "commander_defeated", "unit_type": CONSUL}),
        event({"type": "structure_destroyed", "structure_type": "home"}, repeat=5),
        event({"type": "structure_destroyed", "at": point(30, 20), "radius": 3}),
        spawns=spawns,
    ).run(1)
    battle.kill(battle.ids(2, HANNIBAL))
    battle.raze(battle.building("home", 0))
    assert [len(fired(battle.run(1), index)) for index in range(5)] == [1, 1, 0, 1, 0]
    battle.raze(battle.building("home", 1))
    assert [len(fired(battle.run(1), index)) for index in range(5)] == [1, 1, 0, 2, 1]


def test_a_capture_sets_an_event_off():
    trigger = {"type": "structure_captured", "by_owner_id": "player", "structure_type": "barracks"}
    spawns = (holding("archer", 10, 14, 1), spawn("barracks", 10, 10, 0), SENTRY)
    battle = play(event(trigger), spawns=spawns, map_keys={"rules": {"tuning": {"capture_seconds": 2}}})
    assert battle.until(lambda: fired(battle), 5) >= 2


def test_phases_zones_and_stages_set_events_off():
    waves = [wave(40, 5, 1, {"phase": 7}, archer=1), wave(40, 5, 60, archer=1)]
    battle = play(
        *(event({"type": "wave_broken", **keys}) for keys in ({"phase": 7}, {"phase": 2}, {})),
        *(event({"type": "stage_done", "stage": stage}) for stage in ("wait", 1, 2)),
        event({"type": "zone_cleared", "zone_id": "crypt"}),
        event(NOW, {"type": "awaken_zone", "zone_id": "crypt"}),
        ai_setups=[{"waves": waves}],
        stages=[{"type": "survive_time", "duration": time, "id": name} for time, name in ((2, "wait"), (99, "more"))],
        map_keys={"undead_zones": [{"id": "crypt", "x": 8, "z": 42, "radius": 3}]},
    ).run(1.5)
    assert len(battle.ids(99)) == 4 and not any(fired(battle, index) for index in range(7))
    battle.kill(battle.ids(2, "archer") + battle.ids(99))
    assert [len(fired(battle.run(0.5), index)) for index in (1, 5, 0, 2, 3, 4, 6)] == [0, 0, 1, 1, 1, 1, 1]


def test_an_event_repeats_no_sooner_than_its_cooldown_and_waits_for_its_provisos():
    late = event(NOW, **{"if": [{"type": "timer", "time": 3}, {"type": "troops_below", "count": 2}]})
    never = event(NOW, **{"if": [{"type": "troops_below", "count": 1}]})
    chained = event({"type": "after_event", "event": "drum"}, repeat=9)
    battle = play(event(NOW, id="drum", repeat=3, cooldown=2, delay=3), late, never, chained).run(12)
    assert [fired(battle, index) for index in range(4)] == [[4, 6, 8], [3], [], [4, 6, 8]]


@pytest.mark.parametrize("preset", PRESET_IDS)
def test_a_spawn_is_scaled_and_placed_as_a_first_wave_is(preset):
    setup = {"difficulty": "hard", "wave_escalation": 0.5}
    waved = play(preset=preset, ai_setups=[setup | {"waves": [wave(40, 10, swordsman=5)]}]).run(1)
    spawned = play(event(NOW), event(NOW, reinforce(count=5), id="trap"), preset=preset, ai_setups=[setup]).run(1)
    assert spawned.units(2) == waved.units(2)
    row, like = spawned.row(2, "event"), waved.row(2, "wave")
    assert {key: row[key] for key in like} == like | {"source": "event", "index": 1}
    assert (row["event"], row["trigger"], row["when"]) == ("trap", "timer", "when the clock reaches 0:01")


def test_each_firing_has_its_row_and_nothing_else_is_scaled():
    gift = {"type": "give_resources", "owner": 2, "resources": {"gold": 70}}
    again = event(NOW, reinforce(count=2), repeat=3, cooldown=2)
    others = event(NOW, reinforce(count=2, difficulty_scaling=False), reinforce("player", 3, (5, 30)), gift)
    battle = play(again, others, preset="very_hard")
    gold = battle.seat(2)["stock"]["gold"]
    rows = [(row["owner"], row["index"], row["asked"], row["arrived"]) for row in battle.run(3.5).rows(source="event")]
    assert rows == [(1, 1, 3, 3), (2, 0, 4, 4), (2, 0, 4, 4), (2, 0, 4, None), (2, 1, 2, 2)]
    assert battle.seat(2)["stock"]["gold"] == gold + 70


def test_a_spawn_stops_at_the_cap():
    row = (
        play(event(NOW, reinforce()), preset="very_hard", map_keys={"max_troops_per_player": 7}).run(1).row(2, "event")
    )
    assert (row["asked"], row["arrived"], row["short"]["cap"]) == (8, 5, 3)


@pytest.mark.parametrize(
    ("orders", "goal"),
    [({}, (5, 10)), ({"target": point(40, 28)}, (40, 28)), ({"behavior": "hold"}, (40, 10)),
     ({"behavior": "patrol", "patrol_waypoints": [point(40, 25), point(30, 25)]}, (30, 25))],
)  # fmt: skip
def test_spawned_troops_follow_their_orders_or_else_attack(orders, goal):
    battle = play(event(NOW, reinforce(count=2, **orders)), spawns=(holding("triarius", 5, 10, 1),)).run(3)
    battle.until(lambda: battle.all_near(2, goal, 3), 20)


def test_an_order_turns_back_the_troops_that_an_event_spawned_and_no_others():
    retreat = {"type": "order", "owner": 2, "event": "raid", "behavior": "retreat", "target": point(45, 5)}
    battle = play(event(NOW, reinforce(), id="raid"), event({"type": "timer", "time": 6}, retreat)).run(6)
    assert all(unit["x"] < 34 for unit in battle.units(2, "swordsman"))
    assert battle.run(20).all_near(2, (45, 5), 4, "swordsman") and battle.all_near(2, (43, 41), 1, "spearman")


def test_an_order_sends_those_in_a_region():
    order = {"type": "order", "owner": 2, "region": "yard", "target": point(25, 40)}
    battle = play(event(NOW, order), spawns=(SCOUT, SENTRY, holding("archer", 45, 20, 2))).run(12)
    assert battle.all_near(2, (25, 40), 2, "spearman") and battle.all_near(2, (45, 20), 1, "archer")


@pytest.mark.parametrize("preset", ["normal", "very_hard"])
def test_a_transfer_takes_what_is_in_the_region_but_no_commander_and_no_extra(preset):
    spawns = (SCOUT, holding("spearman", 40, 40, 2), holding(HANNIBAL, 44, 40, 2), spawn("wall_gate", 36, 40, 2))
    gift = {"type": "transfer", "region": "yard", "from": 2, "to": "player"}
    battle = play(event(NOW, gift), spawns=(*spawns, spawn("home", 30, 20, 2)), preset=preset).run(1)
    assert sorted(unit["type"] for unit in battle.units(1)) == ["horse_archer", "spearman"]
    assert [battle.holder_of(battle.building(kind)) for kind in ("wall_gate", "home")] == [1, 2]
    battle.order("move", battle.ids(1, "spearman"), (30, 45))
    battle.until(lambda: battle.all_near(1, (30, 45), 3, "spearman"), 10)


def test_a_revealed_region_is_seen_for_its_duration():
    battle = play(event(NOW, {"type": "reveal", "region": "yard", "duration": 3}))
    side = battle.world.state.owners[1].side
    seen = [len(battle.run(seconds).match.view(side).troops) for seconds in (0.9, 0.1, 2.9, 2.5)]
    assert seen == [1, 2, 2, 1]


def test_a_computer_takes_the_field_and_falls_back_as_it_is_told():
    postures = [
        event({"type": "timer", "time": time}, {"type": "set_posture", "owner": 2, "posture": posture})
        for time, posture in ((5, "field"), (22, "garrison"))
    ]
    host = {"strategy": "rusher", "starting_units": [group("swordsman", 12, 84, 10)]}
    spawns = (spawn("barracks", 4, 10, 1), holding("archer", 4, 15, 1), spawn("barracks", 92, 10, 2))
    battle = mission(spawns, ["." * 100] * 45, events=postures, ai_setups=[host])
    battle.world.state.owners[2].automatic = True
    assert battle.run(5).all_near(2, (86, 10), 10)
    assert not battle.run(17).all_near(2, (86, 10), 18)
    assert battle.run(25).all_near(2, (86, 10), 12)


@pytest.mark.parametrize(("kind", "winners"), [("victory", [1]), ("defeat", [2])])
def test_an_event_can_end_the_mission(kind, winners):
    battle = play(event(NOW, {"type": kind, "text": "The ships are in."}), event(NOW, reinforce())).run(3)
    report = battle.match.report()
    assert (report["outcome"], report["winners"], report["seconds"]) == (kind, winners, 1)
    assert ending_text(battle.script) == "The ships are in." and fired(battle, 1) == []
    check_match(battle.match)


@pytest.mark.parametrize("trigger", [{"type": "timer", "time": 9}, {"type": "region_entered", "region": "pass"}])
def test_an_enemy_that_has_yet_to_come_is_not_destroyed(trigger):
    battle = play(event(trigger, reinforce()), spawns=(SCOUT,), victory_conditions=[]).run(5)
    assert battle.match.outcome is None
    battle.order("fire", target=0)
    battle.run(1).kill(battle.ids(2))
    assert battle.run(1).match.outcome == "victory"


def test_an_ambush_that_was_never_sprung_does_not_bar_victory():
    battle = play(event({"type": "region_entered", "region": "pass"}, reinforce()), victory_conditions=[]).run(1)
    battle.kill(battle.ids(2))
    assert battle.run(1).match.outcome == "victory"


def test_firing_by_hand_uses_up_a_firing_and_the_campaign_win():
    battle = play(event({"type": "timer", "time": 2}, reinforce(), delay=50))
    assert why_no_credit(battle.match) is None
    battle.run(3).order("fire", target=0)
    assert fired(battle.run(0.1)) == [3.1] and battle.script.state.events[0].due == []
    assert battle.try_order("fire", target=0) == "That event has fired as often as it can"
    assert battle.try_order("fire", target=1) == "There is no such event"
    assert "playtest panel" in why_no_credit(battle.match)


@pytest.mark.parametrize("seconds", [0.5, 1.5, 3.2])
def test_a_match_resumes_in_the_midst_of_its_events(seconds):
    actions = reinforce(), {"type": "reveal", "region": "yard"}, {"type": "set_posture", "owner": 2, "posture": "field"}
    battle = play(event(NOW, *actions, repeat=3, cooldown=1.5, delay=1)).run(seconds)
    match = battle.match
    resumed = Match.restore(match.scenario, match.launch, match.world.ground, match.snapshot())
    check_match(resumed)
    for each in (match, resumed):
        each.run(6)
    assert resumed.digest() == match.digest() and fired(battle) == [2, 3.5, 5]
