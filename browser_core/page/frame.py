"""A place that shows one document after another: a tab's own, or an iframe's.

https://html.spec.whatwg.org/multipage/document-sequences.html#navigable
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from secrets import token_hex
from typing import Self, cast

from browser_core.dom.events import fire_event
from browser_core.dom.host import Navigation
from browser_core.dom.nodes import Element
from browser_core.events import (
    FramingRefused,
    LimitReached,
    NavigationFailed,
    PostNotRepeated,
    UnloadRefused,
    Unreachable,
)
from browser_core.html.content_policy import allows
from browser_core.html.documents import DocumentInfo, base_url
from browser_core.html.forms.restoration import form_state
from browser_core.html.parser import parse_document
from browser_core.layout.scrolling import scroll_position
from browser_core.limits import Limit
from browser_core.net.enforcement.opener import OpenerPolicy
from browser_core.net.messages import Request, Response, get_header
from browser_core.net.policy import quote_url
from browser_core.net.security.container import NO_POLICIES, PolicyContainer
from browser_core.net.security.csp import Violation
from browser_core.net.url import parse_url, percent_decode
from browser_core.page.loading.document_scope import DocumentScope
from browser_core.page.loading.history import Entry, History
from browser_core.page.loading.navigation_api import Departure, Verdict
from browser_core.page.loading.refresh import parse_refresh
from browser_core.page.loading.unloading import may_unload, must_ask_to_unload, unload
from browser_core.page.loading.visit import Visit
from browser_core.page.scripting.context import PageContext
from browser_core.page.scripting.scope import GlobalScope
from browser_core.page.scripting.vm import Vm
from browser_core.page.services import Services
from browser_core.storage.claims import Claims

_MAX_FRAMES = 64
_MAX_FRAME_DEPTH = 8
_LONGEST_REFRESH_AWAITED_S = 1


class FrameHost(PageContext):
    """A page as its frames see it."""

    main_frame: Frame

    def __init__(self, services: Services, tab_id: str) -> None:
        super().__init__(services, tab_id)
        self.status: int | None = None
        self.relatives: dict[str, str] = {}
        """The tab that opened it and those that it opened, each with the origin that did so."""
        self.group = ""
        """Its browsing context group: tabs of different groups cannot reach each other."""
        self.opener_policy = OpenerPolicy()
        self.popup_policies = NO_POLICIES
        """What the sandbox of the document that opened it imposes on all its documents."""
        self.named_tabs: dict[str, str] = {}
        self.opened_tabs: set[str] = set()
        """Those that this action has opened, navigated or sent a message to."""
        self.is_script_closable = False
        self.wants_to_close = False
        self.failure: NavigationFailed | None = None
        """Why the main frame's last navigation left its document in place."""

    def claims_of(self, tab_id: str) -> Claims | None:
        self.opened_tabs.add(tab_id)
        return tab.claims if (tab := self.find_tab(tab_id)) else None

    def adopt_opener_policy(self, policy: OpenerPolicy, *, is_popup: bool) -> None:
        if self.opener_policy.parts_from(policy, is_popup=is_popup):
            self.main_frame.opener, self.main_frame.name = None, ""
            self.group, self.relatives = token_hex(8), {}
        self.opener_policy = policy

    def vm_for(self, origin: str) -> Vm:
        """Windows of one origin that can reach each other are in one VM."""
        vm = self.vms.find(origin) or self._vm_of_relative(origin)
        return self.vms.add(origin) if vm is None or self._has_outgrown(vm) else self.vms.join(vm)

    def _vm_of_relative(self, origin: str) -> Vm | None:
        for tab_id, opening_origin in self.relatives.items() if origin != "null" else ():
            # A tab is woken only if it is likely to show that origin.
            is_likely = origin == opening_origin or self.origin_of_tab(tab_id) in (origin, "null")
            tab = self.find_tab(tab_id) if is_likely else None
            if tab and tab.group == self.group and (vm := tab.vms.find(origin)) and not vm.halted:
                return vm
        return None

    def _has_outgrown(self, vm: Vm) -> bool:
        """A VM never shrinks, so a popup left open would keep its opener in a full one for ever."""
        is_arriving = not self.vms.scopes()
        is_large = vm.memory_bytes > self.services.settings.max_script_memory_bytes * 3 / 4
        return is_arriving and is_large and self.main_frame.opener is None

    def companions(self) -> list[Self]:
        """The pages that share a VM with it. They run, sleep and wake together."""
        return [cast(Self, pool.page) for pool in self.vms.companions()]

    @abstractmethod
    def origin_of_tab(self, tab_id: str) -> str | None: ...

    @abstractmethod
    def create_window(
        self, frame: Frame, vm: Vm, url: str, policies: PolicyContainer
    ) -> DocumentScope: ...

    @abstractmethod
    def count_navigation(self, frame: Frame) -> bool:
        """False once the frame has navigated too often in this call."""

    @abstractmethod
    def find_tab(self, tab_id: str) -> FrameHost | None: ...

    @abstractmethod
    def open_tab(self) -> FrameHost: ...


class Frame:
    def __init__(
        self, page: FrameHost, frame_id: int, parent: Frame | None, container: Element | None
    ) -> None:
        self.page = page
        self.id = frame_id
        self.handle = f"{page.id}/{frame_id}"
        self.opener: str | None = None
        """The handle of the frame that opened it."""
        self.parent = parent
        self.container = container
        self.name = "" if container is None else container.attributes.get("name", "")
        self.children: list[Frame] = []
        self.history = History()
        self.visit: Visit | None = None
        """The navigation that has yet to replace the document."""
        self.is_initial = True
        """Whether it still shows the empty document that it started with."""
        self.removed = False
        self.commits = 0
        self._shown_document = -1
        self._insisted_on: Visit | None = None
        self._delayed: DocumentScope | None = None
        self.window: DocumentScope = self._create_empty_window(parent.window if parent else None)

    def _create_empty_window(self, creator: GlobalScope | None) -> DocumentScope:
        """https://html.spec.whatwg.org/multipage/document-sequences.html#creating-a-new-browsing-context"""
        inherited = creator.policies if creator else NO_POLICIES
        policies = self.imposed_policies().for_response(None, [], inherited)
        window = self._create_window("about:blank", creator, policies)
        window.document.extra(DocumentInfo).referrer = creator.document.url if creator else ""
        parse_document(window.document, "")
        return window

    def become_popup_of(self, opener: Frame) -> None:
        """For a new tab's frame, whose empty document then has the opener's origin."""
        self.opener = opener.handle
        self.page.relatives[opener.page.id] = opener.window.origin
        opener.page.relatives[self.page.id] = ""
        self.window.discard()
        self.window = self._create_empty_window(opener.window)
        self.page.vms.drop_idle()

    def tree(self) -> Iterator[Frame]:
        pending = [self]
        while pending:
            yield (frame := pending.pop())
            pending += reversed(frame.children)

    def windows(self) -> list[DocumentScope]:
        return [frame.window for frame in self.tree()]

    def ancestors(self) -> list[Frame]:
        return [] if self.parent is None else [self.parent, *self.parent.ancestors()]

    def ancestor_origins(self) -> list[str]:
        return [each.window.origin for each in self.ancestors()]

    @property
    def has_shown_a_document(self) -> bool:
        return self._shown_document != -1

    @property
    def sandbox_attribute(self) -> str | None:
        container = self.container
        is_iframe = container is not None and container.tag == "iframe"
        return container.attributes.get("sandbox") if container and is_iframe else None

    def imposed_policies(self) -> PolicyContainer:
        """https://html.spec.whatwg.org/multipage/browsers.html#determining-the-creation-sandboxing-flags"""
        if self.parent is None:
            return self.page.popup_policies
        return self.parent.window.policies.for_frame(self.sandbox_attribute)

    def _create_window(
        self, url: str, creator: GlobalScope | None, policies: PolicyContainer
    ) -> DocumentScope:
        is_opaque = not policies.allows("same-origin")
        vm = self.page.vms.add("null") if is_opaque else self._vm_for(url, creator)
        window = self.page.create_window(self, vm, url, policies)
        if creator is not None and url.startswith("about:"):
            window.document.extra(DocumentInfo).fallback_base_url = base_url(creator.document)
        return window

    def _vm_for(self, url: str, creator: GlobalScope | None) -> Vm:
        vms = self.page.vms
        if url.startswith("about:") and creator:
            return vms.add("null") if creator.discarded else vms.join(creator.vm)
        parsed = parse_url(url)
        return self.page.vm_for(parsed.origin if parsed else "null")

    # Its children

    def child_in(self, container: Element) -> Frame | None:
        return next((frame for frame in self.children if frame.container is container), None)

    def add_child(self, container: Element) -> Frame | None:
        page = self.page
        if len(self.ancestors()) >= _MAX_FRAME_DEPTH:
            page.journal.emit(LimitReached(Limit.FRAME_DEPTH, _MAX_FRAME_DEPTH))
        elif len(list(page.main_frame.tree())) > _MAX_FRAMES:
            page.journal.emit(LimitReached(Limit.FRAMES, _MAX_FRAMES))
        else:
            self.children.append(child := Frame(page, page.next_id(), self, container))
            return child
        return None

    def remove_child(self, child: Frame) -> None:
        child.remove()
        self.page.loop.queue(None, (self.page.vms.drop_idle, ()))

    # Starting a navigation

    def navigate(self, navigation: Navigation, source: GlobalScope | None) -> None:
        """`source` is the window that asks, or None for the agent.

        https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate
        """
        window, url = self.window, parse_url(navigation.url)
        if url is None or self.removed:
            return
        # 6. `targets` has checked that the source may navigate this frame.
        # 12. Going to the URL that is shown replaces its entry.
        is_get = navigation.method == "GET"
        is_shown = is_get and url.href == window.document.url
        replace = navigation.replace or (is_shown and not navigation.push)
        # 20. A `javascript:` URL.
        if url.scheme == "javascript":
            if source is not None and source.vm is window.vm:
                window.queue_task(self._run_javascript_url, window, url.href)
            return
        # 14. A fragment of this document.
        shown = window.document.url.partition("#")[0]
        is_fragment = is_get and url.fragment is not None and url.without_fragment == shown
        departure = Departure("replace" if replace else "push", url.href, is_fragment)
        departure.is_hash_change = is_fragment and not is_shown
        # 21. The page hears of what the agent, or another origin, does only within its document.
        is_told = is_fragment or (source is not None and source.vm is window.vm)
        if is_told and not self.may_depart(departure, navigation):
            return
        if is_fragment:
            self._add_entry(departure, None)
            window.move_within_document(self.history.current, departure.type, scrolls=True)
            return
        # 23. The rest goes on in parallel.
        request = self._request(url.href)
        request.method, request.body = navigation.method, navigation.body
        request.referrer_policy = navigation.referrer_policy
        if navigation.content_type:
            request.headers.append(("content-type", navigation.content_type))
        if source is None:
            self.page.popup_policies = NO_POLICIES  # The agent is in no page's sandbox.
        else:
            request.client = source.client()
            if navigation.is_form:
                request.navigation_policies["form-action"] = source.policies.csp
        if source and source.page is not self.page:
            if blob := source.page.requests.blob_urls.get(url.without_fragment):
                self.page.requests.blob_urls[url.without_fragment] = blob
            if url.scheme != "about":
                source = None  # Its tab may sleep, or close, before the answer comes.
        visit = Visit(self, request, replace or self.is_initial, creator=source)
        visit.navigation_state = navigation.state
        self._begin(visit)

    def may_depart(self, departure: Departure, navigation: Navigation) -> bool:
        """Fires `navigate`. False if a listener has cancelled the navigation, or taken it over."""
        window, page = self.window, self.page
        if self._is_held() or window.is_unloading:
            return departure.is_same_document
        departure.state, departure.element = navigation.state, navigation.element
        if departure.is_same_document and departure.state is None:
            departure.state = self.history.current.navigation_state
        departure.is_post = navigation.method == "POST"
        departure.is_by_user = bool(navigation.element) and not page.services.budget.in_script
        verdict = window.navigation.ask(departure)
        if verdict == "intercept":
            self.stop()
            self._rewrite_url(departure, None)
        return verdict == "proceed"

    @staticmethod
    def _run_javascript_url(window: DocumentScope, url: str) -> None:
        """https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate-to-a-javascript:-url"""
        code = percent_decode(url.partition(":")[2]).decode(errors="replace")
        if window.runs_scripts and allows(
            window, "script-src-elem", "inline", f"javascript:{code}"
        ):
            window.run_script(code, window.document.url, "url")

    def show(
        self, url: str, markup: str, creator: GlobalScope | None, *, replace: bool = False
    ) -> None:
        replace |= self.is_initial
        self._begin(Visit(self, self._request(url), replace, None, markup, creator))

    def reload(self) -> None:
        self.go_to(self.history.index)

    def reload_for_page(self, state: str | None = None) -> None:
        window, entry = self.window, self.history.current
        state = entry.navigation_state if state is None else state
        verdict = window.navigation.ask(Departure("reload", entry.url, False, state))
        if verdict != "cancel":
            entry.navigation_state = state
        if verdict == "intercept":
            self._remember_scroll()
            window.navigation.update_entries("reload")
        elif verdict == "proceed":
            self.reload()

    def refresh(self, value: str) -> None:
        window = self.window
        if window.will_refresh or not (parsed := parse_refresh(window.document, value)):
            return
        if not window.policies.allows("scripts"):
            window.log("error", "A refresh was refused: its sandbox lacks allow-scripts.")
            return
        window.will_refresh, (seconds, url) = True, parsed
        if url == window.document.url:
            window.set_timer(seconds * 1000, self.reload_for_page)
        else:
            navigation = Navigation(url, replace=seconds <= _LONGEST_REFRESH_AWAITED_S)
            window.set_timer(seconds * 1000, self.navigate, navigation, window)

    def go_to(self, index: int, *, is_by_user: bool = False) -> None:
        history = self.history
        if self.removed or self._is_held():
            return
        entry = history.entries[index]
        verdict = "proceed" if index == history.index else self._ask_to_traverse(entry, is_by_user)
        if verdict == "cancel" or history.entries[index : index + 1] != [entry]:
            return
        if index != history.index and entry.document == self._shown_document:
            self.cancel_visit()
            self._remember_scroll()
            history.index = index
            self.window.move_within_document(entry, "traverse", scrolls=verdict == "proceed")
            return
        if entry.posted:
            self.page.journal.emit(PostNotRepeated(entry.url))
        request = self._request(entry.url)
        # The tab's entries outlive the documents that made them, so the browser itself asks.
        request.client = self.parent.window.client() if self.parent else None
        creator = self.parent.window if self.parent else None
        kind = "reload" if index == history.index else "back_forward"
        self._begin(Visit(self, request, False, index, entry.markup, creator, kind))

    def _ask_to_traverse(self, entry: Entry, is_by_user: bool) -> Verdict:
        """https://html.spec.whatwg.org/multipage/nav-history-apis.html#fire-a-traverse-navigate-event"""
        window, is_same = self.window, entry.document == self._shown_document
        if not window.navigation.may_see(entry):
            return "proceed"
        departure = Departure("traverse", entry.url, is_same, entry.navigation_state, entry.key)
        old, new = window.document.url.partition("#"), entry.url.partition("#")
        departure.is_hash_change = is_same and old[0] == new[0] and old != new
        departure.may_intercept, departure.is_by_user = is_same, is_by_user
        # A page that its user has not touched cannot keep them from going back.
        may_hold = not is_by_user or window.activation.is_sticky
        departure.is_cancelable = is_same and self.parent is None and may_hold
        return window.navigation.ask(departure)

    def _request(self, url: str) -> Request:
        request = Request(url, destination="iframe" if self.parent else "document", mode="navigate")
        if self.parent and self.container:
            directive = "object-src" if self.container.tag in ("embed", "object") else "frame-src"
            request.navigation_policies[directive] = self.parent.window.policies.csp
        return request

    def report_violation(self, violation: Violation, source: GlobalScope | None) -> None:
        """To the form's document, or else to that around the frame."""
        owner = source if violation.directive == "form-action" else None
        (owner or (self.parent or self).window).report_violation(violation)

    @contextmanager
    def insisting(self) -> Iterator[None]:
        """Keeps the old document from cancelling the navigation that the agent has just begun."""
        self._insisted_on = self.visit
        try:
            yield
        finally:
            self._insisted_on = None

    def _is_held(self) -> bool:
        return self.visit is not None and self.visit is self._insisted_on

    def _begin(self, visit: Visit) -> None:
        if self._is_held() or self.window.is_unloading or not self.page.count_navigation(self):
            return
        inspector = self.page.inspector
        awaits_answer = inspector.is_attached and must_ask_to_unload(self.windows())
        if not inspector.is_attached and not may_unload(self.windows()):
            if self.parent is None:
                self.page.failure = UnloadRefused(visit.request.url)
            return
        if self.removed:
            return
        self.cancel_visit()
        self.visit, visit.imposed_policies = visit, self.imposed_policies()
        if self.parent and not self._delayed and not self.parent.window.loader.is_done:
            self._delayed = self.parent.window
            self._delayed.loader.delay_load()
        if awaits_answer:
            inspector.ask_to_leave(lambda agrees: self._take_answer(visit, agrees))
        else:
            visit.start()

    def _take_answer(self, visit: Visit, may_leave: bool) -> None:
        self.page.loop.queue(None, (self._go_on, (visit, may_leave)))
        self.page.loop.wake()

    def _go_on(self, visit: Visit, may_leave: bool) -> None:
        if self.visit is visit and may_leave:
            visit.start()
        elif self.visit is visit:
            self.abandon_visit()

    def cancel_visit(self) -> None:
        if self.visit is not None:
            self.visit.cancel()
            self.visit = None

    def stop(self) -> None:
        if self.visit is not None and not self._is_held():
            self.abandon_visit()

    def abandon_visit(self) -> None:
        self.cancel_visit()
        self._release_parent()

    def stop_loading(self) -> None:
        """https://html.spec.whatwg.org/multipage/document-lifecycle.html#nav-stop"""
        self.stop()
        self.window.navigation.abort()
        self.window.stop_receiving()

    def push_state(self, url: str, state: str, *, replace: bool) -> None:
        departure = Departure("replace" if replace else "push", url, True)
        if self.window.navigation.ask(departure) != "cancel":
            self._rewrite_url(departure, state)

    def _rewrite_url(self, departure: Departure, state: str | None) -> None:
        """https://html.spec.whatwg.org/multipage/browsing-the-web.html#url-and-history-update-steps"""
        self._add_entry(departure, state)
        self.window.document.url = departure.url
        self.window.navigation.update_entries(departure.type)

    def _add_entry(self, departure: Departure, state: str | None) -> None:
        """One more entry of the same document."""
        self._remember_scroll()
        current, replace = self.history.current, departure.type == "replace"
        is_posted = current.posted and replace
        entry = Entry(departure.url, current.document, state, is_posted, current.markup)
        entry.navigation_state = departure.state
        self._add_to_history(entry, replace=replace)

    def _add_to_history(self, entry: Entry, *, replace: bool) -> None:
        entry.step = self.history.current.step
        for frame in () if replace else self.page.main_frame.tree():
            history, window = frame.history, frame.window
            if frame is not self and history.entries[history.index + 1 :]:
                window.queue_task(window.navigation.update_entries, None)
            del history.entries[history.index + 1 :]
            entry.step = max(entry.step, history.current.step + 1)
        self.history.add(entry, replace=replace)

    def _remember_scroll(self) -> None:
        entry = self.history.current
        if entry.document == self._shown_document:
            entry.scroll_x, entry.scroll_y = scroll_position(self.window.document)

    # Ending one

    def commit(self, visit: Visit, response: Response) -> None:
        """Replaces the document."""
        history, old, was_initial = self.history, self.window, self.is_initial
        left = None if was_initial else history.current
        self._remember_scroll()
        self.visit = None
        if history.current.document == self._shown_document:
            history.current.form_state = form_state(old.document)
            history.current.frame_states = {
                frame._place_in(self): state
                for frame in self.tree()
                if frame is not self and (state := form_state(frame.window.document))
            }
        unload(self.windows())
        if self.removed:
            visit.cancel()
            return
        self._discard_document()
        if visit.entry_index is None:
            posted = response.method == "POST"
            entry = Entry(response.url, history.new_document(), None, posted, visit.markup)
            entry.navigation_state = visit.navigation_state
            self._add_to_history(entry, replace=visit.replace)
        else:
            history.index = min(visit.entry_index, len(history.entries) - 1)
            history.current.posted = False
            if response.url != history.current.url:
                # After a redirect, the entry's state and neighbours are another document's.
                entry = Entry(response.url, history.new_document())
                self._add_to_history(entry, replace=True)
        self.is_initial, self._shown_document = False, history.current.document
        self.commits += 1
        creator = visit.creator
        if self.parent is None:
            self.page.status, self.page.requests.blob_urls = response.status or None, {}
            self.page.vms.drop_all()
            creator = None if creator is None or creator.discarded else creator
            if response.url.startswith("http"):
                self.page.adopt_opener_policy(OpenerPolicy.of(response), is_popup=was_initial)
        self.window = self._create_window(response.url, creator, visit.policies_for(response))
        self.window.navigation.activation = (visit.type, history.current, left)
        if was_initial:
            self.window.take_realm_of(old)
        old.leave_window_proxy()
        self.page.vms.drop_idle()
        if visit.entry_index is not None:
            self.window.scroller.restore_later(history.current)
            entered, history.current.form_state = history.current.form_state, {}
            in_frames, history.current.frame_states = history.current.frame_states, {}
            if visit.kind == "back_forward":
                self.window.form_state, self.window.frame_states = entered, in_frames
        for outer in self.ancestors():
            if states := outer.window.frame_states:
                self.window.form_state |= states.pop(self._place_in(outer), {})
        if refresh := get_header(response.headers, "refresh"):
            self.refresh(refresh)
        self.page.inspector.on_document_created()
        self.window.show(response, visit)

    def _place_in(self, outer: Frame) -> str:
        """Names it and its document when `outer` is loaded again."""
        chain = [self, *self.ancestors()]
        inner = chain[: chain.index(outer)]
        indexes = [each.parent.children.index(each) for each in inner if each.parent]
        return f"{indexes} {self.window.origin} {self.window.document.url}"

    def show_more(self, content: bytes, *, is_complete: bool) -> None:
        self.window.show_more(content, is_complete=is_complete)

    def fail_visit(self, failure: NavigationFailed) -> None:
        self.visit = None
        if self.parent is None:
            self.page.failure = failure
        else:
            self.parent.window.log("error", f"A frame did not load: {_console_reason(failure)}")
            self.finish_loading()

    def finish_loading(self) -> None:
        if self.visit is None and not self.removed:
            if self.container is not None:
                fire_event(self.container, "load")
            self._release_parent()

    def _release_parent(self) -> None:
        if window := self._delayed:
            self._delayed = None
            window.queue_task(window.loader.end_delay)

    def _discard_document(self) -> None:
        for child in list(self.children):
            child.remove()
        self.window.discard()

    def remove(self) -> None:
        self.removed = True
        self.window.navigation.abort()
        self.cancel_visit()
        self._release_parent()
        self._discard_document()
        if self.parent is not None:
            self.parent.children.remove(self)


def _console_reason(failure: NavigationFailed) -> str:
    if isinstance(failure, Unreachable):
        return failure.reason
    is_refusal = isinstance(failure, FramingRefused)
    problem = "refuses to be shown in a frame" if is_refusal else "is not a page"
    return f"{quote_url(failure.url)} {problem}."
