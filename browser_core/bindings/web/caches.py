"""https://w3c.github.io/ServiceWorker/#cachestorage-interface, and `navigator.storage`."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.bindings.web.costs import charge_for_keeping
from browser_core.bindings.web.pieces import take_pieces
from browser_core.net.messages import HeaderList
from browser_core.storage import caches
from browser_core.storage.caches import Cache, Cached, Query
from browser_core.storage.changes import Changes, Draft

QueryFields = tuple[str, HeaderList, bool, bool]


@contextmanager
def _editing(window: PageHost) -> Iterator[Draft]:
    bucket = window.bucket()
    yield (draft := Draft(bucket, Changes()))
    charge_for_keeping(draft.changes.size)
    bucket.commit(draft.changes)


def _cache(window: PageHost, cache: str) -> Cache:
    return Cache(Draft(window.bucket(), Changes()), cache)


@op
def list_caches(window: PageHost) -> list[tuple[str, str]]:
    return list(caches.list_caches(window.bucket()).items())


@op
def open_cache(window: PageHost, name: str) -> str:
    with _editing(window) as draft:
        return caches.open_cache(draft, name)


@op
def delete_cache(window: PageHost, name: str) -> bool:
    with _editing(window) as draft:
        return caches.delete_cache(draft, name)


@op
def find_cached(
    window: PageHost, cache: str, query: QueryFields | None
) -> list[tuple[str, HeaderList, HeaderList, str, int]]:
    return [
        (each.url, each.request_headers, each.response_headers, each.response, each.number)
        for each in _cache(window, cache).find(Query(*query) if query else None)
    ]


@op
def cached_piece(window: PageHost, cache: str, number: int, piece: int) -> str | None:
    return _cache(window, cache).body_piece(number, piece)


@op
def put_cached(
    window: PageHost, cache: str, items: list[tuple[str, HeaderList, HeaderList, str, int]]
) -> None:
    """Each item ends with how many of the staged pieces are its body.

    A cache that has been deleted keeps nothing more.
    """
    pieces = iter(take_pieces(window))
    batch: list[int] = []
    with _editing(window) as draft:
        if cache in caches.list_caches(draft).values():
            for url, request_headers, response_headers, response, count in items:
                cached = Cached(url, request_headers, response_headers, response)
                Cache(draft, cache).put(cached, list(islice(pieces, max(count, 0))), batch)


@op
def delete_cached(window: PageHost, cache: str, query: QueryFields) -> bool:
    with _editing(window) as draft:
        return bool(Cache(draft, cache).delete(Query(*query)))


@op
def estimate_storage(window: PageHost) -> tuple[int, int]:
    """The usage and the quota."""
    return window.bucket().usage, window.bucket().quota
