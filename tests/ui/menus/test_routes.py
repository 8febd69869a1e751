"""Every way into a battle, by real input, counting what spawned."""

from game import Launch, Match, load_scenario
from game.difficulty import BRUTAL, HARD
from game.storage.saves import save_match
from game.storage.settings import load_settings, settings_path
from tests.support.menus import AT_PRESET, write_skirmish, write_sortie, write_war

EASY_START, NORMAL_START, HARD_START, BRUTAL_START = AT_PRESET.values()


def test_skirmish_observe_and_restart_field_each_seats_chip(content, open_menu):
    write_skirmish(content, "Square", seats=4)
    menu = open_menu().go("Skirmish", "Seat 2 difficulty", "Seat 3 difficulty", "Seat 3 difficulty")
    menu.right_click("Seat 4 difficulty")
    expected = {1: NORMAL_START, 2: HARD_START, 3: BRUTAL_START, 4: EASY_START}

    played = menu.go("Start battle").match
    assert menu.spawned() == expected and played.human is not None
    menu.press("escape")
    restarted = menu.go("Restart").match
    assert restarted is not played and menu.spawned() == expected

    menu.leave_battle()
    observed = menu.go("Observe").match
    assert menu.spawned() == expected and observed.human is None
    assert observed.launch.seed != played.launch.seed == restarted.launch.seed
    assert not settings_path().exists()


def test_a_mission_is_deployed_and_watched_on_the_chosen_card(content, open_menu):
    write_sortie(content, "Sortie")
    menu = open_menu().go("Missions", "Hard", "Deploy")
    assert menu.spawned() == {1: NORMAL_START, 2: HARD_START} and not menu.match.stand_in
    assert [force.asked for force in menu.match.ledger if force.source == "wave"] == [5]

    menu.leave_battle()
    menu.go("Easy", "Watch")
    assert menu.spawned() == {1: NORMAL_START, 2: EASY_START} and menu.match.stand_in


def test_a_campaign_mission_follows_its_intro_on_the_chosen_card(content, open_menu):
    campaign = write_war(content)
    menu = open_menu().go("Campaign", "Brutal", "Deploy")
    assert menu.shows("The sun comes up.")
    menu.go("To battle")
    assert menu.spawned() == {1: NORMAL_START, 2: BRUTAL_START}
    assert menu.match.launch.campaign == str(campaign)
    assert load_settings()[0].difficulty is BRUTAL


def test_a_tutorial_is_normal_and_leaves_the_default_alone(content, open_menu, monkeypatch):
    write_sortie(content, "Sortie")
    monkeypatch.setattr("game.ui.battle.launching.TUTORIAL", write_sortie(content, "Drill", tutorial=True))
    menu = open_menu().go("Missions", "Brutal", "Drill")
    assert menu.shows("always played on Normal") and "Brutal" not in menu.labels()

    menu.go("Back", "Tutorial")
    assert menu.spawned() == {1: NORMAL_START, 2: NORMAL_START}
    menu.press("escape")
    menu.go("Restart")
    assert menu.spawned() == {1: NORMAL_START, 2: NORMAL_START}
    assert load_settings()[0].difficulty is BRUTAL


def test_continue_resumes_the_latest_save_on_its_own_preset(content, open_menu):
    scenario = load_scenario(write_sortie(content, "Sortie"))
    menu = open_menu().settle()
    assert menu.control("Continue").disabled
    save_match(Match.start(scenario, Launch.of(scenario, "easy")), "older")
    save_match(Match.start(scenario, Launch.of(scenario, "hard")), "newer")

    menu.go("Missions", "Brutal", "Back", "Continue")
    assert menu.match.baseline is HARD and menu.spawned() == {1: NORMAL_START, 2: HARD_START}
    assert load_settings()[0].difficulty is BRUTAL
