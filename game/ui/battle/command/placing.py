"""A building that follows the pointer until it is placed."""

from dataclasses import dataclass, replace

from game.match import Match
from game.match.refusal_text import refusal_text
from game.render.layers.frame import Ghost
from game.rules.types import BuildingType
from game.sim.economy.siting import site_at
from game.sim.economy.treasury import shortfall
from game.sim.orders import Order
from game.sim.view import View
from game.terrain.grid import TILE

Place = tuple[int, int]
LONGEST_WALL = 40


@dataclass
class Placement:
    building: BuildingType
    turned: bool = False
    anchor: Place | None = None
    """Where the button went down."""

    @property
    def is_wall(self) -> bool:
        return self.building.wall

    @property
    def can_turn(self) -> bool:
        across, down = self.building.size
        return across != down

    def places(self, pointer: Place) -> list[Place]:
        """One place, or for a dragged wall, a straight run from the anchor along the longer axis."""
        if not self.is_wall or self.anchor is None:
            return [pointer]
        start, end = site_at(self.building, *self.anchor), site_at(self.building, *pointer)
        across, down, piece = end.left - start.left, end.top - start.top, start.right - start.left
        length = max(abs(across), abs(down))
        east, south = ((across > 0) - (across < 0), 0) if abs(across) == length else (0, (down > 0) - (down < 0))
        return [
            (self.anchor[0] + east * tiles * TILE, self.anchor[1] + south * tiles * TILE)
            for tiles in range(0, length + 1, piece)[:LONGEST_WALL]
        ]

    def ghosts(self, match: Match, build: Order, slot: int, pointer: Place) -> tuple[tuple[Ghost, ...], str | None]:
        """The ghosts, and why the first that cannot be built cannot. `build` is the order, without its site."""
        view, ghosts, first_reason, paid_for = match.view(None), [], None, 0
        for x, z in self.places(pointer):
            area = site_at(self.building, x, z, self.turned)
            reason = lacking(view, slot, self.building, paid_for + 1)
            reason = reason or match.why_not(replace(build, x=x, z=z, what=self.building.id, turned=self.turned))
            ghosts.append(Ghost(self.building, slot, area, reason is None))
            paid_for += reason is None
            first_reason = first_reason or reason
        return tuple(ghosts), first_reason


def lacking(view: View, slot: int, kind: BuildingType, count: int = 1) -> str | None:
    refusal = shortfall(view.stock(slot), view.stats.building_cost[kind.index] * count)
    return refusal_text(refusal, view.rules) if refusal else None
