"""Draws lines over time as one anti-aliased picture, and the axes round it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import pygame

from game.content.colours import Colour
from game.render.art.svg import render_svg
from game.sim.units import TICKS_PER_SECOND
from game.ui import theme
from game.ui.parts.labels import compact
from game.ui.parts.moments import time_of
from game.ui.widgets import Box, Ui

Dashes = tuple[float, ...]
SOLID: Dashes = ()
AXIS = theme.SMALL._replace(size=12)
_GRID = theme.mix(theme.INK, theme.LINE, 0.55)
_TIME_STEPS = (5, 10, 15, 30, 60, 120, 300, 600, 900, 1800)


@dataclass(frozen=True)
class Line:
    points: tuple[tuple[float, float], ...]
    """Across and up, each from 0 to 1."""
    colour: Colour
    dashes: Dashes = SOLID
    width: float = 2
    filled: bool = False
    band: bool = False
    """Whether the points go right round a shape, which is painted solid."""


def draw_lines(lines: Sequence[Line], size: tuple[int, int], scale: float) -> pygame.Surface:
    shapes = "".join(_markup(number, line, size, scale) for number, line in enumerate(lines))
    return render_svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">{shapes}</svg>', size
    )


def _markup(number: int, line: Line, size: tuple[int, int], scale: float) -> str:
    width, height = size
    margin = 1.5 * scale  # keeps the whole stroke of a line at zero in the picture
    places = [(x * width, height - margin - y * (height - 2 * margin)) for x, y in line.points]
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
    colour = "#{:02x}{:02x}{:02x}".format(*line.colour)
    if line.band:
        return f'<polygon points="{points}" fill="{colour}" fill-opacity="0.85"/>'
    dashes = f'stroke-dasharray="{" ".join(str(length * scale) for length in line.dashes)}"' if line.dashes else ""
    stroke = (
        f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{line.width * scale}" '
        f'stroke-linejoin="round" {dashes}/>'
    )
    if not line.filled:
        return stroke
    return (
        f'<linearGradient id="wash{number}" gradientUnits="userSpaceOnUse" x1="0" y1="0" x2="0" y2="{height}">'
        f'<stop offset="0" stop-color="{colour}" stop-opacity="0.42"/>'
        f'<stop offset="1" stop-color="{colour}" stop-opacity="0.04"/></linearGradient>'
        f'<polygon points="{places[0][0]},{height} {points} {places[-1][0]},{height}" fill="url(#wash{number})"/>'
        f"{stroke}"
    )


def draw_time_axis(ui: Ui, axis: Box, plots: list[Box], length: int) -> None:
    for seconds in time_marks(length / TICKS_PER_SECOND, int(axis.width / 70)):
        x = axis.x + axis.width * seconds * TICKS_PER_SECOND / length
        ui.text(Box(x - 25, axis.y + 2, 50, 18), time_of(seconds * TICKS_PER_SECOND), AXIS, align="centre")
        for plot in plots:
            ui.rule(Box(x - 0.5, plot.y, 1, plot.height), _GRID)


def draw_scale(ui: Ui, plot: Box, top: int) -> None:
    ui.rule(plot.centred(height=1), _GRID)
    for value, y in ((top, plot.y - 2), (top // 2, plot.centre[1] - 7), (0, plot.bottom - 12)):
        if value != top // 2 or plot.height >= 44:
            ui.text(Box(plot.x - 46, y, 40, 14), compact(value), AXIS, align="right")


def round_ceiling(value: float) -> int:
    """The least round number that is not below `value`, and whose half is whole."""
    candidates = (step * 10**power for power in count() for step in (10, 12, 16, 20, 24, 30, 40, 50, 60, 80))
    return next(candidate for candidate in candidates if candidate >= value)


def time_marks(seconds: float, most: int) -> range:
    """Round times from zero to `seconds`, with at most `most` gaps between them."""
    return range(0, int(seconds) + 1, next(step for step in _time_steps() if seconds / step <= max(most, 1)))


def _time_steps() -> Iterator[int]:
    yield from _TIME_STEPS
    yield from count(3600, 3600)
