"""Requests and responses, after https://fetch.spec.whatwg.org/#infrastructure."""

from __future__ import annotations

import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from browser_core.errors import BrowserError
from browser_core.net.buffers import Buffer
from browser_core.net.security.container import NO_POLICIES, PolicyContainer
from browser_core.net.security.csp import ANONYMOUS, Policy, Requester, Violation
from browser_core.net.security.integrity import Digest

HeaderList = list[tuple[str, str]]
"""Names are in lower case."""
Destination = Literal[
    "", "audio", "document", "font", "iframe", "image", "script", "style", "video", "worker"
]


def get_header(headers: HeaderList, name: str) -> str | None:
    values = [value for key, value in headers if key == name]
    return ", ".join(values) if values else None


class NetworkError(BrowserError):
    """A request that failed or was refused."""


class Abandoned(NetworkError):
    """The browser stopped waiting for a request that the site may well have received."""


class Refused(NetworkError):
    """By a rule of the web's standards. The console gives the reason."""


@dataclass(slots=True)
class Client:
    """The document or worker that makes a request, as Python knows it."""

    url: str
    origin: str
    """Serialised; "null" if opaque."""
    top_origin: str
    referrer_policy: str = ""
    policies: PolicyContainer = NO_POLICIES
    partition: str = ""
    """That of its `StorageKey`: empty unless a document around it is of another site."""


@dataclass(slots=True)
class Request:
    url: str
    method: str = "GET"
    headers: HeaderList = field(default_factory=list)
    body: bytes | None = None
    destination: Destination = ""
    mode: Literal["navigate", "same-origin", "no-cors", "cors", "websocket"] = "no-cors"
    credentials: Literal["omit", "same-origin", "include"] = "include"
    redirect: Literal["follow", "error", "manual"] = "follow"
    cache: str = "default"
    referrer_policy: str = ""
    keepalive: bool = False
    """Whether it may outlive the document that made it."""
    client: Client | None = None
    """Set by the window that sends it. None for a navigation that the agent asked for."""
    is_module: bool = False
    is_xhr: bool = False
    is_download: bool = False
    is_speculative: bool = False
    """No element has asked for it yet, so its violations wait."""
    wanted_bytes: float = math.inf
    """The rest of the body is not read."""
    integrity: frozenset[Digest] = frozenset()
    requester: Requester = ANONYMOUS
    navigation_policies: dict[str, tuple[Policy, ...]] = field(default_factory=dict)
    """By directive: those of the form's document, and of the document around the frame."""
    violations: list[Violation] = field(default_factory=list)
    """Found on the way, for whoever made the request to report. All its hops share the list."""
    interceptor: Interceptor | None = None

    @property
    def is_for_a_script(self) -> bool:
        """Whether its body is a script's source."""
        return self.destination in ("script", "worker")

    @property
    def is_buffered(self) -> bool:
        """Whether its body comes in `Response.buffer`, and so stays out of Python's memory."""
        return self.is_for_a_script or self.is_spare or self.destination == "style"

    @property
    def is_spare(self) -> bool:
        """Whether it gets only the requests that the page can spare."""
        return self.destination in ("audio", "font", "image", "video")


class Body(Protocol):
    async def read(self) -> bytes:
        """The next chunk, or b"" at the end. Raises `NetworkError`."""

    def close(self) -> None:
        """Gives up the rest."""


@dataclass(slots=True)
class Response:
    url: str
    status: int
    status_text: str = ""
    headers: HeaderList = field(default_factory=list)
    type: Literal["basic", "cors", "opaque", "opaqueredirect"] = "basic"
    redirected: bool = False
    method: str = "GET"
    """That of the last hop."""
    content: bytes = b""
    """The body, for those who asked to have it whole."""
    buffer: Buffer = field(default_factory=Buffer)
    """In place of `content`, for a request that `is_buffered`, and in the cache."""

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300


class Transport(Protocol):
    """The port to the network."""

    async def send(
        self, url: str, method: str, headers: HeaderList, body: bytes | None
    ) -> tuple[Response, Body]:
        """One hop: no redirect is followed. Cancelling aborts it. Raises `NetworkError`.

        The body of an upgrade that succeeds is a `sockets.Socket`.
        """


class Outgoing(NamedTuple):
    """One hop, as it is about to be sent."""

    url: str
    method: str
    headers: HeaderList
    body: bytes | None


Send = Callable[[Outgoing], Awaitable[tuple[Response, Body]]]


class Interceptor(Protocol):
    """A debugger's way between a request and the network. `send` holds it to the policy."""

    bypasses_cache: bool

    async def intercept(self, outgoing: Outgoing, send: Send) -> tuple[Response, Body]: ...
