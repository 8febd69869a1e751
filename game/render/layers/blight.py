"""What an undead zone does to its ground, as far as the viewer knows. Places and distances are in tiles."""

from collections.abc import Sequence

import numpy as np
import pygame

from game.content.maps import Zone
from game.mission.state import ZoneState
from game.render.ground import dead_earth
from game.render.ground.forest import UPWARDS
from game.render.ground.noise import APRON, chance, enlarge
from game.render.layers.effects import Effects
from game.sim.state import WILD
from game.sim.view import View
from game.terrain.ground import Ground, Surface

HEALED, SLEEPING, RISEN = 0.0, 0.46, 1.0
"""Strengths."""
RISING_TICKS, HEALING_TICKS = 20, 45
EDGE = 3.5
"""Over which the blight gives out, half of it beyond the zone."""
MOST_TOGETHER = 48
"""Of the zones that overlap one place, how many show."""


class Blight:
    def __init__(self, ground: Ground, zones: Sequence[Zone], effects: Effects) -> None:
        self._ground, self._effects = ground, effects
        places = np.array([(zone.x + 0.5, zone.z + 0.5, zone.radius + EDGE / 2) for zone in zones], float)
        self._x, self._z, self._reach = places.reshape(-1, 3).T
        self._before, self.strength = np.full((2, len(zones)), SLEEPING)
        self._changed_at = np.zeros(len(zones), int)
        self._spread = np.ones(len(zones))
        """How far from the middle `strength` has replaced `_before`, from 0 to 1."""
        self.restless = np.zeros(len(zones), bool)
        """Whether each zone may still have dead to raise."""

    @property
    def spreading(self) -> bool:
        return bool((self._spread < 1).any())

    def prepare(self) -> None:
        if len(self._x):
            dead_earth.masters()

    def follow(self, view: View, zones: Sequence[ZoneState], at_once: bool) -> np.ndarray:
        """Returns the tiles whose picture changes, as `Areas`."""
        if not zones:
            return np.zeros((4, 0), int)
        shrines, buildings = np.array([zone.shrine for zone in zones]), view.buildings
        razed = (buildings.health[shrines] <= 0) & view.has_explored(buildings.x[shrines], buildings.z[shrines])
        purified = razed | (buildings.side[shrines] != WILD)
        # Every side is told of a rising, so that much is no secret.
        strength = np.where(purified, HEALED, [RISEN if zone.risen else SLEEPING for zone in zones])
        self.restless = ~purified & ((buildings.warded[shrines] > 0) | ~view.in_sight[shrines])
        new = strength != self.strength
        self._before[new], self._changed_at[new], self._spread[new] = self.strength[new], view.tick, 0
        self.strength, changed = strength, self._spread < 1
        lasts = np.where(purified, HEALING_TICKS, RISING_TICKS)
        self._spread[changed] = 1 if at_once else np.minimum((view.tick - self._changed_at + 1) / lasts, 1)[changed]
        for zone in np.flatnonzero(new & (not at_once)).tolist():
            circle = self._x[zone], self._z[zone], self._reach[zone] - EDGE / 2
            self._effects.sweep(view, *circle, int(lasts[zone]), healing=bool(purified[zone]))
        x, z, reach = self._x[changed], self._z[changed], self._reach[changed] + UPWARDS
        return np.array([x - reach, z - reach, x + reach, z + reach]).astype(int)

    def withers(self, x: np.ndarray, z: np.ndarray) -> np.ndarray:
        """Whether a tree at each place is dead: a few in a zone that sleeps, and all in one that has risen."""
        if not len(x) or not (zones := self._reaching(x.min(), z.min(), x.max(), z.max())):
            return np.zeros(len(x), bool)
        return np.asarray(self._strength_at(zones, x, z) > 0.25 + 0.6 * chance(13, x.astype(int), z.astype(int)))

    def reaches(self, area: pygame.Rect) -> bool:
        return bool(self._reaching(area.left, area.top, area.right, area.bottom))

    def stamp(self, picture: pygame.Surface, area: pygame.Rect, zoom: int) -> None:
        row, column = np.ogrid[area.top - APRON : area.bottom + APRON, area.left - APRON : area.right + APRON]
        zones = self._reaching(column.min(), row.min(), column.max() + 1, row.max() + 1)
        surface = self._ground.surface.take(row[:, 0], 0, mode="clip").take(column[0], 1, mode="clip")
        wet = (surface == Surface.WATER.value) | (surface == Surface.BRIDGE.value)
        strength = self._strength_at(zones, column + 0.5, row + 0.5) * ~wet
        dead_earth.blighted(picture, area, zoom, enlarge(strength, zoom))

    def _reaching(self, left: float, top: float, right: float, bottom: float) -> list[int]:
        if not len(self._x):
            return []
        gap = np.hypot(self._x - self._x.clip(left, right), self._z - self._z.clip(top, bottom))
        zones = np.flatnonzero((gap < self._reach + 1) & ((self.strength > 0) | (self._spread < 1)))
        return zones[:MOST_TOGETHER].tolist()

    def _strength_at(self, zones: list[int], x: np.ndarray, z: np.ndarray) -> np.ndarray:
        strongest = np.zeros(np.broadcast_shapes(x.shape, z.shape))
        for zone in zones:
            distance, reach = np.hypot(x - self._x[zone], z - self._z[zone]), self._reach[zone]
            replaced = np.clip((self._spread[zone] * (reach + EDGE) - distance) / EDGE, 0, 1)
            strength = self._before[zone] + (self.strength[zone] - self._before[zone]) * replaced
            strongest = np.maximum(strongest, strength * np.clip((reach - distance) / EDGE, 0, 1))
        return strongest
