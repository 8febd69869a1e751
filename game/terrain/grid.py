"""The walkability grid: one code a tile, and tables that say who may stand on which.

Positions are integers, `TILE` to a tile, from the map's corner. A *gait* is a side and a weight,
ready to be added to a code. The grid has blocked padding on its right and below, which negative
indices wrap into, so a step off any edge needs no bounds check.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from game.arrays import filled
from game.content.fields import tile_of
from game.terrain.footprints import Footprint
from game.terrain.ground import Ground, Surface
from game.terrain.shapes import Window

TILE = 256
SHIFT = 8
HALF = TILE // 2
SECTOR = 8
MOST_SIDES = 64

BLOCKED, PROP, FOREST, OPEN = range(4)
PASSAGE, GATEPOST, BUILT = 64, 128, 192
"""Each of these three is added to the owner's side."""

NEARBY = 12
"""Tiles within which `nearby` looks. Beyond them, whoever searches has an index that is quicker."""

MOST_STEPS_AT_ONCE = 200_000

STEP_COST, GATE_COST, WALL_COST = 1, 8, 100
EVEN_PACE = 100
"""The time that a step takes on dry ground, against which a ford's delay is counted."""


HEAVY_GAIT = 256


def gait_of(side: int, heavy: bool) -> int:
    return (side * 2 + heavy) * HEAVY_GAIT


def is_heavy(gait: int) -> bool:
    return bool(gait & HEAVY_GAIT)


def is_open(codes: np.ndarray, heavy: bool) -> np.ndarray:
    """Ground with nothing on it that stops a troop of this weight."""
    return codes == OPEN if heavy else (codes == OPEN) | (codes == FOREST)


def _breach_costs() -> np.ndarray:
    costs = np.zeros((MOST_SIDES, 2, 256), np.int64)
    costs[:, :, OPEN] = costs[:, 0, FOREST] = STEP_COST
    costs[:, :, PASSAGE:BUILT], costs[:, :, BUILT:] = GATE_COST, WALL_COST
    for side in range(MOST_SIDES):
        costs[side, :, PASSAGE + side] = STEP_COST
        costs[side, :, [GATEPOST + side, BUILT + side]] = 0
    return costs.ravel()


BREACH_COST = _breach_costs()
"""What crossing a tile costs a troop that will break hostile buildings; 0 where it cannot."""
PASSABLE = BREACH_COST == STEP_COST
PASSABLE_OR_PROP = PASSABLE | (np.arange(len(PASSABLE)) % 256 == PROP)
"""For charges: a troop slips round a lone tree without a route."""


def to_units(tiles: float) -> int:
    """From a file's coordinate, where a whole number is a tile's centre."""
    return min(round((tiles + 0.5) * TILE), tile_of(tiles) * TILE + TILE - 1)


def to_tiles(units: float) -> float:
    return units / TILE - 0.5


class WalkGrid:
    def __init__(self, ground: Ground, standing_props: np.ndarray) -> None:
        self.ground = ground
        self.width, self.height = ground.width, ground.height
        self.stride, rows = ((side + 1) // SECTOR * SECTOR + SECTOR for side in (self.width, self.height))
        self.cover = ground.cover_counts(standing_props)
        self.codes = np.zeros((rows, self.stride), np.uint8)
        self.flat = self.codes.ravel()
        relief = np.zeros(self.codes.shape, np.int8)
        relief[: self.height, : self.width][ground.surface == Surface.HIGH.value] = 1
        relief[: self.height, : self.width][ground.surface == Surface.BRIDGE.value] = -1
        self.relief = relief.ravel()
        """For each tile: 1 on high ground, and -1 on a bridge."""
        self.ford = np.zeros(len(self.flat), np.int16)
        """For each tile, 0 or one more than its ford's row."""
        self.ford[ground.ford_tiles[:, 1] * self.stride + ground.ford_tiles[:, 0]] = ground.ford_tiles[:, 2] + 1
        self.has_fords = bool(len(ground.ford_tiles))
        self._delays = np.append(0, np.rint(EVEN_PACE / ground.fords[:, 0]) - EVEN_PACE).astype(np.int64)
        self.changes: list[Footprint] = []
        """Every area that has changed, for whoever keeps something derived from the codes."""
        self.clear(Footprint(0, 0, self.width, self.height))

    def tiles_at(self, x: np.ndarray, z: np.ndarray) -> np.ndarray:
        return (z >> SHIFT) * self.stride + (x >> SHIFT)

    def tile_at(self, x: int, z: int) -> int:
        x, z = self.on_map(x, z)
        return (z >> SHIFT) * self.stride + (x >> SHIFT)

    def centre(self, tile: int) -> tuple[int, int]:
        return tile % self.stride * TILE + HALF, tile // self.stride * TILE + HALF

    def centres(self, tiles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return tiles % self.stride * TILE + HALF, tiles // self.stride * TILE + HALF

    def on_map(self, x: int, z: int) -> tuple[int, int]:
        x, z, right, bottom = int(x), int(z), self.width * TILE - 1, self.height * TILE - 1
        if 0 <= x <= right and 0 <= z <= bottom:
            return x, z
        return min(max(x, 0), right), min(max(z, 0), bottom)

    def clipped(self, area: Footprint) -> Footprint:
        left, top = min(max(area.left, 0), self.width), min(max(area.top, 0), self.height)
        return Footprint(left, top, max(min(area.right, self.width), left), max(min(area.bottom, self.height), top))

    def around(self, tile: int, reach: int) -> Footprint:
        z, x = divmod(tile, self.stride)
        return self.clipped(Footprint(x, z, x + 1, z + 1).grown(reach))

    def passable(self, gait: np.ndarray | int, x: np.ndarray, z: np.ndarray) -> np.ndarray:
        return PASSABLE[self.flat[self.tiles_at(x, z)].astype(np.int64) + gait]

    def allows(self, gait: int, tile: int) -> bool:
        return bool(PASSABLE[gait + int(self.flat[tile])])

    def can_stand(self, gait: int, x: int, z: int) -> bool:
        return PASSABLE.item(gait + self.flat.item((z >> SHIFT) * self.stride + (x >> SHIFT)))

    def clear(self, area: Footprint) -> None:
        """Back to bare ground and props."""
        window = self.clipped(area).window
        codes = self.codes[window]
        codes[:] = OPEN
        codes[self.ground.forest[window]] = FOREST
        codes[self.cover[window] > 0] = PROP
        codes[self.ground.surface[window] >= Surface.SLOPE.value] = BLOCKED
        self.changes.append(area)

    def stamp(self, area: Footprint, code: int, within: Footprint) -> None:
        """Lays a building's code over the part of its area that lies in `within`, which was just cleared."""
        both = Footprint(*map(max, area[:2], within[:2]), *map(min, area[2:], within[2:]))
        codes = self.codes[self.clipped(both).window]
        codes[codes != BLOCKED] = code

    def lines_clear(
        self,
        gait: np.ndarray,
        x: np.ndarray,
        z: np.ndarray,
        dx: np.ndarray,
        dz: np.ndarray,
        table: np.ndarray = PASSABLE,
    ) -> np.ndarray:
        """Whether each straight line can be walked. One that shaves a corner counts as blocked."""
        along = _shares(int(np.maximum(abs(dx), abs(dz)).max()) // TILE + 1)

        def judge(gait: np.ndarray, x: np.ndarray, z: np.ndarray, dx: np.ndarray, dz: np.ndarray) -> np.ndarray:
            return self.steps_clear(gait, (along * dx + x).astype(np.int64), (along * dz + z).astype(np.int64), table)

        # In one go, an army of thousands would take half a gigabyte for one order.
        if len(gait) <= (batch := max(MOST_STEPS_AT_ONCE // len(along), 1)):
            return judge(gait, x, z, dx, dz)
        lines = np.broadcast_arrays(gait, x, z, dx, dz)
        return np.concatenate([judge(*(part[at : at + batch] for part in lines)) for at in range(0, len(gait), batch)])

    def steps_clear(self, gait: np.ndarray, x: np.ndarray, z: np.ndarray, table: np.ndarray = PASSABLE) -> np.ndarray:
        """Whether each walk, given as [step, walker] from where it starts, enters and cuts across only open tiles."""
        columns, rows = x >> SHIFT, (z >> SHIFT) * self.stride
        to_column, to_row = columns[1:], rows[1:]
        tiles = np.concatenate([to_row + to_column, to_row + columns[:-1], rows[:-1] + to_column]).ravel()
        codes, clear = self.flat.take(tiles, mode="wrap"), filled(len(gait), True)
        if len(doubtful := (codes != OPEN).nonzero()[0]):
            walkers = doubtful % len(gait)
            clear[walkers[~table[gait[walkers] + codes[doubtful]]]] = False
        return clear

    def delays(self, tiles: np.ndarray) -> np.ndarray:
        """How much longer than `EVEN_PACE` a step on each tile takes."""
        return self._delays[self.ford.take(tiles, mode="wrap")]

    def line_delays(self, x: np.ndarray | int, z: np.ndarray | int, dx: np.ndarray, dz: np.ndarray) -> np.ndarray:
        """What wading adds to each straight line, as the length of dry ground that takes as long."""
        samples = int(max(np.abs(dx).max(), np.abs(dz).max())) // HALF + 1
        along = (np.arange(samples)[:, None] + 0.5) / samples
        tiles = self.tiles_at((along * dx + x).astype(np.int64), (along * dz + z).astype(np.int64))
        return np.asarray(self.delays(tiles).sum(axis=0) * np.sqrt(dx * dx + dz * dz) / (samples * EVEN_PACE))

    def nearby(self, x: int, z: int, accepts: Callable[[Window], np.ndarray]) -> int | None:
        """What `nearest` would find, if that is within `NEARBY`."""
        if (tile := self.nearest(x, z, accepts, NEARBY)) is None:
            return None
        at_x, at_z = self.centre(tile)
        return tile if (at_x - x) ** 2 + (at_z - z) ** 2 <= (NEARBY * TILE) ** 2 else None

    def nearest(self, x: int, z: int, accepts: Callable[[Window], np.ndarray], most: int | None = None) -> int | None:
        """The accepted tile nearest by straight line, searching outward; a tie goes to the first in row order."""
        origin, reach = self.tile_at(x, z), 4
        most = max(self.width, self.height) if most is None else most
        while True:
            reach = min(reach, most)
            area = self.around(origin, reach)
            rows, columns = np.nonzero(accepts(area.window))
            if len(rows):
                dx, dz = (columns + area.left) * TILE + HALF - x, (rows + area.top) * TILE + HALF - z
                gaps = dx * dx + dz * dz
                best = int(gaps.argmin())
                if gaps[best] <= (reach * TILE) ** 2 or reach == most:
                    return int((rows[best] + area.top) * self.stride + columns[best] + area.left)
            elif reach == most:
                return None
            reach *= 3


@cache
def _shares(steps: int) -> np.ndarray:
    """From 0 to 1, as a column."""
    return np.arange(steps + 1)[:, None] / steps
