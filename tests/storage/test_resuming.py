"""A resumed match equals one that was never interrupted."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from game.mission.state import AWAKE, WAITING
from game.storage.saves import load_match, save_match
from tests.support.files import write_map
from tests.support.stored import FIELD, WAVE_TICK, march, start

CACHES = {
    "Match.names",
    "Match.presets",
    "Match.seats",
    "Match._views",
    "World.events",
    "World.town",
    "World.watched_by_buildings",
    "WalkGrid.changes",
    "Atlas._regions",
}
"""Never saved, and never allowed to change a result. State that is not listed here must survive a save."""

PLAIN = (type(None), bool, int, float, str, bytes, set, frozenset, np.generic)


def differences(one, other, path="match", seen=None):
    """Every place reachable from `one` where `other` differs: in value, type, order, or what is shared."""
    seen = {} if seen is None else seen
    if type(one) is not type(other):
        return [f"{path}: {type(one).__name__} became {type(other).__name__}"]
    if isinstance(one, PLAIN):
        return [] if one == other else [path]
    if not isinstance(one, tuple):
        if id(one) in seen:
            return [] if seen[id(one)] is other else [f"{path} is no longer shared"]
        seen[id(one)] = other
    if isinstance(one, np.ndarray):
        return [] if one.dtype == other.dtype and np.array_equal(one, other) else [path]
    if type(one).__name__ in ("Ruleset", "Tuning", "Stats"):
        return [] if one is other else [path]
    if type(one).__name__ == "Scenario":
        return [] if one.sources == other.sources else [path]
    ours, theirs = contents(one), contents(other)
    ordered = isinstance(one, dict | list | tuple)
    if (list(ours) != list(theirs)) if ordered else (ours.keys() != theirs.keys()):
        return [f"{path}: {sorted(map(str, ours.keys() ^ theirs.keys())) or 'order'}"]
    return [found for key in ours for found in differences(ours[key], theirs[key], f"{path}.{key}", seen)]


def contents(thing):
    if isinstance(thing, list | tuple | dict):
        return thing if isinstance(thing, dict) else dict(enumerate(thing))
    return {name: value for name, value in vars(thing).items() if f"{type(thing).__name__}.{name}" not in CACHES}


def clone(match):
    save_match(match, "clone")
    return load_match("clone").match


def test_everything_reachable_from_a_match_survives_a_save(watch):
    match = start(watch, stand_in=True)
    match.submit(march(match, 16, 12, "patrol"))
    match.control_groups.update({1: ((1, 2), ()), 0: ((), (0, 1))})
    for seconds in (0, 4, 9, 30):
        match.run(seconds)
        assert differences(match, clone(match)) == []


@pytest.mark.parametrize("holder", [lambda match: match, lambda match: match.world, lambda match: match.world.troops])
def test_that_comparison_finds_state_that_is_not_saved(match, holder):
    holder(match).grudges = 1
    assert "grudges" in differences(match, clone(match))[0]


def test_state_added_beside_a_dataclasss_fields_cannot_be_saved(match):
    match.world.state.grudges = 1
    with pytest.raises(TypeError, match="grudges"):
        match.snapshot()


def test_ten_saves_and_loads_change_nothing(match):
    again = match
    for _ in range(10):
        again = clone(again)
    assert again.report() == match.report()
    assert again.launch == match.launch


RESUME = """
import sys
from game.storage.saves import load_match
for name in sys.argv[2:]:
    match = load_match(name).match
    while match.tick < int(sys.argv[1]) and not match.outcome:
        match.step()
    print(match.digest())
"""


def test_a_new_process_plays_on_to_the_same_digest(watch, tmp_path):
    mission, skirmish = start(watch, stand_in=True), start(write_map(tmp_path, FIELD), observe=True)
    while not mission.step().blows:
        pass
    assert mission.script.state.zones[0].status == AWAKE
    save_match(mission, "mid-fight and mid-rising")
    mission.run((WAVE_TICK - 1 - mission.tick) / 10)
    assert mission.script.state.waves[0].status == WAITING
    save_match(mission, "before a wave")
    skirmish.run(7.3)
    save_match(skirmish, "skirmish")
    for match in (mission, skirmish):
        match.run((500 - match.tick) / 10)
    command = [sys.executable, "-c", RESUME, "500", "mid-fight and mid-rising", "before a wave", "skirmish"]
    resumed = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=True)
    assert resumed.stdout.split() == [mission.digest(), mission.digest(), skirmish.digest()]
