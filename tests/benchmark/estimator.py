"""How often a sweep of 48 matches is right about made-up curves. It plays no match."""

from collections.abc import Iterator
from statistics import median

from tests.benchmark.measuring import Figure
from tests.support.curves import CROSSING, NOT_CROSSING, trials

RUNS = {0.5: range(30_000, 30_300), 0.75: range(40_000, 40_100)}
"""The seeds for each target. None was used in choosing the estimator's priors."""
LEAST_COVERED, MOST_FALSE = 0.9, 0.1


def sweeps() -> Iterator[Figure]:
    for family in CROSSING | NOT_CROSSING:
        found = [trial for target, seeds in RUNS.items() for trial in trials(family, seeds, target)]
        estimated = [(answer, covers) for answer, covers in found if answer.interval]
        share = len(estimated) / len(found)
        bent = sum(answer.verdict == "not_monotone" for answer, _ in found) / len(found)
        measured = f"{share:.1%} get an estimate; {bent:.1%} are called not monotone"
        if family in CROSSING:
            covered = sum(covers for _, covers in estimated) / len(estimated)
            width = median(answer.interval[1] / answer.interval[0] for answer, _ in estimated)
            measured += f"; {covered:.1%} of intervals cover; the median spans ×{width:.2f}"
            yield Figure(f"Curve: {family}", measured, f"{LEAST_COVERED:.0%} cover", covered >= LEAST_COVERED)
        else:
            yield Figure(f"Curve: {family}", measured, f"under {MOST_FALSE:.0%} get one", share < MOST_FALSE)
