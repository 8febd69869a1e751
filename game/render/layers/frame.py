"""What every layer needs to know to draw one frame."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from game.content.colours import Colour
from game.render.camera import Camera
from game.render.layers.batch import Allowance, Batch, Column, Sprites, SpriteTable
from game.rules.types import BuildingType
from game.sim.units import TICK_MS
from game.sim.view import View
from game.terrain.footprints import Footprint
from game.terrain.grid import TILE

SCENE_STEP = 192
"""In pixels."""


@dataclass(frozen=True)
class Ghost:
    """A building that `slot` is about to place. `area` comes from `sim.siting.site_at`."""

    building: BuildingType
    slot: int
    area: Footprint
    valid: bool


@dataclass(frozen=True, eq=False)
class Line:
    """A line that is being drawn: its order's kind, its ends, each squad's type and place, and their bearing."""

    kind: str
    start: tuple[int, int]
    end: tuple[int, int]
    kinds: np.ndarray
    x: np.ndarray
    z: np.ndarray
    facing: int


@dataclass(frozen=True)
class Highlights:
    """What the interface wants shown. Troops are named by id, buildings by row, places in world units."""

    troops: Any = ()
    """The selected troops: any sequence, set or array of ids."""
    buildings: tuple[int, ...] = ()
    hovered_troop: int | None = None
    hovered_building: int | None = None
    ghosts: tuple[Ghost, ...] = ()
    objectives: tuple[tuple[int, int], ...] = ()
    line: Line | None = None
    words: bool = True
    """Whether to spell out troubles, blows and abilities. In a small picture they would hide the troops."""


class Stroke(NamedTuple):
    """A line through screen positions."""

    points: list[tuple[float, float]]
    colour: Colour
    width: int


@dataclass
class Frame:
    """Layers add to the batches, which are drawn in the order given. Fog lies under `strokes` and `signs`."""

    view: View
    camera: Camera
    blend: float = 1.0
    highlights: Highlights = field(default_factory=Highlights)
    allowance: Allowance = field(default_factory=Allowance)
    flat: Batch = field(default_factory=Batch)
    standing: Batch = field(default_factory=Batch)
    scenery: Batch = field(default_factory=Batch)
    """What of `standing` may hide troops. It is only asked, and not drawn."""
    airborne: Batch = field(default_factory=Batch)
    strokes: list[Stroke] = field(default_factory=list)
    signs: Batch = field(default_factory=Batch)

    def __post_init__(self) -> None:
        self.zoom, self.tick = self.camera.zoom, self.view.tick
        self.now = int((self.tick + self.blend) * TICK_MS)
        """Game time in milliseconds."""
        self.selected = self.view.rows_of(np.fromiter(self.highlights.troops, np.int64))
        self._bounds = left, top, right, bottom = self.camera.bounds()
        step = SCENE_STEP * TILE / self.zoom
        self._scene_bounds = (
            left // step * step,
            top // step * step,
            -(-right // step) * step,
            -(-bottom // step) * step,
        )
        self.scene = self.view, self.zoom, self._scene_bounds, self.camera.sign_scale
        """While this stays the same so does all that is `in_scene`, so a layer may keep what it has worked out."""

    def sprites(self, table: SpriteTable, *columns: Column) -> Sprites:
        return table.look_up(self.zoom, self.allowance, *columns)

    def sign_size(self, least: int, most: int) -> int:
        """In pixels, for a sign that grows with the zoom, but stays legible from afar and modest from close by."""
        scale = self.camera.sign_scale
        return round(scale * (least + (most - least) * min(max((self.zoom / scale - 16) / 44, 0), 1)))

    def signs_of(self, table: SpriteTable, size: int, *columns: Column) -> Sprites:
        """From a table whose pictures are made for a size instead of a zoom."""
        return table.look_up(size, self.allowance, *columns)

    def on_screen(self, x: np.ndarray, z: np.ndarray, tiles: float | np.ndarray) -> np.ndarray:
        """Whether each place is within so many tiles of the viewport."""
        return _within(self._bounds, x, z, tiles * TILE)

    def in_scene(self, x: np.ndarray, z: np.ndarray, tiles: float | np.ndarray) -> np.ndarray:
        """Likewise for a slightly larger area, which moves in steps."""
        return _within(self._scene_bounds, x, z, tiles * TILE)


def _within(bounds: tuple[float, ...], x: np.ndarray, z: np.ndarray, margin: float | np.ndarray) -> np.ndarray:
    left, top, right, bottom = bounds
    return (x > left - margin) & (x < right + margin) & (z > top - margin) & (z < bottom + margin)
