"""A quick walk of a raw document beside its model, for what validation would pass in silence.

It also refuses a huge document unread, and gives a faulty one its warnings all the same.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple, get_args, get_origin

from game.documents.errors import MOST_PROBLEMS, json_path, nearest_spelling, quoted
from game.documents.keywords import Keyword, OneOf, Term
from game.documents.model import (
    BULK,
    LOOKS_ANYWHERE,
    MAY_BE_THOUSANDS,
    Held,
    Model,
    Reading,
    Words,
    snake_case,
    word_of,
)
from game.documents.reading import Document, Dotted

Path = tuple[str | int, ...]
Reader = Words | Term | OneOf | type[Model]

MOST_ENTRIES = 70_000
CLOSE_SPELLING = 0.8
MOST_KEYS_OFFERED = 8

_COMMENT_KEY = re.compile(
    r"[_$#/;].*|(comments?|notes?|description|author|version)\d*|.*_(comment|note)", re.IGNORECASE
)
_GROUPED_DIGITS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


class TooManyEntries(Exception):
    """Its text is the JSON path at which the limit was passed."""


class _Field(NamedTuple):
    reader: Reader | None
    whole: bool
    number: bool
    may_be_thousands: bool
    by_name: bool
    """Whether it is a table of models, under names of the author's choosing."""
    held: Held | None
    bulk: bool


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for inner in get_args(annotation):
        yield from _parts(inner)


@cache
def fields_of(model: type[Model]) -> dict[str, _Field]:
    found = {}
    for name, field in model.model_fields.items():
        parts = [*field.metadata, *_parts(field.annotation)]
        words = (part for part in parts if isinstance(part, Keyword | Term | OneOf))
        models = (part for part in parts if isinstance(part, type) and issubclass(part, Model))
        whole, is_time = any(part is int for part in parts), any(part is MAY_BE_THOUSANDS for part in parts)
        number = whole or any(part is float for part in parts)
        reader = next(words, None) or next(models, None)
        by_name = isinstance(reader, type) and get_origin(field.annotation) in (dict, Mapping)
        held = next((part for part in parts if isinstance(part, Held)), None)
        found[name] = _Field(
            reader, whole, number, whole or is_time, by_name, held, any(part is BULK for part in parts)
        )
    return found


class Survey:
    def __init__(self, reading: Reading) -> None:
        self.warnings: dict[str, list[Path]] = defaultdict(list)
        self.misread: dict[Path, str] = {}
        """Values that would be taken for a number that their author may not have meant."""
        self._reading = reading
        self._entries = 0
        self._verdicts: dict[tuple[Reader, str], str | None] = {}

    def visit(self, reader: Reader | None, raw: Any, path: Path) -> None:
        if isinstance(reader, Term):
            reader = self._reading.keyword(reader.name)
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
        elif isinstance(reader, OneOf):
            if isinstance(raw, dict) and (model := reader.model_for(raw)):
                self.visit(reader.keyword, reader.type_of(raw), (*path, "type"))
                # Of an unknown type, the keys that would have been read are unknown too.
                if model is not reader.otherwise:
                    self._visit_object(model, raw, path)
        elif isinstance(reader, type) and isinstance(raw, dict):
            self._visit_object(reader, raw, path)

    def look_for_unread_keys(self, model: Model, path: Path) -> None:
        for key, reason in model.unread_keys().items():
            default = type(model).model_fields[key].default
            if key in model.model_fields_set and (default is None or getattr(model, key) != default):
                self.warnings[f"{key} is ignored, because {reason}"].append((*path, key))
        for key, field in fields_of(type(model)).items():
            if field.reader and key in model.model_fields_set:
                if isinstance(value := getattr(model, key), Model):
                    self.look_for_unread_keys(value, (*path, key))
                for index, item in enumerate(value if isinstance(value, tuple) else ()):
                    if isinstance(item, Model):
                        self.look_for_unread_keys(item, (*path, key, index))

    def _visit_object(self, model: type[Model], raw: Document, path: Path) -> None:
        if len(raw) > MOST_ENTRIES:
            raise TooManyEntries(json_path(path))
        fields = fields_of(model)
        for key, value in raw.items():
            if (field := fields.get(key)) is None:
                if value is not None and (value or snake_case(key) not in model.NOT_MODELLED):
                    self._judge(model, key, (*path, key))
                continue
            if field.bulk:
                continue
            if field.held:
                self._check_bounds(field.held, key, value, (*path, key))
            if field.number and self._reading.strict:
                self._check_numbers(field, value, (*path, key))
            if field.by_name and isinstance(value, dict):
                for name, inner in value.items():
                    self.visit(field.reader, inner, (*path, key, name))
            elif (field.reader or isinstance(value, list)) and not (value == "" == model.model_fields[key].default):
                self.visit(field.reader, value, (*path, key))

    def _check_numbers(self, field: _Field, raw: Any, path: Path) -> None:
        if isinstance(raw, dict):
            for key, value in raw.items():
                if not isinstance(value, dict):
                    self._check_numbers(field, value, (*path, key))
        elif len(self.misread) >= MOST_PROBLEMS:
            return
        elif isinstance(raw, bool):
            self.misread[path] = f"should be a number, but is {str(raw).lower()}"
        elif isinstance(raw, str) and field.may_be_thousands and _GROUPED_DIGITS.fullmatch(raw.strip()):
            self.misread[path] = _ambiguous(raw.strip())
        elif isinstance(raw, Dotted) and field.whole:
            self.misread[path] = _ambiguous(f"{raw:.3f}")

    def _check_bounds(self, held: Held, key: str, raw: Any, path: Path) -> None:
        with suppress(TypeError, ValueError, OverflowError):
            if (nearest := held.read(float(raw))) != float(raw):
                self.warnings[f"{key} goes from {held.least:g} to {held.most:g}, so {nearest:g} is used"].append(path)

    def _count(self, entries: int, path: Path) -> None:
        self._entries += entries
        if self._entries > MOST_ENTRIES:
            raise TooManyEntries(json_path(path))

    def _judge(self, reader: Keyword | type[Model], word: str, path: Path) -> None:
        """`word` is a keyword's value, or a key that a model does not have."""
        has_room = len(self.warnings) < MOST_PROBLEMS and len(self._verdicts) < 10 * MOST_PROBLEMS
        if has_room and (reader, word) not in self._verdicts:
            self._verdicts[reader, word] = (
                reader.warning(word) if isinstance(reader, Keyword) else _unknown_key(word, reader)
            )
        if warning := self._verdicts.get((reader, word)):
            self.warnings[warning].append(path)


def _ambiguous(written: str) -> str:
    small, large = float(written.replace(",", ".")), int(re.sub("[.,]", "", written))
    return f"{quoted(written)} could mean {small:g} or {large}; write it with no separator of thousands"


def _unknown_key(key: str, model: type[Model]) -> str | None:
    if (proper := snake_case(key)) in model.model_fields:
        return f"{key} is ignored, because {proper} is given too"
    if proper in (*model.LOOKS, *LOOKS_ANYWHERE) or _COMMENT_KEY.fullmatch(proper):
        return None
    if proper in model.NOT_MODELLED:
        return f"Standard of Iron's {key} has no effect in Muster"
    ignored = f"unknown key {quoted(key)} is ignored"
    # One wrong letter in four, as in `glod`, scores only 0.75.
    if close := nearest_spelling(key, model.model_fields, 0.75 if len(key) == 4 else CLOSE_SPELLING):
        return f"{ignored}; did you mean {close!r}?"
    return f"{ignored}; the keys here are {', '.join(model.model_fields)}" if _is_small(model) else ignored


def _is_small(model: type[Model]) -> bool:
    return len(model.model_fields) <= MOST_KEYS_OFFERED
