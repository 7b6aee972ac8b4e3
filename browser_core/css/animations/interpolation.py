"""Combining computed values, as text: https://drafts.csswg.org/css-values-4/#combining-values"""

import re
from collections.abc import Sequence

from browser_core import work
from browser_core.css.syntax.tokens import Token, serialize_number, serialize_string, split
from browser_core.css.values import calc
from browser_core.css.values.computing import tokens_of
from browser_core.css.values.grammar import join
from browser_core.css.values.properties import LONGHANDS

_COMMAND = re.compile(r"[A-DF-Za-df-z]")
_HIDING = {"visibility": "hidden", "content-visibility": "hidden", "display": "none"}
_FUNCTION_LISTS = ("transform", "filter", "backdrop-filter")
_NEUTRAL_AT_ONE = ("scale", "brightness", "contrast", "opacity", "saturate")
_IDENTITIES = {
    "matrix": "matrix(1, 0, 0, 1, 0, 0)",
    "matrix3d": "matrix3d(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)",
    "drop-shadow": "drop-shadow(rgba(0, 0, 0, 0) 0px 0px 0px)",
}
_DISCRETE_COMPUTERS = ("font_family", "grid_areas", "grid_line")


class _Mismatch(Exception):
    pass


def interpolate(name: str, start: str, end: str, progress: float) -> str | None:
    """None if there is nothing between the two."""
    if name in _HIDING:
        if _HIDING[name] not in (start, end):
            return None
        shown = end if start == _HIDING[name] else start
        return start if progress <= 0 else end if progress >= 1 else shown
    if name == "transform" and _names(start) != _names(end) and "none" not in (start, end):
        # In place of decomposing matrices, one list fades out as the other fades in.
        halves = (
            interpolate(name, start, "none", progress),
            interpolate(name, "none", end, progress),
        )
        return " ".join(filter(None, halves))
    return _weighted(name, start, end, 1 - progress, progress)


def add(name: str, underlying: str, value: str) -> str:
    if name in _FUNCTION_LISTS or name.endswith("shadow"):
        separator = " " if name in _FUNCTION_LISTS else ", "
        return separator.join([each for each in (underlying, value) if each != "none"]) or "none"
    return _weighted(name, underlying, value, 1, 1) or value


def _names(text: str) -> list[tuple[str, int]]:
    return [(token.lower, len(token.items)) for token in tokens_of(text)]


def _weighted(name: str, first: str, second: str, a: float, b: float) -> str | None:
    computer = LONGHANDS[name].computer if name in LONGHANDS else ""
    if computer in _DISCRETE_COMPUTERS:
        return None
    first, second = _padded(name, first, second), _padded(name, second, first)
    try:
        text = _sum(tokens_of(first), tokens_of(second), a, b)
    except _Mismatch:
        return None
    if computer in ("size", "number", "line_width") and text.startswith("-"):
        return "0"
    return (
        str(round(tokens_of(text)[0].number)) if computer == "integer" and first != second else text
    )


def _padded(name: str, text: str, other: str) -> str:
    """With the neutral values that give it the shape of the other."""
    if name.endswith("shadow"):
        own, others = ([] if each == "none" else split(tokens_of(each)) for each in (text, other))
        clear = [
            join(["rgba(0, 0, 0, 0)", *[each.keyword or "0px" for each in shadow[1:]]])
            for shadow in others[len(own) :]
        ]
        return ", ".join([text] * bool(own) + clear) or text
    if name in _FUNCTION_LISTS:
        own_functions = [] if text == "none" else tokens_of(text)
        missing = [] if other == "none" else tokens_of(other)[len(own_functions) :]
        return join([each.text for each in own_functions] + [*map(_identity, missing)]) or text
    if name in ("translate", "scale", "rotate") and text == "none" and other != "none":
        return _identity(tokens_of(f"{name}({other})")[0]).removeprefix(name)[1:-1]
    if name == "translate" and text != "none":
        return text + " 0px" * (len(tokens_of(other)) - len(tokens_of(text)))
    return text


def _identity(function: Token) -> str:
    name, items = function.lower, function.items
    if name in _IDENTITIES or name == "perspective":
        return _IDENTITIES.get(name, function.text)
    kept = len(items) - 1 if name.startswith("rotate") else 0
    neutral = "1" if name.startswith(_NEUTRAL_AT_ONE) else "0"
    parts = [
        neutral if index >= kept and calc.is_numeric(item) else item.text
        for index, item in enumerate(items)
    ]
    return f"{name}({join(parts)})"


def _sum(first: Sequence[Token], second: Sequence[Token], a: float, b: float) -> str:
    if len(first) != len(second):
        raise _Mismatch
    work.charge(5 * len(first))
    return join([_sum_of_tokens(x, y, a, b) for x, y in zip(first, second, strict=True)])


def _sum_of_tokens(x: Token, y: Token, a: float, b: float) -> str:
    if calc.is_numeric(x) and calc.is_numeric(y):
        return _sum_of_numbers(x, y, a, b)
    if x.kind == y.kind == "function":
        if x.lower.startswith("rgb") and y.lower.startswith("rgb"):
            return _sum_of_colors(x, y, a, b)
        if x.lower == y.lower == "path" and x.items and y.items:
            data = [tokens_of(_COMMAND.sub(r" \g<0> ", each.items[-1].value)) for each in (x, y)]
            return f"path({serialize_string(_sum(data[0], data[1], a, b))})"
        if x.lower == y.lower != "url":
            return f"{x.value}({_sum(x.items, y.items, a, b)})"
    if x.text != y.text:
        raise _Mismatch
    return x.text


def _sum_of_numbers(x: Token, y: Token, a: float, b: float) -> str:
    if "function" not in (x.kind, y.kind):
        if x.lower == y.lower or "0" in (x.text, y.text):
            return serialize_number(a * x.number + b * y.number) + (x.lower or y.lower)
        if {x.lower, y.lower} == {"", "%"}:
            first, second = (each.number / (100 if each.lower else 1) for each in (x, y))
            return serialize_number(a * first + b * second)
        if "number" in (x.kind, y.kind):
            raise _Mismatch
    pairs = [(each.text, weight) for each, weight in ((x, a), (y, b)) if each.text != "0"]
    return f"calc({' + '.join([f'{text} * {serialize_number(w)}' for text, w in pairs])})"


def _sum_of_colors(x: Token, y: Token, a: float, b: float) -> str:
    """https://drafts.csswg.org/css-color-4/#interpolation-alpha"""
    first, second = ([*[each.number for each in color.items[::2]], 1.0][:4] for color in (x, y))
    a, b = a * first[3], b * second[3]
    alpha = max(0.0, min(1.0, a + b))
    channels = [(a * p + b * q) / (alpha or 1) for p, q in zip(first[:3], second[:3], strict=True)]
    return f"rgba({', '.join(map(serialize_number, (*channels, alpha)))})"
