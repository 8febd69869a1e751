"""What parts two neighbours, and where it can be crossed."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from game.editing.generating.barriers import (
    Water,
    add_crossing,
    ford_length,
    lay_chain,
    lay_river,
    meander,
)
from game.editing.generating.camps import CAMP_RADIUS, Seat
from game.editing.generating.middle import Middle
from game.editing.generating.plane import Course, Oval, bearing, length, towards, unit, walk
from game.editing.generating.roads import over_border
from game.editing.generating.sketch import Cramped, Sketch, bank_of


class Border(NamedTuple):
    material: str
    course: Course
    gate: complex
    """Where the road crosses."""
    back_way: complex | None
    """A second gap, with no road."""
    on_mirror: bool
    road: Course


def neighbours(sketch: Sketch, seats: list[Seat]) -> list[tuple[Seat, Seat, float]]:
    """Each pair, with the angle halfway between them; but none that is a copy of another."""
    pairs: list[tuple[Seat, Seat, float]] = []
    for one, other in zip(seats, [*seats[1:], seats[0]], strict=True):
        angle = one.degrees + (other.degrees - one.degrees) % 360 / 2
        known = (copy.of_angle(pair[2]) for pair in pairs for copy in sketch.frame.copies)
        if not any(_same_angle(angle, each) for each in known):
            pairs.append((one, other, angle))
    return pairs


def _same_angle(one: float, other: float) -> bool:
    return abs((one - other + 180) % 360 - 180) < 0.01


def plan_border(
    sketch: Sketch, forks: dict[Seat, complex], one: Seat, other: Seat, angle: float, material: str, middle: Middle
) -> Border:
    frame, dice = sketch.frame, sketch.dice
    material = "open" if one.team and one.team == other.team else material
    on_mirror = any(copy.flipped and _same_angle(copy.of_angle(angle), angle) for copy in frame.copies)
    way = unit(frame.ring(angle))
    if len(sketch.camps) == 2 and not on_mirror:
        way = unit(one.camp - other.camp) * 1j * towards(dice.spread(18))
    start, end = way * middle.radius * (1 if middle.ring else 0.8), frame.edge(way) + way * 4
    span = length(end - start)
    sway = min(span * dice.between(0.09, 0.2), length(one.camp - other.camp) / 2 - CAMP_RADIUS - 6)
    if frame.is_quartered:
        sway = 1
    course = meander(sketch, start, end, min(max(round(span / 9), 3), 7), sway)
    gaps = _gaps(sketch, course, middle, back_way=dice.chance(0.7 if material == "river" else span / 120))
    if on_mirror:
        course = _along_mirror(sketch, course, end, gaps if material == "river" else range(len(course)))
    gate, *back_way = ((course[piece] + course[piece + 1]) / 2 for piece in gaps)
    across = unit(course[gaps[0] + 1] - course[gaps[0]]) * 1j
    if material != "river":
        across = unit(unit(gate - forks[one]) + unit(forks[other] - gate))
    road = over_border(sketch, (forks[one], forks[other]), gate, across, alike=on_mirror)
    return Border(material, course, gate, back_way[0] if back_way else None, on_mirror, road)


def _gaps(sketch: Sketch, course: Course, middle: Middle, back_way: bool) -> list[int]:
    """Which pieces of a border can be crossed: the gate's, and then any back way's."""
    halfway = [(start + end) / 2 for start, end in pairwise(course)]
    nearest = max(middle.radius + (12 if middle.ring else 8), 13)
    usable = [at for at, point in enumerate(halfway) if length(point) > nearest and sketch.frame.depth(point) > 8]
    if not usable:
        raise Cramped("a border has no room for a gate")
    gate = sketch.dice.pick([at for at in usable if length(course[at]) < sketch.gap_to_camp(0) * 0.8] or usable[:1])
    others = [at for at in usable if length(halfway[at] - halfway[gate]) > 18]
    return [gate, sketch.dice.pick(others)] if others and back_way else [gate]


def _along_mirror(sketch: Sketch, course: Course, end: complex, straight: Sequence[int]) -> list[complex]:
    """A river and its reflection part round islands, but must run as one for the whole length of a ford."""
    step = (end - course[0]) / (len(course) - 1)
    within = 1 + (ford_length(sketch) / 2 + 1) / length(step)
    return [
        course[0] + step * at if any(abs(at - piece - 0.5) < within for piece in straight) else point
        for at, point in enumerate(course)
    ]


def lay_border(sketch: Sketch, border: Border, water: Water) -> None:
    if border.material == "river":
        lay_river(sketch, border.course, water)
        for gap in filter(None, (border.gate, border.back_way)):
            add_crossing(sketch, gap)
        if border.on_mirror or sketch.frame.is_quartered:
            _pools(sketch, border.course, water)
    elif border.material != "open":
        sketch.kept.take([border.gate], 3 * sketch.scale)
        if border.back_way and border.material != "forest":
            sketch.kept.take([border.back_way], 2)
        lay_chain(sketch, border.material, border.course, border.on_mirror)


def _pools(sketch: Sketch, course: Course, water: Water) -> None:
    """They keep a straight river from looking like a canal."""
    bank, flow = bank_of(water.width), course[-1] - course[0]
    for point in walk([course[0], course[-1]], 3 * bank):
        long = min(sketch.kept.at(point) + 1, bank * sketch.dice.between(1.8, 3))
        if long > 1.5 * bank and sketch.solid.at(point) < 1 - bank and sketch.dice.chance(0.7):
            sketch.patch("lake", Oval(point, long, min(long, 1.5 * bank), bearing(flow)))
