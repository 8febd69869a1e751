"""What the documents put on the map, as shapes that can be drawn and picked. All measures are in tiles.

They are read from the documents themselves, so a drag shows at once, and an entry with a fault still has a shape.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import cos, radians, sin, sqrt, tau
from typing import Any, Literal

from pydantic import ValidationError

from game.content.features import RIVER_BANK, Bridge, Firecamp, Ford, Line, Prop, River, ScoutedArea
from game.content.fields import FAR, ContentReading, Frame, Place, tile_of
from game.content.landforms import BANDS, Landform, Spot
from game.content.maps import Spawn, Zone
from game.content.missions import Group, StartingBuilding
from game.content.regions import Region
from game.content.vocabulary import vocabulary
from game.documents.model import Model, word_of
from game.documents.spelling import respelled
from game.editing.forms import Kind, keys_of
from game.editing.patches import Path, entries_of, number_of, value_at
from game.rules.ruleset import Ruleset
from game.terrain.footprints import footprint, is_turned

Body = Literal["pin", "squad", "prop", "building", "wall", "line", "area", "ring"]
"""In the order in which they are picked. A `pin` marks a place that has no picture; a `ring` is an unseen area."""

OUTLINE_POINTS = 48
SQUAD_REACH = 0.7


@dataclass(frozen=True, eq=False)
class Figure:
    raw: Any
    model: type[Model]
    spots: dict[Path, Spot]
    """Every place in it, by its path from the entry."""
    on_map: frozenset[Path]
    """Those that the game refuses off the map."""
    body: Body = "pin"
    type: str = ""
    anchors: tuple[Spot, ...] = ()
    """Where it stands."""
    course: tuple[Spot, ...] = ()
    reach: float = 0
    """From its anchors or its course to its edge."""
    half_axes: Spot | None = None
    """Of the ellipse or the box about its anchor, before `rotation`."""
    is_box: bool = False
    rotation: float = 0
    sized_by: tuple[str, ...] = field(default=())
    """The keys that a handle resizes."""

    @property
    def centre(self) -> Spot:
        x, z = zip(*(self.anchors or self.course), strict=True)
        return (min(x) + max(x)) / 2, (min(z) + max(z)) / 2

    @cached_property
    def player(self) -> int:
        """Of a map's troop or building."""
        return int(number_of(value_at(self.raw, ("player_id",))) or 0)

    @cached_property
    def patrol(self) -> list[Spot]:
        return [spot for path, spot in self.spots.items() if "patrol_waypoints" in path]

    @property
    def can_turn(self) -> bool:
        return self.body != "squad" and ("rotation" in self.model.model_fields or "rotation" in self.model.LOOKS)

    def towards(self, along: float, across: float) -> Spot:
        """A place given from its centre, along its own axes."""
        (x, z), turn = self.centre, radians(self.rotation)
        return x + along * cos(turn) - across * sin(turn), z + along * sin(turn) + across * cos(turn)

    @cached_property
    def outline(self) -> list[Spot]:
        if self.half_axes is None:
            return []
        a, b = self.half_axes
        if self.is_box:
            return [self.towards(*corner) for corner in ((-a, -b), (a, -b), (a, b), (-a, b))]
        turns = (tau * step / OUTLINE_POINTS for step in range(OUTLINE_POINTS))
        return [self.towards(a * cos(turn), b * sin(turn)) for turn in turns]

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        x, z = zip(*self.anchors, *self.course, *self.outline, strict=True)
        return min(x) - self.reach, min(z) - self.reach, max(x) + self.reach, max(z) + self.reach


def figure_of(kind: Kind, raw: Any, frame: Frame, rules: Ruleset) -> Figure | None:
    """None for an entry that names no place."""
    found, model = list(_spots(kind, raw, (), frame)), kind.model(raw)
    if model is None or not (found or (model is Landform and value_at(raw, ("cells",)))):
        return None
    spots = {path: spot for path, spot, _ in found}
    plain = Figure(raw, model, spots, frozenset(path for path, _, strict in found if strict))
    return _Shaper(plain, frame, rules).shaped()


def _spots(kind: Kind, raw: Any, path: Path, frame: Frame) -> Iterator[tuple[Path, Spot, bool]]:
    if kind.shape == "list" and kind.inner and kind.inner.reader:
        for index, entry in enumerate(entries_of(raw)):
            yield from _spots(kind.inner, entry, (*path, index), frame)
    elif isinstance(raw, dict | list) and (model := kind.model(raw)):
        keys = keys_of(model)
        if "x" in keys and "z" in keys:
            x, z = (number_of(value_at(raw, (axis,))) for axis in "xz")
            if x is not None and z is not None:
                spot = _near(frame.tiles(x, frame.width)), _near(frame.tiles(z, frame.height))
                yield path, spot, issubclass(model, Place | Spawn)
        for name, key in keys.items():
            if (key.kind.inner or key.kind).reader and (inner := value_at(raw, (name,))) is not None:
                yield from _spots(key.kind, inner, (*path, name), frame)


def _near(value: float) -> float:
    return min(max(value, -FAR), FAR)


class _Shaper:
    def __init__(self, figure: Figure, frame: Frame, rules: Ruleset) -> None:
        self._figure, self._frame, self._rules = figure, frame, rules
        self._own = figure.spots.get(()) or figure.spots.get(("position",))

    def shaped(self) -> Figure:
        figure, model = self._figure, self._figure.model
        if issubclass(model, Spawn | Group | StartingBuilding):
            return self._troop_or_building()
        if issubclass(model, Line | Bridge):
            return self._line()
        if issubclass(model, Landform):
            return self._landform()
        if self._own and issubclass(model, Prop | Firecamp):
            scale, sized = (self._number("scale"), ("scale",)) if model is Prop else (1, ())
            turn = number_of(value_at(figure.raw, ("rotation",))) or 0
            word = self._word("prop") or "firecamp"
            reach = max(0.8 * scale, 0.5)
            return replace(
                figure, body="prop", type=word, anchors=(self._own,), reach=reach, sized_by=sized, rotation=turn
            )
        if () in figure.spots and "radius" in model.model_fields:
            return self._area("ring" if issubclass(model, Region | ScoutedArea | Zone) else "area")
        anchors = tuple(spot for path, spot in figure.spots.items() if "patrol_waypoints" not in path)
        return replace(figure, anchors=anchors or tuple(figure.spots.values()), reach=float(model is Ford))

    def _troop_or_building(self) -> Figure:
        figure, name = self._figure, self._word("troop or building")
        kind, ends = self._rules.buildings.get(name), [figure.spots.get((key,)) for key in ("start", "end")]
        if kind and kind.wall and ends[0] and ends[1]:
            x, z, end_x, end_z = (2 * tile_of(value / 2) - 0.5 for value in (*ends[0], *ends[1]))
            last = (end_x, z) if abs(end_x - x) >= abs(end_z - z) else (x, end_z)
            return replace(figure, body="wall", type=name, course=((x, z), last), reach=1)
        own = self._own or next(iter(figure.spots.values()))
        if kind is None:
            reach = SQUAD_REACH * sqrt(min(max(self._number("count"), 1), 400))
            return replace(figure, body="squad", type=name, anchors=(own,), reach=reach)
        turned = is_turned(self._number("rotation"))
        area = footprint(kind, *own, turned)
        middle = (area.left + area.right - 1) / 2, (area.top + area.bottom - 1) / 2
        half_axes = kind.size[0] / 2, kind.size[1] / 2
        return replace(
            figure,
            body="building",
            type=name,
            anchors=(middle,),
            half_axes=half_axes,
            is_box=True,
            rotation=90 * turned,
        )

    def _line(self) -> Figure:
        figure, width = self._figure, self._length("width")
        reach = RIVER_BANK * width + 0.6 if figure.model is River else width / 2
        figure = replace(figure, body="line", reach=reach, sized_by=("width",))
        if () in figure.spots and isinstance(river := self._loaded(), River) and river.is_moat:
            return replace(figure, course=tuple(river.points))
        order = sorted(figure.spots, key=lambda path: (path != ("start",), path == ("end",)))
        return replace(figure, course=tuple(figure.spots[path] for path in order))

    def _landform(self) -> Figure:
        form = self._loaded()
        if not isinstance(form, Landform):
            return self._area("area") if self._figure.spots else replace(self._figure, anchors=((0, 0),))
        body: Body = "ring" if form.type in ("flat", "unknown") else "area"
        figure = replace(self._figure, body=body, type=form.type)
        if form.outline == "path":
            return replace(figure, course=tuple(form.spine), reach=form.half_band, sized_by=("thickness",))
        if form.outline == "mask":
            left, right, top, bottom = form.mask_bounds
            middle, half_axes = (
                ((left + right) / 2, (top + bottom) / 2),
                ((right - left + 1) / 2, (bottom - top + 1) / 2),
            )
            return replace(figure, anchors=(middle,), half_axes=half_axes, is_box=True)
        figure = replace(self._area(body), type=form.type)
        return replace(figure, course=tuple(form.spine), reach=form.half_band) if form.outline in BANDS else figure

    def _area(self, body: Body) -> Figure:
        figure, model = self._figure, self._figure.model
        radius, across, down = map(self._length, ("radius", "width", "depth"))
        given = [value_at(figure.raw, (key,)) is not None for key in ("width", "depth")]
        is_box = model is Region and bool(across and down)
        stretches = is_box or "rotation" in model.model_fields
        if not stretches or (radius and not any(given)):
            across = down = 0
        return replace(
            figure,
            body=body,
            anchors=(self._own or next(iter(figure.spots.values())),),
            half_axes=(across / 2 or radius, down / 2 or radius),
            is_box=is_box,
            rotation=self._number("rotation"),
            sized_by=("width", "depth") if stretches else ("radius",),
        )

    def _number(self, name: str) -> float:
        if (key := keys_of(self._figure.model).get(name)) is None:
            return 0
        written = number_of(value_at(self._figure.raw, (name,)))
        return _near(key.default or 0 if written is None else written)

    def _length(self, name: str) -> float:
        return max(_near(self._number(name) / (self._frame.world_tile_size or 1)), 0)

    def _word(self, term: str) -> str:
        written = word_of(value_at(self._figure.raw, ("type",))) or ""
        return vocabulary(self._rules)[term].canonical.get(written, written)

    def _loaded(self) -> Model | None:
        model, reading = self._figure.model, ContentReading(False, self._rules, self._frame)
        with suppress(ValidationError):
            return model.model_validate(respelled(model, self._figure.raw), context=reading)
        return None
