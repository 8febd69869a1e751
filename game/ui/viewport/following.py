"""A camera that finds the action by itself."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from game.render.camera import Camera
from game.sim.state import ATTACK_MOVE, STILL
from game.sim.units import ticks, units
from game.sim.view import View
from game.terrain.grid import TILE

SCENE = units(14)
"""The radius of what counts as one scene."""
SHORTEST_SCENE_SECONDS = 5
_LOOK_SECONDS = 0.5
_FIGHTING, _MARCHING, _STANDING = 12.0, 1.0, 0.05
_LOYALTY, _EARLY_LOYALTY = 1.6, 5
"""Another scene must be this many times as lively to be worth a move; more, just after one."""
_EASING = 1.8


def under_attack(view: View) -> np.ndarray:
    return np.asarray(view.troops.hurt_at > view.tick - ticks(3))


def liveliness(view: View) -> np.ndarray:
    """How well each troop is worth watching."""
    troops = view.troops
    marching = (troops.order == ATTACK_MOVE) & (troops.leg != STILL)
    return np.asarray(_STANDING + _MARCHING * marching + _FIGHTING * under_attack(view))


class Follower:
    def __init__(self, camera: Camera, interest: Callable[[View], np.ndarray] = liveliness, reach: int = SCENE) -> None:
        self.active = False
        self._camera, self._interest, self._reach = camera, interest, reach
        self._scene: tuple[float, float] | None = None
        self._scene_age = self._until_look = 0.0

    def cut_to_the_action(self, views: Sequence[View]) -> None:
        self._scene, self._scene_age = None, 0
        self._look(views)
        if self._scene:
            self._camera.look_at(*self._scene)

    def update(self, views: Sequence[View], seconds: float) -> None:
        """The views are of matches on one map."""
        if not self.active:
            self._scene, self._until_look = None, 0
            return
        self._scene_age += seconds
        self._until_look -= seconds
        if self._until_look <= 0:
            self._until_look = _LOOK_SECONDS
            self._look(views)
        if self._scene:
            camera, (x, z) = self._camera, self._scene
            far = math.dist((x, z), (camera.x, camera.z)) * camera.zoom / TILE > 2 * camera.viewport[0]
            share = 1 if far else 1 - math.exp(-_EASING * seconds)
            camera.look_at(camera.x + (x - camera.x) * share, camera.z + (z - camera.z) * share)

    def _look(self, views: Sequence[View]) -> None:
        if not any(len(view.troops) for view in views):
            return
        east, south, interest = np.hstack([(view.troops.x, view.troops.z, self._interest(view)) for view in views])
        reach = self._reach

        def around(x: float, z: float) -> tuple[float, tuple[float, float]]:
            weights = interest * (np.hypot(east - x, south - z) < reach)
            total = float(weights.sum())
            return total, (float(weights @ east) / total, float(weights @ south) / total) if total else (x, z)

        cells = (south // reach * (self._camera.map_size[0] * TILE // reach + 1) + east // reach).astype(int)
        liveliest = (interest * (cells == np.bincount(cells, interest).argmax())).argmax()
        best, elsewhere = around(east[liveliest], south[liveliest])
        present, self._scene = around(*self._scene) if self._scene else (0, None)
        loyalty = _LOYALTY if self._scene_age > SHORTEST_SCENE_SECONDS else _EARLY_LOYALTY
        if best > loyalty * present:
            self._scene, self._scene_age = elsewhere, 0
