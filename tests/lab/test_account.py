from dataclasses import replace

import pytest

from game import load_scenario
from game.difficulty import BRUTAL
from game.lab.playing.bouts import Bout, launches, play_bout
from game.lab.playing.wire import read_result, result_text
from tests.support.files import spawn
from tests.support.sorties import doomed, group, sortie


@pytest.fixture(scope="module")
def lost(tmp_path_factory):
    scenario = load_scenario(doomed(tmp_path_factory.mktemp("doomed")))
    return play_bout(Bout(scenario.sources, BRUTAL, launches(scenario, BRUTAL, [1])[0], 90))


def test_a_loss_is_put_down_to_the_wave_that_did_the_harm(lost):
    account = lost.account
    assert (lost.measures.outcome, account.decider) == ("defeat", "fight")
    assert account.turn.foe == "wave 2 of Raiders (The hammer)" and "outnumbered" in account.turn.handicaps
    assert [(each.sign, each.seconds, each.friendly) for each in account.arrivals] == [
        ("W1", 1, False),
        ("W2", 4, False),
    ]
    assert 4 <= account.turn.seconds <= lost.measures.seconds and account.turn.x < 20


def test_the_accounts_figures_agree_with_the_match(lost):
    account, ours = lost.account, [each for each in lost.account.types if each.own]
    assert sum(grave.own for grave in account.graves) == sum(each.lost for each in ours) == lost.measures.troops_lost
    assert [(each.type, each.fielded) for each in ours] == [("spearman", 2)]
    assert sum(each.fielded for each in account.types if not each.own) == lost.measures.arrived
    assert sum(each.dealt for each in account.types if not each.own) == ours[0].taken > 0
    (start, at_first, _), *_, (end, at_last, enemy) = account.strength
    assert (start, end) == (0, int(lost.measures.seconds)) and at_last == 0 < at_first < enemy


def test_what_never_happened_is_listed(lost):
    assert [(each.kind, each.what, each.troops) for each in lost.account.omissions] == [
        ("zone", "zone “barrow”", 0),
        ("event", "event “relief”", 0),
        ("cap", "wave 2 of Raiders (The hammer)", lost.measures.short_of_cap),
        ("wave", "wave 3 of Raiders", 0),
    ]


def test_an_account_is_the_same_with_a_replay_and_after_the_cache(lost, tmp_path):
    assert play_bout(replace(lost.bout, replay=tmp_path / "a.replay")).account == lost.account
    assert read_result(result_text(lost), lost.bout) == lost


def test_a_loss_to_towers_is_put_down_to_them(tmp_path):
    towers = {"spawns": [spawn("defense_tower", 8, z, 2) for z in (9, 12, 15)]}
    player = {"starting_units": [group("spearman", 1, 5, 12)]}
    scenario = load_scenario(sortie(tmp_path, towers, {"id": "raiders", "waves": []}, player_setup=player))
    account = play_bout(Bout(scenario.sources, BRUTAL, launches(scenario, BRUTAL, [1])[0], 30)).account
    assert account.turn.foe == "the towers of Raiders"
    assert [each.fielded for each in account.types if each.type == "defense_tower"] == [3]
