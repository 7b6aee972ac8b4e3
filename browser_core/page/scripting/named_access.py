"""https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object

A proxy behind the global object would stop QuickJS from throwing for undeclared variables, so the
guest is told each name as it appears, and defines a getter for it.
"""

from collections.abc import Iterable, Sequence

from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.traversal import descendant_elements

_NAMED_TAGS = frozenset(("embed", "form", "frame", "iframe", "img", "object"))


@hook
def _add_named_properties(window: HookCaller, names: list[str]) -> None: ...


def has_name(element: Element, name: str) -> bool:
    attributes = element.attributes
    return attributes.get("id") == name or (
        element.tag in _NAMED_TAGS and attributes.get("name") == name
    )


class NamedAccess(DocumentObserver):
    connected_only = True

    def __init__(self, document: Document) -> None:
        self._document = document
        self._announced: set[str] = set()
        self._new: list[str] = []

    def announce_all(self) -> None:
        self._announced.clear()
        self._note(descendant_elements(self._document))
        self._announce()

    def forget(self, name: str) -> None:
        self._announced.discard(name)

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        if node.connected:
            self._note(elements)

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        if (key == "id" or key == "name") and element.connected:
            self._note((element,))

    def _note(self, elements: Iterable[Element]) -> None:
        for element in elements:
            attributes = element.attributes
            if "id" in attributes:
                self._add(attributes["id"])
            if element.tag in _NAMED_TAGS:
                self._add(attributes.get("name", ""))
                if element.tag in ("frame", "iframe"):
                    self._add_frame_index()

    def _add_frame_index(self) -> None:
        index = 0
        while str(index) in self._announced:
            index += 1
        self._add(str(index))

    def _add(self, name: str) -> None:
        if name and name not in self._announced:
            self._announced.add(name)
            if not self._new:
                self._document.host.after_op(self._announce)
            self._new.append(name)

    def _announce(self) -> None:
        names, self._new = self._new, []
        if names:
            _add_named_properties(self._document.host, names)
