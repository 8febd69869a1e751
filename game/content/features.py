"""The parts of a map file that shape its ground."""

from itertools import pairwise
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, Field, ValidationError, ValidationInfo, field_validator, model_validator

from game.content.fields import Amount, Bounded, Length, Point, in_tiles
from game.documents.keywords import Keyword
from game.documents.model import Flag, Model, Word, is_strict, word_of

RIVER_BANK = 0.81
MOST_FORD_BENDS = 16
"""A ford follows so many of its river's bends, which bounds the time that it takes to lay."""

# How far a prop blocks beyond its own tile, at scale 1.
PROP_RADII = {
    "tent": 1.65,
    "ruins": 1.6,
    "abandoned_home": 1.05,
    "pine_tree": 1.0,
    "olive_tree": 0.9,
    "firecamp": 0.9,
    "magic_shrine": 0.72,
    "supply_cart": 0.7,
    **dict.fromkeys(
        ["weapon_rack", "dead_tree", "boulder", "iron_ore", "statue", "cypress_tree", "palm_tree", "oak_tree", "plant"],
        0.0,
    ),
}


def _red_green_blue(parts: tuple[float, ...]) -> tuple[float, ...]:
    if 0 < len(parts) < 3:
        raise ValueError("a colour is three numbers from 0 to 1, [red, green, blue]")
    return tuple(min(max(part, 0.0), 1.0) for part in parts[:3])


Tint = Annotated[
    tuple[float, ...], AfterValidator(_red_green_blue), Field(description="Red, green and blue, each from 0 to 1.")
]


class Biome(Model):
    """The ground's looks, and the seed of its scattered trees, boulders and ore."""

    LOOKS = (
        *("ground_irregularity_enabled", "irregularity_amplitude", "irregularity_scale", "height_noise", "tree_mix"),
        *("patch_density", "patch_jitter", "plant_density", "spawn_edge_padding"),
        *("blade_height", "blade_width", "sway_speed", "sway_strength"),
    )

    ground_type: Word = Field("", description="soil_fertile, grass_dry, forest_mud, soil_rocky or alpine_mix.")
    seed: Annotated[int, AfterValidator(lambda seed: seed % 2**32)] = 0
    grass_primary: Tint = ()
    grass_secondary: Tint = ()
    grass_dry: Tint = ()
    soil_color: Tint = ()
    rock_low: Tint = ()
    rock_high: Tint = ()
    procedural_trees_enabled: Flag = True
    procedural_boulders_enabled: Flag = True
    procedural_iron_ore_enabled: Flag = True


class Entrance(Point):
    radius: Length = 0


class Landform(Point):
    """An ellipse of full size `width` by `depth`, or else of `radius`."""

    LOOKS = ("id", "exact_height", "raise")

    type: Annotated[
        str, Keyword("terrain", ["flat", "hill", "mountain", "lake/river"], "It is left out.", fallback="unknown")
    ] = "flat"
    shape: Annotated[str, Keyword("shape", ["ellipse/blob/round/circle"], "An ellipse is used.", "ellipse")] = "ellipse"
    rotation: Bounded = 0
    height: Bounded = 2
    width: Length = 0
    depth: Length = 0
    radius: Length = 5
    entrances: tuple[Entrance, ...] = Field((), max_length=200)


class Lake(Point):
    LOOKS = ("id",)

    rotation: Bounded = 0
    width: Length = 8
    depth: Length = 8
    radius: Length = 0


class Line(Model):
    LOOKS = ("id", "style", "destination", "purpose", "hill_crossing", "pathing_tags")

    start: Point | None = None
    end: Point | None = None
    waypoints: tuple[Point, ...] = Field((), max_length=5000)

    @model_validator(mode="after")
    def _has_a_course(self) -> Self:
        if not (self.start or self.end or self.waypoints):
            raise ValueError("needs start and end")
        return self

    @property
    def segments(self) -> list[tuple[tuple[float, float], tuple[float, float]]]:
        """A line of one point is a segment of no length."""
        points = self.points
        return list(pairwise(points * 2 if len(points) == 1 else points))

    @property
    def points(self) -> list[tuple[float, float]]:
        """Start, waypoints and end, without repeats."""
        listed = [(point.x, point.z) for point in (self.start, *self.waypoints, self.end) if point]
        return [point for index, point in enumerate(listed) if index == 0 or point != listed[index - 1]]


class Wading(Model):
    """What a ford does to those who stand in it."""

    LOOKS = ("id", "depth")

    speed: float = Field(0.55, ge=0.2, le=1, description="Multiplies a wader's speed.")
    exposure: float = Field(1.25, ge=1, le=2, description="Multiplies the damage that a wader takes.")
    cold: Amount = Field(0, description="How fast the water chills a wader.")


FordLength = Annotated[float, Field(ge=4, le=80), AfterValidator(in_tiles)]


class Ford(Wading):
    """A stretch of the nearest river that every troop can wade."""

    position: Point | None = None
    length: FordLength = 14
    start: Point | None = None
    end: Point | None = None
    width: FordLength | None = Field(None, description="With start and end, its length along the river.")

    @model_validator(mode="after")
    def _has_a_place(self) -> Self:
        if not (self.position or (self.start and self.end)):
            raise ValueError("needs position, or start and end")
        return self

    def unread_keys(self) -> dict[str, str]:
        if self.position:
            return dict.fromkeys(("start", "end", "width"), "this ford has a position")
        return {"length": "this ford has a width"} if self.width else {}

    @property
    def middle(self) -> tuple[float, float]:
        ends = [self.position] if self.position else [end for end in (self.start, self.end) if end]
        return sum(end.x for end in ends) / len(ends), sum(end.z for end in ends) / len(ends)

    @property
    def stretch(self) -> float:
        """How much of the river it opens."""
        return self.width if self.width and not self.position else self.length


def unless_stored(raw: Any, read: Any, info: ValidationInfo, otherwise: Any) -> Any:
    """1.0 passed over some keys unread, so the files inside one of its saves may have faulty ones."""
    try:
        return read(raw)
    except ValidationError:
        if is_strict(info):
            raise
        return otherwise


class _OrFlag:
    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> dict[str, Any]:
        return {"anyOf": [handler(schema), {"type": "boolean"}]}


class River(Line):
    width: Length = 2
    ford: Annotated[Wading | None, _OrFlag] = Field(None, description="True, or figures: all of it can be waded.")

    @field_validator("ford", mode="wrap")
    @classmethod
    def _flag_or_figures(cls, raw: Any, read: Any, info: ValidationInfo) -> Any:
        flags: dict[str | None, Any] = {"true": {}, "1": {}, "false": None, "0": None}
        return unless_stored(flags.get(word_of(raw), raw), read, info, None)

    @property
    def reach(self) -> float:
        """From its middle to either bank."""
        return RIVER_BANK * self.width + 0.6


class Road(Line):
    width: Length = 3


class Bridge(Model):
    """Refitted to lie square across the river that it crosses."""

    LOOKS = ("id", "height")

    start: Point
    end: Point
    width: Length = 8


class Forest(Point):
    """A circle closed to heavy troops, and an endless source of wood."""

    LOOKS = ("id", "tree_mix")

    radius: Length = 8


class Firecamp(Point):
    LOOKS: ClassVar[tuple[str, ...]] = ("id", "intensity", "radius", "persistent")


class Prop(Point):
    LOOKS = (*Firecamp.LOOKS, "rotation", "landmark", "authored_camp", "group", "facing")

    type: Annotated[str, Keyword("prop", PROP_RADII, "It is left out.")]
    scale: Amount = 1
