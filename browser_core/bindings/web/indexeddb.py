"""IndexedDB's connections and transactions. https://w3c.github.io/IndexedDB/

The guest keeps a transaction's queue of requests, and performs each with the ops here.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import islice

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.bindings.web.costs import charge_for_keeping
from browser_core.bindings.web.pieces import require_room, take_pieces
from browser_core.dom.exceptions import DOMException
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.nodes import Document
from browser_core.storage import databases
from browser_core.storage.changes import Changes, Draft, Span
from browser_core.storage.claims import Claim, Claimant
from browser_core.storage.databases import Database, IndexKey, Space

_BATCH_SIZE = 256 * 1024
_WHOLE = [0]


@hook
def _database_opened(
    window: HookCaller, connection: int, old_version: int, version: int, schema: str
) -> None:
    """`version` is 0 if it has been deleted, and the lower if the request was refused for that."""


@hook
def _database_blocked(
    window: HookCaller, connection: int, old_version: int, version: int
) -> None: ...


@hook
def _database_changing(
    window: HookCaller, connection: int, old_version: int, version: int
) -> bool | None:
    """Whether the connection stays open."""


@hook
def _database_lost(window: HookCaller, connection: int) -> None: ...


@hook
def _transaction_started(window: HookCaller, transaction: int) -> None: ...


class Connection(Claimant):
    """It begins as a request to open the database, or, with version 0, to delete it."""

    window: PageHost

    def __init__(self, window: PageHost, number: int, name: str, version: int | None) -> None:
        self.window = window
        self.id = number
        self.database = Database(name)
        self._version = version
        self._hold: Claim | None = None
        # https://w3c.github.io/IndexedDB/#connection-queue
        self._turn: Claim | None = window.claims.request(self, self.claim("openings", _WHOLE, True))

    def claim(self, kind: str, parts: list[int], is_exclusive: bool) -> Claim:
        return Claim((str(self.window.storage_key), kind, self.database.name), parts, is_exclusive)

    @property
    def version(self) -> int:
        return self.database.version or 1 if self._version is None else self._version

    @property
    def is_lost(self) -> bool:
        """Whether the site's data has been cleared since it opened."""
        stored = databases.find_database(self.window.bucket(), self.database.name)
        return self.database.version > 0 and (stored is None or stored.id != self.database.id)

    @property
    def is_open(self) -> bool:
        return self._hold is not None and self._hold.is_granted

    def on_granted(self, claim: Claim) -> None:
        """https://w3c.github.io/IndexedDB/#open-a-database-connection
        https://w3c.github.io/IndexedDB/#delete-a-database
        """
        window, claims = self.window, self.window.claims
        # 4 to 6. The database, or a new one.
        name = self.database.name
        self.database = databases.find_database(window.bucket(), name) or Database(name)
        old, new = self.database.version, self.version
        # 7. An older version is refused. 8 to 10. Another waits for all connections to close.
        if claim is self._turn and not 0 < new < old:
            hold = self.claim("connections", _WHOLE, new != old)
            for other in list(claims.in_line(hold.topic)) if hold.is_exclusive else ():
                claims.ask(other, old, new)
            self._hold = claims.request(self, hold)
            return
        if new == 0:
            draft = Draft(window.bucket(), Changes())
            databases.delete_database(draft, self.database)
            window.bucket().commit(draft.changes)
        _database_opened(window, self.id, old, new, self.database.schema)

    def on_blocked(self, claim: Claim) -> None:
        if claim is self._hold:
            _database_blocked(self.window, self.id, self.database.version, self.version)

    def on_asked(self, claim: Claim, *versions: int) -> None:
        if self.is_lost:
            _database_lost(self.window, self.id)
        elif not versions or _database_changing(self.window, self.id, *versions):
            self.window.claims.keep(claim)

    def finish_opening(self) -> None:
        if self._hold is not None:
            self._hold.is_exclusive = False
        if self._turn is not None:
            self.window.claims.release(self._turn)
        self._turn = None
        self._forget_if_over()

    def close(self) -> None:
        if self._hold is not None:
            self.window.claims.release(self._hold)
        self._hold = None
        self._forget_if_over()

    def _forget_if_over(self) -> None:
        if self._turn is None and self._hold is None:
            del self.window.extra(_Open).connections[self.id]


class Transaction(Claimant):
    """https://w3c.github.io/IndexedDB/#transaction-scheduling"""

    window: PageHost

    def __init__(
        self, connection: Connection, number: int, stores: list[int], writes: bool
    ) -> None:
        self.window = connection.window
        self.id = number
        self.connection = connection
        self.changes = Changes()
        claim = connection.claim("transactions", stores, writes)
        self.claim = self.window.claims.request(self, claim)

    def on_granted(self, claim: Claim) -> None:
        if self.connection.is_lost:
            _database_lost(self.window, self.connection.id)
        else:
            _transaction_started(self.window, self.id)


class _Open:
    """A window's connections and transactions, by their numbers."""

    def __init__(self, document: Document) -> None:
        self.connections: dict[int, Connection] = {}
        self.transactions: dict[int, Transaction] = {}
        self.last_id = 0

    def next_id(self) -> int:
        self.last_id += 1
        return self.last_id


def _connection(window: PageHost, number: int) -> Connection:
    connection = window.extra(_Open).connections.get(number)
    if connection is None or not connection.is_open:
        raise DOMException("InvalidStateError", "The database connection is closed.")
    return connection


def _space(window: PageHost, number: int, space: int) -> Space:
    if (transaction := window.extra(_Open).transactions.get(number)) is None:
        raise DOMException("TransactionInactiveError", "The transaction has finished.")
    draft = Draft(window.bucket(), transaction.changes)
    return Space(draft, transaction.connection.database, space)


def _space_with_room(window: PageHost, number: int, space: int, size: int) -> Space:
    charge_for_keeping(size)
    found = _space(window, number, space)
    require_room(found.draft.changes.size + size)
    return found


@op
def list_databases(window: PageHost) -> list[tuple[str, int]]:
    return [(each.name, each.version) for each in databases.list_databases(window.bucket())]


@op
def open_database(window: PageHost, name: str, version: int | None) -> int:
    window.bucket()  # It refuses an opaque origin.
    charge_for_keeping(len(name))
    state = window.extra(_Open)
    connection = Connection(window, state.next_id(), name, version)
    state.connections[connection.id] = connection
    return connection.id


@op
def finish_opening_database(window: PageHost, number: int) -> None:
    if connection := window.extra(_Open).connections.get(number):
        connection.finish_opening()


@op
def close_database(window: PageHost, number: int) -> None:
    if connection := window.extra(_Open).connections.get(number):
        connection.close()


@op
def begin_transaction(window: PageHost, connection: int, stores: list[int], writes: bool) -> int:
    charge_for_keeping(len(stores))
    state = window.extra(_Open)
    transaction = Transaction(_connection(window, connection), state.next_id(), stores, writes)
    state.transactions[transaction.id] = transaction
    return transaction.id


@op
def commit_transaction(window: PageHost, number: int, schema: str | None, is_strict: bool) -> None:
    """`schema` is that which an upgrade leaves."""
    draft = _space(window, number, 0).draft
    connection = window.extra(_Open).transactions[number].connection
    database = connection.database
    if schema is not None:
        database = replace(database, version=connection.version, schema=schema)
        databases.save_database(draft, database)
    if draft.changes.keys:
        if connection.is_lost:
            raise DOMException("AbortError", "The site's data has been cleared.")
        window.bucket().commit(draft.changes, is_strict=is_strict)
    connection.database = database


@op
def end_transaction(window: PageHost, number: int) -> None:
    if transaction := window.extra(_Open).transactions.pop(number, None):
        window.claims.release(transaction.claim)


@op
def next_record_key(window: PageHost, transaction: int, store: int) -> int:
    return _space(window, transaction, store).next_key()


@op
def store_record(
    window: PageHost,
    transaction: int,
    store: int,
    key: str,
    value: str,
    indexed: list[IndexKey],
    overwrite: bool,
    generator_key: float | None,
) -> None:
    """The rest of a large value has been staged."""
    pieces = [value, *take_pieces(window)]
    space = _space_with_room(window, transaction, store, len(key) + sum(map(len, pieces)))
    space.store(key, pieces, indexed, overwrite=overwrite)
    if generator_key is not None:
        space.note_key(generator_key)


@op
def index_record(
    window: PageHost, transaction: int, store: int, key: str, indexed: list[IndexKey]
) -> None:
    _space_with_room(window, transaction, store, len(key)).add_to_index(key, indexed)


@op
def delete_records(window: PageHost, transaction: int, store: int, low: str, high: str) -> None:
    _space(window, transaction, store).delete(Span(low, high))


@op
def drop_records(window: PageHost, transaction: int, space: int) -> None:
    _space(window, transaction, space).drop()


@op
def record_piece(
    window: PageHost, transaction: int, store: int, key: str, number: int
) -> str | None:
    return _space(window, transaction, store).piece(key, number)


@op
def count_records(window: PageHost, transaction: int, space: int, low: str, high: str) -> int:
    return sum(1 for _ in _space(window, transaction, space).scan(Span(low, high)))


@op
def read_records(
    window: PageHost,
    transaction: int,
    space: int,
    store: int,
    low: str,
    high: str,
    is_reversed: bool,
    limit: int,
    with_values: bool,
) -> list[tuple[str, str, str]]:
    """The key, primary key and value of each. It gives fewer than the limit if they are large."""
    source, records = _space(window, transaction, space), _space(window, transaction, store)
    found, size = [], 0
    for entry in islice(source.scan(Span(low, high, is_reversed)), max(0, min(limit, _BATCH_SIZE))):
        primary_key = entry if space == store else source.get(entry) or ""
        key = entry if space == store else entry.removesuffix(primary_key)
        value = (records.get(primary_key) or "") if with_values else ""
        found.append((key, primary_key, value))
        if (size := size + len(entry) + len(value)) > _BATCH_SIZE:
            break
    return found
