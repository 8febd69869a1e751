from itertools import combinations
from math import hypot

import pytest

from game import Launch, Match, load_scenario
from game.content.campaigns import Chapter
from game.difficulty import BRUTAL, EASY, HARD
from game.storage.progress import record_victory
from game.storage.settings import load_settings
from game.ui.campaign.route import places_of
from tests.support.files import samples, write_campaign, write_mission
from tests.support.menus import write_sortie, write_war


def win(content, stem, preset):
    scenario = load_scenario(content / "missions" / f"{stem}.json")
    match = Match.start(scenario, Launch.of(scenario, preset, campaign=str(content / "campaigns" / "war.json")))
    match.script.state.outcome = "victory"
    record_victory(match)


def states(menu):
    return [stop.state for stop in menu.screen.route]


def test_the_selector_stands_above_deploy_stops_at_its_ends_and_is_remembered(content, open_menu):
    write_sortie(content, "Sortie", victory_conditions=[{"type": "survive_waves", "description": "Outlast them"}])
    write_war(content)
    menu = open_menu().go("Missions")
    assert menu.shows("Outlast them") and menu.shows("Hold on.")
    assert menu.control("Difficulty presets").rect.bottom < menu.control("Deploy").rect.top
    menu.go("Normal").press("left", "left")
    assert load_settings()[0].difficulty is EASY
    menu.press(*["right"] * 5)
    assert load_settings()[0].difficulty is BRUTAL

    assert open_menu().go("Campaign").shows("Enemy troops: 10")


def test_the_war_table_locks_opens_and_steps_over_a_missing_mission(content, open_menu):
    write_war(content)
    menu = open_menu().go("Campaign")
    assert states(menu) == ["open", "unavailable", "locked", "locked"]
    assert menu.shows("Challenge IV/V")
    menu.go("stop/1")
    assert menu.shows("'lost_one.json' is missing") and menu.control("Deploy").disabled
    menu.go("Noon")
    assert menu.shows("Challenge I/V") and menu.control("Deploy").disabled and menu.control("Watch").disabled
    assert not menu.go("Dusk").shows("Challenge")

    win(content, "dawn", "hard")
    win(content, "dawn", "easy")
    menu.go("Compare presets", "Back")
    assert states(menu) == ["won", "unavailable", "open", "locked"] and menu.shows("3. Noon")
    menu.go("Dawn")
    assert menu.screen.route[0].best is HARD and menu.shows("Best win Hard")
    assert menu.control("Deploy").enabled and "Difficulty presets" in menu.labels()


def test_there_is_a_choice_of_campaign_and_odd_ones_say_what_is_wrong(content, open_menu):
    write_war(content)
    write_campaign(content, [], stem="x_empty", title="Peace")
    (content / "campaigns" / "torn.json").write_text("{")
    menu = open_menu().go("Campaign")
    menu.choose("Campaigns", "Peace (pack)")
    assert "no missions" in menu.control("Deploy").disabled
    menu.choose("Campaigns", "torn.json (pack)")
    assert menu.shows("not valid JSON") and menu.control("Deploy").disabled
    menu.choose("Campaigns", "War (pack)")
    assert menu.control("Deploy").enabled


@pytest.mark.parametrize("region", ["", "cisalpine_gaul"])
@pytest.mark.parametrize("count", [1, 8, 30])
def test_missions_with_no_position_stand_apart_on_the_chart(count, region):
    places = places_of([Chapter(mission_id="m", world_region_id=region)] * count)
    assert all(0 < share < 1 for place in places for share in place)
    assert all(hypot((a[0] - b[0]) * 16, (a[1] - b[1]) * 10) >= 0.8 for a, b in combinations(places, 2))


def test_a_written_position_is_kept():
    assert places_of([Chapter(mission_id="m", position={"x": 0.25, "z": 1})]) == [(0.25, 1)]


def test_the_sample_campaign_opens_on_the_war_table(open_menu):
    folder, menu = samples(), open_menu()
    menu.drop(folder)
    menu.settle()
    assert states(menu) == ["open", *["locked"] * 3, *["unavailable"] * 3, "locked"]


def test_the_briefing_counts_assaults_as_the_objective_does_and_shows_warnings(content, open_menu):
    waves = [{"timing": timing, "archetype": "probe"} for timing in (30, 30, 60)]
    goal = [{"type": "survive_waves", "wave_count": 2}]
    write_mission(content, ai_setups=[{"waves": waves}], victory_conditions=goal, presets={})
    menu = open_menu().go("Missions")
    assert menu.texts().count("2 assaults") == 2 and menu.shows("Break 2 assaults") and menu.shows("18 troops")
    assert menu.shows("1 warning") and menu.shows("unknown key 'presets' is ignored")
