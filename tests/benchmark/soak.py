"""Plays many AI matches with mixed presets and checks the invariants every game second.

Usage: python -m tests.benchmark.soak [MATCHES] [GAME_SECONDS]. Content in MUSTER_SAMPLES is included.
"""

import os
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from game.content.launch import Launch
from game.content.library import scan_library
from game.content.scenario import Scenario, load_scenario
from game.difficulty import PRESETS
from game.forces.plan import plan_forces
from game.match import Match
from tests.support.invariants import Watch


def play(reference: str, seed: int, seconds: int) -> tuple[str, list[str]]:
    scenario, dice = load_scenario(reference), random.Random(seed)
    presets = {seat: dice.choice(PRESETS).id for seat in scenario.seats}
    match = Match.start(scenario, Launch.of(scenario, dice.choice(PRESETS), seed=seed, presets=presets, observe=True))
    watch, faults = Watch(match), []
    while match.outcome is None and match.seconds < seconds and not faults:
        match.run(1)
        faults = watch.faults()
    return f"{scenario.id} seed {seed}: {match.outcome or 'undecided'} at {match.seconds:.0f} s", faults


def plays_alone(scenario: Scenario) -> bool:
    """A mission's own map may have only one side."""
    return not plan_forces(scenario, Launch.of(scenario, observe=True)).unplayable


def main(matches: int = 200, seconds: int = 900) -> int:
    samples = [Path(folder) / "standard-of-iron" for folder in [os.environ.get("MUSTER_SAMPLES")] if folder]
    references = [
        entry.reference for entry in scan_library(samples).entries if entry.scenario and plays_alone(entry.scenario)
    ]
    faulty = 0
    with ProcessPoolExecutor() as pool:
        runs = [pool.submit(play, references[seed % len(references)], seed, seconds) for seed in range(matches)]
        for seed, run in enumerate(runs):
            crash = run.exception()
            summary, faults = (f"seed {seed}: crashed", [repr(crash)]) if crash else run.result()
            faulty += bool(faults)
            print(summary, *faults, sep="\n  ", flush=True)
    print(f"{matches} matches on {len(references)} scenarios, {faulty} with faults")
    return int(faulty > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
