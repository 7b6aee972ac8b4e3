"""https://drafts.csswg.org/css-shapes/#basic-shape-functions"""

import math
from collections.abc import Sequence
from functools import partial

from browser_core.css.styles import Style
from browser_core.css.syntax.tokens import Token, split
from browser_core.css.token_values import number_of, position_of, split_at
from browser_core.css.values.computing import tokens_of
from browser_core.layout.shapes import Path, Shape, ellipse, polyline, rounded


def clip_path_of(style: Style, width: float, height: float) -> Shape | None:
    """For a border box whose corner is at the origin."""
    function = next((each for each in tokens_of(style["clip-path"]) if each.items), None)
    if function is None:
        return None
    items, even_odd = function.items, function.items[0].keyword == "evenodd"
    match function.lower:
        case "inset":
            return _inset(style, items, width, height)
        case "rect" | "xywh":
            return _rectangle(style, function, width, height)
        case "circle" | "ellipse":
            return _ellipse(style, function, width, height)
        case "polygon":
            pairs = [pair for pair in split(items) if len(pair) == 2]
            points = [(number_of(style, x, width), number_of(style, y, height)) for x, y in pairs]
            return Path(polyline(points, "Z").data, even_odd)
        case "path":
            return Path(items[-1].value, even_odd)
    return None


def _inset(style: Style, items: Sequence[Token], width: float, height: float) -> Shape | None:
    given, radii = split_at(items, "round")
    if not given:
        return None
    sides = [*given, given[1]] if len(given) == 3 else [*given] * 4
    bases = height, width, height, width
    top, right, bottom, left = (number_of(style, *pair) for pair in zip(sides, bases, strict=False))
    bounds = left, top, max(width - right, left), max(height - bottom, top)
    return rounded(bounds, number_of(style, radii[0], min(width, height))) if radii else bounds


def _rectangle(style: Style, function: Token, width: float, height: float) -> Shape | None:
    given, radii = split_at(function.items, "round")
    if len(given) != 4:
        return None
    if function.lower == "xywh":
        left, top, across, down = map(partial(number_of, style), given, (width, height) * 2)
        right, bottom = left + across, top + down
    else:
        edges = zip(given, (height, width) * 2, (0.0, width, height, 0.0), strict=True)
        top, right, bottom, left = (
            automatic if token.keyword else number_of(style, token, basis)
            for token, basis, automatic in edges
        )
    bounds = left, top, max(right, left), max(bottom, top)
    return rounded(bounds, number_of(style, radii[0], min(width, height))) if radii else bounds


def _ellipse(style: Style, function: Token, width: float, height: float) -> Shape:
    radii, at = split_at(function.items, "at")
    x, y = position_of(style, at, width, height)

    def radius(index: int, basis: float, *distances: float) -> float:
        token = radii[index] if index < len(radii) else None
        if token is None or token.kind == "ident":
            return (max if token and token.keyword == "farthest-side" else min)(map(abs, distances))
        return number_of(style, token, basis)

    if function.lower == "ellipse":
        return ellipse(x, y, radius(0, width, x, width - x), radius(1, height, y, height - y))
    both = radius(0, math.hypot(width, height) / math.sqrt(2), x, width - x, y, height - y)
    return ellipse(x, y, both, both)
