"""Web Storage, and whose it is. https://html.spec.whatwg.org/multipage/webstorage.html"""

from dataclasses import dataclass
from hashlib import sha256

from browser_core.net.sites import is_same_site, site_of

Pieces = list[str]
"""A value. One emoji makes a string take four bytes for every character, so a long one is cut."""

_PIECE_CHARACTERS = 16_384
_ITEM_OVERHEAD = 16
"""Charged for each item, so that a million empty ones cannot exhaust memory within the quota."""


@dataclass(frozen=True, slots=True)
class StorageKey:
    """Globals with equal keys share their storage and their channels.

    https://storage.spec.whatwg.org/#storage-keys
    https://privacycg.github.io/storage-partitioning/
    """

    origin: str
    partition: str = ""
    """The tab's site, if any document around this one is of another site than its own."""

    def __str__(self) -> str:
        """The name that its records are stored under."""
        return f"{self.origin} in {self.partition}" if self.partition else self.origin

    @property
    def is_opaque(self) -> bool:
        """Such a key has no storage, and is shared with nobody."""
        return self.origin == "null"

    @property
    def top_site(self) -> str:
        return self.partition or site_of(self.origin)

    def for_frame(self, origin: str) -> "StorageKey":
        """The key of a frame's document, inside the document that has this one."""
        is_foreign = self.partition or not is_same_site(origin, self.origin)
        return StorageKey(origin, self.top_site if is_foreign else "")


class QuotaExceeded(Exception):
    pass


def in_pieces(text: str) -> Pieces:
    return [text[at : at + _PIECE_CHARACTERS] for at in range(0, len(text), _PIECE_CHARACTERS)]


def are_same(first: Pieces | None, second: Pieces | None) -> bool:
    """However they were cut."""
    if first is None or second is None or first == second:
        return first == second
    return _size("", first) == _size("", second) and _digest(first) == _digest(second)


def _digest(value: Pieces) -> bytes:
    whole = sha256()
    for piece in value:
        whole.update(piece.encode(errors="surrogatepass"))
    return whole.digest()


def _size(key: str, value: Pieces | None) -> int:
    return 0 if value is None else len(key) + sum(map(len, value)) + _ITEM_OVERHEAD


class StorageArea:
    """As in Chrome, the quota counts characters."""

    def __init__(self, quota: int, items: dict[str, Pieces] | None = None) -> None:
        self.quota = quota
        self.items = items or {}
        self.size = sum(_size(key, value) for key, value in self.items.items())
        self.changed = False
        self._keys: list[str] | None = None

    def key(self, index: int) -> str | None:
        if self._keys is None:
            self._keys = list(self.items)
        return self._keys[index] if 0 <= index < len(self._keys) else None

    def set(self, key: str, value: Pieces | None) -> Pieces | None:
        """Stores a value, or with None removes it. Gives the old one."""
        old = self.items.get(key)
        if are_same(old, value):
            return old
        size = self.size - _size(key, old) + _size(key, value)
        if size > max(self.quota, self.size):
            raise QuotaExceeded
        if value is None:
            del self.items[key]
        else:
            self.items[key] = value
        if old is None or value is None:
            self._keys = None
        self.size, self.changed = size, True
        return old

    def clear(self) -> None:
        self.changed = self.changed or bool(self.items)
        self.items.clear()
        self.size, self._keys = 0, None
