"""Ops for `Animation` and its timelines."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Literal

from browser_core.bindings.css.declarations import declare_inline
from browser_core.bindings.css.effects import Handle, HeldEffect, show_change
from browser_core.bindings.css.rendering import animator_of
from browser_core.bindings.dom.handles import Handles, Held, held_object
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.css.animations.playback import Animation
from browser_core.css.animations.stack import animated_values, composite_order
from browser_core.css.animations.styled import StyledAnimation
from browser_core.css.animations.timeline import Timeline
from browser_core.css.styles import is_rendered
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Document, Node
from browser_core.dom.traversal import is_inclusive_ancestor


@dataclass(slots=True)
class _HeldAnimation(Held):
    animation: Animation

    def hold(self) -> None:
        self.animation.holders += 1

    def release(self) -> None:
        self.animation.holders -= 1


def _animation(window: PageHost, home: Document, handle: int) -> Animation:
    animator_of(window).timeline.catch_up()
    return held_object(home, handle, _HeldAnimation).animation


@op
def timeline_time(window: PageHost) -> float:
    timeline = animator_of(window).timeline
    timeline.catch_up()
    return timeline.time


@op
def create_animation(window: PageHost, origin: float | None) -> tuple[int, int]:
    """Its handle and its number."""
    animation = Animation(animator_of(window).timeline, None, origin)
    return window.extra(Handles).add(_HeldAnimation(animation)), animation.number


@op
def relevant_animations(window: PageHost, scope: Node, subtree: bool) -> list[tuple[int, int]]:
    """For each, a new handle and its number."""
    animator = animator_of(window)
    animator.timeline.catch_up()
    animator.flush()
    found = [
        each
        for target, stack in animator.timeline.stacks.items()
        if target is scope or (subtree and is_inclusive_ancestor(scope, target))
        for each in stack
        if each.is_relevant() and (subtree or not (each.effect and each.effect.pseudo))
    ]
    handles = window.extra(Handles)
    found.sort(key=composite_order)
    return [(handles.add(_HeldAnimation(each)), each.number) for each in found]


@op
def describe_animation(
    window: PageHost, home: Document, handle: int
) -> tuple[str, str, bool, int | None]:
    """Its kind, its name in the style, whether it is over, and a new handle for its effect."""
    animation = _animation(window, home, handle)
    handles, own = window.extra(Handles), animation.effect
    effect = handles.add(HeldEffect(own, animation)) if own else None
    kind = name = ""
    if isinstance(animation, StyledAnimation):
        kind, name = animation.name_member, animation.name
    return kind, name, animation.play_state == "finished", effect


@op
def animation_state(
    window: PageHost, home: Document, handle: int
) -> tuple[float | None, float | None, float, str, bool, str]:
    each = _animation(window, home, handle)
    if isinstance(each, StyledAnimation):
        animator_of(window).look_at(each.owner)
    pending = bool(each.pending_task)
    return (
        each.start_time,
        each.current_time,
        each.rate,
        each.play_state,
        pending,
        each.replace_state,
    )


@op
def command_animation(
    window: PageHost,
    home: Document,
    handle: int,
    command: Literal["play", "pause", "reverse", "finish", "cancel", "announce_finish", "persist"],
) -> None:
    animation = _animation(window, home, handle)
    getattr(animation, command)()
    show_change(window)


@op
def adjust_animation(
    window: PageHost,
    home: Document,
    handle: int,
    command: Literal["seek", "set_start_time", "set_origin", "set_rate", "update_rate"],
    value: float | None,
) -> None:
    if not math.isfinite(value or 0) or (value is None and command.endswith("rate")):
        raise DOMException("TypeError", "The value is not a finite number.")
    animation = _animation(window, home, handle)
    getattr(animation, command)(value)
    show_change(window)


@op
def set_animation_effect(window: PageHost, home: Document, handle: int, to: Handle | None) -> None:
    animation = _animation(window, home, handle)
    held = to and held_object(*to, HeldEffect)
    if held:
        if held.animation is not None and held.animation.effect is held.effect:
            held.animation.set_effect(None)
        held.animation = animation
    animation.set_effect(held.effect if held else None)
    show_change(window)


@op
def take_animation_signals(window: PageHost) -> list[tuple[int, str, float | None, float | None]]:
    """Each with its animation's number, current time and timeline time."""
    timeline = window.extra(Timeline)
    signals, timeline.signals = timeline.signals, []
    return [(each.number, name, each.current_time, each.timeline_time) for each, name in signals]


@op
def commit_styles(window: PageHost, home: Document, handle: int) -> None:
    """https://drafts.csswg.org/web-animations-1/#commit-computed-styles"""
    animation = _animation(window, home, handle)
    if (effect := animation.effect) is None or (target := effect.target) is None:
        return
    if effect.pseudo:
        raise DOMException("NoModificationAllowedError", "A pseudo-element has no style attribute.")
    if not is_rendered(target):
        raise DOMException("InvalidStateError", "The target is not being rendered.")
    below = [
        each
        for each in window.extra(Timeline).stacks.get(target, ())
        if composite_order(each) < composite_order(animation) and each.effect
        if not each.effect.pseudo
    ]
    values = animated_values(target, "", [*below, animation], includes_end=True)
    declare_inline(
        window, target, {name: values[name] for name in effect.properties() if name in values}
    )
