"""A mission's convoy: the player's wagons, and the route that they follow."""

from functools import cached_property
from itertools import accumulate, pairwise
from math import sqrt
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from game.content.fields import MOST_ENTRIES, Length, Point
from game.content.landforms import MOST_POINTS
from game.content.waves import Wave
from game.documents.model import Held, Model, Name
from game.phrases import name_from_id
from game.rules.figures import MOST
from game.rules.types import FASTEST

MOST_WAGONS = 100


class Stop(Point):
    """A point of the route. With an `id` it is a checkpoint, which waves and events can wait for."""

    id: Name = ""
    name: Name = Field("", description="As the player reads it.")

    @property
    def title(self) -> str:
        return self.name or name_from_id(self.id)


def _its_name(raw: Any) -> Any:
    return raw.get("name") or raw.get("id") or "" if isinstance(raw, dict) else raw


class Convoy(Model):
    """Wagons that take no orders, follow the route whatever stands there, and are delivered at its end."""

    LOOKS = ("id", "name")

    wagons: tuple[Annotated[Name, BeforeValidator(_its_name, str)], ...] = Field(
        min_length=1, max_length=MOST_WAGONS, description="Their names, the foremost first."
    )
    route: tuple[Stop, ...] = Field(
        min_length=2,
        max_length=MOST_POINTS,
        description="The wagons start along its first stretch, and are delivered at its end.",
    )
    speed: Annotated[float, Held(0.1, FASTEST)] = Field(1.2, description="Tiles a second.")
    wagon_spacing: Length = Field(default=5.6, description="From one wagon to the next.")
    wagon_health: Annotated[float, Held(1, MOST)] = 1300
    reinforcements: tuple[Wave, ...] = Field((), max_length=MOST_ENTRIES, description="Waves for the player.")

    def checkpoint(self, name: str) -> int | None:
        """Its place in the route. Of two with one id, the first."""
        return self._checkpoints.get(name.lower())

    def wagon_name(self, number: int) -> str:
        return self.wagons[number] or f"Wagon {number + 1}"

    @cached_property
    def _checkpoints(self) -> dict[str, int]:
        return {stop.id.lower(): at for at, stop in reversed([*enumerate(self.route)]) if stop.id}

    @cached_property
    def distances(self) -> list[float]:
        """Of each point, along the route."""
        steps = (sqrt((b.x - a.x) * (b.x - a.x) + (b.z - a.z) * (b.z - a.z)) for a, b in pairwise(self.route))
        return list(accumulate(steps, initial=0))

    @property
    def head_start(self) -> float:
        """How far along the first wagon begins."""
        return (len(self.wagons) - 1) * self.wagon_spacing

    def seconds_to(self, stop: int) -> float:
        """For the first wagon, if nothing holds it up."""
        return max(self.distances[stop] - self.head_start, 0) / self.speed
