"""Clients, codes, grants and tokens in SQLite. Secrets go in and are looked up only as hashes."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from oauth.clients import Client
from oauth.credentials import digest
from oauth.discovery import SCOPE

CODE_SECONDS = 5 * 60
TICKET_SECONDS = 30 * 60
_USE_NOTED_EVERY_SECONDS = 5 * 60
ACCESS_TOKEN_SECONDS = 60 * 60
UNAPPROVED_CLIENT_SECONDS = 24 * 60 * 60
GRANT_SECONDS = 30 * 24 * 60 * 60
MAX_UNAPPROVED_CLIENTS = 200

MIGRATIONS = (
    """
    CREATE TABLE clients (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        redirect_uris TEXT NOT NULL,
        secret_hash TEXT,
        saved_at INTEGER NOT NULL,
        sender TEXT,
        expires_at INTEGER
    ) WITHOUT ROWID;
    CREATE TABLE codes (
        hash TEXT PRIMARY KEY,
        client_id TEXT NOT NULL,
        redirect_uri TEXT NOT NULL,
        redirect_uri_was_sent INTEGER NOT NULL,
        code_challenge TEXT NOT NULL,
        resource TEXT NOT NULL,
        grant_id TEXT,
        expires_at INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE grants (
        id TEXT PRIMARY KEY,
        client_id TEXT NOT NULL,
        redirect_uri TEXT NOT NULL,
        resource TEXT NOT NULL,
        refresh_hash TEXT,
        previous_refresh_hash TEXT,
        created_at INTEGER NOT NULL,
        expires_at INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE access_tokens (
        hash TEXT PRIMARY KEY,
        grant_id TEXT NOT NULL,
        expires_at INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE tickets (hash TEXT PRIMARY KEY, expires_at INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TABLE attempts (
        kind TEXT NOT NULL,
        sender TEXT NOT NULL,
        count INTEGER NOT NULL,
        expires_at INTEGER NOT NULL,
        PRIMARY KEY (kind, sender)
    ) WITHOUT ROWID
    """,
    "CREATE TABLE owner (key_fingerprint TEXT NOT NULL)",
    """
    ALTER TABLE grants ADD COLUMN used_at INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE tickets ADD COLUMN notice TEXT NOT NULL DEFAULT ''
    """,
)
_TABLES = ("clients", "codes", "grants", "access_tokens", "tickets", "attempts")
# A grant is named after its code, so the owner can revoke it whether or not that is exchanged yet.
_ID_LENGTH = 32
_SELECT_GRANTS = """
    SELECT grants.id, client_id, name AS client_name, redirect_uri, resource, created_at,
        grants.expires_at, used_at
    FROM grants JOIN clients ON clients.id = client_id WHERE grants.expires_at > ?"""

T = TypeVar("T")


class Sql(Protocol):
    def execute(self, statement: str, *parameters: str | int | None) -> list[dict[str, Any]]: ...

    def transaction(self, work: Callable[[], T]) -> T: ...


@dataclass(frozen=True, slots=True)
class Code:
    """The methods are those that Authlib asks of a code."""

    hash: str
    redirect_uri: str
    redirect_uri_was_sent: int
    code_challenge: str
    resource: str
    grant_id: str | None  # Set once the code is redeemed.
    code_challenge_method = "S256"

    def get_redirect_uri(self) -> str | None:
        return self.redirect_uri if self.redirect_uri_was_sent else None

    def get_scope(self) -> str:
        return SCOPE


@dataclass(frozen=True, slots=True)
class Grant:
    """One approval by the owner. The methods are those that Authlib asks of a token."""

    id: str
    client_id: str
    client_name: str
    redirect_uri: str
    resource: str
    created_at: int
    expires_at: int
    used_at: int = 0
    is_waiting: bool = False  # Its code has yet to be exchanged.

    def check_client(self, client: Client) -> bool:
        return client.id == self.client_id

    def get_scope(self) -> str:
        return SCOPE


class Store:
    def __init__(self, sql: Sql, clock: Callable[[], float]) -> None:
        self._execute = sql.execute
        self.transaction = sql.transaction
        self._clock = clock

    @property
    def now(self) -> int:
        return int(self._clock())

    def purge(self) -> None:
        for table in _TABLES:
            self._execute(f"DELETE FROM {table} WHERE expires_at <= ?", self.now)

    def adopt_owner_key(self, key_hash: str) -> None:
        """Ends what another key approved. A store that knows of no key yet keeps its grants."""
        fingerprint = digest(key_hash)
        known = [row["key_fingerprint"] for row in self._execute("SELECT * FROM owner")]

        def replace() -> None:
            for table in ("owner", "grants", "access_tokens", "codes", "tickets") if known else ():
                self._execute(f"DELETE FROM {table}")
            self._execute("INSERT INTO owner VALUES (?)", fingerprint)

        if known != [fingerprint]:
            self.transaction(replace)

    def client(self, client_id: str) -> Client | None:
        for row in self._execute("SELECT * FROM clients WHERE id = ?", client_id):
            uris = tuple(json.loads(row["redirect_uris"]))
            return Client(client_id, row["name"], uris, row["secret_hash"])
        return None

    def client_age(self, client_id: str) -> int | None:
        rows = self._execute("SELECT saved_at FROM clients WHERE id = ?", client_id)
        return self.now - int(rows[0]["saved_at"]) if rows else None

    def save_client(self, client: Client, sender: str) -> None:
        """Until it is approved, a client may be dropped: the busiest sender's oldest goes first."""
        self._execute(
            """INSERT INTO clients VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
            name = excluded.name, redirect_uris = excluded.redirect_uris,
            saved_at = excluded.saved_at""",
            client.id,
            client.name,
            json.dumps(client.redirect_uris),
            client.secret_hash,
            self.now,
            sender,
            self.now + UNAPPROVED_CLIENT_SECONDS,
        )
        self._execute(
            """DELETE FROM clients WHERE id IN (
                SELECT id FROM clients WHERE expires_at IS NOT NULL
                ORDER BY
                    row_number() OVER (PARTITION BY sender ORDER BY id = ? DESC, saved_at DESC),
                    saved_at DESC
                LIMIT -1 OFFSET ?)""",
            client.id,
            MAX_UNAPPROVED_CLIENTS,
        )

    def approve_client(self, client_id: str) -> str | None:
        """Keeps a client for good. The first time, returns who had sent it."""
        rows = self._execute("SELECT sender FROM clients WHERE id = ?", client_id)
        self._execute("UPDATE clients SET sender = NULL, expires_at = NULL WHERE id = ?", client_id)
        return rows[0]["sender"] if rows else None

    def save_code(
        self, code: str, client: Client, sent_uri: str | None, challenge: str, resource: str
    ) -> None:
        self._execute(
            "INSERT INTO codes VALUES (?, ?, ?, ?, ?, ?, NULL, ?)",
            digest(code),
            client.id,
            sent_uri or client.get_default_redirect_uri(),
            int(bool(sent_uri)),
            challenge,
            resource,
            self.now + CODE_SECONDS,
        )

    def code(self, code: str, client: Client) -> Code | None:
        rows = self._execute(
            """SELECT hash, redirect_uri, redirect_uri_was_sent, code_challenge, resource, grant_id
            FROM codes WHERE hash = ? AND client_id = ? AND expires_at > ?""",
            digest(code),
            client.id,
            self.now,
        )
        return Code(**rows[0]) if rows else None

    def redeem(self, code: Code, client: Client) -> str:
        """Makes the grant that a code stands for, and returns its id."""
        grant_id = code.hash[:_ID_LENGTH]
        self._execute("UPDATE codes SET grant_id = ? WHERE hash = ?", grant_id, code.hash)
        self._execute(
            "INSERT INTO grants VALUES (?, ?, ?, ?, NULL, NULL, ?, ?, 0)",
            grant_id,
            client.id,
            code.redirect_uri,
            code.resource,
            self.now,
            self.now + GRANT_SECONDS,
        )
        return grant_id

    def save_tokens(self, grant_id: str, access: str, refresh: str, traded: str | None) -> None:
        """The `traded` refresh token lasts until its successor is used: the reply may be lost."""
        self._execute(
            "INSERT INTO access_tokens VALUES (?, ?, ?)",
            digest(access),
            grant_id,
            self.now + ACCESS_TOKEN_SECONDS,
        )
        self._execute(
            """UPDATE grants SET refresh_hash = ?, previous_refresh_hash = ?, expires_at = ?
            WHERE id = ?""",
            digest(refresh),
            digest(traded) if traded else None,
            self.now + GRANT_SECONDS,
            grant_id,
        )

    def admit(self, token_hash: str, resource: str) -> tuple[str, str] | None:
        """The ids of the grant and client behind a token, if it is good for the resource now."""
        rows = self._execute(
            """SELECT id, client_id, used_at FROM access_tokens JOIN grants ON id = grant_id
            WHERE hash = ? AND resource = ? AND access_tokens.expires_at > ?""",
            token_hash,
            resource,
            self.now,
        )
        if not rows:
            return None
        if rows[0]["used_at"] <= self.now - _USE_NOTED_EVERY_SECONDS:
            self._execute("UPDATE grants SET used_at = ? WHERE id = ?", self.now, rows[0]["id"])
        return rows[0]["id"], rows[0]["client_id"]

    def is_live(self, grant_id: str) -> bool:
        query = "SELECT id FROM grants WHERE id = ? AND expires_at > ?"
        return bool(self._execute(query, grant_id, self.now))

    def grants(self) -> list[Grant]:
        """All that the owner has approved, the latest first."""
        waiting = self._execute(
            f"""SELECT substr(hash, 1, {_ID_LENGTH}) AS id, client_id, name AS client_name,
                redirect_uri, resource, codes.expires_at - {CODE_SECONDS} AS created_at,
                codes.expires_at
            FROM codes JOIN clients ON clients.id = client_id
            WHERE grant_id IS NULL AND codes.expires_at > ? ORDER BY created_at DESC""",
            self.now,
        )
        connected = self._grants("ORDER BY created_at DESC")
        return [Grant(**row, is_waiting=True) for row in waiting] + connected

    def grant_by_refresh_token(self, token: str) -> Grant | None:
        condition = "AND ? IN (refresh_hash, previous_refresh_hash)"
        return next(iter(self._grants(condition, digest(token))), None)

    def grant_by_access_token(self, token: str) -> Grant | None:
        condition = "AND grants.id = (SELECT grant_id FROM access_tokens WHERE hash = ?)"
        return next(iter(self._grants(condition, digest(token))), None)

    def _grants(self, clause: str, *parameters: str) -> list[Grant]:
        rows = self._execute(f"{_SELECT_GRANTS} {clause}", self.now, *parameters)
        return [Grant(**row) for row in rows]

    def revoke(self, grant_id: str) -> None:
        self._execute("DELETE FROM grants WHERE id = ?", grant_id)
        self._execute("DELETE FROM access_tokens WHERE grant_id = ?", grant_id)

    def withdraw(self, grants: Iterable[Grant]) -> None:
        """The owner's revocation: their clients cannot come back with a code that they hold."""
        for grant in grants:
            self.revoke(grant.id)
            self._execute(
                "DELETE FROM codes WHERE client_id = ? AND grant_id IS NULL", grant.client_id
            )

    def save_ticket(self, ticket: str) -> None:
        expiry = self.now + TICKET_SECONDS
        self._execute("INSERT INTO tickets VALUES (?, ?, '')", digest(ticket), expiry)

    def has_ticket(self, ticket: str) -> bool:
        query = "SELECT hash FROM tickets WHERE hash = ? AND expires_at > ?"
        return bool(self._execute(query, digest(ticket), self.now))

    def end_ticket(self, ticket: str) -> None:
        self._execute("DELETE FROM tickets WHERE hash = ?", digest(ticket))

    def leave_notice(self, ticket: str, notice: str) -> None:
        """For the next page. It is kept here so that no link can put words into ours."""
        self._execute("UPDATE tickets SET notice = ? WHERE hash = ?", notice, digest(ticket))

    def take_notice(self, ticket: str) -> str:
        rows = self._execute("SELECT notice FROM tickets WHERE hash = ?", digest(ticket))
        if notice := "".join(row["notice"] for row in rows):
            self.leave_notice(ticket, "")
        return notice

    def attempts(self, kind: str, sender: str) -> int:
        query = "SELECT count FROM attempts WHERE kind = ? AND sender = ? AND expires_at > ?"
        rows = self._execute(query, kind, sender, self.now)
        return int(rows[0]["count"]) if rows else 0

    def count_attempts(self, kind: str, sender: str, change: int, window_seconds: int) -> None:
        self._execute(
            """INSERT INTO attempts VALUES (?1, ?2, max(?3, 0), ?4)
            ON CONFLICT DO UPDATE SET count = max(count + ?3, 0)""",
            kind,
            sender,
            change,
            self.now + window_seconds,
        )
