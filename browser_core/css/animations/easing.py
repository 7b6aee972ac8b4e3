"""https://drafts.csswg.org/css-easing-2/"""

import functools
import math
from itertools import pairwise

from browser_core.css.syntax.tokens import Token, serialize_number, split
from browser_core.css.values.computing import tokens_of

_CURVES = {
    "ease": (0.25, 0.1, 0.25, 1.0),
    "ease-in": (0.42, 0.0, 1.0, 1.0),
    "ease-out": (0.0, 0.0, 0.58, 1.0),
    "ease-in-out": (0.42, 0.0, 0.58, 1.0),
}
_STEP_KEYWORDS = {"step-start": "steps(1, start)", "step-end": "steps(1)"}
_JUMPS = {"start": 0, "end": 0, "jump-start": 0, "jump-end": 0, "jump-none": -1, "jump-both": 1}
"""How many more jumps than steps there are."""
_BISECTIONS = 32


def parse_easing(text: str) -> str | None:
    """Its serialisation, or None if it is not an easing function."""
    tokens = tokens_of(text)
    if len(tokens) != 1:
        return None
    token = tokens[0]
    if token.kind != "function":
        name = token.keyword
        return name if name == "linear" or name in _CURVES else _STEP_KEYWORDS.get(name)
    parts = split(token.items)
    if token.lower == "linear":
        return token.text if len(_stops(parts)) > 1 else None
    if any(len(part) != 1 for part in parts):
        return None
    arguments = [part[0] for part in parts]
    if token.lower == "steps":
        return _parse_steps(arguments)
    numbers = [each.number for each in arguments if each.kind == "number"]
    is_curve = token.lower == "cubic-bezier" and len(arguments) == len(numbers) == 4
    if not is_curve or not all(0 <= x <= 1 for x in numbers[::2]):
        return None
    return f"cubic-bezier({', '.join(map(serialize_number, numbers))})"


def _parse_steps(arguments: list[Token]) -> str | None:
    count = arguments[0]
    position = arguments[-1].keyword if len(arguments) == 2 else "end"
    if len(arguments) > 2 or not count.is_integer or position not in _JUMPS:
        return None
    if min(count.number, count.number + _JUMPS[position]) < 1:
        return None
    return f"steps({count.number:.0f}{'' if position.endswith('end') else ', ' + position})"


def ease(easing: str, progress: float, *, is_before: bool = False) -> float:
    """`easing` is as `parse_easing` gives it."""
    if easing == "linear":
        return progress
    if easing in _CURVES:
        return _on_curve(_CURVES[easing], progress)
    function = tokens_of(easing)[0]
    arguments = function.items[::2]
    if function.lower == "cubic-bezier":
        return _on_curve(tuple([each.number for each in arguments]), progress)
    if function.lower == "steps":
        return _on_steps(arguments[0].number, arguments[-1].keyword or "end", progress, is_before)
    lines = list(pairwise(_stops(split(function.items))))
    (x0, y0), (x1, y1) = next((line for line in lines if progress < line[1][0]), lines[-1])
    return y1 if x0 == x1 else y0 + (y1 - y0) * (progress - x0) / (x1 - x0)


def _on_steps(count: float, position: str, progress: float, is_before: bool) -> float:
    """https://drafts.csswg.org/css-easing-2/#step-easing-algo"""
    step: float = math.floor(progress * count) + position.endswith(("start", "both"))
    step -= is_before and progress * count % 1 == 0
    jumps = count + _JUMPS[position]
    step = max(step, 0) if progress >= 0 else step
    return (min(step, jumps) if progress <= 1 else step) / jumps


@functools.lru_cache(maxsize=64)
def _on_curve(controls: tuple[float, ...], x: float) -> float:
    """https://drafts.csswg.org/css-easing-2/#cubic-bezier-algo"""
    x1, y1, x2, y2 = controls
    if x <= 0:
        return x * (y1 / x1 if x1 else y2 / x2 if x2 else 0)
    if x >= 1:
        slope = (1 - y2) / (1 - x2) if x2 < 1 else (1 - y1) / (1 - x1) if x1 < 1 else 0
        return 1 + (x - 1) * slope
    low, high = 0.0, 1.0
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        low, high = (middle, high) if _bezier(x1, x2, middle) < x else (low, middle)
    return _bezier(y1, y2, low)


def _bezier(first: float, second: float, t: float) -> float:
    return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t**3


def _stops(parts: list[list[Token]]) -> list[tuple[float, float]]:
    """The inputs and outputs of `linear()`. There are none if it is malformed."""
    inputs: list[float | None] = []
    outputs: list[float] = []
    highest = -math.inf
    for part in parts:
        numbers = [each.number for each in part if each.kind == "number"]
        places = [each.number / 100 for each in part if each.lower == "%"]
        if len(numbers) != 1 or len(places) != len(part) - 1:
            return []
        inputs += [highest := max(highest, place) for place in places] or [None]
        outputs += numbers * (len(places) or 1)
    return list(zip(spread(inputs), outputs, strict=True))


def spread(offsets: list[float | None]) -> list[float]:
    """https://drafts.csswg.org/web-animations-1/#compute-missing-keyframe-offsets"""
    if not offsets:
        return []
    known = {0: 0.0, len(offsets) - 1: 1.0}
    known |= {index: offset for index, offset in enumerate(offsets) if offset is not None}
    places = sorted(known)
    between = [
        known[start] + (known[end] - known[start]) * (index - start) / (end - start)
        for start, end in pairwise(places)
        for index in range(start, end)
    ]
    return [*between, known[places[-1]]]
