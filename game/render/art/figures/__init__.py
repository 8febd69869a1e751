"""Troops as small solid puppets, drawn in any pose, from any side and at any size.

`looks` lists each drawing's kit, from the parts in `arms`, `headgear`, `dress`, `stable` and `engines`. `man` and
`beasts` pose it, `clouds` covers its `shapes` with points, and `raster` lights those and turns them into pixels.
"""

from game.render.art.figures.poses import FRAME_COUNTS
from game.render.art.figures.raster import FACINGS, UNITS_PER_TILE
from game.render.art.figures.studio import Figures, Stance

__all__ = ["FACINGS", "FRAME_COUNTS", "UNITS_PER_TILE", "Figures", "Stance"]
