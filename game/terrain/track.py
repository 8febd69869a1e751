"""A convoy's route, measured in the simulation's units."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, pairwise
from math import isqrt
from typing import NamedTuple

import numpy as np

from game.content.scenario import Scenario
from game.terrain.grid import HALF, SHIFT, TILE, to_units


class Spot(NamedTuple):
    """A place on a track, and its direction there as a step of one tile."""

    x: int
    z: int
    dx: int
    dz: int


class Track:
    def __init__(self, points: list[tuple[int, int]]) -> None:
        self.points = points
        steps = (isqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2) for a, b in pairwise(points))
        self.marks = list(accumulate(steps, initial=0))
        """How far along each point lies."""
        self.length = self.marks[-1]

    def at(self, distance: int) -> Spot:
        """Held to the track's two ends."""
        distance = min(max(distance, 0), self.length)
        # The piece that holds it, passing over any of no length.
        piece = min(bisect_right(self.marks, min(distance, max(self.length - 1, 0))), len(self.marks) - 1) - 1
        (x, z), (to_x, to_z) = self.points[piece : piece + 2]
        gone, whole = distance - self.marks[piece], max(self.marks[piece + 1] - self.marks[piece], 1)
        dx, dz = to_x - x, to_z - z
        return Spot(x + dx * gone // whole, z + dz * gone // whole, dx * TILE // whole, dz * TILE // whole)

    def tiles(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each piece, the x and z of the tiles that it crosses, in order."""
        for (start, end), (begins, ends) in zip(pairwise(self.points), pairwise(self.marks), strict=True):
            steps = (ends - begins) // HALF + 1
            x, z = (a + (b - a) * np.arange(steps + 1) // steps for a, b in zip(start, end, strict=True))
            yield x >> SHIFT, z >> SHIFT


@lru_cache(4)
def track_of(scenario: Scenario) -> Track:
    """Of a mission that has a convoy. A point off the map is brought to its edge."""
    assert scenario.mission and scenario.mission.convoy
    right, bottom = scenario.map.width - 1, scenario.map.height - 1
    return Track(
        [
            (to_units(min(max(stop.x, 0), right)), to_units(min(max(stop.z, 0), bottom)))
            for stop in scenario.mission.convoy.route
        ]
    )
