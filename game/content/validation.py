"""Checks a document against its model, and words every fault and warning."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.content.errors import Problem, json_path, nearest_spelling, quoted
from game.content.fields import Frame, Keyword, Model
from game.content.reading import Document

M = TypeVar("M", bound=Model)
Path = tuple[str | int, ...]

MOST_PROBLEMS = 200
CLOSE_SPELLING = 0.8


def validate(model: type[M], document: Document, file: str, frame: Frame | None) -> tuple[M | None, list[Problem]]:
    """The model, or None if the document has faults; and those faults, followed by the warnings."""
    try:
        result, problems = model.model_validate(document, context=frame), []
    except ValidationError as error:
        faults = error.errors(include_url=False)[:MOST_PROBLEMS]
        result, problems = None, [Problem(file, _where(fault), _cause(fault)) for fault in faults]
    places: dict[str, list[Path]] = defaultdict(list)
    for path, warning in _warnings(model, document, (), {}):
        places[warning].append(path)
    for warning, paths in list(places.items())[:MOST_PROBLEMS]:
        others = f" (and {len(paths) - 1} more)" if len(paths) > 1 else ""
        problems.append(Problem(file, json_path(paths[0]) + others, warning, fatal=False))
    return result, problems


def _where(fault: ErrorDetails) -> str:
    return json_path(step for step in fault["loc"] if step != "[key]")


def _cause(fault: ErrorDetails) -> str:
    limits, found = fault.get("ctx", {}), quoted(fault["input"])
    match fault["type"]:
        case "value_error":
            return str(limits["error"])
        case "missing":
            return "is missing"
        case "greater_than_equal" if limits["ge"] == 0:
            return f"must not be negative, but is {found}"
        case "less_than_equal":
            return f"{found} is over the limit of {limits['le']:,.0f}"
        case "too_long":
            return f"has more entries than the limit of {limits['max_length']:,}"
        case "model_type" | "dict_type":
            return f"should be an object, {{…}}, but is {found}"
        case "tuple_type":
            return f"should be a list, […], but is {found}"
    return f"{fault['msg'].removeprefix('Input ')}, but is {found}"


def _reader_of(annotation: Any) -> Keyword | type[Model] | None:
    if isinstance(annotation, Keyword) or (isinstance(annotation, type) and issubclass(annotation, Model)):
        return annotation
    return next(filter(None, map(_reader_of, get_args(annotation))), None)


@cache
def _readers(model: type[Model]) -> dict[str, Keyword | type[Model] | None]:
    return {
        name: next(filter(None, map(_reader_of, [*field.metadata, field.annotation])), None)
        for name, field in model.model_fields.items()
    }


def _warnings(
    reader: Keyword | type[Model], raw: Any, path: Path, meant: dict[tuple[type[Model], str], str | None]
) -> Iterator[tuple[Path, str]]:
    """Walks the raw document, so that a file with faults still gets its warnings. `meant` memoises spellings."""
    if isinstance(raw, list):
        for index, item in enumerate(raw):
            if not isinstance(item, list):
                yield from _warnings(reader, item, (*path, index), meant)
    elif isinstance(reader, Keyword):
        for word in raw if isinstance(raw, dict) else [raw]:
            if word is not None and (warning := reader.warning(word)):
                yield path, warning
    elif isinstance(raw, dict):
        readers = _readers(reader)
        for key, value in raw.items():
            if inner := readers.get(key):
                yield from _warnings(inner, value, (*path, key), meant)
            elif key not in readers:
                if (reader, key) not in meant and len(meant) < 10 * MOST_PROBLEMS:
                    meant[reader, key] = nearest_spelling(key, readers, CLOSE_SPELLING)
                if close := meant.get((reader, key)):
                    yield (*path, key), f"unknown key {quoted(key)} is ignored; did you mean {close!r}?"
