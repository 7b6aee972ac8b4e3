"""A document that is shown, with its global object. `Window` adds what needs its frame."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable

from browser_core.bindings import dom as dom_bindings
from browser_core.bindings.css import rendering as css_rendering
from browser_core.bindings.dom.documents import ScriptMade
from browser_core.bindings.dom.events import has_handler_attribute
from browser_core.bindings.layout import rendering as layout_rendering
from browser_core.css.cascade import sheets
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.host import Event
from browser_core.dom.nodes import Document, Node
from browser_core.events import FileChooserOpened, PageEvent
from browser_core.html.activation import FileChooser
from browser_core.html.documents import DocumentInfo
from browser_core.html.editing.history import History
from browser_core.html.focus import fix_up_focus, run_autofocus
from browser_core.html.forms.restoration import FormState, restore_form_state
from browser_core.html.images.loading import fetch_lazy_images
from browser_core.html.policed_markup import PolicedMarkup
from browser_core.html.resumable_parser import encode_markup
from browser_core.net.encoding import to_utf8
from browser_core.net.messages import Request, Response, get_header
from browser_core.net.referrers import determine_referrer, policy_of
from browser_core.net.security.container import PolicyContainer
from browser_core.net.storage import StorageKey
from browser_core.net.url import parse_url
from browser_core.page.loading.content import markup_for
from browser_core.page.loading.fragments import Scroller
from browser_core.page.loading.history import Entry
from browser_core.page.loading.loader import Loader, mark_navigation
from browser_core.page.loading.navigation_api import NavigationApi, NavigationType
from browser_core.page.loading.pdf_documents import ShownPdf, as_markup, is_pdf, read_pdf
from browser_core.page.loading.user_activation import UserActivation
from browser_core.page.loading.visit import Visit
from browser_core.page.loop.event_loop import FRAME_HOP
from browser_core.page.loop.requests import SPARE_PATIENCE_MS, SpareBody
from browser_core.page.scripting.context import PageContext
from browser_core.page.scripting.named_access import NamedAccess
from browser_core.page.scripting.scope import GlobalScope
from browser_core.page.scripting.vm import Vm


@hook
def _pop_state(window: HookCaller) -> None: ...


@hook
def _receive_window_message(window: HookCaller, message: str, origin: str, source: str) -> None: ...


@hook
def _leave_window_proxy(window: HookCaller) -> None: ...


@hook
def _run_animation_frames(window: HookCaller) -> None: ...


class DocumentScope(GlobalScope):
    def __init__(
        self, page: PageContext, vm: Vm, url: str, key: StorageKey, policies: PolicyContainer
    ) -> None:
        super().__init__(page, vm, url, key, policies)
        self.activation = UserActivation()
        self.navigation = NavigationApi(self)
        self.scroller = Scroller(self.document)
        self.loader = Loader(self, self.scroller.arrive, self._show_page)
        self.scripts = self.loader.scripts
        self.will_refresh = self.is_hidden = self.is_unloading = False
        self.form_state: FormState = {}
        """What its history entry held, until it has loaded."""
        self.frame_states: dict[str, FormState] = {}
        self._source: Visit | None = None
        """The navigation that is still bringing the document's markup."""
        self._navigation_kind = "navigate"
        self._animation_distance: float | None = None
        sheets.install(self.document)
        if policies.csp:
            self.document.extra(PolicedMarkup)

    @property
    def runs_scripts(self) -> bool:
        is_allowed = self.policies.allows("scripts") and self.page.inspector.allows_scripts
        return is_allowed and super().runs_scripts

    @abstractmethod
    def on_loaded(self) -> None: ...

    def _show_page(self) -> None:
        state, self.form_state = self.form_state, {}
        restore_form_state(self.document, state)
        self.on_loaded()  # Chromium tells a frame's element first.
        if not self.discarded:
            self.dispatch_event(None, Event("pageshow", "PageTransitionEvent"))

    def node_holders(self) -> list[object]:
        return [
            *super().node_holders(),
            self.scripts,
            self.loader,
            self.document.extra(History),
            [self.document.extra(FileChooser).control],
        ]

    def show(self, response: Response, visit: Visit) -> None:
        info, headers = self.document.extra(DocumentInfo), response.headers
        if (client := visit.request.client) and (url := parse_url(response.url)):
            policy = visit.request.referrer_policy or client.referrer_policy
            info.referrer = determine_referrer(client.url, url, policy)
        info.last_modified = get_header(headers, "last-modified")
        self.referrer_policy, self._navigation_kind = policy_of(headers), visit.kind
        if self.handle in self.vm.handles:
            self.start_realm()  # Scripts hold its window already.
        if visit.markup is not None or response.url.startswith("about:"):
            self.loader.parse(encode_markup(visit.markup or ""))
        elif is_pdf(response):
            self.document.extra(ShownPdf).file = response.buffer
            text = read_pdf(self.page.services, response.buffer)
            self.loader.parse(encode_markup(as_markup(text)))
        else:
            self._source = None if visit.has_ended else visit
            self.loader.parse(markup_for(self.document, response), is_complete=visit.has_ended)

    def show_more(self, content: bytes, *, is_complete: bool) -> None:
        if is_complete:
            self._source = None
        self.loader.extend(to_utf8(content, self.document.encoding), is_complete=is_complete)

    def stop_receiving(self) -> None:
        if self._source is not None:
            self._source.cancel()
            self._source.on_end()

    def on_realm_started(self) -> None:
        dom_bindings.install(self.document)
        css_rendering.animator_of(self)
        super().on_realm_started()
        if self._navigation_kind != "navigate":
            mark_navigation(self, "responseEnd", self._navigation_kind)
        self.document.extra(NamedAccess).announce_all()

    def leave_window_proxy(self) -> None:
        """Scripts that hold its frame's window no longer reach this document through that.

        https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-windowproxy-exotic-object
        """
        _leave_window_proxy(self)

    def move_within_document(self, entry: Entry, how: NavigationType, *, scrolls: bool) -> None:
        """https://html.spec.whatwg.org/multipage/browsing-the-web.html#update-document-for-history-step-application"""
        old_url, self.document.url = self.document.url, entry.url
        if scrolls:
            if how == "traverse":
                self.scroller.restore_later(entry)
            self.scroller.arrive()
            # The Navigation API's promises say that a traversal has scrolled too.
            is_awaited = how != "traverse" or (self.navigation.is_used and self.loader.is_done)
            if is_awaited and not self.loader.blocking_sheets:
                self.scroller.update()
        self.navigation.update_entries(how)
        self._start_for_handler(None, "popstate")
        _pop_state(self)
        if old_url.partition("#")[2] != entry.url.partition("#")[2]:
            init = {"oldURL": old_url, "newURL": entry.url}
            self.queue_task(self.dispatch_event, None, Event("hashchange", "HashChangeEvent", init))

    def discard(self) -> None:
        super().discard()
        if self._source is not None:
            self._source.cancel()
        self.document.extra(ScriptMade)  # From now on, only scripts keep it alive.

    def receive_message(self, message: str, origin: str, source: str) -> None:
        self._start_for_handler(None, "message")
        _receive_window_message(self, message, origin, source)

    def request_animation_frame(self) -> None:
        loop = self.page.loop
        distance = loop.distance + FRAME_HOP
        if self._animation_distance is None or distance < self._animation_distance:
            self._animation_distance = distance
        loop.request_frame()

    def update_rendering(self, distance: float) -> None:
        """https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering"""
        loop, document = self.page.loop, self.document
        loop.distance = distance
        css_rendering.advance_animations(self)
        if self._animation_distance is not None:
            # A loop of frames keeps its own distance, or every action would wait for it anew.
            loop.distance, self._animation_distance = self._animation_distance, None
            _run_animation_frames(self)
            loop.run_after_op()
        loop.distance = distance
        if self.discarded or document.ready_state == "loading" or self.loader.blocking_sheets:
            return
        version = document.version
        run_autofocus(document)
        self.scroller.update()
        css_rendering.update(self)
        layout_rendering.update(self)
        fetch_lazy_images(document)
        fix_up_focus(document)
        loop.run_after_op()
        if document.version != version:
            loop.request_frame()

    # DocumentHost

    def emit(self, event: PageEvent) -> None:
        super().emit(event)
        if event == FileChooserOpened() and (control := self.document.extra(FileChooser).control):
            self.page.inspector.on_file_chooser(control)

    def shows(self, document: Document) -> bool:
        return document is self.document and not self.discarded

    def dispatch_event(self, target: Node | None, event: Event) -> bool:
        self._start_for_handler(target, event.type)
        return super().dispatch_event(target, event)

    def _start_for_handler(self, target: Node | None, event_type: str) -> None:
        if (
            self.realm is None
            and self.runs_scripts
            and has_handler_attribute(target, self.document, event_type)
        ):
            self.start_realm()

    def load(
        self,
        request: Request,
        callback: Callable[..., object],
        *arguments: object,
        blocks_scripts: bool = False,
    ) -> None:
        self.loader.load(request, (callback, arguments), blocks_scripts=blocks_scripts)

    def load_spare(
        self, request: Request, callback: Callable[..., object], *arguments: object
    ) -> int:
        listener = SpareBody(callback, arguments)
        if self.document.ready_state != "complete":
            self.loader.delay_load()
            listener.release = self.loader.end_delay
            self.set_timer(SPARE_PATIENCE_MS, listener.stop_holding)
        return self.fetch(request, listener)

    def delay_load_for(self, callback: Callable[..., object], *arguments: object) -> None:
        self.loader.delay_load()
        self.queue_task(callback, *arguments)
        self.queue_task(self.loader.end_delay)
