"""Ground, map pictures and openings for the menus. Slow ones are made between frames, after the click has shown."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

import pygame

from game.content.launch import Launch
from game.content.scenario import Scenario
from game.render.preview import map_picture
from game.terrain.ground import Ground
from game.terrain.shaping import build_ground
from game.ui.menus.opening import Opening, deploy_opening

Result = TypeVar("Result")

_MOST_KEPT = 48
_PICTURE_SIDES = (192, 384, 768)


class Surveyor:
    """Each question is answered with None until `work` has got to it."""

    def __init__(self) -> None:
        self._done: dict[Hashable, Any] = {}
        self._wanted: dict[Hashable, Callable[[], Any]] = {}
        self._shown_waiting = False
        self._opening = lru_cache(16)(deploy_opening)
        self._scaled = lru_cache(24)(pygame.transform.smoothscale)

    @property
    def busy(self) -> bool:
        return bool(self._wanted)

    def work(self) -> None:
        """Call once a frame. It does the job asked for last; the next frame asks again for any that still matter."""
        if self._wanted and self._shown_waiting:
            key, make = self._wanted.popitem()
            self._wanted.clear()
            self._done[key] = make()
            if len(self._done) > _MOST_KEPT:
                del self._done[next(iter(self._done))]
        else:
            self._shown_waiting = self.busy

    def later(self, key: Hashable, make: Callable[[], Result]) -> Result | None:
        if key in self._done:
            self._done[key] = self._done.pop(key)
        else:
            self._wanted[key] = make
        return self._done.get(key)

    def ground(self, scenario: Scenario) -> Ground | None:
        return self.later(("ground", scenario.sources), lambda: build_ground(scenario))

    def opening(self, scenario: Scenario, launch: Launch) -> Opening | None:
        ground = self.ground(scenario)
        return self._opening(scenario, launch, ground) if ground else None

    def picture(self, scenario: Scenario, size: tuple[int, int]) -> pygame.Surface | None:
        """The whole map, stretched to `size`."""
        ground = self.ground(scenario)
        if ground is None:
            return None
        side = next((side for side in _PICTURE_SIDES if side >= max(size)), _PICTURE_SIDES[-1])
        whole = self.later(
            ("picture", scenario.sources, side), lambda: map_picture(ground, scenario.map.biome, (side, side))
        )
        return self._scaled(whole, size) if whole else None
