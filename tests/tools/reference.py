"""Rewrites the reference in docs/tools.md from the declarations: python -m tests.tools.reference"""

import json
from pathlib import Path

from browser_core.tools.catalogue import TOOLS
from browser_core.tools.schemas import COMMON_ARGUMENTS, input_schema

MANUAL = Path(__file__).parents[2] / "docs" / "tools.md"
MARKER = "<!-- The rest is generated: python -m tests.tools.reference -->\n"
_EXPLAINED_ONCE = (*COMMON_ARGUMENTS, "maxChars", "cursor")


def current_manual():
    prose = MANUAL.read_text().partition(MARKER)[0]
    return prose + MARKER + "".join(map(_section, TOOLS.values()))


def _section(tool):
    schema = input_schema(tool.arguments)
    traits = {
        "Read-only.": tool.read_only,
        "Takes `maxChars` and `cursor`.": "cursor" in schema["properties"],
        "Returns no structured content.": tool.text_only,
    }
    description = tool.description.replace("<", "\\<")
    lines = ["", f"### `{tool.name}`", "", " ".join([description, *filter(traits.get, traits)])]
    rows = [
        f"| `{name}` | {_type(member)} | {_default(name, schema)} | {_meaning(member)} |"
        for name, member in schema["properties"].items()
        if name not in _EXPLAINED_ONCE
    ]
    if rows:
        lines += ["", "| Argument | Type | Default | Meaning |", "| --- | --- | --- | --- |", *rows]
    return "\n".join(lines) + "\n"


def _meaning(member):
    return member.get("description", "")


def _default(name, schema):
    if name in schema.get("required", ()):
        return "required"
    member = schema["properties"][name]
    default = member.get("default", False if member.get("type") == "boolean" else None)
    return "none" if default is None else f"`{json.dumps(default)}`"


def _type(schema):
    if "enum" in schema:
        return ", ".join(f"`{choice}`" for choice in schema["enum"])
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if "items" in schema:
        return f"list of {_type(schema['items'])}"
    if "properties" in schema:
        required = schema.get("required", ())
        members = [name + "?" * (name not in required) for name in schema["properties"]]
        return f"`{{{', '.join(members)}}}`"
    if isinstance(schema.get("additionalProperties"), dict):
        return f"names to {_type(schema['additionalProperties'])}"
    return schema["type"]


if __name__ == "__main__":
    MANUAL.write_text(current_manual())
