"""The saved logins that one session uses, kept in step with the owner's store of them."""

import asyncio
from collections.abc import Callable, Collection
from dataclasses import dataclass
from hashlib import blake2s

from browser_core.errors import BrowserError
from browser_core.session.login_entries import (
    clear_sites,
    origins_too_large,
    read_entries,
    write_entries,
)
from browser_core.session.login_port import Changes, Entries, Login, LoginStore
from browser_core.session.records import Attachment, SessionRecord
from browser_core.session.storage import SiteData


class SessionNotYours(BrowserError):
    """It is signed in with a login that the calling client may not use."""


@dataclass(eq=False)
class NoSuchLogin(BrowserError):
    name: str
    usable: list[str]


@dataclass(eq=False)
class NothingToSave(BrowserError):
    sites: list[str]


class Logins:
    def __init__(
        self,
        store: LoginStore,
        data: SiteData,
        record: SessionRecord,
        save_session: Callable[[], None],
        drop_pages: Callable[[Collection[str]], None],
    ) -> None:
        self._store = store
        self._data = data
        self._record = record
        self._save_session = save_session
        self._drop_pages = drop_pages
        self._lock = asyncio.Lock()
        self._usable: dict[str, list[Login]] = {}
        """By client, as last heard."""
        self._mentioned: set[str] = set()
        self._compared = (-1, -1)
        """The counts of writes to the site data, when it was last compared with the logins."""
        self.ended: list[str] = []
        """The names of those that the owner has taken away, until a caller has been told."""

    def is_in_use(self, login: Login) -> bool:
        return any(each.id == login["id"] for each in self._record.logins)

    async def usable_by(self, client: str) -> list[Login]:
        """Also takes up those that are for all, unless the session has a login of its own there."""
        usable = self._usable[client] = await self._store.usable_by(client)
        for login in usable:
            is_due = login["is_for_all"] and login["id"] not in self._record.declined_logins
            if is_due and not self.is_in_use(login) and not self.entries_for(login["sites"]):
                await self._attach(login, client)
        return usable

    def entries_for(self, sites: list[str]) -> Entries:
        self._save_session()
        return read_entries(self._data, sites)

    def take_unused_for(self, client: str, site: str | None) -> list[str]:
        """The names of those that would sign it in there. Each is given once."""
        if any(site in each.sites for each in self._record.logins):
            return []
        found = {each["name"] for each in self._usable.get(client, ()) if site in each["sites"]}
        found, self._mentioned = found - self._mentioned, found | self._mentioned
        return sorted(found)

    async def begin_call(self, client: str) -> None:
        await self._synchronise(only_if_changed=False)
        foreign = [each for each in self._record.logins if each.client != client]
        if foreign or client not in self._usable:
            usable = {each["id"] for each in await self.usable_by(client)}
            if any(each.id not in usable for each in foreign):
                raise SessionNotYours

    async def write_back(self) -> None:
        await self._synchronise(only_if_changed=True)

    async def use(self, client: str, name: str) -> Login:
        usable = await self.usable_by(client)
        login = next((each for each in usable if each["name"] == name), None)
        if login is None or not (self.is_in_use(login) or await self._attach(login, client)):
            raise NoSuchLogin(name, [each["name"] for each in usable if each is not login])
        return login

    async def save(
        self, client: str, name: str, sites: list[str], *, replace: bool
    ) -> tuple[Login, list[str]]:
        """The session then uses it. Also gives the origins whose databases were too large."""
        if not (entries := self.entries_for(sites)):
            raise NothingToSave(sites)
        login = await self._store.save(client, name, sites, entries, replace)
        self._detach(sites)
        attachment = Attachment(login["id"], name, sites, client, 1, _digests(entries))
        self._record.logins.append(attachment)
        return login, origins_too_large(self._data, sites, entries)

    def on_site_data_cleared(self, site: str) -> None:
        """That ends the session's part in a login, and must not empty the login itself."""
        self._record.declined_logins += [each.id for each in self._detach([site])]

    async def _attach(self, login: Login, client: str) -> bool:
        async with self._lock:
            if (update := await self._store.exchange(login["id"], client, 0, {})) is None:
                return False
            for replaced in self._detach(login["sites"]):
                self._sign_out(replaced.sites)
            self._sign_out(login["sites"])
            attachment = Attachment(login["id"], login["name"], login["sites"], client)
            self._record.logins.append(attachment)
            self._apply(attachment, update["revision"], update["changes"])
            return True

    def _detach(self, sites: list[str]) -> list[Attachment]:
        record = self._record
        detached = [each for each in record.logins if not set(sites).isdisjoint(each.sites)]
        record.logins = [each for each in record.logins if each not in detached]
        return detached

    def _sign_out(self, sites: list[str]) -> None:
        """An open page would go on with what it holds in memory."""
        self._drop_pages(sites)
        self._save_session()
        clear_sites(self._data, sites, self._record.tabs)

    async def _synchronise(self, *, only_if_changed: bool) -> None:
        if not self._record.logins:
            return
        async with self._lock:
            self._save_session()
            writes = self._data.writes, self._data.database_writes
            for attachment in list(self._record.logins):
                own = self._own_changes(attachment) if writes != self._compared else {}
                if own or not only_if_changed:
                    await self._exchange(attachment, own)
            self._compared = writes
            self._save_session()

    def _own_changes(self, attachment: Attachment) -> Changes:
        with_databases = self._data.database_writes != self._compared[1]
        entries = read_entries(self._data, attachment.sites, databases=with_databases)
        known = attachment.digests
        # Databases that have outgrown a login stay in it as they were.
        gone = [key for key in known if key not in entries and not key.startswith('["databases"')]
        changed = {key: value for key, value in entries.items() if known.get(key) != _digest(value)}
        return {**dict.fromkeys(gone), **changed}

    async def _exchange(self, attachment: Attachment, own: Changes) -> None:
        writes = self._data.writes
        update = await self._store.exchange(
            attachment.id, attachment.client, attachment.revision, own
        )
        if attachment not in self._record.logins:
            return
        if update is None:
            self._record.logins.remove(attachment)
            self._sign_out(attachment.sites)
            self.ended.append(attachment.name)
            return
        _note(attachment, own)
        self._save_session()
        # What a page has changed while we were away is newer still.
        newer = self._own_changes(attachment) if self._data.writes != writes else {}
        others = {key: value for key, value in update["changes"].items() if key not in newer}
        self._apply(attachment, update["revision"], others)

    def _apply(self, attachment: Attachment, revision: int, changes: Changes) -> None:
        write_entries(self._data, changes)
        attachment.revision = revision
        if changes:
            # Only what could be written counts as known, or the rest would seem to be deleted.
            self._save_session()
            now = read_entries(self._data, attachment.sites)
            _note(attachment, {key: now.get(key) for key in changes})


def _note(attachment: Attachment, changes: Changes) -> None:
    for key, value in changes.items():
        if value is None:
            attachment.digests.pop(key, None)
        else:
            attachment.digests[key] = _digest(value)


def _digest(value: str) -> str:
    return blake2s(value.encode(), digest_size=8).hexdigest()


def _digests(entries: Entries) -> dict[str, str]:
    return {key: _digest(value) for key, value in entries.items()}
