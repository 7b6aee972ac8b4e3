"""Dedicated workers, each in a VM of its own. https://html.spec.whatwg.org/multipage/workers.html

`importScripts` is synchronous and the network is not. So when a worker's first run asks for a
script that it does not have, that is fetched and the worker starts again, with nothing of the
abandoned run having been seen. A script that it asks for later is waited for.
"""

from __future__ import annotations

from browser_core.dom.exceptions import DOMException
from browser_core.dom.hooks import HookCaller, hook
from browser_core.net import mime
from browser_core.net.buffers import Buffer
from browser_core.net.encoding import buffer_as_utf8
from browser_core.net.messages import Request, Response, get_header
from browser_core.net.policy import quote_url
from browser_core.net.security.container import NO_POLICIES
from browser_core.net.storage import StorageKey
from browser_core.net.url import parse_url
from browser_core.page.loop.requests import WholeBody
from browser_core.page.scripting.scope import GlobalScope

_MAX_IMPORTS = 16


@hook
def _become_worker(window: HookCaller, name: str) -> None: ...


@hook
def _receive_from_owner(window: HookCaller, message: str) -> None: ...


@hook
def _receive_from_worker(window: HookCaller, worker_id: int, kind: str, message: str) -> None: ...


class Worker(GlobalScope):
    def __init__(
        self, owner: GlobalScope, worker_id: int, url: str, name: str, *, is_module: bool
    ) -> None:
        key = StorageKey("null") if url.startswith("data:") else owner.storage_key
        vm = owner.page.vms.add(key.origin, is_worker=True)
        super().__init__(owner.page, vm, url, key, NO_POLICIES)
        self.owner = owner
        self.id = worker_id
        self.name = name
        self._is_module = is_module
        self._sources: dict[str, Buffer | None] = {}
        self._missing: str | None = None
        self.has_started = False
        self._inbox: list[str] = []
        self._outbox: list[str] = []

    def start(self) -> None:
        """https://html.spec.whatwg.org/multipage/workers.html#run-a-worker"""
        request = Request(self.document.url, destination="worker", mode="same-origin")
        request.is_module = self._is_module
        self.owner.fetch(request, WholeBody(self._arrive, (request,)))

    def _arrive(self, request: Request, response: Response | None) -> None:
        if self.discarded:
            return
        content_type = get_header(response.headers, "content-type") if response else None
        if not (response and response.ok) or (
            self._is_module and not mime.is_javascript(content_type)
        ):
            self._fail()
            return
        url = parse_url(response.url)
        self.policies = NO_POLICIES.for_response(url, response.headers, self.owner.policies)
        if self._is_module:
            self.modules.add(buffer_as_utf8(response.buffer), request, response.url)
            self.modules.fetch(request, self._run_module)
        else:
            self._fetched(request.url, response)

    def on_realm_started(self) -> None:
        _become_worker(self, self.name)
        super().on_realm_started()

    def _run_module(self, fetched: bool) -> None:
        if fetched:
            self.modules.run(self.document.url)
            self._open()
        else:
            self._fail()

    def _keep(self, url: str, response: Response | None) -> None:
        usable = response is not None and response.ok
        if response and response.type == "opaque":
            # Or the errors of running it would tell of another origin's data.
            usable &= mime.is_javascript(get_header(response.headers, "content-type"))
        self._sources[url] = buffer_as_utf8(response.buffer) if response and usable else None

    def _fetched(self, url: str, response: Response | None) -> None:
        self._keep(url, response)
        self.run_script(self._sources[self.document.url] or "", self.document.url)
        if self.discarded:
            return
        if (missing := self._missing) is None:
            self._open()
            return
        self._missing, self._outbox = None, []
        self.page.requests.abort_all(self)
        self.vm.dispose_machine()
        self.lose_realm()
        self.load(Request(missing, destination="script"), self._fetched, missing)

    def fetch_import(self, url: str) -> int:
        """Gives the id of the fetch that the script should wait for, or else 0."""
        if not self.has_started or self._sources.get(url) is not None:
            return 0
        self._sources.pop(url, None)
        return self.fetch(Request(url, destination="script"), WholeBody(self._keep, (url,)))

    def import_script(self, url: str) -> None:
        if (source := self._sources.get(url)) is not None:
            if self.has_started and len(self._sources) > _MAX_IMPORTS:
                del self._sources[url]
            self.run_script(source, url, "imported")
            return
        reason = "could not be fetched"
        if url not in self._sources:
            reason = "could not be waited for, in this browser"
            if not self.has_started and len(self._sources) <= _MAX_IMPORTS:
                self._missing = self._missing or url
        raise DOMException("NetworkError", f"The script {quote_url(url)} {reason}.")

    @property
    def will_restart(self) -> bool:
        return self._missing is not None

    def _open(self) -> None:
        self.has_started = True
        self._sources.pop(self.document.url, None)
        for message in self._outbox:
            self.tell_owner("message", message)
        for message in self._inbox:
            self.receive(message)
        self._inbox, self._outbox = [], []

    def _fail(self) -> None:
        self.log("error", f"Failed to load the worker {quote_url(self.document.url)}.")
        self.tell_owner("failure", "")
        self.discard()

    def receive(self, message: str) -> None:
        if self.has_started:
            self.queue_task(_receive_from_owner, self, message)
        else:
            self._inbox.append(message)

    def tell_owner(self, kind: str, message: str) -> None:
        if kind == "message" and not self.has_started:
            self._outbox.append(message)
        elif not self.will_restart:
            self.owner.queue_task(_receive_from_worker, self.owner, self.id, kind, message)

    def log(self, level: str, text: str) -> None:
        if not self.will_restart:
            super().log(level, text)
            if level == "exception":
                self.tell_owner("error", text)

    def discard(self) -> None:
        super().discard()
        self.owner.workers.pop(self.id, None)
        self.page.loop.queue(None, (self.page.vms.drop_idle, ()))
