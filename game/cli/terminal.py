"""Results go to standard output; errors, warnings and progress to standard error."""

import codecs
import io
import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from game.documents.errors import Problem, printable

SUCCESS, BAD_CONTENT, WRONG_USAGE, INTERRUPTED = 0, 1, 2, 130
_PLAIN_SIGNS = {"×": "x", "−": "-", "–": "-", "±": "+", "…": ".", "“": '"', "”": '"'}


def prepare_streams() -> None:
    """A character that the terminal lacks is replaced, rather than ending the command."""
    codecs.register_error("plain_signs", _plain_signs)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain_signs")


def _plain_signs(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_PLAIN_SIGNS.get(sign, "?") for sign in error.object[error.start : error.end]), error.end


def tell(words: str) -> None:
    if sys.stderr:
        with suppress(OSError):
            print(printable(words), file=sys.stderr, flush=True)


def complain(words: str) -> None:
    tell(f"error: {words}")


def warn(words: str) -> None:
    tell(f"warning: {words}")


def report_problems(problems: Iterable[Problem]) -> None:
    for problem in problems:
        (complain if problem.fatal else warn)(str(problem))


def print_json(document: Any) -> None:
    """In ASCII, which every terminal and pipe can carry."""
    print(json.dumps(document, indent=2))
