"""From a file's bytes to a JSON document, within the limits."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from game.documents.errors import MOST_PROBLEMS, ContentError, Problem, json_path, quoted, refusal
from game.documents.syntax import explain

Document = dict[str, Any]

MOST_BYTES = 16 * 1024 * 1024
MOST_VALUES = 1_000_000
MOST_DEPTH = 64


def read_text(path: Path) -> str:
    raw = read_bytes(path)
    try:
        return raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        raise refusal(path, f"is not UTF-8 or UTF-16 text (byte {error.start}); save it as UTF-8") from None


def read_bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise refusal(path, "is not a file")
        with path.open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise refusal(path, f"cannot be read: {error.strerror}") from None
    except ValueError:
        raise refusal(quoted(str(path)), "is not a possible file name") from None
    if len(raw) > MOST_BYTES:
        raise refusal(path, "the file is over the limit of 16 MB")
    return raw


class Dotted(float):
    """A number written like `1.000`, which is a thousand in much of the world."""


def _decimal(written: str) -> float:
    looks_grouped = 4 < len(written) < 8 and written[-4] == "." and written[0] != "0" and written[-3:].isdigit()
    return Dotted(written) if looks_grouped else float(written)


class _Repeating(dict[str, Any]):
    """An object with a duplicate key."""

    pairs: list[tuple[str, Any]]


def parse_document(text: str, file: str) -> tuple[Document, list[Problem]]:
    """The document, and its duplicate keys as faults to report along with any others."""
    repeats: list[_Repeating] = []

    def as_object(pairs: list[tuple[str, Any]]) -> Document:
        plain = dict(pairs)
        if len(plain) == len(pairs):
            return plain
        repeats.append(marked := _Repeating(plain))
        marked.pairs = pairs
        return marked

    # Counted in the text, because parsing this many is what would take the time and the memory.
    if sum(map(text.count, "{[,")) > MOST_VALUES:
        raise refusal(file, f"JSON is nested too deep to read, or has over the limit of {MOST_VALUES:,} values")
    try:
        document = json.loads(text, object_pairs_hook=as_object, parse_float=_decimal)
    except json.JSONDecodeError as error:
        where, cause = explain(error)
        raise refusal(file, cause, where) from None
    except RecursionError:
        raise refusal(file, "JSON is nested too deep to read") from None
    except ValueError:
        raise refusal(file, "holds a number too long to read") from None
    if not isinstance(document, dict):
        raise refusal(file, "should be a JSON object, {…}")
    paths = islice(_repeated_keys(document, ()), MOST_PROBLEMS) if repeats else ()
    return document, [Problem(file, json_path(path), f"duplicate key {quoted(path[-1])}") for path in paths]


def read_document(path: Path) -> Document:
    document, faults = parse_document(read_text(path), str(path))
    if faults:
        raise ContentError(faults)
    return document


def _repeated_keys(value: Any, path: tuple[str | int, ...]) -> Iterator[tuple[str | int, ...]]:
    if isinstance(value, _Repeating):
        yield from ((*path, key) for key, count in Counter(key for key, _ in value.pairs).items() if count > 1)
    if len(path) < MOST_DEPTH:
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(inner, dict | list):
                yield from _repeated_keys(inner, (*path, step))
