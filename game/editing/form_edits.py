"""What a form shows for a key, and what setting one does."""

import json
import re
from dataclasses import replace
from functools import lru_cache
from math import isfinite
from typing import Any

from game.documents.keywords import OneOf
from game.documents.reading import Document
from game.editing.chart import Chart
from game.editing.choices import choices_for
from game.editing.forms import Key, Kind, kind_at
from game.editing.naming import renamed
from game.editing.patches import tidy, value_at
from game.editing.starters import Setting, starter, with_type
from game.editing.work import Address, Work
from game.rules.likeness import with_likeness
from game.rules.ruleset import Ruleset


def is_a_rule(address: Address) -> bool:
    return address.path[:1] == ("rules",)


def shown_at(chart: Chart, address: Address) -> Any:
    """What is written there. For a rule that is not, what the game has."""
    written = chart.work.at(address)
    return value_at(_whole(chart.rules), address.path[1:]) if written is None and is_a_rule(address) else written


def names_in(chart: Chart, address: Address) -> list[str]:
    """Of a table: those written first."""
    tables = chart.work.at(address), value_at(_whole(chart.rules), address.path[1:]) if is_a_rule(address) else None
    return list(dict.fromkeys(name for table in tables if isinstance(table, dict) for name in table))


def with_setting(setting: Setting, work: Work, address: Address, value: Any) -> Work:
    """None takes the key out, so that its default applies."""
    work = with_lists_written(setting.chart, work, address.parent)
    if value is None:
        return _pruned(work.remove(address), address.parent)
    if address.path[-1] == "type" and isinstance(kind_at(work, address.parent).reader, OneOf):
        return with_type(replace(setting, chart=Chart(work, setting.chart.rules, setting.chart)), address.parent, value)
    if address.path[-1] == "id" and isinstance(value, str):
        return renamed(work, address.parent, value)
    return work.put(address, value)


def free_names(chart: Chart, address: Address) -> list[str]:
    """For a table whose names are a set of words, those that it does not have yet."""
    kind, taken = kind_at(chart.work, address).names, names_in(chart, address)
    choices = kind and choices_for(chart, Key("", kind))
    return [choice.value for choice in choices or () if choice.value not in taken]


def with_new_name(setting: Setting, address: Address, name: str) -> Work:
    """A new row of the rules starts as one like the first."""
    chart, inner, names = setting.chart, kind_at(setting.work, address).inner, names_in(setting.chart, address)
    if name in names or inner is None:
        return chart.work
    if not (is_a_rule(address) and names):
        return chart.work.put(address.to(name), starter(setting, Key("", inner)))
    like = {"like": names[0]} if "like" in inner.keys(None) else shown_at(chart, address.to(names[0]))
    return chart.work.put(address.to(name), like)


def with_order(work: Work, troops: list[Address], behavior: str | None) -> Work:
    """A standing order, without the keys of any other, and without any earlier patrol."""
    for troop in troops:
        work = work.put(troop.to("behavior"), behavior) if behavior else work.remove(troop.to("behavior"))
        work = work.remove(troop.to("patrol_waypoints"))
        work = work if behavior == "guard" else work.remove(troop.to("guard_radius"))
    return work


def with_lists_written(chart: Chart, work: Work, address: Address) -> Work:
    """A list in the rules replaces the game's whole, so all of it must be written before a part is changed."""
    for holder in reversed(address.outwards):
        if work.at(holder) is None and isinstance(inherited := shown_at(chart, holder), list):
            work = work.put(holder, inherited)
    return work


def as_typed(kind: Kind, value: Any) -> str:
    if value is None or (isinstance(value, str) and kind.shape != "json"):
        return value or ""
    if type(value) is float and isfinite(value):
        return str(tidy(value))
    return json.dumps(value, ensure_ascii=False)


def from_typed(key: Key, text: str) -> Any:
    """None for nothing. Raises `ValueError` with a sentence for the designer."""
    kind, plain = key.kind, text.strip().replace("−", "-")
    if not plain or kind.shape == "text":
        return text if plain else None
    if kind.shape != "number":
        try:
            return json.loads(plain, parse_constant=int)
        except (ValueError, RecursionError):
            raise ValueError('That is not JSON. Write it like [0.3, 0.5, 0.2], or "some words".') from None
    if kind.is_time and (clock := re.fullmatch(r"(\d{1,6}):([0-5]\d)", plain)):
        return 60 * int(clock[1]) + int(clock[2])
    if not re.fullmatch(r"[+-]?(\d{1,15}[.,]?|\d{0,15}\.\d+|\d{1,15},\d{1,2})", plain):
        raise ValueError(f"“{plain[:40]}” is not a number. Write it like 12 or 1.5, with no separator of thousands.")
    number = tidy(float(plain.replace(",", ".")))
    if kind.whole and (number != int(number) or re.search(r"\.\d{3}$", plain)):
        raise ValueError("It must be a whole number, with no separator of thousands.")
    if not kind.least <= number <= kind.most:
        bound = f"at least {kind.least:,.10g}" if number < kind.least else f"at most {kind.most:,.10g}"
        raise ValueError(f"It must be {bound}.")
    return number


def stepped(kind: Kind, number: float, steps: int) -> float:
    """By as much as suits its size."""
    size = abs(number + steps * 1e-9)
    step = (
        50
        if size >= 200
        else 5
        if size >= 40 or kind.is_time
        else 1
        if kind.whole or kind.is_length or size >= 4
        else 0.25
    )
    return tidy(
        min(
            max(number + steps * min(step, (kind.most - kind.least) / (1 if kind.whole else 10)), kind.least), kind.most
        )
    )


def _pruned(work: Work, address: Address) -> Work:
    """Without the lists, and the objects in the rules, that a removal has left empty."""
    while address.path and isinstance(address.path[-1], str):
        if work.at(address) != ({} if is_a_rule(address) else []):
            break
        work, address = work.remove(address), address.parent
    return work


@lru_cache(2)
def _whole(rules: Ruleset) -> Document:
    return with_likeness(json.loads(rules.text))
