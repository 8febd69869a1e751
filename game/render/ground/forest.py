"""Where the trees of forests stand, and what each looks like."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import pygame

from game.render.art.scenery import ScenerySprites
from game.render.art.svg import SOLID, Sprite
from game.render.ground.growth import stamp
from game.render.ground.noise import chance
from game.render.ground.palette import Palette
from game.terrain.ground import Ground

TREE_SCALES = (0.9, 1.0, 1.2)
SETBACK = 0.1
SIDEWAYS, UPWARDS, DOWNWARDS = 2, 4, 2
"""How many tiles a tree's picture may reach from its own."""
OUTLINE_ZOOM = 16
_STEPS = 128
_BEFORE_X, _BEFORE_Z = np.mgrid[-1:2, -1:UPWARDS].reshape(2, -1)
"""The tiles, from a place's own, whose trees may hide it."""


class Trees(NamedTuple):
    """Each one's tile, its foot in tiles, and its place among `Forest.sprites`."""

    column: np.ndarray
    row: np.ndarray
    x: np.ndarray
    z: np.ndarray
    which: np.ndarray

    def only(self, kept: np.ndarray) -> "Trees":
        return Trees._make(values[kept] for values in self)


class Forest:
    def __init__(self, ground: Ground, palette: Palette, scenery: ScenerySprites) -> None:
        self._ground, self._palette, self._scenery = ground, palette, scenery
        self._sprites: dict[int, list[Sprite]] = {}

    def sprites(self, zoom: int) -> list[Sprite]:
        if zoom not in self._sprites:
            self._sprites[zoom] = [
                self._scenery.prop(kind, zoom, variant, scale)
                for kind in self._palette.trees
                for variant, scale in enumerate(TREE_SCALES)
            ]
        return self._sprites[zoom]

    @property
    def wooded(self) -> np.ndarray:
        """Whether each tile has a tree."""
        return np.asarray(self._planted[0] >= 0)

    def reaching(self, area: pygame.Rect) -> Trees:
        """Those whose pictures may reach into these tiles."""
        left, top = max(area.left - SIDEWAYS, 0), max(area.top - DOWNWARDS, 0)
        row, column = np.nonzero(self._planted[0, top : area.bottom + UPWARDS, left : area.right + SIDEWAYS] >= 0)
        return self._on(column + left, row + top)

    def draw(self, picture: pygame.Surface, area: pygame.Rect, zoom: int) -> None:
        """Every tree, in full leaf."""
        if len((trees := self.reaching(area)).x):
            stamp(picture, self.sprites(zoom), trees.x, trees.z, trees.which, area.left, area.top, zoom)

    def over(self, x: np.ndarray, z: np.ndarray) -> tuple[np.ndarray, Trees]:
        """The trees whose pictures cover places, given in tiles, and for each the index of the place."""
        _, height, width = self._planted.shape
        column, row = x.astype(int)[:, None] + _BEFORE_X, z.astype(int)[:, None] + _BEFORE_Z
        tiles = np.minimum(np.maximum(row, 0), height - 1) * width + np.minimum(np.maximum(column, 0), width - 1)
        found = np.flatnonzero(self._planted[0].take(tiles) >= 0)
        row, column = np.divmod(tiles.take(found), width)
        place, trees = found // len(_BEFORE_X), self._on(column, row)
        _, tall, wide = self._outlines.shape
        across = np.clip((x[place] - trees.x + SIDEWAYS) * OUTLINE_ZOOM, 0, wide - 1).astype(int)
        down = np.clip((z[place] - trees.z + UPWARDS) * OUTLINE_ZOOM, 0, tall - 1).astype(int)
        solid = self._outlines[trees.which, down, across]
        return place[solid], trees.only(solid)

    def tree_at(self, x: float, z: float) -> tuple[int, int] | None:
        """The tile of the foremost tree whose picture covers a place, given in tiles."""
        _, trees = self.over(np.array([x]), np.array([z]))
        return (int(trees.column[trees.z.argmax()]), int(trees.row[trees.z.argmax()])) if len(trees.z) else None

    def _on(self, column: np.ndarray, row: np.ndarray) -> Trees:
        which, right, down = self._planted[:, row, column]
        return Trees(column, row, column + right / _STEPS, row + SETBACK + down / _STEPS, which.astype(int))

    @cached_property
    def _planted(self) -> np.ndarray:
        """Three grids: each tile's `which`, or -1, and how far right and down in it the tree stands."""
        forest = self._ground.forest
        around = np.pad(forest, 1)
        alone = ~(around[:-2, 1:-1] | around[2:, 1:-1] | around[1:-1, :-2] | around[1:-1, 2:])
        # Every other tile has a tree, and so has a tile with no forest beside it.
        alone[::2, ::2] = alone[1::2, 1::2] = True
        row, column = np.nonzero(forest & alone)
        # Neighbours tend to be of one kind, as in a real wood.
        kind = (chance(4, column // 4, row // 4) + 0.45 * chance(5, column, row)) % 1 * len(self._palette.trees)
        which = kind.astype(int) * len(TREE_SCALES) + chance(6, column, row) * len(TREE_SCALES)
        planted = np.full((3, *forest.shape), -1, np.int8)
        planted[:, row, column] = which, chance(1, column, row) * _STEPS, chance(2, column, row) * _STEPS
        return planted

    @cached_property
    def _outlines(self) -> np.ndarray:
        """[which, down, across]: where each picture is solid."""
        outlines = []
        for picture, (x, y) in self.sprites(OUTLINE_ZOOM):
            frame = pygame.Surface((2 * SIDEWAYS * OUTLINE_ZOOM, (UPWARDS + 1) * OUTLINE_ZOOM), pygame.SRCALPHA)
            frame.blit(picture, (SIDEWAYS * OUTLINE_ZOOM - x, UPWARDS * OUTLINE_ZOOM - y))
            outlines.append(pygame.surfarray.array_alpha(frame).T > SOLID)
        return np.array(outlines)
