"""Something that a report says, and the moment of a match that shows it."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from game.lab.ladder.replay_links import replay_link
from game.lab.playing.account import Account
from game.lab.playing.bouts import Measures, Result
from game.phrases import clock

_BEFORE_THE_END = 10


class Played(NamedTuple):
    """A match that did not fail."""

    result: Result
    measures: Measures
    account: Account

    @property
    def seed(self) -> int:
        return self.result.bout.launch.seed

    @property
    def last_moments(self) -> int:
        return max(int(self.measures.seconds) - _BEFORE_THE_END, 0)


@dataclass(frozen=True)
class Claim:
    kind: str
    words: str
    matches: int
    """How many it holds for."""
    example: Played
    seconds: int

    @property
    def link(self) -> str:
        return replay_link(self.example.result)

    def command(self, folder: Path = Path()) -> str:
        """For a report in that folder; empty if the match was not recorded."""
        path = str(folder / self.link)
        words = ["muster", "replay", f"./{path}" if path.startswith("-") else path, "--at", clock(self.seconds)]
        return shlex.join(words) if self.link else ""

    def report(self) -> dict[str, Any]:
        example = {"preset": self.example.result.bout.preset.id, "seed": self.example.seed, "seconds": self.seconds}
        return {"kind": self.kind, "words": self.words, "matches": self.matches, "example": example}


def played_of(results: Iterable[Result]) -> list[Played]:
    return [Played(each, each.measures, each.account) for each in results if each.measures and each.account]


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]
