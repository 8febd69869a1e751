"""Runs a command, and turns whatever goes wrong into a message and an exit code."""

import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from game.cli.arguments import UsageError, parse
from game.cli.terminal import BAD_CONTENT, INTERRUPTED, WRONG_USAGE, complain, prepare_streams, report_problems, warn
from game.documents.errors import ContentError
from game.lab.playing.errors import ClusterError
from game.paths import user_home
from game.storage.errors import StorageError
from game.storage.notices import hearing_notices


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    prepare_streams()
    try:
        code = _run(argv)
        print(end="", flush=True)
        return code
    except KeyboardInterrupt:
        complain("interrupted")
        return INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            complain(f"{error.filename or 'cannot write'}: {error.strerror or error}")
        _abandon_output()
    except Exception as error:
        log = logging.getLogger("muster")
        logged = f" The details are in the log, in {user_home()}." if log.hasHandlers() else ""
        if logged:
            log.exception("The command failed")
        complain(f"Muster has a fault ({type(error).__name__}: {error}).{logged}")
    return BAD_CONTENT


def _run(argv: Sequence[str] | None) -> int:
    try:
        options = parse(argv)
        # Each command's module is imported only when it runs, so that the light ones start at once.
        module, function = options.run.split(":")
        with hearing_notices(warn):
            return getattr(import_module(f"game.cli.{module}"), function)(options)
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else BAD_CONTENT
    except UsageError as error:
        complain(str(error))
        return WRONG_USAGE
    except ContentError as error:
        report_problems(error.problems)
    except (StorageError, ClusterError) as error:
        complain(str(error))
    return BAD_CONTENT


def _abandon_output() -> None:
    """Python would try a closed pipe or a full disk again as it exits, and print what it thinks of that."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
