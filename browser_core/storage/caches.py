"""Cache Storage, in a bucket. https://w3c.github.io/ServiceWorker/#cache-objects

| Entry | Value |
| --- | --- |
| `caches` | Each cache's id by its name, oldest first |
| `<id> count` | How many responses have been put |
| `<id> head <URL> <number>` | A `Cached` |
| `<id> body <number> <piece>` | A piece of its body, in base64 |
"""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from secrets import token_hex

from browser_core.dom.exceptions import DOMException
from browser_core.net.headers import header_values
from browser_core.net.messages import HeaderList, get_header
from browser_core.storage.changes import EVERYTHING, Draft, OrderedMap

_CATALOGUE = "caches"
_LONGEST_URL = 64 * 1024


def list_caches(entries: OrderedMap) -> dict[str, str]:
    ids: dict[str, str] = json.loads(entries.get(_CATALOGUE) or "{}")
    return ids


def open_cache(draft: Draft, name: str) -> str:
    if name not in (ids := list_caches(draft)):
        ids[name] = token_hex(4)
        draft.set(_CATALOGUE, json.dumps(ids))
    return ids[name]


def delete_cache(draft: Draft, name: str) -> bool:
    ids = list_caches(draft)
    if (cache_id := ids.pop(name, None)) is not None:
        draft.set(_CATALOGUE, json.dumps(ids))
        draft.delete(EVERYTHING.under(f"{cache_id} "))
    return cache_id is not None


@dataclass(slots=True)
class Cached:
    url: str
    request_headers: HeaderList
    response_headers: HeaderList
    response: str
    """The rest of its head, as the guest describes it."""
    number: int = 0


@dataclass(frozen=True, slots=True)
class Query:
    url: str
    headers: HeaderList
    ignores_search: bool = False
    ignores_vary: bool = False

    def address(self, url: str) -> str:
        url = url.partition("#")[0]
        return url.partition("?")[0] if self.ignores_search else url

    def matches(self, cached: Cached) -> bool:
        """https://w3c.github.io/ServiceWorker/#request-matches-cached-item-algorithm"""
        varying = [] if self.ignores_vary else header_values(cached.response_headers, "vary")
        return self.address(self.url) == self.address(cached.url) and all(
            get_header(self.headers, name) == get_header(cached.request_headers, name)
            for name in map(str.lower, varying)
        )


@dataclass(frozen=True, slots=True)
class Cache:
    draft: Draft
    id: str

    def find(self, query: Query | None) -> list[Cached]:
        """https://w3c.github.io/ServiceWorker/#query-cache-algorithm"""
        found = (each for each in self._near(query) if query is None or query.matches(each))
        return sorted(found, key=lambda each: each.number)

    def _near(self, query: Query | None) -> Iterator[Cached]:
        prefix = f"{self.id} head {query.address(query.url) if query else ''}"
        for key in self.draft.scan(EVERYTHING.under(prefix)):
            yield Cached(**json.loads(self.draft.get(key) or ""))

    def body_piece(self, number: int, piece: int) -> str | None:
        return self.draft.get(f"{self.id} body {number} {piece}")

    def put(self, cached: Cached, body: list[str], batch: list[int]) -> None:
        """`batch` gathers what is put together, of which none may replace another."""
        if len(cached.url) > _LONGEST_URL:
            raise DOMException("TypeError", f"A cached URL may have {_LONGEST_URL:,} characters.")
        replaced = self.delete(Query(cached.url, cached.request_headers))
        if any(each.number in batch for each in replaced):
            raise DOMException("InvalidStateError", "Two of the requests match each other.")
        cached.number = int(self.draft.get(f"{self.id} count") or 0) + 1
        batch.append(cached.number)
        self.draft.set(f"{self.id} count", str(cached.number))
        self.draft.set(self._head(cached), json.dumps(asdict(cached)))
        for index, piece in enumerate(body):
            self.draft.set(f"{self.id} body {cached.number} {index}", piece)

    def delete(self, query: Query) -> list[Cached]:
        for cached in (found := self.find(query)):
            self.draft.set(self._head(cached), None)
            self.draft.delete(EVERYTHING.under(f"{self.id} body {cached.number} "))
        return found

    def _head(self, cached: Cached) -> str:
        return f"{self.id} head {cached.url} {cached.number}"
