"""What every section of the benchmark shares."""

import os
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

LARGE = "800×800 sample"


class Figure(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool | None = None

    @property
    def missed(self) -> bool:
        return self.met is not None and not self.met

    def __str__(self) -> str:
        verdict = "" if self.met is None else "yes" if self.met else "**no**"
        return f"| {self.what} | {self.measured} | {self.target} | {verdict} |"


NO_SAMPLES = Figure(LARGE, "skipped: MUSTER_SAMPLES is not set")


def large_sample() -> Path | None:
    folder = os.environ.get("MUSTER_SAMPLES")
    return Path(folder) / "standard-of-iron" / "missions" / "battle_of_zama.json" if folder else None


def cpu_seconds(work: Callable[..., object], *arguments: object) -> float:
    """Of every thread in this process."""
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 2 ** (20 if sys.platform == "darwin" else 10)


def in_new_process(work, *arguments):
    """So that no section meets the caches, or the peak memory, of another."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()
