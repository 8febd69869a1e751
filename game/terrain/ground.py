"""A map's ground as arrays, before any building stands on it."""

from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache

import numpy as np

from game.content.fields import tile_of
from game.content.prop_kinds import PROP_RADII
from game.terrain.shapes import Patch, ellipse

PROP_KINDS = tuple(PROP_RADII)
PROP_YIELDS = {"boulder": "stone", "iron_ore": "iron"} | {kind: "wood" for kind in PROP_KINDS if kind.endswith("_tree")}


class Surface(IntEnum):
    """Compare a whole grid with a member's `value`: the member itself makes numpy widen every tile to 64 bits."""

    OPEN = 0
    HIGH = 1
    RAMP = 2
    BRIDGE = 3
    SLOPE = 4
    WATER = 5
    ROCK = 6


@dataclass(eq=False)
class Ground:
    """Grids are indexed [z, x]. Positions are in tiles, with a whole number at a tile's centre."""

    surface: np.ndarray
    road: np.ndarray
    forest: np.ndarray
    kept_open: np.ndarray
    """Ramps, bridges and fords, which no forest or prop blocks."""
    bridges: np.ndarray
    """A row a bridge: centre x and z, the unit direction of travel x and z, half its length, half its width."""
    prop_kind: np.ndarray
    """Names from `PROP_KINDS`."""
    prop_x: np.ndarray
    prop_z: np.ndarray
    prop_scale: np.ndarray
    ford_tiles: np.ndarray = field(default_factory=lambda: np.zeros((0, 3), np.int32))
    """A row for each tile of water that can be waded: x, z and its ford's row in `fords`. Its surface is open."""
    fords: np.ndarray = field(default_factory=lambda: np.zeros((0, 3)))
    """A row a ford: speed, exposure and cold."""

    @property
    def width(self) -> int:
        return int(self.surface.shape[1])

    @property
    def height(self) -> int:
        return int(self.surface.shape[0])

    @property
    def walkable(self) -> np.ndarray:
        """For light troops, props aside."""
        return self.surface < Surface.SLOPE.value

    @property
    def ford_numbers(self) -> np.ndarray:
        """For each tile, 0 or one more than its ford's row."""
        numbers = np.zeros(self.surface.shape, np.int16)
        x, z, row = self.ford_tiles.T
        numbers[z, x] = row + 1
        return numbers

    def prop_cover(self, prop: int) -> Patch:
        """The tiles that one prop blocks."""
        kind, x, z = str(self.prop_kind[prop]), float(self.prop_x[prop]), float(self.prop_z[prop])
        radius = PROP_RADII[kind] * float(self.prop_scale[prop])
        window, inside = ellipse(self.surface.shape, x, z, radius, radius)
        inside &= ~self.road[window]
        inside[tile_of(z) - window[0].start, tile_of(x) - window[1].start] = kind != "plant"
        return window, inside & ~self.kept_open[window]

    def cover_counts(self, standing: np.ndarray) -> np.ndarray:
        """How many of the standing props block each tile."""
        return _cover_counts(self, standing.astype(bool).tobytes()).copy()

    @property
    def prop_tiles(self) -> tuple[np.ndarray, np.ndarray]:
        return np.floor(self.prop_x + 0.5).astype(np.int64), np.floor(self.prop_z + 0.5).astype(np.int64)


def listed_fords(numbers: np.ndarray) -> np.ndarray:
    """`Ground.ford_tiles` for a grid like `Ground.ford_numbers`."""
    z, x = np.nonzero(numbers)
    return np.stack([x, z, numbers[z, x] - 1], axis=1).astype(np.int32)


@lru_cache(1)
def _cover_counts(ground: Ground, flags: bytes) -> np.ndarray:
    """Kept, because a comparison founds four worlds on one ground."""
    standing = np.frombuffer(flags, bool)
    cover = np.zeros(ground.surface.shape, np.int16)
    x, z = ground.prop_tiles
    radius = np.array([PROP_RADII[kind] for kind in ground.prop_kind.tolist()]) * ground.prop_scale
    # Most props cannot reach the next tile's centre, and are counted all at once.
    wide = radius + np.maximum(abs(x - ground.prop_x), abs(z - ground.prop_z)) >= 1
    narrow = standing & ~wide & (ground.prop_kind != "plant") & ~ground.kept_open[z, x]
    np.add.at(cover, (z[narrow], x[narrow]), 1)
    for prop in np.flatnonzero(standing & wide).tolist():
        window, inside = ground.prop_cover(prop)
        cover[window] += inside
    return cover
