"""Everything that a tab shows, from its first document to its last."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from browser_core.bindings.web.profile import read_profile
from browser_core.css.cascade.engine import StyleEngine
from browser_core.dom.host import Navigation
from browser_core.dom.nodes import Document, Element
from browser_core.errors import EndOfHistory, NavigationError
from browser_core.events import (
    LimitReached,
    PageEvent,
    ScriptsStillStopped,
    UnloadRefused,
)
from browser_core.html.documents import title
from browser_core.limits import Limit
from browser_core.net.policy import require_url
from browser_core.net.security.container import PolicyContainer
from browser_core.net.url import parse_url
from browser_core.page.frame import Frame, FrameHost
from browser_core.page.loading.document_scope import DocumentScope
from browser_core.page.loading.unloading import unload, update_visibility
from browser_core.page.loop.runner import LAST_TIMERS_MS, PATIENCE_MS, Runner
from browser_core.page.scripting.vm import Vm
from browser_core.page.services import Services
from browser_core.page.traversal import frames_to_move, traverse
from browser_core.page.window import Window, frame_in


class TabServices(Services, Protocol):
    """With the way to the session's other tabs."""

    def find_page(self, tab_id: str) -> Page | None:
        """The page of an open tab, woken if it can be without a request."""

    def url_of_tab(self, tab_id: str) -> str | None: ...

    def open_page(self) -> Page:
        """A new background tab, for a link or a script. Raises `LimitExceeded`."""

    async def load_opened_pages(self, opener: Page) -> None: ...

    def next_ref(self) -> int:
        """A number that no element of the session has had."""


class Page(FrameHost):
    services: TabServices

    def __init__(self, services: TabServices, tab_id: str) -> None:
        super().__init__(services, tab_id)
        self.runner = Runner(self)
        self.last_ref = 0
        self._profile = services.profile
        self._navigations: Counter[int] = Counter()
        self.main_frame = Frame(self, self.next_id(), None, None)

    # What it shows

    @property
    def document(self) -> Document:
        return self.main_frame.window.document

    @property
    def url(self) -> str:
        return self.document.url

    @property
    def origin(self) -> str:
        return self.main_frame.window.origin

    @property
    def title(self) -> str:
        return title(self.document)

    def windows(self) -> list[DocumentScope]:
        return self.main_frame.windows()

    def documents(self) -> list[Document]:
        return [window.document for window in self.windows()]

    def content_document(self, container: Element) -> Document | None:
        frame = frame_in(container)
        return frame.window.document if frame else None

    def frame_element(self, document: Document) -> Element | None:
        return document.host.frame_element() if document.host.shows(document) else None

    def idle_ms(self) -> float:
        now, requests = self.clock.now(), self.requests
        awaited = (each for each in requests.pending() if not each.is_open_ended)
        awaited = (each for each in awaited if not each.request.is_spare)
        busy = requests.held_until() > now or any(
            each.request.destination or each.sent_at > now - PATIENCE_MS for each in awaited
        )
        return 0 if busy else now - requests.last_activity

    @property
    def is_hidden(self) -> bool:
        return self.main_frame.window.is_hidden

    def is_stuck(self) -> bool:
        """Whether its scripts were stopped, and nothing else can change it either."""
        has_work = self.loop.size() or self.requests.pending()
        return self.main_frame.window.vm.halted and not has_work

    def take_events(self) -> Counter[PageEvent]:
        # Of a dialog that was dismissed there is an event already.
        if self.failure is not None and not isinstance(self.failure, UnloadRefused):
            self.journal.emit(self.failure)
        self.failure = None
        events = self.journal.take_events()
        events.update(self.runner.take_unfinished())
        return events

    def next_ref(self) -> int:
        self.last_ref = self.services.next_ref()
        return self.last_ref

    # Commands

    def begin_call(self) -> None:
        self.clock.catch_up()
        self._navigations.clear()
        self.requests.release()
        self.claims.review_waiting()
        self.runner.begin_call()
        self.follow_profile()

    def follow_profile(self) -> None:
        """The session's may have changed."""
        if self._profile != self.profile:
            self._profile = self.profile
            for scope in self.vms.scopes():
                read_profile(scope)
            for document in self.documents():
                document.extra(StyleEngine).check_viewport()
            self.loop.request_frame()

    def remind_of_stopped_scripts(self) -> None:
        main = self.main_frame.window
        for vm in {window.vm: None for window in self.windows() if window.vm.halted}:
            self.journal.emit(ScriptsStillStopped(vm.origin, is_frame=vm is not main.vm))

    async def resume(self) -> None:
        """Does what the page has put off since the last call."""
        if self.is_hidden:
            with self.runner.task(cause=""):
                update_visibility(self.windows(), is_hidden=False)
        await self.runner.resume()
        await self._load_opened_tabs()

    async def hide(self) -> None:
        """Lets the page save its work before it sleeps."""
        await self.runner.wind_down(lambda: update_visibility(self.windows(), is_hidden=True))
        await self.runner.let_requests_end()

    async def close(self) -> None:
        await self.runner.wind_down(self.unload)

    def unload(self) -> None:
        if not self.main_frame.window.is_unloading:
            unload(self.windows())

    def part_from_companions(self) -> None:
        """For a tab that closes, whose windows their scripts may still hold."""
        if self.companions():
            self.requests.dispose()
            self.main_frame.remove()

    def interrupt(self) -> None:
        """Ends the reads of a call that timed out, or was cancelled. Its writes go on."""
        if (visit := self.main_frame.visit) and visit.request.method != "POST":
            self.main_frame.stop()
        self.requests.interrupt_reads("The call that made the request ended.")

    async def navigate(self, url: str) -> None:
        await self._visit(self.main_frame.navigate, Navigation(require_url(url).href), None)

    async def set_content(self, markup: str) -> None:
        await self._visit(self.main_frame.show, "about:blank", markup, None)

    async def reload(self) -> None:
        await self._visit(self.main_frame.reload)

    async def traverse(self, delta: int) -> None:
        if not frames_to_move(self, delta):
            raise EndOfHistory(delta)
        await self._visit(traverse, self, delta)

    async def _visit(self, start: Callable[..., None], *arguments: object) -> None:
        frame, before = self.main_frame, self.main_frame.window
        self.failure = None
        self._navigations.clear()
        frame.cancel_visit()
        with self.task():
            start(*arguments)
        with frame.insisting():
            await self.settle()
        if self.failure is not None and frame.window is before:
            failure, self.failure = self.failure, None
            raise NavigationError(failure)

    def task(self) -> AbstractContextManager[None]:
        return self.runner.task()

    async def settle(self) -> None:
        await self.runner.settle()
        await self._load_opened_tabs()

    async def pause(self, ms: float) -> None:
        """Lets that much time pass, without waiting for it."""
        self.clock.advance_to(self.clock.now() + ms)
        await self.settle()

    async def finish_what_input_began(self) -> None:
        """Runs the timers that input has set and that are due soon, such as a draft's save."""
        horizon = self.clock.now() + LAST_TIMERS_MS
        while (due := max(self.loop.next_timer_from_input(after=0), self.clock.now())) <= horizon:
            await self.pause(max(due - self.clock.now(), 1))
            if self.services.budget.exhausted:
                break

    async def run_until(self, predicate: Callable[[], bool], timeout_ms: float) -> bool:
        held = await self.runner.run_until(predicate, timeout_ms)
        await self._load_opened_tabs()
        return held

    def tabs_to_run(self) -> set[str]:
        """The others to which the action has given something to do."""
        busy = (page.id for page in self.companions() if page.runner.has_near_work())
        return self.opened_tabs.union(busy)

    async def _load_opened_tabs(self) -> None:
        if self.tabs_to_run():
            await self.services.load_opened_pages(self)

    # For its own parts

    def create_window(self, frame: Frame, vm: Vm, url: str, policies: PolicyContainer) -> Window:
        return Window(frame, vm, url, policies)

    def count_navigation(self, frame: Frame) -> bool:
        self._navigations[frame.id] += 1
        count, limit = self._navigations[frame.id], self.services.settings.max_redirects
        if count == limit + 2:
            self.journal.emit(LimitReached(Limit.NAVIGATIONS, limit))
        return count <= limit + 1

    def on_download_ended(self) -> None:
        """A tab that a page opened only for a download goes with it."""
        self.wants_to_close |= self.is_script_closable and self.main_frame.is_initial

    def origin_of_tab(self, tab_id: str) -> str | None:
        url = parse_url(self.services.url_of_tab(tab_id) or "")
        return url.origin if url else None

    def find_tab(self, tab_id: str) -> Page | None:
        return self.services.find_page(tab_id)

    def open_tab(self) -> Page:
        return self.services.open_page()

    def collect_garbage(self) -> None:
        self.vms.collect_garbage()
