"""A map's `terrain` entries, and the line that a shaped hill follows."""

import math
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from game.content.fields import FAR, Bounded, Length, Point, X, Z, tile_of
from game.documents.errors import quoted
from game.documents.keywords import Keyword
from game.documents.model import BULK, LATER, Flag, Held, Model

Spot = tuple[float, float]
Row = tuple[int, int, int]
"""Tiles of a mask: z, then the first and the last x."""

BANDS = ("corridor", "arc", "ring", "elbow", "path")
MOST_POINTS = 5000
MOST_ARC_PIECES = 180
ARC_ERROR = 0.02
"""How far, in tiles, the straight pieces of an arc may stray from it."""

_TYPES = Keyword("terrain", ["flat", "hill", "mountain", "lake/river", "forest"], "It is left out.", "unknown")
_SHAPES = Keyword(
    "shape",
    [
        "ellipse/blob/round/mound/circle/natural",
        "corridor/ridge/wall/capsule",
        "arc/boomerang/crescent/banana/horseshoe",
        "ring/crater/atoll",
        "elbow/corner/l/chevron",
        "path/polyline/spline/custom",
        "mask/cells/painted/freeform",
        "basin",
    ],
    "An ellipse is used.",
    "ellipse",
)
_READ_BY = {
    "thickness": BANDS,
    "arc": ("arc", "ring", "elbow"),
    "arc_start": ("arc", "ring"),
    "points": ("path",),
    "cells": ("mask",),
    "taper": BANDS,
}


def heading(degrees: float) -> Spot:
    """A unit vector, rounded so that no machine's last digit can decide a tile."""
    return round(math.cos(math.radians(degrees)), 9), round(math.sin(math.radians(degrees)), 9)


def _rows(raw: Any) -> tuple[Row, ...]:
    """A mask may list a great many tiles, so no model is made of each."""
    if not isinstance(raw, list | tuple):
        raise ValueError(f"should be a list, […], but is {quoted(raw)}")
    rows = []
    for index, cell in enumerate(raw):
        try:
            parts = (cell["x"], cell["z"]) if isinstance(cell, dict) else cell if isinstance(cell, list) else ()
            numbers = [tile_of(min(max(float(part), -FAR), FAR)) for part in parts]
            z, first, last = (numbers[1], numbers[0], numbers[0]) if len(numbers) == 2 else numbers
        except (KeyError, TypeError, ValueError, OverflowError):
            raise ValueError(f"entry {index} should be [x, z] or [z, x_from, x_to], but is {quoted(cell)}") from None
        rows.append((z, min(first, last), max(first, last)))
    return tuple(rows)


class Entrance(Point):
    LOOKS = ("id", "name", "y")

    radius: Length = 0
    width: Annotated[Length, LATER] = Field(0, description="Twice a radius.")

    def unread_keys(self) -> dict[str, str]:
        return {"width": "radius is given too"} if self.radius and self.width != 2 * self.radius else {}

    @property
    def half_width(self) -> float:
        return self.radius or self.width / 2


class Landform(Model):
    """An ellipse of full size `width` by `depth`, or else of `radius`. A hill may have another shape."""

    LOOKS = ("id", "name", "y")

    type: Annotated[str, _TYPES] = "flat"
    shape: Annotated[str, _SHAPES] = Field(default="ellipse", description="Only a hill can be other than an ellipse.")
    x: X | None = None
    z: Z | None = None
    rotation: Bounded = Field(default=0, description="In degrees, from east towards south.")
    height: Bounded = Field(default=2, description="The higher a hill, the smaller its top, unless it has a crown.")
    width: Length = Field(default=0, description="Its full size, before rotation.")
    depth: Length = Field(default=0, description="Its full size the other way.")
    radius: Length = Field(default=5, description="In place of a width and a depth.")
    entrances: tuple[Entrance, ...] = Field((), max_length=200, description="A ramp runs to each from the top.")
    thickness: Annotated[Length, LATER] = Field(0, description="The full width of a band.")
    arc: Annotated[Annotated[float, Held(5, 360)] | None, LATER] = Field(None, description="Its sweep, or its bend.")
    arc_start: Annotated[Bounded | None, LATER] = None
    points: Annotated[tuple[Point, ...], Field(max_length=MOST_POINTS), LATER] = Field(
        default=(), description="A path's course."
    )
    cells: Annotated[tuple[Row, ...], BeforeValidator(_rows, list[list[int]]), LATER, BULK] = ()
    crown: Annotated[float, Held(0, 1), LATER] = Field(0, description="The top's share of a hill's width.")
    taper: Annotated[Annotated[float, Held(0, 1)] | None, LATER] = Field(
        default=None, description="Narrows a band towards its ends."
    )
    fields: Annotated[Flag, LATER] = Field(False, description="Keeps forest off a flat.")

    @model_validator(mode="after")
    def _has_a_place(self) -> Self:
        if (self.x is None or self.z is None) and self.outline not in ("path", "mask"):
            raise ValueError("needs x and z")
        return self

    def unread_keys(self) -> dict[str, str]:
        if self.type == "unknown":
            return {}  # all of it is left out, and that has been said
        unread = {
            key: f"this {self.type}'s shape is {self.outline!r}"
            for key, shapes in _READ_BY.items()
            if getattr(self, key) and self.outline not in shapes and (key, self.type) != ("taper", "flat")
        }
        if self.outline != self.shape:
            lacks = {"path": "it has no points", "mask": "it has no cells"} if self.type == "hill" else {}
            unread["shape"] = lacks.get(self.shape, f"a {self.type} cannot have it") + "; an ellipse is used"
        if self.type != "hill":
            unread |= dict.fromkeys(("crown", "entrances"), "this is no hill")
        return unread | ({} if self.type == "flat" else {"fields": "this is no flat"})

    @property
    def outline(self) -> str:
        """Its `shape`, if it can have that one."""
        possible = {"basin": self.type == "lake", "path": bool(self.points), "mask": bool(self.cells)}
        fits = possible.get(self.shape, True) and (self.type == "hill" or self.shape == "basin")
        return self.shape if fits else "ellipse"

    @property
    def centre(self) -> Spot:
        return self.x or 0.0, self.z or 0.0

    @property
    def half_axes(self) -> Spot:
        return self.width / 2 or self.radius, self.depth / 2 or self.radius

    @property
    def half_band(self) -> float:
        least = min(self.half_axes)
        half = self.thickness / 2 or least * (1 if self.outline == "corridor" else 0.34)
        return max(half if self.outline == "path" else min(half, least), 1.25)

    @cached_property
    def spine(self) -> list[Spot]:
        """A band's middle line, on the map: two points or more."""
        if self.outline == "path":
            return [(point.x, point.z) for point in self.points] * (2 if len(self.points) == 1 else 1)
        (x, z), (cos, sin) = self.centre, heading(self.rotation)
        return [(x + dx * cos - dz * sin, z + dx * sin + dz * cos) for dx, dz in self._unturned_spine()]

    def _unturned_spine(self) -> list[Spot]:
        a, b = self.half_axes
        p, q = max(a - self.half_band, 0), max(b - self.half_band, 0)
        if self.outline == "corridor":
            return [(0, -q), (0, q)] if b > a else [(-p, 0), (p, 0)]
        if self.outline == "elbow":
            cos, sin = heading(min(max(self.arc or 90, 15), 345))
            return [(p, -q), (-p, -q), (-p + 2 * q * cos, -q + 2 * q * sin)]
        sweep = self.arc or (360 if self.outline == "ring" else 120)
        start = -sweep / 2 if self.arc_start is None else self.arc_start
        halves = math.ceil(math.radians(sweep) * math.sqrt(max(p, q, 1) / (8 * ARC_ERROR)) / 2)
        pieces = min(2 * halves, MOST_ARC_PIECES)
        return [(p * cos, q * sin) for cos, sin in (heading(start + sweep * at / pieces) for at in range(pieces + 1))]

    @cached_property
    def mask_bounds(self) -> tuple[int, int, int, int]:
        """The first and last x of its cells, then the first and last z."""
        z, first, last = zip(*self.cells, strict=True)
        return min(first), max(last), min(z), max(z)
