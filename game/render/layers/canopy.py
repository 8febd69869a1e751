"""The crowns of the forests, which are painted into the ground, and thin where they would hide the viewer's troops."""

from functools import cached_property

import numpy as np
import pygame
from scipy import ndimage

from game.render.art.scenery import ScenerySprites
from game.render.art.svg import Sprite
from game.render.camera import MAP_ZOOM
from game.render.ground.dead_earth import ashen
from game.render.ground.forest import DOWNWARDS, SIDEWAYS, TREE_SCALES, UPWARDS, Forest, Trees
from game.render.ground.palette import Palette
from game.render.layers.batch import Allowance, Batch, SpriteTable
from game.render.layers.blight import Blight
from game.sim.view import View
from game.terrain.grid import TILE
from game.terrain.ground import Ground

OPACITIES = (1.0, 0.62, 0.3)
"""Of a crown, by its thinness."""
THINNEST = len(OPACITIES) - 1
LINGERS = 6
"""How many of `follow`'s steps a crown stays thin for, so that a squad that shuffles about does not make it blink."""
CHEST = 0.4
TRUNK = 0.3, 0.7
"""A thinned tree is solid up to the first of these heights, in tiles, and thin from the second."""
_HIDING_Z, _HIDING_X = np.argwhere([[0, 1, 1, 1, 0], *[[1] * 5] * 3, [0, 1, 1, 1, 0]]).T - [[1], [2]]
"""The tiles, from a squad's own, whose trees would hide some of it."""


class Canopy:
    def __init__(self, ground: Ground, palette: Palette, scenery: ScenerySprites, blight: Blight) -> None:
        self.forest = Forest(ground, palette, scenery)
        self._ground, self._scenery, self._blight = ground, scenery, blight
        self._sprites = SpriteTable(self._tree, (len(palette.trees) * len(TREE_SCALES), 2, len(OPACITIES)))
        self._thinness, self._lingering = np.zeros((2, *ground.forest.shape), np.int8)
        self._thinned = np.zeros(0, int)
        """The tiles that have some thinness, as flat indices."""
        self._zoom = MAP_ZOOM

    def covers(self, x: np.ndarray, z: np.ndarray) -> np.ndarray:
        """Whether a man who stands at each place is behind a crown that is still opaque."""
        covered = np.zeros(len(x), bool)
        if len(rows := np.flatnonzero(self._near_trees.take(self._tiles(x, z)))):
            foot = z[rows] / TILE
            place, trees = self.forest.over(x[rows] / TILE, foot - CHEST)
            withered, thinness = self._state(trees, self._zoom)
            covered[rows[place[(trees.z > foot[place]) & (thinness == 0) & ~withered]]] = True
        return covered

    def thinness(self, x: np.ndarray, z: np.ndarray) -> np.ndarray:
        """For trees that stand at these places."""
        return self._thinness.take(self._tiles(x, z)) * (self._zoom > MAP_ZOOM)

    @property
    def has_trees(self) -> bool:
        """The first asking plants them."""
        return bool(self._near_trees.any())

    def prepare(self, zoom: int) -> None:
        if self.has_trees:
            self.forest.sprites(zoom)

    def follow(self, view: View, zoom: int, at_once: bool) -> np.ndarray:
        """Takes each crown a step towards how it should be. Returns the tiles whose picture changes, as `Areas`."""
        self._zoom, troops, before = zoom, view.troops, self._thinness.reshape(-1)
        if zoom <= MAP_ZOOM:
            return np.zeros((4, 0), int)
        tiles = self._tiles(troops.x, troops.z)
        rows = np.flatnonzero(self._near_trees.take(tiles) & view.is_friend(troops.side))
        hiding = self._tiles(troops.x[rows, None] + _HIDING_X * TILE, troops.z[rows, None] + _HIDING_Z * TILE).ravel()
        lingering = self._lingering.reshape(-1)
        lingering[self._thinned] = 0 if at_once else np.maximum(lingering[self._thinned] - 1, 0)
        lingering[hiding] = LINGERS
        tiles = np.concatenate([self._thinned, np.unique(hiding[before[hiding] == 0])])
        step = np.where(lingering[tiles] > 0, 1, -1) * (THINNEST if at_once else 1)
        after = np.clip(before[tiles] + step, 0, THINNEST)
        row, column = np.divmod(tiles[(after != before[tiles]) & self._wooded.take(tiles)], self._ground.width)
        before[tiles], self._thinned = after, tiles[after > 0]
        return np.array([column - SIDEWAYS, row - UPWARDS, column + SIDEWAYS, row + DOWNWARDS])

    def over(self, area: pygame.Rect, zoom: int) -> Batch | None:
        """The trees of a chunk, if it has any."""
        trees, batch = self.forest.reaching(area), Batch()
        if not len(trees.x):
            return None
        sprites = self._sprites.look_up(zoom, Allowance(), trees.which, *self._state(trees, zoom))
        # Sorted here by the exact depth, which every chunk agrees on.
        depth = trees.z.argsort(kind="stable").argsort()
        batch.add(sprites, (trees.x - area.left) * zoom, (trees.z - area.top) * zoom, depth)
        return batch

    def _state(self, trees: Trees, zoom: int) -> tuple[np.ndarray, np.ndarray]:
        withered = self._blight.withers(trees.x, trees.z)
        return withered, self._thinness[trees.row, trees.column] * (zoom > MAP_ZOOM)

    def _tiles(self, x: np.ndarray, z: np.ndarray) -> np.ndarray:
        height, width = self._thinness.shape
        column, row = np.minimum(np.maximum(x / TILE, 0), width - 1), np.minimum(np.maximum(z / TILE, 0), height - 1)
        return row.astype(int) * width + column.astype(int)

    def _tree(self, zoom: int, which: int, withered: int, thinness: int) -> Sprite:
        if withered:
            bare = self._scenery.prop("dead_tree", zoom, which, TREE_SCALES[which % len(TREE_SCALES)])
            return thinned(ashen(bare), zoom, min(thinness, 1))
        return thinned(self.forest.sprites(zoom)[which], zoom, thinness)

    @cached_property
    def _wooded(self) -> np.ndarray:
        return self.forest.wooded

    @cached_property
    def _near_trees(self) -> np.ndarray:
        """For each tile. Props count, as they thin too."""
        trees = self._wooded.copy()
        trees.reshape(-1)[self._tiles((self._ground.prop_x + 0.5) * TILE, (self._ground.prop_z + 0.5) * TILE)] = True
        return ndimage.maximum_filter(trees, (2 * UPWARDS + 3, 2 * SIDEWAYS + 1))


def thinned(tree: Sprite, zoom: float, thinness: int) -> Sprite:
    """With a crown that can be seen through. The foot of the trunk stays, so that a wood still looks like one."""
    if not thinness:
        return tree
    picture, (x, y) = tree[0].copy(), tree[1]
    opacity = np.interp((y - np.arange(picture.height)) / zoom, TRUNK, (1, OPACITIES[thinness]))
    alpha = pygame.surfarray.pixels_alpha(picture)
    alpha[:] = alpha * opacity
    return picture, (x, y)
