"""What shows at once under the hand: the selection and its handles, and what a tool is about to do."""

import numpy as np
import pygame

from game.content.colours import Colour
from game.content.fields import Standing
from game.content.landforms import Spot
from game.documents.model import word_of
from game.editing.figures import Figure, figure_of
from game.editing.forms import kind_at
from game.editing.mirroring import twins_of
from game.editing.patches import number_of, value_at
from game.editing.seats import nation_of
from game.editing.shifting import Shift
from game.render.art.scenery import PROP_VARIANTS, fitting_zoom
from game.ui import theme
from game.ui.editor import tools
from game.ui.editor.desk import Desk
from game.ui.editor.gestures import Boxing, Moving, Painting, Placing, additions_at, brush_centre, snapped
from game.ui.editor.hands import Hands, Tracing, line_spot
from game.ui.editor.palette import PAINT_COLOURS
from game.ui.editor.pen import Pen

CHOSEN: Colour = (255, 244, 200)
MOST_OUTLINED, MOST_DOTTED, MOST_GHOSTS = 60, 1500, 30
USUAL_GUARD_RADIUS = 10
_LINE_COLOURS = {tools.RIVER: "Water", tools.ROAD: "Road", tools.BRIDGE: "Planks", tools.WALL: "Rock"}


def draw_feedback(pen: Pen, desk: Desk, hands: Hands) -> None:
    gesture, spot = hands.gesture, hands.pointed
    if hands.stroke:
        _wet_paint(pen, hands.stroke)
    _selection(pen, desk, hands)
    if isinstance(gesture, Boxing) and gesture.dragged:
        left, top, right, bottom = gesture.bounds
        pen.line([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], CHOSEN, 1)
    elif desk.picking and spot:
        pen.badge(snapped(desk, spot), "objective", theme.GOLD)
    elif desk.tool.use == "line":
        _line_so_far(pen, desk, hands)
    elif spot and desk.tool is tools.BRUSH:
        size = desk.options.sizes[tools.BRUSH]
        for shift in (Shift(), *desk.session.shifts):
            pen.ring(shift(brush_centre(spot, size)), size / 2, CHOSEN, 1)
    elif spot and not gesture and spot != hands.placed_at and not hands.handle_at(spot):
        _about_to(pen, desk, hands, spot)


def _selection(pen: Pen, desk: Desk, hands: Hands) -> None:
    selected, chart = desk.session.selected, desk.chart
    if len(selected) > MOST_OUTLINED:
        for _, figure in selected[:MOST_DOTTED]:
            pen.square(figure.centre, CHOSEN, 2)
        return
    in_hand = isinstance(hands.gesture, Moving | Placing) and desk.field.shown_work is not desk.work
    for address, figure in selected[:MOST_GHOSTS] if in_hand else ():
        _ghost(pen, desk, figure, chart.owner_of(address))
    for address, figure in selected:
        for twin in twins_of(chart, address, desk.session.mirror) if len(selected) < 12 else ():
            if image := chart.figure(twin):
                pen.outline(image, theme.MUTED, 1, dashed=True)
        pen.outline(figure, CHOSEN)
        _orders(pen, desk, figure)
    if gripped := hands.gripped:
        _, figure, handles = gripped
        hovered = hands.pointed and hands.handle_at(hands.pointed)
        for handle in handles:
            colour = theme.GOLD if handle == hovered else CHOSEN
            if handle.does == "size":
                pen.square(handle.spot, colour)
            elif handle.does == "turn":
                pen.badge(handle.spot, "redo", colour, 18)
            elif handle.does == "add":
                pen.badge(handle.spot, "plus", colour, 14)
            elif handle.spot not in figure.anchors:
                pen.dot(handle.spot, colour, 5)


def _orders(pen: Pen, desk: Desk, figure: Figure) -> None:
    if not issubclass(figure.model, Standing) or figure.body != "squad":
        return
    if figure.patrol:
        pen.line([figure.centre, *figure.patrol], theme.GOOD, 2, dashed=True)
    if word_of(value_at(figure.raw, ("behavior",))) in ("guard", "defend", "defensive"):
        written = number_of(value_at(figure.raw, ("guard_radius",)))
        radius = USUAL_GUARD_RADIUS if written is None else written / (desk.work.frame.world_tile_size or 1)
        pen.ring(figure.centre, min(abs(radius), 5000), theme.GOOD, 1)


def _ghost(pen: Pen, desk: Desk, figure: Figure, owner: int) -> None:
    """Until the game's own picture of it comes."""
    rules, showing = desk.session.rules, desk.field.showing
    if showing and figure.body == "building":
        kind, nation = rules.buildings[figure.type], rules.nations[nation_of(desk.chart, owner)].looks
        zoom, turned = fitting_zoom(kind, pen.zoom), bool(figure.rotation)
        pen.picture(
            figure.centre, *showing.picture.scenery.building(kind.looks, nation, desk.colour_of(owner), zoom, turned)
        )
    elif showing and figure.body == "prop" and figure.type in PROP_VARIANTS:
        pen.picture(figure.centre, *showing.picture.scenery.prop(figure.type, pen.zoom))
    elif figure.body == "squad":
        pen.dot(figure.centre, desk.colour_of(owner), max(pen.zoom * 0.3 / pen.scale, 3))


def _about_to(pen: Pen, desk: Desk, hands: Hands, spot: Spot) -> None:
    if desk.tool is tools.SELECT:
        if (
            (under := hands.under(spot))
            and under[0] not in desk.session.selection
            and (figure := desk.chart.figure(under[0]))
        ):
            pen.outline(figure, CHOSEN, 1)
        return
    if desk.tool is tools.FILL:
        return
    spot, work = snapped(desk, spot, to_mirror=desk.tool.use == "circle" and not desk.tool.for_missions), desk.work
    additions = additions_at(desk, spot)
    for home, entry in additions:
        if (kind := kind_at(work, home).inner) and (figure := figure_of(kind, entry, work.frame, desk.session.rules)):
            _ghost(pen, desk, figure, desk.options.owner)
            if figure.body not in ("squad", "prop") or desk.tool is not tools.CAMP:
                pen.outline(figure, CHOSEN, 1, dashed=bool(figure.outline))
    for shift in desk.session.shifts if additions and additions[0][0].file == "map" else ():
        pen.ring(shift(spot), 0, theme.MUTED, 1, least=6)


def _line_so_far(pen: Pen, desk: Desk, hands: Hands) -> None:
    if isinstance(hands.gesture, Tracing):
        course = [*hands.course, *hands.gesture.bends]
    else:
        course = [*hands.course, *([line_spot(desk, hands.pointed)] if hands.pointed else [])]
    reach = desk.options.sizes.get(desk.tool, 2) / 2 * (1.9 if desk.tool is tools.RIVER else 1)
    for shift in (*desk.session.shifts, Shift()) if course else ():
        spots = [*map(shift, course)]
        if len(course) > 1:
            pen.band(spots, PAINT_COLOURS[_LINE_COLOURS[desk.tool]], reach)
            pen.line(spots, CHOSEN, 1)
        for spot in spots:
            pen.dot(spot, CHOSEN)


def _wet_paint(pen: Pen, stroke: Painting) -> None:
    left, top, right, bottom = (max(int(edge), 0) for edge in pen.bounds)
    shown = stroke.mask[top : bottom + 1, left : right + 1]
    rows, columns = (np.flatnonzero(shown.any(axis=axis)) for axis in (1, 0))
    if not len(rows):
        return
    shown = shown[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    tiles = pygame.Surface(shown.shape[::-1], pygame.SRCALPHA)
    tiles.fill(PAINT_COLOURS[stroke.paint])
    pygame.surfarray.pixels_alpha(tiles)[:] = shown.T * np.uint8(150)
    corner = pen.at((left + int(columns[0]) - 0.5, top + int(rows[0]) - 0.5))
    pen.surface.blit(pygame.transform.scale_by(tiles, pen.zoom), corner)
