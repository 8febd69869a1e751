"""Named parts of a map, for events."""

from collections import Counter
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from game.content.fields import MOST_ENTRIES, Length, Place
from game.documents.errors import quoted
from game.documents.model import LATER, Name, essential


class Region(Place):
    """A circle, or a rectangle about its centre."""

    id: Annotated[Name, essential("is missing; events name a region by it")] = Field(
        default="", description="By which events name it."
    )
    radius: Length = Field(default=0, description="Of a circle.")
    width: Length = Field(default=0, description="With a depth, it is a rectangle.")
    depth: Length = Field(default=0, description="With a width, it is a rectangle.")

    @model_validator(mode="after")
    def _has_a_size(self) -> Self:
        if not (self.radius or self.is_rectangle):
            raise ValueError("has no size; give it a radius, or a width and a depth")
        return self

    def unread_keys(self) -> dict[str, str]:
        if self.is_rectangle:
            return {"radius": "width and depth make it a rectangle"}
        return dict.fromkeys(("width", "depth"), "a rectangle needs both width and depth")

    @property
    def is_rectangle(self) -> bool:
        return bool(self.width and self.depth)

    @property
    def half_size(self) -> tuple[float, float]:
        return (self.width / 2, self.depth / 2) if self.is_rectangle else (self.radius, self.radius)


RegionId = Annotated[Name, essential("is missing; give the id of one of the regions")]


def _each_id_once(regions: tuple[Region, ...]) -> tuple[Region, ...]:
    for name, count in Counter(region.id.lower() for region in regions).most_common(1):
        if count > 1:
            raise ValueError(f"{count} regions have the id {quoted(name)}; give each its own")
    return regions


Regions = Annotated[
    tuple[Region, ...],
    Field(max_length=MOST_ENTRIES),
    AfterValidator(_each_id_once),
    LATER,
]
