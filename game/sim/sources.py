"""Where wood, stone and iron can be gathered: props, which run out, and forest edges, which do not."""

import numpy as np

from game.rules.stock import RESOURCES, WOOD
from game.rules.tuning import Tuning
from game.terrain.grid import HALF, TILE
from game.terrain.ground import PROP_YIELDS, Ground
from game.terrain.shapes import surrounded


def starting_loads(ground: Ground, tuning: Tuning) -> np.ndarray:
    """A prop that yields nothing keeps its one load for ever."""
    loads = dict(tuning.loads_in_node)
    return np.array([loads.get(PROP_YIELDS.get(kind, ""), 1) for kind in ground.prop_kind.tolist()], np.int8)


class Sources:
    """Source i is prop i; forest tiles follow the props."""

    def __init__(self, ground: Ground) -> None:
        self.props = len(ground.prop_kind)
        edge = ground.forest & ~surrounded(ground.forest)
        forest_z, forest_x = np.divmod(np.flatnonzero(edge), ground.width)
        prop_x, prop_z = ground.prop_tiles
        self.x = np.concatenate([prop_x, forest_x]) * TILE + HALF
        self.z = np.concatenate([prop_z, forest_z]) * TILE + HALF
        yields = [
            RESOURCES.index(PROP_YIELDS[kind]) if kind in PROP_YIELDS else -1 for kind in ground.prop_kind.tolist()
        ]
        self.resource = np.concatenate([np.array(yields, np.int8), np.full(len(forest_x), WOOD, np.int8)])

    def remains(self, source: int, prop_loads: np.ndarray) -> bool:
        return source >= self.props or bool(prop_loads[source] > 0)

    def near(self, x: int, z: int, reach: int, prop_loads: np.ndarray, resource: int | None = None) -> np.ndarray:
        """Those that remain within reach, nearest first."""
        wanted = self.resource >= 0 if resource is None else self.resource == resource
        wanted[: self.props] &= prop_loads > 0
        sources = wanted.nonzero()[0]
        gaps = (self.x[sources] - x) ** 2 + (self.z[sources] - z) ** 2
        close = gaps <= reach * reach
        return sources[close][gaps[close].argsort(kind="stable")]
