"""What the editor adds to the game's picture: the things that have none, the routes, and what a preset changes."""

from functools import lru_cache
from itertools import islice

import pygame

from game.content.colours import UNDEAD_COLOUR, Colour
from game.content.convoy import Stop
from game.content.events import Event
from game.content.features import Ford, Raft, ScoutedArea
from game.content.landforms import Landform, Spot
from game.content.maps import Zone
from game.content.waves import Wave
from game.documents.json_text import Step
from game.documents.model import word_of
from game.editing.appraisal import Findings, Route
from game.editing.chart import Chart
from game.editing.choices import title_of
from game.editing.figures import Figure
from game.editing.naming import NAMED_BY
from game.editing.patches import value_at
from game.editing.places import spot_at
from game.editing.work import MISSION, Address
from game.playtest.compare import Row
from game.playtest.landmarks import REGION_COLOUR
from game.ui import theme
from game.ui.editor.desk import Desk
from game.ui.editor.ledger import change_of
from game.ui.editor.pen import Pen
from game.ui.parts.labels import vivid
from game.ui.viewport.playtest_marks import draw_extras, draw_plus

MOST_MARKS, ALL_TAGGED_ZOOM = 150, 8
AXIS: Colour = (236, 226, 200)
WITHDRAWN: Colour = (255, 246, 226)


def draw_marks(pen: Pen, desk: Desk) -> None:
    _axes(pen, desk)
    _routes(pen, desk)
    for course in _patrols(desk.session.base_chart) if desk.shows_ways else ():
        pen.line(course, theme.GOOD, 1)
    _preset(pen, desk)
    unseen = list(islice(desk.chart.touching(pen.bounds, unseen=True), MOST_MARKS))
    for address, figure in unseen:
        if figure.body == "ring" and figure.model is not Landform:
            _ring(pen, desk, address, figure)
    for spot in wave_extras(desk):
        draw_plus(pen.surface, pen.at(spot), max(pen.zoom * 0.22, 4))
    for address, figure in unseen:
        if figure.body == "pin":
            _pin(pen, desk, address, figure)
    for spot, fatal in _faults(desk.session.base_chart, desk.faulty) if desk.problems else ():
        pen.badge(spot, "alert", theme.BAD if fatal else theme.WARNING, 20, lift=20)


def draw_cross(surface: pygame.Surface, centre: pygame.Vector2, size: float) -> None:
    for ink, width in ((theme.INK, round(size / 2) + 3), (WITHDRAWN, max(round(size / 2), 2))):
        for arm in ((size, size), (size, -size)):
            pygame.draw.line(surface, ink, centre - arm, centre + arm, width)


def _axes(pen: Pen, desk: Desk) -> None:
    frame = desk.work.frame
    x, z = (frame.width - 1) / 2, (frame.height - 1) / 2
    for shift in desk.session.shifts:
        if not shift.flipped:
            pen.ring((x, z), 0, AXIS, 1, least=7)
        else:
            pen.line([(x, -1), (x, frame.height)] if shift.turn == -1 else [(-1, z), (frame.width, z)], AXIS, 1, True)


def _chosen_waves(desk: Desk) -> frozenset[tuple[int, Step]]:
    selection = desk.session.selection[:MOST_MARKS]
    return frozenset((desk.chart.owner_of(each), each.path[-1]) for each in selection if each.key == "waves")


def _routes(pen: Pen, desk: Desk) -> None:
    """The selected wave's goes on top. All are as last worked out, so they wait while things are dragged."""
    if len(stops := [figure.centre for _, figure in desk.chart.listed(MISSION.to("convoy", "route"))]) > 1:
        pen.line(stops, theme.GOLD, 2, dashed=True)
    for route, bold in _distinct(desk.findings, _chosen_waves(desk)) if desk.findings and desk.work.mission else ():
        colour = theme.mix(vivid(desk.colour_of(route.owner)), theme.PARCHMENT, 0.6 if bold else 0.4)
        pen.line(route.course, colour, 4 if bold else 2)
        if route.arrives:
            pen.arrowhead(route.course[max(len(route.course) - 2, 0)], route.course[-1], colour)
        else:
            pen.badge(route.course[-1], "closed", theme.BAD)


@lru_cache(1)
def _distinct(findings: Findings, chosen: frozenset[tuple[int, Step]]) -> list[tuple[Route, bool]]:
    """Each with whether it is a chosen wave's. Those come last."""
    routes = sorted(
        ((route, (route.owner, route.wave) in chosen) for route in findings.routes), key=lambda pair: pair[1]
    )
    return list({(bold, route.owner, *route.course): (route, bold) for route, bold in routes}.values())


@lru_cache(1)
def _faults(chart: Chart, faulty: tuple[tuple[Address, bool], ...]) -> list[tuple[Spot, bool]]:
    return [(spot, fatal) for address, fatal in faulty if (spot := spot_at(address, chart))]


@lru_cache(1)
def _patrols(chart: Chart) -> list[list[Spot]]:
    return [[figure.centre, *figure.patrol] for _, figure in chart.forces if figure.patrol][:MOST_MARKS]


@lru_cache(1)
def _wave_rows(findings: Findings) -> dict[tuple[int, Step], Row]:
    """By owner and place in his list."""
    waves = ((section.owner, [row for row in section.rows if row.source == "wave"]) for section in findings.sections)
    return {(owner, index): row for owner, rows in waves for index, row in enumerate(rows)}


def _preset(pen: Pen, desk: Desk) -> None:
    if showing := desk.field.showing:
        draw_extras(pen.surface, desk.field.camera, showing.picture.match)
        for troop in showing.withdrawn[:400]:
            draw_cross(pen.surface, pen.at((troop.x, troop.z)), max(pen.zoom * 0.3, 4 * pen.scale))


def wave_extras(desk: Desk) -> list[Spot]:
    """Of the selected waves alone, since waves often share an entry."""
    if not (desk.findings and desk.findings.wave_extras and (chosen := _chosen_waves(desk))):
        return []
    waves = desk.findings.wave_extras[desk.preset.rank].items()
    return [*islice((spot for wave, spots in waves if wave in chosen for spot in spots), MOST_MARKS)]


def _ring(pen: Pen, desk: Desk, address: Address, figure: Figure) -> None:
    colour = {Zone: UNDEAD_COLOUR, ScoutedArea: theme.MUTED}.get(figure.model, REGION_COLOUR)
    pen.outline(figure, colour, 1.5, dashed=True)
    pen.tag(figure.centre, title_of(desk.chart, address), colour)


def _pin(pen: Pen, desk: Desk, address: Address, figure: Figure) -> None:
    chart, title = desk.chart, title_of(desk.chart, address)
    icon, colour = "objective", theme.GOLD
    if figure.model in (Ford, Raft) or (figure.model is Stop and not value_at(figure.raw, ("id",))):
        pen.dot(figure.centre, colour if figure.model is Stop else REGION_COLOUR, 4)
        return
    if figure.model is Wave:
        owner = chart.owner_of(address)
        icon, colour = "wave", vivid(desk.colour_of(owner))
        if desk.findings and (row := _wave_rows(desk.findings).get((owner, address.path[-1]))):
            title += f"  ×{row.cells[desk.preset.rank].expected:,}"
            title += f" ({change})" if (change := change_of(row, desk.preset)) else ""
        title = f"{owner}·" * (len(desk.work.setups) > 2) + title
    elif figure.model is Event:
        icon, colour = "flanked", theme.WARNING
        if region := _trigger_region(desk, figure):
            pen.line([region.centre, figure.anchors[0]], colour, 2, dashed=True)
    elif address.key == "stages":
        title = f"Stage {int(address.path[-1]) + 1}"
    for anchor in figure.anchors:
        pen.badge(anchor, icon, colour)
        if figure.model in (Wave, Event) or pen.zoom >= ALL_TAGGED_ZOOM or address in desk.session.selection:
            pen.tag(anchor, title, colour, drop=23)


def _trigger_region(desk: Desk, event: Figure) -> Figure | None:
    if name := word_of(value_at(event.raw, ("trigger", "region"))):
        regions = (figure for lists in reversed(NAMED_BY["region"]) for _, figure in desk.chart.listed(lists))
        return next((figure for figure in regions if word_of(value_at(figure.raw, ("id",))) == name), None)
    return None
