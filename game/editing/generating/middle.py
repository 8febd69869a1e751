"""What lies in the middle of a map, and round it."""

from typing import NamedTuple

from game.editing.generating.barriers import (
    Water,
    add_crossing,
    cross_at_roads,
    lay_chain,
)
from game.editing.generating.camps import CAMP_RADIUS
from game.editing.generating.plane import Oval, bearing, towards
from game.editing.generating.sketch import Cramped, Sketch, bank_of
from game.editing.generating.styles import Layout

PRIZE_RADIUS = 9
LEAST_PRIZE_GAP = 24
"""From a camp. Any nearer, and the guards would see its troops."""


class Middle(NamedTuple):
    kind: str
    radius: float
    ring: str

    @property
    def has_prize(self) -> bool:
        return self.kind in ("field", "hill")


def plan_middle(sketch: Sketch, layout: Layout) -> Middle:
    dice, inland = sketch.dice, sketch.gap_to_camp(0)
    middle = Middle(dice.pick(layout.middles), 0, layout.ring)
    if layout.ring:
        radius: float = round(max(inland * dice.between(0.36, 0.5), 20 if middle.kind == "hill" else 16))
    elif middle.has_prize:
        radius = PRIZE_RADIUS + 3
    else:
        radius = 0 if middle.kind == "meeting" else max(inland * dice.between(0.24, 0.38), 7)
    if inland < max(radius + CAMP_RADIUS + 4, LEAST_PRIZE_GAP * middle.has_prize):
        raise Cramped("the middle is too near the camps")
    return middle._replace(radius=radius)


def lay_mass(sketch: Sketch, material: str, radius: float) -> None:
    """A lake or a mountain in the middle, with lobes."""
    dice = sketch.dice
    sketch.patch(material, Oval(0, radius * 0.8, radius * 0.8))
    lobes, lean = max(1, 4 // len(sketch.frame.copies)), 0 if sketch.frame.is_quartered else 50
    for _ in range(12):
        angle, size = dice.between(0, 360), radius * dice.between(0.8, 1.3)
        lobe = Oval(towards(angle) * size * 0.7, size * 0.65, size * 0.42, angle + dice.spread(lean))
        if lobes and sketch.kept.along(lobe.spine) > lobe.short:
            sketch.patch(material, lobe)
            lobes -= 1


def lay_ring(sketch: Sketch, middle: Middle, water: Water) -> None:
    radius, copies = middle.radius, sketch.frame.copies
    if middle.ring == "river":
        course = [towards(7.5 * step) * radius for step in range(49)]
        sketch.add("rivers", {"shape": "ring", **sketch.place(0), "radius": radius, "width": water.width})
        sketch.solid.take(course[::3], bank_of(water.width))
        cross_at_roads(sketch, course, water._replace(bridged=water.bridged and 6 * radius > 22 * len(sketch.camps)))
        if len(sketch.camps) == 2 and len(copies) == 2:
            add_crossing(sketch, sketch.crossings[0] * towards(sketch.dice.pick((-55, 55))))
        return
    # One copy's share is enough: from a mirror to the next, or from a road to the next.
    first = sketch.frame.long_axis + 90 if copies[-1].flipped else bearing(sketch.roads[-1][-1])
    lay_chain(sketch, middle.ring, [towards(first + 360 / len(copies) * step / 16) * radius for step in range(17)])
