"""Geometry. A point is the complex number x + zj, in tiles from the map's middle, so multiplying turns it."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from game.content.landforms import heading

Course = Sequence[complex]


class Oval(NamedTuple):
    centre: complex
    long: float
    short: float
    """Both are half-axes."""
    degrees: float = 0

    @property
    def spine(self) -> Course:
        """The oval lies within `short` of this line."""
        half = towards(self.degrees) * (self.long - self.short)
        return self.centre - half, self.centre + half


def towards(degrees: float) -> complex:
    return complex(*heading(degrees))


def bearing(step: complex) -> int:
    return round(math.degrees(math.atan2(step.imag, step.real)))


def length(step: complex) -> float:
    """`abs` leaves its last digit to the machine's maths library."""
    return math.sqrt(step.real * step.real + step.imag * step.imag)


def unit(step: complex) -> complex:
    return step / length(step) if step else 1


def walk(course: Course, stride: float) -> Iterator[complex]:
    """Points along a course, at most `stride` apart, with both its ends."""
    for start, end in pairwise(course):
        steps = math.ceil(length(end - start) / stride)
        yield from (start + (end - start) * step / steps for step in range(steps))
    yield course[-1]


def curve(start: complex, pull: complex, end: complex, pieces: int) -> list[complex]:
    """A bend that leaves `start` heading for `pull`, and reaches `end` as if from there."""
    shares = (step / pieces for step in range(pieces + 1))
    return [start * (1 - t) * (1 - t) + pull * 2 * t * (1 - t) + end * t * t for t in shares]


def meetings(course: Course, other: Course) -> Iterator[tuple[complex, complex, float]]:
    """Where two courses cross, the first one's direction there, and how squarely: 1 at a right angle."""
    for start, end in pairwise(course):
        for other_start, other_end in pairwise(other):
            flow, way, gap = end - start, other_end - other_start, other_start - start
            if skew := _cross(flow, way):
                along, other_along = round(_cross(gap, way) / skew, 6), round(_cross(gap, flow) / skew, 6)
                if 0 <= along <= 1 and 0 <= other_along <= 1:
                    yield start + flow * along, unit(flow), abs(skew) / length(flow) / length(way)


def _cross(a: complex, b: complex) -> float:
    return a.real * b.imag - a.imag * b.real
