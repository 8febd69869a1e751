"""Stages, optional objectives, messages and the lesson: all that guides and decides nothing."""

import pytest

from game.mission.briefing import current_objective, objectives
from game.mission.lesson import STEPS
from game.storage.migration import LESSON_STEPS
from game.terrain.grid import to_units
from tests.support.battles import CONSUL, HANNIBAL, RICH, mission, painted, point, ruled, wave
from tests.support.files import spawn
from tests.support.rules import TUNING

OURS = [spawn("barracks", 5, 5, 1), spawn(CONSUL, 4, 9, 1)]
RIVALS = [spawn(HANNIBAL, 45, 45, 2), spawn("carthage_bow_commander", 45, 5, 3), spawn("home", 30, 45, 3)]


def shown(battle):
    return current_objective(battle.script, 1)


def said(battle):
    return [(message.tick / 10, message.text) for message in battle.script.state.messages]


def test_stages_progress_at_once_stay_done_and_show_the_first_unfinished():
    stages = [
        {"type": "reach_position", "title": "Go", "target": point(15, 9), "target_radius": 2},
        {"type": "survive_time", "title": "Wait", "duration": 1},
        {"type": "control_structures", "title": "Hold", "required_count": 2},
    ]
    battle = mission(OURS, stages=stages).run(2)
    assert (shown(battle).title, shown(battle).marker) == ("Go", (to_units(15), to_units(9)))
    battle.order("move", battle.ids(1), at=(15, 9))
    battle.order("move", battle.ids(1), at=(4, 9), queued=True)
    assert (shown(battle.run(10)).title, shown(battle).progress, battle.match.outcome) == ("Hold", "1 of 2", None)


@pytest.mark.parametrize(
    ("stage", "done_after"),
    [
        ({"type": "eliminate_commanders", "required_count": 1}, 2),
        ({"type": "eliminate_commanders"}, 3),
        ({"type": "destroy_structures", "structure_types": ["home"]}, 3),
        ({"type": "survive_waves", "wave_count": 1}, 2),
        ({"type": "survive_waves", "required_count": 2}, 3),
    ],
)
def test_a_stage_counts_what_it_names(stage, done_after):
    setups = [{"waves": [wave(45, 25, timing, archer=1)]} for timing in (50, 60)]
    collapsing = ruled(commander_lost_collapses=True)  # so that one death ends a home and a wave too
    battle = mission(OURS + RIVALS, None, collapsing, ai_setups=setups, stages=[stage | {"title": "Stage"}])
    for owner in range(2, done_after + 1):
        assert shown(battle.run(1)).title == "Stage"
        battle.kill(battle.ids(owner))
    assert shown(battle.run(1)).title != "Stage"


def test_optional_objectives_are_all_shown_and_known_ones_ticked_off():
    optional = [
        {"type": kind, "duration": 1, "description": kind} for kind in ("survive_duration", "survive_time", "be_bold")
    ]
    battle = mission(OURS, optional_objectives=optional).run(2)
    listed = [(objective.title, objective.done) for objective in objectives(battle.script, 1) if objective.optional]
    assert listed == [("survive_duration", True), ("survive_time", True), ("be_bold", False)]
    assert battle.match.outcome is None


def event(time, text):
    return {"trigger": {"type": "timer", "time": time}, "actions": [{"type": "show_message", "text": text}]}


def line(text, kind, keys=(), **trigger):
    return {"speaker": HANNIBAL, "text": text, "trigger": {"type": kind, **trigger}, **dict(keys)}


def test_events_and_lines_come_on_time_and_by_priority():
    lines = [line("low", "mission_start", delay=1), line("high", "mission_start", {"priority": 5}, delay=1)]
    battle = mission(OURS, events=[event(2.5, "later"), event(0, "first")], commander_messages=lines).run(4)
    assert said(battle) == [(0.1, "first"), (1, "high"), (1, "low"), (2.5, "later")]


@pytest.mark.parametrize(("fallen", "expected"), [(2, ["last words", "won"]), (1, ["lost"])])
def test_the_end_brings_its_own_lines_and_drops_later_events(fallen, expected):
    lines = [
        line("last words", "commander_defeated", owner_id=2, delay=2),
        line("won", "mission_victory", delay=3),
        line("lost", "mission_defeat"),
    ]
    wins = [{"type": "eliminate_commanders"}]
    battle = mission(OURS + RIVALS[:1], events=[event(2, "late")], commander_messages=lines, victory_conditions=wins)
    battle.kill(battle.ids(fallen), by=3 - fallen)
    assert [text for _, text in said(battle.run(3))] == expected


def test_a_fallen_commanders_lines_are_filtered():
    filters = {
        "any": {},
        "owner": {"owner_id": 3},
        "by": {"by_owner_id": "player"},
        "type": {"unit_type": HANNIBAL},
        "nation": {"nation": "roman_republic"},
        "place": {"at": point(40, 5), "radius": 6},
    }
    lines = [line(name, "commander_defeated", {"once": False}, **keys) for name, keys in filters.items()]
    setups = [{"nation": "carthage"}, {"nation": "roman_republic"}]
    battle = mission(OURS + RIVALS, ai_setups=setups, commander_messages=[*lines, line("once", "commander_defeated")])
    battle.kill(battle.ids(2), by=1)
    assert [text for _, text in said(battle.run(1))] == ["any", "by", "type", "once"]
    battle.kill(battle.ids(3), by=2)
    assert [text for _, text in said(battle.run(1))][4:] == ["any", "owner", "nation", "place"]


def test_a_captures_lines_are_filtered():
    lines = [
        line("taken", "structure_captured", owner_id=2, by_owner_id=1, structure_type="village"),
        line("lost", "structure_captured", owner_id="player"),
        line("temple", "structure_captured", structure_type="temple"),
    ]
    battle = mission([*OURS, spawn("barracks", 5, 14, 2)], commander_messages=lines).run(TUNING.capture_seconds + 1)
    assert [text for _, text in said(battle)] == ["taken"]


def tutorial(*waves, spawns=()):
    return mission(
        [*OURS, spawn("builder", 9, 5, 1), spawn("civilian", 4, 20, 2, behavior="hold"), RIVALS[0], *spawns],
        painted(50, 50, ("f", 11, 13, 4, 6)),
        {"starting_resources": RICH},
        tutorial=True,
        ai_setups=[{"waves": list(waves)}],
        victory_conditions=[{"type": "eliminate_commanders"}],
    )


def test_the_lesson_is_played_step_by_step_and_its_wave_waits_for_the_player():
    battle = tutorial(wave(45, 5, 2, archer=1), wave(45, 5, 32, archer=1))
    commander, builder, barracks = battle.ids(1, CONSUL), battle.ids(1, "builder"), battle.building("barracks")
    deeds = [
        lambda: battle.order("signal", what="selected"),
        lambda: battle.order("move", commander, at=(4, 11)),
        lambda: battle.order("attack", commander, target=battle.ids(2, "civilian")[0]),
        lambda: battle.order("gather", builder, at=(11, 5)),
        lambda: battle.order("build", builder, at=(11, 11), what="home"),
        lambda: battle.order("recruit", target=barracks, what="archer"),
    ]
    for step, deed in zip(STEPS, deeds, strict=False):
        assert shown(battle.run(1)).title == step.title
        deed()
        ready = battle.until(lambda step=step: shown(battle).title != step.title, 60)
    assert not battle.times_of("wave_warning")[:-1] and not battle.times_of("wave_landed")
    assert shown(battle).marker == (battle.world.buildings.x[barracks], battle.world.buildings.z[barracks])
    landed = battle.until(lambda: battle.times_of("wave_landed"), 16)
    assert landed - ready >= 10
    battle.kill(battle.ids(2, "archer"))
    assert shown(battle.run(2)).title == "Call on your commander"
    battle.order("ability", commander)
    assert shown(battle.run(2)).title == STEPS[-1].title
    battle.until(lambda: len(battle.times_of("wave_landed")) == 2, 30)
    assert battle.times_of("wave_landed")[1] == landed + 30


def test_the_lesson_teaches_a_line_before_the_raid_and_a_flank_after_it():
    ours = [spawn("swordsman", 20, 30, 1), spawn("swordsman", 22, 30, 1)]
    battle = tutorial(wave(45, 5, 2, archer=1), spawns=[*ours, spawn("spearman", 21, 40, 2, behavior="hold")])
    squads, foe = battle.ids(1, "swordsman"), battle.ids(2, "spearman")[0]
    battle.script.state.lesson_facts += [step.fact for step in STEPS[:6]]
    battle.order("move", squads, at=(20, 28))
    assert shown(battle.run(2)).title == "Lay a line"
    battle.order("move", squads, at=(18, 28), to_x=to_units(22), to_z=to_units(28))
    assert shown(battle.run(20)).title == "Hold the line" and not battle.times_of("wave_landed")
    battle.order("stance", squads, what="hold")
    battle.until(lambda: battle.times_of("wave_landed"), 20)
    battle.kill(battle.ids(2, "archer"))
    assert shown(battle.run(2)).title == "Strike a flank"
    battle.order("attack", squads[:1], target=foe)
    assert shown(battle.run(10)).title == "Strike a flank"
    battle.order("move", squads[1:], at=(27, 42))
    battle.order("attack", squads[1:], target=foe, queued=True)
    battle.until(lambda: shown(battle).title == "Call on your commander", 30)


def test_routing_an_enemy_is_first_blood():
    battle = tutorial(spawns=[spawn("archer", 30, 30, 2, behavior="hold")])
    battle.order("move", battle.ids(1, CONSUL), at=(4, 11))
    assert shown(battle.run(1)).title == "Draw first blood"
    battle.world.troops.morale[battle.world.rows_of(battle.ids(2, "archer"))] = -1000
    assert shown(battle.run(3)).title == "Gather wood"


def test_a_save_of_1_0_keeps_its_place_in_the_lesson():
    assert {old: STEPS[new].fact for old, new in LESSON_STEPS.items()} == {6: "held", 7: "won"}


def test_the_lesson_skips_what_the_map_gives_no_means_for():
    battle = mission([spawn("archer", 5, 5, 1)], tutorial=True)
    battle.order("move", battle.ids(1), at=(8, 5))
    assert shown(battle.run(1)).title == STEPS[-1].title


def test_the_stand_in_needs_no_lesson_so_waves_keep_their_time():
    battle = tutorial(wave(45, 5, 2, archer=1))
    battle.order("stand_in", what="on")
    assert battle.run(3).times_of("wave_landed") == [2]
