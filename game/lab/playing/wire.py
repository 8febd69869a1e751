"""Bouts and results as validated JSON, for the cache and the cluster. A field added to either is carried too."""

import json
from dataclasses import fields
from functools import cache
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from game.difficulty import preset_or_trial
from game.lab.playing.bouts import Bout, Result


def bout_text(bout: Bout) -> str:
    """Without the place of its replay, which means nothing on another machine."""
    return json.dumps({"preset": bout.preset.id, **_plain(bout, "preset", "replay")})


def read_bout(text: str) -> Bout:
    plain = json.loads(text)
    return Bout(preset=preset_or_trial(plain["preset"]), **_validated(plain, Bout, "preset", "replay"))


def result_text(result: Result) -> str:
    """Without its bout, which whoever asked for it has."""
    return json.dumps(_plain(result, "bout"))


def read_result(text: str | bytes, bout: Bout) -> Result:
    """Raises `ValueError` for anything but a result."""
    return Result(bout=bout, **_validated(json.loads(text), Result, "bout"))


def _plain(record: Bout | Result, *left_out: str) -> dict[str, Any]:
    kind: type = type(record)
    adapters = _adapters(kind, left_out)
    return {name: adapter.dump_python(getattr(record, name), mode="json") for name, adapter in adapters.items()}


def _validated(plain: object, kind: type, *left_out: str) -> dict[str, Any]:
    adapters = _adapters(kind, left_out)
    if not isinstance(plain, dict) or not plain.keys() >= adapters.keys():
        raise ValueError(f"not a {kind.__name__}")
    return {name: adapter.validate_python(plain[name]) for name, adapter in adapters.items()}


@cache
def _adapters(kind: type, left_out: tuple[str, ...]) -> dict[str, TypeAdapter[Any]]:
    hints = get_type_hints(kind, include_extras=True)
    return {field.name: TypeAdapter(hints[field.name]) for field in fields(kind) if field.name not in left_out}
