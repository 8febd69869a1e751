"""What every layer needs to know to draw one frame."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from game.render.batch import Allowance, Batch, Column, Sprites, SpriteTable
from game.render.camera import Camera
from game.sim import fog
from game.sim.stats import TICK_MS
from game.sim.world import World
from game.terrain.footprints import Footprint
from game.terrain.grid import TILE


@dataclass(frozen=True)
class Ghost:
    """A building that `slot` is about to place. `area` comes from `sim.siting.site_at`."""

    building: str
    slot: int
    area: Footprint
    valid: bool


@dataclass(frozen=True)
class Highlights:
    """What the interface wants shown. Troops are named by id, buildings by row, places in world units."""

    troops: Any = ()
    """The selected troops: any sequence, set or array of ids."""
    building: int | None = None
    hovered_troop: int | None = None
    hovered_building: int | None = None
    ghosts: tuple[Ghost, ...] = ()
    objectives: tuple[tuple[int, int], ...] = ()


@dataclass
class Frame:
    """Layers add sprites to the four batches, which are drawn in the order given. Fog lies under `signs` only."""

    world: World
    camera: Camera
    blend: float = 1.0
    viewer: int | None = None
    highlights: Highlights = field(default_factory=Highlights)
    allowance: Allowance = field(default_factory=Allowance)
    flat: Batch = field(default_factory=Batch)
    standing: Batch = field(default_factory=Batch)
    airborne: Batch = field(default_factory=Batch)
    signs: Batch = field(default_factory=Batch)

    def __post_init__(self) -> None:
        self.zoom, self.tick = self.camera.zoom, self.world.state.tick
        self.now = int((self.tick + self.blend) * TICK_MS)
        """Game time in milliseconds."""
        self.selected = self.world.rows_of(np.fromiter(self.highlights.troops, np.int64))
        self._bounds = self.camera.bounds()

    def sprites(self, table: SpriteTable, *columns: Column) -> Sprites:
        return table.look_up(self.zoom, self.allowance, *columns)

    def in_view(self, x: np.ndarray, z: np.ndarray, tiles: float | np.ndarray) -> np.ndarray:
        """Whether each place is within so many tiles of the viewport."""
        (left, top, right, bottom), margin = self._bounds, tiles * TILE
        return (x > left - margin) & (x < right + margin) & (z > top - margin) & (z < bottom + margin)

    def sees(self, x: np.ndarray, z: np.ndarray) -> np.ndarray:
        return np.ones(len(x), bool) if self.viewer is None else fog.sees(self.world.state, self.viewer, x, z)

    def has_explored(self, x: np.ndarray, z: np.ndarray) -> np.ndarray:
        return np.ones(len(x), bool) if self.viewer is None else fog.has_explored(self.world.state, self.viewer, x, z)

    def is_friend(self, side: np.ndarray) -> np.ndarray:
        """Everyone is, to a viewer with no fog."""
        return np.ones(len(side), bool) if self.viewer is None else side == self.viewer

    def known_troops(self) -> np.ndarray:
        troops = self.world.troops
        return self.sees(troops.x, troops.z) | self.is_friend(troops.side)

    def known_buildings(self) -> tuple[np.ndarray, np.ndarray]:
        """For each building, whether it is in sight, and whose it is believed to be: -1 if not known to stand."""
        buildings = self.world.buildings
        in_sight = self.sees(buildings.x, buildings.z) | self.is_friend(buildings.side)
        owner = np.where(buildings.health > 0, buildings.owner, -1)
        return in_sight, owner if self.viewer is None else np.where(
            in_sight, owner, self.world.state.remembered[self.viewer]
        )
