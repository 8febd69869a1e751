"""The solids that figures are modelled from. Each is a stack of rings along an axis."""

import math
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.render.art.figures.paints import Paint
from game.render.art.figures.space import ORIGIN, Frame, Point, moved

Ring = tuple[float, ...]
"""Its height along the axis, its half depth, and optionally its half width and how far forward it is set."""
Mark = tuple[Paint, Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]]
"""A paint, and at which x, y and z of the piece it covers the shape's own. `Paint.CLEAR` cuts a hole."""

UP: Point = (0, 0, 1)
FORWARD: Point = (1, 0, 0)
"""Along this axis a ring's depth is upright, and it is set downwards."""
_ROUND = tuple((-math.cos(step * math.pi / 8), math.sin(step * math.pi / 8)) for step in range(9))


class Shape(NamedTuple):
    paint: Paint
    rings: tuple[Ring, ...]
    at: Point = ORIGIN
    axis: Point = UP
    marks: tuple[Mark, ...] = ()
    square: bool = False
    arc: tuple[float, float] = (0, 360)
    """The part of each ring that exists, in degrees to the left of forward."""
    lining: Paint | None = None
    """The paint inside a shape that is open, such as a cloak."""
    folds: int = 0

    def marked(self, *marks: Mark) -> "Shape":
        return self._replace(marks=self.marks + marks)


class Flat(NamedTuple):
    """A shield or a bow would vanish edge on, so it is turned to show at least `degrees` of its face."""

    normal: int
    """Which axis stands out of the face: 0 for x, 1 for y."""
    degrees: float


class Piece:
    """Shapes that move as one. Its points are cached by its identity, so make each piece once."""

    def __init__(self, *shapes: Shape, flat: Flat | None = None) -> None:
        self.shapes, self.flat = shapes, flat

    @cached_property
    def area(self) -> float:
        """Roughly."""
        return sum(
            math.pi * (low[1] + high[1]) * math.dist(low[:2], high[:2])
            for shape in self.shapes
            for low, high in pairwise(shape.rings)
        )


Posed = list[tuple[Piece, Frame]]


def within(outer: Frame, posed: Posed) -> Posed:
    return [(piece, outer.dot(place)) for piece, place in posed]


def ball(paint: Paint, at: Point, depth: float, width: float = 0, height: float = 0, axis: Point = UP) -> Shape:
    """An egg with these half sizes, or a sphere."""
    width, height = width or depth, height or depth
    return Shape(paint, tuple((up * height, out * depth, out * width) for up, out in _ROUND), at, axis)


def rod(paint: Paint, start: Point, end: Point, radius: float, end_radius: float = 0) -> Shape:
    """A limb or a pole, with rounded ends."""
    length, last = math.dist(start, end), end_radius or radius
    rings = (-radius, 0), (-radius * 0.65, radius * 0.75), (0, radius), (length, last)
    cap = (length + last * 0.65, last * 0.75), (length + last, 0)
    return Shape(paint, rings + cap, start, _towards(start, end))


def bent(paint: Paint, *knots: tuple[float, float, float, float]) -> tuple[Shape, ...]:
    """Rods through each x, y, z and radius in turn."""
    return tuple(rod(paint, start[:3], end[:3], start[3], end[3]) for start, end in pairwise(knots))


def beam(paint: Paint, start: Point, end: Point, depth: float, width: float = 0) -> Shape:
    """A box with these half sizes across its length."""
    return drum(paint, start, end, depth, width)._replace(square=True)


def drum(paint: Paint, start: Point, end: Point, depth: float, width: float = 0) -> Shape:
    """A cylinder with flat ends."""
    length, width = math.dist(start, end), width or depth
    rings = (0, 0, 0), (0, depth, width), (length, depth, width), (length, 0, 0)
    return Shape(paint, rings, start, _towards(start, end))


def paired(*shapes: Shape) -> tuple[Shape, ...]:
    """Each shape on the left and on the right."""
    return shapes + tuple(shape._replace(at=_across(shape.at), axis=_across(shape.axis)) for shape in shapes)


def band(paint: Paint, low: float, high: float) -> Mark:
    return paint, lambda x, y, z: (z >= low) & (z <= high)


def _across(point: Point) -> Point:
    return point[0], -point[1], point[2]


def _towards(start: Point, end: Point) -> Point:
    return moved(end, (-start[0], -start[1], -start[2]))
