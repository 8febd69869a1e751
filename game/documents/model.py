"""The base of every model, and the plainest kinds of value."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Protocol, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    WrapValidator,
    create_model,
    model_validator,
)
from pydantic_core import PydanticUseDefault, core_schema

from game.documents.errors import printable

MAY_BE_THOUSANDS = "may be in the thousands"
"""Marks a number in which `1.000` could be meant either way."""
BULK = "bulk"
"""Marks a list that is so quick to read that its entries do not count towards a file's limit."""
LOOKS_ANYWHERE = (
    *("environment", "time_of_day", "fog_zones", "tree_mix", "dressing", "settlements", "landmarks", "group"),
    *("facing", "menu_order", "commander_voices", "pose", "voice_cue", "exact_height", "raise"),
)
"""As `Model.LOOKS`, in any object."""


class Words(Protocol):
    def read(self, raw: object) -> str: ...

    def warning(self, word: str) -> str | None: ...


@dataclass(frozen=True)
class Reading:
    """What validation needs to know beside the document."""

    strict: bool = True
    """False for the copy inside a save or a replay, which must open whatever an earlier release let through."""

    def keyword(self, term: str) -> Words | None:
        """The words that a `Term` may be."""
        return None


def is_strict(info: ValidationInfo) -> bool:
    return bool(info.context and info.context.strict)


class Model(BaseModel):
    LOOKS: ClassVar[tuple[str, ...]] = ()
    """Standard of Iron's keys for looks and notes. They are passed over in silence; any other unknown key is named."""
    NOT_MODELLED: ClassVar[tuple[str, ...]] = ()
    """Its keys that affect play there, and not here."""

    model_config = ConfigDict(
        frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True, validate_default=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _tidied(cls, raw: Any) -> Any:
        """A null key is a missing one, and all text is safe to print."""
        if not isinstance(raw, dict):
            return raw
        known = cls.model_fields
        return {
            key: printable(value) if isinstance(value, str) else value
            for key, value in raw.items()
            if value is not None and key in known
        }

    def unread_keys(self) -> dict[str, str]:
        """The known keys that have no effect, given the others; each with the reason."""
        return {}


M = TypeVar("M", bound=Model)


def with_key(name: str, annotation: Any, default: Any) -> Callable[[type[M]], type[M]]:
    """Adds a key that Python does not allow as a name, such as `if`."""

    def extend(model: type[M]) -> type[M]:
        key: dict[str, Any] = {name: (annotation, default)}
        return create_model(model.__name__, __base__=model, __doc__=model.__doc__, __module__=model.__module__, **key)

    return extend


def word_of(raw: object) -> str | None:
    """What a keyword is compared by. A list or an object is no word."""
    return str(raw).strip().lower() if isinstance(raw, str | int | float) else None


@lru_cache(1024)
def snake_case(key: str) -> str:
    """Of a key in camelCase. Any other stays as it is."""
    return re.sub("(?<=[a-z0-9])[A-Z]", r"_\g<0>", key).lower() if key[:1].islower() and len(key) < 60 else key


@dataclass(frozen=True)
class Held:
    """A number beyond these bounds is read as the nearer one, with a warning."""

    least: float
    most: float

    def read(self, number: float) -> float:
        return min(max(number, self.least), self.most)

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(self.read, handler(source))

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        return handler(schema) | {"minimum": self.least, "maximum": self.most}


def _default_if_stored(raw: Any, read: Any, info: ValidationInfo) -> Any:
    try:
        return read(raw)
    except ValidationError:
        if is_strict(info):
            raise
        raise PydanticUseDefault from None


LATER = WrapValidator(_default_if_stored)
"""For a key that 1.0 passed over unread, so that the copy inside one of its saves may have a faulty one."""


class Essential(AfterValidator):
    """By which a form knows that a key's default will not do."""


def essential(advice: str, is_given: Callable[[Any], object] = bool) -> AfterValidator:
    """For a value without which a match would be played wrongly."""

    def check(value: Any, info: ValidationInfo) -> Any:
        if is_strict(info) and not is_given(value):
            raise ValueError(advice)
        return value

    return Essential(check)


def _one_or_many(raw: Any) -> Any:
    return [raw] if isinstance(raw, str | dict) else raw


def _trimmed(raw: Any) -> Any:
    return raw.strip() if isinstance(raw, str) else raw


Flag = Annotated[bool, BeforeValidator(_trimmed)]
Name = Annotated[str, BeforeValidator(_trimmed)]
Word = Annotated[str, AfterValidator(word_of)]
"""Any word at all, in any case."""
ONE_OR_MANY = BeforeValidator(_one_or_many)
