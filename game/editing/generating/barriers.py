"""Rivers with their crossings, and chains of mountains, woods or lakes with their gaps."""

from itertools import groupby, pairwise
from typing import NamedTuple

from game.editing.generating.camps import CAMP_RADIUS
from game.editing.generating.plane import Course, Oval, bearing, length, meetings, unit, walk
from game.editing.generating.sketch import Cramped, Sketch, bank_of

CROSSINGS_APART = 13
SQUARE_ENOUGH = 0.9
"""A road that meets a river more slantwise than this would miss a bridge's deck."""
_HALF_THICKNESS = {"mountain": 4.6, "forest": 5.5, "lake": 4.8}


class Water(NamedTuple):
    """The manner of all a map's rivers."""

    width: float
    bridged: bool


def meander(sketch: Sketch, start: complex, end: complex, pieces: int, sway: float) -> list[complex]:
    """A course that swings to either side of the straight line by about `sway`, and starts on it."""
    dice, aside = sketch.dice, unit(end - start) * 1j * sketch.dice.pick((-1, 1))
    swings = dice.pick(((0, 0.8, 1, 0.3, -0.7, -1, -0.4), (0, 0.9, 0.7, -0.5, -0.8), (0, 0.6, 1, 1, 0.5, -0.2, -0.7)))
    return [
        start + (end - start) * step / pieces + aside * sway * swings[step % len(swings)] * dice.between(0.75, 1.1)
        for step in range(pieces + 1)
    ]


def lay_river(sketch: Sketch, course: Course, water: Water) -> None:
    """With a bridge or a ford wherever a road meets it."""
    if min(map(sketch.gap_to_camp, walk(course, 3))) < CAMP_RADIUS + bank_of(water.width):
        raise Cramped("a river runs through a camp")
    sketch.river(course, water.width)
    cross_at_roads(sketch, course, water)


def cross_at_roads(sketch: Sketch, course: Course, water: Water) -> None:
    for road in sketch.roads:
        for point, flow, squareness in meetings(course, road):
            if water.bridged and squareness > SQUARE_ENOUGH:
                add_crossing(sketch, point, span=flow * 1j * (bank_of(water.width) + 2))
            else:
                add_crossing(sketch, point)


def add_crossing(sketch: Sketch, point: complex, span: complex = 0) -> None:
    """A bridge that reaches `span` each way, or else a ford. One that is already near will do instead."""
    frame = sketch.frame
    gaps = [length(point - other) for other in sketch.crossings]
    if any(gap < CROSSINGS_APART / 2 for gap in gaps):
        return
    gaps += [length(point - image) for image in frame.images(point)]
    if any(1 < gap < CROSSINGS_APART for gap in gaps):
        span = 0  # as two decks would run into each other
    for copy in frame.copies:
        middle, half = frame.snapped(copy.of(point)), copy.of(span)
        if middle in sketch.crossings:
            continue
        sketch.crossings.append(middle)
        if span:
            half = complex(round(half.real), round(half.imag))
            sketch.add("bridges", {"start": frame.written(middle - half), "end": frame.written(middle + half)})
        else:
            sketch.add("fords", {"position": frame.written(middle), "length": ford_length(sketch)})
    sketch.kept.take([point], 8)


def ford_length(sketch: Sketch) -> int:
    return round(9 * sketch.scale)


def lay_chain(sketch: Sketch, material: str, course: Course, on_mirror: bool = False) -> None:
    """Overlapping patches along a course, which break off at roads and at whatever else is kept open."""
    dice, half = sketch.dice, _HALF_THICKNESS[material] * sketch.scale
    points = list(walk(course, 1))
    runs = [list(run) for free, run in groupby(points, key=lambda point: sketch.kept.at(point) > 1) if free]
    for run in (run for run in runs if len(run) > 4):
        pieces = max(1, round(len(run) / (3 * half)))
        for first, last in pairwise([(len(run) - 1) * step // pieces for step in range(pieces + 1)]):
            overlap = round(half * (0.5 if material == "lake" else 0.9))
            start, end = run[max(first - overlap, 0)], run[min(last + overlap, len(run) - 1)]
            middle, long = (start + end) / 2, length(end - start) / 2 + 1
            short = min(half * dice.between(0.8, 1.35), long, sketch.kept.at(middle) + 0.5)
            # A patch that leans is crossed by its own reflection, which roughens the outline.
            lean = dice.pick((0, dice.between(12, 28))) if on_mirror else dice.spread(14)
            if sketch.frame.depth(middle) > -short:
                sketch.patch(material, Oval(middle, long, short, bearing(end - start) + lean))
