"""https://drafts.csswg.org/css-images-4/#gradients"""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Literal

from browser_core import work
from browser_core.css.styles import Style
from browser_core.css.syntax.tokens import Token, split
from browser_core.css.token_values import number_of, position_of, split_at
from browser_core.css.values import calc
from browser_core.css.values.colors import is_color
from browser_core.layout.matrices import IDENTITY
from browser_core.paint.colors import color_in
from browser_core.paint.display_list import Color, Gradient, Paint

_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "top": (0, -1), "bottom": (0, 1)}
_KINDS: dict[str, Literal["linear", "radial", "conic"]] = {
    "linear-gradient": "linear",
    "radial-gradient": "radial",
    "conic-gradient": "conic",
}
_LEAST = 1e-3
_MODERN_FUNCTIONS = ("color", "lab", "lch", "oklab", "oklch")
_SAMPLES = [step / 12 for step in range(1, 13)]
_WORK_PER_SAMPLE = 200


def gradient_of(style: Style, function: Token, width: float, height: float) -> Paint | None:
    """For a box whose corner is at the origin. None if the function is no gradient."""
    words = function.lower.split("-")
    arguments = [each for each in split(function.items) if each]
    kind = _KINDS.get("-".join(words[-2:]))
    if kind is None or not arguments:
        return None
    setup, method = _setup([] if any(map(_is_color, arguments[0])) else arguments.pop(0))
    matrix = IDENTITY
    if kind == "linear":
        x, y = _direction(style, setup, width, height, is_legacy="webkit" in words)
        length = abs(width * x) + abs(height * y)
    elif kind == "radial":
        shape, at = split_at(setup, "at")
        x, y = position_of(style, at, width, height)
        length, down = _radii(style, shape, x, y, width, height)
        matrix = 1.0, 0.0, 0.0, down / length, x, y
    else:
        x, y = position_of(style, split_at(setup, "at")[1], width, height)
        length = 360.0
    places, colors = _in_srgb(style, *_stops(style, arguments, length), method)
    if len(colors) < 2:
        return colors[0] if colors else None
    repeats = "repeating" in words
    start, end = places[0], max(places[-1], places[0] + _LEAST)
    if kind != "linear" and not repeats:
        start, end = 0.0, max(end, _LEAST)
    offsets = [max((place - start) / (end - start), 0.0) for place in places]
    if kind == "linear":
        start, end = start - length / 2, end - length / 2
        geometry = [width / 2 + x * start, height / 2 + y * start]
        geometry += [width / 2 + x * end, height / 2 + y * end]
    elif kind == "radial":
        geometry = [0.0, 0.0, max(start, 0.0), 0.0, 0.0, max(end, _LEAST)]
    else:
        turn = sum(number_of(style, each) for each in split_at(setup, "from")[1][:1]) - 90
        geometry = [x, y, turn + start, turn + end]
    spread: Literal["repeat", "pad"] = "repeat" if repeats else "pad"
    return Gradient(kind, geometry, offsets, colors, spread, matrix, premultiplied=True)


def _setup(tokens: list[Token]) -> tuple[list[Token], str]:
    """Takes the interpolation method, which may come first or last, from the rest."""
    before, after = split_at(tokens, "in")
    length = 3 if len(after) > 2 and after[2].keyword == "hue" else 1
    return [*before, *after[length:]], " ".join(each.keyword for each in after[:length])


def _in_srgb(
    style: Style, places: list[float], colors: list[Token], method: str
) -> tuple[list[float], list[Color]]:
    """The rasteriser blends in sRGB, so other spaces get stops between.

    https://drafts.csswg.org/css-color-4/#interpolation-space
    """
    if not method and any(each.lower in _MODERN_FUNCTIONS for each in colors):
        method = "oklab"
    if method in ("", "srgb") or len(colors) < 2:
        return places, [color_in(style, each.text) for each in colors]
    sampled, blends = [places[0]], [color_in(style, colors[0].text)]
    for (start, first), (end, second) in pairwise(zip(places, colors, strict=True)):
        work.charge(_WORK_PER_SAMPLE * len(_SAMPLES))
        for share in _SAMPLES if start < end else (1.0,):
            sampled.append(start + (end - start) * share)
            mix = f"color-mix(in {method}, {first.text}, {second.text} {share:%})"
            blends.append(color_in(style, mix))
    return sampled, blends


def _is_color(token: Token) -> bool:
    return is_color(token) or token.keyword == "currentcolor"


def _direction(
    style: Style, setup: Sequence[Token], width: float, height: float, *, is_legacy: bool
) -> tuple[float, float]:
    """The prefixed form names where it starts, and measures angles from the right."""
    if setup and calc.is_numeric(setup[0]):
        degrees = number_of(style, setup[0])
        angle = math.radians(90 - degrees if is_legacy else degrees)
        return math.sin(angle), -math.cos(angle)
    steps = [_DIRECTIONS[each.keyword] for each in setup if each.keyword in _DIRECTIONS]
    across, down = sum(x for x, _ in steps) * height, sum(y for _, y in steps) * width
    length = math.hypot(across, down) * (-1 if is_legacy else 1)
    return (across / length, down / length) if length else (0.0, 1.0)


def _radii(
    style: Style, shape: Sequence[Token], x: float, y: float, width: float, height: float
) -> tuple[float, float]:
    keywords = " ".join(each.keyword for each in shape)
    if given := [each for each in shape if calc.is_numeric(each)]:
        across, down = number_of(style, given[0], width), number_of(style, given[-1], height)
    else:
        pick = min if "closest" in keywords else max
        across, down = pick(abs(x), abs(width - x)), pick(abs(y), abs(height - y))
        if "circle" in keywords:
            across = down = pick(across, down) if "side" in keywords else math.hypot(across, down)
        elif "side" not in keywords:
            across, down = across * math.sqrt(2), down * math.sqrt(2)
    return max(across, _LEAST), max(down, _LEAST)


def _stops(
    style: Style, arguments: list[list[Token]], length: float
) -> tuple[list[float], list[Token]]:
    """https://drafts.csswg.org/css-images-4/#color-stop-fixup, without transition hints."""
    given: dict[int, float] = {}
    colors: list[Token] = []
    for tokens in arguments:
        if color := next(filter(_is_color, tokens), None):
            places = [number_of(style, each, length) for each in tokens if each is not color]
            given.update(enumerate(places, len(colors)))
            colors += [color] * max(len(places), 1)
    given = {len(colors) - 1: length, 0: 0.0} | given
    indices = sorted(given)
    known = zip(indices, accumulate((given[index] for index in indices), max), strict=True)
    places = [given[0]]
    for (first, start), (last, end) in pairwise(known):
        places += [start + (end - start) * n / (last - first) for n in range(1, last - first + 1)]
    return places, colors
