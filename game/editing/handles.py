"""The grips on a selected figure, and what pulling each one does."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import atan2, cos, degrees, dist, radians, sin
from typing import Any, Literal

from game.content.features import Line
from game.content.fields import Frame
from game.content.landforms import Spot
from game.editing.figures import Figure
from game.editing.mirroring import mates_of
from game.editing.patches import Path, inserted, value_at, without
from game.editing.shifting import Shift, resized, shifted, size_of, with_spot
from game.editing.work import within

MOST_HANDLES = 400
TURN_STEP = 5
TURNER_BEYOND = 2.5
_CHAINS = ("patrol_waypoints", "points")


@dataclass(frozen=True)
class Handle:
    does: Literal["move", "add", "size", "turn"]
    spot: Spot
    path: Path = ()
    """Of the place that it moves or would add, or for a size, which of the figure's."""


@lru_cache(1)
def handles_of(figure: Figure) -> list[Handle]:
    main = {(), ("position",)} if figure.body != "line" else set()
    several = len(figure.spots) > 1 or figure.body != "pin"
    handles = [Handle("move", spot, path) for path, spot in figure.spots.items() if path not in main and several]
    handles += [Handle("add", ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), path) for a, b, path in _gaps(figure)]
    a, b = figure.half_axes or (figure.reach, figure.reach)
    if figure.sized_by and figure.anchors:
        # A ramp's handle is often on an axis, so a circle's goes between them.
        ends = [(a, 0), (0, b)] if len(figure.sized_by) == 2 else [(a * 0.707, b * 0.707)]
        for axis, (along, across) in enumerate(ends):
            sides = [figure.towards(sign * along, sign * across) for sign in (1, -1)]
            free = [side for side in sides if all(dist(side, spot) > 1.5 for spot in figure.spots.values())]
            handles.append(Handle("size", (free or sides)[0], (axis,)))
    if figure.can_turn and figure.anchors and (figure.body == "building" or not figure.is_box):
        handles.append(Handle("turn", figure.towards(0, -b - TURNER_BEYOND)))
    return handles[:MOST_HANDLES]


def _gaps(figure: Figure) -> list[tuple[Spot, Spot, Path]]:
    """Neighbouring places, with the path that one between them would have."""
    if issubclass(figure.model, Line) and {("start",), ("end",)} <= figure.spots.keys() and () not in figure.spots:
        return [(*piece, ("waypoints", index)) for index, piece in enumerate(pairwise(figure.course))]
    chain = [(path, spot) for path, spot in figure.spots.items() if len(path) > 1 and path[-2] in _CHAINS]
    return [(a, b, path) for (first, a), (path, b) in pairwise(chain) if first[:-1] == path[:-1]]


def pulled(figure: Figure, handle: Handle, spot: Spot, frame: Frame, shifts: list[Shift]) -> Any:
    """The entry, with the handle at `spot`. One that is its own mirror image stays so."""
    if handle.does == "turn":
        (x, z), step = figure.centre, 90 if figure.body == "building" else TURN_STEP
        angle = round((degrees(atan2(spot[1] - z, spot[0] - x)) + 90) / step) * step - figure.rotation
        return shifted(figure, Shift.about(figure.centre, angle), frame) if angle % 360 else figure.raw
    if handle.does == "size":
        return _stretched(figure, int(handle.path[0]), spot, frame)
    if handle.does == "add":
        return _with_bend(figure, handle, spot, frame, shifts)
    spot = within(frame, spot) if handle.path in figure.on_map else spot
    raw = with_spot(figure.raw, handle.path, handle.spot, spot, frame)
    for path, shift in mates_of(figure, handle.spot, shifts):
        raw = with_spot(raw, path, figure.spots[path], shift(spot), frame)
    return raw


def without_handle(figure: Figure, handle: Handle) -> Any:
    """Only one of a list of places can go."""
    listed = handle.does == "move" and handle.path and isinstance(handle.path[-1], int)
    if not listed:
        return figure.raw
    raw = without(figure.raw, handle.path)
    return raw if value_at(raw, handle.path[:-1]) else without(raw, handle.path[:-1])


def _with_bend(figure: Figure, handle: Handle, spot: Spot, frame: Frame, shifts: list[Shift]) -> Any:
    bends, gaps = {int(handle.path[-1]): spot}, _gaps(figure)
    for shift in shifts if figure.course and mates_of(figure, figure.course[0], shifts) else ():
        for a, b, path in gaps:
            if dist(shift(handle.spot), ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)) <= 0.1:
                bends.setdefault(int(path[-1]), shift(spot))
    raw, lists = figure.raw, handle.path[:-1]
    as_pair = isinstance(value_at(raw, (*lists, 0)) or value_at(raw, ("start",)), list)
    for index in sorted(bends, reverse=True):
        raw = inserted(raw, lists, index, with_spot([0, 0] if as_pair else {}, (), None, bends[index], frame))
    return raw


def _stretched(figure: Figure, axis: int, spot: Spot, frame: Frame) -> Any:
    if len(figure.sized_by) == 1:
        reach = dist(spot, figure.centre)
        return resized(figure, (round(reach * 2) / 2 if figure.half_axes else round(reach / 0.8, 1), 0), frame)
    (x, z), turn, size = figure.centre, radians(figure.rotation + 90 * axis), list(size_of(figure, frame))
    size[axis] = round(2 * abs((spot[0] - x) * cos(turn) + (spot[1] - z) * sin(turn)))
    return resized(figure, (size[0], size[1]), frame)
