"""Everything that a tab shows, from its first document to its last."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import chain
from typing import Any, TypeVar

from browser_core.bindings.dom.collection import collect
from browser_core.dom.host import Navigation
from browser_core.dom.nodes import Document, Element, Node
from browser_core.errors import BrowserError
from browser_core.html.documents import title
from browser_core.net.log import NetworkLog
from browser_core.net.policy import require_url
from browser_core.page import evaluation
from browser_core.page.environment import Services
from browser_core.page.event_loop import Clock, EventLoop
from browser_core.page.frame import Frame
from browser_core.page.garbage import collect_after_freeing, drop_caches, nodes_named_by
from browser_core.page.logs import ConsoleEntry, Notices, append_entry
from browser_core.page.requests import Requests
from browser_core.page.runner import Runner
from browser_core.page.vm import Vm
from browser_core.page.window import Window
from browser_core.page.worker import Worker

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
        self.vms: list[Vm] = []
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
        self.wants_to_close = False
        self.is_too_large = False
        """Whether its scripts filled Python's memory, which leaves none to checkpoint it in."""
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

    def has_listener(self, elements: Iterable[Element], types: Iterable[str]) -> set[Element]:
        listening = set()
        for vm in self.vms:
            if windows := [scope for scope in vm.realms if not scope.discarded]:
                ids = windows[0].call_hook("listeningNodes", list(types)) or ()
                listening |= {vm.table.nodes.get(node_id) for node_id in ids}
        return {element for element in elements if element in listening}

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
        return self._notices.take()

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
        self.requests.begin_call()

    def interrupt(self) -> None:
        """Ends what a call that timed out, or was cancelled, had started."""
        self.main_frame.stop()
        self.requests.interrupt("The call that made the request ended.", unsent_too=True)

    async def navigate(self, url: str) -> None:
        await self._visit(self.main_frame.navigate, Navigation(require_url(url).href), None)

    async def set_content(self, markup: str) -> None:
        await self._visit(self.main_frame.show, "about:blank", markup, None)

    async def reload(self) -> None:
        await self._visit(self.main_frame.traverse, 0)

    async def traverse(self, delta: int) -> None:
        if not self.main_frame.history.can_go(delta):
            direction = "earlier" if delta < 0 else "later"
            raise BrowserError(f"This tab has no {direction} page. Open a URL instead.")
        await self._visit(self.main_frame.traverse, delta)

    async def _visit(self, start: Callable[..., None], *arguments: object) -> None:
        self._failure = None
        before = self.main_frame.window
        with self.task():
            start(*arguments)
        await self.settle()
        if self._failure is not None and self.main_frame.window is before:
            failure, self._failure = self._failure, None
            raise BrowserError(failure)

    def task(self) -> AbstractContextManager[None]:
        return self.runner.task()

    async def settle(self) -> None:
        await self.runner.settle()
        if self.opened_tabs:
            await self.services.load_opened_pages(self)

    async def run_until(self, predicate: Callable[[], bool], timeout_ms: float) -> bool:
        held = await self.runner.run_until(predicate, timeout_ms)
        if self.opened_tabs:
            await self.services.load_opened_pages(self)
        return held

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
        self.status, self.is_too_large = status, False
        self._dispose_vms(self.vms)
        self.blob_urls = {}

    def add_frame(self, parent: Window, container: Element) -> Frame | None:
        depth, ancestor = 0, parent.frame
        while ancestor.parent is not None:
            depth, ancestor = depth + 1, ancestor.parent
        if depth >= MAX_FRAME_DEPTH or len(self.windows()) > MAX_FRAMES:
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
        self.loop.queue(None, (self.drop_idle_vms, ()))

    def vm_for(self, origin: str) -> Vm:
        shared = (vm for vm in self.vms if vm.origin == origin != "null" and not vm.is_worker)
        return next(shared, None) or self.new_vm(origin)

    def new_vm(self, origin: str, *, is_worker: bool = False) -> Vm:
        self.vms.append(vm := Vm(self, self.next_id(), origin, is_worker=is_worker))
        return vm

    def drop_idle_vms(self) -> None:
        used = {scope.vm for scope in (*self.windows(), *self.workers.values())}
        self._dispose_vms([vm for vm in self.vms if vm not in used])
        for vm in self.vms:
            vm.release_discarded_realms()

    def _dispose_vms(self, doomed: list[Vm]) -> None:
        self.vms = [vm for vm in self.vms if vm not in doomed]
        nodes = sum(len(vm.table.nodes) for vm in doomed)
        for vm in doomed:
            vm.dispose()
        collect_after_freeing(nodes)

    def collect_garbage(self) -> None:
        for vm in self.vms:
            if live := [scope for scope in vm.realms if not scope.discarded]:
                collect(live[0], self._nodes_in_use())

    def _nodes_in_use(self) -> Iterator[Node]:
        parts = [(each.scripts, each.loader, each.modules) for each in self.windows()]
        yield from nodes_named_by(self.loop, self.requests, *chain.from_iterable(parts))

    def check_size(self) -> None:
        """Stops a script whose nodes, tasks or requests pile up faster than they are used."""
        services = self.services
        if (
            self.node_count() > _NODES_OVER_LIMIT * services.settings.max_nodes
            or self.loop.size() > _MAX_QUEUED
            or self.requests.backlog_bytes() > 2 * services.settings.max_response_bytes
        ):
            services.budget.run_out_of_memory()

    def shed_memory(self) -> None:
        self.is_too_large = any(vm.halted for vm in self.vms)
        for vm in self.vms:
            drop_caches(vm.table)

    def script_memory_bytes(self) -> int:
        return sum(vm.memory_bytes for vm in self.vms)

    def node_count(self) -> int:
        return sum(len(vm.table.nodes) for vm in self.vms)

    def dispose(self) -> None:
        self.requests.abort_all()
        self._dispose_vms(self.vms)
        self._extras.clear()
        self.loop = EventLoop()
