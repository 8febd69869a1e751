"""A sweep under way. It can be read, and left, after any match."""

from collections import Counter, defaultdict
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache

from game.lab.playing.bouts import Bout, Result
from game.lab.playing.runner import Runner
from game.lab.sweep.estimator.answer import Answer, conclude, contradicts
from game.lab.sweep.estimator.placing import next_values
from game.lab.sweep.estimator.points import Point
from game.lab.sweep.plan import Axis, Plan

_concluded = lru_cache(maxsize=64)(conclude)


@dataclass(eq=False)
class Search:
    """The sweep of one scenario."""

    axis: Axis
    played: list[tuple[float, Result]] = field(default_factory=list)
    """Each match of the search, with its value."""
    checks: list[Result] = field(default_factory=list)
    """The matches at the estimate, which take no part in it."""

    @property
    def points(self) -> tuple[Point, ...]:
        by_value = defaultdict(list)
        for value, result in self.played:
            by_value[value].append(result)
        points = (_tally(value, by_value[value]) for value in sorted(by_value))
        return tuple(point for point in points if point.matches)

    def point_at(self, value: float) -> Point:
        return _tally(value, [result for at, result in self.played if at == value])

    @property
    def total(self) -> Point:
        return _tally(0, [result for _, result in self.played])

    @property
    def failed(self) -> int:
        return len(self.played) + len(self.checks) - self.total.matches - self.confirmed.matches

    @property
    def answer(self) -> Answer:
        if self.axis.is_fixed:
            return Answer("flat")
        return _concluded(self.axis.scale, self.axis.plan.target, self.points)

    @property
    def confirmed(self) -> Point:
        return _tally(0, self.checks)

    @property
    def agrees(self) -> bool | None:
        """Whether the matches at the estimate bear it out. None if there were none."""
        return not contradicts(self.answer, self.confirmed) if self.confirmed.matches else None

    @property
    def is_searching(self) -> bool:
        all_failed = bool(self.played) and not self.points
        return not self.axis.is_fixed and not all_failed and len(self.played) < self.axis.plan.matches

    def next_batch(self) -> list[tuple[float, Bout]]:
        """Empty once there is no more to play. Match number n, from 0, is on the plan's seed + n."""
        plan = self.axis.plan
        if self.is_searching:
            values = next_values(self.axis.scale, plan.target, self.points, plan.matches - len(self.played))
        elif (estimate := self.answer.estimate) is not None:
            values = [estimate] * (plan.confirm - len(self.checks))
        else:
            return []
        seed = plan.seed + len(self.played) + len(self.checks)
        batch: list[tuple[float, Bout]] = []
        for value, count in Counter(values).items():
            first = seed + len(batch)
            batch += [(value, bout) for bout in self.axis.bouts(value, range(first, first + count))]
        return batch

    def record(self, value: float, result: Result) -> None:
        if result.bout.launch.seed < self.axis.plan.seed + self.axis.plan.matches:
            self.played.append((value, result))
        else:
            self.checks.append(result)


class Sweep:
    """Making one checks the plan, and raises `ContentError` or `PlanError`."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.searches = tuple(Search(Axis(plan, scenario)) for scenario in plan.scenarios)
        self.complete = False

    @property
    def finished(self) -> int:
        """How many matches have ended, or failed."""
        return sum(len(search.played) + len(search.checks) for search in self.searches)

    @property
    def planned(self) -> int:
        """At most: a search that finds nothing has nothing to confirm."""
        return sum(not search.axis.is_fixed for search in self.searches) * (self.plan.matches + self.plan.confirm)

    def play(self, runner: Runner) -> Generator[Result, None, None]:
        """Yields each result once it is counted. Closing it stops the matches under way. Call it only once."""
        while batch := {
            (bout.launch.scenario, bout.launch.seed): (search, value, bout)
            for search in self.searches
            for value, bout in search.next_batch()
        }:
            with closing(runner.play([bout for _, _, bout in batch.values()])) as results:
                for result in results:
                    search, value, _ = batch[result.bout.launch.scenario, result.bout.launch.seed]
                    search.record(value, result)
                    yield result
        self.complete = True


def _tally(value: float, results: list[Result]) -> Point:
    outcomes = [result.measures.outcome for result in results if result.measures]
    return Point(value, len(outcomes), outcomes.count("victory"), outcomes.count("undecided"))
