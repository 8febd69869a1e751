"""Changes one value in JSON text, and keeps every other character."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

Step = str | int

_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"[\s,:]*")


@dataclass(frozen=True)
class Gap:
    """A text with one value left out."""

    before: str
    after: str

    def filled(self, value: float | str) -> str:
        return self.before + json.dumps(value, ensure_ascii=False) + self.after


class Member(NamedTuple):
    step: Step
    lead: str
    """The space before it."""
    opening: int
    """Where its key starts, or in a list its value."""
    start: int
    end: int


def gap_at(text: str, steps: Sequence[Step]) -> Gap:
    """A key that is missing or null is added, with any objects on the way to it. Lists must be there already."""
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    for depth, step in enumerate(steps):
        if text[start] not in "{[":
            return _nested(text[:start], steps[depth:], text[end:])
        members = members_at(text, start)
        if found := next((member for member in members if member.step == step), None):
            start, end = found.start, found.end
        else:
            at, lead = (members[-1].end, f",{members[-1].lead or ' '}") if members else (start + 1, "")
            return _nested(f"{text[:at]}{lead}{json.dumps(step)}: ", steps[depth + 1 :], text[at:])
    return Gap(text[:start], text[end:])


def with_value(text: str, steps: Sequence[Step], value: Any) -> str:
    return gap_at(text, steps).filled(value)


def _nested(before: str, keys: Sequence[Step], after: str) -> Gap:
    return Gap(before + "".join(f"{{{json.dumps(key)}: " for key in keys), "}" * len(keys) + after)


def members_at(text: str, opening: int) -> list[Member]:
    """Of the object or list that opens there."""
    members: list[Member] = []
    end = opening + 1
    while text[start := _next_token(text, end)] not in "]}":
        lead, step, first = text[end:start].rpartition(",")[2], len(members), start
        if text[opening] == "{":
            step, end = _DECODER.raw_decode(text, start)
            start = _next_token(text, end)
        _, end = _DECODER.raw_decode(text, start)
        members.append(Member(step, lead, first, start, end))
    return members


def _next_token(text: str, at: int) -> int:
    between = _BETWEEN.match(text, at)
    assert between
    return between.end()
