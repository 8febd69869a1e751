"""A map being drawn. Whatever is put on it appears in every copy, and takes up room."""

import math
from collections.abc import Sequence
from typing import Any

from game.content.features import RIVER_BANK
from game.editing.generating.dice import Dice
from game.editing.generating.frame import Copy, Frame, tidy
from game.editing.generating.plane import Course, Oval, length, towards
from game.editing.generating.room import Room
from game.rules.ruleset import bundled_rules

Entry = dict[str, Any]
LISTS = (
    "structures", "spawns", "undead_zones", "terrain", "lakes", "rivers", "bridges", "fords", "roads", "world_props"
)  # fmt: skip
USUAL_SIDE = 110
VERGE = 3
"""From a road's middle, the ground that stays open so that an army can march along it."""
HILL_CROWN = 0.7
_OFF_THE_LINE = 0.001 + 0.001j
"""Moves a point off a middle line that runs between tiles, where nothing can stand."""


class Cramped(Exception):
    """This try at a map has not worked out."""


class Sketch:
    def __init__(self, frame: Frame, dice: Dice) -> None:
        self.frame, self.dice = frame, dice
        self.scale = max(1.0, math.sqrt(math.sqrt(frame.area) / USUAL_SIDE))
        """A larger map has larger woods and lakes, as well as more of them."""
        self.kept, self.solid, self.wooded = (Room(frame, 16 * self.scale) for _ in range(3))
        """The room from ground that must stay open; from water, rock and hills; and from forest."""
        self.camps: list[complex] = []
        self.sites: list[complex] = []
        self.roads: list[Course] = []
        self.crossings: list[complex] = []
        self.lists: dict[str, list[Entry]] = {key: [] for key in LISTS}
        self._seen: set[str] = set()

    def room_at(self, point: complex) -> float:
        return min(self.kept.at(point), self.solid.at(point), self.wooded.at(point), self.frame.depth(point))

    def gap_to_camp(self, point: complex) -> float:
        return min(length(camp - point) for camp in self.camps)

    def way_to_road(self, point: complex) -> Course | None:
        """A straight one that meets no obstacle."""
        stops = sorted((stop for road in self.roads for stop in road), key=lambda stop: length(stop - point))
        ways = ((point, stop) for stop in stops[:4])
        return next((way for way in ways if min(self.solid.along(way), self.wooded.along(way)) >= 2), None)

    def anywhere(self) -> complex:
        return complex(*map(self.dice.spread, self.frame.reach))

    def add(self, key: str, entry: Entry) -> None:
        """What lies on a line of symmetry is its own copy, and is written once."""
        if (mark := f"{key}{entry}") not in self._seen:
            self._seen.add(mark)
            self.lists[key].append(entry)

    def place(self, point: complex, corner: bool = False) -> Entry:
        return dict(zip("xz", self.frame.written(self.frame.snapped(point, corner)), strict=True))

    def stand(self, key: str, kind: str, point: complex, copy: Copy | None = None, **more: Any) -> None:
        """A troop, a building or a prop, in one copy or else in all."""
        corner = key == "structures" and bundled_rules().buildings[kind].size[0] % 2 == 0
        for each in [copy] if copy else self.frame.copies:
            self.add(key, {"type": kind, **self.place(each.of(point + _OFF_THE_LINE), corner), **more})

    def prop(self, kind: str, point: complex) -> None:
        self.stand("world_props", kind, point)
        self.kept.take([point], 1)

    def patch(self, material: str, oval: Oval) -> None:
        """Of `mountain`, `lake` or `forest`."""
        for copy in self.frame.copies:
            outline = self._outline(oval, copy)
            self.add(*(("lakes", outline) if material == "lake" else ("terrain", {"type": material, **outline})))
        (self.wooded if material == "forest" else self.solid).take(oval.spine, oval.short)

    def hill(self, oval: Oval, ramps: Sequence[float], **shape: Any) -> None:
        """`ramps` are bearings from its centre. At the very middle, the copies of one ramp all climb the one hill."""
        ways = [oval.centre + towards(ramp) * 4 for ramp in ramps]
        if not oval.centre:
            ways = [image for way in ways for image in self.frame.images(way)]
        for copy in self.frame.copies if oval.centre else self.frame.copies[:1]:
            entrances = [self.frame.written(self.frame.snapped(copy.of(way))) for way in ways]
            outline = self._outline(oval, copy)
            self.add("terrain", {"type": "hill", **shape, **outline, "crown": HILL_CROWN, "entrances": entrances})
        self.solid.take(oval.spine, oval.short)
        for ramp in ramps:
            self.kept.take([oval.centre + towards(ramp) * (oval.short + 2)], 4)

    def _outline(self, oval: Oval, copy: Copy) -> Entry:
        outline = self.place(copy.of(oval.centre)) | {"width": round(2 * oval.long), "depth": round(2 * oval.short)}
        turn = round(copy.of_angle(round(oval.degrees))) % 180
        return outline | ({"rotation": turn} if turn and outline["width"] != outline["depth"] else {})

    def road(self, course: Course, width: float = 2.5) -> None:
        self.roads += self._lines("roads", course, width)
        self.kept.take(course, VERGE)

    def river(self, course: Course, width: float) -> None:
        self._lines("rivers", course, width)
        self.solid.take(course, bank_of(width))

    def _lines(self, key: str, course: Course, width: float) -> list[Course]:
        drawn: list[Course] = []
        for copy in self.frame.copies:
            points = [self.frame.snapped(copy.of(point)) for point in course]
            if points not in drawn and points[::-1] not in drawn:
                drawn.append(points)
                start, *between, end = map(self.frame.written, points)
                bends = {"waypoints": between} if between else {}
                self.add(key, {"start": start, **bends, "end": end, "width": tidy(width)})
        return drawn


def bank_of(river_width: float) -> float:
    """From a river's middle to its bank."""
    return RIVER_BANK * river_width + 0.6
