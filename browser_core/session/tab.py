"""A tab, which outlives its page's time in memory."""

from __future__ import annotations

import json
import traceback
from dataclasses import asdict, dataclass
from typing import Protocol

from browser_core.errors import LimitExceeded, NavigationError
from browser_core.events import NavigatedUnattended, PageReloaded, ReloadBarred, ReloadFailed
from browser_core.page import checkpoint
from browser_core.page.page import Page, TabServices
from browser_core.session.ports import Key, Ports
from browser_core.session.records import TabRecord, Written, encode_json, read_json
from browser_core.storage.claims import Queues, queues_from

_REFS_RESERVED = 1000


@dataclass(slots=True)
class _Noted:
    """The main frame, when `Tab.note_view` last looked."""

    commits: int = 0
    url: str = "about:blank"
    was_touched: bool = False


class TabOwner(TabServices, Protocol):
    """The session."""

    def find_tab(self, name: str) -> Tab: ...


class Tab:
    def __init__(
        self, services: TabOwner, ports: Ports, key: Key, label: str | None = None
    ) -> None:
        self.id = key.tab
        self.page: Page | None = None
        """None while it sleeps."""
        self.used_at = 0.0
        self.slept_early = False
        """Whether it had to give up its memory before it could save its work."""
        self._services = services
        self._ports = ports
        self._session = key.session
        self._checkpoint_key = key._replace(kind="checkpoint")
        self._claims_key = self._checkpoint_key._replace(name="claims")
        self._stored_claims: Queues | None = None
        self.written = Written(ports.store, key)
        stored = self.written.read()
        self._record = TabRecord.from_json(stored) if stored else TabRecord(label)

    @property
    def label(self) -> str | None:
        return self._record.label

    @property
    def url(self) -> str:
        return self._record.history.current.url

    @property
    def title(self) -> str:
        return self._record.title if self.page is None or self.is_lost else self.page.title

    @property
    def view(self) -> int:
        return self._record.view

    @property
    def refs_issued(self) -> int:
        return self._record.refs_issued if self.page is None else self.page.last_ref

    def note_view(self, *, attended: bool) -> None:
        """A call may lead anywhere. Left alone, a page may change its URL, or reload while nothing
        has been entered in it, and still be the page that was seen.
        """
        if (page := self.page) is None:
            return
        noted, frame = page.extra(_Noted), page.main_frame
        is_replaced, has_moved = noted.commits != frame.commits, noted.url != page.url
        if attended:
            self._record.view += is_replaced or has_moved
        elif is_replaced:
            self._record.view += has_moved or noted.was_touched
            page.journal.emit(NavigatedUnattended(page.url))
        noted.commits, noted.url = frame.commits, page.url
        noted.was_touched = frame.window.activation.is_sticky

    def save(self, *, for_sleep: bool = False) -> None:
        record = self._record
        if (page := self.page) is not None and not self.is_lost:
            record.title, record.reloading = page.title[:1000], False
        if page is not None:
            if for_sleep:
                record.refs_issued = page.last_ref
            elif page.last_ref > record.refs_issued:
                record.refs_issued = (page.last_ref // _REFS_RESERVED + 1) * _REFS_RESERVED
        self.written.write(asdict(record))

    def start_blank(self) -> Page:
        page = self.page = Page(self._services, self.id)
        page.main_frame.history = self._record.history
        page.main_frame.is_initial = not self._has_page()
        page.last_ref = self._record.refs_issued
        return page

    def _has_page(self) -> bool:
        return self._record.history.current.document != 0

    @property
    def is_lost(self) -> bool:
        """Whether a blank page stands in for one that has yet to be loaded again."""
        page = self.page
        return page is not None and self._has_page() and not page.main_frame.has_shown_a_document

    def with_companions(self) -> list[Tab]:
        """It and the tabs that share a VM with it, in the order in which they were opened."""
        pages = self.page.companions() if self.page else ()
        tabs = [self, *(self._services.find_tab(page.id) for page in pages)]
        return sorted(tabs, key=lambda tab: int(tab.id[1:]))

    def sleep(self) -> None:
        """Checkpoints the page with its companions, and drops them. If that fails, each tab
        reloads at its next use.
        """
        pages = {tab: tab.page for tab in self.with_companions() if tab.page}
        if not pages:
            return
        for tab, page in pages.items():
            is_touched = page.main_frame.window.activation.is_sticky and page.vms.memory_bytes() > 0
            tab.slept_early = not page.is_hidden and (is_touched or page.runner.has_last_timers())
            page.requests.suspend()
        try:
            self._ports.store.transaction(lambda: next(iter(pages))._write_checkpoint(pages))
        except Exception:
            traceback.print_exc()
            for tab in pages:
                tab.written.forget()
        for tab in pages:
            tab.drop()

    def drop(self) -> None:
        if self.page is not None:
            self.page.dispose()
            self.page = None

    def lose_page(self) -> None:
        """It is loaded again at its next use."""
        self.drop()
        self._ports.store.delete(*self._checkpoint_key)

    def _write_checkpoint(self, pages: dict[Tab, Page]) -> None:
        """The first of the tabs holds it, and each of the others the name of that tab."""
        store, build = self._ports.store, self._ports.build
        for tab in pages:
            tab.save(for_sleep=True)
        if any(page.vms.filled_memory for page in pages.values()):
            return
        state = checkpoint.dump(list(pages.values()))
        machines = [vm.machine for vm in checkpoint.vms_of(pages.values()) if vm.machine]
        header = json.dumps([build, store.put_machines(self._session, self.id, machines)]).encode()
        store.put(self._checkpoint_key, header + b"\n" + state)
        for tab, page in pages.items():
            if tab is not self:
                store.put_machines(self._session, tab.id, [])
                store.put(tab._checkpoint_key, json.dumps([build, self.id]).encode())
            if records := page.claims.records():
                store.put(tab._claims_key, encode_json([build, records]))

    def claims(self) -> Queues:
        """Its locks and connections, which hold while it sleeps."""
        if self.page is not None:
            return self.page.claims.queues
        if self._stored_claims is None:
            build, records = read_json(self._ports.store, self._claims_key) or ("", [])
            self._stored_claims = queues_from(records if build == self._ports.build else [])
        return self._stored_claims

    def wake(self) -> Page | None:
        """The page, from its checkpoint if need be. None if it has to be loaded again."""
        if self.page is None and (data := self._ports.store.get(self._checkpoint_key)):
            # From here the page moves on, and going back to the checkpoint could repeat a POST.
            self._delete_checkpoint()
            try:
                self._read_checkpoint(data)
            except Exception:
                traceback.print_exc()
                for tab in self.with_companions():
                    tab.drop()
        return self.page

    def _delete_checkpoint(self) -> None:
        self._ports.store.delete(*self._checkpoint_key[:3])
        self._stored_claims = None

    def _read_checkpoint(self, data: bytes) -> None:
        header, _, state = data.partition(b"\n")
        build, place = json.loads(header)
        if build != self._ports.build:
            return
        if isinstance(place, str):
            self._services.find_tab(place).wake()
            return
        pages = checkpoint.load(state, self._services)
        for tab, page in [(self._services.find_tab(page.id), page) for page in pages]:
            tab.page, tab._record.history = page, page.main_frame.history
            if tab is not self:
                tab._delete_checkpoint()
        running = [vm for vm in checkpoint.vms_of(pages) if vm.realms]
        for vm, receipt in zip(running, place, strict=True):
            vm.machine = self._ports.store.get_machine(self._session, self.id, receipt, vm)

    async def recover(self, page: Page) -> None:
        """Loads the page of a tab that has lost it."""
        if not self._has_page():
            return
        self._record.view += 1
        if self._record.reloading:
            page.journal.emit(ReloadBarred(self.url))
            return
        self._record.reloading = True
        self.written.write(asdict(self._record))
        try:
            await page.reload()
        except NavigationError as error:
            page.journal.emit(ReloadFailed(error.failure))
        except LimitExceeded as error:
            page.journal.emit(ReloadFailed(error.limit))
        finally:
            if self.is_lost:
                self._record.reloading = False
            if not self.is_lost or page.main_frame.visit is not None:
                page.journal.emit(PageReloaded())
            self.note_view(attended=True)
