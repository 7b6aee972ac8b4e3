"""The CSS animations that a style declares, and what animations add to the cascade."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass

from browser_core.css.cascade.precedence import Block, Declarations
from browser_core.css.cascade.rules import Rule, keyframe_offsets
from browser_core.css.cascade.style import Style
from browser_core.css.syntax.tokens import Token, split
from browser_core.css.values.computing import tokens_of
from browser_core.css.values.properties import LONGHANDS

ANIMATION_MASK = LONGHANDS["animation-name"].mask
_PARTS = "duration delay iteration-count direction fill-mode play-state timing-function composition"


@dataclass(slots=True)
class Declared:
    name: str
    duration: float
    """Of one iteration, in milliseconds."""
    delay: float
    iterations: float
    direction: str
    fill: str
    paused: bool
    easing: str
    composite: str


class Animated:
    """An element extra."""

    def __init__(self) -> None:
        self.texts: tuple[tuple[str, str], ...] | None = None
        """By pseudo-element, the values that its animations have now. None if it has none."""


def list_value(style: Style, name: str) -> list[Token]:
    """The first token of each item."""
    return [item[0] for item in split(tokens_of(style[name]))]


def animations_of(style: Style) -> list[Declared]:
    """https://drafts.csswg.org/css-animations-1/#animation-name"""
    if not style.cascade.mask & ANIMATION_MASK or style["animation-name"] == "none":
        return []
    lists = [itertools.cycle(list_value(style, f"animation-{name}")) for name in _PARTS.split()]
    return [
        Declared(
            name.value,
            duration.number * 1000,
            delay.number * 1000,
            math.inf if count.keyword else count.number,
            direction.keyword,
            fill.keyword,
            state.keyword == "paused",
            easing.text,
            composition.keyword,
        )
        for name, duration, delay, count, direction, fill, state, easing, composition in zip(
            list_value(style, "animation-name"), *lists, strict=False
        )
        if name.keyword != "none"
    ]


def frames_of(rule: Rule) -> list[tuple[float, Declarations]]:
    """Those of a `@keyframes` rule, by their offsets from 0 to 1."""
    found = []
    for frame in rule.children or ():
        frame.block = frame.block or Block(frame.body)
        if (declarations := frame.block.normal) is not None:
            found += [(each / 100, declarations) for each in keyframe_offsets(frame.prelude) or ()]
    return sorted(found, key=lambda each: each[0])


def final_declarations(style: Style, keyframes: Callable[[str], Rule | None]) -> list[Declarations]:
    """What a style's animations leave behind, strongest first.

    Styles are computed on demand, so an animation that no frame has begun is taken to be over.
    """
    found = []
    for each in animations_of(style):
        rule = keyframes(each.name)
        ends = not each.paused and (math.isfinite(each.iterations) or not each.duration)
        if rule is not None and ends and each.fill in ("forwards", "both"):
            turned = "alternate" in each.direction and each.iterations % 2 == 0
            last = 0 if turned != ("reverse" in each.direction) else 1
            found += [declarations for offset, declarations in frames_of(rule) if offset == last]
    return found[::-1]
