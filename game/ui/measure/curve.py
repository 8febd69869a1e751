"""A sweep's curve. The lab lays it out, as for its page, and this stretches it over a box."""

from functools import lru_cache
from typing import TYPE_CHECKING

import pygame

from game.content.colours import Colour
from game.difficulty import resolve_difficulty
from game.render.art.svg import render_svg
from game.ui import theme
from game.ui.parts.presets import preset_colour
from game.ui.widgets import Box, Ui

if TYPE_CHECKING:
    from game.lab.sweep.charts import CurveChart

_KEY = "Dots: matches played.  Line and band: the fitted win rate, with its 95% range."
_AXIS = theme.SMALL._replace(size=12.5)
_OVERHANG = 16
"""Room round the plot for the dots on its edge."""


def draw_curve(ui: Ui, box: Box, chart: "CurveChart", varied: str) -> None:
    key = box.cut_bottom(18, gap=2)
    key.cut_right(ui.text(key, varied.upper(), theme.CAPTION, align="right"), gap=10)
    ui.text(key, _KEY, _AXIS)
    names, ticks = box.cut_top(18, gap=10), box.cut_bottom(18, gap=10)
    rates = box.cut_left(36, gap=14)
    box.cut_right(_OVERHANG)

    for y, words in chart.rates:
        line = Box(box.x, _y(box, chart, y) - 8, box.width, 16)
        ui.rule(line, theme.FAINT if y == chart.target else theme.mix(theme.LINE, theme.INK, 0.3))
        ui.text(Box(rates.x, line.y, rates.width, line.height), words, _AXIS, align="right")
    for tick in chart.ruler.ticks:
        ui.text(Box(_x(box, chart, tick.x) - 22, ticks.y, 44, ticks.height), tick.words, _AXIS, align="centre")
    for number, mark in enumerate(chart.ruler.landmarks):
        x, colour = _x(box, chart, mark.x), preset_colour(resolve_difficulty(mark.style))
        ui.rule(Box(x - 1, box.y - 8, 2, box.height + 8), theme.mix(colour, theme.INK, 0.5))
        # Easy and Normal stand close, so each pair of names leans apart.
        width = ui.text_width(mark.words, theme.SMALL_STRONG)
        left = x - width * (0.25 if number % 2 else 0.75)
        ui.text(Box(left, names.y, width, names.height), mark.words, theme.SMALL_STRONG, colour)
    if ui.painting:
        room = box.inset(-_OVERHANG)
        ui.image(room, _picture(chart, ui.pixels(room).size, (box.width, box.height)))
    for spot in chart.spots:
        ui.hint(Box(_x(box, chart, spot.x) - 5, _y(box, chart, spot.y) - 5, 10, 10), spot.hint)
    if chart.estimate and chart.interval:
        _name_estimate(ui, box, chart, chart.estimate.words, chart.interval)


def _name_estimate(ui: Ui, plot: Box, chart: "CurveChart", words: str, interval: list[float]) -> None:
    width, (low, high) = ui.text_width(words, theme.STRONG) + 16, (_x(plot, chart, end) for end in interval)
    left = high + 10 if high + 10 + width <= plot.right else max(low - 10 - width, plot.x)
    label = Box(left, _y(plot, chart, chart.target) - 13, width, 26)
    ui.shape(label, theme.SELECTED)
    ui.text(label, words, theme.STRONG, align="centre")


def _x(plot: Box, chart: "CurveChart", x: float) -> float:
    return plot.x + plot.width * (x - chart.ruler.left) / (chart.ruler.right - chart.ruler.left)


def _y(plot: Box, chart: "CurveChart", y: float) -> float:
    return plot.y + plot.height * (y - chart.top) / (chart.bottom - chart.top)


@lru_cache(maxsize=1)
def _picture(chart: "CurveChart", pixels: tuple[int, int], size: tuple[float, float]) -> pygame.Surface:
    plot, gold, pale = Box(_OVERHANG, _OVERHANG, *size), _paint(theme.GOLD), _paint(theme.PARCHMENT)

    def stretched(points: str) -> str:
        pairs = (map(float, point.split(",")) for point in points.split())
        return " ".join(f"{_x(plot, chart, x):.1f},{_y(plot, chart, y):.1f}" for x, y in pairs)

    shapes = [
        f'<polygon points="{stretched(chart.band)}" fill="{gold}" fill-opacity="0.18"/>',
        f'<polyline points="{stretched(chart.curve)}" fill="none" stroke="{gold}" stroke-width="2.5"/>',
        *(
            f'<circle cx="{_x(plot, chart, spot.x)}" cy="{_y(plot, chart, spot.y)}" r="{spot.radius}" '
            f'fill="{pale}" fill-opacity="0.7" stroke="{_paint(theme.INK)}"/>'
            for spot in chart.spots
        ),
    ]
    if chart.estimate and chart.interval:
        (low, high), y = (_x(plot, chart, end) for end in chart.interval), _y(plot, chart, chart.target)
        shapes.append(f'<path d="M{low},{y - 7} v14 m0,-7 H{high} m0,-7 v14" stroke="{pale}" stroke-width="2"/>')
        shapes.append(f'<circle cx="{_x(plot, chart, chart.estimate.x)}" cy="{y}" r="5" fill="{pale}"/>')
    whole = plot.inset(-_OVERHANG)
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{whole.width}" height="{whole.height}">'
    return render_svg(f"{head}{''.join(shapes)}</svg>", pixels)


def _paint(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
