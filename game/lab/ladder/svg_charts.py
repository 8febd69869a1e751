"""Lays out the report's charts. `templates/chart.svg` draws them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor, log10

from game.lab.ladder.standings import Rung
from game.phrases import clock

WIDTH, HEIGHT = 480, 250
LEFT, RIGHT, TOP, BOTTOM = 52, 12, 24, 218


def shown(measure: str, value: float | None) -> str:
    if value is None:
        return "–"
    return clock(value) if measure == "seconds" else f"{value:,.0f}" if value >= 100 else f"{round(value, 1):g}"


@dataclass(frozen=True)
class Line:
    shape = "line"
    x1: float
    y1: float
    x2: float
    y2: float
    style: str


@dataclass(frozen=True)
class Text:
    shape = "text"
    x: float
    y: float
    words: str
    style: str


@dataclass(frozen=True)
class Dot:
    shape = "dot"
    x: float
    y: float
    radius: float
    style: str
    hint: str


class Chart:
    """A column for each preset, over a scale from 0."""

    width, height = WIDTH, HEIGHT

    def __init__(
        self, label: str, rungs: Sequence[Rung], step: float, steps: int, scale: Callable[[float], str]
    ) -> None:
        self.label, self.top, self.column = label, step * steps, (WIDTH - LEFT - RIGHT) / len(rungs)
        self.marks: list[Line | Text | Dot] = []
        for value in (step * count for count in range(steps + 1)):
            self.marks.append(Line(LEFT, self.y(value), WIDTH - RIGHT, self.y(value), "grid"))
            self.marks.append(Text(LEFT - 8, self.y(value) + 4, scale(value), "scale"))
        for at, rung in enumerate(rungs):
            self.marks.append(Text(self.x(at), BOTTOM + 22, rung.preset.name, f"name {rung.preset.nearest.id}"))

    def x(self, at: int) -> float:
        return LEFT + (at + 0.5) * self.column

    def y(self, value: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * value / self.top


def win_rate_chart(rungs: Sequence[Rung]) -> Chart:
    chart = Chart("Win rate by preset", rungs, 0.25, 4, "{:.0%}".format)
    rated = [(at, rung, rung.win_rate) for at, rung in enumerate(rungs) if rung.win_rate is not None]
    for (before, _, start), (after, _, end) in pairwise(rated):
        chart.marks.append(Line(chart.x(before), chart.y(start), chart.x(after), chart.y(end), "trend"))
    for at, rung, rate in rated:
        x, (low, high) = chart.x(at), rung.interval
        chart.marks.append(Line(x, chart.y(low), x, chart.y(high), f"interval {rung.preset.nearest.id}"))
        chart.marks.append(
            Dot(x, chart.y(rate), 6, rung.preset.nearest.id, f"{rate:.0%}, likely {low:.0%} to {high:.0%}")
        )
        chart.marks.append(Text(x + 14, chart.y(rate) - 6, f"{rate:.0%}", "value"))
    return chart


def measure_chart(rungs: Sequence[Rung], measure: str) -> Chart:
    """A dot for each match, a thread joining each seed's matches, and a bar at the mean."""
    most = max((getattr(each, measure) for rung in rungs for each in rung.played), default=0)
    unit = 60 if measure == "seconds" and most > 120 else 1
    step = _round_step(most / unit / 4) * unit
    label = f"{measure.replace('_', ' ')} by preset"
    chart = Chart(label, rungs, step, max(ceil(most / step), 1), lambda value: shown(measure, value))
    seeds = sorted({seed for rung in rungs for seed in rung.by_seed})
    offsets = {seed: ((place + 0.5) / len(seeds) - 0.5) * 36 for place, seed in enumerate(seeds)}
    spots = [
        {seed: (chart.x(at) + offsets[seed], chart.y(getattr(each, measure))) for seed, each in rung.by_seed.items()}
        for at, rung in enumerate(rungs)
    ]
    for before, after in pairwise(spots):
        for seed in (seed for seed in before if seed in after):
            chart.marks.append(Line(*before[seed], *after[seed], "thread"))
    for at, rung in enumerate(rungs):
        for seed, each in rung.by_seed.items():
            hint = f"Seed {seed}: {shown(measure, getattr(each, measure))}, {each.outcome}"
            chart.marks.append(Dot(*spots[at][seed], 3.2, f"{rung.preset.nearest.id} {each.outcome}", hint))
        if (mean := rung.mean(measure)) is not None:
            chart.marks.append(Line(chart.x(at) - 24, chart.y(mean), chart.x(at) + 24, chart.y(mean), "mean"))
    return chart


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20… that is large enough."""
    power = 10 ** floor(log10(max(least, 1)))
    return next(power * digit for digit in (1, 2, 5, 10) if power * digit >= least)
