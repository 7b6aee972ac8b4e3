"""From a specified value to a computed one: https://drafts.csswg.org/css-cascade-5/#computed"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

from browser_core.css.syntax.caching import TextCache
from browser_core.css.syntax.tokens import Invalid, Token, serialize_number, split, tokenize
from browser_core.css.values import calc, colors
from browser_core.css.values.computed import (
    AspectRatio,
    Calculation,
    GridLine,
    Length,
    Multiplier,
    Percentage,
)
from browser_core.css.values.grammar import join
from browser_core.css.values.layered_shorthands import split_position
from browser_core.css.values.shorthands import layers

_OPAQUE_RGB = re.compile(r"rgb\(\d+, \d+, \d+\)")
"""As most colours are specified, and computed too."""
MAX_LENGTH = 33_554_428.0
"""Pixels, as in Chromium's layout."""


class Context(Protocol):
    """The style being computed."""

    def __getitem__(self, name: str, /) -> Any: ...
    def parent_value(self, name: str) -> Any: ...
    def unit_size(self, unit: str) -> float: ...
    def is_dark(self) -> bool: ...


Computer = Callable[[str, Context], Any]

C = TypeVar("C", bound=Computer)

COMPUTERS: dict[str, Computer] = {}
"""By the headings of `longhands.txt`."""

tokens_of = TextCache(tokenize, characters=20_000).get
_is_keyword = re.compile(r"-?[a-z][-a-z ]*").fullmatch
_STRETCHES = {"ultra-condensed": 50, "extra-condensed": 62.5, "condensed": 75, "normal": 100}
_STRETCHES |= {"semi-condensed": 87.5, "semi-expanded": 112.5, "expanded": 125}
_STRETCHES |= {"extra-expanded": 150, "ultra-expanded": 200}
_EDGES = {"left": 0, "top": 0, "center": 50, "right": 100, "bottom": 100}


def computer(function: C) -> C:
    COMPUTERS[function.__name__.lstrip("_")] = function
    return function


def to_number(token: Token, context: Context, basis: float = 1.0) -> float:
    """In its canonical unit, with a percentage taken of `basis`."""
    return calc.evaluate(calc.parse(token, context.unit_size), basis)


def to_length(token: Token, context: Context, *, lowest: float = -MAX_LENGTH) -> Length:
    value = calc.parse(token, context.unit_size)
    if not calc.has_percentage(value):
        return max(lowest, min(MAX_LENGTH, calc.evaluate(value)))
    percent = calc.finite(value.terms.get("%", 0.0), MAX_LENGTH)
    if value.terms.keys() <= {"%", "px"}:
        pixels = calc.finite(value.terms.get("px", 0.0), MAX_LENGTH)
        return Percentage(percent, pixels)
    text = calc.serialize(value, computed=True)
    return Calculation(percent, 0.0, text, functools.partial(_evaluate_within, value, lowest))


def _evaluate_within(value: calc.Sum, lowest: float, basis: float) -> float:
    return max(lowest, min(MAX_LENGTH, calc.evaluate(value, basis)))


def serialize_length(length: Length) -> str:
    if isinstance(length, Calculation):
        return length.text
    if not isinstance(length, Percentage):
        return serialize_number(length) + "px"
    terms: dict[str | calc.Operation, float] = {"%": length.percent}
    terms |= {"px": length.pixels} if length.pixels else {}
    return calc.serialize(calc.Sum("length", terms), computed=True)


def absolute_text(tokens: Sequence[Token], context: Context, *, with_colors: bool = False) -> str:
    parts = []
    for token in tokens:
        if token.kind == "dimension" and not calc.unit_type(token.lower):
            parts.append(token.text)
        elif calc.is_numeric(token):
            parts.append(_absolute_number(token, context))
        elif with_colors and colors.is_color(token):
            color = functools.partial(colors.computed_color, dark=context.is_dark())
            parts.append(_attempt(color, token))
        elif token.kind == "function" and token.lower != "url":
            inner = absolute_text(token.items, context, with_colors=with_colors)
            parts.append(f"{token.value}({inner})")
        else:
            parts.append(token.text)
    return join(parts)


def _absolute_number(token: Token, context: Context) -> str:
    return _attempt(
        lambda _: calc.serialize(calc.parse(token, context.unit_size), computed=True), token
    )


def _attempt(serialize: Callable[[Token], str], token: Token) -> str:
    """The arguments of images and shapes have not been checked."""
    try:
        return serialize(token)
    except Invalid:
        return token.text


@computer
def _text(text: str, context: Context) -> str:
    return text if _is_keyword(text) else absolute_text(tokens_of(text), context)


@computer
def _color(text: str, context: Context) -> str:
    if _OPAQUE_RGB.fullmatch(text):
        return text
    return absolute_text(tokens_of(text), context, with_colors=True)


COMPUTERS["image"] = _color
COMPUTERS["display"] = _text


@computer
def _shadow(text: str, context: Context, count: int = 4) -> str:
    shadows = []
    for layer in split(tokens_of(text)) if text != "none" else ():
        lengths = [_absolute_number(token, context) for token in layer if calc.is_numeric(token)]
        color = _color(layer[0].text, context) if colors.is_color(layer[0]) else "currentcolor"
        inset = ["inset"] if layer[-1].keyword == "inset" else []
        shadows.append(join([color, *[*lengths, "0px", "0px"][:count], *inset]))
    return ", ".join(shadows) or text


COMPUTERS["text_shadow"] = lambda text, context: _shadow(text, context, 3)


@computer
def _stroke_length(text: str, context: Context) -> str:
    absolute = absolute_text(tokens_of(text), context).replace(",", "").split(" ")
    if text == "none" or "(" in text:
        return _text(text, context)
    return ", ".join([each + "px" if each[-1].isdigit() else each for each in absolute])


@computer
def _length(text: str, context: Context) -> Length | str:
    return text if _is_keyword(text) else to_length(tokens_of(text)[0], context)


@computer
def _size(text: str, context: Context) -> Length | str:
    if _is_keyword(text):
        return text.removeprefix("-webkit-").replace("fill-available", "stretch")
    return to_length(tokens_of(text)[0], context, lowest=0.0)


@computer
def _spacing(text: str, context: Context) -> Length | str:
    return 0.0 if text == "normal" else _length(text, context)


@computer
def _line_width(text: str, context: Context) -> float:
    """https://drafts.csswg.org/css-values-4/#snap-a-length-as-a-border-width"""
    width = {"thin": 1.0, "medium": 3.0, "thick": 5.0}.get(text)
    width = width or max(0.0, min(MAX_LENGTH, to_number(tokens_of(text)[0], context)))
    return 1.0 if 0 < width < 1 else float(int(width))


@computer
def _number(text: str, context: Context) -> float:
    return max(0.0, to_number(tokens_of(text)[0], context))


@computer
def _integer(text: str, context: Context) -> int | str:
    if _is_keyword(text):
        return text
    return round(calc.finite(to_number(tokens_of(text)[0], context), 2**31 - 1))


@computer
def _alpha(text: str, context: Context) -> float:
    return float(min(1.0, _number(text, context)))


@computer
def _zoom(text: str, context: Context) -> float:
    return 1.0 if text == "normal" else _number(text, context) or 1.0


@computer
def _aspect_ratio(text: str, context: Context) -> AspectRatio | str:
    numbers = [to_number(token, context) for token in tokens_of(text) if calc.is_numeric(token)]
    if not numbers or min(numbers) <= 0:
        return "auto"
    return AspectRatio(numbers[0] / numbers[1], text.startswith("auto"))


@computer
def _grid_line(text: str, context: Context) -> GridLine | str:
    if text == "auto":
        return text
    tokens = [token for token in tokens_of(text) if token.text != "span"]
    number = int(_integer(tokens[0].text, context)) or 1 if calc.is_numeric(tokens[0]) else None
    name = tokens[-1].value if tokens[-1].kind == "ident" else None
    return GridLine(number, name, text.startswith("span "))


def _edge_offset(text: str, context: Context) -> Length:
    """One half of a `<position>`."""
    first, *rest = tokens_of(text)
    if first.kind != "ident":
        return to_length(first, context)
    if not rest:
        return Percentage(float(_EDGES[first.keyword]))
    return to_length(
        tokens_of(f"calc(100% - {rest[0].text})")[0] if _EDGES[first.keyword] else rest[0], context
    )


@computer
def _origin(text: str, context: Context) -> tuple[Length, Length]:
    parts = [token.text for token in tokens_of(text)]
    x, y = split_position(parts if len(parts) == 4 else parts[:2])
    return _edge_offset(x, context), _edge_offset(y, context)


@computer
def _layer_position(text: str, context: Context) -> str:
    return ", ".join([serialize_length(_edge_offset(each, context)) for each in layers(text)])


@computer
def _clip(text: str, context: Context) -> tuple[Length | str, ...] | str:
    edges = tokens_of(text)[0].items[::2]
    return tuple([_length(edge.text, context) for edge in edges]) or text


@computer
def _border_spacing(text: str, context: Context) -> tuple[Length, Length]:
    tokens = tokens_of(text)
    return to_length(tokens[0], context, lowest=0.0), to_length(tokens[-1], context, lowest=0.0)


@computer
def _line_height(text: str, context: Context) -> float | Multiplier | str:
    if text == "normal":
        return text
    value = calc.parse(tokens_of(text)[0], context.unit_size)
    if value.type == "number":
        return Multiplier(max(0.0, min(1e6, calc.evaluate(value))))
    return max(0.0, min(MAX_LENGTH, calc.evaluate(value, context["font-size"])))


@computer
def _font_family(text: str, _: Context) -> tuple[str, ...]:
    return tuple([token.value for token in tokens_of(text)[::2]])


@computer
def _font_stretch(text: str, context: Context) -> str:
    return f"{_STRETCHES[text]}%" if text in _STRETCHES else str(_text(text, context))


@computer
def _font_weight(text: str, context: Context) -> float:
    """https://drafts.csswg.org/css-fonts-4/#relative-weights"""
    if text == "bolder":
        weight = float(context.parent_value("font-weight"))
        return 400.0 if weight < 350 else 700.0 if weight < 550 else max(900.0, weight)
    if text == "lighter":
        weight = float(context.parent_value("font-weight"))
        return min(100.0, weight) if weight < 550 else 400.0 if weight < 750 else 700.0
    named = {"normal": 400.0, "bold": 700.0}.get(text)
    return named or max(1.0, min(1000.0, to_number(tokens_of(text)[0], context)))
