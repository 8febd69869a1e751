"""The kinds of value that maps and missions are made of."""

from dataclasses import dataclass, field
from math import floor
from typing import Annotated, Any, ClassVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)

from game.content.vocabulary import vocabulary
from game.difficulty import SATURATION
from game.documents.keywords import Keyword, Term
from game.documents.model import MAY_BE_THOUSANDS, Model, Reading, word_of
from game.rules.ruleset import Ruleset, bundled_rules

FORMAT_VERSION = 1
HUMAN = 1
MOST_TROOPS = 20_000
MOST_ENTRIES = 2000
LONGEST_PATH = 1000
FAR = 1_000_000


def _this_version(version: int) -> int:
    if version > FORMAT_VERSION:
        raise ValueError(f"format {version} is from a newer Muster; this one reads up to {FORMAT_VERSION}")
    return version


class File(Model):
    muster_format: Annotated[int, AfterValidator(_this_version)] = Field(1, description="The format's version.")


@dataclass(frozen=True)
class Frame:
    """How a map's numbers become tiles. Models hold tiles only."""

    width: int
    height: int
    world_tile_size: float | None = None

    def tiles(self, value: float, side: int) -> float:
        return value if self.world_tile_size is None else value / self.world_tile_size + (side - 1) / 2


@dataclass(frozen=True)
class ContentReading(Reading):
    rules: Ruleset = field(default_factory=bundled_rules)
    frame: Frame | None = None

    def keyword(self, term: str) -> Keyword | None:
        return vocabulary(self.rules)[term]


def reading_of(info: ValidationInfo) -> ContentReading:
    return info.context or ContentReading(strict=False)


def tile_of(position: float) -> int:
    return floor(position + 0.5)


def _coordinate(axis: str, on_map: bool) -> AfterValidator:
    def convert(value: float, info: ValidationInfo) -> float:
        if (frame := reading_of(info).frame) is None:
            return value
        side = frame.width if axis == "x" else frame.height
        position = frame.tiles(value, side)
        if on_map and not 0 <= tile_of(position) < side:
            raise ValueError(f"{axis} = {value:g} is off the map, which is {frame.width}×{frame.height} tiles")
        return min(max(position, -FAR), FAR)

    return AfterValidator(convert)


def in_tiles(value: float, info: ValidationInfo) -> float:
    frame = reading_of(info).frame
    return min(value / frame.world_tile_size, FAR) if frame and frame.world_tile_size else value


Bounded = Annotated[float, Field(ge=-FAR, le=FAR)]
X = Annotated[Bounded, _coordinate("x", on_map=False)]
Z = Annotated[Bounded, _coordinate("z", on_map=False)]
MapX = Annotated[Bounded, _coordinate("x", on_map=True)]
MapZ = Annotated[Bounded, _coordinate("z", on_map=True)]
Amount = Annotated[float, Field(ge=0, le=FAR)]
Length = Annotated[Amount, AfterValidator(in_tiles)]
Seconds = Annotated[float, Field(ge=0, le=1e9), MAY_BE_THOUSANDS]
Id = Annotated[int, Field(ge=-SATURATION, le=SATURATION)]
_OR_PLAYER = BeforeValidator(lambda raw: HUMAN if word_of(raw) == "player" else raw, json_schema_input_type=int | str)
OwnerId = Annotated[Id, _OR_PLAYER]
OwnerFilter = Annotated[Id | None, _OR_PLAYER]
RuleChanges = Annotated[Any, BeforeValidator(lambda _: None), WithJsonSchema({"term": "rules"})]
"""Read before all else, since the other keys are checked under the rules that it gives."""
TroopId = Annotated[str, Term("troop")]
CommanderId = Annotated[str, Term("speaker")]
BuildingId = Annotated[str, Term("building")]
ThingId = Annotated[str, Term("troop or building")]
NationId = Annotated[str, Term("nation")]


class Point(Model):
    """`{"x": …, "z": …}` or `[x, z]`."""

    LOOKS: ClassVar[tuple[str, ...]] = ("y",)

    x: X
    z: Z

    @model_validator(mode="before")
    @classmethod
    def _from_pair(cls, raw: Any) -> Any:
        if not isinstance(raw, list):
            return raw
        if len(raw) != 2:
            raise ValueError("a point is two numbers, [x, z]")
        return {"x": raw[0], "z": raw[1]}

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> dict[str, Any]:
        pair = {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2}
        return {"anyOf": [handler(schema), pair]}


class Place(Point):
    """A point that must be on the map."""

    x: MapX
    z: MapZ


class Standing(Model):
    """A squad's standing orders. A squad that has some is not the AI's to move."""

    behavior: Annotated[
        str,
        Keyword("behavior", ["guard/defend/defensive", "hold/hold_position", "patrol"], "It gets no standing order."),
    ] = Field(default="", description="A standing order, which the computer leaves alone.")
    guard_radius: Length | None = Field(default=None, description="How far a guard goes after an enemy.")
    patrol_waypoints: tuple[Point, ...] = Field(
        (), max_length=200, description="The points that a patrol walks through."
    )

    def unread_keys(self) -> dict[str, str]:
        needs = {"guard_radius": "guard", "patrol_waypoints": "patrol"}
        return {key: f"behavior is not {behavior!r}" for key, behavior in needs.items() if self.behavior != behavior}
