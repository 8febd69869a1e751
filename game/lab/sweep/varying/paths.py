"""Follows a path such as `ai_setups[0].waves[1].strength` through a loaded scenario, which knows every default."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from math import inf
from typing import Any

from game.content.fields import Point
from game.content.maps import MapFile
from game.content.missions import MissionFile
from game.content.scenario import Scenario
from game.documents.errors import json_path, quoted, refusal
from game.documents.json_text import Step
from game.documents.model import Model, snake_case
from game.documents.survey import fields_of
from game.rules.ruleset import Rules, Ruleset
from game.rules.types import Known, Row

RULES, MAP = "rules", "map"
LONGEST_PATH = 300
MOST_COMPARED = 3000

_SHAPE = re.compile(r"(\.[^.\[\]]+|\[ *\d+ *\])+")


@dataclass(frozen=True)
class Number:
    steps: tuple[Step, ...]
    """As the models spell them. Those of a mission's map start with `map`."""
    holders: tuple[Any, ...]
    """What each step is taken from."""
    value: float | None
    """As loaded, and so in tiles. None for one that has no default."""
    whole: bool
    least: float = -inf
    most: float = inf


def find_number(scenario: Scenario, path: str) -> Number:
    """Raises `ContentError`, naming the nearest path, if this one leads to no number."""
    dotted = "." + path.strip().removeprefix("$").lstrip(".")
    if len(path) > LONGEST_PATH or not _SHAPE.fullmatch(dotted):
        raise refusal(
            scenario.sources[0].path, f"{quoted(path)} is no path; write one like ai_setups[0].waves[1].strength"
        )
    words = [word.strip() for word in re.findall(r"[^.\[\]]+", dotted)]
    steps: list[Step] = [int(word) if word.isdecimal() else word for word in words]
    if scenario.mission and folded(steps[0]) in MapFile.model_fields.keys() - MissionFile.model_fields.keys():
        steps.insert(0, MAP)
    taken: list[Step] = []
    holders: list[Any] = [scenario]
    cause = "is not a number"
    for step in steps:
        inner = _inside(holders[-1])
        if isinstance(holders[-1], Point) and step in (0, 1):
            step = "xz"[int(step)]
        if (key := matching_key(step, inner, scenario.rules)) is None:
            cause = "is not a number that Muster reads"
            if isinstance(holders[-1], tuple) and isinstance(step, int):
                cause = f"is not there: {json_path(taken)} has {len(inner)}, counted from 0"
            break
        taken.append(key)
        holders.append(inner[key])
    else:
        if number := _as_number(taken, holders):
            return number
    nearest = _nearest(scenario, steps, taken, holders)
    raise refusal(scenario.sources[0].path, f"{path.strip()} {cause}; did you mean {nearest}?")


def folded(key: Step) -> Step:
    return snake_case(key.strip()).lower() if isinstance(key, str) else key


def matching_key(wanted: Step, keys: Mapping[Any, Any], rules: Ruleset) -> Step | None:
    """The key that spells `wanted`: in camelCase, in capitals, or as another name of the same type."""
    if keys.get(wanted) is not None:
        return wanted
    names = {folded(wanted)}
    tables: tuple[Mapping[str, Row], ...] = (rules.troops, rules.buildings, rules.nations)
    for spellings in ({name, *kind.aliases} for table in tables for name, kind in table.items()):
        if folded(wanted) in spellings:
            names.update(spellings)
    found = [key for key in keys if folded(key) in names]
    return min(found, key=lambda key: (keys[key] is None, folded(key) != folded(wanted)), default=None)


def _inside(holder: Any) -> Mapping[Any, Any]:
    if isinstance(holder, Scenario):
        own = {**_inside(holder.mission), MAP: holder.map} if holder.mission else _inside(holder.map)
        return {**own, RULES: holder.rules}
    if isinstance(holder, Ruleset):
        return {key: getattr(holder, key) for key in Rules.model_fields}
    if isinstance(holder, Model):
        learnt = Known.model_fields if isinstance(holder, Known) else {}
        return {key: getattr(holder, key) for key in type(holder).model_fields if key not in learnt}
    return holder if isinstance(holder, Mapping) else dict(enumerate(holder)) if isinstance(holder, tuple) else {}


def _as_number(steps: Sequence[Step], holders: Sequence[Any]) -> Number | None:
    holder, value = holders[-2:]
    if isinstance(holder, Scenario):
        holder = holder.mission or holder.map
    field = fields_of(type(holder)).get(str(steps[-1])) if isinstance(holder, Model) else None
    if type(value) not in (int, float) and not (value is None and field and field.number):
        return None
    if not field:
        return Number(tuple(steps), tuple(holders[:-1]), value, isinstance(value, int))
    limits = type(holder).model_fields[str(steps[-1])].metadata
    least = max((limit.ge for limit in limits if hasattr(limit, "ge")), default=-inf)
    most = min((limit.le for limit in limits if hasattr(limit, "le")), default=inf)
    if field.held:
        least, most = field.held.least, field.held.most
    return Number(tuple(steps), tuple(holders[:-1]), value, field.whole, least, most)


def _numbers_under(steps: list[Step], holders: list[Any]) -> Iterator[tuple[Step, ...]]:
    """Shallow ones first, so that a long list cannot crowd out its neighbours."""
    waiting = [(steps, holders)]
    for steps, holders in waiting:
        if steps and _as_number(steps, holders):
            yield tuple(steps)
        for key, inner in _inside(holders[-1]).items():
            if len(waiting) < 10 * MOST_COMPARED:
                waiting.append(([*steps, key], [*holders, inner]))


def _nearest(scenario: Scenario, wanted: list[Step], taken: list[Step], holders: list[Any]) -> str:
    """Among the numbers under the part of the path that was right, and those of the same name anywhere."""
    near: list[tuple[Step, ...]] = []
    while not near:
        near = list(_numbers_under(taken, holders))
        taken, holders = taken[:-1], holders[:-1]
    namesakes = [steps for steps in _numbers_under([], [scenario]) if steps[-1] == folded(wanted[-1])]
    matcher = SequenceMatcher(b=json_path(map(folded, wanted)))

    def likeness(steps: tuple[Step, ...]) -> float:
        matcher.set_seq1(json_path(steps))
        return matcher.ratio() + 0.2 * (steps[-1] == folded(wanted[-1]))

    return json_path(max(namesakes[:MOST_COMPARED] + near[:MOST_COMPARED], key=likeness))
