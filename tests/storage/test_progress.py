"""Campaign progress, and earlier attempts."""

import numpy as np

from game.content.campaigns import load_campaign
from game.content.scenario import load_scenario
from game.difficulty import EASY, HARD
from game.sim.orders import Order
from game.storage import attempts
from game.storage.attempts import attempt_of, list_attempts, record_attempt
from game.storage.progress import best_presets, record_victory, standings
from game.storage.recording import Recording
from game.storage.saves import load_match, save_match
from tests.support.files import write_campaign
from tests.support.stored import WAVE_TICK, play_with_orders, sql, start, write_watch


def war(folder):
    for stem in ("first", "third", "fourth"):
        write_watch(folder, stem=stem, victory_conditions=[{"type": "survive_duration", "duration": 2}])
    return load_campaign(write_campaign(folder, ["first", "missing", "third", "fourth"], id="war"))


def play(campaign, stem, difficulty, resign=False, **choices):
    path = campaign.folder.parent / "missions" / f"{stem}.json"
    match = start(path, difficulty, campaign=campaign.reference, **choices)
    if resign:
        match.submit(Order("resign", 1))
    match.run(5)
    assert match.outcome == ("defeat" if resign else "victory")
    record_victory(match)


def table(campaign):
    return [(row.unlocked, row.best) for row in standings(campaign, best_presets(campaign)) if row.scenario]


def test_a_victory_opens_the_next_playable_mission_and_keeps_the_best_preset(tmp_path):
    campaign = war(tmp_path)
    play(campaign, "first", "brutal", resign=True)
    assert table(campaign) == [(True, None), (False, None), (False, None)]
    for difficulty in ("normal", "hard", "easy"):
        play(campaign, "first", difficulty)
    assert table(campaign) == [(True, HARD), (True, None), (False, None)]
    assert "'missing.json' is missing" in standings(campaign, {})[1].problem


def test_a_victory_counts_at_the_preset_that_the_enemy_really_had(tmp_path):
    campaign = war(tmp_path)
    play(campaign, "first", "brutal", presets={2: "easy"})
    assert table(campaign)[0] == (True, EASY)


def test_campaigns_with_one_id_and_the_same_missions_never_mix(tmp_path):
    ours = war(tmp_path)
    theirs = load_campaign(write_campaign(tmp_path, ["first"], stem="copy", id="war"))
    play(ours, "first", "hard")
    assert table(theirs) == [(True, None)]


def test_an_attempt_keeps_what_the_result_screen_graphs(watch, tmp_path):
    recording = play_with_orders(start(watch, "hard", seed=7), 13)
    match, replay = recording.match, recording.keep()
    record_attempt(match.scenario, attempt_of(recording))
    (attempt,) = list_attempts(match.scenario)
    assert (attempt.seed, attempt.presets, attempt.presets_in_words(match.scenario)) == (7, {2: "hard"}, "Hard")
    assert (attempt.ticks, attempt.waves, attempt.risings, attempt.replay) == (130, [WAVE_TICK], [1], str(replay))
    assert attempt.notes == [(50, "The <b>left</b> is thin")]
    assert np.array_equal(attempt.history, match.state.history)
    assert not attempt.predates_edit(match.scenario)
    edited = load_scenario(write_watch(tmp_path, spearmen=9))
    assert list_attempts(edited)[0].predates_edit(edited)


def test_attempts_are_bounded_and_a_damaged_one_hides_no_other(match, tmp_path, monkeypatch):
    monkeypatch.setattr(attempts, "MOST_PER_SCENARIO", 3)
    monkeypatch.setattr(attempts, "MOST_IN_ALL", 4)
    attempt, other = attempt_of(Recording(match)), load_scenario(write_watch(tmp_path, stem="other"))
    for seed, scenario in enumerate([other] * 2 + [match.scenario] * 4):
        attempt.seed = seed
        record_attempt(scenario, attempt)
    assert [[kept.seed for kept in list_attempts(each)] for each in (other, match.scenario)] == [[1], [5, 4, 3]]
    sql("UPDATE attempts SET attempt = 'junk' WHERE id = 5")
    assert [kept.seed for kept in list_attempts(match.scenario)] == [5, 3]


def test_a_win_is_not_the_players_once_the_stand_in_has_played(tmp_path):
    campaign = war(tmp_path)
    match = start(campaign.folder.parent / "missions" / "first.json", campaign=campaign.reference)
    match.submit(Order("stand_in", 1, what="on"))
    match.mind(match.human).next_thought = 1
    match.run(1.9)
    match.submit(Order("stand_in", 1, what="off"))
    save_match(match, "handed back")
    match = load_match("handed back").match
    match.run(5)
    record_victory(match)
    assert match.outcome == "victory" and best_presets(campaign) == {}
