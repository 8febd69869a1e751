"""Prints each speed figure beside its target, as a Markdown table. The method is in docs/performance.md.

Usage: python -m tests.benchmark [SECTION...]. It exits with 1 if any target is missed.
"""

import argparse
import os
import tempfile
from pkgutil import resolve_name

from tests.benchmark.measuring import Figure, in_new_process

SECTIONS = {
    "armies": "simulation:armies",
    "matches": "simulation:matches",
    "release": "against_release:whole_matches",
    "frames": "frames:large_map",
    "crowd": "frames:crowd",
    "panes": "panes:side_by_side",
    "editor": "editor:editing",
    "release-frames": "frames_against_release:frames",
    "idle": "idle:menu_and_pause",
    "storage": "storage:saves_and_replays",
    "forecasts": "forecasts:forecasts",
    "sweep": "estimator:sweeps",
    "memory": "memory:long_runs",
    "files": "large_files:awkward_files",
}
SLOW = ("release-frames", "sweep", "memory", "files")


def measure(section: str) -> list[Figure]:
    return list(resolve_name(f"tests.benchmark.{SECTIONS[section]}")())


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description="Measures the game's speed.")
    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)}; default: all but {', '.join(SLOW)}"
    )
    sections = parser.parse_args(arguments).sections or [section for section in SECTIONS if section not in SLOW]
    if unknown := [section for section in sections if section not in SECTIONS]:
        parser.error(f"there is no section called {unknown[0]}; choose from {', '.join(SECTIONS)}")
    for name, value in (
        ("SDL_VIDEODRIVER", "dummy"),
        ("SDL_AUDIODRIVER", "dummy"),
        ("PYGAME_HIDE_SUPPORT_PROMPT", "1"),
    ):
        os.environ.setdefault(name, value)
    print("| Figure | Measured | Target | Met |\n|---|---|---|---|", flush=True)
    missed = 0
    for section in sections:
        with tempfile.TemporaryDirectory() as home:
            os.environ["MUSTER_HOME"] = home
            figures = in_new_process(measure, section)
        print(*figures, sep="\n", flush=True)
        missed += sum(figure.missed for figure in figures)
    return 1 if missed else 0


if __name__ == "__main__":
    from tests.benchmark import __main__ as importable  # a new process finds `measure` only by its real name

    raise SystemExit(importable.main())
