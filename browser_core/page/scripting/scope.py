"""What windows and workers have in common: a realm, tasks, timers, fetches and modules."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar

from browser_core.bindings.host import FetchListener
from browser_core.dom.exceptions import DOMException
from browser_core.dom.hooks import Hook, HookCaller, hook
from browser_core.dom.host import Event
from browser_core.dom.nodes import Node
from browser_core.events import Activity, PageEvent
from browser_core.html.documents import create_document
from browser_core.net.cookies import CookieJar
from browser_core.net.messages import Client, Request
from browser_core.net.profile import Profile
from browser_core.net.security.container import PolicyContainer
from browser_core.net.storage import StorageArea, StorageKey
from browser_core.page.engine import Machine, ScriptKind, Source
from browser_core.page.loop.requests import SpareBody, WholeBody
from browser_core.page.memory import BYTES_PER_SOURCE_CHARACTER
from browser_core.page.scripting.context import PageContext
from browser_core.page.scripting.modules import ModuleMap
from browser_core.page.scripting.vm import Vm, VmScope
from browser_core.page.scripting.vm_pool import VmPool
from browser_core.storage.bucket import Bucket
from browser_core.storage.claims import Claims

T = TypeVar("T")

_LEGACY_REGEXP = r"RegExp(?:\.(?:\$|last|left|right)|\[.?\$)"


@hook
def _start(window: HookCaller) -> None: ...


@hook
def _install_legacy_reg_exp(window: HookCaller) -> None: ...


@hook
def _dispatch_event(
    window: HookCaller,
    target: Node | None,
    event_type: str,
    interface: str,
    init: dict[str, Any],
    node_init: dict[str, Node],
    trusted: bool,
) -> bool | None: ...


@hook
def _matches_pattern(window: HookCaller, pattern: str, value: str) -> bool | None: ...


class _Doing(NamedTuple):
    scope: GlobalScope
    activity: Activity

    def call_hook(self, name: str, *arguments: object) -> Any:
        return self.scope.call_as(self.activity, name, *arguments)


class GlobalScope(VmScope):
    def __init__(
        self, page: PageContext, vm: Vm, url: str, key: StorageKey, policies: PolicyContainer
    ) -> None:
        self.page = page
        self.serial = page.next_id()
        self.vm = vm
        self.origin = vm.origin
        self.storage_key = key
        self.policies = policies
        self.document = create_document(vm.table, self, url)
        self.modules = ModuleMap(self)
        self.time_origin = self.page.clock.now()
        self.referrer_policy = ""
        self.realm: int | None = None
        self.workers: dict[int, GlobalScope] = {}
        self._has_run_scripts = False
        vm.scopes.append(self)

    @property
    def pool(self) -> VmPool:
        return self.page.vms

    @property
    def claims(self) -> Claims:
        return self.page.claims

    # The realm

    @property
    def runs_scripts(self) -> bool:
        return not self.vm.halted and not self.discarded

    def start_realm(self) -> bool:
        """Whether the scope has a realm, now that it has been given one if it could be."""
        if self.realm is None and (realm := self.vm.add_realm(self)) is not None:
            self.realm = realm
            self.on_realm_started()
            self.page.inspector.on_realm_started(self)
        return self.realm is not None

    def on_realm_started(self) -> None:
        _start(self)

    def take_realm_of(self, old: GlobalScope) -> None:
        """Goes on with the globals of a frame's empty document, which scripts may have set.

        https://html.spec.whatwg.org/multipage/document-lifecycle.html#initialise-the-document-object
        """
        if old.realm is not None and old.vm is self.vm and not old._has_run_scripts:
            self.realm, old.realm = old.realm, None
            self.vm.realms[self.realm] = self
            self.on_realm_started()
            self.page.inspector.on_realm_started(self)

    def realm_id(self) -> int:
        """Once a discarded scope has lost its realm, the VM's first wraps its nodes."""
        if self.discarded and self.realm is None:
            return 0
        if not self.start_realm():
            raise DOMException("RangeError", "There is no memory for another frame's scripts.")
        assert self.realm is not None
        return self.realm

    def lose_realm(self) -> None:
        self.realm = None
        self.modules = ModuleMap(self)
        self.page.loop.forget(self)
        self.claims.release_all(self)

    def call_hook(self, name: str, *arguments: object) -> Any:
        return self.call_as(Activity("callback", self.document.url), name, *arguments)

    def doing(self, activity: Activity) -> HookCaller:
        """Stands for the scope in a hook that is more than a callback, should it be stopped."""
        return _Doing(self, activity)

    def call_as(self, activity: Activity, hook: str, *arguments: object) -> Any:
        if (realm := self.realm) is None:
            return None
        return self.vm.enter(activity, lambda machine: machine.call_hook(realm, hook, arguments))

    def run_script(self, source: Source, url: str, kind: ScriptKind = "classic") -> None:
        self._compile(
            source,
            Activity("script", url),
            lambda vm, realm: vm.run_script(realm, source, url, kind),
        )

    def define_module(self, source: Source, name: str, url: str) -> list[str] | None:
        return self._compile(
            source,
            Activity("module", url),
            lambda vm, realm: vm.define_module(realm, source, name, url),
        )

    def _compile(
        self, source: Source, activity: Activity, action: Callable[[Machine, int], T]
    ) -> T | None:
        if self.vm.halted or not self.start_realm():
            return None
        self._has_run_scripts = True
        self.prepare_for(source)
        realm, wanted = self.realm_id(), BYTES_PER_SOURCE_CHARACTER * len(source)
        return self.vm.enter(activity, lambda machine: action(machine, realm), wanted)

    def resolve_module(self, base: str, specifier: str) -> str:
        return self.modules.name_for(base, specifier)

    def module_source(self, name: str) -> Source:
        return self.modules.source_of(name)

    def node_holders(self) -> list[object]:
        return [self.modules]

    def prepare_for(self, source: Source) -> None:
        """QuickJS lacks `RegExp.$1` and its kin. Keeping them slows every match, so only the
        pages that mention them pay.
        """
        if (
            re.search(_LEGACY_REGEXP, source)
            if isinstance(source, str)
            else source.contains(re.compile(_LEGACY_REGEXP.encode()))
        ):
            _install_legacy_reg_exp(self)

    def discard(self) -> None:
        if self.discarded:
            return
        self.discarded = True
        self.vm.scopes.remove(self)
        self.page.services.budget.memory.note_dropped_document()
        self.page.loop.forget(self)
        self.page.requests.abort_all(self)
        self.claims.release_all(self)
        for worker in list(self.workers.values()):
            worker.discard()

    # DocumentHost

    def dispatch_event(self, target: Node | None, event: Event) -> bool:
        if self.realm is None:
            return True
        nodes = {key: value for key, value in event.init.items() if isinstance(value, Node)}
        plain = {key: value for key, value in event.init.items() if key not in nodes}
        arguments = (target, event.type, event.interface, plain, nodes, event.trusted)
        activity = Activity("listener", self.document.url, event.type)
        return _dispatch_event(self.doing(activity), *arguments) is not False

    def after_op(self, callback: Callable[..., object], *arguments: object) -> None:
        self.page.loop.after_op.append((callback, arguments))

    def queue_task(self, callback: Callable[..., object], *arguments: object) -> None:
        self.page.loop.queue(self, (callback, arguments))

    def load(
        self,
        request: Request,
        callback: Callable[..., object],
        *arguments: object,
        blocks_scripts: bool = False,
    ) -> None:
        self.fetch(request, WholeBody(callback, arguments))

    def load_spare(
        self, request: Request, callback: Callable[..., object], *arguments: object
    ) -> int:
        return self.fetch(request, SpareBody(callback, arguments))

    def emit(self, event: PageEvent) -> None:
        self.page.journal.emit(event)

    def max_nodes(self) -> int:
        return self.page.services.settings.max_nodes

    def profile(self) -> Profile:
        return self.page.profile

    def read_clipboard(self) -> dict[str, str]:
        return next(iter(self.page.services.clipboard.values()), {})

    def write_clipboard(self, items: dict[str, str]) -> None:
        self.page.services.clipboard.clear()
        self.page.services.clipboard[self.origin] = items

    def now(self) -> float:
        return self.page.clock.now()

    def matches_pattern(self, pattern: str, value: str) -> bool | None:
        if not self.start_realm():
            return None
        return _matches_pattern(self.doing(Activity("pattern")), pattern, value)

    # PageHost

    def client(self) -> Client:
        return Client(
            self.document.url,
            self.origin,
            self.page.origin,
            self.referrer_policy,
            self.policies,
            self.storage_key.partition,
        )

    def fetch(self, request: Request, listener: FetchListener) -> int:
        request.client = request.client or self.client()
        return 0 if self.discarded else self.page.requests.start(self, request, listener)

    def abort_fetch(self, fetch_id: int) -> None:
        self.page.requests.abort(fetch_id, self)

    def send_frame(self, fetch_id: int, frame: bytes) -> None:
        self.page.requests.send_frame(fetch_id, self, frame)

    def cookies(self) -> CookieJar:
        return self.page.services.cookies

    def storage(self, kind: Literal["local", "session"]) -> StorageArea | None:
        if self.storage_key.is_opaque:
            return None
        return self.page.services.storage(kind, self.page.id, self.storage_key)

    def bucket(self) -> Bucket:
        if self.storage_key.is_opaque:
            raise DOMException("SecurityError", "A document with an opaque origin has no storage.")
        return self.page.services.bucket(self.storage_key)

    def broadcast(self, hook: Hook, *arguments: object, other_tabs: bool) -> None:
        if not (key := self.storage_key).is_opaque:
            self.page.broadcast(str(key), hook, *arguments, sender=self)
            if other_tabs:
                self.page.services.broadcast(self.page.id, key, hook, *arguments)

    def blob_urls(self) -> dict[str, tuple[str, bytes]]:
        return self.page.requests.blob_urls

    def log(self, level: str, text: str) -> None:
        self.page.journal.log(level, text)
        self.page.inspector.on_log(level, text)

    def request_rendering(self) -> None:
        self.page.loop.request_frame()

    def request_rendering_at(self, time: float, *, is_awaited: bool = False) -> None:
        self.page.loop.request_frame_at(time, is_awaited=is_awaited)

    def tab_extra(self, kind: Callable[[], T]) -> T:
        return self.page.extra(kind)

    def set_timer(
        self,
        delay: float,
        callback: Callable[..., object],
        *arguments: object,
        repeats: bool = False,
    ) -> int:
        delay = max(0, delay) if math.isfinite(delay) and not self.discarded else math.inf
        call = (callback, arguments)
        return self.page.loop.set_timer(self, call, delay, repeats=repeats)

    def clear_timer(self, timer_id: int) -> None:
        self.page.loop.clear_timer(self, timer_id)
