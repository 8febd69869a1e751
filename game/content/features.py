"""The parts of a map file that shape its ground."""

from itertools import pairwise
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, Field, model_validator

from game.content.fields import Amount, Bounded, Length, Point
from game.documents.keywords import Keyword
from game.documents.model import Flag, Model, Word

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


class River(Line):
    width: Length = 2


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
