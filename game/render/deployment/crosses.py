"""Where the crosses of withdrawn troops go in a comparison's picture."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product

import pygame

from game.playtest.deployment import Placed

_CLEARANCE = 0.75
"""The share of its square that a mark fills."""
_MOST_STEPS = 12

Spot = tuple[float, float]


def set_apart(
    withdrawn: Sequence[Placed], survivors: Sequence[Placed], spacing: float, shown: pygame.FRect | None = None
) -> list[Placed]:
    """Each at its own point if a mark `spacing` tiles wide is clear of all others there, else at the nearest that is.

    A group's withdrawn troops all have the group's point, where a survivor stands too. One that begins within `shown`
    stays within it. Where there is no room, it keeps its point.
    """
    marks = _Marks(spacing * _CLEARANCE)
    for troop in survivors if withdrawn else ():
        marks.add(troop.x, troop.z)
    searches: dict[Spot, Iterator[Spot]] = {}
    crosses, crowded_out = [], []
    for troop in withdrawn:
        if marks.is_clear(troop.x, troop.z):
            marks.add(troop.x, troop.z)
            crosses.append(troop)
        else:
            crowded_out.append(troop)
    for troop in crowded_out:
        # Neighbours share a search, or thousands in one crowd would each try the same places.
        block = troop.x // (2 * spacing), troop.z // (2 * spacing)
        if block not in searches:
            searches[block] = _places_round(troop.x, troop.z, spacing, shown)
        x, z = next((spot for spot in searches[block] if marks.is_clear(*spot)), (troop.x, troop.z))
        marks.add(x, z)
        crosses.append(replace(troop, x=x, z=z))
    return crosses


def _places_round(x: float, z: float, spacing: float, shown: pygame.FRect | None) -> Iterator[Spot]:
    anywhere = shown is None or not shown.collidepoint(x, z)
    for across, down in _steps():
        spot = x + across * spacing, z + down * spacing
        if anywhere or (shown and shown.collidepoint(spot)):
            yield spot


@cache
def _steps() -> list[tuple[int, int]]:
    """Nearest first."""
    span = range(_MOST_STEPS, -_MOST_STEPS - 1, -1)
    return sorted(product(span, span), key=lambda step: step[0] ** 2 + step[1] ** 2)


class _Marks:
    """Squares of one size, filed by the cell that holds each one's middle."""

    def __init__(self, side: float) -> None:
        self._side = side
        self._cells: defaultdict[Spot, set[Spot]] = defaultdict(set)

    def add(self, x: float, z: float) -> None:
        self._cells[x // self._side, z // self._side].add((x, z))

    def is_clear(self, x: float, z: float) -> bool:
        side = self._side
        column, row = x // side, z // side
        return (column, row) not in self._cells and not any(
            abs(x - other_x) < side and abs(z - other_z) < side
            for cell in product((column - 1, column, column + 1), (row - 1, row, row + 1))
            for other_x, other_z in self._cells.get(cell, ())
        )
