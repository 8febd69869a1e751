"""Where a build starts. It may have been double-clicked, so it has no arguments and nowhere to print."""

import io
import multiprocessing
import os
import sys
import textwrap
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path

from game.cli.program import main
from game.cli.terminal import INTERRUPTED, SUCCESS, tell
from game.freezing.layout import CONSOLE_PROGRAM, OPENING_KIT, WINDOW_PROGRAM
from game.paths import frozen_folder

_MOST_LINES = 12
_LINE_WIDTH = 90


def start(arguments: list[str]) -> int:
    opening = _opened_from_desktop(arguments)
    watched = sys.stderr is not None and (opening is None or sys.stderr.isatty())
    command = arguments if opening is None else opening
    return main(command) if watched else _run_unwatched(command)


def _opened_from_desktop(arguments: list[str]) -> list[str] | None:
    """The command for a double click, or for a file dropped on the program. None for any other arguments."""
    if not arguments:
        folder = frozen_folder()
        return ["play", str(folder / OPENING_KIT)] if folder and (folder / OPENING_KIT).is_file() else []
    if len(arguments) == 1 and (file := Path(arguments[0])).suffix and os.path.isfile(file):
        return ["replay" if file.suffix.lower() == ".replay" else "play", str(file.absolute())]
    return None


def _run_unwatched(command: list[str]) -> int:
    """What would have gone unread is shown in a box."""
    errors, results = io.StringIO(), io.StringIO()
    with redirect_stderr(errors), redirect_stdout(sys.stdout or results):
        code = main(command)
    lines = errors.getvalue().splitlines()
    for line in lines:
        tell(line)
    if results.getvalue():
        _show([f"{WINDOW_PROGRAM} has no console to print in. For the command line, run {CONSOLE_PROGRAM}."])
    elif code not in (SUCCESS, INTERRUPTED):
        _show(["Muster had to stop.", "", *(line.removeprefix("error: ") for line in lines[-_MOST_LINES:])])
    return code


def _show(lines: list[str]) -> None:
    import pygame

    text = "\n".join(textwrap.fill(line, _LINE_WIDTH, break_on_hyphens=False) for line in lines)
    with suppress(pygame.error):  # there is no display either
        pygame.display.message_box("Muster", text, message_type="error")


def restore_library_path() -> None:
    """PyInstaller points it at the build's libraries, which a browser must not load. Workers then set it afresh."""
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    os.environ.pop("LD_LIBRARY_PATH", None)
    if users_own := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = users_own


if __name__ == "__main__":
    multiprocessing.freeze_support()
    if sys.platform == "linux":
        restore_library_path()
    sys.exit(start(sys.argv[1:]))
