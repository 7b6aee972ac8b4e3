"""A tab as a target. It is its page's inspector."""

import asyncio
import math
import re
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple
from uuid import uuid4

from browser_core.bindings.host import PageHost
from browser_core.cdp.answers import from_guest
from browser_core.cdp.attachments import BrowserTarget, Json, Target
from browser_core.cdp.contexts import Context, Contexts, begin_inspection, id_of_node
from browser_core.cdp.dialogs import Dialogs
from browser_core.cdp.errors import ProtocolError
from browser_core.cdp.exchange import Exchange
from browser_core.cdp.frames import Frames, Shown
from browser_core.cdp.sockets import SocketWatch
from browser_core.cdp.traffic import Traffic
from browser_core.dom.nodes import Element
from browser_core.events import DialogKind
from browser_core.net.messages import Request
from browser_core.page.inspector import Inspector
from browser_core.page.page import Page
from browser_core.page.scripting.scope import GlobalScope
from browser_core.session.session import Session

_DOES_NOTHING = re.compile(r"\s*+(?://.*+\s*+)*+")
_IDLE_MS = 500
_IDLENESS = {"networkAlmostIdle": 2, "networkIdle": 0}
"""By the most requests that may be under way."""
_LOG_LEVELS = {"error": "error", "warn": "warning", "debug": "verbose"}


class InitScript(NamedTuple):
    source: str
    world: int


@dataclass(slots=True)
class BrowserContext:
    id: str
    session: Session
    browser: BrowserTarget
    await_allowance: Callable[[], Awaitable[None]]


class WorkerTarget(Target):
    def __init__(self, owner: "PageTarget", scope: GlobalScope) -> None:
        super().__init__("worker", f"{owner.id}-W{scope.serial}", owner)
        self.owner = owner
        self.scope = scope

    def details(self) -> Json:
        return self.owner.details() | {"title": "", "url": self.scope.document.url}


class PageTarget(Target, Inspector):
    is_attached = True

    def __init__(self, context: BrowserContext, page: Page, tab: Target | None = None) -> None:
        super().__init__("page", f"{context.id}-{page.id}", tab)
        self.context = context
        self.page = page
        self.contexts = Contexts(page)
        self.frames = Frames(self, page, self.contexts, self._prepare)
        self.traffic = Traffic(self)
        self.dialogs = Dialogs(self, page)
        self.workers: dict[object, WorkerTarget] = {}
        self.init_scripts: dict[str, InitScript] = {}
        self.bindings: dict[str, int | None] = {}
        """The world that each is for, or None for all."""
        self.downloads: dict[str, str] = {}
        """The names of the stored files, by the protocol's ids."""
        self.is_paused = self.intercepts_file_chooser = self.intercepts_drags = False
        self._has_crashed = False
        self.pressed: Element | None = None
        """The element on which the key that is down has acted."""
        self.typed = ""
        openers = (each for each in context.session.awake_pages() if page.id in each.opened_tabs)
        self._opener = next((f"{context.id}-{each.id}" for each in openers), None)
        self._downloading: dict[int, str] = {}
        self._busy_at = dict.fromkeys(_IDLENESS, 0.0)

    def details(self) -> Json:
        about = {
            "title": self.page.title,
            "url": self.page.url,
            "browserContextId": self.context.id,
        }
        return about | ({"openerId": self._opener} if self._opener else {})

    def emulate(self, **changes: Any) -> None:
        self.profile = replace(self.page.profile, **changes)
        with self.page.task():
            self.page.follow_profile()

    def look(self) -> None:
        """Tells the client all that has happened."""
        self.frames.look()
        self._note_crash()
        self.contexts.pass_on_answers()

    def _note_crash(self) -> None:
        """A page that has lost its scripts has lost the client's too, which would wait for ever."""
        vm = self.page.main_frame.window.vm
        if vm.halted and not self._has_crashed:
            for attachment in self.attachments:
                attachment.emit("Inspector.targetCrashed")
        self._has_crashed = vm.halted

    def note_idleness(self) -> float:
        """Gives the milliseconds until it should be called again."""
        now, delay = self.page.services.now(), math.inf
        loaded = [each for each in self.frames.shown.values() if "load" in each.reached]
        for name, most in _IDLENESS.items():
            if self.traffic.in_flight > most or "load" not in self.frames.main.reached:
                self._busy_at[name] = math.inf
                continue
            self._busy_at[name] = min(self._busy_at[name], now)
            for shown in (each for each in loaded if name not in each.reached):
                if (left := self._busy_at[name] + _IDLE_MS - now) > 0:
                    delay = min(delay, left)
                else:
                    self.frames.reach(shown, name)
        return delay

    def close(self) -> None:
        self.frames.close()
        self.contexts.pass_on_answers(is_last_time=True)
        self.page.inspector = Inspector()

    # Scripts

    def _prepare(self, shown: Shown) -> None:
        for script in list(self.init_scripts.values()):
            self.run_init_script(shown, script)

    def run_init_script(self, shown: Shown, script: InitScript) -> None:
        """An empty one starts no VM, so a page costs none until a client's script needs it."""
        context = self.enter_world(shown, script.world)
        if _DOES_NOTHING.fullmatch(script.source):
            return
        if not script.world:
            shown.window.run_script(script.source, "")
            return
        with suppress(ProtocolError):
            self.contexts.ask_now(context, "evaluate", expression=f"{script.source}\n;0")

    def enter_world(self, shown: Shown, world: int) -> Context:
        is_new, context = world not in shown.worlds, self.frames.add_world(shown, world)
        if is_new:
            self.install_bindings(context)
        return context

    def install_bindings(self, context: Context) -> None:
        for name, world in self.bindings.items():
            if world in (None, context.world) and context.scope.realm is not None:
                self.contexts.ask_now(context, "addBinding", name=name)

    # As the page's inspector

    def on_document_created(self) -> None:
        self.frames.look()

    def on_realm_started(self, scope: PageHost) -> None:
        assert isinstance(scope, GlobalScope)
        begin_inspection(scope, Context(scope).id)
        with suppress(ProtocolError):
            for world in shown.worlds if (shown := self.frames.showing(scope)) else (0,):
                self.install_bindings(Context(scope, world))

    def on_guest_event(self, scope: PageHost, event: str, params: str) -> None:
        self.frames.look()
        time = {} if event == "bindingCalled" else {"timestamp": self.page.services.now()}
        with suppress(ProtocolError):
            self.workers.get(scope, self).emit(f"Runtime.{event}", **from_guest(params) | time)

    def on_log(self, level: str, text: str) -> None:
        if level != "exception":  # The guest tells of those, with the object.
            entry = {"source": "other", "level": _LOG_LEVELS.get(level, "info"), "text": text}
            self.emit("Log.entryAdded", entry=entry | {"timestamp": self.page.services.now()})

    def on_file_chooser(self, control: Element) -> None:
        if self.intercepts_file_chooser:
            shown = self.frames.showing(control.document.host) or self.frames.main
            mode = "selectMultiple" if "multiple" in control.attributes else "selectSingle"
            node = id_of_node(control)
            self.emit("Page.fileChooserOpened", frameId=shown.id, mode=mode, backendNodeId=node)

    def on_download_began(self, file_id: int, url: str, name: str) -> None:
        guid = self._downloading[file_id] = str(uuid4())
        about = {"frameId": self.id, "guid": guid, "url": url, "suggestedFilename": name}
        self.context.browser.emit("Browser.downloadWillBegin", **about)

    def on_download_ended(self, file_id: int, name: str | None) -> None:
        if (guid := self._downloading.pop(file_id, None)) is None:
            return
        if file := self.context.session.stored_files.named(name or ""):
            self.downloads[guid] = file.name
        # A client takes "completed" to mean that the file is in the folder that it named.
        is_complete = file and not self.context.browser.expects_files
        size, state = file.size if file else 0, "completed" if is_complete else "canceled"
        self.context.browser.emit(
            "Browser.downloadProgress", guid=guid, totalBytes=size, receivedBytes=size, state=state
        )

    def watching(self, scope: object, request: Request) -> AbstractContextManager[None]:
        if not request.url.startswith("http"):
            return nullcontext()
        if request.mode == "websocket":
            return SocketWatch(self.page, self.traffic, request).watching()
        frames, await_allowance = self.frames, self.context.await_allowance
        shown = frames.navigating_by(request) or frames.showing(scope) or frames.main
        return Exchange(self.page, self.traffic, shown, request, await_allowance).watching()

    def open_dialog(self, kind: DialogKind, message: str, default: str) -> asyncio.Future[Any]:
        return self.dialogs.open(kind, message, default)

    def ask_to_leave(self, on_answer: Callable[[bool], None]) -> None:
        self.dialogs.ask_to_leave(on_answer)

    def close_dialog(self, kind: DialogKind, message: str, default: str) -> str | None:
        return self.dialogs.close(kind, message, default)
