"""What the picture remembers of each troop between ticks. The simulation keeps none of it."""

from typing import ClassVar

import numpy as np

from game.render.formations import FULL_STRENGTH
from game.sim.state import FIGHTING, LONG_AGO
from game.sim.table import Column, Table
from game.sim.world import World
from game.terrain.grid import TILE

TURNING_STEP = 10
WALKING_STEP = 12
LEAP = 3 * TILE
"""A troop that moves further in one tick was placed there, and does not glide."""


class Motion(Table):
    """Its rows match those of `world.troops` after every `follow`."""

    DEFAULTS: ClassVar = {"risen_at": LONG_AGO, "walked_at": LONG_AGO}

    id: Column
    x: Column
    z: Column
    from_x: Column
    from_z: Column
    faces_left: Column
    strength: Column  # quarters of its health
    walked_at: Column
    risen_at: Column

    def match_rows(self, world: World) -> None:
        """Drops the dead and adds the new. Ids only grow, so the new come last."""
        troops = world.troops
        if len(self) == len(troops) and np.array_equal(self.id, troops.id):
            return
        self.keep(np.isin(self.id, troops.id, kind="table"))
        if not np.array_equal(self.id, troops.id[: len(self)]):
            self.keep(np.zeros(len(self), bool))
        new = slice(len(self), None)
        x, z = troops.x[new], troops.z[new]
        faces_left, strength = x > world.ground.width * TILE // 2, _strength(world)[new]
        self.append(len(x), id=troops.id[new], x=x, z=z, from_x=x, from_z=z, faces_left=faces_left, strength=strength)

    def follow(self, world: World, risen: list[int]) -> np.ndarray:
        """Catches up with one tick. Returns the rows of the squads that have just thinned."""
        self.match_rows(world)
        troops, tick = world.troops, world.state.tick
        step_x = troops.x - self.x
        distance = np.abs(step_x) + np.abs(troops.z - self.z)
        leapt = distance > LEAP
        self.from_x[:], self.from_z[:] = np.where(leapt, troops.x, self.x), np.where(leapt, troops.z, self.z)
        self.x[:], self.z[:] = troops.x, troops.z
        self.walked_at[distance >= WALKING_STEP] = tick
        busy = (troops.stance == FIGHTING) | (troops.worked > 0)
        # A sideways nudge in a column does not turn a squad round.
        heading = np.where(busy, (troops.aim_x - troops.x) // 4, step_x * (4 * np.abs(step_x) > distance))
        np.copyto(self.faces_left, heading < 0, where=np.abs(heading) >= TURNING_STEP)
        if risen:
            self.risen_at[world.rows_of(risen)] = tick
        strength = _strength(world)
        thinned = np.flatnonzero(strength < self.strength)
        self.strength[:] = strength
        return thinned

    def places(self, rows: np.ndarray, blend: float) -> tuple[np.ndarray, np.ndarray]:
        from_x, from_z = self.from_x[rows], self.from_z[rows]
        return from_x + (self.x[rows] - from_x) * blend, from_z + (self.z[rows] - from_z) * blend


def _strength(world: World) -> np.ndarray:
    return np.clip(-(-world.troops.health * FULL_STRENGTH // world.troops.max_health), 1, FULL_STRENGTH)
