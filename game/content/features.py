"""The parts of a map file that shape its ground."""

from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from game.content.fields import Amount, Bounded, Length, Point, X, Z, in_tiles
from game.content.landforms import Spot, heading
from game.documents.keywords import Keyword, Term
from game.documents.model import LATER, Flag, Held, Model, Word, word_of

RIVER_BANK = 0.81
MOST_FORD_BENDS = 16
"""A ford follows so many of its river's bends, which bounds the time that it takes to lay."""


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
        *("ground_irregularity_enabled", "irregularity_amplitude", "irregularity_scale", "height_noise"),
        *("patch_density", "patch_jitter", "plant_density", "spawn_edge_padding"),
        *(
            "blade_height",
            "blade_width",
            "sway_speed",
            "sway_strength",
            "background_sway_variance",
            "background_scatter_radius",
        ),
        *("terrain_macro_noise_scale", "terrain_detail_noise_scale", "terrain_soil_height", "terrain_soil_sharpness"),
        *("terrain_rock_threshold", "terrain_rock_sharpness", "terrain_rock_detail_strength", "terrain_ambient_boost"),
        *(
            "snow_coverage",
            "snow_color",
            "moisture_level",
            "crack_intensity",
            "rock_exposure",
            "grass_saturation",
            "soil_roughness",
        ),
    )

    ground_type: Word = Field("", description="soil_fertile, grass_dry, forest_mud, soil_rocky or alpine_mix.")
    seed: Annotated[int, AfterValidator(lambda seed: seed % 2**32)] = Field(
        default=0, description="Another seed gives other patches, and scatters things differently."
    )
    grass_primary: Tint = ()
    grass_secondary: Tint = ()
    grass_dry: Tint = ()
    soil_color: Tint = ()
    rock_low: Tint = ()
    rock_high: Tint = ()
    procedural_trees_enabled: Flag = Field(default=True, description="Scatters trees.")
    procedural_boulders_enabled: Flag = Field(default=True, description="Scatters boulders.")
    procedural_iron_ore_enabled: Flag = Field(default=True, description="Scatters ore.")


class Lake(Point):
    LOOKS = ("id", "name", "y")

    shape: Annotated[
        str, Keyword("lake shape", ["natural/round/ellipse", "basin"], "An ellipse is used.", "natural"), LATER
    ] = "natural"
    rotation: Bounded = 0
    width: Length = 8
    depth: Length = 8
    radius: Length = 0


class Line(Model):
    LOOKS = ("id", "name", "style", "destination", "purpose", "hill_crossing", "pathing_tags")

    start: Point | None = None
    end: Point | None = None
    waypoints: tuple[Point, ...] = Field((), max_length=5000, description="Its bends.")

    @model_validator(mode="after")
    def _has_a_course(self) -> Self:
        if not self.points:
            raise ValueError("needs start and end" + f"; {_A_RING_NEEDS}" * (getattr(self, "shape", "") == "ring"))
        return self

    @property
    def pieces(self) -> list[tuple[Spot, Spot]]:
        """A line of one point is a piece of no length."""
        points = self.points
        return list(pairwise(points * 2 if len(points) == 1 else points))

    @cached_property
    def points(self) -> list[Spot]:
        """Without repeats."""
        listed = self._course()
        return [point for index, point in enumerate(listed) if index == 0 or point != listed[index - 1]]

    def _course(self) -> list[Spot]:
        return [(point.x, point.z) for point in (self.start, *self.waypoints, self.end) if point]


class Wading(Model):
    """What a ford does to those who stand in it."""

    LOOKS = ("id", "name", "depth")

    speed: Annotated[float, Held(0.2, 1)] = Field(0.55, description="Multiplies a wader's speed.")
    exposure: Annotated[float, Held(1, 2)] = Field(1.25, description="Multiplies the damage that a wader takes.")
    cold: Amount = Field(0, description="How fast the water chills a wader.")


FordLength = Annotated[float, Held(4, 80), AfterValidator(in_tiles)]


class Ford(Wading):
    """A stretch of the nearest river that every troop can wade."""

    position: Point | None = None
    length: FordLength = Field(default=14, description="How much of the river it opens.")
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


class Raft(Model):
    """Muster has no ferries, so the river is opened here instead, and no bank is cut off."""

    LOOKS = ("id", "name", "speed")

    position: Point | None = None


class _OrFlag:
    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> dict[str, Any]:
        return {"anyOf": [handler(schema), {"type": "boolean"}]}


_A_RING_NEEDS = 'a ring needs "shape": "ring", x, z and radius'


class River(Line):
    width: Length = Field(default=2, description="The water reaches 0.81 × this + 0.6 to each side.")
    ford: Annotated[Wading | None, _OrFlag, LATER] = Field(
        None, description="True, or figures: all of it can be waded."
    )
    shape: Annotated[str, Keyword("river shape", ["line", "ring"], "Its points are used.", "line"), LATER] = "line"
    x: Annotated[X | None, LATER] = Field(None, description="A ring's centre.")
    z: Annotated[Z | None, LATER] = None
    radius: Annotated[Length | None, LATER] = None
    radius_z: Annotated[Length | None, LATER] = None
    segments: Annotated[int, Held(12, 256), LATER] = Field(48, description="A ring's sides.")

    @field_validator("ford", mode="before")
    @classmethod
    def _flag_or_figures(cls, raw: Any) -> Any:
        flags: dict[str | None, Any] = {"true": {}, "1": {}, "false": None, "0": None}
        return flags.get(word_of(raw), raw)

    def unread_keys(self) -> dict[str, str]:
        if self.is_moat:
            return dict.fromkeys(("start", "end", "waypoints"), "this river is a ring")
        return dict.fromkeys(("shape", "x", "z", "radius", "radius_z", "segments"), _A_RING_NEEDS)

    @property
    def is_moat(self) -> bool:
        return self.shape == "ring" and None not in (self.x, self.z, self.radius)

    def _course(self) -> list[Spot]:
        if not self.is_moat:
            return super()._course()
        x, z, a = self.x or 0, self.z or 0, self.radius or 0
        corners = (heading(360 * (corner % self.segments) / self.segments) for corner in range(self.segments + 1))
        return [(x + a * cos, z + (self.radius_z or a) * sin) for cos, sin in corners]

    @property
    def reach(self) -> float:
        """From its middle to either bank."""
        return RIVER_BANK * self.width + 0.6


class Road(Line):
    width: Length = 3


class Bridge(Model):
    """Refitted to lie square across the river that it crosses."""

    LOOKS = ("id", "name", "height")

    start: Point
    end: Point
    width: Length = Field(default=8, description="8 or more.")


class Forest(Point):
    """A circle closed to heavy troops, and an endless source of wood."""

    LOOKS = ("id", "name")

    radius: Length = 8


class Firecamp(Point):
    LOOKS: ClassVar[tuple[str, ...]] = ("id", "intensity", "radius", "persistent")


class Prop(Point):
    LOOKS = (*Firecamp.LOOKS, "rotation", "landmark", "authored_camp", "name", "y")

    type: Annotated[str, Term("prop")]
    scale: Amount = Field(default=1, description="Multiplies its size, and the ground that it blocks.")


class ScoutedArea(Point):
    """A circle that starts explored."""

    LOOKS = ("id", "name")

    radius: Length = 8
