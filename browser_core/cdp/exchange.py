"""One fetch, as the Network and Fetch domains see it and change it."""

from asyncio import CancelledError
from base64 import b64encode
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from browser_core.cdp.attachments import Json
from browser_core.cdp.frames import ABORTED, Shown
from browser_core.cdp.traffic import MAX_KEPT_BYTES, Failure, Traffic, matches
from browser_core.net import mime
from browser_core.net.allowance import AllowanceSpent
from browser_core.net.authentication import challenge_in
from browser_core.net.bodies import CopiedBody, PiecesBody
from browser_core.net.messages import (
    Body,
    HeaderList,
    NetworkError,
    Outgoing,
    Request,
    Response,
    Send,
    get_header,
)
from browser_core.net.policy import Blocked
from browser_core.page.page import Page

_RESOURCE_TYPES = {
    "": "Fetch",
    "document": "Document",
    "font": "Font",
    "iframe": "Document",
    "image": "Image",
    "script": "Script",
    "style": "Stylesheet",
}
_LONGEST_POST_SHOWN = 1024 * 1024
_HINTS = ("sec-ch-ua", "sec-ch-ua-mobile", "sec-ch-ua-platform")


@dataclass(frozen=True, slots=True)
class Changes:
    """To a request that goes on."""

    url: str | None
    method: str | None
    headers: HeaderList | None
    body: bytes | None

    def applied_to(self, outgoing: Outgoing) -> Outgoing:
        cookies = [each for each in outgoing.headers if each[0] == "cookie"]
        headers = outgoing.headers if self.headers is None else [*cookies, *self.headers]
        body = outgoing.body if self.body is None else self.body
        method = self.method or outgoing.method
        return Outgoing(self.url or outgoing.url, method, list(dict(headers).items()), body)


def headers_as_object(headers: HeaderList) -> dict[str, str]:
    return {name: "\n".join(v for n, v in headers if n == name) for name in dict(headers)}


def _describe_request(outgoing: Outgoing) -> Json:
    described = {
        "url": outgoing.url,
        "method": outgoing.method,
        # Clients look for some names as Chromium spells them.
        "headers": {
            name.title(): text for name, text in headers_as_object(outgoing.headers).items()
        },
        "initialPriority": "High",
        "referrerPolicy": "strict-origin-when-cross-origin",
    }
    if not (body := outgoing.body) or len(body) > _LONGEST_POST_SHOWN:
        return described | {"hasPostData": bool(body)}
    entries = [{"bytes": b64encode(body).decode()}]
    text = body.decode(errors="replace")
    return described | {"hasPostData": True, "postData": text, "postDataEntries": entries}


def _describe_response(url: str, response: Response) -> Json:
    return {
        "url": url,
        "status": response.status,
        "statusText": response.status_text,
        "headers": headers_as_object(response.headers),
        "mimeType": mime.essence(get_header(response.headers, "content-type")),
        "charset": "",
        "connectionReused": False,
        "connectionId": 0,
        "encodedDataLength": 0,
        "securityState": "unknown",
    }


def _error_text(error: NetworkError) -> str:
    if isinstance(error, Failure):
        return str(error)
    return f"net::ERR_{'BLOCKED_BY_CLIENT' if isinstance(error, Blocked) else 'FAILED'} ({error})"


class Exchange:
    def __init__(
        self,
        page: Page,
        traffic: Traffic,
        shown: Shown,
        request: Request,
        await_allowance: Callable[[], Awaitable[None]],
    ) -> None:
        self._page = page
        self._traffic = traffic
        self._shown = shown
        self._request = request
        self._await_allowance = await_allowance
        self._type = "XHR" if request.is_xhr else _RESOURCE_TYPES.get(request.destination, "Other")
        navigation = shown.navigation
        self._navigation = (
            navigation if navigation and navigation.visit.request is request else None
        )
        self._loader_id = self._navigation.loader_id if self._navigation else shown.loader_id
        self._id = self._loader_id if self._navigation else traffic.new_id()
        self._emit = partial(traffic.emit, page, self._id)
        self._has_begun = self._has_ended = self._is_whole = False
        self._redirect: Json | None = None
        self.bypasses_cache = traffic.bypasses_cache or bool(traffic.patterns)

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._request.interceptor = self
        self._traffic.in_flight += 1
        if self._navigation:
            self._navigation.on_end = self._on_navigation_end
        try:
            yield
        except NetworkError as error:
            self._fail(_error_text(error))
            raise
        except CancelledError:
            self._fail(ABORTED)
            raise
        else:
            self._is_whole = True
            # A navigation whose response is then not shown has failed.
            if not self._navigation or self._navigation.has_committed.done():
                self._finish()
        finally:
            self._traffic.in_flight -= 1

    def _on_navigation_end(self, has_committed: bool) -> None:
        if not has_committed:
            self._fail(ABORTED)
        elif self._is_whole:
            self._finish()

    def _finish(self) -> None:
        if not self._has_ended:
            self._has_ended = True
            size = len(self._traffic.bodies.get(self._id, ()))
            self._emit("loadingFinished", encodedDataLength=size)

    def _fail(self, text: str) -> None:
        if self._has_ended:
            return
        self._has_ended = True
        if self._navigation:
            self._navigation.error = text
        if not self._has_begun or self._redirect:
            request = self._request
            url = (self._redirect or {}).get("headers", {}).get("location", request.url)
            self._begin(Outgoing(url, request.method, request.headers, request.body))
        self._emit("loadingFailed", type=self._type, errorText=text, canceled=text == ABORTED)

    def _begin(self, outgoing: Outgoing) -> None:
        self._has_begun, redirect, self._redirect = True, self._redirect, None
        self._emit(
            "requestWillBeSent",
            loaderId=self._loader_id,
            documentURL=outgoing.url if self._navigation else self._shown.url,
            request=_describe_request(outgoing),
            wallTime=self._page.services.now() / 1000,
            initiator={"type": "preflight" if self._type == "Preflight" else "other"},
            redirectHasExtraInfo=False,
            redirectResponse=redirect,
            type=self._type,
            frameId=self._shown.id,
        )

    async def intercept(self, outgoing: Outgoing, send: Send) -> tuple[Response, Body]:
        if not get_header(outgoing.headers, "access-control-request-method"):
            return await self._exchange(outgoing, send)
        request = replace(self._request, method="OPTIONS")
        preflight = Exchange(self._page, self._traffic, self._shown, request, self._await_allowance)
        preflight._type = "Preflight"
        with preflight.watching():
            return await preflight._exchange(outgoing, send)

    async def _exchange(self, outgoing: Outgoing, send: Send) -> tuple[Response, Body]:
        traffic, outgoing = self._traffic, self._with_own_headers(outgoing)
        self._begin(outgoing)
        if any(matches(pattern, outgoing.url) for pattern in traffic.blocked):
            raise Failure("net::ERR_BLOCKED_BY_CLIENT")
        response, body = await self._answer(outgoing, send)
        described = _describe_response(outgoing.url, response)
        is_redirect = response.status // 100 == 3 and get_header(response.headers, "location")
        if is_redirect and self._request.redirect == "follow":
            self._redirect = described
            return response, body
        ids = {"loaderId": self._loader_id, "frameId": self._shown.id}
        self._emit(
            "responseReceived", type=self._type, response=described, hasExtraInfo=False, **ids
        )
        if not traffic.target.listeners("Network"):
            return response, body
        copy = self._page.services.fetcher.new_buffer()
        return response, CopiedBody(
            body, MAX_KEPT_BYTES // 2, copy, lambda whole: traffic.keep(self._id, whole)
        )

    def _with_own_headers(self, outgoing: Outgoing) -> Outgoing:
        headers, profile = dict(outgoing.headers), self._page.profile
        if profile != self._page.services.profile:
            unwanted = () if profile.brands else _HINTS
            headers = {name: value for name, value in headers.items() if name not in unwanted}
            headers |= profile.headers()
        if self._type != "Preflight":
            headers |= dict(self._traffic.extra_headers)
        return outgoing._replace(headers=list(headers.items()))

    async def _pause(self, event: str, outgoing: Outgoing, **params: object) -> object:
        about = {"frameId": self._shown.id, "resourceType": self._type}
        return await self._traffic.pause(
            f"Fetch.{event}", {"request": _describe_request(outgoing), **about, **params}
        )

    async def _answer(self, outgoing: Outgoing, send: Send) -> tuple[Response, Body]:
        if self._traffic.intercepts(outgoing.url, self._type):
            decision = await self._pause("requestPaused", outgoing, networkId=self._id)
            if isinstance(decision, Failure):
                raise decision
            if isinstance(decision, Response):
                pieces = [decision.content] if decision.content else []
                return replace(decision, url=outgoing.url, content=b""), PiecesBody(pieces)
            if isinstance(decision, Changes):
                outgoing = decision.applied_to(outgoing)
        response, body = await self._transmit(outgoing, send)
        if not self._traffic.asks_for_credentials or not (challenge := challenge_in(response)):
            return response, body
        scheme, _, host, target = outgoing.url.split("/", 3)
        about = {"source": "Server", "origin": f"{scheme}//{host}", "scheme": challenge.scheme}
        asked = about | {"realm": challenge.parameters.get("realm", "")}
        credentials = await self._pause("authRequired", outgoing, authChallenge=asked)
        if not isinstance(credentials, tuple):
            return response, body
        body.close()
        answer = challenge.answer(credentials[0], credentials[1], outgoing.method, f"/{target}")
        headers = dict(outgoing.headers) | {"authorization": answer}
        return await self._transmit(outgoing._replace(headers=list(headers.items())), send)

    async def _transmit(self, outgoing: Outgoing, send: Send) -> tuple[Response, Body]:
        if self._traffic.is_offline:
            raise Failure("net::ERR_INTERNET_DISCONNECTED")
        while True:
            try:
                return await send(outgoing)
            except AllowanceSpent:
                await self._await_allowance()
