"""What ops need from the window whose script called them. `page` implements it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, Protocol, TypeVar

from browser_core.dom.host import DocumentHost
from browser_core.dom.nodes import Document
from browser_core.net.messages import Client, NetworkError, Request, Response

if TYPE_CHECKING:
    from browser_core.net.cookies import CookieJar
    from browser_core.net.storage import StorageArea

T = TypeVar("T")


class FetchListener(Protocol):
    """Hears of one fetch, each time in a task. Checkpoints store it, so it is plain data."""

    def on_response(self, response: Response) -> None: ...
    def on_chunk(self, chunk: bytes) -> None: ...
    def on_end(self) -> None: ...
    def on_error(self, error: NetworkError) -> None: ...


class PageHost(DocumentHost, ABC):
    """A global object, that of a frame's document or of a worker, and its realm."""

    document: Document
    origin: str
    """Serialised; "null" if opaque."""

    realm: int | None
    """None while no script has needed one."""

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
    def cookies(self) -> CookieJar: ...

    @abstractmethod
    def storage(self, kind: Literal["local", "session"]) -> StorageArea | None:
        """None for an opaque origin."""

    @abstractmethod
    def broadcast(self, hook: str, *arguments: object, other_tabs: bool) -> None:
        """Has the other globals of this origin call the hook, with arguments that are JSON."""

    @abstractmethod
    def blob_urls(self) -> dict[str, tuple[str, bytes]]:
        """The tab's blob URL store: the type and bytes at each URL."""

    @abstractmethod
    def log(self, level: str, text: str) -> None:
        """Writes to the console. The level `exception` is for uncaught errors."""

    @abstractmethod
    def request_rendering(self) -> None:
        """Asks for a rendering step, though no node has changed."""

    @abstractmethod
    def tab_extra(self, kind: Callable[[], T]) -> T:
        """State that all the frames and workers of the tab share. Checkpoints store it."""

    def extra(self, kind: Callable[[Document], T]) -> T:
        return self.document.extra(kind)
