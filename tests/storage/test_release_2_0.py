"""What Muster 2.0 stored opens whole. `expected.json` holds the reports that 2.0 gave of the same matches."""

import json
import shutil
from pathlib import Path

import pytest

from game.difficulty import HARD
from game.storage.attempts import list_attempts
from game.storage.playback import Playback
from game.storage.saves import load_match, save_match
from game.storage.settings import Settings, load_settings
from tests.support.stored import as_far_as

STORED = Path(__file__).parents[1] / "fixtures" / "muster-2.0"
EXPECTED = json.loads((STORED / "expected.json").read_bytes())


@pytest.fixture(autouse=True)
def stored_by_2_0(home):
    shutil.copytree(STORED, home)


@pytest.mark.parametrize("name", EXPECTED["saves"])
def test_a_save_opens_as_it_was_left_and_plays_on(name):
    match, expected = load_match(name).match, EXPECTED["saves"][name]
    assert as_far_as(match.report(), expected) == expected
    match.run(5)
    save_match(match, "again")
    assert load_match("again").match.seconds == expected["seconds"] + 5


def test_a_convoy_still_waits_at_its_checkpoint():
    loaded = load_match("Convoy")
    convoy = loaded.match.script.state.convoy
    assert (convoy.reached, convoy.waiting) == (3, True)
    assert [note.text for note in loaded.past.notes] == ["They hold the stair"]


def test_a_rout_ranks_a_trial_and_a_bot_are_kept():
    match = load_match("Rout").match
    assert match.world.troops.running.any() and match.world.troops.rank.max() == 2
    assert (match.presets[2].id, match.launch.bot) == ("x1.25", "novice")


def test_a_replay_ends_as_it_did_and_keeps_its_fights():
    playback = Playback(STORED / "orders.replay")
    ended = playback.final_match()
    assert as_far_as(ended.report(), EXPECTED["replay"]) == EXPECTED["replay"]
    assert [[fight.start, fight.end, fight.fallen] for fight in playback.chronicle(ended).fights] == EXPECTED["fights"]


def test_an_attempt_is_kept():
    (attempt,) = list_attempts(load_match("Convoy").match.scenario)
    assert [attempt.outcome, attempt.ticks, attempt.stand_in, len(attempt.history)] == EXPECTED["attempt"]


def test_settings_are_kept():
    window = {"window_width": 1300, "window_height": 800, "maximised": True}
    assert load_settings() == (Settings(difficulty=HARD, keys={"select_commander": ("ctrl+j",)}, **window), [])
