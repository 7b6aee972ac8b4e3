"""Input schemas that spend few tokens: pydantic's, without what tells a model nothing."""

from typing import Any

from browser_core.tools.declaration import Arguments

COMMON_ARGUMENTS = tuple(field.alias for field in Arguments.model_fields.values())

# A refusal names a bound when it is broken, which is rare.
_BOUNDS = [
    side + kind for side in ("min", "max") for kind in ("imum", "Items", "Length", "Properties")
]
_UNSPOKEN = {"title", "$defs", "pattern", *_BOUNDS}


def input_schema(model: type[Arguments]) -> dict[str, Any]:
    full = model.model_json_schema()
    schema = _trim(full, full.get("$defs", {}))
    properties = schema["properties"]
    for name in COMMON_ARGUMENTS:
        common = properties.pop(name)
        properties[name] = {key: common[key] for key in ("type", "items") if key in common}
    return schema | {"additionalProperties": False}


def _trim(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    schema = dict(schema)
    if choices := schema.pop("anyOf", None):
        choices = [_trim(choice, definitions) for choice in choices if choice != {"type": "null"}]
        schema |= choices[0] if len(choices) == 1 else {"anyOf": choices}
    if reference := schema.pop("$ref", None):
        schema |= definitions[reference.rpartition("/")[2]]
    if "properties" in schema:
        schema.pop("description", None)  # A model's docstring is for programmers.
        schema["properties"] = {
            name: _trim(member, definitions) for name, member in schema["properties"].items()
        }
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            schema[key] = _trim(schema[key], definitions)
    return {
        key: value
        for key, value in schema.items()
        if key not in _UNSPOKEN and not _goes_without_saying(key, value)
    }


def _goes_without_saying(key: str, value: object) -> bool:
    if key == "default":
        return value is None or value is False or value == ""
    return key == "additionalProperties" and isinstance(value, bool)
