"""Turns a page's event loop: for a call, in the background, and before the page is put away."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

from browser_core import work
from browser_core.dom.nodes import Document
from browser_core.errors import LimitExceeded
from browser_core.events import (
    LimitReached,
    PageEvent,
    RequestsPostponed,
    StillLoading,
    WorkLeftOver,
)
from browser_core.limits import Limit
from browser_core.page.journal import Journal
from browser_core.page.loop.clock import Clock
from browser_core.page.loop.event_loop import FRAME_MS, INPUT, NEAR, TIMER_HOP, EventLoop, Task
from browser_core.page.loop.requests import Fetch, Requests
from browser_core.page.services import Services

QUIET_MS = 32
PATIENCE_MS = 20_000
_CATCH_UP_MS = 2000
"""How long a call waits for the requests that overdue timers have started."""
_SPARED_SHARE = 5
"""Catching up leaves one in so many subrequests for the call's own action."""
_POLL_MS = 50
_ANIMATION_CHAIN_MS = 1500
_FAR_TASK_DELAY_MS = 4
"""Keeps a task that queues itself for ever from starving the network."""
_WORK_BETWEEN_YIELDS = 100 * work.UNITS_PER_MS
_TASK_UNITS = 20
_BACKGROUND_TICK_MS = 1000
LAST_TIMERS_MS = 2000
_LAST_DISTANCE = NEAR - 4 * TIMER_HOP
"""Leaves a few hops for a timer to renew itself, to fetch a token, and to write."""


class Rendered(Protocol):
    def update_rendering(self, distance: float) -> None: ...


class Runnable(Protocol):
    """A page."""

    journal: Journal
    clock: Clock
    loop: EventLoop
    requests: Requests
    runner: Runner

    @property
    def services(self) -> Services: ...
    @property
    def document(self) -> Document: ...
    def windows(self) -> Sequence[Rendered]: ...
    def companions(self) -> Sequence[Runnable]: ...
    def collect_garbage(self) -> None: ...


class _AnimationWait:
    """Lets the animations under way end, and then those that near work goes on to start."""

    def __init__(self, loop: EventLoop) -> None:
        self._loop = loop
        self._horizons: tuple[float, float] | None = None

    def next_end(self) -> float | None:
        frames = self._loop.awaited_frames
        if not frames:
            return None
        if self._horizons is None:
            self._horizons = max(frames), max(*frames, self._loop.clock.now() + _ANIMATION_CHAIN_MS)
        far, near = self._horizons
        ends = [
            end for end, distance in frames.items() if end <= (near if distance <= NEAR else far)
        ]
        return min(ends, default=None)


class Runner:
    def __init__(self, page: Runnable) -> None:
        self._page = page
        self._next_tick = 0.0
        self._is_behind = False
        """Whether it left tasks over in the background, which then wait for the next tick."""
        self.begin_call()

    def begin_call(self) -> None:
        self._yielded_at = 0.0
        self._has_reported = False

    def __reduce__(self) -> tuple[type[Runner], tuple[Runnable]]:
        return Runner, (self._page,)

    @contextmanager
    def task(
        self, distance: float = 0, cause: str = INPUT, timer_nesting: int = 0
    ) -> Iterator[None]:
        loop = self._page.loop
        # Its scripts may queue work in the pages that share their VM.
        loops = [loop, *(page.loop for page in self._page.companions())]
        for each in loops:
            each.distance, each.cause, each.timer_nesting = distance, cause, timer_nesting
        try:
            yield
            loop.run_after_op()
        finally:
            loop.request_frame(hop=0)
            for each in loops:
                each.distance = each.timer_nesting = 0

    def catch_up(self) -> None:
        """Runs what is due, and waits for nothing."""
        self._run_queued()
        self._page.requests.send()

    async def resume(self) -> None:
        """Runs what came due since the last call, and what that call had no allowance for."""
        requests = self._page.requests
        requests.spared = self._page.services.allowance.limit // _SPARED_SHARE
        try:
            await self._run_near_work(PATIENCE_MS if requests.retry_postponed() else _CATCH_UP_MS)
        finally:
            requests.spared = 0
            requests.release()

    async def settle(self) -> None:
        """Runs until the action is over, skipping the waits for timers and frames."""
        page = self._page
        page.requests.retry_postponed()
        page.loop.request_frame(hop=0)
        await self._run_near_work(PATIENCE_MS)
        if not page.services.budget.exhausted:
            page.requests.give_up_waiting()

    async def wind_down(self, leave: Callable[[], None]) -> None:
        """Runs the one-off timers that are due soon, then `leave`, and what these start."""
        page = self._page
        page.requests.release()
        page.requests.retry_postponed()
        page.loop.bring_timers_near(_LAST_DISTANCE)
        horizon = page.clock.now() + LAST_TIMERS_MS
        while (due := page.loop.next_near_timer()) <= horizon:
            page.clock.advance_to(due)
            await self._run_near_work(_CATCH_UP_MS)
            if page.services.budget.exhausted:
                break
        with self.task(_LAST_DISTANCE, cause=""):
            leave()
        await self._run_near_work(_CATCH_UP_MS)

    async def let_requests_end(self) -> None:
        """Waits a little for the answers that sleeping at once would lose."""
        page = self._page
        while page.requests.may_end_soon() and await self._turn():
            await self._sleep_until(page.clock.now() + _POLL_MS)

    def has_near_work(self) -> bool:
        page, now = self._page, self._page.clock.now()
        return page.loop.has_near_work(now + QUIET_MS) or page.requests.held_until() > now

    def has_last_timers(self) -> bool:
        """Whether `wind_down` would find any."""
        due = self._page.loop.next_one_off_timer()
        return due <= self._page.clock.now() + LAST_TIMERS_MS

    def go_to_background(self) -> None:
        self._next_tick = self._page.clock.now() + _BACKGROUND_TICK_MS
        self._is_behind = False

    def background_delay(self) -> float:
        """How many milliseconds it is until `run_in_background` has something to do."""
        loop = self._page.loop
        if loop.tasks and not self._is_behind:
            return 0
        due = 0 if loop.tasks else loop.next_timer()
        return math.inf if due is None else max(due, self._next_tick) - self._page.clock.now()

    def run_in_background(self) -> None:
        """Timers at most once a second, no frames, and half the allowance is kept for writes."""
        page, budget = self._page, self._page.services.budget
        if self._next_tick <= page.clock.now():
            self._next_tick = page.clock.now() + _BACKGROUND_TICK_MS
            page.loop.queue_due_timers()
        while page.loop.tasks and not budget.exhausted:
            self._run(page.loop.tasks.popleft())
        self._is_behind = bool(page.loop.tasks)
        page.requests.spared = page.services.allowance.limit // 2
        page.requests.retry_postponed()
        for each in (page, *page.companions()):
            each.requests.send()
        page.requests.spared = 0

    def run_freely(self) -> None:
        """Runs what is due, as a tab in the foreground does."""
        page = self._page
        self._run_queued()
        if page.loop.next_frame() <= page.clock.now():
            self._render()
        page.collect_garbage()

    def free_delay(self) -> float:
        """How many milliseconds it is until `run_freely` has something to do."""
        return self._next_due() - self._page.clock.now()

    async def _run_near_work(self, patience_ms: float) -> None:
        page = self._page
        deadline = page.clock.now() + patience_ms
        animations = _AnimationWait(page.loop)
        while await self._turn():
            now = page.clock.now()
            held_until = page.requests.held_until()
            if now >= deadline:
                break
            if page.loop.has_near_work(now + QUIET_MS) and held_until <= now:
                page.clock.advance_to(self._next_due())
            elif held_until > now:
                await self._sleep_until(min(self._next_due(), held_until, deadline))
            elif (end := animations.next_end()) is not None:
                frame = max(end, page.loop.last_frame + FRAME_MS)
                page.clock.advance_to(min(frame, page.loop.next_near_timer()))
            else:
                break

    async def run_until(self, predicate: Callable[[], bool], timeout_ms: float) -> bool:
        """Runs in real time. Raises `LimitExceeded` if the call's work is used up first."""
        page = self._page
        deadline = page.clock.now() + timeout_ms
        page.requests.retry_postponed()
        while not predicate():
            if page.clock.now() >= deadline:
                return False
            await self._sleep_until(min(self._next_due(), deadline, page.clock.now() + _POLL_MS))
            if not await self._turn():
                raise LimitExceeded(Limit.WORK)
        return True

    async def _turn(self) -> bool:
        """False once the call has no work left to spend."""
        page, budget = self._page, self._page.services.budget
        self.run_freely()
        for companion in page.companions():
            companion.runner.catch_up()
        # The network, and a cancellation, can get on only while we are suspended.
        if page.requests.send() or budget.spent - self._yielded_at > _WORK_BETWEEN_YIELDS:
            self._yielded_at = budget.spent
            await asyncio.sleep(0)
        return not budget.exhausted

    def _run_queued(self) -> None:
        page = self._page
        page.loop.queue_due_timers()
        tasks, budget = page.loop.tasks, page.services.budget
        for _ in range(len(tasks)):
            if budget.exhausted or not tasks:
                break
            self._run(tasks.popleft())

    def _run(self, task: Task) -> None:
        if task.scope is not None and task.scope.discarded:
            return
        callback, arguments = task.call
        self._page.services.budget.spent += _TASK_UNITS
        try:
            with self.task(task.distance, task.cause, task.timer_nesting):
                callback(*arguments)
        except LimitExceeded as error:
            self._page.journal.emit(LimitReached(error.limit, error.value))
        except RecursionError:
            self._page.journal.emit(LimitReached(Limit.STACK))

    def _render(self) -> None:
        """https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering"""
        page, loop = self._page, self._page.loop
        distance = loop.begin_frame()
        for window in page.windows():
            if not page.services.budget.exhausted:
                try:
                    window.update_rendering(distance)
                except LimitExceeded as error:
                    self._page.journal.emit(LimitReached(error.limit, error.value))
        loop.distance = 0

    def _next_due(self) -> float:
        loop = self._page.loop
        if loop.has_near_task():
            return 0
        far_tasks = self._page.clock.now() + _FAR_TASK_DELAY_MS if loop.tasks else None
        times = (far_tasks, loop.next_timer(), loop.next_frame())
        return min((time for time in times if time is not None), default=math.inf)

    async def _sleep_until(self, time: float) -> None:
        """Or until the network has something to tell."""
        page = self._page
        page.requests.send()
        await page.loop.idle_until(time)

    def take_unfinished(self) -> list[PageEvent]:
        """What the call leaves undone, said once."""
        if self._has_reported:
            return []
        self._has_reported = True
        events: list[PageEvent] = [WorkLeftOver()] if self._page.services.budget.exhausted else []
        pending = [each for each in self._page.requests.pending() if not each.request.is_spare]
        if postponed := sum(fetch.postponed for fetch in pending):
            events.append(RequestsPostponed(postponed))
        if urls := tuple(fetch.request.url for fetch in pending if self._is_missed(fetch)):
            events.append(StillLoading(urls))
        return events

    def _is_missed(self, fetch: Fetch) -> bool:
        destination = fetch.request.destination
        if fetch.postponed or fetch.is_open_ended:
            return False
        is_parsing = self._page.document.ready_state == "loading"
        return fetch.is_given_up or destination == "document" or (is_parsing and destination != "")
