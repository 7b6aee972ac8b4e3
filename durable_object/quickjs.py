"""The script engine port, on the bridge to QuickJS."""

import asyncio
import json
from collections.abc import Callable, Sequence
from contextvars import copy_context
from typing import Any

from pyodide.ffi import can_run_sync, create_proxy, run_sync, to_js

from browser_core.bindings.ops import to_json
from browser_core.net.buffers import Buffer
from browser_core.page.engine import Embedder, Outcome, ScriptKind, Source
from durable_object import garbage
from durable_object.buffers import HostBuffer

_PIECE_CHARACTERS = 32 * 1024


def _text(source: Source | None) -> Any:
    """Pyodide would build a string that is not ASCII letter by letter, at 20 bytes for each."""
    if isinstance(source, str) and not source.isascii():
        starts = range(0, len(source), _PIECE_CHARACTERS)
        parts = (source[at : at + _PIECE_CHARACTERS] for at in starts)
        source = HostBuffer(part.encode(errors="surrogatepass") for part in parts)
    return source.pieces if isinstance(source, Buffer) else source


class QuickJSMachine:
    def __init__(self, engine: "QuickJS", embedder: Embedder, roots: str | None = None) -> None:
        self._engine = engine
        self._dispatch = embedder.dispatch

        def module_source(realm: int, name: str) -> Any:
            return _text(embedder.module_source(realm, name))

        methods = (embedder.dispatch, embedder.resolve_module, module_source)
        self._proxies = [create_proxy(method) for method in methods]
        self.js: Any = engine.bridge.createMachine(*self._proxies, roots)
        self.memory_bytes: int = self.js.size
        self.stored: tuple[tuple[str, ...], list[str]] | None = None
        """Where its memory was read from, and the digest of each chunk there."""
        # Looking a method up on a JavaScript object costs more than calling it.
        self._allow, self._outcome = self.js.allow, self.js.outcome
        self._call_hook = self.js.callHook
        engine.machines.add(self)

    def allow(self, work: float, memory_bytes: int, now: float, *, may_wait: bool) -> None:
        self._allow(work, memory_bytes, now, may_wait and can_run_sync())

    def outcome(self) -> Outcome:
        outcome = Outcome(*json.loads(self._outcome()))
        self.memory_bytes = outcome.memory_bytes
        return outcome

    def new_realm(self, handle: str) -> int | None:
        realm: int | None = self._finished(self.js.newRealm(handle))
        return realm

    def release_realm(self, realm: int) -> None:
        self.js.releaseRealm(realm)

    def call_hook(self, realm: int, name: str, arguments: Sequence[object]) -> Any:
        if attached := [[i, each] for i, each in enumerate(arguments) if type(each) is bytes]:
            plain = [None if type(each) is bytes else each for each in arguments]
            result = self._call_hook(realm, name, to_json(plain), to_js(attached))
        else:
            result = self._call_hook(realm, name, to_json(arguments))
        result = self._finished(result)
        return None if result is None else json.loads(result)

    def run_script(self, realm: int, source: Source, url: str, kind: ScriptKind) -> None:
        self._finished(self.js.runScript(realm, _text(source), url, kind))

    def define_module(self, realm: int, source: Source, name: str, url: str) -> list[str] | None:
        specifiers = self._finished(self.js.defineModule(realm, _text(source), name, url))
        return None if specifiers is None else list(json.loads(specifiers))

    def suspend_until(self, start: Callable[[], asyncio.Future[Any]]) -> bool:
        suspension = self.js.suspension
        if not suspension.prepare():
            return False
        start().add_done_callback(lambda _: suspension.resume())
        return True

    def _finished(self, result: Any) -> Any:
        """The bridge gives a promise if the script was suspended, or trapped."""
        if not isinstance(result, asyncio.Future):
            return result
        # The script goes on outside this task, and its ops need the task's context.
        context, embedder = copy_context(), self.js.embedder
        proxy = create_proxy(lambda *arguments: context.copy().run(self._dispatch, *arguments))
        embedder.dispatch = proxy
        try:
            return run_sync(result)
        finally:
            embedder.dispatch = self._proxies[0]
            proxy.destroy()

    def fail(self, name: str, message: str) -> None:
        self.js.fail(name, message)

    def stop(self) -> None:
        self.js.stop()

    def dispose(self) -> None:
        self._engine.forget(self)
        self.js.dispose()
        for proxy in self._proxies:
            proxy.destroy()
        self.js = self._allow = self._outcome = self._call_hook = None


class QuickJS:
    def __init__(self, bridge: Any) -> None:
        self.bridge = bridge
        self.machines: set[QuickJSMachine] = set()

    def create_machine(self, embedder: Embedder) -> QuickJSMachine:
        return QuickJSMachine(self, embedder)

    def canonical_locale(self, tag: str) -> str | None:
        return self.bridge.services.intlCanonicalLocale(tag) or None

    def canonical_time_zone(self, name: str) -> str | None:
        return self.bridge.services.intlCanonicalTimeZone(name) or None

    def forget(self, machine: QuickJSMachine) -> None:
        self.machines.discard(machine)
        garbage.note(machine.memory_bytes)
