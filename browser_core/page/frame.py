"""A place that shows one document after another: a tab's own, or an iframe's.

https://html.spec.whatwg.org/multipage/document-sequences.html#navigable
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from browser_core.dom.events import fire_event
from browser_core.dom.host import Navigation
from browser_core.dom.nodes import Element
from browser_core.dom.strings import split_tokens
from browser_core.html.parser import parse_document
from browser_core.layout.scrolling import scroll_position
from browser_core.net.messages import Request, Response
from browser_core.net.policy import quote_url
from browser_core.net.url import parse_url, percent_decode
from browser_core.page import traversal
from browser_core.page.loading.document_scope import Window
from browser_core.page.loading.history import Entry, History
from browser_core.page.loading.visit import Visit

if TYPE_CHECKING:
    from browser_core.page.page import Page


class Frame:
    def __init__(
        self, page: Page, frame_id: int, parent: Frame | None, container: Element | None
    ) -> None:
        self.page = page
        self.id = frame_id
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
        self._shown_document = -1
        self._insisted_on: Visit | None = None
        self._delayed: Window | None = None
        creator = parent.window if parent else None
        origin = self._origin_of("about:blank", creator)
        self.window: Window = Window(self, origin, "about:blank", creator)
        parse_document(self.window.document, "")

    def tree(self) -> Iterator[Frame]:
        pending = [self]
        while pending:
            yield (frame := pending.pop())
            pending += reversed(frame.children)

    def ancestors(self) -> list[Frame]:
        return [] if self.parent is None else [self.parent, *self.parent.ancestors()]

    @property
    def has_shown_a_document(self) -> bool:
        return self._shown_document != -1

    def allows(self, flag: str) -> bool:
        """https://html.spec.whatwg.org/multipage/iframe-embed-object.html#attr-iframe-sandbox"""
        if self.container is None or self.parent is None:
            return True
        sandbox = self.container.attributes.get("sandbox")
        allowed = sandbox is None or f"allow-{flag}" in split_tokens(sandbox.lower())
        return allowed and self.parent.allows(flag)

    def _origin_of(self, url: str, creator: Window | None) -> str | Window:
        """An origin, or the window with which one is shared."""
        if not self.allows("same-origin"):
            return "null"
        if url.startswith("about:") and creator:
            return "null" if creator.discarded else creator
        parsed = parse_url(url)
        return parsed.origin if parsed else "null"

    # Starting a navigation

    def navigate(self, navigation: Navigation, source: Window | None) -> None:
        """`source` is the window that asks, or None for the agent."""
        window, url = self.window, parse_url(navigation.url)
        if url is None or self.removed:
            return
        if url.scheme == "javascript":
            if source is not None and source.vm is window.vm:
                code = percent_decode(url.href.partition(":")[2]).decode(errors="replace")
                window.queue_task(window.run_script, code, window.document.url)
            return
        same_url = url.href == window.document.url and navigation.method == "GET"
        if (
            url.fragment is not None
            and navigation.method == "GET"
            and url.without_fragment == window.document.url.partition("#")[0]
        ):
            self._navigate_to_fragment(url.href, replace=navigation.replace or same_url)
            return
        request = self._request(url.href)
        request.method, request.body = navigation.method, navigation.body
        request.referrer_policy = navigation.referrer_policy
        request.client = source.client() if source else None
        if navigation.content_type:
            request.headers.append(("content-type", navigation.content_type))
        replace = navigation.replace or same_url or self.is_initial
        if source and source.page is not self.page:
            # A checkpoint holds one tab, so nothing here may refer to another's window.
            if blob := source.page.blob_urls.get(url.without_fragment):
                self.page.blob_urls[url.without_fragment] = blob
            source = None
        self._begin(Visit(self, request, replace, creator=source))

    def show(self, url: str, markup: str, creator: Window | None) -> None:
        self._begin(Visit(self, self._request(url), self.is_initial, None, markup, creator))

    def reload(self) -> None:
        self.go_to(self.history.index)

    def go_to(self, index: int) -> None:
        history = self.history
        if self.removed or self._is_held():
            return
        entry = history.entries[index]
        if index != history.index and entry.document == self._shown_document:
            self.cancel_visit()
            self._remember_scroll()
            history.index = index
            self.window.move_within_document(entry, restore_scroll=True)
            return
        if entry.posted:
            self.page.notify(
                f"{quote_url(entry.url)} was the answer to a POST, which is never sent again: "
                "it was loaded by GET."
            )
        request = self._request(entry.url)
        # The tab's entries outlive the documents that made them, so the browser itself asks.
        request.client = self.parent.window.client() if self.parent else None
        creator = self.parent.window if self.parent else None
        kind = "reload" if index == history.index else "back_forward"
        self._begin(Visit(self, request, False, index, entry.markup, creator, kind))

    def _request(self, url: str) -> Request:
        return Request(url, destination="iframe" if self.parent else "document", mode="navigate")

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
        if self._is_held() or not self.page.count_navigation(self):
            return
        self.cancel_visit()
        self.visit = visit
        if self.parent and not self._delayed and not self.parent.window.loader.is_done:
            self._delayed = self.parent.window
            self._delayed.loader.delay_load()
        visit.start()

    def cancel_visit(self) -> None:
        if self.visit is not None:
            self.visit.cancel()
            self.visit = None

    def stop(self) -> None:
        if self.visit is not None and not self._is_held():
            self.cancel_visit()
            self._release_parent()

    def _navigate_to_fragment(self, url: str, *, replace: bool) -> None:
        self.add_entry(url, None, replace=replace)
        self.window.move_within_document(self.history.current, restore_scroll=False)

    def add_entry(self, url: str, state: str | None, *, replace: bool) -> None:
        """One more entry of the same document."""
        self._remember_scroll()
        current = self.history.current
        entry = Entry(url, current.document, state, current.posted and replace, current.markup)
        traversal.add_entry(self, entry, replace=replace)

    def _remember_scroll(self) -> None:
        entry = self.history.current
        if entry.document == self._shown_document:
            entry.scroll_x, entry.scroll_y = scroll_position(self.window.document)

    # Ending one

    def commit(self, visit: Visit, response: Response) -> None:
        """Replaces the document."""
        history, old, was_initial = self.history, self.window, self.is_initial
        self._remember_scroll()
        self.visit = None
        old.unload()
        if self.removed:
            visit.cancel()
            return
        self.cancel_visit()  # An unloading document may not navigate.
        self._discard_document()
        if visit.entry_index is None:
            posted = response.method == "POST"
            entry = Entry(response.url, history.new_document(), None, posted, visit.markup)
            traversal.add_entry(self, entry, replace=visit.replace)
        else:
            history.index = min(visit.entry_index, len(history.entries) - 1)
            history.current.posted = False
            if response.url != history.current.url:
                # After a redirect, the entry's state and neighbours are another document's.
                entry = Entry(response.url, history.new_document())
                traversal.add_entry(self, entry, replace=True)
        self.is_initial, self._shown_document = False, history.current.document
        creator = visit.creator
        if self.parent is None:
            self.page.replace_document(response.status or None)
            creator = None
        self.window = Window(self, self._origin_of(response.url, creator), response.url, creator)
        if was_initial:
            self.window.take_realm_of(old)
        self.page.vms.drop_idle()
        self.window.show(response, visit)

    def fail_visit(self, reason: str) -> None:
        self.visit = None
        if self.parent is None:
            self.page.navigation_failed(reason)
        else:
            self.parent.window.log("error", f"A frame did not load: {reason}")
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
        self.cancel_visit()
        self._release_parent()
        self._discard_document()
        if self.parent is not None:
            self.parent.children.remove(self)
