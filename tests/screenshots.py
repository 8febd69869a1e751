"""Redraws the pictures in docs/images, by playing the game with no display: `python -m tests.screenshots`."""

import os
import tempfile
from pathlib import Path
from unittest.mock import patch

import numpy as np

from game.sim.units import TICKS_PER_SECOND
from tests.support.menus import MenuDriver

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SIZE = (1280, 720)
SEED = 4
BATTLE_SECONDS = 420


def shoot(game, name):
    game.move((SIZE[0] / 2, 4))
    game.app.toasts.clear()
    game.step(seconds=0)
    game.screenshot(IMAGES / f"{name}.png")
    print(f"Drew {IMAGES / name}.png")


def draw_menus(game):
    game.go("Skirmish", "Barrow Crossing", "Seat 3 difficulty", "Seat 4 difficulty", "Seat 4 difficulty")
    game.right_click("Seat 2 difficulty")
    shoot(game.settle(), "roster")
    game.go("Back", "Missions", "Hold the Ford", "Compare presets", "Hasdrubal")
    shoot(game, "compare")
    game.go("Back", "Back", "Campaign")
    shoot(game, "campaign")
    game.go("Back")


def just_hurt(match):
    troops = match.world.troops
    return troops.hurt_at > max(match.tick - TICKS_PER_SECOND, 0)


def fiercest_tick(match):
    """The AI and the rules change, so the moment is looked for rather than written down."""
    hurt = {}
    while match.seconds < BATTLE_SECONDS and not match.outcome:
        match.run(1)
        hurt[match.tick] = int(just_hurt(match).sum())
    return max(hurt, key=hurt.get)


def draw_battle(game):
    """The stand-in plays up to the thick of the fight, and then hands the army back."""
    game.go("Missions", "Hold the Ford", "Brutal", "Watch")
    moment = fiercest_tick(game.match)
    game.screen.leave()
    game.settle()
    game.go("Watch")
    battle, match = game.screen, game.match
    match.run(moment / TICKS_PER_SECOND - 8)
    battle.stage.reset()
    with game.unpainted():
        game.step(70, seconds=0.1)
    game.act("stand_in")
    game.press("ctrl+a", "ctrl+1")
    game.step(5, seconds=0.1)
    troops, hurt = match.world.troops, just_hurt(match)
    battle.stage.camera.set_zoom(32)
    battle.stage.look_at(np.median(troops.x[hurt]), np.median(troops.z[hurt]))
    list(battle.stage.warm_up())
    game.step(30)
    shoot(game, "battle")


def main():
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home, patch("game.ui.browsing.mission_choice.fresh_seed", lambda: SEED):
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", MUSTER_HOME=home)
        with MenuDriver(size=SIZE) as game:
            draw_menus(game)
            draw_battle(game)


if __name__ == "__main__":
    main()
