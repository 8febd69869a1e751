"""Draws trees, rocks and camp furniture, the graveyards of undead zones, and light on the water."""

import math
from collections.abc import Sequence

import numpy as np
import pygame

from game.content.maps import Zone
from game.render.art.effect_art import Effect, drawn, glow
from game.render.art.scenery import PROP_VARIANTS, ScenerySprites
from game.render.art.svg import Sprite
from game.render.ground.growth import CROSS_X, CROSS_Z
from game.render.ground.noise import chance
from game.render.layers.batch import Sprites, SpriteTable
from game.render.layers.effects import Effects
from game.render.layers.frame import Frame
from game.sim.view import View
from game.terrain.grid import HALF, TILE
from game.terrain.ground import PROP_YIELDS, Ground, Surface

KINDS = tuple(PROP_VARIANTS)
VARIANTS = np.array(list(PROP_VARIANTS.values()))
STUMP, GRAVESTONE, BONES, FIRE, PINE = map(KINDS.index, ("stump", "gravestone", "bones", "firecamp", "pine_tree"))
TREE = np.array([kind.endswith(("_tree", "_pine")) for kind in KINDS])
SCALE_STEPS = 5
LARGEST_SCALE = 6
GLINT_ZOOM = 12
MOST_PER_ZONE = 60
HAZE_SPACING = 3.4


class PropLayer:
    def __init__(
        self, ground: Ground, zones: Sequence[Zone], snowy: bool, scenery: ScenerySprites, effects: Effects
    ) -> None:
        self._ground, self._art, self._effects = ground, scenery, effects
        self._props = SpriteTable(
            self._prop, (len(KINDS), int(VARIANTS.max()), LARGEST_SCALE * SCALE_STEPS + 1), dispensable=(1,)
        )
        self._hazes = SpriteTable(_haze, (2,))
        self._kind = np.array([KINDS.index(kind) for kind in ground.prop_kind.tolist()], int)
        self._seed = (chance(11, *ground.prop_tiles) * 600).astype(int)
        if snowy:
            self._kind[(self._kind == PINE) & (self._seed > 380)] = KINDS.index("snowy_pine")
        self._x, self._z = ((place * TILE + HALF).astype(int) for place in (ground.prop_x, ground.prop_z))
        # A prop on a tile's centre was scattered there; a nudge hides the lattice.
        nudged = (self._x % TILE == HALF) & np.isin(ground.prop_kind, list(PROP_YIELDS))
        self._x += nudged * (self._seed % 29 - 14) * 4
        self._z += nudged * (self._seed % 23 - 11) * 4
        self._scale = np.clip(np.rint(ground.prop_scale * SCALE_STEPS), 1, LARGEST_SCALE * SCALE_STEPS).astype(int)
        self._graves = _spread(ground, zones, 2.9, walkable_only=True)
        self._haze = _spread(ground, zones, HAZE_SPACING, walkable_only=False)
        self._haunted: dict[int | None, np.ndarray] = {}
        """By viewer, whether each zone's haze hung when its shrine was last seen."""

    def forget(self) -> None:
        self._haunted.clear()

    def _still_haunted(self, view: View, shrines: list[int]) -> np.ndarray:
        believed = self._haunted.setdefault(view.side, np.ones(len(shrines), bool))
        warded = (view.buildings.warded[shrines] > 0) & (view.buildings.health[shrines] > 0)
        np.copyto(believed, warded, where=view.in_sight[shrines])
        return believed

    def draw(self, frame: Frame, shrines: list[int]) -> None:
        """`shrines` has each zone's building."""
        rows, x, y = self._shown(frame)
        if len(rows):
            frame.standing.add(self._sprites(frame, rows), x, y)
            fires = self._kind[rows] == FIRE
            self._effects.loop(frame, frame.standing, Effect.FLAME, x[fires], y[fires] + 1, rows[fires])
            self._effects.loop(
                frame, frame.airborne, Effect.SMOKE, x[fires], y[fires] - frame.zoom * 0.6, rows[fires], 2
            )
        if shrines:
            self._draw_zones(frame, self._still_haunted(frame.view, shrines))
        if frame.zoom >= GLINT_ZOOM:
            self._draw_glints(frame)

    def at(self, frame: Frame, pointer: tuple[int, int]) -> int | None:
        """A prop that can still be gathered, by its picture."""
        rows, x, y = self._shown(frame)
        near = (np.abs(x - pointer[0]) < 4 * frame.zoom) & (np.abs(y - pointer[1]) < 6 * frame.zoom)
        near &= frame.view.props_standing[rows] & (frame.view.sources.resource[rows] >= 0)
        front = self._sprites(frame, rows[near]).front_at(x[near], y[near], pointer)
        return None if front is None else int(rows[near][front])

    def _shown(self, frame: Frame) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        there = frame.view.props_standing | TREE[self._kind]
        rows = np.flatnonzero(there & frame.on_screen(self._x, self._z, self._scale * (4 / SCALE_STEPS)))
        return rows, *frame.camera.to_screen(self._x[rows], self._z[rows])

    def _sprites(self, frame: Frame, rows: np.ndarray) -> Sprites:
        kind = np.where(frame.view.props_standing[rows], self._kind[rows], STUMP)
        return frame.sprites(self._props, kind, self._seed[rows] % VARIANTS[kind], self._scale[rows])

    def _draw_zones(self, frame: Frame, haunted: np.ndarray) -> None:
        zone, x, z, seed = self._graves[:, frame.on_screen(self._graves[1], self._graves[2], 2)]
        if len(zone):
            kind = np.where(seed % 4 == 0, BONES, GRAVESTONE)
            x, y = frame.camera.to_screen(x, z)
            frame.standing.add(frame.sprites(self._props, kind, seed // 4 % VARIANTS[kind], SCALE_STEPS + 1), x, y)
            restless = haunted[zone]
            self._effects.loop(frame, frame.airborne, Effect.WISP, x[restless], y[restless], seed[restless])
        _, x, z, seed = self._haze[:, haunted[self._haze[0]] & frame.on_screen(self._haze[1], self._haze[2], 5)]
        if len(x):
            x, y = frame.camera.to_screen(x, z)
            frame.flat.add(frame.sprites(self._hazes, 0), x, y, -2e4)
            turn, misty = frame.now / 3800 + seed, seed % 2 == 0
            x, y = x + 1.3 * frame.zoom * np.sin(turn), y + 0.4 * frame.zoom * np.cos(0.7 * turn)
            frame.airborne.add(frame.sprites(self._hazes, 1), x[misty], y[misty])

    def _draw_glints(self, frame: Frame) -> None:
        left, top, right, bottom = (max(int(edge) // TILE, 0) // 3 * 3 for edge in frame.camera.bounds())
        surface = self._ground.surface
        row, column = np.nonzero(surface[top + 1 : bottom + 3 : 3, left + 1 : right + 3 : 3] == Surface.WATER)
        if not len(row):
            return
        x, z = left + 1 + 3 * column, top + 1 + 3 * row
        seed = (chance(12, x, z) * 900).astype(int)
        x, z = x + seed % 3 - 1, z + seed // 3 % 3 - 1
        around = (
            np.clip(z + CROSS_Z, 0, len(surface) - 1),
            np.clip(x + CROSS_X, 0, self._ground.width - 1),
        )
        clear = (surface[around] == Surface.WATER).all(axis=0)
        place = frame.camera.to_screen(x[clear] * TILE + HALF, z[clear] * TILE + HALF)
        self._effects.loop(frame, frame.flat, Effect.GLINT, *place, seed[clear])

    def _prop(self, zoom: int, kind: int, variant: int, scale: int) -> Sprite:
        return self._art.prop(KINDS[kind], zoom, variant, scale / SCALE_STEPS)


def _spread(ground: Ground, zones: Sequence[Zone], spacing: float, walkable_only: bool) -> np.ndarray:
    """Places that fill each zone evenly, like a sunflower's seeds. The rows are zone, x, z and a seed."""
    places = []
    for index, zone in enumerate(zones):
        count = min(max(round(math.pi * (zone.radius / spacing) ** 2), 4), MOST_PER_ZONE)
        for place in range(count):
            reach, turn = 0.92 * zone.radius * math.sqrt((place + 0.5) / count), place * 2.39996 + index
            x, z = zone.x + 0.5 + reach * math.cos(turn), zone.z + 0.5 + reach * math.sin(turn)
            if not (0 <= x < ground.width and 0 <= z < ground.height):
                continue
            tile = int(z), int(x)
            if not walkable_only or (reach > 2.4 and ground.surface[tile] < Surface.BRIDGE and not ground.road[tile]):
                places.append((index, int(x * TILE), int(z * TILE), (place * 7 + index) % 97))
    return np.array(places, int).reshape(-1, 4).T


def _haze(zoom: int, mist: int) -> Sprite:
    """Blighted earth, or the mist above it. Drawn small and stretched, as it has no detail."""
    markup = glow(0, 0, 120, "#a8f0d4", 0.2, 0.5) if mist else glow(0, 0, 112, "#1f2c34", 0.36)
    picture, (x, y) = drawn(markup, 120, zoom / 2)
    return pygame.transform.scale_by(picture, 2), (2 * x, 2 * y)
