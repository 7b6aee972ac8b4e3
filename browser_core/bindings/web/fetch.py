"""Fetches that scripts start. What a script may send and see is decided here."""

from dataclasses import dataclass
from typing import Any, Literal

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.bindings.web.costs import charge_for_keeping
from browser_core.dom.exceptions import DOMException
from browser_core.dom.hooks import HookCaller, hook
from browser_core.html.documents import base_url
from browser_core.net import mime
from browser_core.net.headers import (
    FORBIDDEN_METHODS,
    SAFELISTED_METHODS,
    is_safelisted,
    settable_headers,
    visible_headers,
)
from browser_core.net.messages import NetworkError, Request, Response
from browser_core.net.security.integrity import parse_metadata


@hook
def _fetch_response(window: HookCaller, fetch_id: int, head: Any) -> None: ...


@hook
def _fetch_chunk(window: HookCaller, fetch_id: int, chunk: bytes) -> None: ...


@hook
def _fetch_end(window: HookCaller, fetch_id: int) -> None: ...


@hook
def _fetch_error(window: HookCaller, fetch_id: int) -> None: ...


@dataclass(slots=True)
class GuestListener:
    window: PageHost
    credentialed: bool
    id: int = 0
    opaque: bool = False

    def on_response(self, response: Response) -> None:
        self.opaque = response.type in ("opaque", "opaqueredirect")
        head = {
            "type": response.type,
            "url": "" if response.type == "opaque" else response.url.partition("#")[0],
            "status": 0 if self.opaque else response.status,
            "statusText": "" if self.opaque else response.status_text,
            "redirected": response.redirected and not self.opaque,
            "headers": visible_headers(response, credentialed=self.credentialed),
        }
        _fetch_response(self.window, self.id, head)

    def on_chunk(self, chunk: bytes) -> None:
        if not self.opaque:
            _fetch_chunk(self.window, self.id, chunk)

    def on_end(self) -> None:
        _fetch_end(self.window, self.id)

    def on_error(self, error: NetworkError) -> None:
        # The agent may know why. The page may not, as the reason can tell of another origin.
        self.window.log("error", str(error))
        _fetch_error(self.window, self.id)


@op
def start_fetch(
    window: PageHost,
    url: str,
    method: str,
    headers: list[tuple[str, str]],
    body: bytes | None,
    mode: Literal["same-origin", "no-cors", "cors"],
    credentials: Literal["omit", "same-origin", "include"],
    redirect: Literal["follow", "error", "manual"],
    cache: Literal["default", "no-store", "reload", "no-cache", "force-cache", "only-if-cached"],
    referrer_policy: str,
    keepalive: bool,
    integrity: str,
    is_xhr: bool,
) -> int:
    if (
        not mime.TOKEN.fullmatch(method)
        or method.upper() in FORBIDDEN_METHODS
        or (mode == "no-cors" and method not in SAFELISTED_METHODS)
    ):
        raise DOMException("TypeError", f"The method '{method}' is not allowed.")
    charge_for_keeping(len(url) + len(body or b"") + sum(len(a + b) for a, b in headers))
    request = Request(
        url,
        method,
        settable_headers(headers, mode),
        None if method in ("GET", "HEAD") else body,
        mode=mode,
        credentials=credentials,
        redirect=redirect,
        cache=cache,
        referrer_policy=referrer_policy,
        keepalive=keepalive,
        integrity=parse_metadata(integrity),
        is_xhr=is_xhr,
    )
    listener = GuestListener(window, credentialed=credentials == "include")
    listener.id = window.fetch(request, listener)
    return listener.id


@op
def abort_fetch(window: PageHost, fetch_id: int) -> None:
    window.abort_fetch(fetch_id)


@op
def api_base_url(window: PageHost) -> str:
    return base_url(window.document)


@op
def client_url(window: PageHost) -> str:
    return window.document.url


@op
def needs_cors_mode(window: PageHost, content_type: str) -> bool:
    """Whether a beacon of this type must be sent with CORS."""
    return not is_safelisted("content-type", content_type)


@op
def extract_mime_type(window: PageHost, header: str) -> tuple[str, str, dict[str, str]] | None:
    """The serialised type, its essence and its parameters."""
    found = mime.extract(header)
    return (str(found), found.essence, found.parameters) if found else None
