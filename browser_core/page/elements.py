"""The elements that do something when they enter a shown document: scripts, frames and pragmas."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from browser_core.dom.host import Navigation
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.html.documents import resolve_url
from browser_core.html.embedded import EMBEDDED_SOURCE_KEYS, FRAME_CONTAINERS, embedded_document_url
from browser_core.html.scripts import ScriptState, is_script

if TYPE_CHECKING:
    from browser_core.page.frame import Frame
    from browser_core.page.loading.document_scope import Window

_FRAME_TAGS = ("iframe", "frame")
_ACTIVE = FRAME_CONTAINERS | {"script", "meta"}


class ActiveElements(DocumentObserver):
    connected_only = True

    def __init__(self, document: Document) -> None:
        self._window = cast("Window", document.host)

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
        window = self._window
        for frame in list(window.frame.children) if window.frame.window is window else ():
            if frame.container is not None and not frame.container.connected:
                window.page.remove_frame(frame)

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
        elif element.tag in _FRAME_TAGS and (frame := self._window.page.frame_of(element)):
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
            self._window.refresh(content)
        elif meta.attributes.get("name", "").lower() == "referrer":
            self._window.referrer_policy = content.strip().lower()

    def _open_frame(self, element: Element) -> None:
        window = self._window
        if not element.connected or not window.shows(element.document):
            return
        if not window.page.frame_of(element) and (frame := window.page.add_frame(window, element)):
            self._load_frame(frame, element)

    def _embed(self, element: Element) -> None:
        """https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-object-element"""
        window = self._window
        if not element.connected or not window.shows(element.document):
            return
        if old := window.page.frame_of(element):
            window.page.remove_frame(old)
        url = embedded_document_url(element)
        if url is None or url.startswith("javascript:"):
            return
        if frame := window.page.add_frame(window, element):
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
