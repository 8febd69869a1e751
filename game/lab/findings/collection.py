"""The returns that count, with each battle as it went when it was played again."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from game.bots import Bot
from game.kits.answers import EXPERIENCE, Answers, Experience, Tester
from game.kits.gathering import Skipped
from game.kits.kit import Battle, Kit, Setting
from game.lab.findings.rechecking import Course
from game.lab.playing.bouts import Measures

REPLAYS = "replays"


@dataclass(frozen=True)
class Played:
    tester: Tester
    battle: Battle
    answers: Answers | None
    """None for a bot."""
    course: Course
    digest: str
    replay: Path
    """Where it is until the findings are written."""

    @property
    def setting(self) -> Setting:
        return self.battle.setting

    @property
    def link(self) -> str:
        """To its replay, from the findings' folder."""
        return f"{REPLAYS}/{replay_name(self.tester, self.battle)}.replay"

    def answer(self, scale: str) -> int:
        """A person's step on one of the `SCALES`."""
        return int(getattr(self.answers, scale))


@dataclass(frozen=True)
class Returned:
    file: str
    tester: Tester
    matches: tuple[Played, ...]
    """In the order that they were played."""

    def on(self, setting: Setting) -> Played | None:
        return next((match for match in self.matches if match.setting == setting), None)


@dataclass
class Collection:
    kit: Kit
    returns: list[Returned]
    skipped: list[Skipped]
    bot_seeds: int = 0
    benchmark: dict[tuple[Setting, Bot], list[Measures]] = field(default_factory=dict)
    """The matches that the lab had bots play, to set beside the people's."""

    @property
    def people(self) -> list[Returned]:
        return [each for each in self.returns if not each.tester.bot]

    @property
    def dry_runs(self) -> list[Returned]:
        return [each for each in self.returns if each.tester.bot]

    @property
    def matches(self) -> list[Played]:
        return [match for each in self.returns for match in each.matches]

    @property
    def levels(self) -> list[Experience]:
        """Those that someone has."""
        return [level for level in EXPERIENCE if any(each.tester.experience == level for each in self.people)]

    @property
    def levels_shown(self) -> list[Experience | None]:
        """Everyone, and then each level unless all are of one."""
        return [None, *(self.levels if len(self.levels) > 1 else ())]

    def of_level(self, level: Experience | None) -> list[Returned]:
        """With None, every person."""
        return [each for each in self.people if level in (None, each.tester.experience)]

    def bots_on(self, setting: Setting, bot: Bot) -> list[Measures]:
        """The benchmark's matches; with no benchmark, the dry runs'."""
        if self.bot_seeds:
            return self.benchmark.get((setting, bot), [])
        runs = (each.on(setting) for each in self.dry_runs if each.tester.bot == bot)
        return [match.course.measures for match in runs if match]

    @cached_property
    def labels(self) -> dict[str, str]:
        """What to call each tester, by id."""
        plain = {each.tester.id: _label(each.tester) for each in self.returns}
        uses = Counter(plain.values())
        return {key: label if uses[label] == 1 else f"{label} ({key})" for key, label in plain.items()}

    def title_of(self, setting: Setting) -> str:
        """`Hard`, or in an A/B test `Hard (before)`."""
        return setting.preset.name + f" ({setting.packed.name})" * (len(self.kit.scenarios) > 1)


def replay_name(tester: Tester, battle: Battle) -> str:
    return f"{tester.id}-{battle.letter}"


def _label(tester: Tester) -> str:
    if tester.bot:
        return f"The {tester.bot} bot, seed {tester.seed}"
    return tester.name or f"Tester {tester.number or tester.id}"
