"""A page as its windows and workers see it. `Page` fills in what needs frames."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar

from browser_core.dom.hooks import Hook
from browser_core.dom.strings import shorten
from browser_core.events import DialogKind, DialogShown
from browser_core.net.profile import Profile
from browser_core.page.inspector import Inspector
from browser_core.page.journal import Journal
from browser_core.page.loop.clock import Clock
from browser_core.page.loop.event_loop import STORAGE_HOP, EventLoop
from browser_core.page.loop.requests import Requests
from browser_core.page.scripting.vm_pool import VmPool
from browser_core.page.services import Services
from browser_core.storage.claims import Claims, Queues

T = TypeVar("T")

_LONGEST_DIALOG = 240


class PageContext(ABC):
    def __init__(self, services: Services, tab_id: str) -> None:
        self.services = services
        self.id = tab_id
        self.journal = Journal()
        self.inspector = Inspector()
        self.clock = Clock(services)
        self.loop = EventLoop(self.clock, services.rouse)
        self.requests = Requests(services, self.loop, self.journal, self)
        self.vms = VmPool(self, services, self.loop, self.requests, self.journal)
        self.claims = Claims(self)
        self.dialog_answer: tuple[bool, str | None] | None = None
        self._extras: dict[Any, Any] = {}
        self._last_id = 0

    @property
    @abstractmethod
    def url(self) -> str: ...

    @property
    @abstractmethod
    def origin(self) -> str: ...

    @abstractmethod
    def claims_of(self, tab_id: str) -> Claims | None: ...

    @property
    def profile(self) -> Profile:
        return self.inspector.profile or self.services.profile

    def queues_of_other_tabs(self) -> list[Queues]:
        return self.services.claims_of_others(self.id)

    def queue_storage_task(self, callback: Callable[..., object], *arguments: object) -> None:
        self.loop.queue(None, (callback, arguments), STORAGE_HOP)
        self.loop.wake()

    @abstractmethod
    def on_download_ended(self) -> None: ...

    def next_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def extra(self, kind: Callable[[], T]) -> T:
        """What a higher layer keeps for this tab, made on first use. Checkpoints store it."""
        if kind not in self._extras:
            self._extras[kind] = kind()
        found: T = self._extras[kind]
        return found

    def show_dialog(self, kind: DialogKind, message: str, default: str = "") -> str | None:
        """Only a debugger is waited for. Gives the answer's text, or None if it was dismissed."""
        if self.inspector.is_attached:
            return self.inspector.close_dialog(kind, message, default)
        accepted, text = None, None
        if kind != "alert" and self.dialog_answer is not None:
            (accepted, text), self.dialog_answer = self.dialog_answer, None
        self.journal.emit(DialogShown(kind, shorten(message, _LONGEST_DIALOG), accepted))
        return (default if text is None else text) if accepted else None

    def broadcast(self, key: str, hook: Hook, *arguments: object, sender: object = None) -> None:
        for scope in self.vms.scopes():
            if str(scope.storage_key) == key and scope is not sender and scope.realm is not None:
                scope.queue_task(hook, scope, *arguments)

    def dispose(self) -> None:
        self.requests.dispose()
        self.vms.drop_all()
        self._extras.clear()
        self.loop.clear()
