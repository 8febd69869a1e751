"""Finds each undead zone a place for its shrine, and the places round it where the dead rise."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from game.content.maps import Zone
from game.content.missions import AiSetup
from game.forces.plan import ForcePlan
from game.sim.economy.structures import add_buildings
from game.sim.world import World
from game.terrain.footprints import Footprint, footprint
from game.terrain.grid import HALF, NEARBY, TILE, WalkGrid, is_open, to_units
from game.terrain.row_index import RowIndex
from game.terrain.shapes import Window

SHRINE_WITHIN = 8


def undead_slot(world: World, zone: Zone) -> int:
    return next(
        slot for slot, owner in enumerate(world.state.owners) if owner.control == "undead" and owner.id == zone.owner_id
    )


def _points_in_use(plan: ForcePlan) -> Iterator[tuple[float, float]]:
    """Wherever the files have troops appear."""
    yield from (thing.position for thing in plan.scenario.map.things)
    for setup in plan.scenario.mission.setups.values() if plan.scenario.mission else ():
        yield from ((group.position.x, group.position.z) for group in setup.starting_units if group.position)
        for wave in setup.waves if isinstance(setup, AiSetup) else ():
            yield from ((entry.x, entry.z) for entry in wave.entries)


def raise_shrines(world: World, plan: ForcePlan) -> None:
    """Each goes on or near its zone's centre with open ground all round it, so that it shuts no way and moves no troop.

    Where there is no such room it is set into the ground, and troops walk over it.
    """
    grid, zones = world.grid, plan.scenario.map.undead_zones
    if not zones:
        return
    ground, in_use = is_open(grid.codes, heavy=False), np.zeros(grid.codes.shape, bool)
    in_use.ravel()[[grid.tile_at(to_units(x), to_units(z)) for x, z in _points_in_use(plan)]] = True
    sites = _ShrineSites(grid, ground, in_use, max(world.rules.shrine.size))
    for zone in zones:
        x, z = to_units(zone.x), to_units(zone.z)
        tile = sites.nearest(x, z, max(round(zone.radius), SHRINE_WITHIN))
        row, column = divmod(grid.tile_at(x + TILE, z + TILE) if tile is None else tile, grid.stride)
        area = grid.clipped(footprint(world.rules.shrine, column, row))
        sites.close(area.grown(3))
        shrine = add_buildings(world, world.rules.shrine.index, undead_slot(world, zone), [area])
        world.buildings.warded[shrine], world.buildings.sunken[shrine] = 1, tile is None
        off_centre = np.sqrt((world.buildings.x[shrine] - x) ** 2 + (world.buildings.z[shrine] - z) ** 2)
        world.buildings.haunts[shrine] = np.minimum(off_centre + zone.radius * TILE, 2**30)
        world.restamp(area)


def graves(world: World, zone: Zone, shrine: int) -> list[tuple[int, int]]:
    """The tiles round a shrine that stands on its zone's centre, in opposite pairs. Otherwise that centre alone.

    Zones that are each other's twins by a half turn get twin graves, so that no seat always meets the bows first.
    """
    grid, x, z = world.grid, to_units(zone.x), to_units(zone.z)
    area, middle = world.footprint(shrine), (world.buildings.x.item(shrine), world.buildings.z.item(shrine))
    if world.buildings.sunken[shrine] or not area.covers(x // TILE, z // TILE):
        return [(x, z)]
    outer = area.grown(1)
    rim = [
        (column * TILE + HALF, row * TILE + HALF)
        for row in range(outer.top, outer.bottom)
        for column in range(outer.left, outer.right)
        if not area.covers(column, row)
    ]
    if (middle[1], middle[0]) > (grid.height * HALF, grid.width * HALF):
        rim.reverse()
    pairs = list(zip(rim, reversed(rim), strict=True))[: len(rim) // 2]
    pairs.sort(key=lambda pair: -abs(pair[0][0] - middle[0]) - abs(pair[0][1] - middle[1]))
    return [grave for pair in pairs for grave in pair]


class _ShrineSites:
    """A site is a shrine's middle tile, or the south-east one of its middle four."""

    def __init__(self, grid: WalkGrid, ground: np.ndarray, in_use: np.ndarray, side: int) -> None:
        self._grid = grid
        self._fits = ndimage.minimum_filter(ground, side + 2, mode="constant") & ~ndimage.maximum_filter(in_use, side)
        self._shores, count = ndimage.label(ground)
        self._has_site = np.zeros(count + 1, bool)
        self._has_site[self._shores[self._fits]] = True
        self._index: tuple[int, RowIndex] | None = None

    def nearest(self, x: int, z: int, most: int) -> int | None:
        """On the same shore as (x, z), if that is on one."""
        grid, shore = self._grid, int(self._shores.flat[self._grid.tile_at(x, z)])
        x, z = x + HALF, z + HALF
        if shore and not self._has_site[shore]:
            return None
        if most <= 10 * NEARBY:
            return grid.nearest(x, z, lambda window: self._on(shore, window), most)
        if (tile := grid.nearby(x, z, lambda window: self._on(shore, window))) is not None:
            return tile
        if self._index is None or self._index[0] != shore:
            self._index = shore, RowIndex(self._on(shore, np.s_[:, :]))
        return self._index[1].nearest(x, z, grid.around(grid.tile_at(x, z), most))

    def close(self, area: Footprint) -> None:
        self._fits[area.window] = False
        if self._index:
            (shore, index), rows = self._index, area.window[0]
            index.redo(rows, self._on(shore, (rows, slice(None))))

    def _on(self, shore: int, window: Window) -> np.ndarray:
        return self._fits[window] & (self._shores[window] == shore) if shore else self._fits[window]
