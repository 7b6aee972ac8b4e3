"""Which elements of a document may look different in an outline than when it was last made."""

from __future__ import annotations

from collections.abc import Sequence

from browser_core.agent.clickables import HANDLERS, Listeners, hears_clicks, neighbours
from browser_core.agent.entries import Entry
from browser_core.css.shown_text import look_as_styled, look_of
from browser_core.css.styles import take_restyled
from browser_core.dom.nodes import CharacterData, Document, Element, Node, ShadowRoot
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.traversal import document_element

_ONLY_FOR_STYLES = ("class", "data-", "style")
_CLICK_HANDLERS = ("draggable", *HANDLERS)
_FELT_WITHIN = frozenset(
    ("contenteditable", "disabled", "href", "open", "role", "tabindex", *_CLICK_HANDLERS)
)
_POINTER_AND_FOCUS = ("active", "focus", "focus-visible", "focus-within", "hover")


class Staleness(DocumentObserver):
    transient = True
    connected_only = True

    def __init__(self, document: Document) -> None:
        self._document = document
        self.parts: dict[Element, Entry] = {}
        """The live outline's. One that leaves its place is no part any more."""
        self._stale: dict[Element, bool] = {}
        self._retitled: set[Element] = set()  # Whose `attr()` content may be different.

    def take(self) -> dict[Element, bool] | None:
        """Each with whether all that is inside it may be different too. None means everything."""
        restyled = take_restyled(self._document, Staleness)
        for element, before in (restyled or {}).items():
            if look_as_styled(element, before) != look_of(element):
                self._stale[element] = True
        for element in self._retitled:
            if element.style and (look := look_of(element)) and look.generates:
                self._mark(element)
        listeners = self._document.extra(Listeners)
        listeners.catch_up()
        for node in map(self._document.table.nodes.get, listeners.changed):
            if isinstance(node, Element) and node.connected and node.document is self._document:
                self._stale[node] = True
                self._mark_twins(node)
        stale, self._stale, self._retitled, listeners.changed = self._stale, {}, set(), set()
        return None if restyled is None else stale

    def _mark(self, node: Node | None) -> None:
        if isinstance(node, ShadowRoot):
            node = node.host
        elif isinstance(node, Document):
            node = document_element(node)
        if isinstance(node, Element) and node.connected:
            self._stale.setdefault(node, False)

    def _mark_twins(self, element: Element) -> None:
        """Whether a listener makes an element clickable depends on those beside it."""
        for neighbour in filter(hears_clicks, neighbours(element)):
            self._mark(neighbour)

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        if node.connected and isinstance(node, Element):
            self._mark_twins(node)

    def removing(self, node: Node) -> None:
        self.inserted(node, ())

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        for element in elements if old_parent.connected else ():
            self.parts.pop(element, None)
            self._stale.pop(element, None)
            self._retitled.discard(element)

    def children_changed(
        self,
        parent: Node,
        added: Sequence[Node],
        removed: Sequence[Node],
        previous: Node | None,
        following: Node | None,
    ) -> None:
        self._mark(parent)
        if not (isinstance(parent, Element) and parent.connected):
            return
        if parent.shadow_root is not None or "disabled" in parent.attributes:
            self._stale[parent] = True

    def data_changed(
        self, node: CharacterData, old: str, offset: int, count: int, new_count: int
    ) -> None:
        if node.parent is not None:
            self.children_changed(node.parent, (), (), None, None)

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        if old == new or not element.connected:
            return
        if key.startswith(_ONLY_FOR_STYLES):
            self._retitled.add(element)
        elif key in _FELT_WITHIN:
            self._stale[element] = True
            self._mark_twins(element)
        else:
            self._mark(element)

    def state_changed(self, element: Element, state: str) -> None:
        if state not in _POINTER_AND_FOCUS or "aria-hidden" in element.attributes:
            self._mark(element)

    def shadow_attached(self, root: ShadowRoot) -> None:
        self.slots_changed(root)

    def slots_changed(self, root: ShadowRoot) -> None:
        if root.connected and root.host is not None:
            self._stale[root.host] = True
