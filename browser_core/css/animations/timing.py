"""https://drafts.csswg.org/web-animations-1/#core-animation-effect-model. Times are in ms."""

import math
from dataclasses import dataclass
from typing import Literal

from browser_core.css.animations.easing import ease

Phase = Literal["idle", "before", "active", "after"]


@dataclass(frozen=True, slots=True)
class Timing:
    delay: float = 0.0
    duration: float = 0.0
    """Of one iteration."""
    iterations: float = 1.0
    direction: str = "normal"
    fill: str = "auto"
    easing: str = "linear"
    end_delay: float = 0.0
    iteration_start: float = 0.0

    @property
    def active_duration(self) -> float:
        return self.duration * self.iterations if self.duration and self.iterations else 0.0

    @property
    def end_time(self) -> float:
        return max(0.0, self.delay + self.active_duration + self.end_delay)

    def phase(self, time: float | None, rate: float) -> Phase:
        """https://drafts.csswg.org/web-animations-1/#animation-effect-phases-and-states"""
        if time is None:
            return "idle"
        start = max(0.0, min(self.delay, self.end_time))
        end = max(0.0, min(self.delay + self.active_duration, self.end_time))
        if time < start or (rate < 0 and time == start):
            return "before"
        return "after" if time > end or (rate >= 0 and time == end) else "active"

    def active_time(self, time: float) -> float:
        """As if it filled both ways."""
        return max(0.0, min(time - self.delay, self.active_duration))

    def progress(self, time: float | None, rate: float) -> tuple[float, float] | None:
        """The transformed progress and the current iteration, while it is in effect."""
        phase = self.phase(time, rate)
        side = {"before": "backwards", "after": "forwards"}.get(phase)
        if time is None or (side and self.fill not in (side, "both")):
            return None
        active = self.active_time(time)
        passed = 0.0 if phase == "before" else self.iterations
        overall = self.iteration_start + (active / self.duration if self.duration else passed)
        simple = (overall if math.isfinite(overall) else self.iteration_start) % 1
        if not simple and phase != "before" and active == self.active_duration and self.iterations:
            simple = 1.0
        iteration = math.floor(overall) - (simple == 1) if math.isfinite(overall) else math.inf
        is_turned = "alternate" in self.direction and iteration % 2 == 1
        forwards = is_turned == ("reverse" in self.direction)
        is_before = phase == ("before" if forwards else "after")
        return ease(self.easing, simple if forwards else 1 - simple, is_before=is_before), iteration
