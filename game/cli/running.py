"""From options to the runner that plays a lab's matches."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from game.cli.terminal import tell, warn
from game.lab.playing.cache import Cache
from game.lab.playing.errors import ClusterError
from game.lab.playing.runner import Runner, Workers
from game.paths import frozen_folder


@contextmanager
def chosen_runner(options: Namespace) -> Iterator[Runner]:
    cache = None if options.no_cache else Cache(warn)
    cluster = _cluster(options.cluster) if options.cluster else None
    with closing(Runner(options.jobs, cache, cluster)) as runner:
        try:
            yield runner
        finally:
            if cache and (matches := runner.recalled + runner.played):
                tell(f"{runner.recalled} of {matches} matches came from the cache")


def _cluster(address: str) -> Workers:
    if frozen_folder():
        raise ClusterError("--cluster needs Dask, which a build leaves out; use Muster from Python, or --jobs")
    try:
        from game.lab.playing.cluster import Cluster
    except ImportError as error:
        install = f'"{sys.executable}" -m pip install dask distributed'
        raise ClusterError(f"--cluster needs Muster's cluster extra ({error}); install it with: {install}") from error
    return Cluster(address, warn)
