"""Fills the room that is left: the rim, hills, streams, lakes, crags, woods and props."""

from collections.abc import Callable

from game.editing.generating import kits
from game.editing.generating.barriers import meander
from game.editing.generating.plane import Oval, bearing, length, towards, unit, walk
from game.editing.generating.sketch import Sketch, bank_of
from game.editing.generating.styles import Climate, Layout

LANE = 4
"""The gap between two obstacles, so that they never close a way."""
LOOKS = 30


def surround(sketch: Sketch, material: str) -> None:
    """Everything outside a round map's disc."""
    frame, middle = sketch.frame, sketch.place(0)
    sketch.add("terrain", {"type": material, **middle, "width": 2 * frame.width, "depth": 2 * frame.height})
    sketch.add("terrain", {"type": "flat", **middle, "radius": round(frame.reach[0]), "taper": 0})


def fringe(sketch: Sketch, material: str) -> None:
    """Patches along the edge, in stretches."""
    frame, dice = sketch.frame, sketch.dice
    first = frame.long_axis + 90 if any(copy.flipped for copy in frame.copies) else dice.between(0, 360)
    sweep = 360 / len(frame.copies)
    edge = list(walk([frame.edge(towards(first + sweep * step / 60)) for step in range(61)], 1))
    cover = 1 if frame.is_round else dice.between(0.55, 1)
    at = 0
    while at < len(edge) - 1:
        long = dice.between(8, 16) * sketch.scale
        centre, along = edge[at], edge[min(at + 5, len(edge) - 1)] - edge[max(at - 5, 0)]
        corner = min(frame.depth(centre - unit(centre) * 10), 10) < 8
        oval = Oval(centre, long, long * dice.between(0.35, 0.6) * (1 + 0.5 * corner), bearing(along) + dice.spread(22))
        room = sketch.kept.along(oval.spine) - 1
        if material == "mountain":
            room = min(room, sketch.solid.at(centre) + oval.short)
        oval = oval._replace(short=min(oval.short, room))
        if oval.short >= 3 and dice.chance(cover):
            sketch.patch(material, oval)
        at += round(long * 1.2)


def furnish(sketch: Sketch, layout: Layout, climate: Climate) -> None:
    dice = sketch.dice

    def scatter(area_each: float, amount: float, put: Callable[[complex], bool]) -> None:
        share = sketch.frame.area / len(sketch.frame.copies) / (sketch.scale * sketch.scale)
        for _ in range(int(share * amount / area_each + dice.between(0, 1))):
            places = (sketch.anywhere() for _ in range(LOOKS))
            any(put(place) for place in places if sketch.room_at(place) > 2)

    scatter(4500, layout.hills, lambda place: _hill(sketch, place))
    scatter(7000, 1, lambda place: _stream(sketch, place))
    scatter(5000, layout.lakes, lambda place: _clump(sketch, "lake", place))
    scatter(5000, layout.crags, lambda place: _clump(sketch, "mountain", place))
    scatter(800, layout.woods * climate.woods, lambda place: _clump(sketch, "forest", place))
    scatter(1100, sketch.scale, lambda place: _props(sketch, dice.pick(climate.trees), dice.whole(2, 4), place))
    scatter(2600, sketch.scale, lambda place: _props(sketch, dice.pick(kits.OUTCROPS), dice.whole(2, 3), place))
    scatter(5000, 1, lambda place: _props(sketch, dice.pick(kits.LANDMARKS), 1, place))


def _hill(sketch: Sketch, place: complex) -> bool:
    dice, short = sketch.dice, min(sketch.room_at(place) - 1, sketch.dice.between(6, 8) * sketch.scale)
    oval = Oval(place, short * dice.between(1.05, 1.6), short, dice.between(0, 180))
    if short < 5.5 or not _fits(sketch, oval, 2) or sketch.frame.gap_to_own_image(place) < 2 * oval.long + LANE:
        return False
    ramps = [
        way
        for way in (oval.degrees + 90, oval.degrees - 90)
        for foot in [place + towards(way) * (short + 3)]
        if min(sketch.solid.at(foot), sketch.wooded.at(foot), sketch.frame.depth(foot)) > LANE
    ]
    if ramps:
        sketch.hill(oval, ramps[: dice.whole(1, 2)])
    return bool(ramps)


def _fits(sketch: Sketch, oval: Oval, gap: float) -> bool:
    spine = oval.spine
    return sketch.kept.along(spine) >= oval.short and (
        min(sketch.solid.along(spine), sketch.wooded.along(spine)) >= oval.short + gap
    )


def _stream(sketch: Sketch, spring: complex) -> bool:
    """From a pool out to the edge. It can always be walked round."""
    frame, dice, width = sketch.frame, sketch.dice, 1.5 * sketch.scale
    if sketch.room_at(spring) < 6 or not 14 < frame.depth(spring) < 40 * sketch.scale:
        return False
    mouth = frame.edge(spring * towards(dice.spread(20)))
    course = meander(sketch, spring, mouth + unit(mouth) * 4, 5, length(mouth - spring) * 0.14)
    clear = min(sketch.kept.along(course), sketch.solid.along(course[:3]) - LANE, *map(frame.gap_to_own_image, course))
    if clear < bank_of(width) + 1 or min(map(frame.gap_to_own_image, course)) < 16:
        return False
    sketch.river(course, width)
    sketch.patch("lake", Oval(spring, 5.5 * sketch.scale, 4 * sketch.scale, dice.between(0, 180)))
    return True


def _clump(sketch: Sketch, material: str, place: complex) -> bool:
    """An oval with a lobe or two. A wood may stand on a shore or under a cliff."""
    dice, gap = sketch.dice, -1 if material == "forest" else LANE
    short = min(dice.between(3.5, 6.5) * sketch.scale, sketch.kept.at(place) - 0.5, sketch.solid.at(place) - gap)
    body = Oval(place, short * dice.between(1.2, 1.9), short, dice.between(0, 180))
    ovals = [body]
    for side in (0, 180)[: dice.whole(1, 2)]:
        way = body.degrees + side + dice.spread(70)
        size = short * dice.between(0.55, 0.85)
        ovals.append(Oval(place + towards(way) * body.long * 0.7, size * 1.5, size, way + dice.spread(40)))
    ovals = [oval for oval in ovals if oval.short >= 2.2 and _fits(sketch, oval, gap)]
    if short < 3 or body not in ovals or (material != "forest" and len(ovals) == 1):
        return False
    for oval in ovals:
        sketch.patch(material, oval)
    return True


def _props(sketch: Sketch, kind: str, count: int, place: complex) -> bool:
    """They keep away from camps, so that every seat has the same sources at home."""
    if sketch.room_at(place) < 3.5 or sketch.gap_to_camp(place) < 22 or sketch.frame.gap_to_own_image(place) < 8:
        return False
    first = sketch.dice.between(0, 360)
    for step in range(count):
        sketch.prop(kind, place + towards(first + 100 * step) * sketch.dice.between(1.6, 2.6))
    return True
