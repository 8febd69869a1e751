"""The report's charts, as inline SVG. Colours come from the page's classes."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil, floor, log10

from game.content.wording import clock
from game.playtest.ladder.standings import Rung

WIDTH, HEIGHT = 480, 250
LEFT, RIGHT, TOP, BOTTOM = 52, 12, 24, 218


def shown(measure: str, value: float | None) -> str:
    if value is None:
        return "–"
    return clock(value) if measure == "seconds" else f"{value:,.0f}" if value >= 100 else f"{round(value, 1):g}"


class _Plot:
    """A column for each preset, over a scale from 0."""

    def __init__(self, rungs: Sequence[Rung], step: float, steps: int, label: Callable[[float], str]) -> None:
        self.top, self.column = step * steps, (WIDTH - LEFT - RIGHT) / len(rungs)
        self.parts: list[str] = []
        for value in (step * count for count in range(steps + 1)):
            self.line(LEFT, self.y(value), WIDTH - RIGHT, self.y(value), "grid")
            self.text(LEFT - 8, self.y(value) + 4, label(value), "scale")
        for at, rung in enumerate(rungs):
            self.text(self.x(at), BOTTOM + 22, rung.preset.name, f"name {rung.preset.id}")

    def x(self, at: int) -> float:
        return LEFT + (at + 0.5) * self.column

    def y(self, value: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * value / self.top

    def line(self, x1: float, y1: float, x2: float, y2: float, style: str) -> None:
        self.parts.append(f'<line class="{style}" x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}"/>')

    def text(self, x: float, y: float, words: str, style: str) -> None:
        self.parts.append(f'<text class="{style}" x="{x:.1f}" y="{y:.1f}">{words}</text>')

    def dot(self, x: float, y: float, radius: float, style: str, hint: str) -> None:
        self.parts.append(
            f'<circle class="{style}" cx="{x:.1f}" cy="{y:.1f}" r="{radius}"><title>{hint}</title></circle>'
        )

    def svg(self, label: str) -> str:
        return f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{label}">{"".join(self.parts)}</svg>'


def win_rate_chart(rungs: Sequence[Rung]) -> str:
    plot = _Plot(rungs, 0.25, 4, "{:.0%}".format)
    rated = [(at, rung, rung.win_rate) for at, rung in enumerate(rungs) if rung.win_rate is not None]
    for (before, _, start), (after, _, end) in pairwise(rated):
        plot.line(plot.x(before), plot.y(start), plot.x(after), plot.y(end), "trend")
    for at, rung, rate in rated:
        x, (low, high) = plot.x(at), rung.interval
        plot.line(x, plot.y(low), x, plot.y(high), f"interval {rung.preset.id}")
        plot.dot(x, plot.y(rate), 6, rung.preset.id, f"{rate:.0%}, likely {low:.0%} to {high:.0%}")
        plot.text(x + 14, plot.y(rate) - 6, f"{rate:.0%}", "value")
    return plot.svg("Win rate by preset")


def measure_chart(rungs: Sequence[Rung], measure: str) -> str:
    """A dot for each match, a thread joining each seed's matches, and a bar at the mean."""
    most = max((getattr(each, measure) for rung in rungs for each in rung.played), default=0)
    unit = 60 if measure == "seconds" and most > 120 else 1
    step = _round_step(most / unit / 4) * unit
    plot = _Plot(rungs, step, max(ceil(most / step), 1), lambda value: shown(measure, value))
    seeds = sorted({seed for rung in rungs for seed in rung.by_seed})
    offsets = {seed: ((place + 0.5) / len(seeds) - 0.5) * 36 for place, seed in enumerate(seeds)}
    spots = [
        {seed: (plot.x(at) + offsets[seed], plot.y(getattr(each, measure))) for seed, each in rung.by_seed.items()}
        for at, rung in enumerate(rungs)
    ]
    for before, after in pairwise(spots):
        for seed in (seed for seed in before if seed in after):
            plot.line(*before[seed], *after[seed], "thread")
    for at, rung in enumerate(rungs):
        for seed, each in rung.by_seed.items():
            hint = f"Seed {seed}: {shown(measure, getattr(each, measure))}, {each.outcome}"
            plot.dot(*spots[at][seed], 3.2, f"{rung.preset.id} {each.outcome}", hint)
        if (mean := rung.mean(measure)) is not None:
            plot.line(plot.x(at) - 24, plot.y(mean), plot.x(at) + 24, plot.y(mean), "mean")
    return plot.svg(f"{measure.replace('_', ' ')} by preset")


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20… that is large enough."""
    power = 10 ** floor(log10(max(least, 1)))
    return next(power * digit for digit in (1, 2, 5, 10) if power * digit >= least)
