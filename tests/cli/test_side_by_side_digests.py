"""A pane's match is the one that `simulate` plays, however it is drawn and whatever plays beside it."""

import pytest

from game.content.launch import Launch
from game.content.scenario import load_scenario
from game.ui.shell.screen import Screen
from tests.support.driver import Driver
from tests.support.files import write_json
from tests.support.menus import write_skirmish
from tests.support.side_by_side import raid, wait_for_panes

SECONDS = 12


@pytest.mark.parametrize("kind", ["mission", "skirmish", "no human"])
def test_each_pane_has_the_digest_of_simulate(muster, tmp_path, kind):
    path = raid(tmp_path) if kind == "mission" else write_skirmish(tmp_path, "Three", seats=3)
    rules = write_json(tmp_path / "rules.json", {"troops": {"archer": {"health": 77}}})
    scenario, observe = load_scenario(path, rules=rules), kind == "no human"
    with Driver(Screen()) as game:
        chips = {} if kind == "mission" else {2: "brutal", 3: "easy"}
        game.app.go.side_by_side(scenario, Launch.of(scenario, presets=chips, observe=observe))
        game.step()
        game.click("Expert")
        game.click("Seed")
        game.press("ctrl+a")
        game.type("77")
        game.press("return")
        stage = wait_for_panes(game.app).stage
        assert game.shows("1 changed rule") and game.shows("Expert bot, seed 77")
        while stage.tick < SECONDS * 10:
            stage.step()
            if stage.tick % 40 == 0:
                game.step(seconds=0)
    digests = {pane.preset.name: pane.match.digest() for pane in stage.panes}
    options = ["--rules", rules, "--seed", 77, "--bot", "expert", "--seconds", SECONDS, *["--observe"] * observe]
    assert len(set(digests.values())) == 4
    assert digests == {
        name: muster("simulate", path, "--difficulty", name, *options, "--json").json["digest"] for name in digests
    }
