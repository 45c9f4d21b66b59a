"""The character file's JSON Schema. It describes files as we write them; we read more forms."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

from rules.engine.document import FORMAT, Milestone
from rules.files.character import PORTRAIT_CROPS, PROPOSED_KEYS
from rules.games import GAMES


class _AsWritten(GenerateJsonSchema):
    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        written = super().model_schema(schema)
        written.get("properties", {}).pop("id", None)
        if shorthand := getattr(schema["cls"], "shorthand", None):
            return {"anyOf": [written["properties"][shorthand], written]}
        return written

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        """Leave out a default that is an object, since it only repeats its members' defaults."""
        written = super().default_schema(schema)
        if isinstance(written.get("default"), dict):
            del written["default"]
        return written


def character_schema() -> dict[str, Any]:
    states = {slug: GAMES[slug].playbook.state_model for slug in GAMES}
    models: list[type[BaseModel]] = [
        Milestone,
        *states.values(),
        *(game.document_model for game in GAMES.values()),
    ]
    refs, shared = models_json_schema(
        [(model, "validation") for model in models], schema_generator=_AsWritten
    )
    variants = []
    for slug, game in GAMES.items():
        variants.append(refs[game.document_model, "validation"])
        document = shared["$defs"][variants[-1]["$ref"].rpartition("/")[2]]
        document["title"], document["required"] = game.title, ["format", "game"]
        proposed = {key: document["properties"][key] for key in PROPOSED_KEYS}
        document["properties"] |= {
            "proposal": {"type": "object", "properties": proposed, "additionalProperties": False},
            "$schema": {"type": "string"},
            "homebrew": {"type": "array", "items": _homebrew(game.homebrew_kinds)},
            "milestones": {"type": "array", "items": refs[Milestone, "validation"]},
            "play": refs[states[slug], "validation"],
            "portrait": {"type": "string", "pattern": "^data:image/(jpeg|png|webp);base64,"},
            "portrait_crop": {"enum": list(PORTRAIT_CROPS)},
        }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A ShadowFate character file, format {FORMAT}",
        "oneOf": variants,
        **shared,
    }


def _homebrew(kinds: tuple[str, ...]) -> dict[str, Any]:
    texts = {key: {"type": "string"} for key in ("slug", "name", "text")}
    return {
        "description": "A catalogue entry. Its other keys are those of its kind in the fixtures.",
        "type": "object",
        "required": ["kind", *texts],
        "properties": {"kind": {"enum": list(kinds)}, **texts},
    }
