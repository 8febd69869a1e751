"""How soon the menu is up, and what a window costs while nothing moves."""

import subprocess
import sys
import time
from collections.abc import Iterator
from statistics import median

import pygame

from game.content.launch import Launch
from game.match import Match
from game.ui.app import App
from game.ui.main_menu.screen import MainMenu
from game.ui.settings.screen import SettingsScreen
from tests.benchmark.frames import SIZE, film, open_battle
from tests.benchmark.measuring import Figure
from tests.benchmark.simulation import duel_maps

WATCHED_SECONDS = 3
MOST_IDLE_PERCENT = 3
UNTIL_THE_FIRST_FRAME = """
import os, sys
from game.cli import main
from game.ui.app import App
App.run = lambda app: (app.step(0), os._exit(0))
sys.argv[1:] = []
main()
sys.exit("the window never opened")
"""


def menu_and_pause() -> Iterator[Figure]:
    opening = median(_seconds_to_open() for _ in range(5))
    yield Figure("The menu's first frame, by the clock", f"{opening:.2f} s", "1 s or less", opening <= 1)

    app = App(MainMenu(), size=SIZE)
    app.push(SettingsScreen())
    yield _resting("a still menu", app)

    scenario = duel_maps()[0]
    battle = open_battle(Match.start(scenario, Launch.of(scenario)))
    film(battle, 1)
    battle.stage.pace.paused = True
    while battle.animating():
        battle.app.step()
    yield _resting("a paused battle", battle.app)


def _seconds_to_open() -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", UNTIL_THE_FIRST_FRAME], check=True)
    return time.perf_counter() - start


def _resting(what: str, app: App) -> Figure:
    """Runs the real main loop, music and all, from one signal of a timer to the next."""
    app.sound.start()
    app.sound.wait_until_ready()
    readings = []

    def read_clocks() -> None:
        readings.append((time.process_time(), time.perf_counter()))
        if len(readings) == 2:
            app.quit()

    app.request_close = read_clocks
    pygame.time.set_timer(pygame.QUIT, WATCHED_SECONDS * 1000, loops=2)
    app.run()
    (cpu_before, before), (cpu_after, after) = readings
    percent = 100 * (cpu_after - cpu_before) / (after - before)
    target = f"next to none (under {MOST_IDLE_PERCENT}%)"
    return Figure(f"CPU in {what}", f"{percent:.1f}% of a core", target, percent < MOST_IDLE_PERCENT)
