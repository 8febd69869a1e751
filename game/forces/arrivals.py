"""Finds ground for a batch of troops. Every extra, whatever its source, comes through `Arrivals.extra`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import cycle

from game.content.maps import Zone
from game.forces.ledger import Force
from game.sim.enlisting import Newcomer, enlist
from game.sim.table import Rows
from game.sim.units import units
from game.sim.world import World
from game.terrain.grid import to_units
from game.terrain.placing import Circle

Batch = tuple[Force, Sequence[Newcomer]]
"""A wave or a rising, and a model newcomer for each of its roles."""
Origins = Sequence[tuple[int, int]]
"""If there are any, troops come from these in turn, and not from where their models stand."""


def zone_circle(zone: Zone) -> Circle:
    return _circle(zone.x, zone.z, zone.radius)


@lru_cache(1024)
def _circle(x: float, z: float, radius: float) -> Circle:
    """Every batch of arrivals asks for every zone's."""
    return Circle(to_units(x), to_units(z), units(radius))


class Arrivals:
    """A newcomer is given with its origin as its position."""

    def __init__(self, world: World, sleeping: Sequence[Zone]) -> None:
        self.world = world
        self.placer = world.placer([zone_circle(zone) for zone in sleeping])
        self.placed: list[Newcomer] = []
        self._living = Counter(world.troops.owner.tolist())
        self._searches: dict[tuple[int, int, bool, bool], Iterator[tuple[int, int]]] = {}

    def authored(self, newcomer: Newcomer) -> None:
        """Never withdrawn."""
        self._place(newcomer, extra=False)

    def extra(self, newcomer: Newcomer, force: Force) -> None:
        """Withdrawn, and the ledger told why, at the cap or with no free tile in reach."""
        state = self.world.state
        if state.owners[newcomer.slot].is_seat and self._living[newcomer.slot] >= state.cap:
            force.short_of_cap += 1
        elif not self._place(newcomer, extra=True):
            force.short_of_ground += 1

    def muster(self, batches: Sequence[Batch], origins: Origins = ()) -> None:
        """Every force's authored troops come before any force's extras."""
        spots = cycle(origins)

        def next_of(model: Newcomer) -> Newcomer:
            return replace(model, x=spot[0], z=spot[1]) if (spot := next(spots, None)) else model

        for force, models in batches:
            for role, model in zip(force.roles, models, strict=True):
                for _ in range(role.asked - role.extras):
                    self.authored(next_of(model))
        for force, models in batches:
            # A role at a time in turn, so that a force cut short keeps its mix.
            turns = sorted((turn, at) for at, role in enumerate(force.roles) for turn in range(role.extras))
            for _, at in turns:
                self.extra(next_of(models[at]), force)

    def enlist(self) -> Rows:
        return enlist(self.world, self.placed)

    def _place(self, newcomer: Newcomer, extra: bool) -> bool:
        origin = newcomer.x, newcomer.z, self.world.rules.troops[newcomer.type].heavy
        # Tiles are only ever taken, so a search from one origin can go on from where it stopped.
        if (*origin, extra) not in self._searches:
            self._searches[*origin, extra] = self.placer.ring(*origin) if extra else self.placer.fill(*origin)
        spot = next(self._searches[*origin, extra], None)
        if spot is not None:
            self.placed.append(replace(newcomer, x=spot[0], z=spot[1], extra=extra))
            self._living[newcomer.slot] += 1
        return spot is not None


def line_up(
    world: World, force: Force, models: Sequence[Newcomer], sleeping: Sequence[Zone], origins: Origins = ()
) -> list[Newcomer]:
    """Rehearses a wave or a rising: `force` is told of any shortfall, and the world is unchanged."""
    (arrivals := Arrivals(world, sleeping)).muster([(force, models)], origins)
    return arrivals.placed


def land(world: World, batches: Sequence[Batch], sleeping: Sequence[Zone], origins: Origins = ()) -> Rows:
    """Spawns the forces that arrive at one moment."""
    arrivals = Arrivals(world, sleeping)
    arrivals.muster(batches, origins)
    rows = arrivals.enlist()
    arrived = Counter(world.troops.force[rows].tolist())
    for force, models in batches:
        force.record_arrival(arrived[models[0].force] if models else 0, world.state.tick)
    return rows
