"""Spares radio groups and form owners a walk over the whole document."""

from collections.abc import Sequence

from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.traversal import shadow_including_elements
from browser_core.html.microsyntaxes import name_set

_NAMED = name_set("button fieldset img input object output select textarea")


class ControlIndex(DocumentObserver):
    """Holds connected elements only. Dictionaries stand for sets that keep their order."""

    transient = True
    observes_first = True
    connected_only = True

    def __init__(self, document: Document) -> None:
        self.by_name: dict[str, dict[Element, None]] = {}
        """Whatever may be a control or a form's image, under its `name` and its `id`."""
        self.with_form_attribute: dict[Element, None] = {}
        self.inserted(document, shadow_including_elements(document))

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        if node.connected:
            for element in elements:
                if element.tag in _NAMED or "-" in element.tag:
                    self._add(element)

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        if old_parent.connected:
            for element in elements:
                if element.tag in _NAMED or "-" in element.tag:
                    self._discard(element, *map(element.attributes.get, ("name", "id")))

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        is_indexed = element.connected and (element.tag in _NAMED or "-" in element.tag)
        if is_indexed and key in ("name", "id", "form"):
            self._discard(element, old)
            self._add(element)

    def _add(self, element: Element) -> None:
        if "form" in element.attributes:
            self.with_form_attribute[element] = None
        for key in ("name", "id"):
            if name := element.attributes.get(key):
                self.by_name.setdefault(name, {})[element] = None

    def _discard(self, element: Element, *names: str | None) -> None:
        self.with_form_attribute.pop(element, None)
        for name in names:
            if name and (elements := self.by_name.get(name)):
                elements.pop(element, None)
                if not elements:
                    del self.by_name[name]
