"""The cookie jar. https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html"""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict
from enum import Enum

from browser_core.net.addresses import is_trustworthy
from browser_core.net.messages import Client
from browser_core.net.set_cookie import Cookie, parse_set_cookie
from browser_core.net.sites import domain_and_parents, is_same_site, registrable_domain
from browser_core.net.url import URL

MAX_COOKIES_PER_SITE = 180
MAX_SITE_BYTES = 128 * 1024
MAX_JAR_BYTES = 1024 * 1024
"""As dumped, so that a jar always fits one row of the database."""

_FIELD_BYTES = 170
_LAX_POST_SECONDS = 120


class Context(Enum):
    """How a request stands to the site that it goes to, for SameSite."""

    SAME_SITE = "same-site"
    SAFE_NAVIGATION = "a tab's GET from another site"
    UNSAFE_NAVIGATION = "a tab's POST from another site"
    CROSS_SITE = "cross-site"


def subresource_context(url: URL, client: Client | None) -> Context:
    if client is None or (
        not client.partition
        and is_same_site(url.origin, client.origin)
        and is_same_site(url.origin, client.top_origin)
    ):
        return Context.SAME_SITE
    return Context.CROSS_SITE


class CookieJar:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        # By registrable domain, the least recently used first; within one, the oldest first.
        self._sites: dict[str, list[Cookie]] = {}
        self._bytes = 0
        self.changed = False

    def __iter__(self) -> Iterator[Cookie]:
        now = self._now()
        return (each for site in self._sites.values() for each in site if not each.has_expired(now))

    def dump(self) -> str:
        return json.dumps([asdict(cookie) for cookie in self], separators=(",", ":"))

    def load(self, text: str) -> None:
        self._sites, self._bytes = {}, 0
        for fields in json.loads(text):
            cookie = Cookie(**fields)
            self._sites.setdefault(registrable_domain(cookie.domain), []).append(cookie)
            self._bytes += _size(cookie)
        self.changed = False

    def header(
        self, url: URL, context: Context = Context.SAME_SITE, *, for_script: bool = False
    ) -> str:
        """The value of the Cookie header, or of `document.cookie`."""
        return "; ".join(map(str, self.sent_to(url, context, for_script=for_script)))

    def sent_to(
        self, url: URL, context: Context = Context.SAME_SITE, *, for_script: bool = False
    ) -> list[Cookie]:
        site = registrable_domain(url.host)
        if site not in self._sites:
            return []
        self._sites[site] = self._sites.pop(site)
        now, secure, domains = self._now(), is_trustworthy(url), set(domain_and_parents(url.host))
        cookies = [
            cookie
            for cookie in self._sites[site]
            if (cookie.domain == url.host if cookie.host_only else cookie.domain in domains)
            and _path_matches(url.path, cookie.path)
            and (secure or not cookie.secure)
            and not (for_script and cookie.http_only)
            and not cookie.has_expired(now)
            and _same_site_allows(cookie, context, now)
        ]
        return sorted(cookies, key=lambda cookie: (-len(cookie.path), cookie.created))

    def store(
        self,
        url: URL,
        set_cookie: str,
        context: Context = Context.SAME_SITE,
        *,
        from_script: bool = False,
    ) -> None:
        now = self._now()
        cookie = parse_set_cookie(set_cookie, url, now)
        if cookie is None or (from_script and cookie.http_only):
            return
        if context is Context.CROSS_SITE and cookie.same_site != "none":
            return
        site = registrable_domain(url.host)
        cookies = [each for each in self._sites.get(site, ()) if not each.has_expired(now)]
        if not is_trustworthy(url) and any(_would_shadow(cookie, each) for each in cookies):
            return
        old = next((each for each in cookies if _identity(each) == _identity(cookie)), None)
        if old is not None:
            if from_script and old.http_only:
                return
            if old.value == cookie.value:
                cookie.created = old.created
            if old == cookie:
                return
            cookies.remove(old)
        if not cookie.has_expired(now):
            cookies.append(cookie)
        elif old is None:
            return
        self._replace_site(site, cookies)

    def put(self, cookie: Cookie) -> None:
        """For a cookie that comes from the browser's user. One that has expired is a deletion."""
        site = registrable_domain(cookie.domain)
        others = [
            each for each in self._sites.get(site, ()) if _identity(each) != _identity(cookie)
        ]
        self._replace_site(site, others if cookie.has_expired(self._now()) else [*others, cookie])

    def clear_site(self, host: str) -> None:
        self._replace_site(registrable_domain(host), [])

    def _replace_site(self, site: str, cookies: list[Cookie]) -> None:
        size = sum(map(_size, cookies))
        while len(cookies) > MAX_COOKIES_PER_SITE or size > MAX_SITE_BYTES:
            # A flood of cookies from scripts must not push out the session's own.
            evicted = min(cookies[:-1], key=lambda cookie: (cookie.http_only, cookie.secure))
            cookies.remove(evicted)
            size -= _size(evicted)
        self._drop_site(site)
        while self._bytes + size > MAX_JAR_BYTES:
            self._drop_site(next(iter(self._sites)))
        if cookies:
            self._sites[site] = cookies
            self._bytes += size
        self.changed = True

    def _drop_site(self, site: str) -> None:
        self._bytes -= sum(map(_size, self._sites.pop(site, ())))


def _size(cookie: Cookie) -> int:
    text = cookie.name + cookie.value + cookie.domain + cookie.path
    return _FIELD_BYTES + len(json.encoder.encode_basestring_ascii(text))


def _identity(cookie: Cookie) -> tuple[str, str, bool, str]:
    return cookie.name, cookie.domain, cookie.host_only, cookie.path


def _path_matches(path: str, cookie_path: str) -> bool:
    return path == cookie_path or path.startswith(cookie_path.removesuffix("/") + "/")


def _would_shadow(cookie: Cookie, existing: Cookie) -> bool:
    return (
        existing.secure
        and existing.name == cookie.name
        and _path_matches(cookie.path, existing.path)
        and (
            cookie.domain in domain_and_parents(existing.domain)
            or existing.domain in domain_and_parents(cookie.domain)
        )
    )


def _same_site_allows(cookie: Cookie, context: Context, now: float) -> bool:
    if context is Context.SAME_SITE or cookie.same_site == "none":
        return True
    if context is Context.SAFE_NAVIGATION:
        return cookie.same_site != "strict"
    # Chrome's "Lax-allowing-unsafe", on which single sign-on by form post relies.
    is_fresh_default = not cookie.same_site and now - cookie.created <= _LAX_POST_SECONDS
    return context is Context.UNSAFE_NAVIGATION and is_fresh_default
