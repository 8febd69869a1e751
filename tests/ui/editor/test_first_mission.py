"""The path of docs/editor.md, with the real helper process."""

from game.cli import main
from game.content.scenario import load_scenario
from game.difficulty import NORMAL
from game.storage.attempts import list_attempts
from game.ui.battle.screen import BattleScreen
from game.ui.editor.screen import EditorScreen
from tests.support.editor import first_map, first_waves


def test_a_new_user_makes_a_map_and_a_mission_mends_the_cap_plays_it_and_passes_the_check(menu, home):
    first_map(menu)
    assert menu.shows("No warnings")
    first_waves(menu)
    assert menu.shows("The cap eats") and menu.shows("1 warning")
    menu.click("Raise the cap")
    assert menu.settle().shows("No warnings")

    work, camera = menu.desk.work, menu.desk.field.camera.bounds()
    menu.press("p")
    menu.until(lambda: isinstance(menu.screen, BattleScreen))
    match = menu.screen.match
    menu.step(5, seconds=0.2)
    assert match.baseline.name == "Brutal" and match.tick
    menu.press("escape")
    menu.click("Resign")
    menu.click("Resign")
    menu.step(10, seconds=0.2)
    menu.press("escape")
    menu.click("Continue")
    assert isinstance(menu.screen, EditorScreen) and (menu.desk.work, menu.desk.field.camera.bounds()) == (work, camera)

    menu.press("ctrl+s")
    menu.type("Old Bridge")
    menu.press("return")
    assert main(["check", "--strict", str(home / "content")]) == 0
    scenario = load_scenario("old_bridge")
    battlefield, mission = scenario.map, scenario.mission
    assert [*map(len, (battlefield.rivers, battlefield.bridges, battlefield.terrain, battlefield.seats))] == [
        1,
        1,
        2,
        2,
    ]
    assert [wave.timing > 240 for wave in mission.ai_setups[0].waves] == [False, False, True]
    assert [event.trigger.region for event in mission.events] == ["ambush"]
    assert list_attempts(match.scenario) == [] and menu.app.settings.difficulty is NORMAL
    assert not (home / "replays").exists() and not list((home / "drafts").iterdir())
