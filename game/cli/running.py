"""From options to the runner that plays a lab's matches."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from game.lab.playing.runner import Runner


@contextmanager
def chosen_runner(options: Namespace) -> Iterator[Runner]:
    yield Runner(options.jobs)
