"""Requests and responses, after https://fetch.spec.whatwg.org/#infrastructure."""

from dataclasses import dataclass, field
from typing import Literal, Protocol

from browser_core.errors import BrowserError

HeaderList = list[tuple[str, str]]
"""Names are in lower case."""


def get_header(headers: HeaderList, name: str) -> str | None:
    values = [value for key, value in headers if key == name]
    return ", ".join(values) if values else None


class NetworkError(BrowserError):
    """A request that failed or was refused."""


@dataclass(slots=True)
class Client:
    """The document or worker that makes a request, as Python knows it."""

    url: str
    origin: str
    """Serialised; "null" if opaque."""
    top_origin: str
    referrer_policy: str = ""


@dataclass(slots=True)
class Request:
    url: str
    method: str = "GET"
    headers: HeaderList = field(default_factory=list)
    body: bytes | None = None
    destination: Literal["", "document", "iframe", "script", "style", "worker"] = ""
    mode: Literal["navigate", "same-origin", "no-cors", "cors"] = "no-cors"
    credentials: Literal["omit", "same-origin", "include"] = "include"
    redirect: Literal["follow", "error", "manual"] = "follow"
    cache: str = "default"
    referrer_policy: str = ""
    keepalive: bool = False
    """Whether it may outlive the document that made it."""
    client: Client | None = None
    """Set by the window that sends it. None for a navigation that the agent asked for."""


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

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300


class Transport(Protocol):
    """The port to the network."""

    async def send(
        self, url: str, method: str, headers: HeaderList, body: bytes | None
    ) -> tuple[Response, Body]:
        """One hop: no redirect is followed. Cancelling aborts it. Raises `NetworkError`."""
