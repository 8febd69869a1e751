"""A mission's events in the playtest overlay: their regions and entries on the field, and a list of how each stands."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice

import pygame

from game.content.actions import Spawn
from game.content.colours import Colour
from game.content.event_names import parts_of
from game.content.events import Event
from game.match import Match
from game.mission.events.actions import spawn_place
from game.mission.events.firing import ways_met
from game.mission.state import EventState
from game.phrases import clock
from game.playtest.landmarks import REGION_COLOUR
from game.render.art.rings import draw_ring
from game.render.camera import Camera
from game.sim.units import TICKS_PER_SECOND
from game.terrain.areas import Area
from game.terrain.grid import TILE
from game.ui import theme
from game.ui.viewport.playtest_marks import MOST_TAGS, draw_tag, tag_in_sight
from game.ui.viewport.stage import Stage
from game.ui.widgets import Box, Ui
from game.ui.widgets.lists import SCROLLBAR_WIDTH

_CELL = theme.SMALL._replace(size=13)
_INDENT, _BUTTONS, _FOOT, _GAP = 19, 84, 26, 11
_FIRE_HINT = "Fires it now, whatever it waits for. A win then does not count for the campaign."


def draw_regions(ui: Ui, camera: Camera, match: Match) -> None:
    """A name stands on the upper edge, clear of the troops inside, and slides down to stay in view."""
    scale, window, tags = camera.zoom / TILE, ui.surface.get_rect(), []
    for region in match.scenario.names.regions.values():
        area = Area.of(region)
        x, y = camera.to_screen(float(area.x), float(area.z))
        across, down = area.half_width * scale, area.half_depth * scale
        if area.round:
            draw_ring(ui.surface, REGION_COLOUR, (x, y), across, 2)
        else:
            edges = pygame.FRect(x - across, y - down, 2 * across, 2 * down)
            pygame.draw.rect(ui.surface, REGION_COLOUR, edges.clip(window.inflate(8, 8)), 2)
        tags.append((x, min(max(y - down, window.height / 8), y + down), region.id))
    for x, y, name in islice((tag for tag in tags if tag_in_sight(ui, *tag[:2])), MOST_TAGS):
        draw_tag(ui, x, y, f"Region: {name}", REGION_COLOUR)


def draw_spawn_entries(ui: Ui, camera: Camera, match: Match) -> None:
    """Each is under its place, since a wave that enters there has a tag too."""
    numbers: dict[tuple[int, int], int] = {}
    for index, (event, state) in enumerate(zip(match.scenario.names.events, match.script.state.events, strict=False)):
        for _, spawn in event.doing(Spawn) if len(state.fired) < event.repeat else ():
            numbers.setdefault(spawn_place(match.script, spawn), index + 1)
    places = ((*camera.to_screen(float(x), float(z)), number) for (x, z), number in numbers.items())
    for x, y, number in islice((tag for tag in places if tag_in_sight(ui, *tag[:2])), MOST_TAGS):
        draw_tag(ui, x, y + 22 * ui.scale, f"Event {number} enters here", theme.WARNING)


def status_of(event: Event, state: EventState, tick: int) -> tuple[str, Colour]:
    if state.due:
        return f"Fires in {clock((state.due[0] - tick) / TICKS_PER_SECOND)}", theme.WARNING
    if not state.fired:
        return "Waiting", theme.PARCHMENT
    count = f" {len(state.fired)} of {event.repeat}, last" * (event.repeat > 1)
    return f"Fired{count} at {clock(state.fired[-1] / TICKS_PER_SECOND)}", theme.GOOD


class EventsPage:
    """`fire` is None in a replay."""

    def __init__(self, stage: Stage, fire: Callable[[int], None] | None) -> None:
        self._stage, self._fire, self._events = stage, fire, stage.match.scenario.names.events
        self._heights: list[float] = []
        self._measured_for = (0.0, 0.0)

    def draw(self, ui: Ui, body: Box) -> None:
        if not self._events:
            ui.text(body.cut_top(40), "This battle has no events.", theme.SMALL, align="centre")
        width = body.width - SCROLLBAR_WIDTH
        if self._measured_for != (width, ui.scale):
            self._heights = [self._height_of(ui, index, width) for index in range(len(self._events))]
            self._measured_for = width, ui.scale
        with ui.scrolling(body, "Event rows", sum(self._heights), focusable=True) as rows:
            rows.width = width
            for index, height in enumerate(self._heights):
                if (row := rows.cut_top(height)).bottom > body.y and row.y < body.bottom:
                    self._draw_event(ui, row, index)

    def _name(self, index: int) -> str:
        return self._events[index].id or "Event"

    def _number_width(self, ui: Ui, index: int) -> float:
        return max(ui.text_width(f"{index + 1}.", theme.SMALL_STRONG) + 4, _INDENT)

    def _height_of(self, ui: Ui, index: int, width: float) -> float:
        lines = sum(ui.text_height(line, width - _INDENT, _CELL) for line in _lines(self._events[index]))
        return (
            ui.text_height(self._name(index), width - self._number_width(ui, index), theme.SMALL_STRONG)
            + lines
            + _FOOT
            + _GAP
        )

    def _draw_event(self, ui: Ui, row: Box, index: int) -> None:
        match, event = self._stage.match, self._events[index]
        state = match.script.state.events[index]
        ui.rule(row.cut_bottom(_GAP))
        foot = row.cut_bottom(_FOOT)
        name = row.copy()
        ui.paragraph(name.cut_left(self._number_width(ui, index)), f"{index + 1}.", theme.SMALL_STRONG, theme.GOLD)
        row.cut_top(ui.paragraph(name, self._name(index), theme.SMALL_STRONG))
        met = chain.from_iterable(ways_met(match.script, event, state))
        marks = [("check", theme.GOOD) if holds else ("clock", theme.MUTED) for holds in met]
        if state.begun >= event.repeat:  # it no longer looks at its triggers
            marks = [("minus", theme.FAINT)] * len(marks)
        for line, (icon, colour) in zip(_lines(event), [*marks, ("arrow", theme.GOLD)], strict=True):
            cell = row.cut_top(ui.text_height(line, row.width - _INDENT, _CELL))
            ui.icon(cell.cut_left(13, gap=_INDENT - 13).cut_top(_CELL.line_height), icon, colour)
            ui.paragraph(cell, line, _CELL)
        self._draw_buttons(ui, foot.cut_right(_BUTTONS, gap=6), index, spent=len(state.fired) >= event.repeat)
        status, colour = status_of(event, state, match.tick)
        ui.text(foot, status, theme.SMALL_STRONG, colour)

    def _draw_buttons(self, ui: Ui, row: Box, index: int, *, spent: bool) -> None:
        if self._fire:
            why_not = "It has fired as often as it can." if spent else None
            box = row.cut_right(54, gap=4)
            if ui.button(box, "Fire", id=f"Fire event {index + 1}", disabled=why_not, tooltip=_FIRE_HINT):
                self._fire(index)
        place = next(_places(self._stage.match, index), None)
        if place and ui.icon_button(row.cut_right(_FOOT), "eye", "Look at it", id=f"Look at event {index + 1}"):
            self._stage.look_at(*place)


def _lines(event: Event) -> list[str]:
    """One for each trigger, and one for what follows."""
    doing = Counter(action.type for action in event.actions)
    then = ", ".join(kind + f" ×{count}" * (count > 1) for kind, count in doing.items()) or "nothing"
    if event.delay:
        then = f"after {event.delay:g} s: {then}"
    if event.repeat > 1:
        then += f"; {event.repeats_in_words()}"
    waits = [
        ("and " if place else "or " if number else "") + trigger.words()
        for number, way in enumerate(event.ways)
        for place, trigger in enumerate(way)
    ]
    return [*waits, then]


def _places(match: Match, index: int) -> Iterator[tuple[int, int]]:
    """Its regions and its spawns' entries, in the order of the file."""
    names = match.scenario.names
    for _, part in parts_of(index, names.events[index]):
        if region := getattr(part, "region", ""):
            area = Area.of(names.region(region))
            yield area.x, area.z
        elif isinstance(part, Spawn):
            yield spawn_place(match.script, part)
