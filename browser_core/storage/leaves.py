"""An ordered map in few rows. Every later release must read them.

The Free plan counts rows written, so a row is a *leaf*: a run of entries, as a JSON object, named
by where the run starts. A scan reads only the leaves that it crosses. A large value has a row of
its own, and its leaf holds just its length.
"""

import hashlib
import json
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Protocol

from browser_core import work
from browser_core.storage.changes import Changes, Span

_LEAF_SIZE = 64 * 1024
_LARGE_VALUE = 16 * 1024
_CACHED_LEAVES = 8
_BYTES_PER_UNIT = 64

Leaf = dict[str, str | int]


class Rows(Protocol):
    def sizes(self) -> dict[str, int]:
        """The bytes of each, by its name."""

    def get(self, name: str) -> bytes | None: ...
    def put(self, name: str, value: bytes | None) -> None: ...
    def transaction(self, work: Callable[[], None]) -> None: ...


def _leaf_name(start: str) -> str:
    return f"leaf {json.dumps(start)}"


def _value_name(key: str) -> str:
    return f"value {hashlib.sha256(key.encode(errors='surrogatepass')).hexdigest()}"


class Leaves:
    """The rows as they were when it was made. After `merge`, make a new one."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        sizes = rows.sizes()
        self.stored_bytes = sum(sizes.values())
        names = (name.partition(" ") for name in sizes)
        self._starts = sorted(
            {"", *(json.loads(rest) for kind, _, rest in names if kind == "leaf")}
        )
        self._cache: dict[str, tuple[Leaf, list[str]]] = {}

    def get(self, key: str) -> str | None:
        value = self._entry(key)
        return self._read(_value_name(key)) if isinstance(value, int) else value

    def size_of(self, key: str) -> int:
        value = self._entry(key)
        return 0 if value is None else len(key) + (value if isinstance(value, int) else len(value))

    def scan(self, span: Span) -> Iterator[str]:
        for start in Span(self._start_of(span.low), span.high, span.is_reversed).among(
            self._starts
        ):
            yield from span.among(self._load(start)[1])

    def merge(self, changes: Changes) -> None:
        """It holds one leaf at a time, however many there are."""
        for start, keys in groupby(changes.keys, self._start_of):
            old = self._load(start)[0]
            leaf = dict(old)
            for key in keys:
                self._set(leaf, key, changes.values[key])
            if leaf != old:
                for each, run in _split(start, leaf):
                    text = json.dumps(run, ensure_ascii=False, separators=(",", ":"))
                    self._write(_leaf_name(each), text if run else None)

    def _set(self, leaf: Leaf, key: str, value: str | None) -> None:
        was_large = isinstance(leaf.pop(key, None), int)
        if value is not None and len(value) > _LARGE_VALUE:
            leaf[key] = len(value)
            self._write(_value_name(key), value)
            return
        if value is not None:
            leaf[key] = value
        if was_large:
            self._write(_value_name(key), None)

    def _entry(self, key: str) -> str | int | None:
        return self._load(self._start_of(key))[0].get(key)

    def _start_of(self, key: str) -> str:
        return self._starts[bisect_right(self._starts, key) - 1]

    def _load(self, start: str) -> tuple[Leaf, list[str]]:
        if (found := self._cache.pop(start, None)) is None:
            leaf = json.loads(self._read(_leaf_name(start)) or "{}")
            found = leaf, list(leaf)
        self._cache[start] = found
        if len(self._cache) > _CACHED_LEAVES:
            del self._cache[next(iter(self._cache))]
        return found

    def _read(self, name: str) -> str:
        data = self._rows.get(name) or b""
        work.owe(len(data) // _BYTES_PER_UNIT)
        return data.decode(errors="surrogatepass")

    def _write(self, name: str, text: str | None) -> None:
        self._rows.put(name, None if text is None else text.encode(errors="surrogatepass"))


def _separator(before: str, key: str) -> str:
    """The shortest start of the key that sorts after the one before it."""
    shared = bisect_right(range(len(key) + 1), before, key=lambda length: key[:length])
    return key[:shared]


def _split(start: str, leaf: Leaf) -> Iterator[tuple[str, Leaf]]:
    """Into sorted runs of about one size, each with its start."""
    sizes = {key: len(key) + len(str(value)) for key, value in leaf.items()}
    total = sum(sizes.values())
    share = total / (total // _LEAF_SIZE + 1)
    run: Leaf = {}
    size = 0
    for key in sorted(leaf):
        if size > share:
            yield start, run
            start, run, size = _separator(next(reversed(run)), key), {}, 0
        run[key] = leaf[key]
        size += sizes[key]
    yield start, run
