"""Which fight a blow belongs to: the one that has lately covered its square of the map, or one beside it."""

from itertools import product
from math import dist

from game.chronicle.record import MOST_FIGHTS, Fight, Harm, add_to
from game.sim.units import ticks, units

CELL = units(8)
LULL = ticks(12)
"""A square with no blow for this long is no longer fought over."""
LONGEST_FIGHT = ticks(150)
"""An endless one, at a gate or a ford, is told in parts."""
_SLIGHT = 3
"""A spell that is this many times lighter than the heaviest is only skirmishing."""

Cell = tuple[int, int]


class Fronts:
    """The fights that are going on, for the length of one spell."""

    def __init__(self, fights: list[Fight], now: int) -> None:
        self._fights = fights
        self.held: dict[Cell, tuple[Fight, int]] = {}
        for fight in [fight for fight in fights if fight.cells]:
            fresh = [cell for cell in fight.cells if now - cell[2] <= LULL and now - fight.start <= LONGEST_FIGHT]
            self.held.update({(column, row): (fight, tick) for column, row, tick in fresh})
            fight.cells = []
            if not fresh and not any(part.lost or part.routs for part in fight.parts.values()):
                self._forget(fight)

    def near(self, cell: Cell) -> list[Fight]:
        around = product(range(cell[0] - 1, cell[0] + 2), range(cell[1] - 1, cell[1] + 2))
        found = {id(self.held[other][0]): self.held[other][0] for other in around if other in self.held}
        return sorted(found.values(), key=lambda fight: fight.start)

    def fight_at(self, tick: int, x: int, z: int, slot: int) -> Fight | None:
        """The one in which this owner took a blow then and there. It may be over."""
        then = [fight for fight in self._fights if fight.start <= tick <= fight.end and slot in fight.parts]
        holder, _ = self.held.get((x // CELL, z // CELL), (None, 0))
        return min(then, key=lambda fight: (fight is not holder, dist(fight.place, (x, z))), default=None)

    def cover(self, cell: Cell, first: int, last: int) -> None:
        """Blows fell there between these ticks. Fights that now touch become one."""
        if not (near := self.near(cell)):
            self._fights.append(Fight(first, last))
        fight, *others = near or self._fights[-1:]
        for other in others:
            _absorb(fight, other)
            self._forget(other)
            self.held.update({key: (fight, tick) for key, (holder, tick) in self.held.items() if holder is other})
        fight.start, fight.end = min(fight.start, first), max(fight.end, last)
        self.held[cell] = fight, last

    def close(self) -> None:
        """Writes the squares back into their fights, and keeps the list in order and within bounds."""
        for cell, (fight, tick) in self.held.items():
            fight.cells.append((*cell, tick))
        if (excess := len(self._fights) - MOST_FIGHTS) > 0:
            by_weight = sorted(self._fights, key=lambda fight: (bool(fight.cells), fight.toll(fight.parts)))
            for fight in by_weight[:excess]:
                self._forget(fight)
        self._fights.sort(key=lambda fight: fight.start)

    def _forget(self, fight: Fight) -> None:
        self._fights[:] = [other for other in self._fights if other is not fight]


def note_surges(fight: Fight, surges: list[tuple[int, int, int, int]]) -> None:
    rising: list[tuple[int, int, int, int]] = []
    for surge in sorted([*fight.surges, *surges], key=lambda surge: surge[1]):
        if not rising or surge[0] > rising[-1][0]:
            rising.append(surge)
    fight.surges = [surge for surge in rising if surge[0] * _SLIGHT >= rising[-1][0]]


def _absorb(fight: Fight, other: Fight) -> None:
    fight.end = max(fight.end, other.end)
    note_surges(fight, other.surges)
    for slot, theirs in other.parts.items():
        part = fight.part(slot)
        part.squads, part.strength = max(part.squads, theirs.squads), max(part.strength, theirs.strength)
        part.toll += theirs.toll
        part.routs += theirs.routs
        for kind, count in theirs.lost.items():
            add_to(part.lost, kind, count)
        for striker, harm in theirs.harm.items():
            part.harm[striker] = Harm.of([part.harm.get(striker, Harm()), harm])
