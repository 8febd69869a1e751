"""All the figures of one version of the work, and which of them lie where."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise, repeat
from math import cos, dist, hypot, inf, radians, sin
from typing import Any, get_args

import numpy as np

from game.content.fields import HUMAN, Frame
from game.content.landforms import Spot
from game.documents.model import snake_case
from game.editing.figures import Body, Figure, figure_of
from game.editing.forms import Kind, kind_at
from game.editing.patches import entries_of, value_at
from game.editing.work import MAP, MISSION, Address, File, Work
from game.rules.ruleset import Ruleset

Bounds = tuple[float, float, float, float]

_BODIES = get_args(Body)
_NOT_PLACED = ("ai_setups", "paint")


@dataclass(frozen=True)
class _Shelf:
    """One list's figures."""

    raw: Any
    figures: list[Figure | None]
    bounds: np.ndarray
    unseen: np.ndarray
    """Whether each is one that the game draws nothing for."""

    @cached_property
    def has_unseen(self) -> bool:
        return bool(self.unseen.any())


class Chart:
    def __init__(self, work: Work, rules: Ruleset, earlier: "Chart | None" = None) -> None:
        """Whatever has not changed since the `earlier` chart is not worked out again."""
        self.work, self.rules = work, rules
        self.frame: Frame = work.frame
        earlier = earlier if earlier and (earlier.frame, earlier.rules) == (self.frame, rules) else None
        known = earlier._shelves if earlier else {}
        self._shelves: dict[Address, _Shelf] = {}
        for file, sheet in sorted(work.sheets.items()):
            if earlier and earlier.work.sheets.get(file) is sheet:
                self._shelves |= {address: shelf for address, shelf in known.items() if address.file == file}
            else:
                for address, kind, raw in _lists(work, file):
                    self._shelves[address] = self._shelf(kind, raw, known.get(address))

    def figure(self, address: Address) -> Figure | None:
        shelf, index = self._shelves.get(address.parent), address.path[-1] if address.path else None
        return shelf.figures[index] if shelf and isinstance(index, int) and index < len(shelf.figures) else None

    def holder_of(self, address: Address) -> Address | None:
        """The figure that it is, or is a part of."""
        return next((each for each in address.outwards if self.figure(each)), None)

    def listed(self, address: Address) -> list[tuple[Address, Figure]]:
        figures = self._shelves[address].figures if address in self._shelves else ()
        return [(address.to(index), figure) for index, figure in enumerate(figures) if figure]

    def touching(
        self, bounds: Bounds, *, only: Address | None = None, unseen: bool = False
    ) -> Iterator[tuple[Address, Figure]]:
        left, top, right, bottom = bounds
        for address, shelf in self._shelves.items():
            if only in (None, address) and (shelf.has_unseen or not unseen):
                west, north, east, south = shelf.bounds
                near = (west <= right) & (east >= left) & (north <= bottom) & (south >= top)
                for index in np.flatnonzero(near & shelf.unseen if unseen else near).tolist():
                    if figure := shelf.figures[index]:
                        yield address.to(index), figure

    def inside(self, bounds: Bounds) -> list[Address]:
        """Small things count by their middles, and large ones only if all of them is there."""

        def is_inside(figure: Figure) -> bool:
            small = figure.body in ("pin", "squad", "prop", "building")
            left, top, right, bottom = (*figure.centre, *figure.centre) if small else figure.bounds
            return bounds[0] <= left and bounds[1] <= top and right <= bounds[2] and bottom <= bounds[3]

        return [address for address, figure in self.touching(bounds) if is_inside(figure)]

    def under(self, spot: Spot, slack: float) -> list[Address]:
        """Those within `slack` of a place, the likeliest to be meant first."""
        (x, z), found = spot, []
        for address, figure in self.touching((x - slack, z - slack, x + slack, z + slack)):
            if (gap := _gap(figure, spot, slack)) <= slack:
                left, top, right, bottom = figure.bounds
                size = (right - left) * (bottom - top) if figure.body == "area" else gap
                found.append((_BODIES.index(figure.body), size, address))
        return [address for *_, address in sorted(found, key=lambda each: each[:2])]

    def owner_of(self, address: Address) -> int:
        """0 for what is neutral, or no one's."""
        if address.file == "map":
            return int(self.work.number(address.to("player_id")))
        if address.path[0] == "ai_setups":
            return int(address.path[1]) + HUMAN + 1
        return HUMAN * (address.path[0] in ("player_setup", "convoy"))

    @cached_property
    def forces(self) -> list[tuple[int, Figure]]:
        """Every troop and building, with its owner."""
        shelves = [self._shelves.get(MAP.to(key)) for key in ("spawns", "structures")]
        found = [(figure.player, figure) for shelf in shelves if shelf for figure in shelf.figures if figure]
        for owner, setup in self.work.setups.items():
            for key in ("starting_buildings", "starting_units"):
                found += [(owner, figure) for _, figure in self.listed(setup.to(key))]
        return found

    @cached_property
    def seats(self) -> list[int]:
        return list(self.work.setups) or sorted({owner for owner, _ in self.forces if owner > 0})

    def _shelf(self, kind: Kind, raw: Any, earlier: _Shelf | None) -> _Shelf:
        if earlier and earlier.raw is raw:
            return earlier
        entries, before = entries_of(raw), entries_of(earlier.raw) if earlier else []
        rows = dict(zip(map(id, before), count()))
        found = np.fromiter(map(rows.get, map(id, entries), repeat(-1)), int, len(entries))
        figures = [earlier.figures[row] if earlier and row >= 0 else None for row in found.tolist()]
        bounds = earlier.bounds[:, found] if earlier else np.zeros((4, len(entries)))
        unseen = earlier.unseen[found] if earlier else np.zeros(len(entries), bool)
        for row in np.flatnonzero(found < 0).tolist():
            figure = figures[row] = figure_of(kind, entries[row], self.frame, self.rules)
            bounds[:, row] = figure.bounds if figure else (inf, inf, -inf, -inf)
            unseen[row] = bool(figure and figure.body in ("pin", "ring"))
        return _Shelf(raw, figures, bounds, unseen)


def _lists(work: Work, file: File) -> Iterator[tuple[Address, Kind, Any]]:
    """Each list of objects that a file, an owner or the convoy holds, with the kind of its entries."""
    holders = [MAP] if file == "map" else [MISSION, MISSION.to("convoy"), *work.setups.values()]
    for holder in holders:
        written = work.at(holder)
        keys = kind_at(work, holder).keys(written)
        for name in map(snake_case, written) if isinstance(written, dict) else ():
            entry = keys[name].kind.inner if name in keys and name not in _NOT_PLACED else None
            if entry and entry.reader and (raw := value_at(written, (name,))):
                yield holder.to(name), entry, raw


def _gap(figure: Figure, spot: Spot, slack: float) -> float:
    """How far outside it a place lies. A ring is picked by its edge or its middle, so as not to hide what is in it."""
    if figure.course:
        return min(gap_to_piece(spot, *piece) for piece in pairwise([figure.course[0], *figure.course])) - figure.reach
    if figure.half_axes is None:
        return min(dist(spot, anchor) for anchor in figure.anchors) - figure.reach - slack * (figure.body == "pin")
    (x, z), turn, (a, b) = figure.centre, radians(figure.rotation), figure.half_axes
    dx, dz = spot[0] - x, spot[1] - z
    along, across = dx * cos(turn) + dz * sin(turn), dz * cos(turn) - dx * sin(turn)
    if figure.is_box:
        gap = max(abs(along) - a, abs(across) - b)
    else:
        share = hypot(along / max(a, 0.01), across / max(b, 0.01))
        gap = hypot(dx, dz) * (1 - 1 / share) if share else -min(a, b)
    return min(abs(gap), hypot(dx, dz) - slack) if figure.body == "ring" else gap


def gap_to_piece(spot: Spot, start: Spot, end: Spot) -> float:
    dx, dz = end[0] - start[0], end[1] - start[1]
    along = min(max(((spot[0] - start[0]) * dx + (spot[1] - start[1]) * dz) / (dx * dx + dz * dz or 1), 0), 1)
    return dist(spot, (start[0] + along * dx, start[1] + along * dz))
