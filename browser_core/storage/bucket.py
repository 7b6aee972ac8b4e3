"""All that one storage key has in IndexedDB and Cache Storage, as one ordered map of text.

It names nothing outside itself, so copying its entries copies the databases and caches.
https://storage.spec.whatwg.org/#buckets
"""

from collections.abc import Iterator

from browser_core.dom.exceptions import DOMException
from browser_core.storage.changes import EVERYTHING, Changes, Draft, Span
from browser_core.storage.leaves import Leaves, Rows

_MAX_UNWRITTEN = 1024 * 1024


class Bucket:
    """What is committed waits in memory for the session's next save, to share its row writes."""

    def __init__(self, rows: Rows, quota: int) -> None:
        self.quota = quota
        self.unwritten = Changes()
        self._rows = rows
        self._loaded: Leaves | None = None

    @property
    def _leaves(self) -> Leaves:
        self._loaded = self._loaded or Leaves(self._rows)
        return self._loaded

    @property
    def usage(self) -> int:
        return self._leaves.stored_bytes + self.unwritten.size

    def get(self, key: str) -> str | None:
        return Draft(self._leaves, self.unwritten).get(key)

    def scan(self, span: Span = EVERYTHING) -> Iterator[str]:
        return Draft(self._leaves, self.unwritten).scan(span)

    def commit(self, changes: Changes, *, is_strict: bool = False) -> None:
        """Takes all of the changes, or raises and takes none."""
        if self.usage + changes.size > self.quota:
            self._require_room(changes)
        for key in changes.keys:
            self.unwritten.set(key, changes.values[key])
        if self.unwritten.size > (0 if is_strict else _MAX_UNWRITTEN):
            self._save()

    def _save(self) -> None:
        self._rows.transaction(self.write)
        self.mark_written()

    def _require_room(self, changes: Changes) -> None:
        self._save()
        added = sum(len(key + value) for key, value in changes.values.items() if value is not None)
        growth = added - sum(map(self._leaves.size_of, changes.keys))
        if growth > 0 and self.usage + growth > self.quota:
            raise DOMException(
                "QuotaExceededError",
                f"An origin may store {self.quota:,} bytes (MAX_DATABASE_BYTES).",
            )

    def clear(self) -> None:
        self.unwritten = Changes()
        for name in self._rows.sizes():
            self._rows.put(name, None)
        self._loaded = None

    def write(self) -> None:
        """Within a transaction of the store, after which comes `mark_written` if it held."""
        if self.unwritten.keys:
            leaves, self._loaded = self._leaves, None
            leaves.merge(self.unwritten)

    def mark_written(self) -> None:
        self.unwritten = Changes()
