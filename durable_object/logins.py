"""The logins object: one for the deployment, so that all conversations see one copy of each."""

import time
from typing import Any

from workers import DurableObject

from browser_core.session.login_port import Changes, Entries, Login, Update
from durable_object import remote
from durable_object.database import Database
from owner.logins.store import MIGRATIONS, Store


class Logins(DurableObject):  # type: ignore[no-untyped-call]
    def __init__(self, ctx: Any, env: Any) -> None:
        super().__init__(ctx, env)
        database = Database(self.ctx.storage)
        database.migrate(MIGRATIONS)
        self._store = Store(database, time.time)

    async def ask(self, question: str) -> str:
        return await remote.answer(self._store, question)


def store_in(env: Any) -> Store:
    return remote.remote(Store, lambda: env.LOGINS.getByName("logins"))


class LoginsOfConversation:
    """The `LoginStore` of one browser object."""

    def __init__(self, env: Any, conversation: str) -> None:
        self._store = store_in(env)
        self._conversation = conversation

    async def usable_by(self, client: str) -> list[Login]:
        return await self._store.usable_by(client, self._conversation)

    async def save(
        self, client: str, name: str, sites: list[str], entries: Entries, replace: bool
    ) -> Login:
        return await self._store.save(client, name, sites, entries, replace)

    async def exchange(
        self, login_id: str, client: str, since: int, changes: Changes
    ) -> Update | None:
        return await self._store.exchange(login_id, client, since, changes)
