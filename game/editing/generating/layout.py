"""The bones of a map: the middle, the borders between neighbours, and the roads that cross them."""

import math
from typing import NamedTuple

from game.editing.generating.barriers import add_crossing, cross_at_roads, lay_chain, lay_river, meander
from game.editing.generating.camps import CAMP_RADIUS, Seat, originals
from game.editing.generating.frame import tidy
from game.editing.generating.plane import Course, Oval, bearing, curve, length, towards, unit, walk
from game.editing.generating.sketch import Cramped, Sketch, bank_of
from game.editing.generating.styles import Layout

PRIZE_RADIUS = 9
LEAST_PRIZE_GAP = 24
"""From a camp. Any nearer, and the guards would see its troops."""
ROAD_START = 4


class Border(NamedTuple):
    material: str
    course: Course
    gate: complex
    """Where the road crosses."""
    back_way: complex | None
    """A second gap, with no road."""
    on_mirror: bool


def lay_out(sketch: Sketch, seats: list[Seat], layout: Layout) -> bool:
    """Returns whether the middle is kept for a prize."""
    dice, inland = sketch.dice, sketch.gap_to_camp(0)
    material, middle = dice.pick(layout.borders), dice.pick(layout.middles)
    width, bridged = tidy(dice.between(2.5, 3.6) * sketch.scale), dice.chance(0.6)
    has_prize = middle in ("field", "hill")
    radius = 0 if middle == "meeting" else max(inland * dice.between(0.26, 0.38), 7)
    if layout.ring:
        radius = round(max(inland * dice.between(0.36, 0.48), 19 if middle == "hill" else 15))
    elif has_prize:
        radius = PRIZE_RADIUS + 3
    if inland < max(radius + CAMP_RADIUS + 4, LEAST_PRIZE_GAP * has_prize):
        raise Cramped("the middle is too near the camps")
    borders = [_border(sketch, *pair, material, radius, bool(layout.ring)) for pair in _neighbours(sketch, seats)]
    if has_prize:
        _roads_to_prize(sketch, seats, on_hill=middle == "hill")
    elif middle != "meeting":
        _mass(sketch, middle, radius)
    if layout.ring:
        _ring(sketch, layout.ring, radius, width, bridged)
    for border in borders:
        _lay_border(sketch, border, width, bridged)
    for camp in originals(seats) if layout.fence else ():
        _fence(sketch, layout.fence, camp, width, bridged)
    return has_prize


def _neighbours(sketch: Sketch, seats: list[Seat]) -> list[tuple[Seat, Seat, float]]:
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


def _border(sketch: Sketch, one: Seat, other: Seat, angle: float, material: str, radius: float, ringed: bool) -> Border:
    """Plans it, and lays the road across it."""
    frame, dice = sketch.frame, sketch.dice
    on_mirror = any(copy.flipped and _same_angle(copy.of_angle(angle), angle) for copy in frame.copies)
    way = unit(frame.ring(angle))
    if len(sketch.camps) == 2 and not on_mirror:
        way = unit(one.camp - other.camp) * 1j
    edge = frame.edge(way)
    start, end = way * radius * (1 if ringed else 0.8), edge + way * 4
    span = length(end - start)
    pieces = min(max(round(span / 9), 3), 7)
    sway = min(span * dice.between(0.07, 0.16), length(one.camp - other.camp) / 2 - CAMP_RADIUS - 6)
    course = meander(sketch, start, end, pieces, sway)
    usable = [
        piece
        for piece in range(pieces)
        for middle in [(course[piece] + course[piece + 1]) / 2]
        if length(middle) > max(radius + (11 if ringed else 6), 13) and frame.depth(middle) > 7
    ]
    if not usable:
        raise Cramped("a border has no room for a gate")
    gate = dice.pick([piece for piece in usable if length(course[piece]) < length(one.camp) * 0.8] or usable[:1])
    back_ways = [piece for piece in usable if abs(piece - gate) * span / pieces > 17]
    gaps = [gate, dice.pick(back_ways)] if back_ways and dice.chance(0.8) else [gate]
    if on_mirror:
        # A river and its reflection part round islands, and must run as one wherever they are crossed.
        parted = {at for at in range(1, pieces + 1) if material == "river" and not {at, at - 1} & set(gaps)}
        course = [point if at in parted else start + (end - start) * at / pieces for at, point in enumerate(course)]
    middles = [(course[piece] + course[piece + 1]) / 2 for piece in gaps]
    _road_between(sketch, one.camp, other.camp, middles[0], unit(course[gate + 1] - course[gate]) * 1j)
    allied = one.team and one.team == other.team
    return Border("open" if allied else material, course, middles[0], middles[1] if gaps[1:] else None, on_mirror)


def _road_between(sketch: Sketch, one: complex, other: complex, gate: complex, across: complex) -> None:
    """It meets the border squarely. `across` points to the side of `other`."""
    legs, pieces = [], min(max(round(length(one - other) / 18), 3), 5)
    for camp, side in ((one, -across), (other, across)):
        pull = gate + side * length(camp - gate) * 0.45
        legs.append(curve(camp + unit(unit(pull - camp) + unit(-camp) * 0.5) * ROAD_START, pull, gate, pieces))
    sketch.road(legs[0] + legs[1][-2::-1])


def _roads_to_prize(sketch: Sketch, seats: list[Seat], on_hill: bool) -> None:
    camps, bend = originals(seats), sketch.dice.spread(0.22)
    ramps = []
    for camp in camps:
        pull = camp * complex(0.55, bend)
        sketch.road(curve(camp + unit(-camp) * ROAD_START, pull, unit(pull) * (PRIZE_RADIUS - 2), 4), 2)
        ramps.append(bearing(pull))
    if on_hill and len(seats) <= 4:
        sketch.hill(Oval(0, PRIZE_RADIUS + 3, PRIZE_RADIUS + 3), ramps)
    sketch.kept.take([0], PRIZE_RADIUS + 3 * on_hill)


def _mass(sketch: Sketch, material: str, radius: float) -> None:
    """A lake or a mountain in the middle, with lobes."""
    dice = sketch.dice
    sketch.patch(material, Oval(0, radius * 0.88, radius * 0.88))
    for _ in range(max(1, 4 // len(sketch.frame.copies))):
        angle = dice.between(0, 360)
        lobe = Oval(towards(angle) * radius * 0.7, radius * 0.65, radius * 0.42, angle + dice.spread(50))
        if sketch.kept.along(lobe.spine) > lobe.short:
            sketch.patch(material, lobe)


def _ring(sketch: Sketch, material: str, radius: float, width: float, bridged: bool) -> None:
    if material == "river":
        course = [towards(7.5 * step) * radius for step in range(49)]
        sketch.add("rivers", {"shape": "ring", **sketch.place(0), "radius": radius, "width": width})
        sketch.solid.take(course[::3], bank_of(width))
        cross_at_roads(sketch, course, width, bridged and radius * 2 * math.pi / len(sketch.camps) > 20)
        return
    # From one road to the next, since the copies draw the rest.
    copies = sketch.frame.copies
    first = sketch.frame.long_axis + 90 if copies[-1].flipped else bearing(sketch.roads[-1][-1])
    sweep = 360 / len(copies)
    lay_chain(sketch, material, [towards(first + sweep * step / 16) * radius for step in range(17)])


def _lay_border(sketch: Sketch, border: Border, width: float, bridged: bool) -> None:
    if border.material == "river":
        lay_river(sketch, border.course, width, bridged)
        if border.back_way:
            add_crossing(sketch, border.back_way)
    elif border.material != "open":
        sketch.kept.take([border.gate], 4 * sketch.scale)
        if border.back_way and border.material != "forest":
            sketch.kept.take([border.back_way], 3)
        lay_chain(sketch, border.material, border.course, border.on_mirror)


def _fence(sketch: Sketch, material: str, camp: complex, width: float, bridged: bool) -> None:
    """A bow in front of a camp, from the map's edge to its edge again."""
    frame, dice = sketch.frame, sketch.dice
    rival = min(length(other - camp) for other in sketch.camps if length(other - camp) > 1)
    ahead = max(CAMP_RADIUS + 7, min(length(camp), rival * 0.7) * dice.between(0.42, 0.55))
    centre = camp + unit(camp) * ahead * dice.between(0.3, 1.1 if len(sketch.camps) == 2 else 0.5)
    radius, facing = length(centre - camp) + ahead, bearing(-camp)
    halves = []
    for side in (-1, 1):
        half = []
        for step in range(9):
            half.append(centre + towards(facing + side * (10 + 20 * step)) * (radius + dice.spread(radius * 0.07)))
            if frame.depth(half[-1]) < -3:
                break
        halves.append(half)
    course = halves[0][::-1] + halves[1]
    on_map = [point for point in walk(course, 3) if frame.depth(point) > 0]
    others = [other for other in sketch.camps if length(other - camp) > 1]
    if any(length(point - other) < length(point - camp) + 9 for point in on_map for other in others):
        raise Cramped("two fences meet")
    if material == "river":
        lay_river(sketch, course, width, bridged)
    else:
        lay_chain(sketch, material, course)
