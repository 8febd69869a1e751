"""Charts with a column for each preset."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil

from game.lab.ladder.page.marks import BOTTOM, LEFT, RIGHT, WIDTH, Chart, Dot, Line, Text, round_step
from game.lab.ladder.standings import Rung, shown


class PresetChart(Chart):
    def __init__(
        self, label: str, rungs: Sequence[Rung], step: float, steps: int, scale: Callable[[float], str]
    ) -> None:
        super().__init__(label, step, steps, scale)
        self.column = (WIDTH - LEFT - RIGHT) / len(rungs)
        for at, rung in enumerate(rungs):
            self.marks.append(Text(self.x(at), BOTTOM + 22, rung.preset.name, f"name {rung.preset.nearest.id}"))

    def x(self, at: int) -> float:
        return LEFT + (at + 0.5) * self.column


def win_rate_chart(rungs: Sequence[Rung]) -> Chart:
    chart = PresetChart("Win rate by preset", rungs, 0.25, 4, "{:.0%}".format)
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
    step = round_step(most / unit / 4) * unit
    label = f"{measure.replace('_', ' ')} by preset"
    chart = PresetChart(label, rungs, step, max(ceil(most / step), 1), lambda value: shown(measure, value))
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
