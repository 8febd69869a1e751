"""The armies over time: a graph under each pane, all on one scale."""

from functools import partial
from typing import NamedTuple

import pygame

from game.content.colours import Colour
from game.sim.units import TICKS_PER_SECOND
from game.ui import theme
from game.ui.parts.labels import legible, vivid
from game.ui.parts.line_plot import Line, draw_lines, draw_scale, draw_time_axis, round_ceiling
from game.ui.parts.moments import FLAG, draw_flags, neighbour, time_of
from game.ui.side_by_side.armies import Count, bot_slot
from game.ui.side_by_side.layout import Column
from game.ui.side_by_side.pane import Pane
from game.ui.side_by_side.split_stage import SplitStage
from game.ui.viewport.playtest_marks import EXTRA
from game.ui.widgets import Box, Ui
from game.ui.widgets.interaction import SIDEWAYS

LABEL = "Armies over time"
ENEMY: Colour = (176, 186, 204)
_LEAST_SECONDS = 120
_LEAST_TICKS_DRAWN = 3 * TICKS_PER_SECOND
"""So that the starting armies show from the first frame."""
_READINGS, _AXIS_HEIGHT, _SCALE_WIDTH = 22, 18, 26


class Scale(NamedTuple):
    length: int
    """In ticks."""
    top: int


def own_colour(pane: Pane) -> Colour:
    return pane.match.records[bot_slot(pane.match)].colour


class Graphs:
    def __init__(self, stage: SplitStage) -> None:
        self._stage = stage
        self.cursor: int | None = None
        """The tick that every graph is being read at, if not the present one."""
        self._scale = Scale(1, 1)
        self._shown = [0] * len(stage.panes)
        """The tick of each graph's last count."""

    def update(self) -> None:
        """A graph is slow to draw, so one catches up in each frame, and the stalest first."""
        stage = self._stage
        seconds = max(stage.tick / TICKS_PER_SECOND, _LEAST_SECONDS)
        most = max(pane.armies.most for pane in stage.panes)
        scale = Scale(round_ceiling(seconds) * TICKS_PER_SECOND, round_ceiling(1.05 * most))
        latest = [pane.armies.at(None).tick for pane in stage.panes]
        behind = [index for index, tick in enumerate(self._shown) if tick != latest[index]]
        if scale != self._scale or stage.patient or stage.pace.paused or not stage.playing:
            self._scale, self._shown = scale, latest
        elif behind and not stage.busy:
            stalest = min(behind, key=self._shown.__getitem__)
            self._shown[stalest] = latest[stalest]

    def draw(self, ui: Ui, columns: list[Column]) -> None:
        self._move_cursor(ui, columns)
        for index, (pane, column) in enumerate(zip(self._stage.panes, columns, strict=True)):
            follows = self._shown[index], self._scale
            ui.keep(f"graph/{index}", column.graph.copy(), partial(self._draw_graph, pane), follows)
            count = pane.armies.at(self.cursor)
            readings = column.graph.inset(8, 4).cut_top(_READINGS)
            ui.keep(f"readings/{index}", readings, partial(_draw_readings, pane, count), count[1:])
            if self.cursor is not None:
                self._draw_cursor(ui, _plot_of(column.graph), self.cursor)

    def _move_cursor(self, ui: Ui, columns: list[Column]) -> None:
        first, last = columns[0].graph, columns[-1].graph
        response = ui.control(Box(first.x, first.y, last.right - first.x, first.height), LABEL, uses=SIDEWAYS)
        if response.focused and ui.focus_visible:
            if response.key:
                arrivals = [moment for pane in self._stage.panes for moment in pane.arrivals]
                tick = self._stage.tick + 1 if self.cursor is None else self.cursor
                moment = neighbour(arrivals, tick, SIDEWAYS[response.key])
                self.cursor = moment.tick if moment else None if SIDEWAYS[response.key] > 0 else 0
            return
        self.cursor = None
        for plot in (_plot_of(column.graph) for column in columns) if response.hovered else ():
            tick = round((ui.pointer[0] - plot.x) / plot.width * self._scale.length)
            if ui.pixels(plot).collidepoint(ui.host.input.pointer) and tick <= self._stage.tick:
                self.cursor = max(tick, 0)

    def _draw_cursor(self, ui: Ui, plot: Box, tick: int) -> None:
        x = plot.x + plot.width * tick / self._scale.length
        ui.rule(Box(x - 0.5, plot.y, 1, plot.height), theme.PARCHMENT)
        label = Box(min(x + 3, plot.right - 48), plot.bottom - 18, 48, 16)
        ui.shape(label, theme.flat(theme.INK, 3))
        ui.text(label, time_of(tick), theme.CAPTION, theme.PARCHMENT, "centre")

    def _draw_graph(self, pane: Pane, ui: Ui, box: Box) -> None:
        plot, (length, top) = _plot_of(box), self._scale
        ui.panel(box, theme.BAR)
        ui.shape(plot, theme.WELL._replace(radius=2))
        draw_time_axis(ui, Box(plot.x, plot.bottom - 2, plot.width, _AXIS_HEIGHT), [plot], length)
        draw_scale(ui, plot, top)
        flags = Box(plot.x, plot.y - FLAG, plot.width, FLAG)
        if (moment := draw_flags(ui, flags, pane.arrivals, length, plot.height)) and moment.place:
            self._stage.look_at(*moment.place)
        if ui.painting:
            ui.image(plot, _picture(pane, self._scale, ui.pixels(plot).size, ui.scale))


def _plot_of(graph: Box) -> Box:
    plot = graph.inset(0, 4)
    plot.cut_top(_READINGS + FLAG + 2)
    plot.cut_bottom(_AXIS_HEIGHT - 4)
    plot.cut_left(_SCALE_WIDTH + 8)
    plot.cut_right(18)
    return plot


def _picture(pane: Pane, scale: Scale, size: tuple[int, int], pixels: float) -> pygame.Surface:
    counts = pane.armies.counts
    if counts[-1].tick < _LEAST_TICKS_DRAWN:
        counts = [*counts, counts[-1]._replace(tick=_LEAST_TICKS_DRAWN)]
    own = tuple((count.tick / scale.length, count.own / scale.top) for count in counts)
    enemies = tuple((count.tick / scale.length, count.enemies / scale.top) for count in counts)
    others = tuple((count.tick / scale.length, (count.enemies - count.extras) / scale.top) for count in counts)
    lines = [
        Line((*others, (others[-1][0], 0), (0, 0)), theme.mix(ENEMY, theme.INK, 0.58), band=True),
        Line((*enemies, *others[::-1]), EXTRA, band=True),
        Line(enemies, ENEMY, width=1.2),
        Line(own, theme.INK, width=4.6),
        Line(own, theme.mix(vivid(own_colour(pane)), theme.PARCHMENT, 0.15), width=2.4),
    ]
    return draw_lines(lines, size, pixels)


def _draw_readings(pane: Pane, count: Count, ui: Ui, row: Box) -> None:
    readings = (
        ("Bot", count.own, legible(own_colour(pane))),
        ("Enemy", count.enemies, ENEMY),
        ("Extras", count.extras, EXTRA),
    )
    cells = row.centred(min(row.width, 330)).columns((7, 9, 9))
    for cell, (name, troops, colour) in zip(cells, readings, strict=True):
        figure = str(troops)
        cell = cell.centred(min(ui.text_width(name, theme.SMALL) + ui.text_width(figure, theme.STRONG) + 6, cell.width))
        cell.cut_right(ui.text(cell, figure, theme.STRONG, colour if troops else theme.FAINT, "right"))
        ui.text(cell, name, theme.SMALL)
