"""One number of a scenario's, and the scenario with another value in its place."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from game.content.fields import Point
from game.content.scenario import Scenario, Source, scenario_from
from game.documents.errors import ContentError, Problem
from game.documents.json_text import Gap, Step, gap_at, with_value
from game.documents.model import Model
from game.lab.sweep.varying.paths import MAP, RULES, Number, find_number, matching_key
from game.rules.ruleset import Rules
from game.rules.stock import Stock


@dataclass(frozen=True)
class FileNumber:
    scenario: Scenario
    path: str
    whole: bool
    least: float
    most: float
    current: float | None
    """As written, or its default. None if it has none of its own."""
    source: Source
    """The file that has the last word on it: the scenario's, its map, or that of `--rules`."""
    gap: Gap

    @classmethod
    def find(cls, scenario: Scenario, path: str) -> "FileNumber":
        number = find_number(scenario, path)
        source, prefix, skipped = _home(scenario, number)
        gap, written = _gap(scenario, source.text, prefix, number, skipped)
        # A stock that a mission leaves out is its map's, and not the model's 0.
        current = None if scenario.mission and isinstance(number.holders[-1], Stock) else number.value
        with suppress(TypeError, ValueError):
            current = float(written)
        return cls(scenario, path.strip(), number.whole, number.least, number.most, current, source, gap)

    def scenario_at(self, value: float) -> Scenario:
        """Raises `ContentError` if the game cannot take that value."""
        changed = replace(self.source, text=self.gap.filled(value))
        sources = [changed if source is self.source else source for source in self.scenario.sources]
        override = changed if self.source is self.scenario.override else self.scenario.override
        try:
            return scenario_from(*sources, override=override)
        except ContentError as error:
            raise ContentError(self.blamed(each, value) for each in error.problems if each.fatal) from None

    def blamed(self, problem: Problem, value: float) -> Problem:
        return replace(problem, cause=f"{problem.cause} (with {self.path} at {value})")


def _home(scenario: Scenario, number: Number) -> tuple[Source, list[Step], int]:
    """The file, the keys that lead to the number's path in it, and how many of that path's steps they replace."""
    if number.steps[0] == MAP:
        return scenario.sources[1], [], 1
    if number.steps[0] == RULES and (override := scenario.override):
        document = json.loads(override.text)
        prefix: list[Step] = [RULES] if RULES in document and not document.keys() & Rules.model_fields.keys() else []
        reached = list(_written(scenario, document[RULES] if prefix else document, number, 1))
        # It has the last word on what it sets, on a list that it replaces, and on a type that it starts afresh.
        if len(reached) == len(number.steps) - 1 or any(_replaces_whole(raw) for _, raw in reached):
            return override, prefix, 1
    return scenario.sources[0], [], 0


def _replaces_whole(raw: Any) -> bool:
    return isinstance(raw, list) or (isinstance(raw, dict) and bool(raw.get("like") or raw.get("name")))


def _written(scenario: Scenario, raw: Any, number: Number, skipped: int) -> Iterator[tuple[Step | None, Any]]:
    """Each step as the file spells it, and what is there, for as far as the file goes. None is no step at all."""
    for step, holder in zip(number.steps[skipped:], number.holders[skipped:], strict=True):
        key: Step | None
        if isinstance(raw, list):
            key = {"x": 0, "z": 1}.get(str(step)) if isinstance(holder, Point) else step
            if not isinstance(key, int) or key >= len(raw):
                return
        elif isinstance(step, int):
            yield None, raw  # a lone entry, written without the list round it
            continue
        elif not isinstance(raw, dict) or (key := matching_key(step, raw, scenario.rules)) is None or raw[key] is None:
            return
        yield key, (raw := raw[key])


def _gap(scenario: Scenario, text: str, prefix: list[Step], number: Number, skipped: int) -> tuple[Gap, Any]:
    """Where the number goes in the text, and what is written there."""
    document = json.loads(text)
    reached = list(_written(scenario, document[prefix[0]] if prefix else document, number, skipped))
    steps = prefix + [key for key, _ in reached if key is not None]
    rest, holders = number.steps[skipped + len(reached) :], number.holders[skipped + len(reached) :]
    if rest and isinstance(holders[0], Point) and reached and isinstance(pair := reached[-1][1], list):
        text = with_value(text, steps, dict(zip("xz", pair, strict=True)))  # [x, z] has no room for another key
    for depth, holder in enumerate(holders):
        if isinstance(holder, tuple):  # a list replaces its default whole, so all of it must be written out
            text = with_value(text, [*steps, *rest[:depth]], _as_written(holder))
            break
    return gap_at(text, [*steps, *rest]), None if rest else reached[-1][1]


def _as_written(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_as_written(each) for each in value]
    return value.model_dump(exclude_unset=True) if isinstance(value, Model) else value
