"""Checks a document against its model, and words every fault and warning."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.content.errors import MOST_PROBLEMS, Problem, json_path, nearest_spelling, quoted
from game.content.fields import Frame, Keyword, Model, UnknownWord, word_of
from game.content.reading import Document

M = TypeVar("M", bound=Model)
Path = tuple[str | int, ...]
Reader = Keyword | type[Model]

MOST_ENTRIES = 70_000
CLOSE_SPELLING = 0.8


def validate(model: type[M], document: Document, file: str, frame: Frame | None) -> tuple[M | None, list[Problem]]:
    """The model, or None if the document has faults; and those faults, followed by the warnings."""
    survey = _Survey()
    try:
        survey.visit(model, document, ())
        result, problems = model.model_validate(document, context=frame), []
    except _TooManyEntries as error:
        return None, [Problem(file, str(error), f"takes the file over the limit of {MOST_ENTRIES:,} entries")]
    except ValidationError as error:
        if error.error_count() > MOST_ENTRIES:
            return None, [Problem(file, "", f"has {error.error_count():,} faults, too many to list")]
        faults = error.errors(include_url=False)
        result, problems = None, [Problem(file, _where(fault), _cause(fault)) for fault in faults[:MOST_PROBLEMS]]
        if len(faults) > MOST_PROBLEMS:
            problems.append(Problem(file, "", f"has {len(faults) - MOST_PROBLEMS:,} more faults"))
    for warning, paths in survey.warnings.items():
        others = f" (and {len(paths) - 1} more)" if len(paths) > 1 else ""
        problems.append(Problem(file, json_path(paths[0]) + others, warning, fatal=False))
    return result, problems


def _where(fault: ErrorDetails) -> str:
    return json_path(step for step in fault["loc"] if step != "[key]")


def _cause(fault: ErrorDetails) -> str:
    limits, found = fault.get("ctx", {}), quoted(fault["input"])
    match fault["type"]:
        case "value_error" if isinstance(limits["error"], UnknownWord):
            return limits["error"].keyword.unknown(fault["input"])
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


def _reader_of(annotation: Any) -> Reader | None:
    if isinstance(annotation, Keyword) or (isinstance(annotation, type) and issubclass(annotation, Model)):
        return annotation
    return next(filter(None, map(_reader_of, get_args(annotation))), None)


@cache
def _readers(model: type[Model]) -> dict[str, Reader | None]:
    return {
        name: next(filter(None, map(_reader_of, [*field.metadata, field.annotation])), None)
        for name, field in model.model_fields.items()
    }


class _TooManyEntries(Exception):
    """Its text is the JSON path at which the limit was passed."""


class _Survey:
    """A quick walk of the raw document, so that a huge one is refused unread and a faulty one still gets warnings."""

    def __init__(self) -> None:
        self.warnings: dict[str, list[Path]] = defaultdict(list)
        self._entries = 0
        self._verdicts: dict[tuple[Reader, str], str | None] = {}

    def visit(self, reader: Reader | None, raw: Any, path: Path) -> None:
        if isinstance(raw, list):
            self._count(len(raw), path)
            for index, item in enumerate(raw):
                if not isinstance(item, list):
                    self.visit(reader, item, (*path, index))
        elif isinstance(reader, Keyword):
            if isinstance(raw, dict):
                self._count(len(raw), path)
            for word in map(word_of, raw if isinstance(raw, dict) else [raw]):
                if word is not None:
                    self._judge(reader, word, path)
        elif reader and isinstance(raw, dict):
            self._visit_object(reader, raw, path)

    def _visit_object(self, model: type[Model], raw: Document, path: Path) -> None:
        if len(raw) > MOST_ENTRIES:
            raise _TooManyEntries(json_path(path))
        readers = _readers(model)
        for key, value in raw.items():
            if key not in readers:
                self._judge(model, key, (*path, key))
            elif value == "" and model.model_fields[key].default == "":
                continue
            elif readers[key] or isinstance(value, list):
                self.visit(readers[key], value, (*path, key))

    def _count(self, entries: int, path: Path) -> None:
        self._entries += entries
        if self._entries > MOST_ENTRIES:
            raise _TooManyEntries(json_path(path))

    def _judge(self, reader: Reader, word: str, path: Path) -> None:
        """`word` is a keyword's value, or a key that a model does not have."""
        has_room = len(self.warnings) < MOST_PROBLEMS and len(self._verdicts) < 10 * MOST_PROBLEMS
        if has_room and (reader, word) not in self._verdicts:
            self._verdicts[reader, word] = (
                reader.warning(word) if isinstance(reader, Keyword) else _near_miss(word, _readers(reader))
            )
        if warning := self._verdicts.get((reader, word)):
            self.warnings[warning].append(path)


def _near_miss(key: str, known: Iterable[str]) -> str | None:
    # One wrong letter in four, as in `glod`, scores only 0.75.
    close = nearest_spelling(key, known, 0.75 if len(key) == 4 else CLOSE_SPELLING)
    return close and f"unknown key {quoted(key)} is ignored; did you mean {close!r}?"
