"""Tabs that share cookies and storage."""

from __future__ import annotations

import asyncio
import math
import re
from collections.abc import Callable, Collection, Iterator, Sequence, Set
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from typing import Literal, Protocol

from browser_core.dom.hooks import HOOKS, Hook, guest_name
from browser_core.errors import LabelRefused, LimitExceeded, NoSuchTab, NoTabSelected
from browser_core.events import PageEvent, TabClosedByPage
from browser_core.limits import Limit
from browser_core.net.allowance import Allowance
from browser_core.net.cache import HttpCache
from browser_core.net.fetcher import Fetcher
from browser_core.net.origins import Origins, OriginSettings
from browser_core.net.policy import NetworkPolicy
from browser_core.net.profile import Profile
from browser_core.net.sites import site_of
from browser_core.net.storage import StorageArea, StorageKey
from browser_core.page.budget import Budget
from browser_core.page.op_table import OPS
from browser_core.page.page import Page
from browser_core.page.services import FileSink
from browser_core.session.broadcasts import Broadcasts
from browser_core.session.files import Files
from browser_core.session.login_entries import site_of_url
from browser_core.session.logins import Logins
from browser_core.session.ports import Key, Ports
from browser_core.session.records import SessionRecord, Written
from browser_core.session.sightings import Sightings, View
from browser_core.session.storage import SiteData
from browser_core.session.tab import Tab
from browser_core.session.viewings import Viewings
from browser_core.settings import Settings
from browser_core.storage.bucket import Bucket
from browser_core.storage.claims import Queues

_HOUR_MS = 3_600_000
_MAX_ROUNDS = 4
"""How often tabs may answer each other's messages within one action."""


class Witness(Protocol):
    """A front end that tells what the selected page did while no call was watching."""

    def before_running(self, page: Page) -> None: ...
    def before_sleep(self, page: Page) -> None: ...


class SessionOwner(Protocol):
    """The conversation."""

    settings: Settings
    ports: Ports
    budget: Budget
    allowance: Allowance
    witness: Witness | None

    def count_tabs(self) -> int: ...
    def make_room(self, for_scripts: int = ...) -> None: ...
    def rouse(self) -> None: ...
    def adopt(self, transfer: asyncio.Task[None]) -> None: ...


class Session:
    """It is also the `Services` of its pages."""

    def __init__(self, conversation: SessionOwner, key: str) -> None:
        self.conversation = conversation
        self.key = key
        self.ports = ports = conversation.ports
        self.settings = settings = conversation.settings
        self.engine = ports.engine
        self.rasteriser = ports.rasteriser
        self.typesetter = ports.typesetter
        self.pdf_reader = ports.pdf_reader
        self.ops: Sequence[Callable[..., object]] = [op.run for op in OPS]
        self.budget = conversation.budget
        self.allowance = conversation.allowance
        self._written = Written(ports.store, Key(key, "", "session"))
        self._record = SessionRecord.from_json(self._written.read() or {})
        self._data = SiteData(ports, key, settings, self._write_record)
        self._broadcasts = Broadcasts(ports.store, key)
        self.cookies = self._data.cookies
        self.stored_files = Files(ports.store, key, ports.now)
        self.files: FileSink = self.stored_files
        self.cache = HttpCache(lambda: ports.now() / 1000)
        self.policy = NetworkPolicy(settings)
        self.policy.allowed_domains = self._record.allowed_domains
        self.fetcher = Fetcher(
            ports.transport,
            self.policy,
            self.cookies,
            self.cache,
            settings,
            self.allowance,
            self._clear_storage,
            ports.new_buffer,
        )
        self.fetcher.profile = Profile(**self._record.profile)
        self.fetcher.origins = Origins.from_json(self._record.origins, settings.browser_secrets)
        self.logins = Logins(ports.logins, self._data, self._record, self.save, self._drop_pages)
        self.fetcher.before_clearing = self.logins.on_site_data_cleared
        self.viewings = Viewings(self._record, ports.now)
        self.typed_by_owner = self._record.typed_by_owner
        self.tabs = [self._make_tab(tab_id) for tab_id in self._record.tabs]
        self.selected = self._tab(self._record.selected)
        self.in_use: set[Tab] = set()
        """The tabs that the current call has touched, which must stay in memory."""
        self.sightings = Sightings(ports.store, key)
        self._attended: set[Tab] = set()
        """Those that a call is running, or that are winding down."""
        self._unsaved: set[Tab] = set()
        self._last_ref = max([self._record.refs_issued, *(tab.refs_issued for tab in self.tabs)])
        self._closed: list[str] = []
        self._opened: list[Tab] = []

    def allow_domains(self, domains: list[str]) -> None:
        self.policy.allowed_domains = domains
        self._record.allowed_domains = domains

    @property
    def profile(self) -> Profile:
        return self.fetcher.profile

    @property
    def clipboard(self) -> dict[str, dict[str, str]]:
        return self._record.clipboard

    def use_profile(self, profile: Profile) -> None:
        self.fetcher.profile, self._record.profile = profile, profile.to_json()

    def configure_origin(self, origin: str, settings: OriginSettings) -> None:
        self.fetcher.origins.set(origin, settings)
        self._record.origins = self.fetcher.origins.to_json()

    # Tabs

    def _make_tab(self, tab_id: str, label: str | None = None) -> Tab:
        return Tab(self, self.ports, Key(self.key, tab_id, "tab"), label)

    def _tab(self, tab_id: str | None) -> Tab | None:
        return next((tab for tab in self.tabs if tab.id == tab_id), None)

    def find_tab(self, name: str) -> Tab:
        if tab := self._tab(name) or next((tab for tab in self.tabs if tab.label == name), None):
            return tab
        raise NoSuchTab(name, [tab.id for tab in self.tabs])

    def new_tab(self, label: str | None = None) -> Tab:
        if label is not None and re.fullmatch(r"t\d+", label):
            raise LabelRefused(label, is_taken=False)
        if label is not None and any(tab.label == label for tab in self.tabs):
            raise LabelRefused(label, is_taken=True)
        self.selected = self._add_tab(label)
        return self.selected

    def _add_tab(self, label: str | None) -> Tab:
        if self.conversation.count_tabs() >= self.settings.max_tabs:
            raise LimitExceeded(Limit.TABS, self.settings.max_tabs)
        self._record.last_tab += 1
        self.tabs.append(tab := self._make_tab(f"t{self._record.last_tab}", label))
        tab.start_blank()
        self._use(tab)
        return tab

    def select(self, tab: Tab) -> None:
        self.selected = tab

    @property
    def view(self) -> View | None:
        return View(self.selected.id, self.selected.view) if self.selected else None

    async def close_tab(self, tab: Tab) -> None:
        """Its page may first save its work."""
        self._attended.add(tab)
        if (page := self._wake(tab)) is not None:
            with suppress(LimitExceeded):
                await page.close()
        if tab in self.tabs:
            self._remove(tab)

    async def close_tabs(self) -> None:
        for tab in self.tabs:
            self.viewings.require_free(tab.id)
        for tab in list(self.tabs):
            await self.close_tab(tab)

    def close_as_scripts_asked(self, *, but: Set[Tab] = frozenset()) -> None:
        for tab in self._unsaved - but:
            if (page := tab.page) is None or not page.wants_to_close:
                continue
            is_news = tab not in self._attended and not page.main_frame.is_initial
            with suppress(LimitExceeded), page.task():
                page.unload()
            page.requests.send()
            self._remove(tab)
            if self.selected and self.selected.page and is_news:
                self.selected.page.journal.emit(TabClosedByPage(tab.id))

    def _remove(self, tab: Tab) -> None:
        self._record.refs_issued = max(self._record.refs_issued, tab.refs_issued)
        if tab.page is not None:
            tab.page.part_from_companions()
        tab.drop()
        self._unsaved.discard(tab)
        self.tabs.remove(tab)
        self.in_use.discard(tab)
        self._data.forget_tab(tab.id)
        self._broadcasts.take(tab.id)
        self._closed.append(tab.id)
        for page in self.awake_pages():
            page.claims.review_waiting()
        if self.selected is tab:
            self.selected = self.tabs[-1] if self.tabs else None

    def _drop_pages(self, sites: Collection[str]) -> None:
        for tab in self.tabs:
            if site_of_url(tab.url) in sites:
                tab.lose_page()

    def take_opened(self) -> list[Tab]:
        opened, self._opened = self._opened, []
        return [
            tab for tab in opened if tab in self.tabs and not (tab.page and tab.page.wants_to_close)
        ]

    async def page(self, *, replacing: bool = False) -> Page:
        """The selected tab's page, awake.

        If the caller is `replacing` its document, a lost one is not reloaded, and nothing is waited
        for.
        """
        if (tab := self.selected) is None:
            raise NoTabSelected
        self.viewings.require_free(tab.id)
        return await self.page_of(tab, replacing=replacing)

    async def page_of(self, tab: Tab, *, replacing: bool = False) -> Page:
        is_first = tab not in self._attended
        self._attended.add(tab)
        if (page := self._wake(tab)) is None:
            page = tab.start_blank()
            if not replacing:
                await tab.recover(page)
        elif is_first and replacing:
            page.runner.catch_up()
        elif is_first:
            if page.loop.has_due_work():
                self._call_witness(tab)
            await page.resume()
            tab.note_view(attended=False)
            page.remind_of_stopped_scripts()
        return page

    def _use(self, tab: Tab) -> bool:
        """Whether this is the call's first use of the tab."""
        is_first = tab not in self.in_use
        self.in_use.add(tab)
        self._unsaved.add(tab)
        tab.used_at = self.now()
        return is_first

    def _wake(self, tab: Tab) -> Page | None:
        if unused := [each for each in tab.with_companions() if self._use(each)]:
            self.conversation.make_room()
        page = tab.wake()
        for each in tab.with_companions():
            if (self._use(each) or each in unused) and each.page:
                each.page.begin_call()
            self._deliver_broadcasts(each)
        return page

    def _deliver_broadcasts(self, tab: Tab) -> None:
        page = tab.page
        for each in self._broadcasts.take(tab.id):
            if page is not None:
                page.broadcast(each.origin, HOOKS[each.hook], *each.arguments)

    # Between calls

    def background_tabs(self) -> list[Tab]:
        """Not the companions of a tab that is attended, which runs them too."""
        awake = (tab for tab in self.tabs if tab.page)
        return [tab for tab in awake if self._attended.isdisjoint(tab.with_companions())]

    def background_delay(self, tab: Tab) -> float:
        if tab.page is None:
            return math.inf
        return 0 if self._broadcasts.has_any_for(tab.id) else tab.page.runner.background_delay()

    def run_in_background(self, tab: Tab) -> None:
        assert tab.page is not None
        with self._unattended(tab):
            self._deliver_broadcasts(tab)
            self._call_witness(tab)
            tab.page.runner.run_in_background()

    async def prepare_for_sleep(self, tab: Tab) -> None:
        page = tab.wake() if tab.slept_early else tab.page
        tab.slept_early = False
        if page is None or page.is_hidden:
            return
        self._attended.add(tab)
        try:
            with self._unattended(tab), suppress(LimitExceeded):
                if page.loop.tasks or page.runner.has_last_timers():
                    self._call_witness(tab)
                await page.hide()
        finally:
            self._attended.discard(tab)

    @contextmanager
    def _unattended(self, tab: Tab) -> Iterator[None]:
        """Holds the tab in memory while it runs, and then stores what it did."""
        tabs = tab.with_companions()
        in_use, self.in_use = self.in_use, self.in_use.union(tabs)
        self._unsaved.update(tabs)
        try:
            yield
        finally:
            self.in_use = in_use
            if tab.page and self.budget.ran_out_of_memory:
                tab.page.vms.shed_memory()
            for each in set(tabs) - in_use:
                each.note_view(attended=False)
            self.close_as_scripts_asked(but=self._attended - {tab})
            if not in_use:
                self.save()

    def _call_witness(self, tab: Tab) -> None:
        if self.conversation.witness and tab.page and tab is self.selected:
            self.conversation.witness.before_running(tab.page)

    def sleep(self) -> None:
        self.save()
        if self.conversation.witness and self.selected and self.selected.page:
            self.conversation.witness.before_sleep(self.selected.page)
        for tab in self.tabs:
            tab.sleep()

    # Storing

    def settle_views(self) -> None:
        """Takes note of where the call has led."""
        self.close_as_scripts_asked()
        for tab in self.in_use:
            tab.note_view(attended=True)

    def end_call(self) -> None:
        self.settle_views()
        self._record.used_at = math.ceil(self.now() / _HOUR_MS) * _HOUR_MS
        try:
            self.save()
        finally:
            for tab in self.in_use:
                if tab.page and tab.is_lost and tab.page.main_frame.visit is None:
                    tab.drop()  # The next call tries again, or says why not.
                elif tab.page:
                    tab.page.runner.go_to_background()
            self.in_use, self._attended, self._opened = set(), set(), []

    def save(self) -> None:
        record = self._record
        record.tabs = [tab.id for tab in self.tabs]
        record.selected = self.selected.id if self.selected else None
        if replace(record, used_at=0) == SessionRecord():
            return
        try:
            self.ports.store.transaction(self._write)
        except Exception:
            self._written.forget()
            self._broadcasts.written.forget()
            self.sightings.written.forget()
            for tab in self.tabs:
                tab.written.forget()
            raise
        self._data.mark_written()
        self._closed, self._unsaved = [], set(self.in_use)

    def _write_record(self) -> None:
        self._written.write(asdict(self._record))

    def _write(self) -> None:
        self._write_record()
        self._broadcasts.write()
        self._data.write()
        self.sightings.write()
        for tab in self._unsaved:
            tab.save()
        for tab_id in self._closed:
            self.ports.store.delete(self.key, tab_id)

    # Services

    def now(self) -> float:
        return self.ports.now()

    def storage(self, kind: Literal["local", "session"], tab: str, key: StorageKey) -> StorageArea:
        return self._data.area(tab if kind == "session" else "", key)

    def _clear_storage(self, key: StorageKey) -> None:
        self._data.clear(key, [tab.id for tab in self.tabs])
        for page in self.awake_pages():
            page.claims.ask_all(str(key), "connections")

    def bucket(self, key: StorageKey) -> Bucket:
        return self._data.bucket(key)

    def claims_of_others(self, tab_id: str) -> list[Queues]:
        return [tab.claims() for tab in self.tabs if tab.id != tab_id]

    def awake_pages(self) -> list[Page]:
        return [tab.page for tab in self.tabs if tab.page]

    def broadcast(self, sender: str, key: StorageKey, hook: Hook, *arguments: object) -> None:
        others = (tab for tab in self.tabs if tab.id != sender)
        readers = [tab.id for tab in others if site_of(tab.url) == key.top_site]
        self._broadcasts.add(readers, str(key), guest_name(hook), list(arguments))
        self.rouse()

    def rouse(self) -> None:
        self.conversation.rouse()

    def adopt(self, transfer: asyncio.Task[None]) -> None:
        self.conversation.adopt(transfer)

    def announce(self, event: PageEvent) -> None:
        if self.selected is not None and (page := self._wake(self.selected)) is not None:
            page.journal.emit(event)

    def next_ref(self) -> int:
        self._last_ref += 1
        return self._last_ref

    def find_page(self, tab_id: str) -> Page | None:
        tab = self._tab(tab_id)
        self.rouse()  # It may be about to get a message.
        return self._wake(tab) if tab else None

    def url_of_tab(self, tab_id: str) -> str | None:
        return tab.url if (tab := self._tab(tab_id)) else None

    def open_page(self) -> Page:
        self._opened.append(tab := self._add_tab(None))
        assert tab.page is not None
        return tab.page

    async def load_opened_pages(self, opener: Page) -> None:
        pages = [opener]
        for _ in range(_MAX_ROUNDS):
            tab_ids = {tab_id for page in pages for tab_id in page.tabs_to_run()}
            tab_ids |= {tab.id for tab in self.in_use if self._broadcasts.has_any_for(tab.id)}
            for page in pages:
                page.opened_tabs.clear()
            pages = [found for tab_id in sorted(tab_ids) if (found := self.find_page(tab_id))]
            for page in pages:
                await self._settle(page)

    async def _settle(self, page: Page) -> None:
        borrowed = {tab for tab in self.tabs if tab.page is page} - self._attended
        self._attended |= borrowed
        try:
            await page.runner.settle()
        finally:
            self._attended -= borrowed
            self.rouse()

    def make_room(self, for_scripts: int) -> None:
        self.conversation.make_room(for_scripts)
