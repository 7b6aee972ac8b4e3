"""Saved logins in SQLite, and the list of conversations. It runs in an object of its own.

Each change to a login raises its revision and stamps the entries that it touched, so that sessions
exchange single entries, and two of them never undo each other's updates.
"""

import json
import re
import secrets
from collections.abc import Callable
from typing import Any, TypedDict

from browser_core.session.login_port import (
    MAX_LOGIN_CHARACTERS,
    Changes,
    Entries,
    Login,
    LoginRefused,
    Update,
    site_of_entry,
)
from oauth.store import Sql

MAX_LOGINS = 100
_DRAFT_SECONDS = 15 * 60
_NOTED_EVERY_SECONDS = 10 * 60
_MOST_CONVERSATIONS = 25
_MOST_TOMBSTONES = 2000
_NAME = re.compile(r"\w(?:[\w.@ -]{0,58}[\w.@-])?")

MIGRATIONS = (
    """
    CREATE TABLE logins (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL UNIQUE,
        sites TEXT NOT NULL,
        clients TEXT NOT NULL,
        is_for_all INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        saved_at INTEGER NOT NULL
    );
    CREATE TABLE entries (
        login TEXT NOT NULL,
        key TEXT NOT NULL,
        value TEXT,
        revision INTEGER NOT NULL,
        PRIMARY KEY (login, key)
    ) WITHOUT ROWID;
    CREATE TABLE drafts (id TEXT PRIMARY KEY, content TEXT NOT NULL, expires_at INTEGER NOT NULL);
    CREATE TABLE conversations (
        id TEXT PRIMARY KEY,
        client TEXT NOT NULL,
        used_at INTEGER NOT NULL
    ) WITHOUT ROWID
    """,
)


class OwnedLogin(Login):
    clients: list[str]
    saved_at: int


class KnownConversation(TypedDict):
    id: str
    client: str
    used_at: int


def is_valid_name(name: str) -> bool:
    return _NAME.fullmatch(name) is not None


class Store:
    """Its methods are those of an object's RPC, so they are coroutines that never wait."""

    def __init__(self, sql: Sql, clock: Callable[[], float]) -> None:
        self._execute = sql.execute
        self._transaction = sql.transaction
        self._clock = clock

    def _logins(self, condition: str = "1", *parameters: str) -> list[OwnedLogin]:
        rows = self._execute(f"SELECT * FROM logins WHERE {condition} ORDER BY name", *parameters)
        return [
            OwnedLogin(
                id=row["id"],
                name=row["name"],
                sites=json.loads(row["sites"]),
                is_for_all=bool(row["is_for_all"]),
                clients=json.loads(row["clients"]),
                saved_at=row["saved_at"],
            )
            for row in rows
        ]

    # For sessions

    async def usable_by(self, client: str, conversation: str) -> list[Login]:
        self._note_conversation(conversation, client)
        return [_for_a_client(each) for each in self._logins() if _allows(each, client)]

    async def save(
        self, client: str, name: str, sites: list[str], entries: Entries, replace: bool
    ) -> Login:
        if any(not _allows(each, client) for each in self._logins("name = ?", name)):
            raise LoginRefused("not yours")
        return _for_a_client(await self.add(name, sites, entries, [client], replace))

    async def exchange(
        self, login_id: str, client: str, since: int, changes: Changes
    ) -> Update | None:
        login = next(iter(self._logins("id = ?", login_id)), None)
        if login is None or not _allows(login, client):
            return None
        query = "SELECT key, value FROM entries WHERE login = ? AND revision > ?"
        others = {row["key"]: row["value"] for row in self._execute(query, login_id, since)}
        # A session that saw an entry expire or go must not delete its successor.
        taken = {
            key: value
            for key, value in changes.items()
            if site_of_entry(key) in login["sites"] and (value is not None or key not in others)
        }
        revision = self._transaction(lambda: self._write(login_id, taken))
        return Update(
            revision=revision, changes={k: v for k, v in others.items() if k not in taken}
        )

    def _write(self, login_id: str, changes: Changes) -> int:
        """What does not fit stays as it was, cookies being written first."""
        (row,) = self._execute("SELECT revision FROM logins WHERE id = ?", login_id)
        if not changes:
            return int(row["revision"])
        revision = int(row["revision"]) + 1
        query = "SELECT key, length(key) + length(value) AS size FROM entries WHERE login = ?"
        sizes = {row["key"]: row["size"] or 0 for row in self._execute(query, login_id)}
        room = MAX_LOGIN_CHARACTERS - sum(sizes.values())
        for key, value in sorted(changes.items()):
            growth = (0 if value is None else len(key) + len(value)) - sizes.get(key, 0)
            if growth <= room or key.startswith('["cookie"'):
                room -= growth
                statement = "INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)"
                self._execute(statement, login_id, key, value, revision)
        self._execute("UPDATE logins SET revision = ? WHERE id = ?", revision, login_id)
        self._execute(
            """DELETE FROM entries WHERE login = ?1 AND key IN (SELECT key FROM entries
            WHERE login = ?1 AND value IS NULL ORDER BY revision DESC LIMIT -1 OFFSET ?2)""",
            login_id,
            _MOST_TOMBSTONES,
        )
        return revision

    # For the owner

    async def logins(self) -> list[OwnedLogin]:
        return self._logins()

    async def add(
        self, name: str, sites: list[str], entries: Entries, clients: list[str], replace: bool
    ) -> OwnedLogin:
        """One that it replaces keeps its clients, and signs out the sessions that use it."""
        old = next(iter(self._logins("name = ?", name)), None)
        if not is_valid_name(name):
            raise LoginRefused("bad name")
        if old is not None and not replace:
            raise LoginRefused("exists")
        if old is None and len(self._logins()) >= MAX_LOGINS:
            raise LoginRefused("too many")
        kept: Changes = {
            key: value for key, value in entries.items() if site_of_entry(key) in sites
        }
        if sum(len(key) + len(value or "") for key, value in kept.items()) > MAX_LOGIN_CHARACTERS:
            raise LoginRefused("too large")
        login_id = secrets.token_hex(8)

        def write() -> None:
            if old is not None:
                self._delete(old["id"])
            allowed = json.dumps(old["clients"] if old else clients)
            values = (name, json.dumps(sites), allowed, int(bool(old and old["is_for_all"])))
            statement = "INSERT INTO logins VALUES (?, ?, ?, ?, ?, 0, ?)"
            self._execute(statement, login_id, *values, int(self._clock()))
            self._write(login_id, kept)

        self._transaction(write)
        return self._logins("id = ?", login_id)[0]

    async def allow(self, login_id: str, clients: list[str], is_for_all: bool) -> None:
        statement = "UPDATE logins SET clients = ?, is_for_all = ? WHERE id = ?"
        self._execute(statement, json.dumps(clients), int(is_for_all), login_id)

    async def remove(self, login_id: str) -> None:
        self._transaction(lambda: self._delete(login_id))

    def _delete(self, login_id: str) -> None:
        self._execute("DELETE FROM entries WHERE login = ?", login_id)
        self._execute("DELETE FROM logins WHERE id = ?", login_id)

    # What a file holds, while the owner chooses among its sites

    async def keep_draft(self, content: dict[str, Any]) -> str:
        """There is one at a time."""
        self._execute("DELETE FROM drafts")
        draft_id, expiry = secrets.token_hex(8), int(self._clock()) + _DRAFT_SECONDS
        self._execute("INSERT INTO drafts VALUES (?, ?, ?)", draft_id, json.dumps(content), expiry)
        return draft_id

    async def draft(self, draft_id: str) -> dict[str, Any] | None:
        self._execute("DELETE FROM drafts WHERE expires_at <= ?", int(self._clock()))
        rows = self._execute("SELECT content FROM drafts WHERE id = ?", draft_id)
        return json.loads(rows[0]["content"]) if rows else None

    async def drop_draft(self) -> None:
        self._execute("DELETE FROM drafts")

    # Conversations, which nothing else could list

    def _note_conversation(self, conversation: str, client: str) -> None:
        now = int(self._clock())
        query = "SELECT id FROM conversations WHERE id = ? AND used_at > ?"
        if not self._execute(query, conversation, now - _NOTED_EVERY_SECONDS):
            statement = "INSERT OR REPLACE INTO conversations VALUES (?, ?, ?)"
            self._execute(statement, conversation, client, now)
            self._execute(
                """DELETE FROM conversations WHERE id != ? AND id IN
                (SELECT id FROM conversations ORDER BY used_at DESC LIMIT -1 OFFSET ?)""",
                conversation,
                _MOST_CONVERSATIONS,
            )

    async def conversations(self) -> list[KnownConversation]:
        rows = self._execute("SELECT * FROM conversations ORDER BY used_at DESC")
        return [
            KnownConversation(id=e["id"], client=e["client"], used_at=e["used_at"]) for e in rows
        ]


def _allows(login: OwnedLogin, client: str) -> bool:
    return login["is_for_all"] or client in login["clients"]


def _for_a_client(login: OwnedLogin) -> Login:
    return Login(
        id=login["id"], name=login["name"], sites=login["sites"], is_for_all=login["is_for_all"]
    )
