"""Redraws the pictures in docs/images, by playing the game with no display: `python -m tests.screenshots [NAME...]`."""

import argparse
import io
import os
import tempfile
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pygame
from PIL import Image

from game.difficulty import BRUTAL
from game.sim.units import TICKS_PER_SECOND
from tests.editor_pictures import draw_editor
from tests.support.menus import MenuDriver
from tests.support.side_by_side import first_big_clash, skip_to, wait_for_panes

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SIZE = (1280, 720)
SEED = 4
BATTLE_SECONDS = 420
OPENING_MS, FRAME_MS, ENDING_MS = 2500, 100, 3000
CLASH_FRAMES, LEAD_SECONDS, LONGEST_MATCH_SECONDS = 62, 5, 1800
QUALITY, MOST_BYTES = 76, 3_000_000


def shoot(game, name):
    game.move((SIZE[0] / 2, 4))
    game.app.toasts.clear()
    game.step(seconds=0)
    game.screenshot(IMAGES / f"{name}.png")


def draw_roster(game):
    game.go("Skirmish", "Barrow Crossing", "Seat 3 difficulty", "Seat 4 difficulty", "Seat 4 difficulty")
    game.right_click("Seat 2 difficulty")
    shoot(game.settle(), "roster")


def draw_compare(game):
    shoot(game.go("Missions", "Hold the Ford", "Compare presets", "Hasdrubal"), "compare")


def draw_campaign(game):
    shoot(game.go("Campaign"), "campaign")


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


def film_side_by_side(game):
    """The armies as deployed, Brutal's first big clash, and the outcomes if they differ."""
    game.go("Missions", "Hold the Ford", "Compare presets", "Side by side", "Seed").press("ctrl+a")
    game.type(str(SEED))
    game.click("Start")
    screen = wait_for_panes(game.app)
    stage = screen.stage
    stage.patient, stage.follower.active = True, False  # a camera at rest keeps the file small
    game.move((SIZE[0] / 2, 4))

    def frame(seconds):
        game.step(seconds=seconds)
        return Image.frombytes("RGB", SIZE, pygame.image.tobytes(game.app.surface, "RGB"))

    frames = [frame(0)]
    tick, place = first_big_clash(screen, BRUTAL)
    skip_to(screen, tick, LEAD_SECONDS)
    stage.look_at(*place)
    with patch("game.ui.viewport.pacing.FRAME_BUDGET", float("inf")):  # or a busy machine would drop ticks
        frames += [frame(FRAME_MS / 1000) for _ in range(CLASH_FRAMES)]
    skip_to(screen, LONGEST_MATCH_SECONDS * TICKS_PER_SECOND)
    stage.look_at(*place)
    ending = [frame(0)] if len({pane.match.outcome for pane in stage.panes}) > 1 else []
    while len(animation := encoded(frames + ending)) > MOST_BYTES:
        frames = frames[: len(frames) * MOST_BYTES // len(animation)]
    (IMAGES / "side-by-side.webp").write_bytes(animation)


def encoded(frames):
    """With no key frames (`kmax`), each stores only what has changed."""
    file, durations = io.BytesIO(), [OPENING_MS, *[FRAME_MS] * (len(frames) - 2), ENDING_MS]
    frames[0].save(
        file, "WEBP", save_all=True, append_images=frames[1:], duration=durations, quality=QUALITY, method=4, kmax=0
    )
    return file.getvalue()


PICTURES = {
    "editor": lambda game: draw_editor(game, shoot),
    "roster": draw_roster,
    "compare": draw_compare,
    "campaign": draw_campaign,
    "battle": draw_battle,
    "side-by-side": film_side_by_side,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.screenshots", description="Redraws docs/images.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(PICTURES)}; default: all")
    names = parser.parse_args().names or PICTURES
    if unknown := [name for name in names if name not in PICTURES]:
        parser.error(f"there is no picture called {unknown[0]}; choose from {', '.join(PICTURES)}")
    IMAGES.mkdir(exist_ok=True)
    for name in names:
        with tempfile.TemporaryDirectory() as home, patch("game.ui.browsing.mission_choice.fresh_seed", lambda: SEED):
            os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", MUSTER_HOME=home)
            with MenuDriver(size=SIZE) as game:
                PICTURES[name](game)
        print(f"Drew {name} in {IMAGES}")


if __name__ == "__main__":
    main()
