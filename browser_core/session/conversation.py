"""All that one conversation has open: its sessions, and what they share."""

from __future__ import annotations

import asyncio
import json
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from browser_core.net.allowance import Allowance
from browser_core.net.cache import HttpCache
from browser_core.net.cookies import CookieJar
from browser_core.net.fetcher import Fetcher
from browser_core.page.budget import Budget
from browser_core.page.checkpoint import vms_of
from browser_core.page.memory import SMALLEST_VM, Memory, weigh
from browser_core.page.page import Page
from browser_core.session.background import Background
from browser_core.session.files import Files, StoredFile
from browser_core.session.ports import Key, Ports
from browser_core.session.records import encode_json, read_json
from browser_core.session.session import Session, Witness
from browser_core.session.tab import Tab
from browser_core.settings import Settings

_SHARE_BEFORE_SLEEP = 1 / 20
_DAY_MS = 86_400_000
_TEXTS = Key("", "", "texts")
_MAX_TEXTS = 8
_MAX_TEXT_CHARACTERS = 2_000_000


class Links(NamedTuple):
    """The starts of the URLs that lead a person to it. A token completes each."""

    file: str = ""
    live_view: str = ""


class Conversation:
    """Its host makes one call at a time."""

    def __init__(self, settings: Settings, ports: Ports, witness: Witness | None = None) -> None:
        self.settings = settings
        self.witness = witness
        self.ports = ports
        self.links = Links()
        """The host sets them for each call."""
        self.memory = Memory(settings, ports.heap, ports.isolate)
        self.budget = Budget(settings, self.memory)
        self.allowance = Allowance(settings.max_subrequests)
        self._sessions: dict[str, Session] = {}
        self._background = Background(self.budget, self._sessions.values)
        self.on_rouse = self._background.rouse
        self._adopted: set[asyncio.Task[None]] = set()
        """Writes that have outlived their pages."""
        self._texts: dict[str, str] | None = None
        self._texts_changed = False

    @asynccontextmanager
    async def use(
        self,
        namespace: str,
        name: str,
        allowed_domains: list[str] | None,
        client: str | None = None,
    ) -> AsyncIterator[Session]:
        """One call. What it changed is stored when it ends, however it ends.

        Without a `client`, the session is given no saved login.
        """
        self.allowance.refill()
        self.budget.begin_call()
        self._background.renew()
        session = self._session(json.dumps([namespace, name]))
        if allowed_domains is not None:
            session.allow_domains(allowed_domains)
        try:
            if client is not None:
                await session.logins.begin_call(client)
            yield session
        except (TimeoutError, asyncio.CancelledError):
            for tab in session.in_use:
                if tab.page is not None:
                    tab.page.interrupt()
            raise
        finally:
            if self._sessions.get(session.key) is session:
                session.end_call()
                await session.logins.write_back()
                if not session.tabs and not self._adopted:
                    self._sessions.pop(session.key, None)
            for page in self._awake_pages() if self.budget.ran_out_of_memory else ():
                page.vms.shed_memory()
            self._check_room_for_rasteriser()
            self._background.renew()

    def _session(self, key: str) -> Session:
        if key not in self._sessions:
            self._sessions[key] = Session(self, key)
        return self._sessions[key]

    def open_unstored(self, name: str) -> Session:
        """For a front end that runs the pages itself, and deletes the session when it is done."""
        return self._session(json.dumps(["", name]))

    def all_sessions(self) -> list[Session]:
        """Those that are not in memory are only read."""
        keys = {*self._sessions, *self.ports.store.sessions()}
        return [self._sessions.get(key) or Session(self, key) for key in sorted(keys)]

    def count_tabs(self) -> int:
        unloaded = (key for key in self.ports.store.sessions() if key not in self._sessions)
        stored = (read_json(self.ports.store, Key(key, "", "session")) for key in unloaded)
        loaded = sum(len(session.tabs) for session in self._sessions.values())
        return loaded + sum(len(record["tabs"]) for record in stored)

    def anonymous_fetcher(self, session: Session) -> Fetcher:
        """It has no cookies, and shares no cached response with the session."""
        jar, cache = CookieJar(session.cache.now), HttpCache(session.cache.now, capacity=0)
        transport = self.ports.transport
        fetcher = Fetcher(transport, session.policy, jar, cache, self.settings, self.allowance)
        fetcher.profile, fetcher.origins = session.profile, session.fetcher.origins
        return fetcher

    def linked_file(self, token: str) -> tuple[StoredFile, str, Iterator[bytes]] | None:
        """The file, the grant on which the link depends, and its content."""
        for key in self.ports.store.sessions():
            files = Files(self.ports.store, key, self.ports.now)
            if found := files.linked_by(token):
                return *found, files.parts_of(found[0])
        return None

    def rouse(self) -> None:
        self.on_rouse()

    def adopt(self, transfer: asyncio.Task[None]) -> None:
        self._adopted.add(transfer)
        transfer.add_done_callback(self._adopted.discard)

    # Deleting

    async def close(self, namespace: str, name: str | None) -> None:
        """Deletes one session, or with None all those of the namespace."""
        for key in {*self._sessions, *self.ports.store.sessions()}:
            own_namespace, own_name = json.loads(key)
            if own_namespace == namespace and name in (None, own_name):
                await self._session(key).close_tabs()
                self.delete(key)

    def delete(self, key: str) -> None:
        if session := self._sessions.pop(key, None):
            for tab in session.tabs:
                tab.drop()
        self.ports.store.delete(key)
        self.ports.store.delete(*_TEXTS)
        self._texts, self._texts_changed = {}, False

    def expiry_of(self, used_at: float) -> float:
        return used_at + self.settings.retention_days * _DAY_MS

    def delete_expired(self) -> float | None:
        """Deletes the sessions unused for RETENTION_DAYS. Gives the time at which the next is."""
        expiries = []
        for key in self.ports.store.sessions():
            used_at = read_json(self.ports.store, Key(key, "", "session"))["used_at"]
            if (expiry := self.expiry_of(used_at)) <= self.ports.now():
                self.delete(key)
            else:
                expiries.append(expiry)
        return min(expiries, default=None)

    # Memory

    def awake_tabs(self) -> list[Tab]:
        return [tab for session in self._sessions.values() for tab in session.tabs if tab.page]

    def _awake_pages(self) -> list[Page]:
        return [page for session in self._sessions.values() for page in session.awake_pages()]

    def _node_count(self) -> int:
        return sum(len(vm.table.nodes) for vm in vms_of(self._awake_pages()))

    def weight(self) -> int:
        """What its pages, caches and cursors hold, besides their VMs."""
        held = sum(session.cache.size for session in self._sessions.values())
        held += sum(map(len, (self._texts or {}).values()))
        return weigh(len(self._awake_pages()), self._node_count(), held)

    def has_room_for_a_call(self) -> bool:
        """It needs less if its pages are in memory already."""
        held = sum(vm.memory_bytes for vm in vms_of(self._awake_pages()))
        return self.memory.has_room(held=held)

    def make_room(self, for_scripts: int = SMALLEST_VM) -> None:
        """Puts background tabs to sleep, the least recently used first."""
        self._check_room_for_rasteriser()
        if self.memory.is_crowded(for_scripts):
            in_use = {tab for session in self._sessions.values() for tab in session.in_use}
            for tab in sorted(set(self.awake_tabs()) - in_use, key=_need_to_stay):
                if _is_writing(tab) and self.memory.untaken_bytes() >= 0:
                    break
                tab.sleep()
                if not self.memory.is_crowded(for_scripts):
                    break
            for session in self._sessions.values():
                if not session.in_use and not session.awake_pages():
                    session.cache.clear()

    def _check_room_for_rasteriser(self) -> None:
        """What it keeps is the first to go, so it costs no page anything."""
        rasteriser = self.ports.rasteriser
        if (
            rasteriser.kept_bytes
            and self.memory.untaken_bytes() < rasteriser.kept_bytes + SMALLEST_VM
        ):
            rasteriser.drop_kept()

    # Sleep

    def is_writing(self) -> bool:
        return bool(self._adopted) or any(map(_is_writing, self.awake_tabs()))

    def is_listening(self) -> bool:
        return any(page.requests.is_listening() for page in self._awake_pages())

    def is_ready_to_sleep(self) -> bool:
        return not (self._unprepared() or self.is_writing() or self.has_postponed_writes())

    def has_postponed_writes(self) -> bool:
        return any(page.requests.has_postponed_writes() for page in self._awake_pages())

    def renew_allowance(self) -> None:
        """The host has had a new request, which may make subrequests of its own."""
        self.allowance.refill()
        for session in self._sessions.values():
            for tab in session.background_tabs():
                if tab.page and tab.page.requests.has_postponed_writes():
                    with self.budget.aside(0):
                        session.run_in_background(tab)

    def _unprepared(self) -> list[tuple[Session, Tab]]:
        """The awake ones first, which then make room for the others."""
        tabs = [(session, tab) for session in self._sessions.values() for tab in session.tabs]
        awake = [(session, tab) for session, tab in tabs if tab.page and not tab.page.is_hidden]
        return awake + [(session, tab) for session, tab in tabs if tab.slept_early and not tab.page]

    async def prepare_for_sleep(self) -> None:
        """Hides every page, which may then save its work."""
        for session, tab in self._unprepared():
            self.budget.begin_call(_SHARE_BEFORE_SLEEP)
            if tab.page is None:
                self.make_room()
            if tab in session.tabs:
                await session.prepare_for_sleep(tab)
        for session in list(self._sessions.values()):
            await session.logins.write_back()

    def sleep(self) -> None:
        """Checkpoints every tab and leaves nothing in memory."""
        for session in self._sessions.values():
            session.sleep()
        if self._texts_changed:
            self.ports.store.put(_TEXTS, encode_json(self._texts))
        self.drop()

    def drop(self) -> None:
        self._background.stop()
        for tab in self.awake_tabs():
            tab.drop()
        self._sessions.clear()
        self._texts, self._texts_changed = None, False

    def status(self) -> dict[str, object]:
        python, scripts = self.ports.heap.reserved_bytes(), self.ports.isolate.script_bytes()
        return {
            "wasmMemoryBytes": {
                "browser": python + scripts + self.ports.rasteriser.kept_bytes,
                "python": python,
                "scripts": scripts,
                "lastPicture": self.ports.rasteriser.last_size,
            },
            "awakeTabs": len(self.awake_tabs()),
            "nodes": self._node_count(),
            "storage": {"rowsWritten": self.ports.store.rows_written},
        }

    # The frozen copies that cursors read

    def _loaded_texts(self) -> dict[str, str]:
        if self._texts is None:
            self._texts = read_json(self.ports.store, _TEXTS) or {}
        return self._texts

    def get_text(self, key: str) -> str | None:
        return self._loaded_texts().get(key)

    def put_text(self, key: str, text: str) -> None:
        texts = self._loaded_texts()
        texts.pop(key, None)
        texts[key], self._texts_changed = text, True
        while len(texts) > _MAX_TEXTS or (
            len(texts) > 1 and sum(map(len, texts.values())) > _MAX_TEXT_CHARACTERS
        ):
            del texts[next(iter(texts))]


def _is_writing(tab: Tab) -> bool:
    return tab.page is not None and tab.page.requests.is_writing()


def _need_to_stay(tab: Tab) -> tuple[bool, float]:
    return _is_writing(tab), tab.used_at
