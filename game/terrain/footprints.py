"""The tiles that a building stands on."""

from math import ceil
from typing import NamedTuple

from game.content.fields import tile_of
from game.content.maps import Spawn
from game.rules.types import BuildingType


class Footprint(NamedTuple):
    """Tiles from `left` and `top` up to, but not including, `right` and `bottom`."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def window(self) -> tuple[slice, slice]:
        return slice(max(self.top, 0), max(self.bottom, 0)), slice(max(self.left, 0), max(self.right, 0))

    def covers(self, column: int, row: int) -> bool:
        return self.left <= column < self.right and self.top <= row < self.bottom

    def grown(self, margin: int) -> "Footprint":
        return Footprint(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def passage(self, width: int) -> "Footprint":
        """The middle of the longer side."""
        across, down = self.right - self.left, self.bottom - self.top
        x, z = ((across - width) // 2, 0) if across > down else (0, (down - width) // 2)
        return Footprint(self.left + x, self.top + z, self.right - x, self.bottom - z)


def is_turned(rotation: float) -> bool:
    return 45 <= rotation % 180 < 135


def footprint(kind: BuildingType, x: float, z: float, turned: bool = False) -> Footprint:
    across, down = kind.size[:: -1 if turned else 1]
    left, top = ceil(x - across / 2), ceil(z - down / 2)
    return Footprint(left, top, left + across, top + down)


def wall_pieces(start: tuple[float, float], end: tuple[float, float], width: int, height: int) -> list[tuple[int, int]]:
    """The centres of a run of wall on a map of this size: every second tile along the longer axis."""
    x, z, end_x, end_z = (2 * tile_of(value / 2) for value in (*start, *end))
    if abs(end_x - x) >= abs(end_z - z):
        pieces = [(along, z) for along in range(max(min(x, end_x), 0), min(max(x, end_x), width) + 1, 2)]
    else:
        pieces = [(x, along) for along in range(max(min(z, end_z), 0), min(max(z, end_z), height) + 1, 2)]
    return [(x, z) for x, z in pieces if 0 <= x <= width and 0 <= z <= height]


def footprints_of(building: Spawn, kind: BuildingType, width: int, height: int) -> list[Footprint]:
    if building.is_wall_run and building.start and building.end:
        ends = (building.start.x, building.start.z), (building.end.x, building.end.z)
        return [footprint(kind, x, z) for x, z in wall_pieces(*ends, width, height)]
    return [footprint(kind, *building.position, is_turned(building.rotation))]
