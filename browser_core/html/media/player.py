"""The state of a media element, and its position on the page's clock.

https://html.spec.whatwg.org/multipage/media.html#playing-the-media-resource
"""

import math
from dataclasses import dataclass
from typing import Literal

from browser_core.dom.events import fire_event
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.mutation import change_state
from browser_core.dom.nodes import Element
from browser_core.html.images.loading import NATURAL_SIZE
from browser_core.html.media.formats import Metadata

NETWORK_EMPTY, NETWORK_IDLE, NETWORK_LOADING, NETWORK_NO_SOURCE = range(4)
Outcome = Literal["played", "AbortError", "NotSupportedError"]

_TIME_UPDATE_MS = 250


@hook
def _settle_playing(window: HookCaller, media: Element, count: int, outcome: Outcome) -> None: ...


@dataclass(slots=True, eq=False)
class Player:
    element: Element
    is_muted: bool
    volume: float = 1.0
    rate: float = 1.0
    default_rate: float = 1.0
    network_state: int = NETWORK_EMPTY
    source: str = ""
    metadata: Metadata | None = None
    has_failed: bool = False
    is_paused: bool = True
    is_seeking: bool = False
    can_autoplay: bool = True
    played_until: float = 0.0
    _position: float = 0.0
    _moving_since: float | None = None
    _play_promises: int = 0
    _timer: int = 0
    _resource: int = 0
    """Counts the resources, so that a new one drops the tasks of the old."""

    @property
    def duration(self) -> float:
        return self.metadata.duration if self.metadata else math.nan

    @property
    def position(self) -> float:
        if self._moving_since is None:
            return self._position
        elapsed = (self.element.document.host.now() - self._moving_since) / 1000
        return min(self._position + elapsed * self.rate, self.duration)

    @property
    def has_ended(self) -> bool:
        return self.position >= self.duration and "loop" not in self.element.attributes

    def announce(self, *events: str) -> None:
        for event in events:
            self.element.document.host.queue_task(self._fire, event, self._resource)

    def _fire(self, event: str, resource: int) -> None:
        if resource == self._resource:
            fire_event(self.element, event)

    def _settle(self, outcome: Outcome) -> None:
        count, self._play_promises = self._play_promises, 0
        if count:
            host = self.element.document.host
            host.queue_task(_settle_playing, host, self.element, count, outcome)

    def empty(self) -> None:
        """https://html.spec.whatwg.org/multipage/media.html#media-element-load-algorithm"""
        self._resource += 1
        if self.network_state in (NETWORK_IDLE, NETWORK_LOADING):
            self.announce("abort")
        if self.network_state != NETWORK_EMPTY:
            self.announce("emptied", *["timeupdate"] * bool(self.position))
            self._settle("AbortError")
            self.is_paused = True
            self._moving_since, self._position = None, 0.0
        if self.metadata:
            change_state(self.element, NATURAL_SIZE)
        self.network_state, self.source, self.metadata = NETWORK_EMPTY, "", None
        self.has_failed, self.is_seeking, self.can_autoplay = False, False, True
        self.rate, self.played_until = self.default_rate, 0.0
        self._reckon()

    def fail(self) -> None:
        """https://html.spec.whatwg.org/multipage/media.html#dedicated-media-source-failure-steps"""
        self.has_failed, self.network_state = True, NETWORK_NO_SOURCE
        self.announce("error")
        self._settle("NotSupportedError")

    def receive(self, metadata: Metadata) -> None:
        self.metadata, self.network_state = metadata, NETWORK_IDLE
        self.announce("progress", "suspend", "durationchange")
        if metadata.width and self.element.tag == "video":
            change_state(self.element, NATURAL_SIZE)
            self.announce("resize")
        self.announce("loadedmetadata")
        if self._position:
            self.seek(self._position)
        self.announce("loadeddata", "canplay")
        if self.is_paused and self.can_autoplay and "autoplay" in self.element.attributes:
            self.is_paused = False
            self.announce("play")
        if not self.is_paused:
            self.announce("playing")
            self._settle("played")
        self.announce("canplaythrough")
        self._reckon()

    def play(self) -> None:
        """https://html.spec.whatwg.org/multipage/media.html#internal-play-steps"""
        self._play_promises += 1
        if self.has_failed:
            self._settle("NotSupportedError")
            return
        if self.has_ended:
            self.seek(0)
        if self.is_paused:
            self.announce("play", "playing" if self.metadata else "waiting")
        self.is_paused = self.can_autoplay = False
        if self.metadata:
            self._settle("played")
        self._reckon()

    def pause(self) -> None:
        """https://html.spec.whatwg.org/multipage/media.html#internal-pause-steps"""
        if not self.is_paused:
            self.announce("timeupdate", "pause")
            self._settle("AbortError")
        self.is_paused, self.can_autoplay = True, False
        self._reckon()

    def seek(self, position: float) -> None:
        """https://html.spec.whatwg.org/multipage/media.html#dom-media-seek"""
        self._reckon()
        self._position = max(0.0, position)
        if self.metadata:
            self._position, self.is_seeking = min(self._position, self.duration), True
            self.announce("seeking")
            self.element.document.host.queue_task(self._end_seek, self._resource)

    def _end_seek(self, resource: int) -> None:
        if resource == self._resource and self.is_seeking:
            self.is_seeking = False
            self.announce("timeupdate", "seeked")
            if self.has_ended:
                self._end()
            self._reckon()

    def set_rate(self, rate: float) -> None:
        self._reckon()
        if rate != self.rate:
            self.rate = rate
            self.announce("ratechange")
            self._reckon()

    def _reckon(self) -> None:
        """Brings the position up to now, and sets the timer for what comes next."""
        host = self.element.document.host
        self._position = self.position
        if self._moving_since is not None:
            self.played_until = max(self.played_until, self._position)
        is_moving = self.metadata and not self.is_paused and self.rate and self.duration
        self._moving_since = host.now() if is_moving else None
        host.clear_timer(self._timer)
        if is_moving:
            remaining_ms = 1000 * (self.duration - self._position) / self.rate
            self._timer = host.set_timer(min(remaining_ms + 1, _TIME_UPDATE_MS), self._tick)

    def _tick(self) -> None:
        if self._moving_since is None:  # It was paused once this was due.
            return
        if self.position < self.duration:
            self.announce("timeupdate")
        elif self.has_ended:
            self.announce("timeupdate")
            self._end()
        else:
            self.seek(0)
        self._reckon()

    def _end(self) -> None:
        self.announce(*["pause"] * (not self.is_paused), "ended")
        self.is_paused = True
