"""A page's tasks and timers, as data. `runner` turns the loop.

https://html.spec.whatwg.org/multipage/webappapis.html#event-loops

Work is dated by its *distance* from the action that caused it: each hop through a task, a timer, a
frame or a request adds to it. An action waits only for what is near, so finite chains finish and
self-renewing ones never hold it. Work also carries its *cause*: the user's input, or the answer
from an endpoint. `patience` judges requests by it.
"""

from __future__ import annotations

import heapq
import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from browser_core.net.security.csp import Violation
from browser_core.page.loop.clock import Clock
from browser_core.page.loop.idling import Idler

NEAR = 1000
TASK_HOP = 1
STORAGE_HOP = 0.1
TIMER_HOP = 40
REQUEST_HOP = 40
FRAME_HOP = 100
FRAME_MS = 16
INPUT = "input"

_TIMED_FRAME_DISTANCE = NEAR - 2 * TIMER_HOP
"""What the end of a long animation starts may take a timer and a request."""
_UNCLAMPED_NESTING = 5
_CLAMP_MS = 4

Call = tuple[Callable[..., object], tuple[object, ...]]


class Scope(Protocol):
    """The window or worker to which a task, a timer or a fetch belongs."""

    origin: str
    discarded: bool

    def log(self, level: str, text: str) -> None: ...
    def report_violation(self, violation: Violation) -> None: ...


@dataclass(slots=True)
class Task:
    scope: Scope | None
    """The task is dropped once this has been discarded."""
    call: Call
    distance: float
    cause: str = ""
    timer_nesting: int = 0


@dataclass(slots=True)
class Timer:
    task: Task
    due: float
    period: float | None


class EventLoop:
    def __init__(self, clock: Clock, on_wake: Callable[[], None]) -> None:
        self.clock = clock
        self._on_wake = on_wake
        self.tasks: deque[Task] = deque()
        self.after_op: list[Call] = []
        self.distance: float = 0
        self.cause = self.frame_cause = ""
        self.timer_nesting = 0
        self.last_frame = 0.0
        self.frame_distance: float | None = None
        """That of the nearest reason for a rendering step, if there is one."""
        self.awaited_frames: dict[float, float] = {}
        """When short animations end, and at what distance."""
        self._timed_frame = math.inf
        self._timers: dict[int, Timer] = {}
        self._schedule: list[tuple[float, int]] = []
        self.last_timer = 0
        self._idler = Idler()

    async def idle_until(self, time: float) -> None:
        """Or until it is woken."""
        await self._idler.idle(time - self.clock.now())

    def wake(self) -> None:
        self._idler.wake()
        self._on_wake()

    def clear(self) -> None:
        self.tasks.clear()
        self.after_op, self._timers, self._schedule = [], {}, []

    def queue(self, scope: Scope | None, call: Call, hop: float = TASK_HOP) -> None:
        self.tasks.append(Task(scope, call, self.distance + hop, self.cause))

    def run_after_op(self) -> None:
        while calls := self.after_op:
            self.after_op = []
            for callback, arguments in calls:
                callback(*arguments)

    def request_frame(self, hop: int = FRAME_HOP) -> None:
        distance = self.distance + hop
        if self.frame_distance is None or distance < self.frame_distance:
            self.frame_distance = distance
        if hop:
            self.frame_cause = self.cause

    def request_frame_at(self, time: float, *, is_awaited: bool) -> None:
        self._timed_frame = min(self._timed_frame, time)
        if is_awaited:
            self.awaited_frames.setdefault(time, self.distance + FRAME_HOP)

    def begin_frame(self) -> float:
        """Gives its distance. Whoever needs a later frame asks again."""
        now = self.last_frame = self.clock.now()
        reasons = [self.awaited_frames.pop(due) for due in list(self.awaited_frames) if due <= now]
        reasons += [] if self.frame_distance is None else [self.frame_distance]
        self.frame_distance, self._timed_frame = None, math.inf
        self.cause, self.frame_cause = self.frame_cause, ""
        return min(reasons, default=_TIMED_FRAME_DISTANCE)

    def set_timer(
        self,
        scope: Scope | None,
        call: Call,
        delay: float,
        *,
        repeats: bool = False,
    ) -> int:
        """https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps"""
        if repeats or self.timer_nesting > _UNCLAMPED_NESTING:
            delay = max(delay, _CLAMP_MS)
        distance = math.inf if repeats else self.distance + TIMER_HOP
        task = Task(scope, call, distance, self.cause, self.timer_nesting + 1)
        self.last_timer += 1
        due = self.clock.now() + delay
        self._schedule_timer(self.last_timer, Timer(task, due, delay if repeats else None))
        return self.last_timer

    def _schedule_timer(self, timer_id: int, timer: Timer) -> None:
        self._timers[timer_id] = timer
        heapq.heappush(self._schedule, (timer.due, timer_id))

    def clear_timer(self, scope: Scope | None, timer_id: int) -> None:
        if (timer := self._timers.get(timer_id)) and timer.task.scope is scope:
            del self._timers[timer_id]
            if len(self._schedule) > 2 * len(self._timers) + 100:
                self._schedule = sorted(each for each in self._schedule if each[1] in self._timers)

    def forget(self, scope: Scope) -> None:
        self._timers = {key: t for key, t in self._timers.items() if t.task.scope is not scope}

    def queue_due_timers(self) -> None:
        """An overdue interval fires once. The guest ignores a timer cleared while it is queued."""
        now = self.clock.now()
        while (due := self.next_timer()) is not None and due <= now:
            _, timer_id = heapq.heappop(self._schedule)
            timer = self._timers.pop(timer_id)
            self.tasks.append(timer.task)
            if timer.period is not None:
                timer.due = now + timer.period
                self._schedule_timer(timer_id, timer)

    def next_timer(self) -> float | None:
        while self._schedule and self._schedule[0][1] not in self._timers:
            heapq.heappop(self._schedule)
        return self._schedule[0][0] if self._schedule else None

    def next_one_off_timer(self) -> float:
        return min((t.due for t in self._timers.values() if t.period is None), default=math.inf)

    def next_timer_from_input(self, after: int) -> float:
        """Of the one-off timers with a higher id, which input has led to."""
        timers = (timer for timer_id, timer in self._timers.items() if timer_id > after)
        led_to = (t.due for t in timers if t.task.cause == INPUT and t.task.distance <= NEAR)
        return min(led_to, default=math.inf)

    def bring_timers_near(self, distance: float) -> None:
        """Puts every one-off timer at that distance."""
        for timer in self._timers.values():
            if timer.period is None:
                timer.task.distance = distance

    def next_near_timer(self) -> float:
        near = (timer.due for timer in self._timers.values() if timer.task.distance <= NEAR)
        return min(near, default=math.inf)

    def has_due_work(self) -> bool:
        due = self.next_timer()
        return bool(self.tasks) or (due is not None and due <= self.clock.now())

    def next_frame(self) -> float:
        due = min([self._timed_frame, *self.awaited_frames]) if self.frame_distance is None else 0
        return max(due, self.last_frame + FRAME_MS)

    def size(self) -> int:
        return len(self.tasks) + len(self._timers)

    def has_near_task(self) -> bool:
        return any(task.distance <= NEAR for task in self.tasks)

    def has_near_work(self, until: float) -> bool:
        return (
            (self.frame_distance is not None and self.frame_distance <= NEAR)
            or self.has_near_task()
            or self.next_near_timer() <= until
        )
