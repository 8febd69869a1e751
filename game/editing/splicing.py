"""Writes an edited document into the text that it was read from. Whatever has not changed keeps every character."""

import json
import re
from collections import defaultdict
from itertools import pairwise
from typing import Any

from game.documents.json_text import Member, members_at
from game.documents.reading import Document
from game.editing.patches import drops_repeats, original_of, same

LONGEST_LINE = 120


def spliced(text: str, first: Document, edited: Document) -> str:
    """`first` is what `text` parses to."""
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    return text[:start] + _Splicer(text).value(start, end, first, edited, "") + text[end:]


def written_afresh(document: Document) -> str:
    return _Splicer('{\n  "": {"": 0}\n}').fresh(document, "") + "\n"


class _Splicer:
    """An `indent` is that of the line on which a value starts, or None within a container that keeps to one line."""

    def __init__(self, text: str) -> None:
        self._text = text
        line = re.search(r"(\r\n|\n|\r)([ \t]*)(?=\")", text)
        self._newline, self._step = line.groups() if line else ("\n", "  ")
        colon = re.match(r'\s*\{\s*"[^"]*"([ \t]*:[ \t]*)', text)
        self._colon = colon[1] if colon else ": "
        self._comma = ", " if self._colon.endswith(" ") else ","
        self._packs = bool(re.search(r'[:\[,]\s*(\{ *"|\[ *[-\d])', text)) or not re.search(r":\s*[{\[]", text)
        """Whether small things are written on one line."""

    def value(self, start: int, end: int, old: Any, new: Any, indent: str | None) -> str:
        if same(old, new):
            return self._text[start:end]
        if old and new and any(isinstance(old, kind) and isinstance(new, kind) for kind in (dict, list)):
            return self._container(start, end, old, new)
        return self.fresh(new, indent)

    def fresh(self, value: Any, indent: str | None) -> str:
        line = json.dumps(value, ensure_ascii=False, separators=(self._comma, self._colon))
        if indent is None or not value or not isinstance(value, dict | list):
            return line
        outermost = len(indent) <= len(self._step)
        is_a_table = outermost and isinstance(value, list) and isinstance(value[0], dict)
        if self._packs and indent and len(indent + line) <= LONGEST_LINE and not is_a_table:
            return line
        inner = indent + self._step
        members = [self._member(step, each, inner) for step, each in _items(value)]
        lead = self._newline + inner
        return f"{line[0]}{lead}{f',{lead}'.join(members)}{self._newline}{indent}{line[-1]}"

    def _member(self, step: Any, value: Any, indent: str | None) -> str:
        key = json.dumps(step, ensure_ascii=False) + self._colon if isinstance(step, str) else ""
        return key + self.fresh(value, indent)

    def _container(self, start: int, end: int, old: Any, new: Any) -> str:
        text, members = self._text, members_at(self._text, start)
        head = text[start + 1 : members[0].opening]
        gaps = {after: text[before.end : after.opening] for before, after in pairwise(members)}
        usual_gap = gaps.get(members[-1]) or ("," + head if _indent_after(head) is not None else self._comma)
        last = {member.step: member for member in members}
        parts: list[str] = []
        for member, step in _paired(members, old, new):
            gap = (gaps.get(member, usual_gap) if member else usual_gap) if parts else head
            if member is None:
                written = self._member(step, new[step], _indent_after(gap))
            elif last[member.step] is not member:  # an earlier copy of a duplicate key
                written = text[member.opening : member.end]
            else:
                value = self.value(member.start, member.end, old[member.step], new[step], _indent_after(gap))
                written = text[member.opening : member.start] + value
            parts += [gap, written]
        return text[start] + "".join(parts) + text[members[-1].end : end]


def _items(value: Any) -> Any:
    return value.items() if isinstance(value, dict) else enumerate(value)


def _indent_after(gap: str) -> str | None:
    found = re.search(r"[\r\n]([ \t]*)[^\r\n]*\Z", gap)
    return found[1] if found else None


def _paired(members: list[Member], old: Any, new: Any) -> list[tuple[Member | None, Any]]:
    """In the order to be written, each step of `new`, with the member that holds its text if there is one."""
    if isinstance(new, dict):
        kept = {member.step: member for member in members}.values() if drops_repeats(new) else members
        return [(member, member.step) for member in kept if member.step in new] + [
            (None, key) for key in new if key not in old
        ]

    def identity(entry: Any) -> object:
        return id(original_of(entry)) if isinstance(entry, dict | list) else (entry,)

    places = defaultdict(list)
    for index in reversed(range(len(old))):
        places[identity(old[index])].append(index)
    in_step = len(old) == len(new) and not any(isinstance(entry, dict | list) for entry in new)
    found = [None if in_step or not (free := places[identity(entry)]) else free.pop() for entry in new]
    taken = set(found)
    # An entry that was replaced outright takes the place of the one that stood there.
    found = [at if index is None and at < len(old) and at not in taken else index for at, index in enumerate(found)]
    return [(None if index is None else members[index], at) for at, index in enumerate(found)]
