"""The roads between neighbours, and to the middle."""

from typing import NamedTuple

from game.editing.generating.plane import Course, bearing, curve, length, towards, unit
from game.editing.generating.sketch import Sketch

ROAD_START = 4
"""From the middle of a camp."""


class Roadwork(NamedTuple):
    """The manner of all a map's roads."""

    trunk: float
    """How far from its camp a road forks. The branches share the stretch before that."""
    swerve: float
    """Degrees by which that stretch misses the middle."""
    bend: float

    def fork(self, camp: complex) -> complex:
        return camp + unit(-camp) * towards(self.swerve) * max(self.trunk, ROAD_START)


def lay_trunk(sketch: Sketch, work: Roadwork, camp: complex) -> None:
    if work.trunk > ROAD_START:
        sketch.road([camp + unit(-camp) * ROAD_START, work.fork(camp)], 3)


def over_border(sketch: Sketch, forks: tuple[complex, complex], gate: complex, across: complex, alike: bool) -> Course:
    """It meets the border squarely. `across` points to the second fork's side."""
    dice = sketch.dice
    legs: list[list[complex]] = []
    pieces = min(max(round(length(forks[0] - forks[1]) / 14), 3), 6)
    for fork, side in zip(forks, (-across, across), strict=True):
        if not (alike and legs):
            reach, sway = dice.between(0.3, 0.55), dice.spread(0.11)
        leg = curve(fork, gate + side * length(fork - gate) * reach, gate, pieces)
        aside = unit(gate + fork) * length(gate - fork) * sway
        legs.append([point + aside * _bump(step / (pieces - 1)) for step, point in enumerate(leg)])
    return legs[0] + legs[1][-2::-1]


def _bump(share: float) -> float:
    return max(4 * share * (1 - share), 0)


def to_middle(sketch: Sketch, work: Roadwork, camp: complex, short_by: float) -> int:
    """Returns the bearing from which it arrives."""
    fork = work.fork(camp)
    pull = fork * complex(0.6, work.bend)
    end = unit(pull) * short_by
    sketch.road(curve(fork, pull, end, 4 if length(fork - end) > 20 else 2))
    return bearing(pull)
