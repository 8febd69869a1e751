"""The bones of a map: the middle, the borders between neighbours, and the roads that cross them."""

from itertools import combinations

from game.editing.generating.barriers import (
    Water,
    add_crossing,
    lay_chain,
    lay_river,
)
from game.editing.generating.borders import lay_border, neighbours, plan_border
from game.editing.generating.camps import CAMP_RADIUS, Seat, originals
from game.editing.generating.frame import tidy
from game.editing.generating.middle import PRIZE_RADIUS, Middle, lay_mass, lay_ring, plan_middle
from game.editing.generating.plane import Oval, bearing, length, towards, unit, walk
from game.editing.generating.roads import Roadwork, lay_trunk, to_middle
from game.editing.generating.sketch import Cramped, Sketch
from game.editing.generating.styles import Layout


def lay_out(sketch: Sketch, seats: list[Seat], layout: Layout) -> bool:
    """Returns whether the middle is kept for a prize."""
    dice, camps, middle = sketch.dice, originals(seats), plan_middle(sketch, layout)
    material = dice.pick(layout.borders)
    water = Water(tidy(dice.between(2.5, 3.6) * sketch.scale), dice.chance(0.6))
    work = _roadwork(sketch, layout, middle)
    forks = {seat: seat.copy.of(work.fork(seat.original)) for seat in seats}
    borders = [plan_border(sketch, forks, *pair, material, middle) for pair in neighbours(sketch, seats)]
    for camp in camps:
        lay_trunk(sketch, work, camp)
    # Where all roads can meet in the middle, the way round need not be paved.
    paved = not middle.has_prize or dice.chance(0.5 if material in ("river", "forest") else 0.25)
    for border in borders if paved else ():
        sketch.road(border.road)
    if middle.has_prize:
        ramps = [to_middle(sketch, work, camp, PRIZE_RADIUS - 2) for camp in camps]
        if middle.kind == "hill" and len(seats) <= 4:
            sketch.hill(Oval(0, PRIZE_RADIUS + 3, PRIZE_RADIUS + 3), ramps)
        sketch.kept.take([0], PRIZE_RADIUS)
    elif middle.kind != "meeting":
        lay_mass(sketch, middle.kind, middle.radius)
    if layout.ring:
        lay_ring(sketch, middle, water)
    for border in borders:
        lay_border(sketch, border, water)
    for camp in camps if layout.fence else ():
        _fence(sketch, layout.fence, camp, water)
    return middle.has_prize


def _roadwork(sketch: Sketch, layout: Layout, middle: Middle) -> Roadwork:
    dice = sketch.dice
    free = sketch.gap_to_camp(0) - middle.radius - (12 if layout.ring else 8)
    trunk = free * dice.between(0.5, 0.9) if dice.chance(0.6) else 0
    if layout.fence:
        trunk = min(_fence_gap(sketch) + 8, free + 6)
    sway = 1 if len(sketch.camps) == 2 else 0 if sketch.frame.is_quartered else 0.5
    return Roadwork(trunk, dice.spread(25 * sway), dice.spread(0.4 * sway))


def _fence_gap(sketch: Sketch) -> float:
    """How far in front of its camp a fence runs."""
    rival = min(length(one - other) for one, other in combinations(sketch.camps, 2))
    return max(CAMP_RADIUS + 7, min(sketch.gap_to_camp(0), rival * 0.7) * 0.48)


def _fence(sketch: Sketch, material: str, camp: complex, water: Water) -> None:
    """A bow in front of a camp, from the map's edge to its edge again. It has a side door as well as the road."""
    frame, dice, ahead = sketch.frame, sketch.dice, _fence_gap(sketch)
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
    inland = [point for point in on_map if frame.depth(point) > 9] or on_map
    side_door = max(inland, key=lambda point: min(length(point - at) for road in sketch.roads for at in road))
    if material == "river":
        lay_river(sketch, course, water)
        add_crossing(sketch, side_door)
    else:
        sketch.kept.take([side_door], 2)
        lay_chain(sketch, material, course)
