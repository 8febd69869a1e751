"""The one way in which the lab gets matches played."""

from collections.abc import Generator, Iterable
from contextlib import closing
from typing import Protocol

from game.lab.playing.bouts import Bout, Result
from game.lab.playing.cache import Cache
from game.lab.playing.pool import Pool
from game.lab.playing.wire import read_result, result_text


class Workers(Protocol):
    def play(self, bouts: Iterable[Bout]) -> Generator[Result, None, None]: ...

    def close(self) -> None: ...


class Runner:
    """Close it to end its workers. `workers` are a pool of `jobs` processes unless they are given."""

    def __init__(self, jobs: int, cache: Cache | None = None, workers: Workers | None = None) -> None:
        self.jobs, self._cache, self._workers = jobs, cache, workers or Pool(jobs)
        self.played = self.recalled = 0

    def play(self, bouts: Iterable[Bout]) -> Generator[Result, None, None]:
        """Yields results as they finish. Closing it stops the matches under way. It may be called again and again."""
        new = []
        for bout in bouts:
            if self._cache and (known := self._cache.recall(bout)):
                self.recalled += 1
                yield known
            else:
                new.append(bout)
        with closing(self._workers.play(new)) as results:
            for result in results:
                self.played += 1
                if self._cache:
                    self._cache.keep(result)
                # As the cache would give it back, where a 5 in a field of floats is 5.0.
                yield read_result(result_text(result), result.bout)

    def close(self) -> None:
        self._workers.close()
        if self._cache:
            self._cache.close()
