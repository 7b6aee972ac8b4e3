"""Everything that a tab shows, from its first document to its last."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from browser_core.dom.host import Navigation
from browser_core.dom.nodes import Document, Element
from browser_core.errors import EndOfHistory, NavigationError
from browser_core.events import LimitReached, NavigatedUnattended, PageEvent
from browser_core.html.documents import title
from browser_core.limits import Limit
from browser_core.net.policy import require_url
from browser_core.net.security.container import PolicyContainer
from browser_core.page.frame import Frame, FrameHost
from browser_core.page.loading.document_scope import DocumentScope
from browser_core.page.loop.runner import Runner
from browser_core.page.scripting.vm import Vm
from browser_core.page.services import Services
from browser_core.page.traversal import frames_to_move, traverse
from browser_core.page.window import Window, frame_in


class TabServices(Services, Protocol):
    """With the way to the session's other tabs."""

    def find_page(self, tab_id: str) -> Page | None:
        """The page of an open tab, woken if it can be without a request."""

    def open_page(self) -> Page:
        """A new background tab, for a link or a script. Raises `LimitExceeded`."""

    async def load_opened_pages(self, opener: Page) -> None: ...


class Page(FrameHost):
    services: TabServices

    def __init__(self, services: TabServices, tab_id: str) -> None:
        super().__init__(services, tab_id)
        self.runner = Runner(self)
        self.last_ref = 0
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
        return [frame.window for frame in self.main_frame.tree()]

    def documents(self) -> list[Document]:
        return [window.document for window in self.windows()]

    def content_document(self, container: Element) -> Document | None:
        frame = frame_in(container)
        return frame.window.document if frame else None

    def frame_element(self, document: Document) -> Element | None:
        return document.host.frame_element() if document.host.shows(document) else None

    def idle_ms(self) -> float:
        now, requests = self.clock.now(), self.requests
        busy = requests.held_until() > now or any(f.request.destination for f in requests.pending())
        return 0 if busy else now - requests.last_activity

    def take_events(self) -> Counter[PageEvent]:
        if self.failure is not None:
            self.journal.emit(self.failure)
            self.failure = None
        events = self.journal.take_events()
        events.update(self.runner.take_unfinished())
        return events

    def next_ref(self) -> int:
        self.last_ref += 1
        return self.last_ref

    # Commands

    def begin_call(self) -> None:
        self.clock.catch_up()
        self._navigations.clear()
        self.requests.release()
        self.runner.begin_call()

    async def resume(self) -> None:
        """Does what the page would have done since the last call, had it been running."""
        before = self.main_frame.window
        await self.runner.resume()
        if self.main_frame.window is not before:
            self.journal.emit(NavigatedUnattended(self.url))
        await self._load_opened_tabs()

    def interrupt(self) -> None:
        """Ends what a call that timed out, or was cancelled, had started."""
        self.main_frame.stop()
        self.requests.interrupt("The call that made the request ended.")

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

    async def run_until(self, predicate: Callable[[], bool], timeout_ms: float) -> bool:
        held = await self.runner.run_until(predicate, timeout_ms)
        await self._load_opened_tabs()
        return held

    async def _load_opened_tabs(self) -> None:
        if self.opened_tabs:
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

    def find_tab(self, tab_id: str) -> Page | None:
        return self.services.find_page(tab_id)

    def open_tab(self) -> Page:
        return self.services.open_page()

    def collect_garbage(self) -> None:
        self.vms.collect_garbage()
