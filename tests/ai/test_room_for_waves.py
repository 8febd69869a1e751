"""Rule 19: a computer's own recruits never displace its waves' extras."""

import pytest

from game import Launch, Match
from game.playtest.compare import compare_presets
from tests.support.battles import HANNIBAL, PRESET_IDS, RICH, mission_scenario, painted, wave
from tests.support.files import spawn


def camp(cap, *waves, posture="garrison"):
    """The player is out of reach, so nobody dies. The computer starts with only its commander."""
    things = [spawn("archer", 2, 2, 1), spawn("barracks", 50, 20, 2), spawn(HANNIBAL, 45, 25, 2)]
    setup = {"waves": list(waves), "starting_resources": RICH, "posture": posture}
    tiles = painted(60, 40, ("#", 8, 30, 0, 39))
    return mission_scenario(things, tiles, {"max_troops_per_player": cap}, ai_setups=[setup])


def played(scenario, preset, seconds):
    match = Match.start(scenario, Launch.of(scenario, preset))
    match.run(seconds)
    return [force.arrived for force in match.ledger if force.source == "wave"], match.world.state.owners[2].recruited


@pytest.mark.parametrize("posture", ["garrison", "field"])
def test_each_preset_gets_its_whole_wave_and_recruits_fill_the_rest(posture):
    scenario = camp(11, wave(56, 35, 70, archer=4), posture=posture)
    results = [played(scenario, preset, 70) for preset in PRESET_IDS]
    assert results == [([3], 7), ([4], 6), ([6], 4), ([8], 2)]


def test_room_is_left_for_a_large_wave_behind_a_small_one():
    scenario = camp(13, wave(56, 35, 50, archer=1), wave(56, 5, 60, archer=4))
    assert played(scenario, "very_hard", 60) == ([2, 8], 2)


@pytest.mark.parametrize(("written", "recruits"), [(7, 2), (20, 7)])
def test_a_wave_too_large_for_the_cap_does_not_stop_recruiting_and_comes_as_forecast(written, recruits):
    scenario = camp(12, wave(56, 35, 60, archer=written))
    forecast = compare_presets(scenario).sections[1].rows[-1].cells[-1].expected
    arrived, recruited = played(scenario, "very_hard", 60)
    assert arrived == [forecast] and recruited >= recruits
