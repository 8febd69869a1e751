"""Whole matches beside Muster 1.0, which is taken from git history. The two take turns, so both meet the same load."""

import json
import subprocess
import sys
from collections.abc import Iterator

from tests.benchmark.measuring import Figure
from tests.benchmark.release import NO_HISTORY, ROOT, checked_out

SCENARIOS = ("maps/two_fords.json", "maps/high_pass.json", "missions/hold_the_ford.json")
SEEDS = (101, 102, 103)
PLAY = """
import json, sys, time
from game import Launch, Match, load_scenario
scenario = load_scenario(sys.argv[1])
match = Match.start(scenario, Launch.of(scenario, seed=int(sys.argv[2]), observe=True))
start = time.process_time()
match.run(1200)
print(json.dumps([time.process_time() - start, match.seconds]))
"""


def whole_matches() -> Iterator[Figure]:
    """Both play the release's own files, so that a reworked map cannot flatter either."""
    with checked_out() as folder:
        if folder is None:
            yield Figure("Whole matches against 1.0", NO_HISTORY)
            return
        totals = {ROOT: [0.0, 0.0], folder: [0.0, 0.0]}
        for name in SCENARIOS:
            for seed in SEEDS:
                for root, total in totals.items():
                    command = [sys.executable, "-c", PLAY, str(folder / name), str(seed)]
                    cost, seconds = json.loads(subprocess.check_output(command, cwd=root))
                    total[:] = total[0] + cost, total[1] + seconds
    now, then = (1000 * cost / seconds for cost, seconds in totals.values())
    measured = f"{now:.2f} ms: {now / then:.2f} times the {then:.2f} ms of 1.0"
    yield Figure("A game second of a whole match", measured, "no slower than 1.0", now <= then)
