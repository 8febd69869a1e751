"""The bar at the foot of the window, which says what the marks mean."""

import pygame

from game.content.colours import Colour
from game.ui import theme
from game.ui.parts.labels import vivid
from game.ui.parts.moments import LOOKS
from game.ui.side_by_side.graphs import ENEMY
from game.ui.viewport.playtest_marks import EXTRA, draw_plus, draw_source
from game.ui.widgets import Box, Ui

_TEXT = theme.SMALL._replace(size=13, colour=theme.mix(theme.MUTED, theme.PARCHMENT, 0.5))
_HANDS = "Click a pane to take it over. Drag to look round."


def draw_legend(own: Colour, ui: Ui, bar: Box) -> None:
    row = ui.panel(bar, theme.BAR, 0).inset(10, 0)

    def entry(words: str, width: float = 16) -> Box:
        """Returns the room for its sign."""
        sign = row.cut_left(width, gap=6)
        row.cut_left(ui.text(row, words, _TEXT), gap=16)
        return sign

    extra, source = ui.pixels(entry("Extra: a troop above the count at Normal")), ui.pixels(entry("Its original", 24))
    size = 5 * ui.scale

    def paint_marks(surface: pygame.Surface) -> None:
        draw_plus(surface, pygame.Vector2(extra.center), size)
        draw_source(surface, pygame.Vector2(source.midleft), pygame.Vector2(source.right - size, source.centery), size)

    ui.live(paint_marks)
    ui.rule(row.cut_left(1, gap=16).inset(0, 6))
    ui.fill(entry("Bot's side").centred(height=3), vivid(own))
    ui.fill(entry("Enemy").centred(height=12), theme.mix(ENEMY, theme.INK, 0.45))
    ui.fill(entry("Its extras").centred(height=6), EXTRA)
    ui.icon(entry("Wave"), LOOKS["wave"].icon, LOOKS["wave"].colour)
    hands = _HANDS if ui.text_width(_HANDS, _TEXT) <= row.width else _HANDS.partition(" Drag")[0]
    ui.text(row, hands, _TEXT, theme.GOLD, "right")
