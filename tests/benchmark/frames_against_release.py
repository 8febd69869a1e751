"""The frame rows beside Muster 1.0's. Each version runs its own benchmark, and they take turns."""

import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from tests.benchmark.measuring import Figure
from tests.benchmark.release import NO_HISTORY, ROOT, checked_out

ROUNDS = 3
FIGHT, MOST_IN_A_FIGHT = "in the thick of a fight", 0.7
_ROW = re.compile(r"^\| (?P<what>[^|(]+?)(?: \(.*?\))? \| (?:[\d.]+% \(median )?(?P<ms>[\d.]+) ms", re.MULTILINE)


def _milliseconds(root: Path) -> dict[str, float]:
    """Each row's median frame, or its longest if that is what it reports."""
    command = [sys.executable, "-m", "tests.benchmark", "frames", "crowd"]
    table = subprocess.run(command, cwd=root, stdout=subprocess.PIPE, text=True).stdout
    return {row["what"].replace("Frames,", "Median frame,"): float(row["ms"]) for row in _ROW.finditer(table)}


def frames() -> Iterator[Figure]:
    with checked_out() as release:
        if release is None:
            yield Figure("Frames against 1.0", NO_HISTORY)
            return
        taken: dict[str, dict[Path, list[float]]] = defaultdict(lambda: {ROOT: [], release: []})
        for root in [ROOT, release] * ROUNDS:
            for what, milliseconds in _milliseconds(root).items():
                taken[what][root].append(milliseconds)
    for what, runs in taken.items():
        assert all(len(each) == ROUNDS for each in runs.values()), f"a run gave no figure for: {what}"
        # Whatever else the machine does can only add time, so each has its best run.
        (now, then), most = map(min, runs.values()), MOST_IN_A_FIGHT if FIGHT in what else 1
        measured = f"{now:.1f} ms: {now / then:.2f} times the {then:.1f} ms of 1.0"
        yield Figure(what, measured, f"{most:g} times or less", now <= most * then)
