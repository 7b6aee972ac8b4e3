"""A cache for pure functions of text that a page controls, bounded by the length of that text."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

_ENTRY_OVERHEAD = 24


class TextCache(Generic[K, V]):
    """Keeps two generations: when the young one is full, the old one is dropped.

    Unlike `functools.lru_cache`, it bounds size rather than count, and adds no native frame.
    """

    __slots__ = ("_capacity", "_compute", "_old", "_size", "_young")

    def __init__(self, compute: Callable[[K], V], characters: int) -> None:
        self._compute = compute
        self._capacity = characters // 2
        self._size = 0
        self._young: dict[K, V] = {}
        self._old: dict[K, V] = {}
        _ALL.append(self)

    def clear(self) -> None:
        self._old, self._young, self._size = {}, {}, 0

    def get(self, key: K) -> V:
        if key in self._young:
            return self._young[key]
        value = self._old.pop(key) if key in self._old else self._compute(key)
        self.put(key, value)
        return value

    def put(self, key: K, value: V) -> None:
        """A key is text, or a tuple that ends in text."""
        size = len(str(key[-1] if isinstance(key, tuple) else key)) + _ENTRY_OVERHEAD
        if size > self._capacity:
            return
        if self._size + size > self._capacity:
            self._old, self._young, self._size = self._young, {}, 0
        self._young[key] = value
        self._size += size


_ALL: list[TextCache[Any, Any]] = []


def clear_text_caches() -> None:
    for cache in _ALL:
        cache.clear()
