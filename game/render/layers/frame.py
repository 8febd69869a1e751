"""What every layer needs to know to draw one frame."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from game.render.camera import Camera
from game.render.layers.batch import Allowance, Batch, Column, Sprites, SpriteTable
from game.rules.types import BuildingType
from game.sim.units import TICK_MS
from game.sim.view import View
from game.terrain.footprints import Footprint
from game.terrain.grid import TILE


@dataclass(frozen=True)
class Ghost:
    """A building that `slot` is about to place. `area` comes from `sim.siting.site_at`."""

    building: BuildingType
    slot: int
    area: Footprint
    valid: bool


@dataclass(frozen=True, eq=False)
class Line:
    """A line that is being drawn: its order's kind, its ends, each squad's place, and the bearing they will face."""

    kind: str
    start: tuple[int, int]
    end: tuple[int, int]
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


@dataclass
class Frame:
    """Layers add sprites to the four batches, which are drawn in the order given. Fog lies under `signs` only."""

    view: View
    camera: Camera
    blend: float = 1.0
    highlights: Highlights = field(default_factory=Highlights)
    allowance: Allowance = field(default_factory=Allowance)
    flat: Batch = field(default_factory=Batch)
    standing: Batch = field(default_factory=Batch)
    airborne: Batch = field(default_factory=Batch)
    signs: Batch = field(default_factory=Batch)

    def __post_init__(self) -> None:
        self.zoom, self.tick = self.camera.zoom, self.view.tick
        self.now = int((self.tick + self.blend) * TICK_MS)
        """Game time in milliseconds."""
        self.selected = self.view.rows_of(np.fromiter(self.highlights.troops, np.int64))
        self._bounds = self.camera.bounds()

    def sprites(self, table: SpriteTable, *columns: Column) -> Sprites:
        return table.look_up(self.zoom, self.allowance, *columns)

    def on_screen(self, x: np.ndarray, z: np.ndarray, tiles: float | np.ndarray) -> np.ndarray:
        """Whether each place is within so many tiles of the viewport."""
        (left, top, right, bottom), margin = self._bounds, tiles * TILE
        return (x > left - margin) & (x < right + margin) & (z > top - margin) & (z < bottom + margin)
