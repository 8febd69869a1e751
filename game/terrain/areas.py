"""A region, in the simulation's units."""

from dataclasses import dataclass

import numpy as np

from game.content.regions import Region
from game.terrain.grid import TILE, to_units


@dataclass(frozen=True)
class Area:
    x: int
    z: int
    half_width: int
    half_depth: int
    round: bool

    @classmethod
    def of(cls, region: Region) -> "Area":
        half_width, half_depth = (round(half * TILE) for half in region.half_size)
        return cls(to_units(region.x), to_units(region.z), half_width, half_depth, not region.is_rectangle)

    def holds(self, x: np.ndarray, z: np.ndarray, margin: int = 0) -> np.ndarray:
        dx, dz = x - self.x, z - self.z
        if self.round:
            return dx * dx + dz * dz <= (self.half_width + margin) ** 2
        return (abs(dx) <= self.half_width + margin) & (abs(dz) <= self.half_depth + margin)
