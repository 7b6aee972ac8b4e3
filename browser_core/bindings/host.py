"""What ops need from the window whose script called them. `page` implements it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, Protocol, TypeVar

from browser_core.bindings.violations import console_message, violation_event
from browser_core.dom.hooks import Hook
from browser_core.dom.nodes import Document, Element
from browser_core.layout.host import RenderingHost
from browser_core.net.messages import Client, NetworkError, Request, Response
from browser_core.net.security.csp import Violation

if TYPE_CHECKING:
    from browser_core.net.cookies import CookieJar
    from browser_core.net.storage import StorageArea, StorageKey
    from browser_core.storage.bucket import Bucket
    from browser_core.storage.claims import Claims

T = TypeVar("T")

_MAX_VIOLATIONS = 500
"""Reported for one document. Each takes a task, and every row may have a refused style."""


class FetchListener(Protocol):
    """Hears of one fetch, each time in a task. Checkpoints store it, so it is plain data."""

    def on_response(self, response: Response) -> None: ...
    def on_chunk(self, chunk: bytes) -> None: ...
    def on_end(self) -> None: ...
    def on_error(self, error: NetworkError) -> None: ...


class PageHost(RenderingHost, ABC):
    """A global object, that of a frame's document or of a worker, and its realm."""

    document: Document
    origin: str
    """Serialised; "null" if opaque."""

    storage_key: StorageKey

    time_origin: float

    discarded = False

    realm: int | None
    """None while no script has needed one."""

    _violations = 0

    @property
    @abstractmethod
    def claims(self) -> Claims:
        """Those of its tab."""

    @abstractmethod
    def realm_id(self) -> int:
        """The realm's index in the guest's `shared.realms`. Starts the realm if need be."""

    @abstractmethod
    def client(self) -> Client: ...

    @abstractmethod
    def fetch(self, request: Request, listener: FetchListener) -> int:
        """Starts a fetch as this client, and gives its id."""

    @abstractmethod
    def abort_fetch(self, fetch_id: int) -> None: ...

    @abstractmethod
    def send_frame(self, fetch_id: int, frame: bytes) -> None:
        """Through a fetch that has opened a WebSocket."""

    @abstractmethod
    def cookies(self) -> CookieJar: ...

    @abstractmethod
    def storage(self, kind: Literal["local", "session"]) -> StorageArea | None:
        """None for an opaque origin."""

    @abstractmethod
    def bucket(self) -> Bucket:
        """Raises for an opaque origin. It is the session's, so no checkpoint may hold it."""

    @abstractmethod
    def broadcast(self, hook: Hook, *arguments: object, other_tabs: bool) -> None:
        """Has the other globals of this storage key call the hook, with arguments that are JSON."""

    @abstractmethod
    def blob_urls(self) -> dict[str, tuple[str, bytes]]:
        """The tab's blob URL store: the type and bytes at each URL."""

    @abstractmethod
    def request_rendering(self) -> None:
        """Asks for a rendering step, though no node has changed."""

    @abstractmethod
    def request_rendering_at(self, time: float, *, is_awaited: bool = False) -> None:
        """Asks for a later one. An action may skip ahead to one that is awaited."""

    @abstractmethod
    def tab_extra(self, kind: Callable[[], T]) -> T:
        """State that all the frames and workers of the tab share. Checkpoints store it."""

    def extra(self, kind: Callable[[Document], T]) -> T:
        return self.document.extra(kind)

    def report_violation(self, violation: Violation, element: Element | None = None) -> None:
        self._violations += 1
        if self._violations <= _MAX_VIOLATIONS:
            self.log(
                "error" if violation.policy.is_enforced else "info", console_message(violation)
            )
            self.queue_task(self._fire_violation, violation, element)

    def _fire_violation(self, violation: Violation, element: Element | None) -> None:
        document = self.document
        is_here = element is not None and element.connected and element.document is document
        target = element if is_here else document if self.shows(document) else None
        self.dispatch_event(target, violation_event(violation, document))
