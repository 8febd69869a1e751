"""Army and stock over time, one above the other, for this attempt and earlier ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pygame

from game.content.colours import Colour
from game.ui import theme
from game.ui.parts.labels import compact, vivid
from game.ui.parts.line_plot import AXIS, SOLID, Dashes, Line, draw_lines, draw_scale, draw_time_axis, round_ceiling
from game.ui.parts.moments import FLAG, Moment, draw_flags, neighbour, time_of
from game.ui.parts.seats import seat_disc
from game.ui.widgets import Box, Response, Ui
from game.ui.widgets.interaction import ENTER, SIDEWAYS

TITLES = {"troops": "ARMY", "stock": "STOCK"}
_UPRIGHT = {pygame.K_UP: -1, pygame.K_DOWN: 1}
_KEY_STEPS = 40
_DISC = 18
_MOST_READINGS = 8


@dataclass(frozen=True, eq=False)
class Curve:
    """One seat in one attempt."""

    name: str
    mark: str
    """What stands at the line's end: the seat's number, or an earlier attempt's letter."""
    colour: Colour
    ticks: np.ndarray
    values: dict[str, np.ndarray]
    dashes: Dashes = SOLID

    def at(self, tick: int, measure: str) -> int:
        return int(self.values[measure][max(int(np.searchsorted(self.ticks, tick, "right")) - 1, 0)])


class Graph:
    def __init__(self) -> None:
        self.cursor: int | None = None
        """The tick that is being read off."""
        self._picture = lru_cache(2)(_picture)

    def draw(
        self, ui: Ui, box: Box, curves: tuple[Curve, ...], lit: Curve | None, moments: Sequence[Moment]
    ) -> int | Moment | None:
        """`lit` is drawn boldest. Returns a tick that the player chose to watch from."""
        length = max(1, *(int(curve.ticks[-1]) for curve in curves))
        whole, area = box.copy(), box.copy()
        area.cut_left(38)
        area.cut_right(_DISC + 6)
        flags, axis = area.cut_top(FLAG + 4 if moments else 6), area.cut_bottom(20)
        plots = dict(zip(TITLES, area.rows((3, 2), gap=12), strict=True))
        response = ui.control(whole, "Graph", uses=(*SIDEWAYS, *_UPRIGHT, *ENTER))
        self._move_cursor(ui, response, area, length, moments)
        for plot in plots.values():
            ui.shape(plot, theme.WELL._replace(radius=2))
        draw_time_axis(ui, axis, list(plots.values()), length)
        flag = draw_flags(ui, flags.moved(0, -2), moments, length, area.height + 2)
        for measure, plot in plots.items():
            top = round_ceiling(1.12 * max(int(curve.values[measure].max()) for curve in curves))
            draw_scale(ui, plot, top)
            if ui.painting:
                ui.image(plot, self._picture(curves, lit, measure, length, top, ui.pixels(plot).size, ui.scale))
            label = plot.inset(3).cut_top(17).cut_left(ui.text_width(TITLES[measure], theme.CAPTION) + 10)
            ui.shape(label, theme.flat(theme.WELL.top, 3, opacity=0.85))
            ui.text(label, TITLES[measure], theme.CAPTION, theme.GOLD, "centre")
            _draw_ends(ui, plot, curves, measure, length, top)
        if self.cursor is not None:
            _draw_readings(ui, area, curves, self.cursor, length, moments)
        # A single click could be one meant for the battle's last button, which stood here a moment ago.
        if flag or not (response.double_clicked or response.key in ENTER):
            return flag
        return next((moment for moment in moments if moment.tick == self.cursor), self.cursor)

    def _move_cursor(self, ui: Ui, response: Response, area: Box, length: int, moments: Sequence[Moment]) -> None:
        if not (response.focused and ui.focus_visible):
            inside = (response.hovered or response.clicked) and ui.pixels(area).collidepoint(ui.host.input.pointer)
            self.cursor = round((ui.pointer[0] - area.x) / area.width * length) if inside else None
        elif response.key in SIDEWAYS:
            step = SIDEWAYS[response.key] * max(length // _KEY_STEPS, 1)
            self.cursor = min(max((self.cursor or 0) + step, 0), length)
        elif response.key in _UPRIGHT and (moment := neighbour(moments, self.cursor or 0, _UPRIGHT[response.key])):
            self.cursor = moment.tick
        else:
            self.cursor = self.cursor or 0


def _picture(
    curves: tuple[Curve, ...],
    lit: Curve | None,
    measure: str,
    length: int,
    top: int,
    size: tuple[int, int],
    scale: float,
) -> pygame.Surface:
    lines = [
        Line(
            tuple(zip(curve.ticks / length, curve.values[measure] / top, strict=True)),
            theme.mix(vivid(curve.colour), theme.PARCHMENT, 0.42 if curve.dashes else 0.12),
            curve.dashes,
            1.5 if curve.dashes else 2.6 if curve is lit else 2,
            filled=curve is lit,
        )
        for curve in sorted(curves, key=lambda curve: (not curve.dashes, curve is lit))
    ]
    return draw_lines(lines, size, scale)


def _draw_ends(ui: Ui, plot: Box, curves: tuple[Curve, ...], measure: str, length: int, top: int) -> None:
    """Marks each seat's line, and one of each earlier attempt's, where it ends. A mark with no room is left out."""
    taken: list[Box] = []
    for curve in reversed({curve.mark: curve for curve in reversed(curves)}.values()):
        x = plot.x + plot.width * int(curve.ticks[-1]) / length + 3
        y = plot.bottom - plot.height * int(curve.values[measure][-1]) / top - _DISC / 2
        heights = [plot.y + place * 2 for place in range(int((plot.height - _DISC) / 2) + 1)]
        rivals = [other.y for other in taken if abs(other.x - x) < _DISC]
        free = [height for height in heights if all(abs(height - other) >= _DISC for other in rivals)]
        if not free:
            continue
        mark = Box(x, min(free, key=lambda height: abs(height - y)), _DISC, _DISC)
        taken.append(mark)
        draw_mark(ui, mark, curve)


def draw_mark(ui: Ui, box: Box, curve: Curve) -> None:
    if curve.dashes:
        ui.shape(box, theme.tinted(theme.mix(vivid(curve.colour), theme.PARCHMENT, 0.3), 3))
        ui.text(box, curve.mark, theme.CAPTION, theme.PARCHMENT, "centre")
    else:
        seat_disc(ui, box, int(curve.mark), curve.colour)


def _draw_readings(
    ui: Ui, area: Box, curves: tuple[Curve, ...], tick: int, length: int, moments: Sequence[Moment]
) -> None:
    x = area.x + area.width * tick / length
    ui.rule(Box(x - 0.5, area.y, 1, area.height), theme.PARCHMENT)
    running = [curve for curve in curves if curve.ticks[-1] >= tick][:_MOST_READINGS]
    happening = " ".join(moment.text for moment in moments if moment.tick == tick)
    width = 236
    words_height = min(ui.text_height(happening, width - 20, theme.SMALL), 4 * theme.SMALL.line_height)
    left = x + 12 if x < area.centre[0] else x - 12 - width
    card = Box(left, area.y + 4, width, 56 + 19 * len(running) + words_height)
    ui.shape(card, theme.POPUP)
    inside = card.inset(10, 8)
    _draw_reading(
        ui, inside.cut_top(22), (time_of(tick), "Army", "Stock"), theme.SMALL_STRONG._replace(colour=theme.GOLD)
    )
    for curve in running:
        row = inside.cut_top(19)
        draw_mark(ui, row.cut_left(_DISC, gap=6).centred(height=_DISC), curve)
        _draw_reading(
            ui, row, (curve.name, *(compact(curve.at(tick, measure)) for measure in TITLES)), theme.SMALL_STRONG
        )
    ui.paragraph(inside.cut_top(words_height), happening, theme.SMALL, theme.PARCHMENT)
    ui.text(inside, f"{'Enter' if ui.focus_visible else 'Double-click'} to watch from here.", AXIS)


def _draw_reading(ui: Ui, row: Box, cells: tuple[str, ...], style: theme.TextStyle) -> None:
    for cell in cells[:0:-1]:
        ui.text(row.cut_right(46), cell, style, align="right")
    ui.text(row, cells[0], style)
