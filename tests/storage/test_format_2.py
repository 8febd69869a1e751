"""A save and a replay of format 2 open whole. `expected.json` holds the reports that they gave when written.

Its `rules_changed` is against today's bundled rules, whose `ram` is another than the one that these files carry.
"""

import json
import shutil
from pathlib import Path

import pytest

from game.storage.playback import Playback
from game.storage.saves import list_saves, load_match, save_match
from tests.support.stored import as_far_as

STORED = Path(__file__).parents[1] / "fixtures" / "format-2"
EXPECTED = json.loads((STORED / "expected.json").read_bytes())


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(STORED, home)


def test_a_save_opens_under_its_own_rules_plays_on_and_saves_again():
    assert [slot.name for slot in list_saves()] == ["Changed rules"]
    match = load_match("Changed rules").match
    assert as_far_as(match.report(), EXPECTED) == EXPECTED
    assert match.world.rules.troops["spearman"].health == 1234
    match.run(10)
    save_match(match, "again")
    assert load_match("again").match.digest() == match.digest()


def test_a_replay_plays_to_the_same_end():
    playback = Playback(STORED / "orders.replay")
    assert [note.text for note in playback.notes] == ["The <b>left</b> is thin"]
    while not playback.finished:
        playback.step()
    assert as_far_as(playback.match.report(), EXPECTED) == EXPECTED
