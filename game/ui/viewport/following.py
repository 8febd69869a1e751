"""A camera that finds the action by itself."""

import math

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


class Follower:
    def __init__(self, camera: Camera) -> None:
        self.active = False
        self._camera = camera
        self._scene: tuple[float, float] | None = None
        self._scene_age = self._until_look = 0.0

    def update(self, view: View, seconds: float) -> None:
        if not self.active:
            self._scene, self._until_look = None, 0
            return
        self._scene_age += seconds
        self._until_look -= seconds
        if self._until_look <= 0:
            self._until_look = _LOOK_SECONDS
            self._look(view)
        if self._scene:
            camera, (x, z) = self._camera, self._scene
            far = math.dist((x, z), (camera.x, camera.z)) * camera.zoom / TILE > 2 * camera.viewport[0]
            share = 1 if far else 1 - math.exp(-_EASING * seconds)
            camera.look_at(camera.x + (x - camera.x) * share, camera.z + (z - camera.z) * share)

    def _look(self, view: View) -> None:
        troops = view.troops
        marching = (troops.order == ATTACK_MOVE) & (troops.leg != STILL)
        interest = _STANDING + _MARCHING * marching + _FIGHTING * (troops.hurt_at > view.tick - ticks(3))
        if not interest.any():
            return

        def around(x: float, z: float) -> tuple[float, tuple[float, float]]:
            weights = interest * (np.hypot(troops.x - x, troops.z - z) < SCENE)
            total = float(weights.sum())
            return total, (float(weights @ troops.x) / total, float(weights @ troops.z) / total) if total else (x, z)

        cells = troops.z // SCENE * (view.ground.width * TILE // SCENE + 1) + troops.x // SCENE
        liveliest = (interest * (cells == np.bincount(cells, interest).argmax())).argmax()
        best, elsewhere = around(troops.x[liveliest], troops.z[liveliest])
        present, self._scene = around(*self._scene) if self._scene else (0, None)
        loyalty = _LOYALTY if self._scene_age > SHORTEST_SCENE_SECONDS else _EARLY_LOYALTY
        if best > loyalty * present:
            self._scene, self._scene_age = elsewhere, 0
