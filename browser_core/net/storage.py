"""One origin's Web Storage. https://html.spec.whatwg.org/multipage/webstorage.html"""

_ITEM_OVERHEAD = 16
"""Charged for each item, so that a million empty ones cannot exhaust memory within the quota."""


class QuotaExceeded(Exception):
    pass


def _size(key: str, value: str | None) -> int:
    return 0 if value is None else len(key) + len(value) + _ITEM_OVERHEAD


class StorageArea:
    """As in Chrome, the quota counts characters."""

    def __init__(self, quota: int, items: dict[str, str] | None = None) -> None:
        self.quota = quota
        self.items = {} if items is None else items
        self.size = sum(_size(key, value) for key, value in self.items.items())
        self.changed = False
        self._keys: list[str] | None = None

    def key(self, index: int) -> str | None:
        if self._keys is None:
            self._keys = list(self.items)
        return self._keys[index] if 0 <= index < len(self._keys) else None

    def set(self, key: str, value: str | None) -> str | None:
        """Stores a value, or with None removes it. Gives the old one."""
        old = self.items.get(key)
        if old == value:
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
