"""The CSS animations of a style. The state that one ends in applies as soon as it starts."""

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


@dataclass(slots=True)
class Animation:
    name: str
    duration: float
    """Of one iteration, in seconds."""
    delay: float
    iterations: float
    direction: str
    fill: str
    paused: bool

    @property
    def ends(self) -> bool:
        return not self.paused and (math.isfinite(self.iterations) or not self.duration)


def list_value(style: Style, name: str) -> list[Token]:
    """The first token of each item."""
    return [item[0] for item in split(tokens_of(style[name]))]


def animations_of(style: Style) -> list[Animation]:
    """https://drafts.csswg.org/css-animations-1/#animation-name"""
    if not style.cascade.mask & ANIMATION_MASK or style["animation-name"] == "none":
        return []
    lists = [
        itertools.cycle(list_value(style, f"animation-{name}"))
        for name in ("duration", "delay", "iteration-count", "direction", "fill-mode", "play-state")
    ]
    return [
        Animation(
            name.value,
            duration.number,
            delay.number,
            math.inf if count.keyword else count.number,
            direction.keyword,
            fill.keyword,
            state.keyword == "paused",
        )
        for name, duration, delay, count, direction, fill, state in zip(
            list_value(style, "animation-name"), *lists, strict=False
        )
        if name.keyword != "none"
    ]


def final_declarations(style: Style, keyframes: Callable[[str], Rule | None]) -> list[Declarations]:
    """What the animations that fill forwards leave behind, strongest first."""
    found = []
    for animation in animations_of(style):
        rule = keyframes(animation.name)
        if rule is None or not animation.ends or animation.fill not in ("forwards", "both"):
            continue
        turned = "alternate" in animation.direction and animation.iterations % 2 == 0
        offset = 0 if turned != ("reverse" in animation.direction) else 100
        for frame in rule.children or ():
            if offset in (keyframe_offsets(frame.prelude) or ()):
                frame.block = frame.block or Block(frame.body)
                found += [frame.block.normal] if frame.block.normal else []
    return found[::-1]


class ScriptAnimated:
    """An element extra: the declarations that the page's `Animation` objects hold in place."""

    def __init__(self) -> None:
        self.text = ""
