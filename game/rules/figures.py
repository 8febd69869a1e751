"""Declares a field of the rules with its unit, its range and its description, which the schema shows."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from pydantic import AfterValidator, Field
from pydantic_core import PydanticUndefined

MOST = 1_000_000

READ_ONLY = AfterValidator(lambda table: MappingProxyType(dict(table)))
"""For a field that is a table, which a frozen model would otherwise leave open to change."""


def figure(unit: str, least: float, most: float, description: str, default: Any = PydanticUndefined) -> Any:
    return Field(default, ge=least, le=most, description=description, json_schema_extra={"unit": unit})


def fact(unit: str, values: str, description: str, default: Any = PydanticUndefined, **limits: Any) -> Any:
    """For what is not a number. `values` is its range, in words."""
    extra: Mapping[str, Any] = {"unit": unit, "range": values}
    return Field(default, description=description, json_schema_extra=dict(extra), **limits)


def trait(description: str) -> Any:
    return fact("flag", "true or false", description, False)


def tiles(description: str, most: float = 200, least: float = 0, default: Any = PydanticUndefined) -> Any:
    return figure("tiles", least, most, description, default)


def seconds(description: str, least: float = 0, default: Any = PydanticUndefined) -> Any:
    return figure("seconds", least, 36_000, description, default)


def times(description: str, least: float = 0, most: float = 100, default: Any = PydanticUndefined) -> Any:
    return figure("multiplier", least, most, description, default)


def share(description: str, least: float = 0) -> Any:
    return figure("share", least, 1, description)
