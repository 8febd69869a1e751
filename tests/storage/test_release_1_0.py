"""What Muster 1.0 stored opens whole. `expected.json` holds the reports that 1.0 gave of the same matches."""

import json
import shutil
from pathlib import Path

import pytest

from game.content.campaigns import load_campaign
from game.difficulty import HARD
from game.paths import bundled_root
from game.storage.attempts import list_attempts
from game.storage.playback import Playback
from game.storage.progress import best_presets
from game.storage.saves import list_saves, load_match, save_match
from game.storage.settings import Settings, load_settings
from tests.support.stored import as_far_as

STORED = Path(__file__).parents[1] / "fixtures" / "muster-1.0"
EXPECTED = json.loads((STORED / "expected.json").read_bytes())


@pytest.fixture(autouse=True)
def stored_by_1_0(home):
    shutil.copytree(STORED, home)


def test_every_save_is_listed():
    assert [slot.name for slot in list_saves() if slot.header] == list(EXPECTED["saves"])[::-1]


@pytest.mark.parametrize("name", EXPECTED["saves"])
def test_a_save_opens_as_it_was_left_plays_on_and_saves_again(name):
    match, expected = load_match(name).match, EXPECTED["saves"][name]
    assert as_far_as(match.report(), expected) == expected
    match.run(10)
    assert match.seconds == expected["seconds"] + 10 * (expected["outcome"] is None)
    save_match(match, "again")
    assert load_match("again").match.digest() == match.digest()


def test_control_groups_are_kept():
    groups = {
        int(digit): (tuple(troops), () if building is None else (building,))
        for digit, (troops, building) in EXPECTED["control_groups"].items()
    }
    assert load_match("Mid-fight").match.control_groups == groups


def test_a_wave_that_was_due_lands_at_its_size():
    match = load_match("Before the wave").match
    waiting = [force for force in match.ledger if force.arrived is None]
    match.run(6)
    landed = [force for force in waiting if force.arrived]
    assert landed and all((force.source, force.arrived) == ("wave", force.asked) for force in landed)


def test_progress_and_attempts_are_kept():
    match = load_match("Campaign").match
    campaign = load_campaign(bundled_root() / "missions" / "the_long_road.json")
    assert match.launch.campaign == campaign.reference
    assert best_presets(campaign) == {match.scenario.reference: HARD}
    (attempt,) = list_attempts(match.scenario)
    kept = attempt.ticks, attempt.waves, len(attempt.history), attempt.owners[1].troops_lost
    assert kept == tuple(EXPECTED["attempt"].values())
    assert (attempt.outcome, attempt.notes) == ("victory", [(2000, "The west mine is thinly held")])


def test_a_replay_of_a_players_orders_plays_to_its_true_end():
    playback = Playback(STORED / "orders.replay")
    while not playback.finished:
        playback.step()
    assert as_far_as(playback.match.report(), EXPECTED["replay"]) == EXPECTED["replay"]
    assert [note.text for note in playback.notes] == ["Over the ford"]


def test_settings_are_kept():
    chosen = {
        "difficulty": HARD,
        "master_volume": 35,
        "effects_volume": 90,
        "music_volume": 10,
        "full_screen": True,
        "interface_scale": 90,
        "edge_scrolling": False,
        "scroll_speed": 200,
        "keys": {"stop": ("ctrl+x", "f6"), "hold": (), "zoom_in": ("semicolon",)},
    }
    assert load_settings() == (Settings(**chosen), [])
