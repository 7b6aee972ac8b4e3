"""Writes that lie over an ordered map, until they are applied to it or dropped."""

import heapq
from bisect import bisect_left, insort
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Protocol

from browser_core import work

_LAST_CHARACTER = "\U0010ffff"
_ENTRY_OVERHEAD = 64
"""Charged for each change, so that a million empty ones cannot exhaust memory."""


@dataclass(frozen=True, slots=True)
class Span:
    """The keys from `low` up to, but not including, `high`."""

    low: str = ""
    high: str = _LAST_CHARACTER
    is_reversed: bool = False

    def under(self, prefix: str) -> "Span":
        return Span(prefix + self.low, prefix + self.high, self.is_reversed)

    def among(self, keys: list[str]) -> Iterator[str]:
        """`keys` are sorted."""
        indexes = range(bisect_left(keys, self.low), bisect_left(keys, self.high))
        return map(keys.__getitem__, reversed(indexes) if self.is_reversed else indexes)


EVERYTHING = Span()


class OrderedMap(Protocol):
    def get(self, key: str) -> str | None: ...

    def scan(self, span: Span) -> Iterator[str]:
        """Gives keys. The map must not change meanwhile."""


class Changes:
    """Plain data, so that a checkpoint can hold a transaction that is under way."""

    def __init__(self) -> None:
        self.values: dict[str, str | None] = {}
        """None where the key is deleted."""
        self.keys: list[str] = []
        self.size = 0

    def set(self, key: str, value: str | None) -> None:
        if key not in self.values:
            insort(self.keys, key)
            self.size += len(key) + _ENTRY_OVERHEAD
        self.size += len(value or "") - len(self.values.get(key) or "")
        self.values[key] = value


@dataclass(frozen=True, slots=True)
class Draft:
    """A map as it will be once the changes are applied."""

    base: OrderedMap
    changes: Changes

    def get(self, key: str) -> str | None:
        values = self.changes.values
        return values[key] if key in values else self.base.get(key)

    def scan(self, span: Span) -> Iterator[str]:
        values, added = self.changes.values, span.among(self.changes.keys)
        for key, _ in groupby(heapq.merge(added, self.base.scan(span), reverse=span.is_reversed)):
            work.charge(1)
            if values.get(key, "") is not None:
                yield key

    def set(self, key: str, value: str | None) -> None:
        self.changes.set(key, value)

    def delete(self, span: Span) -> None:
        for key in list(self.scan(span)):
            self.changes.set(key, None)
