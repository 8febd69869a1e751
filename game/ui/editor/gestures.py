"""What a drag on the map does, from its press to its release. Each is one step of the history."""

from math import dist

import numpy as np

from game.content.landforms import Spot
from game.editing import painting, placing
from game.editing.choices import name_of, title_of
from game.editing.figures import Figure
from game.editing.handles import Handle, pulled
from game.editing.placing import Additions
from game.editing.work import Address, within
from game.ui.editor import tools
from game.ui.editor.desk import Desk
from game.ui.editor.palette import type_for

DRAG_BEGINS, SNAPS_WITHIN = 4, 9
"""In the interface's units."""
FINE_STEP = 0.25
OFF_THE_MAP = -3
"""How far a line or a landform may be drawn beyond the edge, as a margin."""


def snapped(desk: Desk, spot: Spot, margin: float = 0, to_mirror: bool = False) -> Spot:
    """To a tile's centre, or with Shift to a quarter of one."""
    step, frame = FINE_STEP if desk.app.input.shift else 1, desk.work.frame
    x, z = (round(value / step) * step for value in within(frame, spot, margin))
    return desk.session.mirror.snapped((x, z), frame, max(desk.field.tiles(SNAPS_WITHIN), 0.6)) if to_mirror else (x, z)


class Gesture:
    def __init__(self, desk: Desk, spot: Spot) -> None:
        self.desk, self.session, self.start, self.spot = desk, desk.session, spot, spot
        self.dragged = False

    def pass_through(self, spot: Spot) -> None:
        """Called for every move of the pointer."""
        self.spot = spot
        self.dragged |= dist(spot, self.start) > self.desk.field.tiles(DRAG_BEGINS)

    def apply(self) -> None:
        """Called once a frame at most, if the pointer has moved."""

    def finish(self) -> None:
        self.apply()


class Boxing(Gesture):
    """With no drag, it toggles what is under the pointer."""

    def __init__(self, desk: Desk, spot: Spot, under: Address | None) -> None:
        super().__init__(desk, spot)
        self._kept, self._under = self.session.selection if desk.app.input.shift else (), under

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        (left, right), (top, bottom) = map(sorted, zip(self.start, self.spot, strict=True))
        return left, top, right, bottom

    def finish(self) -> None:
        if self.dragged:
            self.session.selection = tuple(dict.fromkeys([*self._kept, *self.desk.chart.inside(self.bounds)]))
        elif self._under in self._kept:
            self.session.selection = tuple(address for address in self._kept if address != self._under)
        else:
            self.session.selection = (*self._kept, *filter(None, [self._under]))


class Moving(Gesture):
    """With no drag, a click on what is selected takes the next thing under it."""

    def __init__(self, desk: Desk, spot: Spot, under: list[Address]) -> None:
        super().__init__(desk, spot)
        selection = self.session.selection
        # What is selected already is grabbed first, but never an area in place of a troop on it.
        body = [figure.body if (figure := desk.chart.figure(address)) else "" for address in under]
        alike = [
            address
            for address, each in zip(under, body, strict=True)
            if each == body[0] or (len(selection) == 1 and each != "area")
        ]
        held = next((address for address in alike if address in selection), None)
        self._next = held and (under[(under.index(held) + 1) % len(under)] if len(selection) == 1 else held)
        if held is None and under:
            self.session.selection = (under[0],)

    def apply(self) -> None:
        if self.dragged:
            step = FINE_STEP if self.desk.app.input.shift else 1
            east, south = (round((now - then) / step) * step for now, then in zip(self.spot, self.start, strict=True))
            self.session.move(east, south)

    def finish(self) -> None:
        self.apply()
        if self._next and not self.dragged and not self.desk.app.input.double_click:
            self.session.selection = (self._next,)


class Pulling(Gesture):
    def __init__(self, desk: Desk, spot: Spot, address: Address, figure: Figure, handle: Handle) -> None:
        super().__init__(desk, spot)
        self._address, self._figure, self._handle = address, figure, handle

    def apply(self) -> None:
        if self.dragged:
            session, places = self.session, self._handle.does in ("move", "add")
            spot = snapped(self.desk, self.spot, OFF_THE_MAP) if places else self.spot
            raw = pulled(self._figure, self._handle, spot, session.base.frame, session.shifts)
            label = {"size": "Resize", "turn": "Turn"}.get(self._handle.does, "Reshape")
            label = f"{label} {title_of(session.base_chart, self._address)}"
            session.change(label, session.base.put(self._address, raw), [self._address])


class Painting(Gesture):
    def __init__(self, desk: Desk, spot: Spot) -> None:
        super().__init__(desk, spot)
        self.mask: np.ndarray = painting.blank_mask(desk.work.frame)
        self.paint = desk.options.paint
        if desk.tool is tools.BRUSH:
            self.pass_through(spot)
        elif (match := desk.field.match) and (ground := match.view(None).ground).surface.shape == self.mask.shape:
            self.mask = painting.flooded(ground, spot, self.session.shifts)
        self._applied = 0

    def pass_through(self, spot: Spot) -> None:
        if self.desk.tool is tools.BRUSH:
            size = self.desk.options.sizes[tools.BRUSH]
            start, end = (brush_centre(each, size) for each in (self.spot, spot))
            painting.brush(self.mask, start, end, size, self.session.shifts)
        super().pass_through(spot)

    def apply(self) -> None:
        if self._applied != (tiles := int(np.count_nonzero(self.mask))):
            self._applied = tiles
            work = painting.painted(self.session.base, self.mask, painting.PAINTS[self.paint])
            self.session.commit("Erase paint" if self.paint == "Erase" else f"Paint {self.paint.lower()}", work)


def brush_centre(spot: Spot, size: int) -> Spot:
    """An even brush is centred on a tile's corner."""
    off = 0.5 * (size % 2 == 0)
    return round(spot[0] - off) + off, round(spot[1] - off) + off


class Placing(Gesture):
    """A circle is dragged out from where it was pressed. Anything else follows the pointer until it is let go."""

    def apply(self) -> None:
        desk, tool = self.desk, self.desk.tool
        if tool.use == "circle":
            radius = max(round(2 * dist(self.start, self.spot)) / 2, 2) if self.dragged else None
            additions = additions_at(desk, snapped(desk, self.start, to_mirror=not tool.for_missions), radius)
        else:
            additions = additions_at(desk, snapped(desk, self.spot, to_mirror=tool is tools.FORD))
        name = (
            name_of(self.session.rules, desk.options.types[tool]) if tool in desk.options.types else tool.name.lower()
        )
        self.session.add(f"Add {name}", additions)

    def finish(self) -> None:
        self.apply()
        if self.desk.tool.for_missions and self.session.work is self.session.base:
            self.desk.app.toast("The mission has no enemy to send them. Add one under Opponents and allies.")


def additions_at(desk: Desk, spot: Spot, radius: float | None = None) -> Additions:
    tool, options, setting = desk.tool, desk.options, desk.setting(spot)
    work, kind = setting.work, {tools.MOUNTAIN: "mountain", tools.UNDEAD: "zone"}.get(tool, tool.name.lower())
    radius = radius or placing.USUAL_RADII.get(kind, 0)
    match tool:
        case tools.FORD:
            return placing.ford(work, spot)
        case tools.PROP:
            return placing.prop(work, type_for(desk, tool), spot)
        case tools.CAMP:
            return placing.camp(setting, options.owner)
        case tools.TROOPS | tools.BUILDING:
            return placing.force(
                setting, options.owner, type_for(desk, tool), options.sizes[tools.TROOPS], options.in_mission
            )
        case tools.UNDEAD:
            return placing.zone(work, spot, radius)
        case tools.WAVE:
            return placing.wave(setting, options.owner)
        case tools.AMBUSH:
            return placing.ambush(setting, options.owner, radius)
        case tools.REGION:
            return placing.region(work, spot, radius)
    return placing.landform(work, kind, spot, radius)
