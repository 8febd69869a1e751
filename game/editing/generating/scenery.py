"""Fills the room that is left: the rim, hills, streams, lakes, crags, woods and props."""

from collections.abc import Callable

from game.editing.generating import kits
from game.editing.generating.barriers import meander
from game.editing.generating.plane import Oval, bearing, length, towards, unit, walk
from game.editing.generating.sketch import Sketch, bank_of
from game.editing.generating.styles import Climate, Layout

LANE = 4
"""The gap between two obstacles, so that they never close a way."""
LOOKS = 60


def surround(sketch: Sketch, material: str) -> None:
    """Everything outside a round map's disc."""
    frame, middle = sketch.frame, sketch.place(0)
    sketch.add("terrain", {"type": material, **middle, "width": 2 * frame.width, "depth": 2 * frame.height})
    sketch.add("terrain", {"type": "flat", **middle, "radius": round(frame.reach[0]), "taper": 0})


def fringe(sketch: Sketch, material: str) -> None:
    """Patches along the edge, in stretches. They reach furthest in where there is most room, as in a corner."""
    frame, dice = sketch.frame, sketch.dice
    first = frame.long_axis + 90 if any(copy.flipped for copy in frame.copies) else dice.between(0, 360)
    sweep = 360 / len(frame.copies)
    edge = list(walk([frame.edge(towards(first + sweep * step / 60)) for step in range(61)], 1))
    at, stretch_ends, stuff = 0, 0.0, ""
    while at < len(edge) - 1:
        if at >= stretch_ends:
            stuff = dice.pick((material, material, "forest") + ("",) * (not frame.is_round))
            stretch_ends = at + dice.between(25, 60) * sketch.scale
        long = dice.between(8, 19) * sketch.scale
        centre, along = edge[at], edge[min(at + 8, len(edge) - 1)] - edge[max(at - 8, 0)]
        oval = Oval(centre, long, long * dice.between(0.45, 0.8), bearing(along) + dice.spread(35))
        room = sketch.kept.along(oval.spine) - 1
        oval = oval._replace(short=min(oval.short, room), long=min(long, 2.6 * room))
        if stuff and oval.short >= 3.5:
            sketch.patch(stuff, oval)
        at += round(max(oval.long, 5))


def furnish(sketch: Sketch, layout: Layout, climate: Climate) -> None:
    dice = sketch.dice

    def scatter(area_each: float, amount: float, put: Callable[[complex], bool]) -> None:
        share = sketch.frame.area / len(sketch.frame.copies) / (sketch.scale * sketch.scale)
        for _ in range(int(share * amount / area_each + dice.between(0, 1))):
            places = (sketch.anywhere() for _ in range(LOOKS))
            any(put(place) for place in places if sketch.room_at(place) > 2)

    scatter(3200, layout.hills / sketch.scale, lambda place: _hill(sketch, place))
    scatter(7000, 1, lambda place: _stream(sketch, place))
    scatter(5000, layout.lakes, lambda place: _clump(sketch, "lake", place))
    scatter(5000, layout.crags, lambda place: _clump(sketch, "mountain", place))
    scatter(700, layout.woods * climate.woods, lambda place: _clump(sketch, "forest", place))
    scatter(1100, sketch.scale, lambda place: _props(sketch, dice.pick(climate.trees), dice.whole(2, 4), place))
    scatter(2600, sketch.scale, lambda place: _props(sketch, dice.pick(kits.OUTCROPS), dice.whole(2, 3), place))
    scatter(5000, 1, lambda place: _props(sketch, dice.pick(kits.LANDMARKS), 1, place))


def _hill(sketch: Sketch, place: complex) -> bool:
    dice, short = sketch.dice, min(sketch.room_at(place), sketch.dice.between(6, 8) * sketch.scale)
    oval = Oval(place, short * dice.between(1.05, 1.6), short, dice.between(0, 180))
    if short < 5.5 or not _fits(sketch, oval, 0) or sketch.frame.gap_to_own_image(place) < 2 * oval.long + LANE:
        return False
    ramps = [ramp for ramp in (oval.degrees + 90, oval.degrees - 90) if _has_foot(sketch, oval, ramp)]
    for ramp in ramps:
        foot = place + towards(ramp) * (short + 3)
        # The way must lead off downhill, or it would run through the hill itself.
        if (way := sketch.way_to_road(foot)) and length(unit(way[-1] - foot) + towards(ramp)) > 1.35:
            sketch.hill(oval, ramps if dice.chance(0.5) else [ramp])
            sketch.kept.take(way, 2)
            return True
    return False


def _has_foot(sketch: Sketch, hill: Oval, ramp: float) -> bool:
    foot = hill.centre + towards(ramp) * (hill.short + 3)
    return min(sketch.solid.at(foot), sketch.wooded.at(foot), sketch.frame.depth(foot)) > LANE


def _fits(sketch: Sketch, oval: Oval, gap: float) -> bool:
    spine = oval.spine
    return sketch.kept.along(spine) >= oval.short and (
        min(sketch.solid.along(spine), sketch.wooded.along(spine)) >= oval.short + gap
    )


def _stream(sketch: Sketch, spring: complex) -> bool:
    """From a pool out to the edge. It can always be walked round."""
    frame, dice, width = sketch.frame, sketch.dice, 1.5 * sketch.scale
    if sketch.room_at(spring) < 6 * sketch.scale or not 14 < frame.depth(spring) < 40 * sketch.scale:
        return False
    mouth = frame.edge(spring * towards(dice.spread(20)))
    course = meander(sketch, spring, mouth + unit(mouth) * 4, 5, length(mouth - spring) * 0.14)
    clear = min(sketch.kept.along(course), sketch.solid.along(course[:3]) - LANE)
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
