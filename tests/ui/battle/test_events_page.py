import pytest

from game.storage.playback import Playback, verify_replay
from game.terrain.grid import to_units
from game.ui.parts.moments import moments_of
from game.ui.replays.viewer import ReplayViewer
from tests.ui.aftermath.small_wars import opened
from tests.ui.battle.field import mission

LONG = "the_ambush_in_the_woods_above_the_northern_ford_and_both_its_banks"
RIDERS = {
    "type": "spawn",
    "owner": 2,
    "at": [60, 8],
    "composition": [{"type": "archer", "count": 3}],
    "behavior": "hold",
}
EVENTS = [
    {"id": LONG, "trigger": {"type": "region_entered", "region": "ford"}, "or": {"time": 500}, "actions": [RIDERS]},
    {"id": "second_line", "trigger": {"type": "after_event", "event": LONG}, "delay": 2, "actions": [RIDERS]},
    *({"id": f"later_{number}", "trigger": {"time": 900}} for number in range(30)),
]


@pytest.fixture
def page(open_field, tmp_path):
    regions = [{"id": "ford", "x": 45, "z": 24, "radius": 4}]
    field = open_field(mission(tmp_path, events=EVENTS, regions=regions))
    field.press("f3")
    field.click("Events")
    return field


def fire_the_ambush(page):
    page.click("Fire event 1")
    page.step(2, seconds=0.1)


def firings(match):
    return [state.fired for state in match.script.state.events[:2]]


def test_it_lists_each_event_in_full_and_leads_to_its_place(page):
    assert LONG in "".join(page.texts()) and page.shows("or the clock reaches 8:20") and page.shows("Waiting")
    assert page.cut_texts() == []
    page.click("Look at event 1")
    assert page.camera.x == pytest.approx(to_units(45), abs=1) and page.shows("Region: ford")
    page.click("Look at event 2")
    assert page.shows("Event 1 enters here")
    page.wheel(-100, at="Fire event 1")
    assert page.shows("32. later_29")


def test_fire_sets_an_event_off_once_even_in_a_pause(page):
    archers = len(page.ids("archer", 2))
    fire_the_ambush(page)
    assert len(page.ids("archer", 2)) == archers + 3 and page.battle.stage.pace.paused
    assert page.shows("Fired at 0:00") and page.shows("Fires in 0:02")
    assert "as often as it can" in page.tooltip("Fire event 1")
    fire_the_ambush(page)
    assert len(page.ids("archer", 2)) == archers + 3


def test_a_replay_fires_the_same_events_however_it_is_sought(page):
    page.play(lambda: page.match.seconds >= 1)
    before = page.match.tick - 1
    fire_the_ambush(page)
    page.play(lambda: all(firings(page.match)))
    path, live = page.battle.recording.keep(), page.match
    playback = Playback(path)
    for _ in range(2):
        playback.seek(live.tick)
        assert firings(playback.match) == firings(live) and playback.match.digest() == live.digest()
        playback.seek(before)
        assert firings(playback.match) == [[], []]
    assert verify_replay(path).first_difference is None
    marks = [each for each in moments_of(live, [], page.battle.recording.chronicle) if each.kind == "event"]
    assert [(mark.tick, mark.place) for mark in marks] == [(at, (to_units(60), to_units(8))) for (at,) in firings(live)]
    with opened(ReplayViewer(Playback(path))) as viewer:
        viewer.press("f3")
        viewer.click("Events")
        assert not viewer.shows("Fired") and "Fire" not in viewer.labels()
        viewer.click(f"moment/{marks[1].tick}")
        viewer.step(3, seconds=0.1)
        assert viewer.shows("Fired at")
