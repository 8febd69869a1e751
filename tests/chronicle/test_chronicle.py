import json
import zipfile

import pytest

from game.chronicle import chronicler, fronts
from game.chronicle.chronicler import Chronicler
from game.chronicle.reasons import findings
from game.chronicle.telling import deed_in_short, story_of, verdict
from game.chronicle.turning import turning_of
from game.match import Match
from game.sim.orders import Order
from game.sim.units import ticks, units
from game.storage.errors import StorageError
from game.storage.playback import Playback
from game.storage.recording import Recording
from game.storage.saves import load_match, save_match
from tests.support.battles import CONSUL, holding, mission, painted, wave
from tests.support.files import spawn

FIELD = painted(90, 60)
FAR_AWAY = holding("swordsman", 86, 56, 2)


def line(kind, count, x, z, owner):
    return [spawn(kind, x, z + 2 * step, owner) for step in range(count)]


def recorded(spawns, seconds, **keys):
    recording = Recording(mission(spawns, FIELD, **keys).match)
    recording.run(seconds)
    return recording


def told(recording):
    turning = turning_of(recording.match, recording.chronicle)
    return turning, verdict(recording.match, recording.chronicle, turning)


def rout(seconds=60):
    return recorded(
        [*line("archer", 2, 10, 12, 1), *line("swordsman", 6, 14, 8, 2)],
        seconds,
        defeat_conditions=[{"type": "time_limit", "duration": 40}],
    )


def test_a_lost_fight_is_named_placed_and_explained():
    recording = rout(120)
    turning, words = told(recording)
    assert (recording.match.outcome, turning.by) == ("defeat", "fight") and words.startswith("It turned at 0:0")
    assert turning.fight.lost([1]) == {"archer": recording.match.records[1].troops_lost}
    assert turning.fight.place == pytest.approx((units(11), units(13)), abs=units(4))
    story = story_of(recording.match, turning.fight, turning)
    assert story.why.startswith("Your troops were outnumbered 6 squads to 2") and "Gather" in story.lesson


def test_its_sums_are_those_of_the_blows_and_of_the_match_which_it_leaves_alone():
    spawns = [*line("spearman", 4, 10, 10, 1), *line("archer", 2, 7, 12, 1), *line("swordsman", 9, 12, 5, 2)]
    match, plain = mission(spawns, FIELD).match, mission(spawns, FIELD).match
    writer, dealt = Chronicler(match), 0
    for _ in range(ticks(70)):
        writer.note(events := match.step())
        dealt += sum(int(blows.damage[blows.owner == 1].sum()) for blows in events.blows)
    plain.run(70)
    service = writer.chronicle.service
    assert sum(each.dealt for each in service[1].values()) == service[2]["swordsman"].taken == dealt > 0
    for slot in (1, 2):
        sums = [sum(getattr(each, name) for each in service[slot].values()) for name in ("lost", "killed")]
        assert sums == [match.records[slot].troops_lost, match.records[slot].troops_killed]
    assert sum(fight.fallen for fight in writer.chronicle.fights) == sum(o.troops_lost for o in match.records) > 2
    assert match.digest() == plain.digest()


@pytest.mark.parametrize(
    ("handicap", "spawns"),
    [
        ("towers", [holding("swordsman", 10, 10, 1), spawn("defense_tower", 15, 10, 2)]),
        ("countered", [holding("horse_swordsman", 10, 10, 1), spawn("spearman", 12, 10, 2)]),
        ("shot", [holding("spearman", 10, 10, 1), holding("archer", 15, 10, 2)]),
        ("flanked", [holding("spearman", 10, 10, 1), spawn("spearman", 12, 11, 2), spawn("spearman", 7, 9, 2)]),
    ],
)
def test_the_reason_comes_from_the_blows(handicap, spawns):
    (fight,) = recorded([*spawns, FAR_AWAY], 8).chronicle.fights
    assert handicap in [finding.handicap for finding in findings(fight, [1], [2])]
    assert handicap not in [finding.handicap for finding in findings(fight, [2], [1])]


def test_fights_are_parted_by_place_and_by_time_and_the_slightest_are_forgotten(monkeypatch):
    spawns = [holding("archer", 10, 10, 1), *line("swordsman", 4, 13, 7, 2), holding("spearman", 50, 50, 1)]
    spawns += [holding("archer", 70, 10, 1), holding("archer", 71, 12, 1), *line("swordsman", 4, 73, 7, 2)]
    waves = [{"waves": [wave(52, 50, 40, swordsman=4)]}]
    fights = recorded(spawns, 70, ai_setups=waves).chronicle.fights
    assert sorted((fight.start > ticks(40), fight.place[0] // units(30)) for fight in fights) == [
        (0, 0),
        (0, 2),
        (1, 1),
    ]
    monkeypatch.setattr(fronts, "MOST_FIGHTS", 1)
    chronicle = recorded(spawns, 39).chronicle
    assert [fight.lost([1]) for fight in chronicle.fights] == [{"archer": 2}]
    assert chronicle.service[1]["archer"].lost == 3


def test_no_fight_is_blamed_for_the_clock_or_for_resigning():
    spawns = [holding("archer", 10, 10, 1), *line("swordsman", 3, 13, 8, 2), *line("swordsman", 8, 70, 10, 1)]
    timed_out = recorded(spawns, 40, defeat_conditions=[{"type": "time_limit", "duration": 30}])
    turning, words = told(timed_out)
    assert words == "Time ran out; no single fight decided it."
    assert turning.fight.fallen and turning.deciding_fight is None
    resigned = recorded(spawns, 30)
    resigned.submit(Order("resign", 1))
    resigned.run(2)
    assert told(resigned)[1] == "You resigned before any one fight had decided it."


def test_an_army_lost_a_squad_at_a_time_was_worn_down():
    posts = [(x, z) for x in (8, 44, 80) for z in (8, 48)]
    spawns = [holding("archer", x, z, 1) for x, z in posts]
    spawns += [troop for x, z in posts for troop in line("swordsman", 2, x + 2, z - 1, 2)]
    assert told(recorded(spawns, 120))[1] == "No single fight decided it: your army was worn down over 6 of them."


def test_a_commanders_fall_decides_a_battle_that_hangs_on_him():
    spawns = [holding(CONSUL, 10, 10, 1), *line("swordsman", 6, 13, 5, 2), *line("swordsman", 20, 70, 10, 1)]
    recording = recorded(spawns, 120, defeat_conditions=[{"type": "lose_commander"}])
    turning, _ = told(recording)
    assert turning.by == "commander" and CONSUL in turning.deciding_fight.lost([1])


def test_captures_and_risings_are_kept_within_a_bound(monkeypatch):
    zone = {"id": "barrow", "x": 60, "z": 40, "awaken_on": ["mission_start"]}
    spawns = [spawn("barracks", 10, 10, 0), *line("swordsman", 2, 14, 10, 1), FAR_AWAY]
    recording = recorded(spawns, 30, map_keys={"undead_zones": [zone]})
    deeds = [deed_in_short(recording.match, deed) for deed in recording.chronicle.deeds]
    assert deeds == ["The dead rose in the south-east", "Rome I captured a barracks"]
    monkeypatch.setattr(chronicler, "MOST_DEEDS", 1)
    assert len(recorded(spawns, 30, map_keys={"undead_zones": [zone]}).chronicle.deeds) == 1


def test_it_is_whole_after_a_save_in_the_thick_of_a_fight_and_in_the_replay():
    unbroken, first = rout(6), rout(6)
    save_match(first.match, "Midway", past=first.past())
    assert unbroken.chronicle.fights[0].cells
    loaded = load_match("Midway")
    resumed = Recording(loaded.match, loaded.past)
    for recording in (unbroken, resumed):
        recording.run(100)
    playback = Playback(resumed.keep())
    assert resumed.chronicle == unbroken.chronicle == playback.chronicle(playback.final_match())


def test_a_match_resumed_with_no_past_says_what_it_does_not_know():
    match = rout(6).match
    resumed = Recording(Match.restore(match.scenario, match.launch, match.world.ground, match.snapshot()))
    resumed.run(100)
    assert told(resumed)[1].endswith("Nothing is known from before 0:06.")


@pytest.mark.parametrize(
    "damage",
    [
        {"service": {"9": {}}},
        {"service": {"1": {"dragon": {}}}},
        {"fights": [{"start": 0, "end": 1}]},
        {"fights": [{"start": 0, "end": 1, "surges": [[1, 0, 10**9, 0]], "parts": {"1": {}}}]},
        {"since": -1},
    ],
)
def test_a_damaged_chronicle_is_refused(tmp_path, damage):
    with zipfile.ZipFile(rout(1).keep()) as sound, zipfile.ZipFile(path := tmp_path / "bad.replay", "w") as bad:
        for name in sound.namelist():
            bad.writestr(name, json.dumps(damage) if name == "chronicle.json" else sound.read(name))
    playback = Playback(path)
    with pytest.raises(StorageError, match="damaged"):
        playback.chronicle(playback.final_match())
