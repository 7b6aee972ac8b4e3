"""https://drafts.csswg.org/web-animations-1/#keyframe-effects"""

from __future__ import annotations

import functools
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from browser_core import work
from browser_core.css.animations.easing import ease, spread
from browser_core.css.animations.interpolation import add, interpolate
from browser_core.css.animations.timing import Timing
from browser_core.css.cascade.precedence import Declarations
from browser_core.css.values.properties import LONGHANDS
from browser_core.dom.nodes import Element

_NOT_ANIMATABLE = (
    *("animation", "transition", "contain", "direction", "text-combine-upright"),
    *("text-orientation", "unicode-bidi", "will-change", "writing-mode"),
)

Resolver = Callable[[Declarations, str], str]
"""The computed value that declarations give to a property of the target."""


@dataclass(frozen=True, slots=True)
class Keyframe:
    declarations: Declarations
    offset: float | None = None
    easing: str = "linear"
    composite: str = "auto"


def is_animatable(name: str) -> bool:
    return not name.startswith(_NOT_ANIMATABLE)


@functools.lru_cache(maxsize=256)
def animatable_in(mask: int) -> tuple[str, ...]:
    """The physical longhands."""
    work.charge(50)
    found = (name for name, each in LONGHANDS.items() if each.mask & mask and not each.physical)
    return tuple(filter(is_animatable, found))


@dataclass(eq=False, slots=True)
class Effect:
    target: Element | None
    pseudo: str = ""
    timing: Timing = Timing()  # noqa: RUF009 (it is frozen)
    keyframes: Sequence[Keyframe] = ()
    composite: str = "replace"
    implied_easing: str = "linear"
    """That of a first keyframe that was left out."""

    def offsets(self) -> list[float]:
        return spread([frame.offset for frame in self.keyframes])

    def properties(self) -> list[str]:
        work.charge(len(self.keyframes))
        mask = 0
        variables: dict[str, str] = {}
        for frame in self.keyframes:
            mask |= frame.declarations.mask
            variables |= frame.declarations.variables
        return [*variables, *animatable_in(mask)]

    def value(self, name: str, progress: float, underlying: str, resolve: Resolver) -> str:
        """https://drafts.csswg.org/web-animations-1/#the-effect-value-of-a-keyframe-animation-effect"""
        work.charge(20 + 2 * len(self.keyframes))
        # 4 to 8. The property's keyframes, with neutral ones at the ends where it has none.
        placed = [
            (offset, frame)
            for offset, frame in zip(self.offsets(), self.keyframes, strict=True)
            if _declares(frame.declarations, name)
        ]
        if placed[0][0] > 0:
            placed.insert(0, (0.0, replace(_NEUTRAL, easing=self.implied_easing)))
        if placed[-1][0] < 1:
            placed.append((1.0, _NEUTRAL))

        def value_of(frame: Keyframe) -> str:
            if frame.declarations is _NEUTRAL.declarations:
                return underlying
            value = resolve(frame.declarations, name)
            composite = self.composite if frame.composite == "auto" else frame.composite
            return value if composite == "replace" else add(name, underlying, value)

        # 10 to 12. The two that the progress lies between.
        offsets = [offset for offset, _ in placed]
        index = max(0, min(bisect_right(offsets, progress) - 1, len(placed) - 2))
        (start, first), (end, second) = placed[index : index + 2]
        if start == end:
            return value_of(first if progress < 0 else second)
        # 13 to 17.
        share = ease(first.easing, (progress - start) / (end - start))
        if share in (0, 1):
            return value_of(second if share else first)
        values = value_of(first), value_of(second)
        return interpolate(name, *values, share) or values[share >= 0.5]


_NEUTRAL = Keyframe(Declarations(()))


def _declares(declarations: Declarations, name: str) -> bool:
    if name.startswith("--"):
        return name in declarations.variables
    return bool(declarations.mask & LONGHANDS[name].mask)
