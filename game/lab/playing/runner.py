"""The one way in which the lab gets matches played."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass

from game.lab.playing.bouts import Bout, Result
from game.lab.playing.pool import play_all


@dataclass
class Runner:
    jobs: int

    def play(self, bouts: Iterable[Bout]) -> Generator[Result, None, None]:
        """Yields results as they finish. Closing it stops the matches under way. It may be called again and again."""
        return play_all(bouts, self.jobs)
