"""The base model and the kinds of value that content files are made of."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import floor
from typing import Annotated, Any, ClassVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    create_model,
    model_validator,
)
from pydantic_core import core_schema

from game.content.errors import nearest_spelling, printable, quoted
from game.content.rules import BUILDING_TYPES, NATIONS, RESOURCES, TROOP_TYPES, TROOPS
from game.difficulty import SATURATION

FORMAT_VERSION = 1
MOST_TROOPS = 20_000
LONGEST_PATH = 1000
FAR = 1_000_000


class Model(BaseModel):
    LOOKS: ClassVar[tuple[str, ...]] = ()
    """Standard of Iron's keys for looks and notes. They are passed over in silence; any other unknown key is named."""
    NOT_MODELLED: ClassVar[tuple[str, ...]] = ()
    """Its keys that affect play there, and not here."""

    model_config = ConfigDict(
        frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True, validate_default=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _tidied(cls, raw: Any) -> Any:
        """A null key is a missing one, and all text is safe to print."""
        if not isinstance(raw, dict):
            return raw
        known = cls.model_fields
        return {
            key: printable(value) if isinstance(value, str) else value
            for key, value in raw.items()
            if value is not None and key in known
        }

    def unread_keys(self) -> dict[str, str]:
        """The known keys that have no effect, given the others; each with the reason."""
        return {}


def _this_version(version: int) -> int:
    if version > FORMAT_VERSION:
        raise ValueError(f"format {version} is from a newer Muster; this one reads up to {FORMAT_VERSION}")
    return version


class File(Model):
    muster_format: Annotated[int, AfterValidator(_this_version)] = Field(1, description="The format's version.")


def word_of(raw: object) -> str | None:
    """What a keyword is compared by. A list or an object is no word."""
    return str(raw).strip().lower() if isinstance(raw, str | int | float) else None


class UnknownWord(ValueError):
    """Finding the nearest spelling is slow, so it waits until the fault is known to be among those shown."""

    def __init__(self, keyword: "Keyword") -> None:
        self.keyword = keyword


class Keyword:
    """One of a set of words, in any case. Each entry is `canonical/alias/…`.

    An unknown word is an error, unless `instead` says what is done about it: then it is a warning,
    and the word is read as `fallback`. Words in `unsupported` are warnings and are read as "".
    """

    def __init__(
        self, what: str, entries: Iterable[str], instead: str = "", fallback: str = "", unsupported: Iterable[str] = ()
    ) -> None:
        self.what, self.instead, self.fallback, self.unsupported = what, instead, fallback, tuple(unsupported)
        self.canonical = {word: entry.split("/")[0] for entry in entries for word in entry.split("/")}

    def read(self, raw: object) -> str:
        word = word_of(raw)
        if word is None:
            raise ValueError(f"should be one word, the {self.what}, but is {quoted(raw)}")
        if word in self.canonical:
            return self.canonical[word]
        if word in self.unsupported or self.instead:
            return self.fallback
        raise UnknownWord(self)

    def warning(self, word: str) -> str | None:
        if word in self.unsupported:
            return f"{quoted(word)} is not supported; it is left out"
        if self.instead and word not in self.canonical:
            return f"{self.unknown(word)} {self.instead}"
        return None

    def unknown(self, raw: object) -> str:
        nearest = nearest_spelling(str(raw), filter(None, self.canonical))
        return f"unknown {self.what} {quoted(raw)} (nearest: {nearest!r})."

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_before_validator_function(self.read, core_schema.str_schema())

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        words = {"enum": [*self.canonical, *self.unsupported]}
        return {"anyOf": [words, {"type": "string"}]} if self.instead else words


class OneOf:
    """A tagged union: the object's `type` picks its model. `otherwise` takes a type that has none."""

    def __init__(
        self, keyword: Keyword, models: Mapping[str, type[Model]], otherwise: type[Model] | None = None
    ) -> None:
        self.keyword, self.models, self.otherwise = keyword, models, otherwise

    def model_for(self, raw: Any) -> type[Model] | None:
        word = word_of(raw.get("type")) if isinstance(raw, dict) else None
        return self.models.get(self.keyword.canonical.get(word or "", ""), self.otherwise)

    def read(self, raw: Any, info: ValidationInfo) -> Model:
        if not isinstance(raw, dict):
            raise ValueError(f"should be an object, {{…}}, but is {quoted(raw)}")
        if (model := self.model_for(raw)) is None:
            if raw.get("type") is None and not reading_of(info).strict:
                return next(iter(self.models.values())).model_validate(raw | {"type": next(iter(self.models))})
            self._tag.model_validate(raw)  # which raises, naming the key
        assert model
        word = word_of(raw.get("type")) or ""
        return model.model_validate(raw | {"type": self.keyword.canonical.get(word, word)}, context=info.context)

    @cached_property
    def _tag(self) -> type[Model]:
        return create_model("Tag", __base__=Model, type=(Annotated[str, self.keyword], ...))

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.with_info_plain_validator_function(self.read)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        def shown(model: type[Model]) -> dict[str, Any]:
            model.model_rebuild()
            return handler(model.__pydantic_core_schema__)

        tagged = [
            {"allOf": [shown(model)], "properties": {"type": {"const": tag}}, "required": ["type"]}
            for tag, model in self.models.items()
        ]
        return {"anyOf": tagged + ([shown(self.otherwise)] if self.otherwise else [])}


@dataclass(frozen=True)
class Frame:
    """How a map's numbers become tiles. Models hold tiles only."""

    width: int
    height: int
    world_tile_size: float | None = None

    def tiles(self, value: float, side: int) -> float:
        return value if self.world_tile_size is None else value / self.world_tile_size + (side - 1) / 2


@dataclass(frozen=True)
class Reading:
    """What validation needs to know beside the document."""

    frame: Frame | None = None
    strict: bool = True
    """False for the copy inside a save or a replay, which must open whatever an earlier release let through."""


def reading_of(info: ValidationInfo) -> Reading:
    return info.context or Reading(strict=False)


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


def _length(value: float, info: ValidationInfo) -> float:
    frame = reading_of(info).frame
    return min(value / frame.world_tile_size, FAR) if frame and frame.world_tile_size else value


def essential(advice: str, is_given: Callable[[Any], object] = bool) -> AfterValidator:
    """For a value without which a match would be played wrongly."""

    def check(value: Any, info: ValidationInfo) -> Any:
        if reading_of(info).strict and not is_given(value):
            raise ValueError(advice)
        return value

    return AfterValidator(check)


def _one_or_many(raw: Any) -> Any:
    return [raw] if isinstance(raw, str) else raw


def _trimmed(raw: Any) -> Any:
    return raw.strip() if isinstance(raw, str) else raw


Bounded = Annotated[float, Field(ge=-FAR, le=FAR)]
X = Annotated[Bounded, _coordinate("x", on_map=False)]
Z = Annotated[Bounded, _coordinate("z", on_map=False)]
MapX = Annotated[Bounded, _coordinate("x", on_map=True)]
MapZ = Annotated[Bounded, _coordinate("z", on_map=True)]
Amount = Annotated[float, Field(ge=0, le=FAR)]
Length = Annotated[Amount, AfterValidator(_length)]
MAY_BE_THOUSANDS = "may be in the thousands"
"""Marks a number in which `1.000` could be meant either way."""
Seconds = Annotated[float, Field(ge=0, le=1e9), MAY_BE_THOUSANDS]
Count = Annotated[int, Field(ge=0), AfterValidator(lambda count: min(count, SATURATION))]
Id = Annotated[int, Field(ge=-SATURATION, le=SATURATION)]
Flag = Annotated[bool, BeforeValidator(_trimmed)]
Name = Annotated[str, BeforeValidator(_trimmed)]
Word = Annotated[str, AfterValidator(word_of)]
"""Any word at all, in any case."""
ONE_OR_MANY = BeforeValidator(_one_or_many)

_TROOP_WORDS = ["/".join([kind.id, *kind.aliases]) for kind in TROOP_TYPES]
_BUILDING_WORDS = ["/".join([kind.id, *kind.aliases]) for kind in BUILDING_TYPES if kind.buildable]
_WILDLIFE = ("sheep", "wolf")
TROOP = Keyword("troop", _TROOP_WORDS, unsupported=_WILDLIFE)
TroopId = Annotated[str, TROOP]
BuildingId = Annotated[str, Keyword("building", _BUILDING_WORDS)]
ThingId = Annotated[str, Keyword("troop or building", _TROOP_WORDS + _BUILDING_WORDS, unsupported=_WILDLIFE)]
Nation = Annotated[str, Keyword("nation", NATIONS, "The default nation is used.")]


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


class Stock(Model):
    gold: Count = 0
    food: Count = 0
    wood: Count = 0
    stone: Count = 0
    iron: Count = 0

    @property
    def amounts(self) -> tuple[int, ...]:
        return tuple(getattr(self, name) for name in RESOURCES)

    def overlaid(self, other: "Stock") -> "Stock":
        return self.model_copy(update=other.model_dump(exclude_unset=True))


class Standing(Model):
    """A squad's standing orders. A squad that has some is not the AI's to move."""

    behavior: Annotated[
        str,
        Keyword("behavior", ["guard/defend/defensive", "hold/hold_position", "patrol"], "It gets no standing order."),
    ] = ""
    guard_radius: Length = 10
    patrol_waypoints: tuple[Point, ...] = Field((), max_length=200)

    def unread_keys(self) -> dict[str, str]:
        needs = {"guard_radius": "guard", "patrol_waypoints": "patrol"}
        return {key: f"behavior is not {behavior!r}" for key, behavior in needs.items() if self.behavior != behavior}


def is_ordinary_troop(type_id: str) -> bool:
    return type_id in TROOPS and not TROOPS[type_id].commander
