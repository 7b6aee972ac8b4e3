"""IndexedDB's databases, in a bucket. https://w3c.github.io/IndexedDB/#database-operations

The guest turns a key into text that sorts as the key does, and of which no other key's text is a
prefix (`guest/indexeddb/keys.js`). Each object store and index is a numbered *space* of entries.

| Entry | Value |
| --- | --- |
| `database <name>` | A `Database` |
| `<id> <store> record <key>` | The serialised value, or its first piece |
| `<id> <store> piece <key><number>` | A further piece |
| `<id> <index> record <key><primary key>` | The primary key |
| `<id> <store> owned <key>` | The names of the record's pieces, and of its entries in indexes |
| `<id> <store> generator` | The next key |
"""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from secrets import token_hex

from browser_core.dom.exceptions import DOMException
from browser_core.storage.changes import EVERYTHING, Draft, OrderedMap, Span

_CATALOGUE = "database "
_LAST_GENERATED_KEY = 2**53
_LONGEST_KEY = 64 * 1024
"""A key may come to name a row."""

IndexKey = tuple[int, bool, str]
"""The index, whether it is unique, and a key that a record has in it."""


@dataclass(slots=True)
class Database:
    name: str
    version: int = 0
    schema: str = ""
    """Its object stores and indexes, as the guest describes them."""
    id: str = field(default_factory=lambda: token_hex(4))


def find_database(entries: OrderedMap, name: str) -> Database | None:
    text = entries.get(_CATALOGUE + name)
    return None if text is None else Database(**json.loads(text))


def list_databases(entries: OrderedMap) -> list[Database]:
    names = (key.removeprefix(_CATALOGUE) for key in entries.scan(EVERYTHING.under(_CATALOGUE)))
    return [found for name in names if (found := find_database(entries, name))]


def save_database(draft: Draft, database: Database) -> None:
    _require_short(database.name)
    draft.set(_CATALOGUE + database.name, json.dumps(asdict(database)))


def delete_database(draft: Draft, database: Database) -> None:
    draft.set(_CATALOGUE + database.name, None)
    draft.delete(EVERYTHING.under(f"{database.id} "))


def _require_short(*keys: str) -> None:
    if any(len(key) > _LONGEST_KEY for key in keys):
        raise DOMException("DataError", f"A key or name may have {_LONGEST_KEY:,} characters.")


@dataclass(frozen=True, slots=True)
class Space:
    """An object store or an index, as one transaction sees it."""

    draft: Draft
    database: Database
    number: int

    def _entry(self, kind: str, key: str = "") -> str:
        return f"{self.database.id} {self.number} {kind} {key}"

    def get(self, key: str) -> str | None:
        return self.draft.get(self._entry("record", key))

    def piece(self, key: str, number: int) -> str | None:
        return self.draft.get(self._entry("piece", f"{key}{number}"))

    def scan(self, span: Span) -> Iterator[str]:
        prefix = self._entry("record")
        return (key[len(prefix) :] for key in self.draft.scan(span.under(prefix)))

    def drop(self) -> None:
        self.draft.delete(EVERYTHING.under(f"{self.database.id} {self.number} "))

    def next_key(self) -> int:
        """https://w3c.github.io/IndexedDB/#generate-a-key"""
        if (number := self._current_number()) > _LAST_GENERATED_KEY:
            raise DOMException("ConstraintError", "The key generator has no keys left.")
        return number

    def note_key(self, number: float) -> None:
        """https://w3c.github.io/IndexedDB/#possibly-update-the-key-generator"""
        if number >= self._current_number():
            following = math.floor(min(number, _LAST_GENERATED_KEY)) + 1
            self.draft.set(self._entry("generator"), str(following))

    def _current_number(self) -> int:
        return int(self.draft.get(self._entry("generator")) or 1)

    def store(
        self, key: str, pieces: list[str], indexed: Sequence[IndexKey], *, overwrite: bool
    ) -> None:
        """It changes nothing if it fails.

        https://w3c.github.io/IndexedDB/#store-a-record-into-an-object-store
        """
        if not overwrite and key in self.scan(Span(key, key + "~")):
            raise DOMException("ConstraintError", "Key already exists in the object store.")
        self._require_unique(key, indexed)
        self._disown(key)
        self.draft.set(self._entry("record", key), pieces[0])
        rest = {self._entry("piece", f"{key}{at}"): each for at, each in enumerate(pieces[1:])}
        self._own(key, rest | self._index_entries(key, indexed))

    def add_to_index(self, key: str, indexed: Sequence[IndexKey]) -> None:
        self._require_unique(key, indexed)
        self._own(key, self._index_entries(key, indexed))

    def delete(self, span: Span) -> None:
        """https://w3c.github.io/IndexedDB/#delete-records-from-an-object-store"""
        for key in list(self.scan(span)):
            self._disown(key)
            self.draft.set(self._entry("record", key), None)

    def _sibling(self, number: int) -> "Space":
        return Space(self.draft, self.database, number)

    def _require_unique(self, key: str, indexed: Sequence[IndexKey]) -> None:
        _require_short(key, *(index_key for _, _, index_key in indexed))
        for index, is_unique, index_key in indexed:
            taken = self._sibling(index).scan(EVERYTHING.under(index_key)) if is_unique else ()
            if any(each != index_key + key for each in taken):
                raise DOMException("ConstraintError", "A unique index already has that key.")

    def _index_entries(self, key: str, indexed: Sequence[IndexKey]) -> dict[str, str]:
        return {self._sibling(index)._entry("record", at + key): key for index, _, at in indexed}

    def _owned(self, key: str) -> list[str]:
        names: list[str] = json.loads(self.draft.get(self._entry("owned", key)) or "[]")
        return names

    def _own(self, key: str, entries: dict[str, str]) -> None:
        for name, value in entries.items():
            self.draft.set(name, value)
        if entries:
            self.draft.set(self._entry("owned", key), json.dumps([*self._owned(key), *entries]))

    def _disown(self, key: str) -> None:
        if names := self._owned(key):
            for name in (*names, self._entry("owned", key)):
                self.draft.set(name, None)
