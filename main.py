#!/usr/bin/env python3
"""Runs Muster from a checkout. If its dependencies are missing, it first installs them into `.venv`.

This file keeps to syntax that old Pythons can read, so that they get as far as the version message.
"""

import importlib
import importlib.util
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

# An upgrade swaps or removes the Python behind `.venv`, and leaves its packages where only the old one would look.
FITNESS_CHECK = f"""
import os, re, sys, sysconfig
with open(os.path.join(sys.prefix, "pyvenv.cfg"), "rb") as file:
    made_by = tuple(map(int, re.search(rb"(?m)^version\\w* *= *(\\d+)\\.(\\d+)", file.read()).groups()))
assert made_by == sys.version_info[:2] >= {OLDEST_PYTHON} and os.path.isdir(sysconfig.get_path("purelib"))
"""

# What pip or venv prints, and what it means. The first match wins: with no network, pip also finds no versions.
CAUSES = (
    ("No space left|not enough space|quota exceeded", "The disk is full. Free about 500 MB"),
    ("Permission denied|Access is denied|Read-only file", "A file cannot be written. Put Muster in a folder of yours"),
    ("ensurepip is not|No module named '?(venv|ensurepip)", "This Python lacks venv. On Debian, install python3-venv"),
    ("Long Path|name too long", "A path is too long. Move Muster to a folder with a shorter one"),
    (
        "Failed building wheel|metadata-generation-failed|build wheel did not run",
        "A package has no ready build for this Python ({python}) and failed to compile. "
        "Delete .venv and use a Python that the package supports",
    ),
    ("ssl module in Python is not available", "This Python was built without SSL. Install one that has it"),
    ("CERTIFICATE_VERIFY_FAILED|SSLError", "The index's certificate is not trusted. Check the clock and any proxy"),
    ("ProxyError", "The proxy cannot be reached. Check its settings"),
    (
        "NewConnectionError|NameResolutionError|ConnectionError|timed out|[Cc]onnection (broken|reset|aborted)",
        "The package index cannot be reached. Check the network",
    ),
    (r"HTTP error \d+|too many \d+ error", "The package index refused a download. Wait, or check pip's settings"),
    ("DO NOT MATCH THE HASHES|Wheel .* is invalid", "A download is damaged. Run `pip cache purge`"),
    ("ResolutionImpossible", "The versions that Muster needs conflict. Check pip's settings for constraints"),
    (
        "No matching distribution|requires a different Python",
        "The package index has no release of a package for this Python ({python}) on this system. "
        "Check which index pip uses, or delete .venv and use another Python",
    ),
)


def prepare(script: str, extra: str = "") -> None:
    """Returns if this Python has all that is needed. Otherwise `script` runs in `.venv` instead of this process."""
    if sys.version_info < OLDEST_PYTHON:
        found = f"{sys.executable} is {sys.version.split()[0]}"
        sys.exit(f"Muster needs Python {OLDEST_PYTHON[0]}.{OLDEST_PYTHON[1]} or later, but {found}.")
    needed = requirements(extra)
    try:
        inside = Path(sys.prefix).resolve() == VENV.resolve()
        if all(map(is_installed, needed)) and not (inside and INSTALLING.exists()):
            return
        if not environment_is_fit():
            create_environment()
        elif inside:
            install(needed)
            return
        hand_over([str(VENV_PYTHON), script, *sys.argv[1:]])
    except OSError as error:
        sys.exit(f"Cannot set up {VENV}: {error}")
    except KeyboardInterrupt:
        print("\nSet-up was interrupted. Run the same command to carry on.", file=sys.stderr)
        sys.exit(130)


def extra_for(arguments: "list[str]") -> str:
    """Only the commands that make a build need PyInstaller."""
    options = {argument.partition("=")[0] for argument in arguments}
    builds = arguments[:1] == ["build"] or ("--with-game" in options and "--build" not in options)
    return "build" if builds and not options & {"-h", "--help"} else ""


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


def environment_is_fit() -> bool:
    try:
        check = subprocess.run([str(VENV_PYTHON), "-I", "-c", FITNESS_CHECK], capture_output=True)
    except OSError:
        return False
    return check.returncode == 0 and not CREATING.exists()


def create_environment() -> None:
    if (VENV / "pyvenv.cfg").exists() and not CREATING.exists():
        print(f"Rebuilding {VENV}, because the Python that made it has changed or gone.", file=sys.stderr)
    else:
        print(f"Setting up {VENV}. This happens once.", file=sys.stderr)
    # This process may itself be running from the folder that is about to go.
    python = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
    shutil.rmtree(VENV, ignore_errors=True)
    VENV.mkdir(exist_ok=True)
    CREATING.touch()
    run_step([python, "-m", "venv", str(VENV)], "Cannot make a virtual environment.")
    CREATING.unlink()
    if not environment_is_fit():
        sys.exit(f"{VENV_PYTHON} was made but does not run. Move Muster to a disk that programs may run from.")


def install(needed: "list[str]") -> None:
    print("Installing what Muster needs. This takes a minute and a network connection.", file=sys.stderr)
    if not importlib.util.find_spec("pip"):
        run_step([sys.executable, "-m", "ensurepip"], f"{VENV} has no pip.")
    # pip takes a half-copied package for an installed one.
    repair = ["--force-reinstall"] if INSTALLING.exists() else []
    INSTALLING.touch()
    pip = [sys.executable, "-m", "pip", "install", "--disable-pip-version-check"]
    run_step([*pip, *repair, *needed], "The installation failed.")
    INSTALLING.unlink()
    importlib.invalidate_caches()


def run_step(command: "list[str]", failure: str) -> None:
    """Standard output is kept for the game's own, which a script may be reading."""
    output = ""
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    ) as step:
        for line in step.stdout or ():
            print(line, end="", file=sys.stderr, flush=True)
            output += line
    if step.returncode:
        sys.exit(f"{failure} {cause_of(output)}, then run the same command to carry on.")


def cause_of(output: str) -> str:
    for pattern, cause in CAUSES:
        if re.search(pattern, output):
            return cause.format(python=sys.version.split()[0])
    return "Put right what the lines above report"


def hand_over(command: "list[str]") -> None:
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. Wait for the child, and leave Ctrl+C to it.
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(child.wait())


if __name__ == "__main__":
    prepare(__file__, extra_for(sys.argv[1:]))

    from game.cli import main

    sys.exit(main())
