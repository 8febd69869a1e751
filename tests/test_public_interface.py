"""`game.__all__`, as the architecture page shows it."""

import re
import subprocess
import sys
from pathlib import Path

import game

ROOT = Path(__file__).parent.parent


def test_the_released_names_are_all_there():
    released = {"resolve_difficulty", "scaled_force_count", "difficulty_applies_to", "load_scenario", "Launch", "Match"}
    assert released <= set(game.__all__)
    assert all(callable(getattr(game, name)) for name in game.__all__)


def test_the_documented_example_runs_without_pygame():
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text("utf-8"), re.DOTALL)
    script = example + "import sys; print(report['seconds'], report['owners'][1]['preset'], 'pygame' in sys.modules)"
    printed = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True
    ).stdout
    assert printed.split() == ["30", "hard", "False"]
