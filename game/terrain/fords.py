"""Which water a map's fords open."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.content.features import MOST_FORD_BENDS, River, Wading
from game.content.maps import MapFile
from game.terrain.shapes import Patch, ellipse, stroke

BEYOND_THE_BANK = 1.5


class Crossing(NamedTuple):
    river: River
    course: np.ndarray
    """The river's middle line through the ford: a row a point, x and z."""


def shallows(battlefield: MapFile) -> Iterator[tuple[Wading, Iterator[Patch]]]:
    """Each ford's figures, and where it opens water. Whole rivers come first, so that a stretch can differ."""
    shape = battlefield.height, battlefield.width
    for river in battlefield.rivers:
        if river.ford:
            yield river.ford, _whole(shape, river)
    for ford, crossing in zip(battlefield.crossings, crossings(battlefield), strict=True):
        if crossing:
            yield ford, _stretch(shape, crossing)


def crossings(battlefield: MapFile) -> Iterator[Crossing | None]:
    """For each of the map's `crossings`; None for one that is on no river."""
    rivers = battlefield.rivers if battlefield.crossings else ()
    rows = [(*a, *b, number, river.reach) for number, river in enumerate(rivers) for a, b in river.pieces]
    x, z, end_x, end_z, owner, reach = np.array(rows, float).reshape(-1, 6).T
    flow_x, flow_z = end_x - x, end_z - z
    squared = flow_x * flow_x + flow_z * flow_z
    lengths = np.sqrt(squared)
    for ford in battlefield.crossings:
        to_x, to_z = ford.middle[0] - x, ford.middle[1] - z
        along = np.clip((to_x * flow_x + to_z * flow_z) / np.maximum(squared, 1e-12), 0, 1)
        gap = np.sqrt((along * flow_x - to_x) ** 2 + (along * flow_z - to_z) ** 2)
        if not len(near := np.flatnonzero(gap <= reach + BEYOND_THE_BANK)):
            yield None
            continue
        at = near[gap[near].argmin()]
        own = np.flatnonzero(owner == owner[at])
        run = np.append(0, lengths[own].cumsum())
        middle = run[at - own[0]] + along[at] * lengths[at]
        first, last = middle - ford.stretch / 2, middle + ford.stretch / 2
        corners = [np.append(a[own], b[own[-1]]) for a, b in ((x, end_x), (z, end_z))]
        if rivers[int(owner[at])].is_moat:
            # A lap before and a lap after, so that a ford can lie across the corner where the ring closes.
            run = np.concatenate([run[:-1] - run[-1], run, run[1:] + run[-1]])
            corners = [np.concatenate([axis[:-1], axis, axis[1:]]) for axis in corners]
        bends = run[(run > first) & (run < last)]
        marks = np.concatenate([[first], bends[:: len(bends) // MOST_FORD_BENDS + 1], [last]])
        course = [np.interp(marks, run, axis) for axis in corners]
        yield Crossing(rivers[int(owner[at])], np.stack(course, axis=1))


def _whole(shape: tuple[int, int], river: River) -> Iterator[Patch]:
    return (stroke(shape, start, end, river.reach) for start, end in river.pieces)


def _stretch(shape: tuple[int, int], crossing: Crossing) -> Iterator[Patch]:
    """It follows the river's bends, and is cut off square at both ends."""
    course, reach = crossing.course, crossing.river.reach + BEYOND_THE_BANK
    low, high = course.min(axis=0), course.max(axis=0)
    (middle_x, middle_z), radius = (low + high) / 2, (high - low).max() / 2 + reach
    window, _ = ellipse(shape, middle_x, middle_z, radius, radius)
    z, x = np.ogrid[window]
    nearest = np.full((z.size, x.size), np.inf)
    within = np.zeros(nearest.shape, bool)
    for piece, ((from_x, from_z), (to_x, to_z)) in enumerate(pairwise(course.tolist())):
        dx, dz = to_x - from_x, to_z - from_z
        # Rounded, so that a tile on the very edge is treated alike at both ends.
        along = (((x - from_x) * dx + (z - from_z) * dz) / max(dx * dx + dz * dz, 1e-12)).round(9)
        gap = (x - from_x - along.clip(0, 1) * dx) ** 2 + (z - from_z - along.clip(0, 1) * dz) ** 2
        past_an_end = (along < 0) & (piece == 0) | (along > 1) & (piece == len(course) - 2)
        within = np.where(gap < nearest, ~past_an_end, within)
        nearest = np.minimum(nearest, gap)
    yield window, within & (nearest <= reach * reach)
