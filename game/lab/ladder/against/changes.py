"""How the results changed from the old version to the new, seed by seed."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from statistics import fmean

from game.bots import Bot
from game.content.scenario import Scenario
from game.difficulty import Preset
from game.lab.chance import SIGNIFICANCE, holm, paired_interval
from game.lab.ladder.standings import Ladder, Rung, Split
from game.lab.playing.bouts import Measures


def won(measures: Measures) -> float:
    return measures.outcome == "victory"


@dataclass(frozen=True)
class Pair:
    trial: tuple[int, int]
    """The scenario's place and the seed."""
    old: Measures
    new: Measures


@dataclass(frozen=True, eq=False)
class Change:
    """Of one bot on one preset."""

    bot: Bot
    preset: Preset
    pairs: Sequence[Pair]
    alike: bool
    """Whether every seed played alike, in each version."""

    @property
    def wins(self) -> tuple[int, int]:
        """The old version's, and the new one's."""
        return int(sum(won(pair.old) for pair in self.pairs)), int(sum(won(pair.new) for pair in self.pairs))

    @cached_property
    def split(self) -> Split:
        """Up are the seeds that only the new version won."""
        return split_of(self.pairs, won)

    @property
    def difference(self) -> float | None:
        return (self.split.up - self.split.down) / len(self.pairs) if self.pairs else None

    @cached_property
    def interval(self) -> tuple[float, float]:
        return paired_interval(self.split.up, self.split.down, len(self.pairs))

    def mean_change(self, measure: str) -> float | None:
        changes = [getattr(pair.new, measure) - getattr(pair.old, measure) for pair in self.pairs]
        return round(fmean(changes), 1) if changes else None


def split_of(pairs: Iterable[Pair], value: Callable[[Measures], float]) -> Split:
    """One seed's matches on several presets, or by several bots, are related, so they have one vote between them."""
    net: Counter[tuple[int, int]] = Counter()
    for pair in pairs:
        net[pair.trial] += round(10 * (value(pair.new) - value(pair.old)))
    return Split(len(+net), len(-net))


class Comparison:
    """Of some of a ladder's scenarios with their old versions."""

    def __init__(self, ladder: Ladder, scenarios: Sequence[tuple[Scenario, Scenario]]) -> None:
        self.changes: list[Change] = []
        for bot in ladder.bots:
            climbs = [(ladder.versions[-1].standing(old, bot), ladder.standing(new, bot)) for new, old in scenarios]
            for at, preset in enumerate(ladder.presets):
                self.changes.append(_change(bot, preset, [(old.rungs[at], new.rungs[at]) for old, new in climbs]))
        self.pairs = [pair for change in self.changes for pair in change.pairs]
        self.overall = split_of(self.pairs, won)
        self.losses = split_of(self.pairs, attrgetter("troops_lost"))
        chances = [change.split.chance for change in self.changes]
        adjusted = holm([*chances, self.overall.chance] if len(chances) > 1 else chances)
        self.chances = dict(zip(self.changes, adjusted, strict=False))
        """Each change's p, allowing for the number of tests."""
        self.overall_chance = adjusted[-1]

    @property
    def trials(self) -> int:
        return len({pair.trial for pair in self.pairs})

    def is_clear(self, change: Change) -> bool:
        return self.chances[change] < SIGNIFICANCE

    @cached_property
    def verdict(self) -> str:
        """`easier`, `harder`, `mixed`, `unclear` or `unchanged`."""
        if self.pairs and all(pair.old == pair.new for pair in self.pairs):
            return "unchanged"
        splits = [change.split for change in self.changes if self.is_clear(change)]
        ways = {split.up > split.down for split in splits + [self.overall] * (self.overall_chance < SIGNIFICANCE)}
        return "mixed" if len(ways) > 1 else "unclear" if not ways else "easier" if True in ways else "harder"


def _change(bot: Bot, preset: Preset, rungs: Sequence[tuple[Rung, Rung]]) -> Change:
    pairs = [
        Pair((place, seed), measures, new.by_seed[seed])
        for place, (old, new) in enumerate(rungs)
        for seed, measures in old.by_seed.items()
        if seed in new.by_seed
    ]
    return Change(bot, preset, pairs, all(old.all_alike and new.all_alike for old, new in rungs))
