"""The map's part of the window: its picture, and the cards that lie on it."""

from functools import partial

import pygame

from game.difficulty import NORMAL
from game.phrases import counted
from game.ui import theme
from game.ui.editor.desk import Desk
from game.ui.editor.feedback import draw_feedback
from game.ui.editor.hands import Hands
from game.ui.editor.marks import draw_cross, draw_marks
from game.ui.editor.pen import Pen
from game.ui.editor.problems import draw_first_problem
from game.ui.viewport.playtest_marks import LEGEND, draw_plus, draw_walkability
from game.ui.widgets import Box, Ui

MINIMAP = (132, 98)
_TEXT = theme.SMALL._replace(size=13, colour=theme.PARCHMENT)
_WAYS = ("No troops", "Light troops only", "Gate")


def paint_map(surface: pygame.Surface, desk: Desk, hands: Hands) -> None:
    field = desk.field
    pane = surface.subsurface(field.rect)
    if field.showing is None:
        pane.blit(desk.app.painter.backdrop(), (0, 0), field.rect)
        return
    field.showing.picture.draw(pane, field.camera)
    if desk.shows_ways:
        draw_walkability(pane, field.camera, field.showing.picture.match)
    pen = Pen(pane, field.camera, desk.app.painter)
    draw_marks(pen, desk)
    draw_feedback(pen, desk, hands)
    pen.show_tags()


def draw_cards(ui: Ui, box: Box, desk: Desk) -> None:
    field, room = desk.field, box.inset(8)
    if field.showing is None and not field.appraiser.failure:
        column = room.centred(260, 50)
        ui.text(column.cut_top(30, gap=6), "Surveying the ground", theme.SUBHEADING, theme.MUTED, "centre")
        ui.progress(column.cut_top(8), field.progress)
    if desk.problems and not desk.shows_problems:
        first = desk.problems[0], bool(desk.chart.seats)
        ui.keep("first problem", room.cut_top(28), partial(draw_first_problem, desk=desk), first)
    _legend(ui, room.cut_bottom(24), desk)


def draw_minimap(ui: Ui, box: Box, desk: Desk) -> None:
    field, inside = desk.field, ui.panel(box, theme.BAR._replace(shadow=0), padding=4)
    response = ui.control(inside, "Minimap", focusable=False)
    if minimap := field.minimap:
        if response.drag and minimap.area.width > 1:
            field.camera.look_at(*minimap.to_world(desk.app.input.pointer))
        ui.live(lambda surface: minimap.draw(surface, ui.pixels(inside), field.camera))


def _legend(ui: Ui, row: Box, desk: Desk) -> None:
    keys = [(words, colour) for words, (_, colour) in zip(_WAYS, LEGEND, strict=True)] if desk.shows_ways else []
    for words, colour in reversed(keys):
        with ui.card(row.cut_right(ui.text_width(words, _TEXT) + 34, gap=4), padding=0) as card:
            ui.shape(card.cut_left(26).centred(12, 12), theme.flat(colour, 3))
            ui.text(card, words, _TEXT)
    if desk.preset is NORMAL or not (showing := desk.field.showing):
        return
    extras, withdrawn = int(showing.picture.match.view(None).troops.extra.astype(bool).sum()), len(showing.withdrawn)
    words = f"{withdrawn:,} withdrawn" if desk.preset.rank < NORMAL.rank else counted(extras, "extra")
    with ui.card(row.cut_right(ui.text_width(words, _TEXT) + 34), padding=0) as card:
        sign = draw_cross if desk.preset.rank < NORMAL.rank else draw_plus
        centre = pygame.Vector2(ui.pixels(card.cut_left(26)).center)
        ui.live(lambda surface: sign(surface, centre, 5 * ui.scale))
        ui.text(card, words, _TEXT)
