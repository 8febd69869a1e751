"""What there is to fight over: mines, free camps, barrows, and the prize in the middle."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from game.editing.generating import kits
from game.editing.generating.plane import Oval, bearing, length, towards, unit
from game.editing.generating.sketch import Cramped, Entry, Sketch

LEAST_SITE_GAP = 23
"""From a camp. Any nearer, and the guards would see its troops."""
LOOKS = 260
AREA_FOR_A_SITE = 1600
MOST_SITES = 7
LONGEST_LANE = 28


class Site(NamedTuple):
    build: Callable[[Sketch, complex, complex], None]
    """Given its place, and the point of a road from which it is reached."""
    radius: float
    contested: bool = True
    """Whether it lies towards a rival, or else close to home."""


def place_sites(sketch: Sketch, camps: Sequence[complex], haunted: bool) -> None:
    """Each of the original camps gets the same sites, so a kind is left out unless there is room for all."""
    dice, home_mine = sketch.dice, Site(_mine, 4, contested=False)
    wanted = [Site(_village, 7), *[Site(_barrow, 6)] * haunted, *[Site(_hill_mine, 8)] * dice.chance(0.7)]
    wanted += [Site(_rich_mine, 5), Site(_village, 7, contested=False), Site(_hill_mine, 8, contested=False)]
    left = min(max(round(sketch.frame.area / len(sketch.camps) / AREA_FOR_A_SITE), 2), MOST_SITES) - 1
    if not _place_for_all(sketch, camps, home_mine):
        raise Cramped("a camp has no mine")
    for site in wanted:
        if left:
            left -= _place_for_all(sketch, camps, site)


def _place_for_all(sketch: Sketch, camps: Sequence[complex], site: Site) -> bool:
    chosen: list[complex] = []
    for camp in camps:
        if (place := _best_place(sketch, camp, site, chosen)) is None:
            return False
        chosen.append(place)
    for place in chosen:
        if not (way := sketch.way_to_road(place)):
            raise Cramped("one site blocks another")
        site.build(sketch, place, way[-1])
        sketch.kept.take(way, 2)
        sketch.kept.take([place], site.radius + 1)
        sketch.sites += sketch.frame.images(place)
    return True


def _best_place(sketch: Sketch, camp: complex, site: Site, chosen: list[complex]) -> complex | None:
    frame, dice = sketch.frame, sketch.dice
    rivals = [other for other in sketch.camps if length(other - camp) > 1]
    farthest = max(LEAST_SITE_GAP + 14, 0.85 * min(length(other - camp) for other in rivals))
    taken = [image for place in chosen for image in frame.images(place)]
    scored = []
    for _ in range(LOOKS):
        gap = dice.between(LEAST_SITE_GAP, farthest)
        place = frame.snapped(camp + towards(dice.between(0, 360)) * gap)
        if (room := sketch.room_at(place)) < site.radius + 0.5 or frame.depth(place) < site.radius + 3:
            continue
        lead = min(length(other - place) for other in rivals) - gap
        apart = min([frame.gap_to_own_image(place), *(length(place - other) for other in taken)])
        if lead >= 0 and apart > 2 * site.radius + 7:
            miss = lead / 3 if site.contested else abs(gap - 27 * sketch.scale) - min(lead, 24) / 2
            alone = min([apart, 30 * sketch.scale, *(length(place - other) for other in sketch.sites)])
            scored.append((min(room, site.radius + 2) + alone * 0.7 - miss, place))
    scored.sort(key=lambda each: -each[0])
    return next((place for _, place in scored if sketch.way_to_road(place)), None)


def _guard(sketch: Sketch, kit: kits.Kit, place: complex, facing: complex, radius: int = 5) -> None:
    for kind, offset in kit:
        sketch.stand("spawns", kind, place + offset * facing, behavior="guard", guard_radius=radius)


def _dress(sketch: Sketch, kit: kits.Kit, place: complex, facing: complex) -> None:
    for kind, offset in kit:
        sketch.prop(kind, place + offset * facing)


def _mine(sketch: Sketch, place: complex, road: complex) -> None:
    sketch.stand("structures", kits.MINE, place)
    _guard(sketch, kits.MINE_GUARDS, place, unit(road - place))


def _rich_mine(sketch: Sketch, place: complex, road: complex) -> None:
    sketch.stand("structures", kits.MINE, place)
    _guard(sketch, kits.RICH_MINE_GUARDS, place, unit(road - place))


def _hill_mine(sketch: Sketch, place: complex, road: complex) -> None:
    ramp = bearing(road - place)
    sketch.hill(Oval(place, 8.5, 7.5, ramp + 90), [ramp])
    _rich_mine(sketch, place, road)


def _village(sketch: Sketch, place: complex, road: complex) -> None:
    facing = unit(road - place)
    lane = place + facing * 3, road
    near = length(road - place) < LONGEST_LANE * sketch.scale
    if near and not sketch.frame.is_quartered and sketch.kept.along([lane[0], road - facing * 6]) > -1:
        sketch.road(lane, 2)
    sketch.stand("structures", kits.CAMP, place)
    _guard(sketch, kits.VILLAGE_GUARDS, place, facing, 7)
    _dress(sketch, kits.VILLAGE_PROPS, place, facing)


def _barrow(sketch: Sketch, place: complex, road: complex) -> None:
    for image in sketch.frame.images(place + 0.25 + 0.25j):
        _zone(sketch, sketch.place(image, corner=True), 6, kits.BARROW_RISINGS, kits.BARROW_REWARD)
    _dress(sketch, kits.BARROW_PROPS, place, unit(road - place))


def _zone(sketch: Sketch, place: Entry, radius: int, risings: Sequence[Entry], reward: Entry) -> None:
    waves = [{"trigger": "after_clear" if at else "initial", "units": dict(units)} for at, units in enumerate(risings)]
    name = f"barrow_{len(sketch.lists['undead_zones']) + 1}"
    reach = {"radius": radius, "leash_radius": radius + 4}
    sketch.add("undead_zones", {"id": name, **place, **reach, "waves": waves, "clear_reward": dict(reward)})


def place_prize(sketch: Sketch, haunted: bool) -> None:
    """One building if the very middle suits its size, or else a mine in each copy."""
    frame = sketch.frame
    on_corner, on_tile = (frame.width % 2 == frame.height % 2 == parity for parity in (0, 1))
    facing = unit(sketch.camps[0])
    sketch.sites.append(0)
    if haunted and (on_corner or frame.is_round):
        _zone(sketch, sketch.place(0.1 + 0.1j, corner=True), 7, kits.TOMB_RISINGS, kits.TOMB_REWARD)
        return
    if on_corner and (len(frame.copies) == 4 or sketch.dice.chance(0.5)):
        sketch.stand("structures", kits.CAMP, 0, frame.copies[0])
    elif on_tile or frame.is_round or len(frame.copies) == 1:
        sketch.stand("structures", kits.MINE, 0, frame.copies[0])
    else:
        facing = max((towards(way) for way in range(0, 180, 45)), key=lambda way: _spacing(sketch, way))
        sketch.stand("structures", kits.MINE, facing * (3 if len(frame.copies) == 2 else 3.6))
    count = max(1, len(kits.PRIZE_GUARDS) // len(frame.copies))
    sweep = 360 / len(frame.copies) / count
    for index, kind in enumerate(kits.PRIZE_GUARDS[:count]):
        _guard(sketch, ((kind, 6.8),), 0, towards(bearing(facing) + sweep * (index - (count - 1) / 2)), 6)


def _spacing(sketch: Sketch, way: complex) -> float:
    """How far apart square buildings stand, at the copies of a point."""
    steps = (one - other for one, other in combinations(sketch.frame.images(way), 2))
    return round(min(max(abs(step.real), abs(step.imag)) for step in steps) + abs(way.real * way.imag), 3)
