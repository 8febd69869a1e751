"""Values that are one of a set of words, and objects whose `type` picks their model."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any

from pydantic import ValidationInfo, create_model
from pydantic_core import core_schema

from game.documents.errors import nearest_spelling, quoted
from game.documents.model import Model, is_strict, word_of


class UnknownWord(ValueError):
    """Finding the nearest spelling is slow, so it waits until the fault is known to be among those shown."""

    def __init__(self, keyword: "Keyword") -> None:
        self.keyword = keyword


class Keyword:
    """One of a set of words, in any case. Each entry is `canonical/alias/…`.

    An unknown word is an error, unless `instead` says what is done about it: then it is a warning,
    and the word is read as `fallback`. Words in `unsupported` are warnings and are read as "".
    A word with one of the `caveats` is read as usual, with that warning.
    """

    def __init__(
        self,
        what: str,
        entries: Iterable[str],
        instead: str = "",
        fallback: str = "",
        unsupported: Iterable[str] = (),
        caveats: Mapping[str, str] | None = None,
    ) -> None:
        self.caveats = caveats or {}
        self.what, self.instead, self.fallback, self.unsupported = what, instead, fallback, tuple(unsupported)
        self.canonical = {word: entry.split("/")[0] for entry in entries for word in entry.split("/")}

    def read(self, raw: object) -> str:
        word = word_of(raw)
        if word is None:
            raise ValueError(f"should be one word, the {self.what}, but is {quoted(raw)}")
        if word in self.canonical:
            return self.canonical[word]
        if word in self.unsupported or self.instead:
            return self.fallback
        raise UnknownWord(self)

    def warning(self, word: str) -> str | None:
        if word in self.unsupported:
            return f"{quoted(word)} is not supported; it is left out"
        if self.instead and word not in self.canonical:
            return f"{self.unknown(word)} {self.instead}"
        caveat = self.caveats.get(known := self.canonical.get(word, ""))
        return caveat and f"{known} {caveat}"

    def unknown(self, raw: object) -> str:
        nearest = nearest_spelling(str(raw), filter(None, self.canonical))
        return f"unknown {self.what} {quoted(raw)} (nearest: {nearest!r})."

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_before_validator_function(self.read, core_schema.str_schema())

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        words = {"enum": [*self.canonical, *self.unsupported]}
        return {"anyOf": [words, {"type": "string"}]} if self.instead else words


class Term:
    """A keyword whose words depend on the `Reading`, as a troop's id does on the rules. Code is taken at its word."""

    def __init__(self, name: str) -> None:
        self.name = name

    def read(self, raw: object, info: ValidationInfo) -> object:
        keyword = info.context and info.context.keyword(self.name)
        return keyword.read(raw) if keyword else raw

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.with_info_before_validator_function(self.read, core_schema.str_schema())

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        return {"type": "string", "term": self.name}


class OneOf:
    """A tagged union: the object's `type` picks its model. `otherwise` takes a type that has none.

    An object with no `type` is of the `usual` one, if there is such.
    """

    def __init__(
        self, keyword: Keyword, models: Mapping[str, type[Model]], otherwise: type[Model] | None = None, usual: str = ""
    ) -> None:
        self.keyword, self.models, self.otherwise, self.usual = keyword, models, otherwise, usual

    def type_of(self, raw: Any) -> str:
        written = raw.get("type") if isinstance(raw, dict) else None
        return self.usual if written is None else word_of(written) or ""

    def model_for(self, raw: Any) -> type[Model] | None:
        return self.models.get(self.keyword.canonical.get(self.type_of(raw), ""), self.otherwise)

    def read(self, raw: Any, info: ValidationInfo) -> Model:
        if not isinstance(raw, dict):
            raise ValueError(f"should be an object, {{…}}, but is {quoted(raw)}")
        if (model := self.model_for(raw)) is None:
            if raw.get("type") is None and not is_strict(info):
                return next(iter(self.models.values())).model_validate(raw | {"type": next(iter(self.models))})
            self._tag.model_validate(raw)  # which raises, naming the key
        assert model
        word = self.type_of(raw)
        return model.model_validate(raw | {"type": self.keyword.canonical.get(word, word)}, context=info.context)

    @cached_property
    def _tag(self) -> type[Model]:
        return create_model("Tag", __base__=Model, type=(Annotated[str, self.keyword], ...))

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.with_info_plain_validator_function(self.read)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        def shown(model: type[Model]) -> dict[str, Any]:
            model.model_rebuild()
            return handler(model.__pydantic_core_schema__)

        tagged = [
            {
                "allOf": [shown(model)],
                "properties": {"type": {"const": tag}},
                "required": ["type"] * (tag != self.usual),
            }
            for tag, model in self.models.items()
        ]
        return {"anyOf": tagged + ([shown(self.otherwise)] if self.otherwise else [])}
