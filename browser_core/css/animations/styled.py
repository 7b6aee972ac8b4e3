"""The animations that styles make, and the events that they send to their elements."""

import itertools
from collections.abc import Iterator

from browser_core.css.animations.easing import parse_easing
from browser_core.css.animations.effects import Effect, Keyframe, animatable_in
from browser_core.css.animations.interpolation import interpolate
from browser_core.css.animations.playback import Animation, Clock
from browser_core.css.animations.stack import animatable_text
from browser_core.css.animations.timing import Phase, Timing
from browser_core.css.cascade.keyframes import Declared, frames_of, list_value
from browser_core.css.cascade.precedence import Declarations
from browser_core.css.cascade.rules import Rule
from browser_core.css.cascade.style import Style
from browser_core.css.values.properties import LONGHANDS, mask_of
from browser_core.css.values.specified import MASKS, property_name
from browser_core.dom.host import Event
from browser_core.dom.nodes import Element

TRANSITION_MASK = mask_of(["transition-duration", "transition-delay"])


class StyledAnimation(Animation):
    interface: str
    name_member: str

    def __init__(self, clock: Clock, owner: Element, pseudo: str, name: str) -> None:
        self.own_effect = Effect(owner, pseudo)
        super().__init__(clock, self.own_effect)
        self.owner, self.pseudo, self.name = owner, pseudo, name
        self._phase: Phase = "idle"
        self._iteration = self._elapsed = 0.0

    def cancel(self) -> None:
        self._elapsed = self.own_effect.timing.active_time(self.current_time or 0)
        super().cancel()

    def _milestones(self, old: Phase, new: Phase) -> list[str]:
        if new == "idle":
            return ["cancel"] if old in ("before", "active") else []
        old = "before" if old == "idle" else old
        return [] if old == new else ["start"] * (old != "active") + ["end"] * (new != "active")

    def take_events(self) -> list[tuple[Element, Event]]:
        """https://drafts.csswg.org/css-animations-2/#event-dispatch, and that of transitions."""
        timing, old, new = self.own_effect.timing, self._phase, self.phase
        iteration = (self.progress() or (0.0, 0.0))[1]
        milestones = self._milestones(old, new)
        if old == new == "active" and iteration != self._iteration:
            milestones.append("iteration")
        self._phase, self._iteration = new, iteration
        start, end = timing.active_time(0), timing.active_time(timing.end_time)
        if old == "after" or (old, new) == ("active", "before"):
            start, end = end, start
        elapsed = {"end": end, "cancel": self._elapsed, "iteration": iteration * timing.duration}
        init = {
            "bubbles": True,
            "pseudoElement": self.pseudo and f"::{self.pseudo}",
            self.name_member: self.name,
        }
        kind = self.interface.removesuffix("Event").lower()
        times = [(each, round(elapsed.get(each, start) / 1000, 6)) for each in milestones]
        return [
            (self.owner, Event(kind + each, self.interface, init | {"elapsedTime": seconds}))
            for each, seconds in times
        ]


class CssAnimation(StyledAnimation):
    rank, interface, name_member = 1, "AnimationEvent", "animationName"
    _declared: Declared | None = None

    def follow(self, declared: Declared, rule: Rule) -> None:
        """Takes from the style what has changed there, so that a script's changes last."""
        old, effect = self._declared, self.own_effect
        if declared == old:
            return
        self._declared = declared
        effect.timing = Timing(
            declared.delay,
            declared.duration,
            declared.iterations,
            declared.direction,
            declared.fill,
        )
        effect.implied_easing = parse_easing(declared.easing) or "ease"
        effect.composite = declared.composite
        effect.keyframes = [
            Keyframe(declarations, offset, _easing_in(declarations) or effect.implied_easing)
            for offset, declarations in frames_of(rule)
        ]
        if old is not None and old.paused == declared.paused:
            self.update()
        elif declared.paused:
            self.pause()
        else:
            self.play(rewinds=old is None)


def _easing_in(declarations: Declarations) -> str | None:
    texts = (text for _, name, text in declarations.entries if name == "animation-timing-function")
    return parse_easing(next(texts, ""))


class Transition(StyledAnimation):
    rank, interface, name_member = 0, "TransitionEvent", "propertyName"

    def begin(self, start: str, end: str, timing: Timing) -> None:
        self.own_effect.timing = timing
        self.own_effect.keyframes = [
            Keyframe(Declarations([(self.name, text)]), offset)
            for offset, text in ((0.0, start), (1.0, end))
        ]
        self.play()

    def _milestones(self, old: Phase, new: Phase) -> list[str]:
        return ["run"] * (old == "idle" != new) + super()._milestones(old, new)


def transition_timings(style: Style, declared: int) -> dict[str, Timing]:
    """For those of the `declared` properties that the style has a transition for."""
    timings: dict[str, Timing] = {}
    if style.cascade.mask & TRANSITION_MASK:
        lists = [
            itertools.cycle(list_value(style, f"transition-{name}"))
            for name in ("delay", "duration", "timing-function")
        ]
        names = list_value(style, "transition-property")
        for name, delay, duration, easing in zip(names, *lists, strict=False):
            times = delay.number * 1000, duration.number * 1000
            timing = Timing(*times, fill="backwards", easing=parse_easing(easing.text) or "ease")
            mask = declared & MASKS.get(property_name(name.value) or "", 0)
            timings |= dict.fromkeys(animatable_in(mask), timing)
    return {name: each for name, each in timings.items() if each.delay + each.duration > 0}


def is_leaving_gradually(old: Style, new: Style) -> bool:
    """https://drafts.csswg.org/css-display-4/#display-animation"""
    return (
        old["display"] != "none" == new["display"]
        and "display" in transition_timings(new, LONGHANDS["display"].mask)
        and any(each.text == "allow-discrete" for each in list_value(new, "transition-behavior"))
    )


def transitions_between(old: Style, new: Style) -> Iterator[tuple[str, str, str, Timing]]:
    """https://drafts.csswg.org/css-transitions/#starting: each property, from where to where."""
    old_base, base = old.unanimated or old, new.unanimated or new
    timings = transition_timings(base, old_base.cascade.mask | base.cascade.mask)
    if is_leaving_gradually(old_base, base):
        yield "display", old_base["display"], old_base["display"], timings["display"]
    for name in sorted(timings):
        if old_base[name] != base[name] and name not in ("display", "content-visibility"):
            start, end = animatable_text(old, name), animatable_text(base, name)
            if start != end and interpolate(name, start, end, 0.5) is not None:
                yield name, start, end, timings[name]
