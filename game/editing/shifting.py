"""Moves, turns, reflects and resizes one entry. Only the values that change are written."""

from cmath import phase
from dataclasses import dataclass
from math import ceil, degrees
from typing import Any

from game.content.fields import Frame, tile_of
from game.content.landforms import Landform, Spot, heading
from game.editing.figures import Figure
from game.editing.forms import keys_of
from game.editing.patches import Path, entries_of, number_of, tidy, value_at, with_value, without
from game.editing.work import within, written_spot

LEAST_SIZE = 1
_UNMOVED = 1e-7


@dataclass(frozen=True)
class Shift:
    """North and south change places if it is `flipped`; then the map turns about its corner, and slides."""

    turn: complex = 1
    slide: complex = 0
    flipped: bool = False

    @classmethod
    def about(cls, centre: Spot, angle: float, flipped: bool = False) -> "Shift":
        turned = cls(complex(*heading(angle)), 0, flipped)
        return cls(turned.turn, complex(*centre) - complex(*turned(centre)), flipped)

    def __call__(self, spot: Spot) -> Spot:
        place = complex(spot[0], -spot[1] if self.flipped else spot[1]) * self.turn + self.slide
        return place.real, place.imag

    @property
    def only_slides(self) -> bool:
        return self.turn == 1 and not self.flipped

    @property
    def swaps_axes(self) -> bool:
        return abs(self.turn.imag) > abs(self.turn.real)

    def angle(self, before: float) -> float:
        return tidy(round(degrees(phase(self.turn)) + (-before if self.flipped else before), 3) % 360)


def with_spot(raw: Any, path: Path, before: Spot | None, spot: Spot, frame: Frame) -> Any:
    """An axis on which it has not moved from `before` keeps its spelling."""
    for axis, (name, value) in enumerate(zip("xz", written_spot(frame, spot), strict=True)):
        if before is None or abs(before[axis] - spot[axis]) > _UNMOVED:
            raw = with_value(raw, (*path, name), value)
    return raw


def shifted(figure: Figure, shift: Shift, frame: Frame, rewrite: bool = False) -> Any:
    """The entry, written for `frame`. With `rewrite`, it comes from another."""
    raw = figure.raw
    for path, spot in figure.spots.items():
        place = _shifted_spot(figure, path, shift)
        if path in figure.on_map and not shift.only_slides:
            place = within(frame, place)
        raw = with_spot(raw, path, None if rewrite else spot, place, frame)
    if figure.model is Landform and (cells := _shifted_cells(raw, shift)):
        raw = with_value(raw, ("cells",), cells)
    return raw if shift.only_slides else _turned(figure, raw, shift)


def _shifted_spot(figure: Figure, path: Path, shift: Shift) -> Spot:
    """A building or a wall of even width stands half a tile before the place that is written."""
    spot = figure.spots[path]
    if shift.only_slides:
        return shift(spot)
    if figure.body == "wall":
        x, z = shift((2 * tile_of(spot[0] / 2) - 0.5, 2 * tile_of(spot[1] / 2) - 0.5))
        return tile_of(x + 0.5), tile_of(z + 0.5)
    if figure.body == "building":
        x, z = (round(value, 3) for value in shift(figure.centre))
        return (ceil(x), ceil(z)) if all(value == int(value) for value in spot) else (x, z)
    x, z = shift(spot)
    return round(x, 3), round(z, 3)


def _turned(figure: Figure, raw: Any, shift: Shift) -> Any:
    if figure.body == "building":
        return with_value(raw, ("rotation",), 90 - figure.rotation) if shift.swaps_axes and figure.can_turn else raw
    if figure.can_turn and figure.anchors and not figure.is_box:
        angle = shift.angle(figure.rotation)
        raw = raw if angle == figure.rotation else with_value(raw, ("rotation",), angle)
        if shift.flipped and (start := number_of(value_at(raw, ("arc_start",)))) is not None:
            sweep = number_of(value_at(raw, ("arc",))) or 120
            raw = with_value(raw, ("arc_start",), tidy(-(start + sweep) % 360))
    elif figure.sized_by == ("width", "depth") and shift.swaps_axes:
        width, depth = (value_at(raw, (key,)) for key in figure.sized_by)
        raw = with_value(with_value(raw, ("width",), depth), ("depth",), width)
    return raw


def _shifted_cells(raw: Any, shift: Shift) -> list[Any]:
    """A mask's, as rows. It can be turned only by quarters."""
    from_file = entries_of(value_at(raw, ("cells",)))
    if not from_file or shift == Shift() or shift.turn.real * shift.turn.imag:
        return []
    try:
        rows = Landform.model_validate({"type": "hill", "shape": "mask", "cells": from_file}).cells
    except ValueError:
        return []
    ends = [[tile_of(value) for x in (first, last) for value in shift((x, z))] for z, first, last in rows]
    return [
        [z, min(x, end_x), max(x, end_x)]
        for x, top, end_x, bottom in ends
        for z in range(min(top, bottom), max(top, bottom) + 1)
    ]


def resized(figure: Figure, size: Spot, frame: Frame) -> Any:
    """`size` is what each of its `sized_by` keys should come to in tiles."""
    raw = figure.raw
    for name, tiles in zip(figure.sized_by, size, strict=False):
        is_length = keys_of(figure.model)[name].kind.is_length
        value = max(tiles, LEAST_SIZE) * (frame.world_tile_size or 1) if is_length else max(tiles, 0.2)
        raw = with_value(raw, (name,), tidy(round(value, 3)))
    return without(raw, ("radius",)) if len(figure.sized_by) == 2 else raw


def size_of(figure: Figure, frame: Frame) -> Spot:
    """As `resized` takes it."""
    if figure.half_axes:
        a, b = figure.half_axes
        return (2 * a, 2 * b) if len(figure.sized_by) == 2 else (a, a)
    key = keys_of(figure.model)[figure.sized_by[0]]
    written = number_of(value_at(figure.raw, (key.name,))) or key.default
    size = written / ((frame.world_tile_size or 1) if key.kind.is_length else 1) if written else 2 * figure.reach
    return size, size
