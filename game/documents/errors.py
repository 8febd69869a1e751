"""What is wrong with a content file, in words for its author."""

import re
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

MOST_PROBLEMS = 200
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_HALF_SURROGATES = re.compile("[\ud800-\udfff]")


def printable(text: str) -> str:
    """Without controls and direction overrides, which terminals act on, or half surrogates, which encoders refuse."""
    return text if text.isprintable() else _HALF_SURROGATES.sub("\ufffd", _CONTROLS.sub("", text))


@dataclass(frozen=True)
class Problem:
    file: str
    where: str
    cause: str
    fatal: bool = True

    def __post_init__(self) -> None:
        for part in ("file", "where", "cause"):
            object.__setattr__(self, part, printable(getattr(self, part)).replace("\n", " "))

    def __str__(self) -> str:
        return ": ".join(part for part in (self.file, self.where, self.cause) if part)


class ContentError(Exception):
    """A file, or a launch, that cannot be played. `problems` holds every fault found, and any warnings."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(str(problem) for problem in self.problems if problem.fatal)


def refusal(file: object, cause: str, where: str = "") -> ContentError:
    return ContentError([Problem(str(file), where, cause)])


def json_path(steps: Iterable[str | int]) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in steps).lstrip(".")


def quoted(value: object) -> str:
    text = repr(value[:60]) if isinstance(value, str) else reprlib.repr(value)
    return text if len(text) <= 60 else text[:59] + "…"


def nearest_spelling(word: str, known: Iterable[str], cutoff: float = 0) -> str | None:
    matches = get_close_matches(word[:60].strip().lower(), list(known), n=1, cutoff=cutoff)
    return matches[0] if matches else None
