"""Reads a key in camelCase as its snake_case form. Names that an author chose, such as a troop's id, are left alone."""

from typing import Any

from game.documents.keywords import OneOf
from game.documents.model import Model, snake_case
from game.documents.survey import Reader, fields_of


def respelled(reader: Reader | None, raw: Any) -> Any:
    """`raw` with the keys of the model that reads it. Of two spellings that disagree, the second stays, to be named."""
    if isinstance(raw, list):
        return [respelled(reader, item) if isinstance(item, dict) else item for item in raw]
    model = reader.model_for(raw) if isinstance(reader, OneOf) else reader
    if not (isinstance(raw, dict) and isinstance(model, type) and issubclass(model, Model)):
        return raw
    fields, found = fields_of(model), dict(raw)
    for key in [key for key in raw if key not in fields]:
        if (proper := snake_case(key)) in fields and found.get(proper) in (None, raw[key]):
            found[proper] = found.pop(key)
    for key, value in found.items():
        if isinstance(value, dict | list) and (field := fields.get(key)) and field.reader:
            if field.by_name and isinstance(value, dict):
                found[key] = {name: respelled(field.reader, row) for name, row in value.items()}
            else:
                found[key] = respelled(field.reader, value)
    return found
