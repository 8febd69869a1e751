#!/usr/bin/env python3
"""Runs Muster from a checkout. If its dependencies are missing, it first installs them into `.venv`.

This file keeps to syntax that old Pythons can read, so that they get as far as the version message.
"""

import importlib
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
VENV_PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)

# Each of these files exists while its step is under way, so the next run knows what was cut short.
CREATING = VENV / "unfinished-creation"
INSTALLING = VENV / "unfinished-install"


def prepare(script: str, extra: str = "") -> None:
    """Returns if this Python has all that is needed. Otherwise `script` runs in `.venv` instead of this process."""
    if sys.version_info < OLDEST_PYTHON:
        found = f"{sys.executable} is {sys.version.split()[0]}"
        sys.exit(f"Muster needs Python {OLDEST_PYTHON[0]}.{OLDEST_PYTHON[1]} or later, but {found}.")
    needed = requirements(extra)
    try:
        if Path(sys.prefix).resolve() == VENV.resolve():
            if INSTALLING.exists() or not all(map(is_installed, needed)):
                install(needed)
        elif not all(map(is_installed, needed)):
            if CREATING.exists() or not VENV_PYTHON.exists():
                create_environment()
            hand_over([str(VENV_PYTHON), script, *sys.argv[1:]])
    except OSError as error:
        sys.exit(f"Cannot set up {VENV}: {error}")
    except KeyboardInterrupt:
        print("\nSet-up was interrupted. Run the same command to carry on.", file=sys.stderr)
        sys.exit(130)


def requirements(extra: str) -> "list[str]":
    needed = (ROOT / "requirements.txt").read_text(encoding="utf-8").split()
    if extra:
        import tomllib

        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        needed += project["optional-dependencies"][extra]
    return needed


def is_installed(requirement: str) -> bool:
    """For `name>=1.2,<3`. Being importable is not enough: pydantic 1 and plain pygame both import, then fail."""
    from importlib import metadata

    try:
        installed = release(metadata.version(re.split("[<>]", requirement)[0]))
    except metadata.PackageNotFoundError:
        return False
    bounds = re.findall(r"(>=|<)([\d.]+)", requirement)
    return all((installed >= release(bound)) == (sign == ">=") for sign, bound in bounds)


def release(version: str) -> "list[int]":
    return [int(number) for number in re.findall(r"\d+", version or "")]


def create_environment() -> None:
    print(f"Setting up {VENV}. This happens once.", file=sys.stderr)
    shutil.rmtree(VENV, ignore_errors=True)
    VENV.mkdir(exist_ok=True)
    CREATING.touch()
    run_step(["venv", str(VENV)], "Cannot make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    CREATING.unlink()


def install(needed: "list[str]") -> None:
    print("Installing what Muster needs. This takes a minute and a network connection.", file=sys.stderr)
    # pip takes a half-copied package for an installed one.
    repair = ["--force-reinstall"] if INSTALLING.exists() else []
    INSTALLING.touch()
    failure = "The installation failed (see above). Check the network, then run the same command to carry on."
    run_step(["pip", "install", "--disable-pip-version-check", *repair, *needed], failure)
    INSTALLING.unlink()
    importlib.invalidate_caches()


def run_step(module_and_arguments: "list[str]", failure: str) -> None:
    """Standard output is kept for the game's own, which a script may be reading."""
    if subprocess.call([sys.executable, "-m", *module_and_arguments], stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(failure)


def hand_over(command: "list[str]") -> None:
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. Wait for the child, and leave Ctrl+C to it.
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(child.wait())


if __name__ == "__main__":
    prepare(__file__)

    from game.cli import main

    sys.exit(main())
