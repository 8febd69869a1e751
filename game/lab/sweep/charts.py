"""Lays out a sweep's charts. `templates/sweep/charts.html` draws them."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, floor, log10, sqrt
from typing import NamedTuple

from game.difficulty import PRESETS
from game.lab.sweep.estimator.curves import Posterior
from game.lab.sweep.estimator.scale import Scale, plain
from game.lab.sweep.plan import Axis
from game.lab.sweep.search import Search, Sweep

WIDTH, RIGHT = 1000, 976
LEAST_TICK_GAP = 56
MARGIN = 1.25
"""The axis reaches at least this many times beyond the presets."""


class Landmark(NamedTuple):
    x: float
    words: str
    style: str = ""


class Ruler:
    """The horizontal axis: round values, and the presets or else the value that the file has now."""

    def __init__(self, axis: Axis, ends: list[float], left: float, now: float | None = None) -> None:
        self.left, self.right = left, RIGHT
        if axis.number:
            marked = [(now, f"Now {plain(now)}", "now")] if now is not None and min(ends) <= now <= max(ends) else []
        else:
            marked = [(float(preset.troops), preset.name, preset.id) for preset in PRESETS]
            ends = [*ends, marked[0][0] / MARGIN, marked[-1][0] * MARGIN]
        self._scale = Scale((min(ends), max(ends)), ())
        self.is_log = self._scale.is_log
        self.landmarks = [Landmark(self.x(value), words, style) for value, words, style in marked]
        self.ticks: list[Landmark] = []
        whole = bool(axis.number and axis.number.whole)
        for value in _round_numbers(self._scale):
            has_room = all(abs(tick.x - self.x(value)) >= LEAST_TICK_GAP for tick in self.ticks)
            if has_room and self._scale.low <= value <= self._scale.high and (value == int(value) or not whole):
                self.ticks.append(Landmark(self.x(value), axis.spelt(value)))

    def x(self, value: float) -> float:
        return round(self.left + (self.right - self.left) * float(self._scale.position(value)), 1)


class Spot(NamedTuple):
    x: float
    y: float
    radius: float
    hint: str


class CurveChart:
    """Win rate against the value. A curve that turns back has only its points, since no fitted one describes it."""

    width, height, top, bottom = WIDTH, 390, 44, 350

    def __init__(self, search: Search) -> None:
        axis, answer = search.axis, search.answer
        self.ruler = ruler = Ruler(
            axis, [axis.scale.low, axis.scale.high], 56, axis.number.current if axis.number else None
        )
        self.target = self.y(axis.plan.target)
        self.rates = [(self.y(quarter / 4), f"{quarter / 4:.0%}") for quarter in range(5)]
        self.spots = [self._spot(axis, point.value, point.wins, point.matches) for point in search.points]
        self.interval = answer.interval and [ruler.x(end) for end in answer.interval]
        self.estimate = self.confirmed = None
        self.curve = self.band = ""
        if answer.estimate is not None:
            self.estimate = Landmark(ruler.x(answer.estimate), axis.spelt(answer.estimate))
            if (fresh := search.confirmed).matches:
                self.confirmed = self._spot(axis, answer.estimate, fresh.wins, fresh.matches)
        if answer.verdict != "not_monotone":
            mean, low, high = (
                [f"{ruler.x(mark)},{self.y(rate)}" for mark, rate in zip(axis.scale.marks, rates, strict=True)]
                for rates in Posterior(axis.scale, axis.plan.target, search.points).band()
            )
            self.curve, self.band = " ".join(mean), " ".join(low + high[::-1])

    def y(self, rate: float) -> float:
        return round(self.bottom - (self.bottom - self.top) * float(rate), 1)

    def _spot(self, axis: Axis, value: float, wins: int, matches: int) -> Spot:
        hint = f"{axis.spelt(value)}: won {wins} of {matches}"
        return Spot(self.ruler.x(value), self.y(wins / matches), round(min(3.5 * sqrt(matches), 14), 1), hint)


@dataclass(frozen=True)
class MissionRow:
    y: float
    search: Search
    estimate: Landmark | None
    interval: list[float]


class CampaignChart:
    """A row for each mission, with its estimate and interval."""

    width, top, row_height = WIDTH, 44, 38

    def __init__(self, sweep: Sweep) -> None:
        first = sweep.searches[0].axis
        ends = [end for search in sweep.searches for end in search.answer.interval or ()]
        self.ruler = ruler = Ruler(first, ends or [first.scale.low, first.scale.high], 250)
        self.rows = []
        for place, search in enumerate(sweep.searches):
            value = search.answer.estimate
            estimate = None if value is None else Landmark(ruler.x(value), search.axis.spelt(value))
            interval = [ruler.x(end) for end in search.answer.interval or ()]
            self.rows.append(MissionRow(self.top + (place + 0.5) * self.row_height, search, estimate, interval))
        self.thread = " ".join(f"{row.estimate.x},{row.y}" for row in self.rows if row.estimate)
        self.bottom = self.top + len(self.rows) * self.row_height
        self.height = self.bottom + 40


def _round_numbers(scale: Scale) -> Iterable[float]:
    """The roundest first."""
    if scale.is_log and scale.high > 3 * scale.low:
        powers = range(floor(log10(scale.low)), ceil(log10(scale.high)) + 1)
        return [float(f"{digit}e{power}") for digit in (1, 2, 5, 3, 1.5, 8) for power in powers]
    power = floor(log10((scale.high - scale.low) / 2.5))
    step = next(digit for digit in (1, 2, 5) if (scale.high - scale.low) / (digit * 10**power) <= 12.5)
    counts = range(floor(scale.low / 10**power / step), ceil(scale.high / 10**power / step) + 1)
    return [float(f"{count * step}e{power}") for count in counts]
