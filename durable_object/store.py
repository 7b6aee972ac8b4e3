"""A conversation's records, in its object's SQLite."""

import io
import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any, cast

from workers import python_to_rpc

from browser_core.page.engine import Embedder, Machine
from browser_core.session.ports import Key
from durable_object.database import Database
from durable_object.quickjs import QuickJS, QuickJSMachine

MIGRATIONS = [
    """
    CREATE TABLE records (
        session TEXT NOT NULL,
        tab TEXT NOT NULL,
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        part INTEGER NOT NULL,
        value BLOB NOT NULL
    );
    CREATE UNIQUE INDEX records_by_key ON records (session, tab, kind, name, part)
    """,
]

_PART_BYTES = 1024 * 1024
"""Production refuses a row of over 2 MB."""
_LINES_PART_BYTES = 256 * 1024
_KEY = "session = ? AND tab = ? AND kind = ? AND name = ?"
_UPSERT = (
    "INSERT INTO records VALUES (?, ?, ?, ?, ?, ?) "
    "ON CONFLICT (session, tab, kind, name, part) DO UPDATE SET value = excluded.value"
)


def _in_parts(lines: Iterable[bytes]) -> Iterator[bytes]:
    pending = bytearray()
    for line in lines:
        pending += line
        while len(pending) >= _LINES_PART_BYTES:
            yield bytes(pending[:_LINES_PART_BYTES])
            del pending[:_LINES_PART_BYTES]
    yield bytes(pending)


class SqliteStore:
    def __init__(self, storage: Any, engine: QuickJS) -> None:
        self._engine = engine
        self._database = Database(storage)
        self._database.migrate(MIGRATIONS)
        self._sql = python_to_rpc(storage.sql)  # JavaScript's own object, which converts nothing.
        self._holds_deleted_session = False

    @property
    def rows_written(self) -> int:
        return self._database.rows_written

    def get(self, key: Key) -> bytes | None:
        """Python has only one copy of it, and one of a part."""
        parts = self._parts(key)
        if len(parts) <= 1:
            return parts[0].to_bytes() if parts else None
        whole = io.BytesIO(bytes(sum(part.byteLength for part in parts)))
        whole.writelines(part.to_bytes() for part in parts)
        return whole.getvalue()

    def put(self, key: Key, value: bytes) -> None:
        starts = range(0, max(len(value), 1), _PART_BYTES)
        self._put_parts(key, (value[start : start + _PART_BYTES] for start in starts))

    def get_lines(self, key: Key) -> Iterator[bytes]:
        rest = b""
        for part in self._parts(key):
            *lines, rest = (rest + part.to_bytes()).split(b"\n")
            yield from lines
        if rest:
            yield rest

    def put_lines(self, key: Key, lines: Iterable[bytes]) -> None:
        self._put_parts(key, _in_parts(lines))

    def _parts(self, key: Key) -> list[Any]:
        """As ArrayBuffers, which take none of Python's memory."""
        query = f"SELECT value FROM records WHERE {_KEY} ORDER BY part"
        return [row[0] for row in self._sql.exec(query, *key).raw()]

    def _put_parts(self, key: Key, parts: Iterable[bytes]) -> None:
        count = 0
        for count, value in enumerate(parts, 1):
            self._database.execute(_UPSERT, *key, count - 1, value)
        self._truncate(key, count)

    def _truncate(self, key: Key, parts: int) -> None:
        self._database.execute(f"DELETE FROM records WHERE {_KEY} AND part >= ?", *key, parts)

    def delete(self, *prefix: str) -> None:
        condition = " AND ".join(f"{column} = ?" for column in Key._fields[: len(prefix)])
        self._database.execute(f"DELETE FROM records WHERE {condition}", *prefix)
        self._holds_deleted_session |= len(prefix) == 1

    async def erase_deleted_sessions(self) -> None:
        if self._holds_deleted_session and await self._database.rewrite():
            self._holds_deleted_session = False

    def sizes(self, session: str, tab: str, kind: str) -> dict[str, int]:
        rows = self._database.execute(
            "SELECT name, sum(length(value)) AS size FROM records "
            "WHERE session = ? AND tab = ? AND kind = ? GROUP BY name",
            *(session, tab, kind),
        )
        return {row["name"]: row["size"] for row in rows}

    def kinds(self, session: str) -> list[str]:
        query = "SELECT DISTINCT kind FROM records WHERE session = ? AND tab = ''"
        return [row["kind"] for row in self._database.execute(query, session)]

    def sessions(self) -> list[str]:
        rows = self._database.execute(
            "SELECT session FROM records WHERE kind = 'session' AND part = 0"
        )
        return [row["session"] for row in rows]

    def transaction(self, work: Callable[[], None]) -> None:
        self._database.transaction(work)

    # A VM's memory goes between SQLite and the VM without passing through Python's own.

    def put_machines(self, session: str, tab: str, machines: list[Machine]) -> list[str]:
        self._database.execute(
            "DELETE FROM records WHERE session = ? AND tab = ? AND kind = 'memory' "
            "AND CAST(name AS INTEGER) >= ?",
            *(session, tab, len(machines)),
        )
        return [
            self._put_machine(Key(session, tab, "memory", str(slot)), cast(QuickJSMachine, machine))
            for slot, machine in enumerate(machines)
        ]

    def _put_machine(self, key: Key, machine: QuickJSMachine) -> str:
        bridge = self._engine.bridge
        digests = json.loads(bridge.chunkDigests(machine.js))
        stored = machine.stored[1] if machine.stored and machine.stored[0] == key else []
        for part, digest in enumerate(digests):
            if stored[part : part + 1] != [digest]:
                chunk = bridge.readChunk(machine.js, part)
                self._database.rows_written += self._sql.exec(
                    _UPSERT, *key, part, chunk
                ).rowsWritten
        self._truncate(key, len(digests))
        return json.dumps([key.name, machine.js.roots(), digests])

    def get_machine(self, session: str, tab: str, receipt: str, embedder: Embedder) -> Machine:
        bridge = self._engine.bridge
        slot, roots, digests = json.loads(receipt)
        machine = QuickJSMachine(self._engine, embedder, roots)
        query = f"SELECT part, value FROM records WHERE {_KEY}"
        bridge.writeChunks(machine.js, self._sql.exec(query, session, tab, "memory", slot))
        if json.loads(bridge.chunkDigests(machine.js)) != digests:
            machine.dispose()
            raise ValueError("a stored VM does not match its digests")
        machine.stored = (Key(session, tab, "memory", slot), digests)
        return machine
