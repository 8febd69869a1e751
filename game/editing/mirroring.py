"""Keeps a map symmetrical while it is edited. Twins are found by where they stand, so no file need record them."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import dist
from typing import Any

from game.content.fields import Frame
from game.content.landforms import Spot
from game.documents.model import snake_case
from game.editing.chart import Chart
from game.editing.figures import Figure
from game.editing.naming import with_free_id
from game.editing.patches import number_of, same, value_at, with_value, without
from game.editing.seats import camps_of, nation_of, written_nation
from game.editing.shifting import Shift, shifted, with_spot
from game.editing.work import Address, Work

TWIN_WITHIN = 1.2
"""How far, in tiles, a twin may stand from the exact place."""
OWN_IMAGE_WITHIN = 3
"""A new line or area whose image would lie this near it is made its own image instead."""
CAMP_WITHIN = 6
_GEOMETRY = ("x", "z", "start", "end", "waypoints", "points", "entrances", "rotation", "width", "depth", "radius")
_OWN_KEYS = ("player_id", "team_id", "nation", "id")


@dataclass(frozen=True)
class Mirror:
    name: str
    images: tuple[tuple[float, bool], ...] = ()
    """For each, a turn in degrees, and whether north and south change places first."""

    def shifts(self, frame: Frame) -> list[Shift]:
        middle = (frame.width - 1) / 2, (frame.height - 1) / 2
        return [Shift.about(middle, *image) for image in self.images] if self.fits(frame) else []

    def fits(self, frame: Frame) -> bool:
        return frame.width == frame.height or not any(turn % 180 for turn, _ in self.images)

    def snapped(self, spot: Spot, frame: Frame, slack: float) -> Spot:
        """Onto a line or a point of symmetry, if one is within `slack`."""
        for shift in self.shifts(frame):
            if dist(spot, image := shift(spot)) <= 2 * slack and (shift.flipped or shift.turn == -1):
                spot = (spot[0] + image[0]) / 2, (spot[1] + image[1]) / 2
        return spot


MIRRORS = NO_MIRROR, WEST_EAST, NORTH_SOUTH, IN_FOUR, HALF_TURN, QUARTER_TURNS = (
    Mirror("No mirror"),
    Mirror("West and east", ((180, True),)),
    Mirror("North and south", ((0, True),)),
    Mirror("In four", ((180, True), (0, True), (180, False))),
    Mirror("Half turn", ((180, False),)),
    Mirror("Quarter turns", ((90, False), (180, False), (270, False))),
)


def mirror_for(symmetry: str, seats: int, frame: Frame) -> Mirror:
    """The one that a generated map obeys, or the nearest that a rectangle allows."""
    if symmetry == "rotation":
        return QUARTER_TURNS if seats == 4 and QUARTER_TURNS.fits(frame) else NO_MIRROR if seats % 2 else HALF_TURN
    in_two = WEST_EAST if frame.width >= frame.height else NORTH_SOUTH
    return {"mirror_two": in_two, "mirror_four": IN_FOUR}.get(symmetry, NO_MIRROR)


def twins_of(chart: Chart, address: Address, mirror: Mirror) -> dict[Address, Shift]:
    """Each with the shift that leads to it."""
    twins: dict[Address, Shift] = {}
    if address.file != "map" or not (figure := chart.figure(address)):
        return twins
    for shift in mirror.shifts(chart.frame):
        x, z = shift(figure.centre)
        near = chart.touching((x - TWIN_WITHIN, z - TWIN_WITHIN, x + TWIN_WITHIN, z + TWIN_WITHIN), only=address.parent)
        gaps = {other: _gap(figure, shift, twin) for other, twin in near if _is_alike(chart, figure, twin)}
        if gaps and gaps[nearest := min(gaps, key=gaps.__getitem__)] <= TWIN_WITHIN and nearest != address:
            twins.setdefault(nearest, shift)
    return twins


def with_twins_following(before: Chart, work: Work, edited: Iterable[Address], mirror: Mirror) -> Work:
    """`work` is `before` with these entries changed. The same change is made to their twins."""
    if not mirror.images or work is before.work:
        return work
    after, done = Chart(work, before.rules, before), set[Address]()
    for address in edited:
        old, new = before.figure(address), after.figure(address)
        if address in done or not old or not new:
            continue
        for twin, shift in twins_of(before, address, mirror).items():
            was, now = (shifted(figure, shift, before.frame) for figure in (old, new))
            work = work.put(twin, _changed_likewise(before.work.at(twin), was, now))
            done.add(twin)
    return work


def with_images(before: Chart, work: Work, added: Iterable[Address], mirror: Mirror) -> Work:
    """`work` is `before` with these entries added. Each gets its twins, and theirs go to the seats opposite."""
    shifts = mirror.shifts(before.frame)
    if not shifts:
        return work
    after, opposite = Chart(work, before.rules, before), _Opposites(before, mirror)
    for address in added:
        if address.file != "map" or not (figure := after.figure(address)):
            continue
        slack = OWN_IMAGE_WITHIN if figure.body in ("line", "area", "wall") else 0.1
        own_images = [shift for shift in shifts if _gap(figure, shift, figure) <= slack]
        for shift in own_images:
            work = work.put(address, _centred(figure, shift, before.frame))
            figure = Chart(work, before.rules, after).figure(address) or figure
        made = [figure.anchors or figure.course]
        for number, shift in enumerate(shifts, 1):
            places = [*map(shift, made[0])]
            if shift not in own_images and all(_gap_between(places, list(other)) > 0.1 for other in made):
                made.append(tuple(places))
                raw = opposite.owned(figure, shifted(figure, shift, before.frame), number)
                if figure.body == "prop" and not figure.rotation:  # it is drawn upright anyway
                    raw = without(raw, ("rotation",))
                work, _ = work.append(address.parent, with_free_id(work, address.parent, raw))
    return work


def mates_of(figure: Figure, spot: Spot, shifts: list[Shift]) -> list[tuple[Any, Shift]]:
    """For a figure that is its own image, the paths of the places that mirror this one of its own."""
    return [
        (path, shift)
        for shift in shifts
        if _gap(figure, shift, figure) <= 0.1
        for path, other in figure.spots.items()
        if other != spot and dist(shift(spot), other) <= 0.1
    ]


def _is_alike(chart: Chart, one: Figure, other: Figure) -> bool:
    return one.type == other.type or all(chart.rules.is_commander(figure.type) for figure in (one, other))


def _gap(figure: Figure, shift: Shift, other: Figure) -> float:
    """Between the figure's image and the other."""
    return _gap_between([*map(shift, figure.anchors or figure.course)], [*(other.anchors or other.course)])


def _gap_between(some: list[Spot], others: list[Spot]) -> float:
    """A line may run either way."""
    if len(some) != len(others):
        return float("inf")
    return min(max(map(dist, some, way)) for way in (others, others[::-1]))


def _centred(figure: Figure, shift: Shift, frame: Frame) -> Any:
    """With each place halfway to the nearest image of one, so that the figure is exactly its own image."""
    raw, images = figure.raw, [*map(shift, figure.spots.values())]
    for path, spot in figure.spots.items() if figure.body in ("line", "area") else ():
        x, z = min(images, key=lambda image: dist(image, spot))
        if dist(spot, (x, z)) <= OWN_IMAGE_WITHIN:
            raw = with_spot(raw, path, spot, ((spot[0] + x) / 2, (spot[1] + z) / 2), frame)
    return raw


def _changed_likewise(twin: Any, was: Any, now: Any) -> Any:
    if not (isinstance(was, dict) and isinstance(now, dict)):
        return now
    changed = {key for key in (*was, *now) if not same(was.get(key), now.get(key)) and snake_case(key) not in _OWN_KEYS}
    if changed & {"start", "end", "waypoints", "points"}:  # the twin may run the other way
        changed |= {key for key in now if key in _GEOMETRY}
    for key in sorted(changed, key=[*now, *was].index):
        value = now.get(key)
        twin = without(twin, (key,)) if value is None else with_value(twin, (key,), value)
    return twin


class _Opposites:
    """Which seat gets an image: the one whose camp stands opposite, or else the next in order."""

    def __init__(self, chart: Chart, mirror: Mirror) -> None:
        self._chart, self._shifts, self._camps = chart, mirror.shifts(chart.frame), camps_of(chart)
        self._named: set[int] = set()
        self._rotates = not any(shift.flipped for shift in self._shifts)

    def owned(self, figure: Figure, raw: Any, image: int) -> Any:
        owner = int(number_of(value_at(raw, ("player_id",))) or 0)
        if owner <= 0 or (seat := self._seat(owner, image)) == owner:
            return raw
        rules, nation = self._chart.rules, nation_of(self._chart, seat)
        raw = without(with_value(raw, ("player_id",), seat), ("team_id",))
        if value_at(raw, ("nation",)) is not None or not (seat in self._named or written_nation(self._chart, seat)):
            raw = with_value(raw, ("nation",), nation)
            self._named.add(seat)
        if rules.is_commander(figure.type):
            raw = with_value(raw, ("type",), rules.counterpart(rules.troops[figure.type], nation).id)
        return raw

    def _seat(self, owner: int, image: int) -> int:
        if owner in self._camps:
            opposite = self._shifts[image - 1](self._camps[owner])
            if (
                dist(
                    self._camps[nearest := min(self._camps, key=lambda seat: dist(self._camps[seat], opposite))],
                    opposite,
                )
                <= CAMP_WITHIN
            ):
                return nearest
        block, place = divmod(owner - 1, count := len(self._shifts) + 1)
        return block * count + ((place + image) % count if self._rotates else place ^ image) + 1
