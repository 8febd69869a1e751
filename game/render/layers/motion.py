"""What the picture remembers of each troop between ticks. The simulation keeps none of it."""

import numpy as np

from game.render.art.formations import FULL_STRENGTH
from game.sim.bearings import CIRCLE
from game.sim.state import LONG_AGO
from game.sim.table import Column, Table, column
from game.sim.view import View
from game.terrain.grid import TILE

_EASTWARD = np.cos(np.arange(CIRCLE) * 2 * np.pi / CIRCLE)
CLEAR_TURN = 0.15
WALKING_STEP = 12
LEAP = 3 * TILE
"""A troop that moves further in one tick was placed there, and does not glide."""


class Motion(Table):
    """Its rows match those of `view.troops` after every `follow`."""

    id: Column
    x: Column
    z: Column
    from_x: Column
    from_z: Column
    faces_left: Column
    strength: Column  # quarters of its health
    walked_at: Column = column(LONG_AGO)
    risen_at: Column = column(LONG_AGO)

    def match_rows(self, view: View) -> None:
        """Drops those that have died or gone out of sight, and adds those that have come."""
        troops = view.troops
        if len(self) == len(troops) and np.array_equal(self.id, troops.id):
            return
        self.keep(np.isin(self.id, troops.id, kind="table"))
        new = ~np.isin(troops.id, self.id, kind="table")
        x, z = troops.x[new], troops.z[new]
        faces_left, strength = _EASTWARD[troops.facing[new]] < 0, _strength(view)[new]
        self.append(len(x), id=troops.id[new], x=x, z=z, from_x=x, from_z=z, faces_left=faces_left, strength=strength)
        self.data[:] = self.data[:, self.id.argsort(kind="stable")]

    def follow(self, view: View, risen: list[int]) -> np.ndarray:
        """Catches up with one tick. Returns the rows of the squads that have just thinned."""
        self.match_rows(view)
        troops, tick = view.troops, view.tick
        distance = np.abs(troops.x - self.x) + np.abs(troops.z - self.z)
        leapt = distance > LEAP
        self.from_x[:], self.from_z[:] = np.where(leapt, troops.x, self.x), np.where(leapt, troops.z, self.z)
        self.x[:], self.z[:] = troops.x, troops.z
        self.walked_at[distance >= WALKING_STEP] = tick
        heading = np.where(troops.worked > 0, (troops.aim_x - troops.x) / TILE, _EASTWARD[troops.facing])
        # Figures look only left or right, and must not flicker in a squad that faces nearly north or south.
        np.copyto(self.faces_left, heading < 0, where=np.abs(heading) >= CLEAR_TURN)
        if risen:
            self.risen_at[view.rows_of(risen)] = tick
        strength = _strength(view)
        thinned = np.flatnonzero(strength < self.strength)
        self.strength[:] = strength
        return thinned

    def places(self, rows: np.ndarray, blend: float) -> tuple[np.ndarray, np.ndarray]:
        from_x, from_z = self.from_x[rows], self.from_z[rows]
        return from_x + (self.x[rows] - from_x) * blend, from_z + (self.z[rows] - from_z) * blend


def _strength(view: View) -> np.ndarray:
    return np.clip(-(-view.troops.health * FULL_STRENGTH // view.troops.max_health), 1, FULL_STRENGTH)
