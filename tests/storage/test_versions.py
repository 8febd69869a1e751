"""Files of every version still open, and so will today's once the state and the rules have moved on."""

import shutil
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from game.content.campaigns import load_campaign
from game.difficulty import BRUTAL, HARD
from game.match.codec import decode, encode
from game.sim import step
from game.sim.combat.blows import fight
from game.sim.table import Column, Table, column
from game.storage.attempts import list_attempts
from game.storage.packing import pack, unpack
from game.storage.playback import Playback, verify_replay
from game.storage.progress import best_presets
from game.storage.saves import QUICK, list_saves, load_match, save_in_turn, save_match
from tests.golden.battles import REPLAY
from tests.support.stored import replace_save, stored_save, with_snapshot

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_a_version_1_database_opens(home):
    home.mkdir()
    shutil.copy(FIXTURES / "saves-v1.db", home / "saves.db")
    (slot,) = list_saves()
    assert (slot.name, slot.header.title, slot.header.presets_in_words) == ("Au gué", "Veillée", "Brutal")
    loaded = load_match("Au gué")
    match = loaded.match
    assert "watch.json is gone" in loaded.warnings[0]
    assert (match.tick, match.baseline, match.launch.seed) == (60, BRUTAL, 5)
    assert [force.asked for force in match.ledger if force.source == "wave"] == [2, 6]
    match.run(10)
    assert next(force.arrived for force in match.ledger if force.source == "wave") == 2
    assert [attempt.notes for attempt in list_attempts(match.scenario)] == [[(50, "The <b>left</b> is thin")]]
    campaign = replace(load_campaign(FIXTURES / "content-v1/campaigns/old_war.json"), reference=match.launch.campaign)
    assert best_presets(campaign) == {match.scenario.reference: HARD}
    assert save_in_turn(match, [QUICK]).header.seconds == 16


def test_a_version_1_replay_plays_to_its_end():
    playback = Playback(FIXTURES / "match-v1.replay")
    assert (playback.match.baseline, playback.first_tick, playback.last_tick) == (BRUTAL, 0, 60)
    assert [note.text for note in playback.notes] == ["The <b>left</b> is thin"]
    while not playback.finished:
        playback.step()
    assert playback.match.tick == 60


class Today(Table):
    x: Column
    dropped: Column


class Tomorrow(Table):
    morale: Column = column(100)
    x: Column


@dataclass
class TodaysState:
    troops: Today
    order: dict[int, str]
    dropped: int = 1


@dataclass
class TomorrowsState:
    troops: Tomorrow
    order: dict[int, str]
    weather: list[str] = field(default_factory=lambda: ["fair"])


def test_added_columns_and_fields_take_their_defaults_and_removed_ones_are_dropped():
    today = TodaysState(Today({"x": np.array([4, 5])}), {9: "first", 1: "second"})
    state = decode(TomorrowsState, unpack(pack(encode(today))))
    assert (state.troops.x.tolist(), state.troops.morale.tolist(), state.weather) == ([4, 5], [100, 100], ["fair"])
    assert list(state.order) == [9, 1]


def test_a_save_made_with_other_types_columns_and_sight_resumes(match):
    def as_an_older_version_wrote_it(snapshot):
        values, arrays = snapshot.values, snapshot.arrays
        columns, types = values["sim"]["troops"]["columns"], values["types"]["troop types"]
        types.reverse()
        arrays["sim.troops"][columns.index("kind")] = len(types) - 1 - match.world.troops.kind
        for index, mind in enumerate(match.state.minds):
            arrays[f"minds.{index}.sightings"][1] = len(types) - 1 - mind.sightings.kind
        columns[columns.index("elite")] = "long_forgotten"
        del values["script"]["lesson_facts"]
        for name in ("sim.visible", "sim.explored"):
            arrays[name] = arrays[name][:, 3:-3, 3:-3]
        values["sim"]["fog_margin"] -= 3

    match.world.state.visible[:] = match.world.state.explored[:] = False
    match.world.state.explored[1, 15, 16] = True
    save_match(match, "a")
    replace_save("a", with_snapshot(stored_save("a"), as_an_older_version_wrote_it))
    loaded = load_match("a")
    assert loaded.match.digest() == match.digest()


def test_a_replay_recorded_under_this_simulation_plays_exactly_as_it_did():
    verified = verify_replay(REPLAY)
    assert (verified.resimulated, verified.first_difference, verified.match.seconds) == (True, None, 35)


def test_that_check_finds_a_change_in_play(monkeypatch):
    fewer_blows = [
        [system for system in due if system is not fight or tick % 2] for tick, due in enumerate(step.SYSTEMS.due)
    ]
    monkeypatch.setattr(step.SYSTEMS, "due", fewer_blows)
    assert verify_replay(REPLAY).first_difference is not None
