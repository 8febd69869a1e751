"""JSON Schemas, so that an editor can complete and check content."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from game.content.campaigns import CampaignFile
from game.content.fields import Model
from game.content.maps import MapFile
from game.content.missions import MissionFile

MODELS: dict[str, type[Model]] = {"map": MapFile, "mission": MissionFile, "campaign": CampaignFile}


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
    """For a `map`, a `mission` or a `campaign`."""
    schema = MODELS[kind].model_json_schema(schema_generator=_AsFilesAreRead)
    return {"$schema": GenerateJsonSchema.schema_dialect, **schema}


def all_schemas() -> dict[str, Any]:
    return {kind: schema_of(kind) for kind in MODELS}
