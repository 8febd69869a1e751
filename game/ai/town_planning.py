"""Finds ground for a building, with a street all round it so that nothing is ever walled in."""

import numpy as np
from scipy import ndimage

from game.ai.outlook import Outlook, Spot, towards
from game.ai.positioning import front
from game.rules.types import BuildingType
from game.sim.units import units
from game.terrain.grid import HALF, TILE

LAYOUTS = ((24, 2), (48, 1))
"""How far from the camp to look, and the width of the streets: roomy first, then cramped."""


def find_site(outlook: Outlook, kind: BuildingType) -> Spot | None:
    return next(filter(None, (_site_within(outlook, kind, radius, street) for radius, street in LAYOUTS)), None)


def _site_within(outlook: Outlook, kind: BuildingType, radius: int, street: int) -> Spot | None:
    """Towers go towards the enemy, and all else behind the camp."""
    view = outlook.view
    builder = outlook.nearest(outlook.builders, outlook.home)
    centre = outlook.home if len(outlook.camps) else outlook.troop_at(builder)
    area = view.ways.around(centre, radius)
    free = view.ways.open_ground(area, int(view.troops.gait[builder]), outlook.troop_at(builder))
    free &= ~view.ground.kept_open[area.window]
    for building in view.buildings_in(area).tolist():
        left, top, right, bottom = view.footprint(building)
        free[max(top - area.top, 0) : bottom - area.top, max(left - area.left, 0) : right - area.left] = False
    across, down = (side + 2 * street * (not kind.walkable) for side in kind.size)
    off_the_road = ndimage.minimum_filter(~view.ground.road[area.window], kind.size[::-1])
    rows, columns = np.nonzero(ndimage.minimum_filter(free, (down, across), mode="constant") & off_the_road)
    # An even side is centred on a tile's corner, an odd one on its middle.
    x, z = (columns + area.left) * TILE + across % 2 * HALF, (rows + area.top) * TILE + down % 2 * HALF
    known = outlook.view.has_explored(x, z)
    if not known.any():
        return None
    x, z = x[known], z[known]
    best_x, best_z = towards(centre, front(outlook), units(7 if kind.damage else -6))
    best = ((x - best_x) ** 2 + (z - best_z) ** 2).argmin()
    return int(x[best]), int(z[best])
