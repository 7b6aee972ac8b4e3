"""Everything that a tab shows, from its first document to its last."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, TypeVar

from browser_core.dom.host import Navigation
from browser_core.dom.nodes import Document, Element
from browser_core.errors import BrowserError
from browser_core.html.documents import title
from browser_core.net.log import NetworkLog
from browser_core.net.policy import quote_url, require_url
from browser_core.page import evaluation
from browser_core.page.frame import Frame
from browser_core.page.journal import ConsoleEntry, Notices, append_entry
from browser_core.page.loading.document_scope import Window
from browser_core.page.loop.event_loop import Clock, EventLoop
from browser_core.page.loop.requests import Requests
from browser_core.page.loop.runner import Runner
from browser_core.page.scripting.scope import GlobalScope
from browser_core.page.scripting.vm_pool import VmPool
from browser_core.page.scripting.worker import Worker
from browser_core.page.services import Services
from browser_core.page.traversal import frames_to_move, traverse

T = TypeVar("T")

MAX_FRAMES = 64
MAX_FRAME_DEPTH = 8
_NODES_OVER_LIMIT = 1.25
"""Scripts may add to a document that was cut at MAX_NODES."""
_MAX_QUEUED = 50_000


class Page:
    def __init__(self, services: Services, tab_id: str) -> None:
        self.services = services
        self.id = tab_id
        self.loop = EventLoop()
        self.runner = Runner(self)
        self.requests = Requests(self)
        self.vms = VmPool(self)
        self.workers: dict[int, Worker] = {}
        self.blob_urls: dict[str, tuple[str, bytes]] = {}
        self.console: list[ConsoleEntry] = []
        self.network = NetworkLog()
        self.status: int | None = None
        self.dialog_answer: tuple[bool, str | None] | None = None
        self.opener: tuple[str, int] | None = None
        """The tab and frame that opened this one."""
        self.named_tabs: dict[str, str] = {}
        self.opened_tabs: set[str] = set()
        """Those that this action has opened, navigated or sent a message to."""
        self.is_script_closable = False
        self.wants_to_close = False
        self.scripts_stopped = 0
        self.last_ref = 0
        self._last_id = 0
        self._clock = Clock()
        self._notices = Notices()
        self._extras: dict[Any, Any] = {}
        self._navigations: dict[int, int] = {}
        self._failure: str | None = None
        self.main_frame = Frame(self, self.next_id(), None, None)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"services": None}

    # What the agent sees

    @property
    def document(self) -> Document:
        return self.main_frame.window.document

    @property
    def url(self) -> str:
        return self.document.url

    @property
    def title(self) -> str:
        return title(self.document)

    def windows(self) -> list[Window]:
        return [frame.window for frame in self.main_frame.tree()]

    def scopes(self) -> list[GlobalScope]:
        return [*self.windows(), *self.workers.values()]

    def documents(self) -> list[Document]:
        return [window.document for window in self.windows()]

    def frame_of(self, container: Element) -> Frame | None:
        host = container.document.host
        children = host.frame.children if isinstance(host, Window) else ()
        return next((frame for frame in children if frame.container is container), None)

    def content_document(self, container: Element) -> Document | None:
        frame = self.frame_of(container)
        return frame.window.document if frame else None

    def frame_element(self, document: Document) -> Element | None:
        return document.host.frame_element() if document.host.shows(document) else None

    def pending_requests(self) -> int:
        return len(self.requests.pending())

    def idle_ms(self) -> float:
        busy = self.requests.held_until() > self.now() or any(
            fetch.request.destination for fetch in self.requests.pending()
        )
        return 0 if busy else self.now() - self.requests.last_activity

    def take_notices(self) -> list[str]:
        if self._failure is not None:
            self.notify(f"A navigation did not happen. {self._failure}")
            self._failure = None
        return self._notices.take() + self.runner.take_unfinished()

    def extra(self, kind: Callable[[], T]) -> T:
        """What a higher layer keeps for this tab, made on first use. Checkpoints store it."""
        if kind not in self._extras:
            self._extras[kind] = kind()
        found: T = self._extras[kind]
        return found

    def next_ref(self) -> int:
        self.last_ref += 1
        return self.last_ref

    # What the agent does

    def begin_call(self) -> None:
        self._clock.catch_up(self.services.now())
        self._navigations.clear()
        self.requests.release()
        self.runner.begin_call()

    async def resume(self) -> None:
        """Does what the page would have done since the last call, had it been running."""
        before = self.main_frame.window
        await self.runner.resume()
        if self.main_frame.window is not before:
            self.notify(f"Since the last call, the page has gone to {quote_url(self.url)}.")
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
            direction = "earlier" if delta < 0 else "later"
            raise BrowserError(f"This tab has no {direction} page. Open a URL instead.")
        await self._visit(traverse, self, delta)

    async def _visit(self, start: Callable[..., None], *arguments: object) -> None:
        frame, before = self.main_frame, self.main_frame.window
        self._failure = None
        self._navigations.clear()
        frame.cancel_visit()
        with self.task():
            start(*arguments)
        with frame.insisting():
            await self.settle()
        if self._failure is not None and frame.window is before:
            failure, self._failure = self._failure, None
            raise BrowserError(failure)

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

    async def evaluate(self, script: str) -> Any:
        return await evaluation.evaluate(self, script)

    def test(self, expression: str) -> bool:
        return evaluation.test(self, expression)

    # For the page's own parts

    def now(self) -> float:
        return self._clock.read(self.services.now())

    def advance_clock(self, time: float) -> None:
        self._clock.advance_to(time, self.services.now())

    def next_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def notify(self, message: str) -> None:
        self._notices.add(message)

    def log(self, level: str, text: str) -> None:
        entry = append_entry(self.console, level, text)
        if level == "exception":
            self._notices.add(f"Script error: {entry.text}", is_minor=True)

    def script_stopped(self, message: str) -> None:
        self.scripts_stopped += 1
        append_entry(self.console, "exception", message)
        self.notify(message)

    def navigation_failed(self, reason: str) -> None:
        self._failure = reason

    def count_navigation(self, frame: Frame) -> bool:
        """False once the frame has navigated too often in this call."""
        count = self._navigations[frame.id] = self._navigations.get(frame.id, 0) + 1
        limit = self.services.settings.max_redirects
        if count == limit + 2:
            self.notify(f"The page kept navigating, and was stopped after {limit} (MAX_REDIRECTS).")
        return count <= limit + 1

    def replace_document(self, status: int | None) -> None:
        self.status, self.blob_urls = status, {}
        self.vms.drop_all()

    def add_frame(self, parent: Window, container: Element) -> Frame | None:
        if len(parent.frame.ancestors()) >= MAX_FRAME_DEPTH or len(self.windows()) > MAX_FRAMES:
            self.notify(
                f"A frame was left empty: the limits are {MAX_FRAMES} frames, "
                f"nested {MAX_FRAME_DEPTH} deep."
            )
            return None
        frame = Frame(self, self.next_id(), parent.frame, container)
        parent.frame.children.append(frame)
        return frame

    def remove_frame(self, frame: Frame) -> None:
        frame.remove()
        self.loop.queue(None, (self.vms.drop_idle, ()))

    def broadcast(
        self, origin: str, hook: str, *arguments: object, sender: GlobalScope | None = None
    ) -> None:
        for scope in self.scopes():
            if scope.origin == origin and scope is not sender and scope.realm is not None:
                scope.queue_task(scope.call_hook, hook, *arguments)

    def check_size(self) -> None:
        """Stops a script whose nodes, tasks or requests pile up faster than they are used."""
        services = self.services
        if (
            self.vms.node_count() > _NODES_OVER_LIMIT * services.settings.max_nodes
            or self.loop.size() > _MAX_QUEUED
            or self.requests.backlog_bytes() > 2 * services.settings.max_response_bytes
        ):
            services.budget.run_out_of_memory()

    def script_memory_bytes(self) -> int:
        return sum(vm.memory_bytes for vm in self.vms)

    def dispose(self) -> None:
        self.requests.abort_all()
        self.vms.drop_all()
        self._extras.clear()
        self.loop = EventLoop()
