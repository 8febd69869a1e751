"""The pointer on the map: which gesture a press begins, and the lines and points that take several clicks."""

from itertools import groupby
from math import dist

import pygame

from game.content.landforms import Spot
from game.editing import placing
from game.editing.courses import running_off, simplified
from game.editing.figures import Figure
from game.editing.handles import Handle, handles_of, without_handle
from game.editing.shifting import with_spot
from game.editing.work import Address
from game.ui.editor import tools
from game.ui.editor.desk import Desk, Picking
from game.ui.editor.gestures import OFF_THE_MAP, Boxing, Gesture, Moving, Painting, Placing, Pulling, snapped
from game.ui.editor.picking import pictured_at

PICKS_WITHIN, GRIPS_WITHIN, TRAIL_SLACK = 6, 9, 9
"""In the interface's units."""


class Tracing(Gesture):
    """Adds to the line that is being drawn."""

    def __init__(self, desk: Desk, spot: Spot) -> None:
        super().__init__(desk, spot)
        self._trail = [spot]

    def pass_through(self, spot: Spot) -> None:
        super().pass_through(spot)
        if dist(spot, self._trail[-1]) >= 0.5:
            self._trail.append(spot)

    @property
    def bends(self) -> list[Spot]:
        trail = [*self._trail, self.spot] if self.dragged else [self.start]
        if self.desk.tool in (tools.RIVER, tools.ROAD):
            trail = simplified(trail, max(self.desk.field.tiles(TRAIL_SLACK), 0.8))
        else:
            trail = [trail[0], trail[-1]]
        return [line_spot(self.desk, spot) for spot in trail]


def line_spot(desk: Desk, spot: Spot) -> Spot:
    return snapped(desk, spot, OFF_THE_MAP, to_mirror=desk.tool is not tools.WALL)


class Hands:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.session = desk, desk.session
        self.gesture: Gesture | None = None
        self.stroke: Painting | None = None
        """The last, which is shown until the ground has caught up with it."""
        self.pointed: Spot | None = None
        """None while the pointer is not on the map."""
        self.placed_at: Spot | None = None
        self._course: tuple[tools.Tool, list[Spot]] = desk.tool, []
        self._applied_at: Spot | None = None

    @property
    def course(self) -> list[Spot]:
        """The bends so far of a line that is being drawn."""
        if self._course[0] is not self.desk.tool:
            self._course = self.desk.tool, []
        return self._course[1]

    @property
    def gripped(self) -> tuple[Address, Figure, list[Handle]] | None:
        """The figure whose handles are on show."""
        desk = self.desk
        usable = desk.tool.use in ("select", "circle") or desk.tool is tools.WAVE
        if usable and not desk.picking and len(self.session.selection) == 1 and (selected := self.session.selected):
            return *selected[0], handles_of(selected[0][1])
        return None

    def handle_at(self, spot: Spot) -> Handle | None:
        """A small thing's own middle is nearer than its handles, and is for moving it."""
        if not (gripped := self.gripped):
            return None
        _, figure, handles = gripped
        nearest = min(handles, key=lambda handle: dist(handle.spot, spot), default=None)
        reach = min([self.desk.field.tiles(GRIPS_WITHIN), *(dist(spot, at) + 1e-6 for at in figure.anchors)])
        return nearest if nearest and dist(nearest.spot, spot) <= reach else None

    def under(self, spot: Spot) -> list[Address]:
        """Pins, then what is pictured there, and then the rest."""
        chart = self.desk.chart
        found = chart.under(spot, self.desk.field.tiles(PICKS_WITHIN))
        pins = [address for address in found if (figure := chart.figure(address)) and figure.body == "pin"]
        return list(dict.fromkeys([*pins, *pictured_at(self.desk, spot), *found]))

    def update(self, on_map: bool) -> None:
        spot = self.desk.field.spot(self.desk.app.input.pointer)
        self.pointed = spot if on_map or self.gesture else None
        if self.gesture and spot != self._applied_at:
            self._applied_at = spot
            self.gesture.pass_through(spot)  # the camera may have moved under it
            self.gesture.apply()
        if self.stroke is not self.gesture and self.desk.field.settled:
            self.stroke = None

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.WINDOWFOCUSLOST:
            self.let_go()
        elif event.type == pygame.MOUSEMOTION and self.gesture:
            self.gesture.pass_through(self.desk.field.spot(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self.let_go()
        elif event.type == pygame.MOUSEBUTTONDOWN and self.desk.field.rect.collidepoint(event.pos):
            if event.button == pygame.BUTTON_LEFT:
                self.let_go()
                self._press(self.desk.field.spot(event.pos))
            elif event.button == pygame.BUTTON_RIGHT:
                self._right_click(self.desk.field.spot(event.pos))

    def let_go(self) -> None:
        gesture, self.gesture = self.gesture, None
        if isinstance(gesture, Tracing):
            whole = gesture.dragged and not self.course
            self.course.extend(gesture.bends)
            if whole or (self.desk.tool is tools.BRIDGE and len(set(self.course)) > 1):
                self.end_line()
        elif gesture:
            gesture.finish()
            self.session.end_gesture()
            self.placed_at = gesture.spot
            if isinstance(gesture, Placing) and self.desk.tool is tools.CAMP:
                self.desk.take(tools.CAMP)  # for the next seat

    def cancel(self) -> bool:
        """Gives up the least that it can. False if nothing is under way."""
        desk = self.desk
        if self.gesture:
            self.gesture = self.stroke = None
            self.session.cancel_gesture()
        elif self.course:
            self.course.clear()
        elif desk.picking:
            desk.picking = None
        elif desk.tool is not tools.SELECT:
            desk.take(tools.SELECT)
        else:
            return False
        return True

    def end_line(self) -> None:
        desk, tool, course = self.desk, self.desk.tool, [spot for spot, _ in groupby(self.course)]
        self.course.clear()
        if len(course) < 2:
            return
        if tool is tools.WALL:
            additions = placing.walls(desk.setting(), desk.options.owner, course)
        else:
            course = [course[0], course[-1]] if tool is tools.BRIDGE else running_off(course, desk.work.frame)
            additions = placing.line(desk.work, f"{tool.name.lower()}s", course, desk.options.sizes[tool])
        self.session.add(f"Add {tool.name.lower()}", additions)

    def _press(self, spot: Spot) -> None:
        desk, use = self.desk, self.desk.tool.use
        if desk.picking:
            self._pick(desk.picking, snapped(desk, spot))
        elif use == "line" and self.course and desk.app.input.double_click:
            self.end_line()
        elif use == "line":
            self.gesture = Tracing(desk, spot)
        else:
            if desk.tool.for_missions and not desk.work.mission:
                desk.make_mission()
            self.gesture, self._applied_at = self._gesture_at(spot), None
            self.session.begin_gesture()

    def _gesture_at(self, spot: Spot) -> Gesture:
        desk = self.desk
        if (handle := self.handle_at(spot)) and (gripped := self.gripped):
            return Pulling(desk, spot, gripped[0], gripped[1], handle)
        if desk.tool.use in ("brush", "fill"):
            self.stroke = Painting(desk, spot)
            return self.stroke
        if desk.tool.use != "select":
            return Placing(desk, spot)
        under = self.under(spot)
        if under and not desk.app.input.shift:
            company = pictured_at(desk, spot)
            if len(company) > 1 and under[0] in company and not set(company) <= set(self.session.selection):
                self.session.selection = tuple(company)
                return Moving(desk, spot, [])
            return Moving(desk, spot, under)
        return Boxing(desk, spot, next(iter(under), None))

    def _right_click(self, spot: Spot) -> None:
        if self.course and not self.gesture:
            self.end_line()
        elif not self.gesture and (handle := self.handle_at(spot)) and (gripped := self.gripped):
            address, figure, _ = gripped
            self.session.change(
                "Remove a point", self.desk.work.put(address, without_handle(figure, handle)), [address]
            )
        else:
            self.cancel()

    def _pick(self, picking: Picking, spot: Spot) -> None:
        work = self.desk.work
        for address in picking.addresses:
            if picking.more:
                work, _ = work.append(address, work.place(spot))
                work = work.put(address.parent.to("behavior"), "patrol") if address.key == "patrol_waypoints" else work
            else:
                work = work.put(address, with_spot(work.at(address), (), None, spot, work.frame))
        self.session.change("Pick a place", work, picking.addresses)
        self.desk.picking = picking if picking.more else None
