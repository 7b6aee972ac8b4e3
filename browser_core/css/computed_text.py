"""Computed values, written back as CSS."""

from browser_core.css.cascade.style import Style
from browser_core.css.syntax.tokens import serialize_number
from browser_core.css.values.computed import Multiplier, Percentage
from browser_core.css.values.computing import serialize_length
from browser_core.css.values.grammar import serialize_family
from browser_core.css.values.properties import LONGHANDS

_UNITLESS = frozenset({"alpha", "font_weight", "integer", "number", "zoom"})


def computed_text(style: Style, name: str) -> str:
    """Of a longhand or a custom property."""
    if name.startswith("--"):
        return style.variable(name) or ""
    value, computer = style[name], LONGHANDS[name].computer
    if isinstance(value, str):
        return value
    if computer in _UNITLESS:
        return str(value) if isinstance(value, int) else serialize_number(value)
    if isinstance(value, Multiplier):
        return serialize_number(value.factor)
    if isinstance(value, (float, Percentage)):
        return serialize_length(value)
    if name == "font-family":
        return ", ".join(map(serialize_family, value))
    if name == "border-spacing":
        return " ".join(map(serialize_length, value[: 1 + (value[0] != value[1])]))
    if computer == "origin":
        return " ".join(map(serialize_length, value))
    text = style.specified(name)
    return text.removesuffix(" 0px") if name == "translate" else text
