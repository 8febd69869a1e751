"""Ground, map pictures and openings for the menus. They are made off the frame."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

import pygame

from game.content.launch import Launch
from game.content.scenario import Scenario
from game.playtest.opening import Opening, deploy_opening
from game.render.preview import map_picture
from game.terrain.ground import Ground
from game.terrain.shaping import build_ground
from game.ui.shell.background import A_MOMENT, Job

Result = TypeVar("Result")

_MOST_TILES_KEPT = 5_000_000
_MOST_RUNNING = 2
_PICTURE_SIDES = (192, 384, 768)


class Previews:
    """Each question is answered with None until `work` has got to it."""

    def __init__(self, most_kept: int = 64) -> None:
        self._most_kept = most_kept
        self._done: dict[Hashable, Any] = {}
        self._wanted: dict[Hashable, Callable[[], Any]] = {}
        self._running: dict[Hashable, Job[Any]] = {}
        self._scaled = lru_cache(24)(pygame.transform.smoothscale)

    @property
    def busy(self) -> bool:
        return bool(self._wanted or self._running)

    def work(self) -> None:
        """Call once a frame. It begins the job asked for last; the next frame asks again for any that still matter."""
        for key in [key for key, job in self._running.items() if job.finished()]:
            self._keep(key)
        if self._wanted and not self._running:
            key, make = self._wanted.popitem()
            self._running[key] = Job(make)
        self._wanted.clear()

    def later(self, key: Hashable, make: Callable[[], Result]) -> Result | None:
        if key in self._done:
            self._done[key] = self._done.pop(key)
        elif key not in self._running:
            self._wanted.pop(key, None)  # the chosen map is asked for again after its list, and so goes first
            self._wanted[key] = make
        return self._done.get(key)

    def promptly(self, key: Hashable, make: Callable[[], Result]) -> Result | None:
        """As `later`, but it is begun now, and if it takes only a moment it is ready for this frame."""
        if key not in self._done and key not in self._running and len(self._running) < _MOST_RUNNING:
            self._running[key] = Job(make)
            if self._running[key].finished(A_MOMENT):
                self._keep(key)
        return self.later(key, make)

    def _keep(self, key: Hashable) -> None:
        self._done[key] = self._running.pop(key).result()
        self._wanted.pop(key, None)
        grounds = [key for key, made in self._done.items() if isinstance(made, Ground)]
        while sum(self._done[key].surface.size for key in grounds[:-1]) > _MOST_TILES_KEPT:
            del self._done[grounds.pop(0)]
        if len(self._done) > self._most_kept:
            del self._done[next(iter(self._done))]

    def ground(self, scenario: Scenario) -> Ground | None:
        return self.later(("ground", scenario.files), lambda: build_ground(scenario))

    def opening(self, scenario: Scenario, launch: Launch) -> Opening | None:
        ground = self.ground(scenario)
        if ground is None:
            return None
        return self.promptly(("opening", scenario.files, launch), lambda: deploy_opening(scenario, launch, ground))

    def picture(self, scenario: Scenario, size: tuple[int, int]) -> pygame.Surface | None:
        """The whole map, stretched to `size`."""
        ground = self.ground(scenario)
        if ground is None:
            return None
        side = next((side for side in _PICTURE_SIDES if side >= max(size)), _PICTURE_SIDES[-1])
        whole = self.later(
            ("picture", scenario.files, side), lambda: map_picture(ground, scenario.map.biome, (side, side))
        )
        return self._scaled(whole, size) if whole else None
