"""The live battle behind the main menu. Nothing records it."""

import time
from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING

import pygame

from game.forces.ledger import off_the_record
from game.paths import bundled_root
from game.ui.shell.screen import Shell

if TYPE_CHECKING:
    from game.ui.viewport.stage import Stage

ROUND_SECONDS = 64
_FADE_SECONDS = 0.8
_PREPARING_SECONDS = 0.02
_ZOOM = 36
_SLOW_IMPORTS = ("game.content.scenario", "scipy.ndimage", "scipy.sparse.csgraph", "game.match")


class MenuBattle:
    """It gets ready a little each frame, so that the menu still answers, and starts over when the fight is spent."""

    def __init__(self, app: Shell) -> None:
        self.app = app
        self.stage: Stage | None = None
        self._age = 0.0
        self._rounds = self._play_rounds()

    @property
    def visibility(self) -> float:
        """0 to 1, as a round fades in and out."""
        return max(min(self._age / _FADE_SECONDS, (ROUND_SECONDS - self._age) / _FADE_SECONDS, 1), 0)

    @off_the_record()
    def update(self, seconds: float) -> None:
        if self.stage is None or self._age >= ROUND_SECONDS:
            deadline = time.perf_counter() + _PREPARING_SECONDS
            next(self._rounds)
            while self.stage is None and time.perf_counter() < deadline:
                next(self._rounds)
            return
        self._age += seconds
        if self.stage.match.outcome:
            self._age = max(self._age, ROUND_SECONDS - _FADE_SECONDS)
        self.stage.camera.set_zoom(_ZOOM * self.app.painter.scale)
        self.stage.update(seconds, self.stage.match.step)

    def paint(self, surface: pygame.Surface) -> None:
        if self.stage:
            self.stage.paint(surface)

    def _play_rounds(self) -> Iterator[None]:
        for module in _SLOW_IMPORTS:
            import_module(module)
            yield
        from game.content.launch import Launch, fresh_seed
        from game.content.scenario import load_scenario
        from game.match import Match
        from game.terrain.shaping import build_ground
        from game.ui.viewport.stage import Stage

        scenario = load_scenario(bundled_root() / "assets" / "showcase" / "menu_battle.json")
        ground = build_ground(scenario)
        yield

        def new_match() -> Match:
            return Match.start(scenario, Launch.of(scenario, observe=True, seed=fresh_seed()), ground)

        stage = Stage(self.app, new_match(), attended=False)
        stage.camera.set_zoom(_ZOOM * self.app.painter.scale)
        middle = float(stage.view.troops.x.mean()), float(stage.view.troops.z.mean())
        stage.camera.look_at(*middle)
        for _ in stage.warm_up():
            yield
        self.stage = stage
        while True:
            yield
            stage.reset(new_match())
            stage.camera.look_at(*middle)
            self._age = 0
