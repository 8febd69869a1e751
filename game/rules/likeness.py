"""Merging documents of rules, and following each type's `like`."""

from typing import Any

from game.documents.model import word_of
from game.documents.reading import Document
from game.phrases import name_from_id

SECTIONS = ("troops", "buildings", "nations")
_NEVER_LENT = ("name", "short_name", "aliases", "colours", "stands_for", "replaces")


def merged(base: Any, changes: Any) -> Any:
    """Objects merge key by key, and anything else replaces. A null key is a missing one."""
    if not isinstance(changes, dict):
        return changes
    base = base if isinstance(base, dict) else {}
    return base | {key: merged(base.get(key), value) for key, value in changes.items() if value is not None}


def lineage_of(rows: Document, name: str) -> tuple[str, ...]:
    """It stops short at a type that is unknown, or that has come before."""
    lineage = [name]
    while isinstance(row := rows[lineage[-1]], dict) and (like := word_of(row.get("like"))) in rows.keys() - lineage:
        lineage.append(str(like))
    return tuple(lineage)


def with_likeness(document: Document) -> Document:
    """Each type with all that it is lent."""

    def whole(rows: Document, name: str) -> Any:
        row: Any = {"name": name_from_id(name)}
        for other in lineage_of(rows, name)[:0:-1]:
            lent = rows[other] if isinstance(rows[other], dict) else {}
            row = merged(row, {key: value for key, value in lent.items() if key not in _NEVER_LENT})
        return merged(row, rows[name])

    tables = {section: document[section] for section in SECTIONS if isinstance(document[section], dict)}
    return document | {section: {name: whole(rows, name) for name in rows} for section, rows in tables.items()}
