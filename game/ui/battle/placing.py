"""A building that follows the pointer until it is placed."""

from dataclasses import dataclass

from game.content.rules import BUILDINGS
from game.render.frame import Ghost
from game.sim.siting import site_at, site_refusal
from game.sim.stats import BUILDING_COST
from game.sim.treasury import shortfall
from game.sim.world import World
from game.terrain.grid import TILE

Place = tuple[int, int]
LONGEST_WALL = 40


@dataclass
class Placement:
    building: str
    turned: bool = False
    anchor: Place | None = None
    """Where the button went down."""

    @property
    def is_wall(self) -> bool:
        return self.building == "wall_segment"

    @property
    def can_turn(self) -> bool:
        across, down = BUILDINGS[self.building].size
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

    def ghosts(self, world: World, slot: int, pointer: Place) -> tuple[tuple[Ghost, ...], str | None]:
        """The ghosts, and why the first that cannot be built cannot."""
        ghosts, first_reason, paid_for = [], None, 0
        for place in self.places(pointer):
            area = site_at(self.building, *place, self.turned)
            cost = BUILDING_COST[BUILDINGS[self.building].index] * (paid_for + 1)
            reason = shortfall(world, slot, cost) or site_refusal(world, slot, self.building, area)
            ghosts.append(Ghost(self.building, slot, area, reason is None))
            paid_for += reason is None
            first_reason = first_reason or reason
        return tuple(ghosts), first_reason
