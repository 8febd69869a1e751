"""What each key of a content model holds, read from the model itself. Forms and handles are made from this alone."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from math import inf
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from game.content.fields import Place, Point, in_tiles
from game.content.maps import MapFile
from game.content.missions import MissionFile
from game.documents.keywords import Keyword, OneOf, Term
from game.documents.model import MAY_BE_THOUSANDS, Essential, Held, Model
from game.editing.patches import value_at
from game.editing.work import Address, File, Work
from game.rules.ruleset import Rules

Shape = Literal["flag", "number", "text", "word", "point", "object", "list", "table", "json"]
"""A `table` is an object under names of the author's choosing. `json` is whatever is best typed as it is written."""

ROOTS: dict[File, type[Model]] = {"map": MapFile, "mission": MissionFile}


@dataclass(frozen=True)
class Kind:
    shape: Shape
    whole: bool = False
    least: float = -inf
    most: float = inf
    is_length: bool = False
    is_time: bool = False
    words: Keyword | Term | None = None
    reader: type[Model] | OneOf | None = None
    inner: "Kind | None" = None
    """Of a list's or a table's entries."""
    names: "Kind | None" = None
    """Of a table's keys."""

    def model(self, raw: Any) -> type[Model] | None:
        """An object of an unknown type is taken for the first."""
        if isinstance(self.reader, OneOf):
            return self.reader.model_for(raw) or next(iter(self.reader.models.values()))
        return self.reader

    def keys(self, raw: Any) -> "dict[str, Key]":
        if (model := self.model(raw)) is None:
            return {}
        if not isinstance(self.reader, OneOf):
            return keys_of(model)
        tag = Key("type", Kind("word", words=self.reader.keyword), self.reader.usual, _first_line(model), needed=True)
        return keys_of(model) | {"type": tag}


@dataclass(frozen=True)
class Key:
    name: str
    kind: Kind
    default: Any = None
    help: str = ""
    needed: bool = False
    """Whether a file must give it."""


JSON = Kind("json")


@cache
def keys_of(model: type[Model]) -> dict[str, Key]:
    return {name: _key(name, field) for name, field in model.model_fields.items()}


def kind_at(work: Work, address: Address) -> Kind:
    kind, raw = Kind("object", reader=ROOTS[address.file]), work.at(Address(address.file))
    for step in address.path:
        key = kind.keys(raw).get(str(step))
        kind, raw = kind.inner or (key.kind if key else JSON), value_at(raw, (step,))
    return kind


def _first_line(model: type[Model]) -> str:
    return " ".join((model.__doc__ or "").partition("\n\n")[0].split())


def _key(name: str, field: FieldInfo) -> Key:
    kind = _kind(field.annotation, list(field.metadata))
    extra = field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}
    reader = (kind.inner or kind).reader
    described = isinstance(reader, type) and (kind.inner or kind).shape == "object"
    words = field.description or (_first_line(reader) if described and isinstance(reader, type) else "")
    if kind.shape == "number" and (unit := extra.get("unit")):
        words = f"{words} ({unit})"
    default = None if field.is_required() else field.default
    is_blank = not default or isinstance(default, Model)
    essential = is_blank and any(isinstance(part, Essential) for part in field.metadata)
    return Key(
        name, kind, default if isinstance(default, str | int | float) else None, words, field.is_required() or essential
    )


def _kind(annotation: Any, marks: list[Any]) -> Kind:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner = [each for mark in parts[1:] for each in (mark.metadata if isinstance(mark, FieldInfo) else [mark])]
        return _kind(parts[0], inner + marks)
    if origin in (Union, UnionType):
        others = [part for part in parts if part is not NoneType]
        return _kind(others[0], marks) if len(others) == 1 else JSON
    if origin is Literal:
        return Kind("word", words=Keyword("word", map(str, parts)))
    if origin in (tuple, list):
        entry = _kind(parts[0], [])
        return JSON if entry.shape in ("number", "json", "flag") else Kind("list", inner=entry)
    if origin in (dict, Mapping):
        return Kind("table", inner=_kind(parts[1], []), names=_kind(parts[0], []))
    for mark in marks:
        if isinstance(mark, Keyword | Term):
            return Kind("word", words=mark)
        if isinstance(mark, OneOf):
            return Kind("object", reader=mark)
        if getattr(mark, "json_schema", None) == {"term": "rules"}:
            return Kind("object", reader=Rules)
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return Kind("point" if annotation in (Point, Place) else "object", reader=annotation)
    if annotation in (int, float):
        return replace(_bounded(marks), whole=annotation is int)
    return {bool: Kind("flag"), str: Kind("text")}.get(annotation, JSON)


def _bounded(marks: list[Any]) -> Kind:
    bounds = [(mark.least, mark.most) for mark in marks if isinstance(mark, Held)]
    bounds += [(getattr(mark, "ge", -inf), getattr(mark, "le", inf)) for mark in marks]
    return Kind(
        "number",
        least=max((least for least, _ in bounds), default=-inf),
        most=min((most for _, most in bounds), default=inf),
        is_length=any(getattr(mark, "func", None) is in_tiles for mark in marks),
        is_time=any(mark is MAY_BE_THOUSANDS for mark in marks),
    )
