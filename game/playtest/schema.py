"""JSON Schemas, so that an editor can complete and check content."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from game.content.campaigns import CampaignFile
from game.content.maps import MapFile
from game.content.missions import MissionFile
from game.content.vocabulary import vocabulary
from game.documents.model import Model
from game.rules.ruleset import Rules, bundled_rules

MODELS: dict[str, type[Model]] = {"map": MapFile, "mission": MissionFile, "campaign": CampaignFile, "rules": Rules}


class _AsFilesAreRead(GenerateJsonSchema):
    """An optional key may be null. Defaults that are whole objects only clutter an editor's hints."""

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        inner, default = self.generate_inner(schema["schema"]), schema.get("default")
        choices = [choice for choice in inner.get("anyOf", [inner]) if choice != {"type": "null"}]
        shown = {"default": default} if isinstance(default, str | int | float) and default != "" else {}
        return {"anyOf": [*choices, {"type": "null"}], **shown}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schema_of(kind: str) -> dict[str, Any]:
    """For a `map`, a `mission`, a `campaign` or `rules`."""
    schema = MODELS[kind].model_json_schema(schema_generator=_AsFilesAreRead)
    if kind == "rules":
        _as_changes(schema)
    elif "rules" in schema["properties"]:
        rules = schema_of("rules")
        schema["$defs"] |= rules["$defs"]
        schema["properties"]["rules"] = {key: rules[key] for key in ("description", "properties")}
    return {"$schema": GenerateJsonSchema.schema_dialect, **_with_terms(schema)}


def _as_changes(schema: dict[str, Any]) -> None:
    """Any key may be left out, and each field's range is given in words beside its unit."""
    for model in (schema, *schema["$defs"].values()):
        model.pop("required", None)
        for field in model["properties"].values():
            bounds = field.get("anyOf", [field])[0]
            if "range" not in field:
                field["range"] = f"{bounds['minimum']:,} to {bounds['maximum']:,}"


def _with_terms(part: Any) -> Any:
    """The bundled ids are offered, but a file's own rules may add others."""
    if isinstance(part, list):
        return [*map(_with_terms, part)]
    if not isinstance(part, dict):
        return part
    resolved = {key: _with_terms(value) for key, value in part.items() if key != "term"}
    words = vocabulary(bundled_rules())[part["term"]].canonical if "term" in part else None
    return resolved | {"anyOf": [{"enum": [*words]}, {"type": "string"}]} if words else resolved


def all_schemas() -> dict[str, Any]:
    return {kind: schema_of(kind) for kind in MODELS}
