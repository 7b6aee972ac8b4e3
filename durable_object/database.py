"""A Durable Object's SQLite, with Python values in and out."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from pyodide.ffi import create_proxy, jsnull, to_js
from workers import python_to_rpc

SqlValue = str | int | float | bytes | bytearray | memoryview | None
Row = dict[str, Any]
T = TypeVar("T")

_MOST_REWRITTEN_BYTES = 16 * 1024 * 1024
_OUR_SCHEMA = """SELECT type, name, sql FROM sqlite_master
    WHERE name NOT GLOB '_cf_*' AND name NOT GLOB 'sqlite_*' ORDER BY type != 'table'"""


class SchemaTooNew(Exception):
    """The stored data was written by a later release than this one."""


class Database:
    """Wraps `ctx.storage`. `rows_written` counts as Cloudflare bills: deletes and indexes too."""

    def __init__(self, storage: Any) -> None:
        self._storage = python_to_rpc(storage)  # The SDK's wrapper costs more than most queries.
        self._exec = self._storage.sql.exec
        self.rows_written = 0

    def execute(self, statement: str, *parameters: SqlValue) -> list[Row]:
        """Runs SQL and returns its rows, by column name. Blobs come back as `bytes`."""
        cursor = self._exec(statement, *map(_bindable, parameters))
        rows: list[Row] = cursor.toArray().to_py()
        self.rows_written += cursor.rowsWritten
        for row in rows:
            for column, value in row.items():
                if isinstance(value, memoryview):
                    row[column] = value.tobytes()
                elif value is jsnull:
                    row[column] = None
        return rows

    def transaction(self, work: Callable[[], T]) -> T:
        """Returns what `work` returns; if it raises, its writes are undone. May be nested."""
        results: list[T] = []
        failures: list[BaseException] = []

        def run() -> None:
            try:
                results.append(work())
            except BaseException as failure:
                failures.append(failure)
                raise

        proxy = create_proxy(run)
        try:
            self._storage.transactionSync(proxy)
        except Exception:
            if failures:  # It may have lost its type on the way through JavaScript.
                raise failures.pop() from None
            raise
        finally:
            proxy.destroy()
        return results[0]

    async def rewrite(self) -> bool:
        """Leaves nothing of deleted rows in the files. False if the rest is too large to hold.

        workerd refuses `secure_delete`, `VACUUM` and checkpoints. Only `deleteAll` empties the file
        and its log, so the rows that remain are put back after it, before any other code can run.
        """
        storage, sql = self._storage, self._storage.sql
        if sql.databaseSize > _MOST_REWRITTEN_BYTES:
            return False
        alarm = await storage.getAlarm()
        schema = self.execute(_OUR_SCHEMA)
        tables = [entry["name"] for entry in schema if entry["type"] == "table"]
        # The rows stay out of Python's memory.
        rows = {table: sql.exec(f'SELECT * FROM "{table}"').raw().toArray() for table in tables}
        emptied = storage.deleteAll()
        for entry in schema:
            self.execute(entry["sql"])
            for row in rows.get(entry["name"], ()):
                statement = f'INSERT INTO "{entry["name"]}" VALUES ({", ".join("?" * len(row))})'
                self.rows_written += sql.exec(statement, *row).rowsWritten
        if alarm:
            await storage.setAlarm(alarm)
        await emptied
        return True

    def migrate(self, steps: "Sequence[str | Callable[[Database], object]]") -> None:
        """Runs, in one transaction, the steps that this database has not had yet.

        A step is SQL (one statement or several) or a function. The schema's version is the number
        of steps that have run, so a released step is never edited or removed.
        """
        self.execute("CREATE TABLE IF NOT EXISTS schema_version (version INTEGER NOT NULL)")
        stored = self.execute("SELECT version FROM schema_version")
        version = stored[0]["version"] if stored else 0
        if version > len(steps):
            raise SchemaTooNew(
                f"The stored data has format {version}, and this release reads formats up to "
                f"{len(steps)}. Deploy the newer release again."
            )

        def upgrade() -> None:
            for step in steps[version:]:
                if isinstance(step, str):
                    self.execute(step.strip())
                else:
                    step(self)
            self.execute("DELETE FROM schema_version")
            self.execute("INSERT INTO schema_version VALUES (?)", len(steps))

        if version < len(steps):
            self.transaction(upgrade)


def _bindable(value: SqlValue) -> object:
    if value is None:
        return jsnull
    if isinstance(value, bool):
        return int(value)
    return to_js(value) if isinstance(value, bytes | bytearray | memoryview) else value
