"""Tells what has become of a page's frames since they were last looked at."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from browser_core.cdp.attachments import Attachment, Json, Target
from browser_core.cdp.contexts import Context, Contexts
from browser_core.cdp.errors import ProtocolError
from browser_core.net.addresses import is_trustworthy
from browser_core.net.messages import Request
from browser_core.net.sites import registrable_domain
from browser_core.net.url import parse_url
from browser_core.page.frame import Frame
from browser_core.page.loading.document_scope import DocumentScope
from browser_core.page.loading.history import Entry
from browser_core.page.loading.visit import Visit
from browser_core.page.page import Page

LIFECYCLE = "lifecycle"
"""It is enabled as a domain is."""
ABORTED = "net::ERR_ABORTED"

_PAGE_EVENTS = {"DOMContentLoaded": "Page.domContentEventFired", "load": "Page.loadEventFired"}


@dataclass(slots=True)
class Navigation:
    visit: Visit
    loader_id: str
    has_committed: asyncio.Future[bool]
    error: str = ABORTED
    on_end: Callable[[bool], None] = lambda has_committed: None


@dataclass(slots=True)
class Shown:
    """A frame, as the client knows it."""

    id: str
    frame: Frame
    window: DocumentScope
    loader_id: str
    entry: Entry
    url: str
    fired: list[str]
    """The loader's own list, which it replaces when the document is opened again."""
    reached: list[str] = field(default_factory=list)
    worlds: set[int] = field(default_factory=lambda: {0})
    navigation: Navigation | None = None


class Frames:
    def __init__(
        self, target: Target, page: Page, contexts: Contexts, prepare: Callable[[Shown], None]
    ) -> None:
        """`prepare` is called for each new document, once the client has been told of it."""
        self._target = target
        self._page = page
        self._contexts = contexts
        self._prepare = prepare
        self._loaders = 0
        self.shown: dict[Frame, Shown] = {}
        for frame in page.main_frame.tree():
            shown = self._add(frame)
            shown.reached = [*_PAGE_EVENTS] if frame.is_initial else [*shown.fired]

    @property
    def main(self) -> Shown:
        return self.shown[self._page.main_frame]

    def by_id(self, frame_id: str | None) -> Shown:
        wanted = frame_id or self._target.id
        if found := next((each for each in self.shown.values() if each.id == wanted), None):
            return found
        raise ProtocolError("Frame with the given id was not found.")

    def showing(self, scope: object) -> Shown | None:
        return next((each for each in self.shown.values() if each.window is scope), None)

    def navigating_by(self, request: Request) -> Shown | None:
        under_way = ((each, each.navigation) for each in self.shown.values() if each.navigation)
        return next((each for each, known in under_way if known.visit.request is request), None)

    def _new_loader_id(self) -> str:
        self._loaders += 1
        return f"{self._target.id}-L{self._loaders}"

    def _add(self, frame: Frame) -> Shown:
        frame_id = f"{self._target.id}-F{frame.id}" if frame.parent else self._target.id
        window = frame.window
        state = frame.history.current, window.document.url, window.loader.fired
        self.shown[frame] = Shown(frame_id, frame, window, self._new_loader_id(), *state)
        return self.shown[frame]

    def look(self) -> None:
        for frame in [each for each in reversed(self.shown) if each.removed]:
            self._end_navigation(shown := self.shown.pop(frame), has_committed=False)
            self._destroy_contexts(shown)
            self._target.emit("Page.frameDetached", frameId=shown.id, reason="remove")
        for frame in list(self._page.main_frame.tree()):
            if frame.removed:
                continue
            shown = self.shown.get(frame) or self._attach(frame)
            if shown.window is not frame.window:
                self._commit(shown)
            self._follow_history(shown)
            self._follow_loading(shown)
            self._follow_visit(shown)

    def _attach(self, frame: Frame) -> Shown:
        assert frame.parent is not None
        shown, parent = self._add(frame), self.shown[frame.parent]
        self._target.emit("Page.frameAttached", frameId=shown.id, parentFrameId=parent.id)
        if frame.visit is None:
            self._announce(shown)
            for name in _PAGE_EVENTS if frame.is_initial else ():
                self.reach(shown, name)
        else:
            self.add_world(shown, 0, is_new=True)
        return shown

    def _commit(self, shown: Shown) -> None:
        frame, navigation = shown.frame, shown.navigation
        self._destroy_contexts(shown)
        shown.loader_id = navigation.loader_id if navigation else self._new_loader_id()
        shown.window, shown.entry, shown.worlds = frame.window, frame.history.current, {0}
        shown.url, shown.fired = frame.window.document.url, frame.window.loader.fired
        self._restart_lifecycle(shown)
        self._announce(shown)
        self._end_navigation(shown, has_committed=True)

    def _announce(self, shown: Shown) -> None:
        self._target.emit("Page.frameNavigated", frame=self.describe(shown), type="Navigation")
        self.add_world(shown, 0, is_new=True)
        self._prepare(shown)

    def _follow_history(self, shown: Shown) -> None:
        entry, url = shown.frame.history.current, shown.window.document.url
        if entry is not shown.entry or url != shown.url:
            is_fragment = url != shown.url and url.partition("#")[0] == shown.url.partition("#")[0]
            shown.entry, shown.url = entry, url
            kind = "fragment" if is_fragment else "historyApi"
            self._target.emit(
                "Page.navigatedWithinDocument", frameId=shown.id, url=url, navigationType=kind
            )

    def _follow_loading(self, shown: Shown) -> None:
        if (fired := shown.window.loader.fired) is not shown.fired:
            shown.fired = fired
            if shown.reached:
                self._restart_lifecycle(shown)
        for name in fired:
            self.reach(shown, name)

    def _follow_visit(self, shown: Shown) -> None:
        visit, emit = shown.frame.visit, self._target.emit
        if shown.navigation and shown.navigation.visit is not visit:
            self._end_navigation(shown, has_committed=False)
            emit("Page.frameStoppedLoading", frameId=shown.id)
        if visit and not shown.navigation:
            outcome = asyncio.get_running_loop().create_future()
            shown.navigation = Navigation(visit, self._new_loader_id(), outcome)
            if visit.request.client and visit.fetch_id:
                how = {"reason": "other", "disposition": "currentTab"}
                emit(
                    "Page.frameRequestedNavigation", frameId=shown.id, url=visit.request.url, **how
                )
            emit("Page.frameStartedLoading", frameId=shown.id)

    def _end_navigation(self, shown: Shown, *, has_committed: bool) -> None:
        if navigation := shown.navigation:
            shown.navigation = None
            navigation.on_end(has_committed)
            navigation.has_committed.set_result(has_committed)

    def close(self) -> None:
        for shown in self.shown.values():
            self._end_navigation(shown, has_committed=False)

    # https://chromedevtools.github.io/devtools-protocol/tot/Page/#event-lifecycleEvent

    def _restart_lifecycle(self, shown: Shown) -> None:
        shown.reached = []
        for attachment in self._target.listeners(LIFECYCLE):
            self.tell_lifecycle(attachment, shown, "init")

    def reach(self, shown: Shown, name: str) -> None:
        if name in shown.reached:
            return
        shown.reached.append(name)
        if name in _PAGE_EVENTS and shown is self.main:
            self._target.emit(_PAGE_EVENTS[name], timestamp=self._page.services.now() / 1000)
        for attachment in self._target.listeners(LIFECYCLE):
            self.tell_lifecycle(attachment, shown, name)
        if name == "load":
            self._target.emit("Page.frameStoppedLoading", frameId=shown.id)

    def tell_lifecycle(self, attachment: Attachment, shown: Shown, name: str) -> None:
        ids, now = {"frameId": shown.id, "loaderId": shown.loader_id}, self._page.services.now()
        attachment.emit("Page.lifecycleEvent", name=name, timestamp=now / 1000, **ids)

    # Execution contexts

    def add_world(self, shown: Shown, world: int, *, is_new: bool = False) -> Context:
        if is_new or world not in shown.worlds:
            shown.worlds.add(world)
            self._target.emit(
                "Runtime.executionContextCreated", context=self.describe_context(shown, world)
            )
        return Context(shown.window, world)

    def _destroy_contexts(self, shown: Shown) -> None:
        for context in (Context(shown.window, world) for world in shown.worlds):
            self._target.emit(
                "Runtime.executionContextDestroyed",
                executionContextId=context.id,
                executionContextUniqueId=str(context.id),
            )

    def describe_context(self, shown: Shown, world: int) -> Json:
        context, kind = Context(shown.window, world), "isolated" if world else "default"
        return {
            "id": context.id,
            "uniqueId": str(context.id),
            "origin": shown.window.origin,
            "name": self._contexts.world_names[world],
            "auxData": {"isDefault": not world, "type": kind, "frameId": shown.id},
        }

    def describe(self, shown: Shown) -> Json:
        frame, (address, mark, fragment) = shown.frame, shown.url.partition("#")
        url = parse_url(address)
        is_secure = url is not None and is_trustworthy(url)
        # A popup that has yet to load has no address, and clients wait for its first.
        is_pending = frame.is_initial and frame.visit is not None
        element_id = frame.container.attributes.get("id", "") if frame.container else ""
        described: Json = {
            "id": shown.id,
            "loaderId": shown.loader_id,
            "name": frame.name or element_id,
            "url": "" if is_pending else address,
            "domainAndRegistry": registrable_domain(url.host) if url and url.is_http else "",
            "securityOrigin": shown.window.origin,
            "mimeType": shown.window.document.content_type,
            "secureContextType": "Secure" if is_secure else "InsecureScheme",
            "crossOriginIsolatedContextType": "NotIsolated",
            "gatedAPIFeatures": [],
        }
        parent = {"parentId": self.shown[frame.parent].id} if frame.parent else {}
        return described | parent | ({"urlFragment": mark + fragment} if mark else {})
