"""What differs between two versions of a scenario."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from game.content.maps import MapFile
from game.content.missions import MissionFile
from game.content.scenario import Scenario
from game.documents.errors import json_path, printable
from game.documents.model import Model
from game.documents.reading import parse_document
from game.documents.spelling import respelled

_LONGEST_VALUE = 60


@dataclass(frozen=True)
class Edit:
    path: str
    """As `sweep --vary` takes it: a mission's map is under `map`, and the rules in force are under `rules`."""
    old: str | None
    """As JSON, cut short; None if it is not set."""
    new: str | None

    @property
    def words(self) -> str:
        if self.old is None or self.new is None:
            return f"{self.path}: " + (f"{self.old} removed" if self.new is None else f"{self.new} added")
        return f"{self.path}: {self.new} (was {self.old})"


def edits_between(old: Scenario, new: Scenario) -> list[Edit]:
    """Layout, the order of keys and their spelling in camel case make no difference."""
    return list(_edits(_content(old), _content(new), ()))


def _content(scenario: Scenario) -> dict[str, Any]:
    models: tuple[type[Model], ...] = (MissionFile, MapFile) if scenario.mission else (MapFile,)
    own, *maps = (
        respelled(model, parse_document(source.text, source.reference)[0]) | {"rules": None}
        for model, source in zip(models, scenario.sources, strict=True)
    )
    content: dict[str, Any] = own | {"map": maps[0] if maps else None, "rules": json.loads(scenario.rules.text)}
    return content


def _edits(old: Any, new: Any, steps: tuple[str | int, ...]) -> Iterator[Edit]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in new | old:
            yield from _edits(old.get(key), new.get(key), (*steps, key))
    elif isinstance(old, list) and isinstance(new, list):
        # With the ends that match set aside, one entry put into a list is one edit.
        head = _alike_at_start(old, new)
        tail = _alike_at_start(old[head:][::-1], new[head:][::-1])
        for place, pair in enumerate(zip_longest(old[head : len(old) - tail], new[head : len(new) - tail]), head):
            yield from _edits(*pair, (*steps, place))
    else:
        yield Edit(printable(json_path(steps)), _shown(old), _shown(new))


def _alike_at_start(old: list[Any], new: list[Any]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((place for place, (before, after) in pairs if before != after), min(len(old), len(new)))


def _shown(value: Any) -> str | None:
    if value is None:
        return None
    text = printable(json.dumps(value, ensure_ascii=False))
    return text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 1]}…"
