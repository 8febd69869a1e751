"""Finds ground for a building, with a street all round it so that nothing is ever walled in."""

import numpy as np
from scipy import ndimage

from game.ai.outlook import Outlook, Spot, towards
from game.ai.postings import front
from game.content.rules import BUILDINGS
from game.sim.fog import has_explored
from game.sim.stats import units
from game.terrain.grid import HALF, OPEN, TILE

LAYOUTS = ((24, 2), (48, 1))
"""How far from the barracks to look, and the width of the streets: roomy first, then cramped."""


def find_site(view: Outlook, name: str) -> Spot | None:
    return next(filter(None, (_site_within(view, name, radius, street) for radius, street in LAYOUTS)), None)


def _site_within(view: Outlook, name: str, radius: int, street: int) -> Spot | None:
    """Towers go towards the enemy, and all else behind the barracks."""
    world, grid, kind = view.world, view.world.grid, BUILDINGS[name]
    builder = view.nearest(view.builders, view.home)
    centre = view.home if len(view.barracks) else view.troop_at(builder)
    area = grid.around(grid.tile_at(*centre), radius)
    network = world.router.atlas.network(int(world.troops.gait[builder]))
    free = (grid.codes[area.window] == OPEN) & ~world.ground.kept_open[area.window]
    free &= network.pieces_in(area.window) == network.pieces_at(grid.tile_at(*view.troop_at(builder)))
    for building in world.buildings_in(area).tolist():
        left, top, right, bottom = world.footprint(building)
        free[max(top - area.top, 0) : bottom - area.top, max(left - area.left, 0) : right - area.left] = False
    across, down = (side + 2 * street * (not kind.walkable) for side in kind.size)
    off_the_road = ndimage.minimum_filter(~world.ground.road[area.window], kind.size[::-1])
    rows, columns = np.nonzero(ndimage.minimum_filter(free, (down, across), mode="constant") & off_the_road)
    # An even side is centred on a tile's corner, an odd one on its middle.
    x, z = (columns + area.left) * TILE + across % 2 * HALF, (rows + area.top) * TILE + down % 2 * HALF
    known = has_explored(world.state, view.side, x, z)
    if not known.any():
        return None
    x, z = x[known], z[known]
    best_x, best_z = towards(centre, front(view), units(7 if kind.damage else -6))
    best = ((x - best_x) ** 2 + (z - best_z) ** 2).argmin()
    return int(x[best]), int(z[best])
