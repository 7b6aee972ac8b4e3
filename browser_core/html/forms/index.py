"""Spares radio groups and form owners a walk over the whole document."""

from collections.abc import Sequence

from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.traversal import shadow_including_elements


class ControlIndex(DocumentObserver):
    """Holds connected elements only. Dictionaries stand for sets that keep their order."""

    transient = True
    observes_first = True

    def __init__(self, document: Document) -> None:
        self.inputs_by_name: dict[str, dict[Element, None]] = {}
        self.with_form_attribute: dict[Element, None] = {}
        self.inserted(document, shadow_including_elements(document))

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        if node.connected:
            for element in elements:
                if element.tag == "input":
                    self._add_input(element)
                if "form" in element.attributes:
                    self.with_form_attribute[element] = None

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        if old_parent.connected:
            for element in elements:
                if element.tag == "input":
                    self._discard_input(element, element.attributes.get("name"))
                if "form" in element.attributes:
                    self.with_form_attribute.pop(element, None)

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        if key == "name" and element.tag == "input" and element.connected:
            self._discard_input(element, old)
            self._add_input(element)
        elif key == "form" and new is None:
            self.with_form_attribute.pop(element, None)
        elif key == "form" and element.connected:
            self.with_form_attribute[element] = None

    def _add_input(self, element: Element) -> None:
        if name := element.attributes.get("name"):
            self.inputs_by_name.setdefault(name, {})[element] = None

    def _discard_input(self, element: Element, name: str | None) -> None:
        if name and (inputs := self.inputs_by_name.get(name)):
            inputs.pop(element, None)
            if not inputs:
                del self.inputs_by_name[name]
