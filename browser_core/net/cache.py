"""A small private HTTP cache, so that a site's next page need not fetch its bundles again.

https://httpwg.org/specs/rfc9111.html
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from browser_core.net.dates import parse_date
from browser_core.net.headers import header_values
from browser_core.net.messages import HeaderList, Response, get_header

MAX_CACHE_BYTES = 4 * 1024 * 1024
_ENTRY_OVERHEAD = 2048
_HEURISTIC_SHARE = 0.1
_VALIDATORS = (("etag", "if-none-match"), ("last-modified", "if-modified-since"))
_DESCRIBES_THE_BODY = ("content-encoding", "content-length", "content-type")

Key = tuple[str, bool]
"""A URL, and whether credentials were sent to it."""


@dataclass(slots=True)
class Stored:
    response: Response
    """With its buffer."""
    varying: dict[str, str | None]
    fresh_until: float

    def conditions(self) -> HeaderList:
        return [
            (condition, value)
            for validator, condition in _VALIDATORS
            if (value := get_header(self.response.headers, validator))
        ]

    def revalidated(self, headers: HeaderList) -> Response:
        """The response, brought up to date by the headers of a 304."""
        newer = [header for header in headers if header[0] not in _DESCRIBES_THE_BODY]
        names = {name for name, _ in newer}
        kept = [header for header in self.response.headers if header[0] not in names]
        return replace(self.response, headers=kept + newer)


class HttpCache:
    def __init__(self, now: Callable[[], float], capacity: int = MAX_CACHE_BYTES) -> None:
        self.now = now
        self._entries: dict[Key, Stored] = {}
        self.capacity = capacity
        self.size = 0

    def clear(self) -> None:
        self._entries.clear()
        self.size = 0

    def clear_origin(self, origin: str) -> None:
        for key in [key for key in self._entries if key[0].startswith(f"{origin}/")]:
            self._remove(key)

    def find(self, key: Key, request_headers: HeaderList) -> Stored | None:
        stored = self._entries.get(key)
        if stored is None or stored.varying != _varying(stored.response, request_headers):
            return None
        self._entries[key] = self._entries.pop(key)
        return stored

    def is_fresh(self, stored: Stored) -> bool:
        return self.now() < stored.fresh_until

    def accepts(self, response: Response) -> bool:
        headers = response.headers
        return (
            response.status == 200
            and "no-store" not in _directives(headers)
            and "*" not in header_values(headers, "vary")
            and (
                _lifetime(headers, self.now()) > 0
                or any(get_header(headers, validator) for validator, _ in _VALIDATORS)
            )
        )

    def put(self, key: Key, request_headers: HeaderList, response: Response) -> None:
        self._remove(key)
        if _size(response) > self.capacity:
            return
        now = self.now()
        age = _seconds(get_header(response.headers, "age"))
        fresh_until = now + _lifetime(response.headers, now) - age
        self._entries[key] = Stored(response, _varying(response, request_headers), fresh_until)
        self.size += _size(response)
        while self.size > self.capacity:
            self._remove(next(iter(self._entries)))

    def invalidate(self, url: str) -> None:
        self._remove((url, False))
        self._remove((url, True))

    def _remove(self, key: Key) -> None:
        if stored := self._entries.pop(key, None):
            self.size -= _size(stored.response)


def _size(response: Response) -> int:
    headers = sum(len(name) + len(value) for name, value in response.headers)
    return len(response.buffer) + len(response.url) + headers + _ENTRY_OVERHEAD


def _varying(response: Response, request_headers: HeaderList) -> dict[str, str | None]:
    names = map(str.lower, header_values(response.headers, "vary"))
    return {name: get_header(request_headers, name) for name in names}


def _directives(headers: HeaderList) -> dict[str, str]:
    pairs = (each.lower().partition("=") for each in header_values(headers, "cache-control"))
    return {name: value.strip('"') for name, _, value in pairs}


def _seconds(text: str | None) -> int:
    return int(text[:12]) if text and text.isascii() and text.isdigit() else 0


def _lifetime(headers: HeaderList, now: float) -> float:
    """https://httpwg.org/specs/rfc9111.html#calculating.freshness.lifetime"""
    directives = _directives(headers)
    if "no-cache" in directives or "no-cache" in header_values(headers, "pragma"):
        return 0
    if "max-age" in directives:
        return _seconds(directives["max-age"])
    date = parse_date(get_header(headers, "date")) or now
    if (expires := get_header(headers, "expires")) is not None:
        return (parse_date(expires) or 0) - date
    modified = parse_date(get_header(headers, "last-modified"))
    if modified is None or "must-revalidate" in directives:
        return 0
    return (date - modified) * _HEURISTIC_SHARE
