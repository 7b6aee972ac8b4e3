"""Ops for `KeyframeEffect`."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Literal

from browser_core.bindings.css.rendering import animator_of
from browser_core.bindings.dom.handles import Handles, Held, held_object
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.css.animations.easing import parse_easing
from browser_core.css.animations.effects import Effect, Keyframe, is_animatable
from browser_core.css.animations.playback import Animation
from browser_core.css.animations.timing import Timing
from browser_core.css.cascade.precedence import Declarations
from browser_core.css.selectors.parser import parse_selectors
from browser_core.css.values.properties import LONGHANDS
from browser_core.css.values.specified import (
    expand,
    longhands_of,
    property_name,
    serialize_shorthand,
)
from browser_core.css.values.variables import has_references, is_well_formed
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Document, Element

Handle = tuple[Document, int]
Composite = Literal["replace", "add", "accumulate"]
Direction = Literal["normal", "reverse", "alternate", "alternate-reverse"]
Fill = Literal["none", "forwards", "backwards", "both", "auto"]
GivenKeyframe = tuple[float | None, str, str, list[tuple[str, str]]]
"""The offset, the easing, the composite operation and the declarations."""


@dataclass(slots=True)
class HeldEffect(Held):
    effect: Effect
    animation: Animation | None = None


def show_change(window: PageHost) -> None:
    animator_of(window).apply()
    window.request_rendering()


def _effect_changed(window: PageHost, held: HeldEffect) -> None:
    if held.animation is not None:
        held.animation.update()
        show_change(window)


def _finite(number: float) -> float | None:
    """JSON has no infinity."""
    return None if number == math.inf else number


@op
def create_effect(window: PageHost, source: Handle | None) -> int:
    effect = replace(held_object(*source, HeldEffect).effect) if source else Effect(None)
    return window.extra(Handles).add(HeldEffect(effect))


@op
def effect_target(window: PageHost, home: Document, handle: int) -> tuple[Element | None, str, str]:
    """And its pseudo-element and composite operation."""
    effect = held_object(home, handle, HeldEffect).effect
    return effect.target, effect.pseudo and f"::{effect.pseudo}", effect.composite


@op
def set_effect_target(
    window: PageHost,
    home: Document,
    handle: int,
    target: Element | None,
    selector: str | None,
    composite: Composite,
) -> None:
    held, pseudo = held_object(home, handle, HeldEffect), ""
    if selector is not None:
        parsed = (selector.startswith(":") and parse_selectors(selector)) or ()
        if len(parsed) != 1 or not (pseudo := parsed[0].pseudo_element):
            raise DOMException("SyntaxError", f"'{selector}' is not a pseudo-element.")
    held.effect.target, held.effect.pseudo, held.effect.composite = target, pseudo, composite
    _effect_changed(window, held)


@op
def effect_timing(
    window: PageHost, home: Document, handle: int
) -> tuple[
    tuple[str, str, str], list[float | None], tuple[float | None, float | None, float | None]
]:
    """Its keywords; its numbers; and the local time, progress and iteration. Null is infinity
    among the numbers, and for the iteration of an effect that has a progress.
    """
    held = held_object(home, handle, HeldEffect)
    timing, animation = held.effect.timing, held.animation
    animator_of(window).timeline.catch_up()
    time = animation.current_time if animation and animation.effect is held.effect else None
    progress = timing.progress(time, animation.rate if animation else 1)
    numbers = (
        *(timing.delay, timing.duration, timing.end_delay, timing.iteration_start),
        *(timing.iterations, timing.active_duration, timing.end_time),
    )
    now = (time, progress[0], _finite(progress[1])) if progress else (time, None, None)
    return (timing.direction, timing.easing, timing.fill), [*map(_finite, numbers)], now


@op
def set_effect_timing(
    window: PageHost,
    home: Document,
    handle: int,
    keywords: tuple[Direction, str, Fill],
    delay: float,
    duration: float,
    end_delay: float,
    iteration_start: float,
    iterations: float,
) -> None:
    """https://drafts.csswg.org/web-animations-1/#update-the-timing-properties-of-an-animation-effect"""
    if not math.isfinite(delay + end_delay + iteration_start):
        raise DOMException("TypeError", "A delay or an iteration start is not a finite number.")
    if not (duration >= 0 and iterations >= 0 and iteration_start >= 0):
        raise DOMException("TypeError", "A duration or a count of iterations must not be negative.")
    held = held_object(home, handle, HeldEffect)
    direction, easing, fill = keywords
    held.effect.timing = Timing(
        delay, duration, iterations, direction, fill, _easing(easing), end_delay, iteration_start
    )
    _effect_changed(window, held)


def _easing(text: str) -> str:
    if (easing := parse_easing(text)) is None:
        raise DOMException("TypeError", f"'{text}' is not an easing function.")
    return easing


@op
def effect_keyframes(
    window: PageHost, home: Document, handle: int
) -> list[tuple[float, GivenKeyframe]]:
    """Each after its computed offset."""
    effect = held_object(home, handle, HeldEffect).effect
    return [
        (offset, (frame.offset, frame.easing, frame.composite, _listed(frame.declarations)))
        for offset, frame in zip(effect.offsets(), effect.keyframes, strict=True)
    ]


def _listed(declarations: Declarations) -> list[tuple[str, str]]:
    listed = [(name, text) for _, name, text in declarations.entries if is_animatable(name)]
    return listed + list(declarations.variables.items())


@op
def set_effect_keyframes(
    window: PageHost, home: Document, handle: int, given: list[GivenKeyframe], unused: list[str]
) -> None:
    """https://drafts.csswg.org/web-animations-1/#process-a-keyframes-argument, from step 6."""
    offsets = [offset for offset, *_ in given if offset is not None]
    if offsets != sorted(offsets) or not all(0 <= each <= 1 for each in offsets):
        raise DOMException("TypeError", "The offsets must be in order, and between 0 and 1.")
    keyframes = [
        Keyframe(_declarations(declared), offset, _easing(easing), composite)
        for offset, easing, composite, declared in given
    ]
    for easing in unused:
        _easing(easing)
    held = held_object(home, handle, HeldEffect)
    held.effect.keyframes = keyframes
    _effect_changed(window, held)


def _declarations(declared: list[tuple[str, str]]) -> Declarations:
    """Longhands override shorthands, and physical properties logical ones."""
    valid = []
    for written, text in declared:
        if (name := property_name(written)) is None or not is_animatable(name):
            continue
        if name.startswith("--") or has_references(text):
            valid += [(name, text)] if is_well_formed(text) else []
        elif values := expand(name, text):
            valid.append((name, values.get(name) or serialize_shorthand(name, values) or text))
    return Declarations(sorted(valid, key=lambda each: _precedence(each[0])))


def _precedence(name: str) -> tuple[int, bool]:
    return -len(longhands_of(name)), name in LONGHANDS and not LONGHANDS[name].physical
