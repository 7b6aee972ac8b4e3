"""https://drafts.csswg.org/web-animations-1/#animations"""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Literal, Protocol

from browser_core.css.animations.effects import Effect
from browser_core.css.animations.timing import Phase
from browser_core.dom.exceptions import DOMException
from browser_core.dom.host import Event
from browser_core.dom.nodes import Element

Signal = Literal[
    "unready",
    "ready",
    "abort ready",
    "unfinished",
    "finishing",
    "finish",
    "cancel",
    "remove",
    "rest",
]
"""What an `Animation` object has to follow with its promises and events."""


class Clock(Protocol):
    """The timeline of the document that the animation belongs to."""

    time: float

    def next_number(self) -> int: ...
    def note_change(self, animation: Animation) -> None: ...
    def signal(self, animation: Animation, signal: Signal) -> None: ...


class Animation:
    rank = 2
    """Its class in the composite order."""

    def __init__(self, clock: Clock, effect: Effect | None, origin: float | None = 0.0) -> None:
        """`origin` is the clock's time at its own timeline's zero, or None if it has none."""
        self.clock, self.effect, self.origin = clock, effect, origin
        self.number = clock.next_number()
        self.start_time: float | None = None
        self.hold_time: float | None = None
        self.rate = 1.0
        self.pending_rate: float | None = None
        self.pending_task: Literal["", "play", "pause"] = ""
        self.replace_state = "active"
        self.holders = 0
        """How many handles scripts have on it."""
        self._previous_time: float | None = None
        self._has_announced_finish = False

    @property
    def target(self) -> Element | None:
        return self.effect.target if self.effect else None

    @property
    def timeline_time(self) -> float | None:
        return None if self.origin is None else self.clock.time - self.origin

    @property
    def current_time(self) -> float | None:
        return self._unconstrained_time() if self.hold_time is None else self.hold_time

    def _unconstrained_time(self) -> float | None:
        now = self.timeline_time
        if now is None or self.start_time is None:
            return None
        return round((now - self.start_time) * self.rate, 6) or 0.0

    @property
    def effective_rate(self) -> float:
        return self.rate if self.pending_rate is None else self.pending_rate

    @property
    def end_time(self) -> float:
        return self.effect.timing.end_time if self.effect else 0.0

    @property
    def play_state(self) -> str:
        """https://drafts.csswg.org/web-animations-1/#play-states"""
        time, rate = self.current_time, self.effective_rate
        if time is None and self.start_time is None and not self.pending_task:
            return "idle"
        if self.pending_task == "pause" or (self.start_time is None and not self.pending_task):
            return "paused"
        if time is not None and ((rate > 0 and time >= self.end_time) or (rate < 0 and time <= 0)):
            return "finished"
        return "running"

    @property
    def phase(self) -> Phase:
        return self.effect.timing.phase(self.current_time, self.rate) if self.effect else "idle"

    def progress(self, *, includes_end: bool = False) -> tuple[float, float] | None:
        if self.effect is None:
            return None
        timing, time = self.effect.timing, self.current_time
        if includes_end and time == timing.end_time:
            timing = replace(timing, fill="both")
        return timing.progress(time, self.rate)

    def time_left(self) -> float:
        """Until it finishes of itself."""
        time = self.current_time
        if time is None or not self.rate or self.play_state != "running":
            return math.inf
        return ((self.end_time if self.rate > 0 else 0) - time) / self.rate

    @property
    def is_endless(self) -> bool:
        return self.end_time == math.inf and self.rate > 0 and self.play_state == "running"

    def is_relevant(self) -> bool:
        """https://drafts.csswg.org/web-animations-1/#relevant-animation"""
        is_coming = self.rate != 0 and self.phase == ("before" if self.rate > 0 else "after")
        return self.replace_state != "removed" and (is_coming or self.progress() is not None)

    def take_events(self) -> list[tuple[Element, Event]]:
        """Those that are due at the element whose style made it."""
        return []

    def seek(self, time: float | None) -> None:
        """https://drafts.csswg.org/web-animations-1/#set-the-current-time"""
        self._seek_silently(time)
        if self.pending_task == "pause":
            self.hold_time, self.start_time = time, None
            self._apply_pending_rate()
            self._end_pending_task()
        self.update(did_seek=True)

    def _seek_silently(self, time: float | None) -> None:
        if time is None:
            if self.current_time is not None:
                raise DOMException("TypeError", "The current time cannot be made unresolved.")
            return
        now = self.timeline_time
        if self.hold_time is not None or self.start_time is None or now is None or not self.rate:
            self.hold_time = time
        else:
            self.start_time = now - time / self.rate
        if now is None:
            self.start_time = None
        self._previous_time = None

    def set_start_time(self, time: float | None) -> None:
        """https://drafts.csswg.org/web-animations-1/#set-the-start-time"""
        if self.timeline_time is None and time is not None:
            self.hold_time = None
        previous = self.current_time
        self._apply_pending_rate()
        self.start_time = time
        if time is None or self.rate:
            self.hold_time = previous if time is None else None
        self._end_pending_task()
        self.update(did_seek=True)

    def set_origin(self, origin: float | None) -> None:
        """https://drafts.csswg.org/web-animations-1/#set-the-timeline-of-an-animation"""
        self.origin = origin
        if self.start_time is not None:
            self.hold_time = None
        self.update()

    def set_effect(self, effect: Effect | None) -> None:
        self.effect = effect
        self.update()

    def set_rate(self, rate: float) -> None:
        """https://drafts.csswg.org/web-animations-1/#set-the-playback-rate"""
        previous = self.current_time
        self.rate, self.pending_rate = rate, None
        if previous is not None:
            self.seek(previous)

    def update_rate(self, rate: float) -> None:
        """https://drafts.csswg.org/web-animations-1/#seamlessly-update-the-playback-rate"""
        state, self.pending_rate = self.play_state, rate
        if self.pending_task:
            return
        now, time = self.timeline_time, self._unconstrained_time()
        if state in ("idle", "paused") or now is None or time is None:
            self._apply_pending_rate()
        elif state == "finished":
            self.start_time = now - time / rate if rate else now
            self._apply_pending_rate()
            self.update()
        else:
            self.play(rewinds=False)

    def play(self, *, rewinds: bool = True) -> None:
        """https://drafts.csswg.org/web-animations-1/#play-an-animation"""
        time, rate, end = self.current_time, self.effective_rate, self.end_time
        if rewinds and rate >= 0 and (time is None or not 0 <= time < end):
            self.hold_time = 0.0
        elif rewinds and rate < 0 and (time is None or not 0 < time <= end):
            self.hold_time = self._finite_end()
        elif time is None and self.start_time is None:
            self.hold_time = 0.0
        if self.hold_time is not None:
            self.start_time = None
        elif self.pending_task != "pause" and self.pending_rate is None:
            return
        self._begin_task("play")

    def pause(self) -> None:
        """https://drafts.csswg.org/web-animations-1/#pause-an-animation"""
        if self.play_state != "paused":
            if self.current_time is None:
                self.hold_time = 0.0 if self.rate >= 0 else self._finite_end()
            self._begin_task("pause")

    def reverse(self) -> None:
        """https://drafts.csswg.org/web-animations-1/#reverse-an-animation"""
        if self.origin is None:
            raise DOMException("InvalidStateError", "The animation has no timeline.")
        original, self.pending_rate = self.pending_rate, -self.effective_rate or 0.0
        try:
            self.play()
        except DOMException:
            self.pending_rate = original
            raise

    def finish(self) -> None:
        """https://drafts.csswg.org/web-animations-1/#finish-an-animation"""
        if not self.effective_rate:
            raise DOMException("InvalidStateError", "The animation's playback rate is zero.")
        limit = self._finite_end() if self.effective_rate > 0 else 0.0
        self._apply_pending_rate()
        self._seek_silently(limit)
        if self.start_time is None and (now := self.timeline_time) is not None:
            self.start_time = now - limit / self.rate
        if self.pending_task and self.start_time is not None:
            self.hold_time = None
            self._end_pending_task()
        self.update(did_seek=True)
        self.announce_finish()

    def cancel(self) -> None:
        """https://drafts.csswg.org/web-animations-1/#cancel-an-animation"""
        was_idle = self.play_state == "idle"
        self.hold_time = self.start_time = None
        if self.pending_task:
            self.pending_task = ""
            self._apply_pending_rate()
            self.clock.signal(self, "abort ready")
        if not was_idle:
            self._has_announced_finish = False
            self.clock.signal(self, "cancel")
        self.clock.note_change(self)

    def persist(self) -> None:
        self.replace_state = "persisted"
        self.clock.note_change(self)

    def run_pending_task(self) -> None:
        """The animation is ready: its first frame is being rendered."""
        now = self.timeline_time
        if now is None or not self.pending_task:
            return
        time = self.current_time or 0.0
        if self.pending_task == "pause":
            self.hold_time, self.start_time = time, None
        elif self.hold_time is not None or self.pending_rate is not None:
            rate = self.effective_rate
            self.start_time, self.hold_time = (now - time / rate, None) if rate else (now, time)
        self._apply_pending_rate()
        self._end_pending_task()
        self.update()

    def update(self, *, did_seek: bool = False) -> None:
        """After anything but time has changed."""
        self.update_finished_state(did_seek=did_seek)
        self.clock.note_change(self)
        if not self._has_announced_finish and self.play_state == "finished":
            self.clock.signal(self, "finishing")

    def update_finished_state(self, *, did_seek: bool = False) -> None:
        """https://drafts.csswg.org/web-animations-1/#update-an-animations-finished-state"""
        time = self.current_time if did_seek else self._unconstrained_time()
        now, previous, end = self.timeline_time, self._previous_time, self.end_time
        if time is not None and self.start_time is not None and not self.pending_task:
            if self.rate > 0 and time >= end:
                self.hold_time = time if did_seek else max(previous or 0.0, end)
            elif self.rate < 0 and time <= 0:
                self.hold_time = time if did_seek else min(previous or 0.0, 0.0)
            elif self.rate and now is not None:
                if did_seek and self.hold_time is not None:
                    self.start_time = now - self.hold_time / self.rate
                self.hold_time = None
        self._previous_time = self.current_time
        if self._has_announced_finish and self.play_state != "finished":
            self._has_announced_finish = False
            self.clock.signal(self, "unfinished")

    def announce_finish(self) -> None:
        """https://drafts.csswg.org/web-animations-1/#finish-notification-steps"""
        if not self._has_announced_finish and self.play_state == "finished":
            self._has_announced_finish = True
            self.clock.signal(self, "finish")

    def _finite_end(self) -> float:
        if self.end_time == math.inf:
            raise DOMException("InvalidStateError", "The animation has no end.")
        return self.end_time

    def _apply_pending_rate(self) -> None:
        self.rate, self.pending_rate = self.effective_rate, None

    def _begin_task(self, task: Literal["play", "pause"]) -> None:
        if not self.pending_task:
            self.clock.signal(self, "unready")
        self.pending_task = task
        self.update()

    def _end_pending_task(self) -> None:
        if self.pending_task:
            self.pending_task = ""
            self.clock.signal(self, "ready")
