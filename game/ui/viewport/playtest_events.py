"""A mission's events in the playtest overlay: their regions on the field, and a list of which have fired."""

from collections.abc import Callable
from itertools import islice

import pygame

from game.content.colours import Colour
from game.content.events import Event
from game.match import Match
from game.mission.state import EventState
from game.phrases import clock
from game.render.art.rings import draw_ring
from game.render.camera import Camera
from game.sim.units import TICKS_PER_SECOND
from game.terrain.areas import Area
from game.terrain.grid import TILE
from game.ui import theme
from game.ui.viewport.playtest_marks import MOST_TAGS, draw_tag, tag_in_sight
from game.ui.widgets import Box, Tooltip, Ui

REGION: Colour = (120, 214, 255)
_ROW = 46
_CELL = theme.SMALL._replace(size=13)


def draw_regions(ui: Ui, camera: Camera, match: Match) -> None:
    scale, window, tags = camera.zoom / TILE, ui.surface.get_rect(), []
    for region in match.scenario.names.regions.values():
        area = Area.of(region)
        (x, y), across, down = (
            camera.to_screen(float(area.x), float(area.z)),
            area.half_width * scale,
            area.half_depth * scale,
        )
        if area.round:
            draw_ring(ui.surface, REGION, (x, y), across, 2)
        else:
            edges = pygame.FRect(x - across, y - down, 2 * across, 2 * down)
            pygame.draw.rect(ui.surface, REGION, edges.clip(window.inflate(8, 8)), 2)
        tags.append((x, y, region.id))
    for x, y, name in islice((tag for tag in tags if tag_in_sight(ui, *tag[:2])), MOST_TAGS):
        draw_tag(ui, x, y, f"Region: {name}", REGION)


def status_of(event: Event, state: EventState, tick: int) -> tuple[str, Colour]:
    if state.due:
        return f"fires in {clock((state.due[0] - tick) / TICKS_PER_SECOND)}", theme.WARNING
    if not state.fired:
        return "waiting", theme.MUTED
    count = f" {len(state.fired)} of {event.repeat}, last" * (event.repeat > 1)
    return f"fired{count} at {clock(state.fired[-1] / TICKS_PER_SECOND)}", theme.GOOD


def draw_events(ui: Ui, body: Box, match: Match, fire: Callable[[int], None] | None) -> None:
    events = list(zip(match.scenario.names.events, match.script.state.events, strict=False))
    if not events:
        ui.text(body.cut_top(40), "This battle has no events.", theme.SMALL, align="centre")
    with ui.scrolling(body, "Event rows", len(events) * _ROW, focusable=True) as rows:
        for index, (event, state) in enumerate(events):
            row = rows.cut_top(_ROW - 6, gap=6)
            if row.bottom < body.y or row.y > body.bottom:
                continue
            spent = "It has fired as often as it can." if len(state.fired) >= event.repeat else None
            hint = "Fires it now, whatever it waits for. A win then does not count for the campaign."
            if fire and ui.button(
                row.cut_right(52, gap=8).centred(height=26),
                "Fire",
                id=f"Fire event {index + 1}",
                disabled=spent,
                tooltip=hint,
            ):
                fire(index)
            name, (status, colour) = f"{index + 1}. {event.id or 'Event'}", status_of(event, state, match.tick)
            doing = ", ".join(action.type for action in event.actions) or "nothing"
            ui.hint(row, Tooltip(name, [f"Fires {event.words()}.", f"Does: {doing}."]))
            heading = row.cut_top(20)
            heading.cut_right(ui.text(heading, status, _CELL, colour, "right"), gap=8)
            ui.text(heading, name, theme.SMALL_STRONG)
            ui.text(row, event.words(), _CELL)
