"""A ladder's results added up: for each preset, and for each step from one preset to the next."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from statistics import fmean
from typing import Any

from game.bots import REGULAR, Bot
from game.content.scenario import Scenario
from game.difficulty import Preset
from game.lab.chance import SIGNIFICANCE, sign_test, wilson_interval
from game.lab.playing.bouts import Measures, Result
from game.phrases import clock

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


def shown(measure: str, value: float | None) -> str:
    if value is None:
        return "–"
    return clock(value) if measure == "seconds" else f"{value:,.0f}" if value >= 100 else f"{round(value, 1):g}"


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

    @cached_property
    def by_scenario(self) -> dict[str, "Rung"]:
        """By reference. A campaign's totals hold several."""
        references = dict.fromkeys(result.bout.launch.scenario for result in self.results)
        return {
            each: Rung(self.preset, [result for result in self.results if result.bout.launch.scenario == each])
            for each in references
        }

    def paired_with(self, other: "Rung") -> list[tuple[Measures, Measures]]:
        """Of one scenario, seed by seed. Seeds that all played alike are one piece of evidence, not many."""
        pairs = [(measures, other.by_seed[seed]) for seed, measures in self.by_seed.items() if seed in other.by_seed]
        return pairs[:1] if self.all_alike and other.all_alike else pairs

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
    """In how many seeds a measure rose, and in how many it fell, on the harder preset or in the newer version."""

    up: int
    down: int

    @property
    def chance(self) -> float:
        return sign_test(self.up, self.down)

    @property
    def clear(self) -> bool:
        return self.chance < SIGNIFICANCE

    def report(self) -> dict[str, Any]:
        return {"up": self.up, "down": self.down, "p": round(self.chance, 4)}


@dataclass(frozen=True)
class Step:
    """Two presets, compared seed by seed."""

    easier: Rung
    harder: Rung

    @cached_property
    def pairs(self) -> list[tuple[Measures, Measures]]:
        easier, harder = self.easier.by_scenario, self.harder.by_scenario
        return [pair for each, rung in easier.items() if each in harder for pair in rung.paired_with(harder[each])]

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
        splits = {name: split.report() for name, split in self.splits.items()}
        return {"easier": self.easier.preset.id, "harder": self.harder.preset.id, "pairs": len(self.pairs), **splits}


@dataclass(frozen=True)
class Climb:
    """One bot's matches, preset by preset."""

    bot: Bot
    rungs: tuple[Rung, ...]

    @cached_property
    def steps(self) -> list[Step]:
        return [Step(*pair) for pair in pairwise(self.rungs)]


@dataclass(frozen=True)
class Standings(Climb):
    """The same, in one scenario."""

    scenario: Scenario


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
    bots: tuple[Bot, ...] = (REGULAR,)
    seats: Mapping[int, str] = field(default_factory=dict)
    """The owners that keep one preset throughout."""
    teams: Mapping[int, int] = field(default_factory=dict)
    against: "Against | None" = None

    @property
    def versions(self) -> tuple["Ladder", ...]:
        """Itself, then any older version that it is played against."""
        return (self, self.against.ladder) if self.against else (self,)

    @property
    def complete(self) -> bool:
        return all(len(version.results) == version.planned for version in self.versions)

    @property
    def planned(self) -> int:
        return len(self.scenarios) * len(self.bots) * len(self.presets) * len(self.seeds)

    def total(self, bot: Bot) -> Climb:
        """Over all the scenarios."""
        return Climb(bot, self._rungs(bot, self.scenarios))

    def standing(self, scenario: Scenario, bot: Bot) -> Standings:
        return Standings(bot, self._rungs(bot, [scenario]), scenario)

    @property
    def standings(self) -> list[Standings]:
        """Each scenario's, bot by bot."""
        return [self.standing(scenario, bot) for scenario in self.scenarios for bot in self.bots]

    def _rungs(self, bot: Bot, scenarios: Sequence[Scenario]) -> tuple[Rung, ...]:
        places = {scenario.reference: place for place, scenario in enumerate(scenarios)}
        theirs = [r for r in self.results if r.bout.launch.bot == bot and r.bout.launch.scenario in places]
        theirs.sort(key=lambda result: (places[result.bout.launch.scenario], result.bout.launch.seed))
        return tuple(Rung(preset, [r for r in theirs if r.bout.preset == preset]) for preset in self.presets)


@dataclass(frozen=True)
class Against:
    """An older version, which plays the same seeds."""

    ladder: Ladder
    pairs: tuple[tuple[Scenario, Scenario], ...]
    """Each new scenario that has an old one, with it."""
    dropped: tuple[Scenario, ...]
    """The old campaign's missions that the new one lacks. They are not played."""
