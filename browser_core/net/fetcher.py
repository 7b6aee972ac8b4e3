"""Every request of a session goes through here. https://fetch.spec.whatwg.org/#fetching"""

import sys
from asyncio import CancelledError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from browser_core.net import cors, sockets
from browser_core.net.allowance import Allowance, AllowanceSpent
from browser_core.net.bodies import CopiedBody, MeteredBody, PiecesBody, read_into
from browser_core.net.buffers import Buffer
from browser_core.net.cache import HttpCache
from browser_core.net.cookies import CookieJar
from browser_core.net.data_urls import process_data_url
from browser_core.net.encoding import pieces_of
from browser_core.net.enforcement import clearing, responses
from browser_core.net.enforcement.requests import check_content_policies
from browser_core.net.hops import (
    REDIRECT_STATUSES,
    SAFE_METHODS,
    Hop,
    check_client_rules,
    first_hop,
    next_hop,
    outgoing_headers,
)
from browser_core.net.log import Entry, NetworkLog
from browser_core.net.messages import (
    Body,
    HeaderList,
    NetworkError,
    Outgoing,
    Request,
    Response,
    Send,
    Transport,
)
from browser_core.net.origins import Origins
from browser_core.net.policy import Blocked, NetworkPolicy, quote_url, require_url
from browser_core.net.profile import Profile
from browser_core.net.sites import is_same_site, is_tracker, registrable_domain
from browser_core.net.storage import StorageKey
from browser_core.net.url import URL
from browser_core.settings import Settings

_MAX_REMEMBERED_PREFLIGHTS = 64


class Fetcher:
    def __init__(
        self,
        transport: Transport,
        policy: NetworkPolicy,
        jar: CookieJar,
        cache: HttpCache,
        settings: Settings,
        allowance: Allowance,
        clear_storage: Callable[[StorageKey], None] = lambda key: None,
        new_buffer: type[Buffer] = Buffer,
    ) -> None:
        self._transport = transport
        self._policy = policy
        self._jar = jar
        self._cache = cache
        self._settings = settings
        self._allowance = allowance
        self._clear_storage = clear_storage
        self.new_buffer = new_buffer
        self.profile = Profile()
        self.origins = Origins()
        self.before_clearing: Callable[[str], None] = lambda site: None
        self._preflight_expiries: dict[tuple[object, ...], float] = {}

    async def fetch(
        self, request: Request, log: NetworkLog | None = None, blob: tuple[str, bytes] | None = None
    ) -> tuple[Response, Body]:
        """The response is not filtered: its `type` says how much of it a script may see.

        `blob` is the type and the content that the request's URL names, if it is a blob URL.
        """
        url = require_url(request.url)
        if url.scheme in ("blob", "data"):
            response, body = _fetch_locally(request, url, blob)
        else:
            response, body = await self._fetch_hops(request, url, log or NetworkLog())
        with _closed_on_error(body):
            responses.check_type(request, response)
        if request.integrity:
            content = await read_into(self.new_buffer(), body)
            responses.check_integrity(request, response, content)
            body = PiecesBody(content)
        return response, body

    async def _fetch_hops(
        self, request: Request, url: URL, log: NetworkLog
    ) -> tuple[Response, Body]:
        hop = first_hop(request, url)
        # A page's GET may start over in the next call. A navigation may have used up a token.
        repeatable = request.method in SAFE_METHODS and request.mode != "navigate"
        answered: Hop | None = None
        while True:
            can_wait = repeatable or hop.redirects == 0
            with _logged(log, hop) as entry:
                self._check(hop)
                await self._preflight(hop, log, can_wait)
                response, body = await self._cache_or_network(hop, log, entry, can_wait)
                if answered is not hop and self.origins.accept_challenge(hop, response):
                    body.close()
                    answered = hop
                    continue
                with _closed_on_error(body):
                    following = self._follow(hop, response)
                    if request.mode == "websocket":
                        socket = sockets.accept(request, response, body)
                        return response, sockets.LoggedSocket(socket, log, entry)
            if following is None:
                metered = MeteredBody(body, partial(self._size_limit, request), log, entry)
                return _final_response(hop, response), metered
            body.close()
            hop = following

    def _size_limit(self, request: Request) -> int:
        if request.is_download:
            return sys.maxsize  # The store has limits of its own.
        goes_to_a_vm = request.is_for_a_script or (request.client and not request.destination)
        settings = self._settings
        stays_out_of_python = goes_to_a_vm or request.is_spare
        return settings.max_response_bytes if stays_out_of_python else settings.max_document_bytes

    def _check(self, hop: Hop) -> None:
        url = sockets.as_the_page_knows(hop.request, hop.url)
        check_content_policies(hop.request, url, redirected=hop.redirects > 0)
        self._policy.check(hop.url)
        check_client_rules(hop)
        client = hop.request.client
        if (
            client is not None
            and hop.request.destination != "document"
            and not is_same_site(hop.url.origin, client.top_origin)
            and is_tracker(hop.url.host)
        ):
            raise Blocked(f"{hop.url.host} is blocked: it is a known tracker.")

    def _follow(self, hop: Hop, response: Response) -> Hop | None:
        if hop.tainting == "cors":
            cors.check_response(hop, response)
        responses.check_resource_policy(hop, response)
        if response.status not in REDIRECT_STATUSES or hop.request.redirect == "manual":
            return None
        if hop.request.redirect == "error":
            raise NetworkError(f"{quote_url(hop.url)} redirected, which the request forbade.")
        following = next_hop(hop, response)
        if following is not None and following.redirects > self._settings.max_redirects:
            raise NetworkError(
                f"Too many redirects: {quote_url(hop.url)} went on after {hop.redirects} "
                "(MAX_REDIRECTS). The site is probably in a loop, so try another URL."
            )
        return following

    async def _preflight(self, hop: Hop, log: NetworkLog, can_wait: bool) -> None:
        if (preflight := cors.preflight_for(hop)) is None:
            return
        key = (hop.origin, hop.url.bare, hop.request.credentials, *preflight.request.headers)
        if self._preflight_expiries.get(key, 0) > self._cache.now():
            return
        with _logged(log, preflight) as entry:
            headers = outgoing_headers(preflight, self.profile, cookies="")
            response, body = await self._send(preflight, headers, log, entry, can_wait)
            body.close()
        cors.check_preflight(hop, response)
        if len(self._preflight_expiries) >= _MAX_REMEMBERED_PREFLIGHTS:
            self._preflight_expiries.clear()
        self._preflight_expiries[key] = self._cache.now() + cors.preflight_lifetime(response)

    async def _cache_or_network(
        self, hop: Hop, log: NetworkLog, entry: Entry, can_wait: bool
    ) -> tuple[Response, Body]:
        """https://fetch.spec.whatwg.org/#http-network-or-cache-fetch"""
        cache, mode = self._cache, hop.request.cache
        cookies = self._jar.header(hop.url, hop.cookie_context) if hop.sends_credentials else ""
        headers = self.origins.add_to(outgoing_headers(hop, self.profile, cookies), hop)
        if not _uses_cache(hop.request):
            if hop.request.method not in SAFE_METHODS:
                cache.invalidate(hop.url.bare)
            return await self._send(hop, headers, log, entry, can_wait)
        key = (hop.url.bare, hop.sends_credentials)
        stored = None if mode == "reload" else cache.find(key, headers)
        if stored and mode != "no-cache" and (mode != "default" or cache.is_fresh(stored)):
            cached = stored.response

            async def send(outgoing: Outgoing) -> tuple[Response, Body]:
                return _from_cache(cached, log, entry)

            return await _through_interceptor(hop, headers, send)
        if mode == "only-if-cached":
            raise NetworkError(f"{quote_url(hop.url)} is not in the cache.")
        conditions = stored.conditions() if stored else []
        response, body = await self._send(hop, headers + conditions, log, entry, can_wait)
        if stored and response.status == 304:
            body.close()
            response = stored.revalidated(response.headers)
            cache.put(key, headers, response)
            return _from_cache(response, log, entry)
        if not cache.accepts(response):
            cache.invalidate(hop.url.bare)
            return response, body

        def keep(buffer: Buffer) -> None:
            cache.put(key, headers, replace(response, buffer=buffer))

        return response, CopiedBody(body, cache.capacity, self.new_buffer(), keep)

    async def _send(
        self, hop: Hop, headers: HeaderList, log: NetworkLog, entry: Entry, can_wait: bool
    ) -> tuple[Response, Body]:
        request = hop.request

        async def send(outgoing: Outgoing) -> tuple[Response, Body]:
            if outgoing.url != hop.url.bare:
                self._policy.check(url := require_url(outgoing.url))
                outgoing = outgoing._replace(url=url.bare)
            self._allowance.spend(can_wait=can_wait or request.interceptor is not None)
            log.sent(entry, outgoing.headers, outgoing.body)
            return await self._transport.send(*outgoing)

        response, body = await _through_interceptor(hop, headers, send)
        log.answered(entry, response)
        for name, value in response.headers:
            if name == "set-cookie" and hop.sends_credentials:
                self._jar.store(hop.url, value, hop.cookie_context)
        self._clear_site_data(hop, response)
        others = [header for header in response.headers if header[0] != "set-cookie"]
        return replace(response, headers=others), body

    def _clear_site_data(self, hop: Hop, response: Response) -> None:
        types = clearing.types_to_clear(hop, response)
        if "cache" in types:
            self._cache.clear_origin(hop.url.origin)
        if "cookies" in types or "storage" in types:
            self.before_clearing(registrable_domain(hop.url.host))
        if "cookies" in types:
            self._jar.clear_site(hop.url.host)
        if "storage" in types:
            self._clear_storage(clearing.storage_to_clear(hop))


async def _through_interceptor(hop: Hop, headers: HeaderList, send: Send) -> tuple[Response, Body]:
    request = hop.request
    outgoing = Outgoing(hop.url.bare, request.method, headers, request.body)
    return await (
        request.interceptor.intercept(outgoing, send) if request.interceptor else send(outgoing)
    )


def _fetch_locally(
    request: Request, url: URL, blob: tuple[str, bytes] | None
) -> tuple[Response, Body]:
    """https://fetch.spec.whatwg.org/#scheme-fetch"""
    check_content_policies(request, url)
    if url.scheme == "data":
        response = process_data_url(url)
        return replace(response, content=b""), PiecesBody(pieces_of(response.content))
    if blob is None or request.method != "GET":
        raise NetworkError("The blob URL names no blob of this origin.")
    content_type, content = blob
    headers = [("content-type", content_type), ("content-length", str(len(content)))]
    return Response(request.url, 200, "OK", headers), PiecesBody(pieces_of(content))


@contextmanager
def _closed_on_error(body: Body) -> Iterator[None]:
    try:
        yield
    except NetworkError:
        body.close()
        raise


@contextmanager
def _logged(log: NetworkLog, hop: Hop) -> Iterator[Entry]:
    request = hop.request
    url = sockets.as_the_page_knows(request, hop.url).bare if hop.url.is_http else hop.url.href
    kind = "websocket" if request.mode == "websocket" else request.destination
    entry = log.begin(request.method, url, kind)
    try:
        yield entry
    except AllowanceSpent:
        log.withdraw(entry)
        raise
    except NetworkError as error:
        log.failed(entry, str(error), blocked=isinstance(error, Blocked))
        raise
    except CancelledError:
        log.failed(entry, "The request was aborted.")
        raise


def _uses_cache(request: Request) -> bool:
    """Pages themselves never come from the cache: an agent must see what the site says now."""
    return (
        request.method == "GET"
        and request.mode != "navigate"
        and request.cache != "no-store"
        and not (request.interceptor and request.interceptor.bypasses_cache)
        and not any(
            name in ("authorization", "cache-control", "pragma", "range") or name.startswith("if-")
            for name, _ in request.headers
        )
    )


def _from_cache(response: Response, log: NetworkLog, entry: Entry) -> tuple[Response, Body]:
    log.answered(entry, response, from_cache=True)
    return response, PiecesBody(response.buffer)


def _final_response(hop: Hop, response: Response) -> Response:
    stopped = response.status in REDIRECT_STATUSES and hop.request.redirect == "manual"
    fragment = "" if hop.url.fragment is None else f"#{hop.url.fragment}"
    return replace(
        response,
        url=hop.url.bare + fragment,
        type="opaqueredirect" if stopped else hop.tainting,
        redirected=hop.redirects > 0,
        method=hop.request.method,
        buffer=Buffer(),
    )
