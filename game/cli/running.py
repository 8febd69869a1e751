"""From options to the runner that plays a lab's matches."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from game.cli.terminal import tell, warn
from game.lab.playing.cache import Cache
from game.lab.playing.runner import Runner


@contextmanager
def chosen_runner(options: Namespace) -> Iterator[Runner]:
    cache = None if options.no_cache else Cache(warn)
    with closing(Runner(options.jobs, cache)) as runner:
        try:
            yield runner
        finally:
            if cache and (matches := runner.recalled + runner.played):
                tell(f"{runner.recalled} of {matches} matches came from the cache")
