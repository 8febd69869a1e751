"""The bar at the foot of the window, which says what the marks mean."""

import pygame

from game.ui import theme
from game.ui.parts.labels import vivid
from game.ui.parts.moments import LOOKS
from game.ui.side_by_side.graphs import ENEMY, own_colour
from game.ui.side_by_side.pane import Pane
from game.ui.viewport.playtest_marks import EXTRA, draw_plus, draw_source
from game.ui.widgets import Box, Ui

_TEXT = theme.SMALL._replace(size=13, colour=theme.mix(theme.MUTED, theme.PARCHMENT, 0.5))
_ARRIVALS = {"wave": "Wave", "event": "Reinforcements", "rising": "Rising"}
_WHILE_PLAYING = "Click a pane to take it over.", "Drag to look round."
_WHEN_OVER = "One seed proves little.", "Measure plays many."


def draw_legend(pane: Pane, all_over: bool, ui: Ui, bar: Box) -> None:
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
    ui.fill(entry("Bot's side").centred(height=3), vivid(own_colour(pane)))
    ui.fill(entry("Enemy").centred(height=12), theme.mix(ENEMY, theme.INK, 0.45))
    ui.fill(entry("Its extras").centred(height=6), EXTRA)
    if kinds := [kind for kind in _ARRIVALS if any(force.source == kind for force in pane.match.ledger)]:
        signs = entry(_ARRIVALS[kinds[0]] if len(kinds) == 1 else "Arrivals", 16 * len(kinds))
        for kind, sign in zip(kinds, signs.columns(len(kinds)), strict=True):
            ui.icon(sign, LOOKS[kind].icon, LOOKS[kind].colour)
    advice = _WHEN_OVER if all_over else _WHILE_PLAYING
    fits = ui.text_width(" ".join(advice), _TEXT) <= row.width
    ui.text(row, " ".join(advice) if fits else advice[0], _TEXT, theme.GOLD, "right")
