"""A map's outline and its symmetry: where each copy of a point falls, and on which tile."""

import math
from typing import NamedTuple

from game.editing.generating.plane import length, towards, unit
from game.editing.generating.recipe import Recipe


class Copy(NamedTuple):
    """North and south change places if it is `flipped`, and then the map turns."""

    turn: float
    flipped: bool = False

    def of(self, point: complex) -> complex:
        return (point.conjugate() if self.flipped else point) * towards(self.turn)

    def of_angle(self, degrees: float) -> float:
        return round(self.turn + (-degrees if self.flipped else degrees), 4) % 360


class Frame:
    def __init__(self, recipe: Recipe) -> None:
        self.width, self.height = recipe.width, recipe.height
        self.middle = complex(self.width - 1, self.height - 1) / 2
        self.long_axis = 0 if self.width >= self.height else 90
        # An oblong can be turned only by a half, which suits any even number of seats.
        turns = 2 if self.width != self.height and recipe.seats % 2 == 0 else recipe.seats
        self.copies = {
            "none": [Copy(0)],
            "mirror_two": [Copy(0), Copy(180 - 2 * self.long_axis, True)],
            "mirror_four": [Copy(0), Copy(180, True), Copy(180), Copy(0, True)],
            "rotation": [Copy(360 * step / turns) for step in range(turns)],
        }[recipe.symmetry]
        self.is_round = any(copy.turn % 90 for copy in self.copies)
        """Neither the outline nor the tiles can be turned so. Play keeps to a disc, and copies are rounded."""
        self.is_quartered = recipe.symmetry == "rotation" and turns == 4
        """Four arms that hook the same way look like a swastika, so on such a map they run straight."""
        radius = min(self.width, self.height) / 2 - 1
        self.reach = (radius, radius) if self.is_round else (self.width / 2, self.height / 2)
        self.area = self.reach[0] * self.reach[1] * (math.pi if self.is_round else 4)

    def images(self, point: complex) -> list[complex]:
        return [copy.of(point) for copy in self.copies]

    def gap_to_own_image(self, point: complex) -> float:
        return min((length(image - point) for image in self.images(point)[1:]), default=math.inf)

    def ring(self, degrees: float, inset: float = 0) -> complex:
        """A point on the disc's rim, or on a rounded rectangle that touches the map's sides."""
        way = towards(degrees)
        if not self.is_round:
            across, down = way.real * way.real, way.imag * way.imag
            way /= math.sqrt(math.sqrt(across * across + down * down))
        return complex(way.real * (self.reach[0] - inset), way.imag * (self.reach[1] - inset))

    def edge(self, way: complex) -> complex:
        """Where a line from the middle leaves the ground that is played on."""
        if self.is_round:
            return unit(way) * self.reach[0]
        return way / max(abs(way.real) / self.reach[0], abs(way.imag) / self.reach[1])

    def depth(self, point: complex) -> float:
        """How far inside the edge a point lies."""
        if self.is_round:
            return self.reach[0] - length(point)
        return min(self.reach[0] - abs(point.real), self.reach[1] - abs(point.imag))

    def snapped(self, point: complex, corner: bool = False) -> complex:
        """The nearest tile's centre, or `corner`. A point on one of the map's middle lines stays on it."""
        return complex(
            _snapped(point.real, (self.width % 2 == 0) != corner),
            _snapped(point.imag, (self.height % 2 == 0) != corner),
        )

    def written(self, point: complex) -> list[float]:
        """A snapped point as a file has it."""
        place = point + self.middle
        return [tidy(place.real), tidy(place.imag)]


def _snapped(value: float, to_halves: bool) -> float:
    """Alike on both sides of 0, which is what keeps the copies exact."""
    size = round(abs(value), 6)
    return math.copysign(math.floor(size) + 0.5 if to_halves and size else math.floor(size + 0.5), value)


def tidy(value: float) -> float:
    """To the nearest half, and with no `.0`."""
    halves = round(value * 2)
    return halves / 2 if halves % 2 else halves // 2
