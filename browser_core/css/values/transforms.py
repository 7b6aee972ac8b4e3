"""Computed transforms, flattened: https://drafts.csswg.org/css-transforms-2/#mathematical-description"""

from __future__ import annotations

import math

from browser_core.css.syntax.tokens import Token
from browser_core.css.values.computed import Transform
from browser_core.css.values.computing import Context, computer, to_length, to_number, tokens_of

_AXES = {"x": (1.0, 0.0, 0.0), "y": (0.0, 1.0, 0.0), "z": (0.0, 0.0, 1.0)}


def _rotation(x: float, y: float, z: float, degrees: float) -> Transform:
    norm = math.hypot(x, y, z)
    if not norm:
        return Transform()
    x, y, z = x / norm, y / norm, z / norm
    sine, cosine = (round(each(math.radians(degrees)), 15) for each in (math.sin, math.cos))
    rest = 1 - cosine
    return Transform(
        cosine + x * x * rest,
        x * y * rest + z * sine,
        x * y * rest - z * sine,
        cosine + y * y * rest,
        turns_over=cosine + z * z * rest < 0,
    )


def _function(name: str, arguments: list[Token], context: Context) -> Transform:
    axis = name[-1] if name[-1] in _AXES and name != "matrix" else ""
    if name == "perspective" or (axis == "z" and name != "rotatez"):
        return Transform()
    if name.startswith("translate"):
        x, y, *_ = *[to_length(argument, context) for argument in arguments], 0.0
        return Transform(x=y, y=x) if axis == "y" else Transform(x=x, y=y)
    numbers = [to_number(argument, context) for argument in arguments]
    if name == "matrix":
        a, b, c, d, x, y = numbers
        return Transform(a, b, c, d, x, y)
    if name == "matrix3d":
        a, b, c, d, x, y = (numbers[i] for i in (0, 1, 4, 5, 12, 13))
        return Transform(a, b, c, d, x, y, turns_over=numbers[10] < 0)
    if name.startswith("rotate"):
        return _rotation(*(numbers if name == "rotate3d" else [*_AXES[axis or "z"], *numbers]))
    if name.startswith("skew"):
        first, second, *_ = *[math.tan(math.radians(number)) for number in numbers], 0.0
        return Transform(b=first) if axis == "y" else Transform(b=second, c=first)
    first, second, *_ = *numbers, numbers[0]
    return Transform(a=1.0 if axis == "y" else first, d=1.0 if axis == "x" else second)


@computer
def _transform(text: str, context: Context) -> tuple[Transform, ...] | str:
    if text == "none":
        return text
    return tuple([_function(token.lower, token.items[::2], context) for token in tokens_of(text)])


@computer
def _translate(text: str, context: Context) -> Transform | str:
    return text if text == "none" else _function("translate", tokens_of(text), context)


@computer
def _scale(text: str, context: Context) -> Transform | str:
    return text if text == "none" else _function("scale", tokens_of(text), context)


@computer
def _rotate(text: str, context: Context) -> Transform | str:
    if text == "none":
        return text
    tokens = tokens_of(text)
    if len(tokens) == 2:
        return _function(f"rotate{tokens[0].keyword}", tokens[1:], context)
    return _function("rotate" if len(tokens) == 1 else "rotate3d", tokens, context)
