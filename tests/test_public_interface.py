"""`game.__all__`, as the architecture page shows it."""

import subprocess
import sys
from pathlib import Path

import game

ROOT = Path(__file__).parent.parent


def test_the_released_names_are_all_there():
    released = {"resolve_difficulty", "scaled_force_count", "difficulty_applies_to", "load_scenario", "Launch", "Match"}
    assert released <= set(game.__all__)
    assert all(callable(getattr(game, name)) for name in game.__all__)


def test_the_example_that_1_0_documented_runs_without_pygame():
    example = """from game import Launch, Match, load_scenario
scenario = load_scenario("two_fords")
match = Match.start(scenario, Launch.of(scenario, "hard", seed=7, stand_in=True))
match.run(seconds=30)
report = match.report()
"""
    script = example + "import sys; print(report['seconds'], report['owners'][1]['preset'], 'pygame' in sys.modules)"
    printed = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True
    ).stdout
    assert printed.split() == ["30", "hard", "False"]
