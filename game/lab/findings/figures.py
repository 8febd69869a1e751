"""People's results, added up. A tester plays each setting once, so no figure here counts anyone twice."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from statistics import fmean
from typing import NamedTuple

from game.bots import Bot
from game.difficulty import preset_or_trial
from game.kits.answers import UNSURE, Experience
from game.kits.kit import Setting
from game.lab.chance import scale_interval, sign_test, wilson_interval
from game.lab.findings.collection import Collection, Played


class Share(NamedTuple):
    part: int
    of: int

    @property
    def rate(self) -> float | None:
        return self.part / self.of if self.of else None

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.part, self.of)


class Rating(NamedTuple):
    """Answers on one of the five-step scales. There is at least one."""

    steps: list[int]

    @property
    def mean(self) -> float:
        return round(fmean(self.steps), 2)

    @property
    def interval(self) -> tuple[float, float]:
        return scale_interval(self.steps, 1, 5)

    @property
    def counts(self) -> list[int]:
        return [self.steps.count(step) for step in range(1, 6)]


@dataclass(frozen=True)
class Group:
    """The people of one level of experience, or with None of any, on one setting."""

    setting: Setting
    level: Experience | None
    matches: list[Played]

    @classmethod
    def of(cls, collection: Collection, setting: Setting, level: Experience | None = None) -> "Group":
        return cls(setting, level, [match for each in collection.of_level(level) if (match := each.on(setting))])

    @classmethod
    def so_far(cls, collection: Collection, setting: Setting) -> "Group":
        """Of every person; or until there is one, of the dry runs, which have battles to show but no answers."""
        if collection.people:
            return cls.of(collection, setting)
        return cls(setting, None, [match for each in collection.dry_runs if (match := each.on(setting))])

    def count(self, outcome: str) -> int:
        return sum(match.course.outcome == outcome for match in self.matches)

    def rating(self, scale: str) -> Rating:
        return Rating([match.answer(scale) for match in self.matches])

    @property
    def wins(self) -> Share:
        return Share(self.count("victory"), len(self.matches))

    @cached_property
    def guesses(self) -> Counter[str | None]:
        return Counter(match.answers.guess for match in self.matches if match.answers)

    @property
    def named(self) -> Share:
        """Those who guessed its preset."""
        return Share(self.guesses[self.setting.preset.id], len(self.matches))

    @property
    def waves_in_full(self) -> Share:
        """Of the battles in which any came."""
        came = [match.course.waves for match in self.matches if match.course.waves.asked]
        return Share(sum(waves.in_full for waves in came), len(came))

    def waves(self, figure: str) -> int:
        return sum(getattr(match.course.waves, figure) for match in self.matches)


def groups(collection: Collection) -> list[Group]:
    """Each setting for everyone, and then level by level; but none that nobody played."""
    levels = (None, *collection.levels)
    every = (Group.of(collection, setting, level) for setting in collection.kit.settings for level in levels)
    return [group for group in every if group.matches]


def bot_wins(collection: Collection, setting: Setting, bot: Bot) -> Share:
    matches = collection.bots_on(setting, bot)
    return Share(sum(match.outcome == "victory" for match in matches), len(matches))


@dataclass(frozen=True)
class Contrast:
    """Two settings, as seen by the people who played both."""

    first: Setting
    second: Setting
    level: Experience | None
    pairs: list[tuple[Played, Played]]

    @property
    def of_presets(self) -> bool:
        return self.first.packed == self.second.packed

    def felt(self, scale: str) -> tuple[int, int]:
        """How many rated the second higher, and how many lower."""
        changes = [second.answer(scale) - first.answer(scale) for first, second in self.pairs]
        return sum(change > 0 for change in changes), sum(change < 0 for change in changes)

    @property
    def p(self) -> float:
        return sign_test(*self.felt("difficulty"))

    @property
    def told_apart(self) -> Share:
        """Those who guessed a harder preset for the second than for the first."""
        return Share(sum(lean > 0 for lean in self._leans), len(self.pairs))

    @property
    def mistaken(self) -> int:
        """Those who guessed an easier one."""
        return sum(lean < 0 for lean in self._leans)

    @property
    def _leans(self) -> list[float]:
        guessed = ([match.answers.guess for match in pair if match.answers] for pair in self.pairs)
        presets = (map(preset_or_trial, pair) for pair in guessed if UNSURE not in pair)
        return [float(second.weight - first.weight) for first, second in presets]


def contrasts(collection: Collection, level: Experience | None = None) -> list[Contrast]:
    """Neighbouring presets, the easiest and the hardest, and then each two scenarios on each preset."""
    kit = collection.kit
    ends = kit.presets[0], kit.presets[-1]
    steps = [(low, high) for low, high in dict.fromkeys([*pairwise(kit.presets), ends]) if low.weight < high.weight]
    compared = [(Setting(packed, low), Setting(packed, high)) for packed in kit.scenarios for low, high in steps]
    for first, second in combinations(kit.scenarios, 2):
        compared += [(Setting(first, preset), Setting(second, preset)) for preset in kit.presets]
    found = []
    for one, other in compared:
        both = ((each.on(one), each.on(other)) for each in collection.of_level(level))
        found.append(Contrast(one, other, level, [(first, second) for first, second in both if first and second]))
    return [contrast for contrast in found if contrast.pairs]


@dataclass(frozen=True)
class Balance:
    """The order that people really met the settings in."""

    places: dict[Setting, list[int]]
    """How often each came first, second and so on."""
    testers_by_row: list[int]

    @classmethod
    def of(cls, collection: Collection) -> "Balance":
        kit, rows = collection.kit, Counter(each.tester.row for each in collection.people)
        met = Counter((match.setting, at) for each in collection.people for at, match in enumerate(each.matches))
        places = {setting: [met[setting, at] for at in range(len(kit.settings))] for setting in kit.settings}
        return cls(places, [rows[row] for row in range(kit.rows)])

    @property
    def even(self) -> bool:
        """Whether every setting came equally often in each place."""
        return all(len(set(place)) == 1 for place in zip(*self.places.values(), strict=True))

    @property
    def lopsided(self) -> bool:
        """Whether a setting never came in a place that another did, or came there at least two times fewer."""
        places = zip(*self.places.values(), strict=True)
        return any(max(place) - min(place) > min(min(place), 1) for place in places)

    @property
    def wanted_numbers(self) -> list[int]:
        """The testers' numbers whose orders are least used. None if all are used alike."""
        least = min(self.testers_by_row)
        wanted = [row + 1 for row, count in enumerate(self.testers_by_row) if count == least]
        return wanted if len(wanted) < len(self.testers_by_row) else []
