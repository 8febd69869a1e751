"""Which ground a new building would cut off."""

import numpy as np
from scipy import ndimage

from game.sim.world import World
from game.terrain.footprints import Footprint
from game.terrain.grid import PASSABLE


def cut_off_by(world: World, site: int, row: int) -> np.ndarray | None:
    """A mask of the grid: where this builder would be shut in once the site stands. None if it divides nothing."""
    grid, area, gait = world.grid, world.footprint(site), int(world.troops.gait[row])
    kind = world.rules.building_types[world.buildings.kind[site]]
    if kind.walkable:
        return None
    before = PASSABLE[gait : gait + 256][grid.codes]
    after = before.copy()
    after[area.window] = False
    if kind.passage:
        after[area.passage(kind.passage).window] = True
    round_it = area.grown(1).window
    if ndimage.label(after[round_it])[1] < 2:
        return None
    pieces, _ = ndimage.label(after)
    was_joined, _ = ndimage.label(before)
    own = was_joined.flat[grid.tile_at(world.troops.x[row], world.troops.z[row])]
    parts = np.unique(pieces[round_it][after[round_it] & (was_joined[round_it] == own)])
    if len(parts) < 2:
        return None
    sizes = np.bincount(pieces.ravel())[parts]
    roomy = sizes >= world.tuning.shut_in_below
    free = roomy & _by_a_camp(world, int(world.troops.owner[row]), pieces, parts)
    if not free.any():
        free = (sizes == sizes.max()) | roomy & (4 * sizes >= sizes.max())
    return np.isin(pieces, parts[~free])


def _by_a_camp(world: World, slot: int, pieces: np.ndarray, parts: np.ndarray) -> np.ndarray:
    yards: list[Footprint] = [world.footprint(camp).grown(1) for camp in world.owned(slot, world.stats.camp).tolist()]
    return np.isin(parts, [piece for yard in yards for piece in np.unique(pieces[yard.window]).tolist()])
