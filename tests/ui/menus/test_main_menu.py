import logging
import subprocess
import sys

import pygame

from game.content.scenario import load_scenario
from game.ui.battle.launching import TUTORIAL
from game.ui.main_menu.menu_battle import ROUND_SECONDS

FIRST_FRAME = """
import sys
from game.ui.start import App, MainMenu
app = App(MainMenu())
app.step(0)
assert "Skirmish" in app.top.ui.controls
sys.exit(" ".join({"scipy", "pydantic", "game.content.library", "game.match"} & set(sys.modules)) or 0)
"""


def test_nothing_slow_is_imported_for_the_first_frame():
    result = subprocess.run([sys.executable, "-c", FIRST_FRAME], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr


def test_the_tutorial_button_names_a_tutorial():
    assert load_scenario(TUTORIAL).tutorial


def test_the_battle_behind_fights_at_once_stops_out_of_focus_starts_over_and_is_never_recorded(open_menu, home, caplog):
    caplog.set_level(logging.INFO, "muster.ledger")
    menu = open_menu()
    battle = menu.screen.battle
    menu.send(pygame.WINDOWFOCUSGAINED)
    while battle.stage is None:
        battle.update(0)
    match = battle.stage.match
    while match.seconds < 3:
        battle.update(0.1)
    assert (match.world.troops.health < match.world.troops.max_health).sum() > 5
    menu.step(2, seconds=0.1)
    assert match.seconds > 3

    menu.send(pygame.WINDOWFOCUSLOST)
    tick = match.tick
    menu.step(2, seconds=0.1)
    assert match.tick == tick and not menu.screen.animating()

    battle.update(ROUND_SECONDS)
    battle.update(0)
    assert battle.stage.match.tick == 0
    menu.go("Load", "Back", "Replays", "Back").click("Quit")
    assert not menu.app.running and not list(home.glob("replays/*")) and not caplog.messages
