"""A ladder's results added up: for each preset, and for each step from one preset to the next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from statistics import fmean
from typing import Any

from game.content.scenario import Scenario
from game.difficulty import Preset
from game.lab.chance import SIGNIFICANCE, sign_test, wilson_interval
from game.lab.playing.bouts import Measures, Result

MEASURES = {
    "seconds": "Time survived",
    "troops_lost": "Troops lost",
    "strength_destroyed": "Enemy strength destroyed",
    "unspent_stock": "Opponents' unspent stock",
}
DELIVERY = {
    "asked": "Asked",
    "arrived": "Arrived",
    "short_of_cap": "Over the cap",
    "short_of_ground": "No ground",
}
"""What became of the enemy's forces."""
OUTCOMES = ("defeat", "undecided", "victory")
"""From worst to best."""


@dataclass(frozen=True)
class Rung:
    """One preset's matches."""

    preset: Preset
    results: Sequence[Result]

    @cached_property
    def played(self) -> list[Measures]:
        return [result.measures for result in self.results if result.measures]

    @cached_property
    def by_seed(self) -> dict[int, Measures]:
        return {result.bout.launch.seed: result.measures for result in self.results if result.measures}

    def count(self, outcome: str) -> int:
        return sum(measures.outcome == outcome for measures in self.played)

    @property
    def win_rate(self) -> float | None:
        return self.count("victory") / len(self.played) if self.played else None

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.count("victory"), len(self.played))

    @property
    def all_alike(self) -> bool:
        return len(self.played) > 1 and len(set(self.played)) == 1

    def mean(self, measure: str) -> float | None:
        return round(fmean(getattr(each, measure) for each in self.played), 1) if self.played else None

    def report(self) -> dict[str, Any]:
        return {
            "preset": self.preset.id,
            "matches": len(self.played),
            "wins": self.count("victory"),
            "losses": self.count("defeat"),
            "undecided": self.count("undecided"),
            "failed": len(self.results) - len(self.played),
            "win_rate": self.win_rate,
            "interval": list(self.interval),
            "means": {measure: self.mean(measure) for measure in MEASURES},
            **{name: self.mean(name) for name in DELIVERY},
        }


@dataclass(frozen=True)
class Split:
    """In how many seeds a measure rose, and in how many it fell, on the harder preset."""

    up: int
    down: int

    @property
    def chance(self) -> float:
        return sign_test(self.up, self.down)

    @property
    def clear(self) -> bool:
        return self.chance < SIGNIFICANCE


@dataclass(frozen=True)
class Step:
    """Two presets, compared seed by seed."""

    easier: Rung
    harder: Rung

    @cached_property
    def pairs(self) -> list[tuple[Measures, Measures]]:
        """Seeds that all played alike are one piece of evidence, not many."""
        easier, harder = self.easier.by_seed, self.harder.by_seed
        pairs = [(measures, harder[seed]) for seed, measures in easier.items() if seed in harder]
        return pairs[:1] if self.easier.all_alike and self.harder.all_alike else pairs

    @cached_property
    def splits(self) -> dict[str, Split]:
        """For `outcome` and each of the measures."""
        splits = {"outcome": self._split(lambda each: OUTCOMES.index(each.outcome))}
        for measure in MEASURES:
            splits[measure] = self._split(attrgetter(measure))
        return splits

    def _split(self, value: Callable[[Measures], float]) -> Split:
        changes = [value(harder) - value(easier) for easier, harder in self.pairs]
        return Split(sum(change > 0 for change in changes), sum(change < 0 for change in changes))

    def report(self) -> dict[str, Any]:
        splits = {name: {"up": s.up, "down": s.down, "p": round(s.chance, 4)} for name, s in self.splits.items()}
        return {"easier": self.easier.preset.id, "harder": self.harder.preset.id, "pairs": len(self.pairs), **splits}


@dataclass(frozen=True)
class Standings:
    """One scenario's ladder."""

    scenario: Scenario
    rungs: tuple[Rung, ...]

    @property
    def steps(self) -> list[Step]:
        return [Step(*pair) for pair in pairwise(self.rungs)]


@dataclass(frozen=True)
class Ladder:
    """A whole run: one scenario, or each mission of a campaign."""

    id: str
    title: str
    scenarios: tuple[Scenario, ...]
    presets: tuple[Preset, ...]
    seeds: range
    seconds: float
    is_campaign: bool
    results: list[Result]
    """Those that have finished, in any order."""

    @property
    def planned(self) -> int:
        return len(self.scenarios) * len(self.presets) * len(self.seeds)

    @property
    def totals(self) -> tuple[Rung, ...]:
        return self._rungs(self.results)

    @property
    def standings(self) -> list[Standings]:
        return [
            Standings(each, self._rungs([r for r in self.results if r.bout.launch.scenario == each.reference]))
            for each in self.scenarios
        ]

    def _rungs(self, results: Sequence[Result]) -> tuple[Rung, ...]:
        ordered = sorted(results, key=lambda result: result.bout.launch.seed)
        return tuple(Rung(preset, [r for r in ordered if r.bout.preset == preset]) for preset in self.presets)
