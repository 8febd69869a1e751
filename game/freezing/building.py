"""Makes a build: runs PyInstaller, adds the licences, tries the result and puts it in place."""

import json
import os
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path

from game.freezing import contents
from game.freezing.layout import CONSOLE_PROGRAM, FOLDER, INTERNAL, OPENING_KIT, ORIGINS, PROGRAMS, WINDOW_PROGRAM
from game.freezing.licences import gather_licences
from game.freezing.place import put_in_place, refuse_others, work_folder
from game.freezing.stamp import STAMP, Stamp, files_in, read_stamp
from game.lab.playing.build import Build
from game.storage.errors import StorageError
from game.version import __version__

_LAST_LINES = 20
_READ_ME = """\
Muster {version}, for {system}

To play, unpack the whole folder and double-click {window}. Nothing needs installing.

If {kit} is beside it, that playtest opens on start, and the file to send back will appear here too.
Move the kit away to start at the main menu.

For the command line, run this in a terminal: {console} --help

Your saves, progress and settings are kept in your user folder, so this one can be moved.

The licences of the fonts and libraries are in the folder "licences".
"""

Say = Callable[[str], None]


def build(folder: Path, tell: Say, warn: Say) -> Stamp:
    """Does nothing if `folder` is up to date. Raises `StorageError` if the build fails, leaving what was there."""
    folder, fingerprint = Path(os.path.realpath(folder)), contents.fingerprint()
    if (earlier := read_stamp(folder)) and earlier.fingerprint == fingerprint and not earlier.missing_from(folder):
        tell(f"{folder} is up to date.")
        return earlier
    refuse_others(folder)
    if any(folder.is_relative_to(own) for own in contents.own_folders().values()):
        raise StorageError(f"{folder} is among the files that go into a build. Choose another place.")
    with work_folder(folder) as work:
        tell(f"Building {folder}. This takes a minute or two.")
        _run_pyinstaller(work, tell)
        built = work / "made" / FOLDER
        origins = [(Path(source), kind) for _, source, kind in json.loads((work / ORIGINS).read_bytes()) if source]
        for name in gather_licences(origins, built / "licences"):
            warn(f"no licence is known for {name}; add it to game/freezing/native_libraries.py, and build again")
        if sys.platform == "linux":
            hide_home(Path.home(), Path(sys.base_prefix), built / INTERNAL)
        _write_read_me(built)
        _try(built, work, tell)
        stamp = Stamp(
            system=sysconfig.get_platform(),
            muster=Build.on_disk(),
            fingerprint=fingerprint,
            programs=list(PROGRAMS),
            files=[*files_in(built), STAMP],
        )
        stamp.write(built)
        put_in_place(built, folder)
    return stamp


def _run_pyinstaller(work: Path, tell: Say) -> None:
    command: list[str | Path] = [sys.executable, "-P", "-m", "PyInstaller", "--log-level=WARN"]
    command += ["--workpath", work / "parts", "--distpath", work / "made", Path(__file__).with_name("muster.spec")]
    _run(command, work, "PyInstaller failed", tell)


def _try(built: Path, work: Path, tell: Say) -> None:
    """A second of a match loads most of the native libraries."""
    match = ["simulate", "bundled:maps/two_fords.json", "--seconds", "1"]
    _run([built / CONSOLE_PROGRAM, *match], work, "The new build does not run", tell)


def _run(command: list[str | Path], work: Path, failure: str, tell: Say) -> None:
    apart = {"MUSTER_HOME": str(work / "home"), "PYINSTALLER_CONFIG_DIR": str(work / "cache")}
    ran = subprocess.run(
        command, env=os.environ | apart, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if ran.returncode:
        for line in ran.stderr.splitlines()[-_LAST_LINES:]:
            tell(line)
        raise StorageError(f"{failure} (exit code {ran.returncode}), as the lines above report. Nothing was replaced.")


def hide_home(home: Path, prefix: Path, folder: Path) -> None:
    """A Python compiled under its user's home has that `prefix` in its files, and so the user's name.

    The length must stay, and so must the end of the path: a linker keeps `3.11.7` only as the tail of such a string.
    """
    if home not in prefix.parents:
        return
    path, private = os.fsencode(prefix), len(os.fsencode(home))
    hidden = b"/".ljust(private, b"_") + path[private:]
    for file in (folder / name for name in files_in(folder)):
        if path in (data := file.read_bytes()):
            file.write_bytes(data.replace(path, hidden))


def _write_read_me(built: Path) -> None:
    system, console = sysconfig.get_platform(), os.path.join(os.curdir, CONSOLE_PROGRAM)
    text = _READ_ME.format(version=__version__, system=system, window=WINDOW_PROGRAM, console=console, kit=OPENING_KIT)
    (built / "README.txt").write_text(text, encoding="utf-8")
