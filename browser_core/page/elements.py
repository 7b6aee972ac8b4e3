"""The elements that do something when they enter a shown document: scripts, frames and pragmas."""

from __future__ import annotations

from collections.abc import Sequence

from browser_core.dom.host import Navigation
from browser_core.dom.nodes import Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.html.documents import resolve_url
from browser_core.html.embedded import EMBEDDED_SOURCE_KEYS, FRAME_CONTAINERS, embedded_document_url
from browser_core.html.scripts import ScriptState, is_script
from browser_core.page.frame import Frame
from browser_core.page.loading.document_scope import DocumentScope

_FRAME_TAGS = ("iframe", "frame")
_ACTIVE = FRAME_CONTAINERS | {"script", "meta"}


class ActiveElements(DocumentObserver):
    connected_only = True

    def __init__(self, frame: Frame, window: DocumentScope) -> None:
        self._frame = frame
        self._window = window

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        if not node.connected:
            return
        for element in [each for each in elements if each.local_name in _ACTIVE]:
            if element.tag in EMBEDDED_SOURCE_KEYS:
                self._window.after_op(self._embed, element)
            elif element.tag in _FRAME_TAGS:
                self._window.after_op(self._open_frame, element)
            elif element.tag == "meta":
                self._window.after_op(self._apply_pragma, element)
            else:
                self._consider_script(element)

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        for frame in [] if self._window.discarded else list(self._frame.children):
            if frame.container is not None and not frame.container.connected:
                self._frame.remove_child(frame)

    def children_changed(
        self,
        parent: Node,
        added: Sequence[Node],
        removed: Sequence[Node],
        previous: Node | None,
        following: Node | None,
    ) -> None:
        if added and type(parent) is Element and parent.local_name == "script":
            self._consider_script(parent)

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        if key == "src" and old is None:
            self._consider_script(element)
        if key == EMBEDDED_SOURCE_KEYS.get(element.tag):
            self._window.after_op(self._embed, element)
        elif element.tag in _FRAME_TAGS and (frame := self._frame.child_in(element)):
            if key == "name":
                frame.name = new or ""
            elif key == "srcdoc" or (key == "src" and "srcdoc" not in element.attributes):
                self._window.after_op(self._load_frame, frame, element)

    def _consider_script(self, element: Element) -> None:
        if element.connected and is_script(element):
            state = element.extra(ScriptState)
            if not state.parser_inserted and not state.already_started:
                self._window.after_op(self._window.scripts.prepare, element)

    def _apply_pragma(self, meta: Element) -> None:
        content = meta.attributes.get("content", "")
        if meta.attributes.get("http-equiv", "").lower() == "refresh":
            if not self._window.discarded:
                self._frame.refresh(content)
        elif meta.attributes.get("name", "").lower() == "referrer":
            self._window.referrer_policy = content.strip().lower()

    def _open_frame(self, element: Element) -> None:
        window = self._window
        if not element.connected or not window.shows(element.document):
            return
        if not self._frame.child_in(element) and (frame := self._frame.add_child(element)):
            self._load_frame(frame, element)

    def _embed(self, element: Element) -> None:
        """https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-object-element"""
        window = self._window
        if not element.connected or not window.shows(element.document):
            return
        if old := self._frame.child_in(element):
            self._frame.remove_child(old)
        url = embedded_document_url(element)
        if url is None or url.startswith("javascript:"):
            return
        if frame := self._frame.add_child(element):
            frame.navigate(Navigation(url), window)

    def _load_frame(self, frame: Frame, element: Element) -> None:
        """https://html.spec.whatwg.org/multipage/iframe-embed-object.html#process-the-iframe-attributes"""
        window = self._window
        if frame.removed:
            return
        if element.tag == "iframe" and "srcdoc" in element.attributes:
            frame.show("about:srcdoc", element.attributes["srcdoc"], window)
            return
        source = element.attributes.get("src", "").strip()
        url = (resolve_url(element.document, source) if source else None) or "about:blank"
        if frame.is_initial and frame.visit is None and url.startswith(("about:", "javascript:")):
            frame.finish_loading()
            if url.startswith("about:"):
                return
        policy = element.attributes.get("referrerpolicy", "").lower()
        frame.navigate(Navigation(url, referrer_policy=policy), window)
