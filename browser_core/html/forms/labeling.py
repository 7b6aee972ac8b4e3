"""https://html.spec.whatwg.org/multipage/forms.html#the-label-element"""

from collections.abc import Sequence
from functools import cmp_to_key

from browser_core import work
from browser_core.dom import custom
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.traversal import (
    descendant_elements,
    element_by_id,
    precedes,
    root,
    shadow_including_elements,
)
from browser_core.html.forms.controls import input_type
from browser_core.html.microsyntaxes import name_set

_LABELABLE = name_set("button input meter output progress select textarea")


def is_labelable(element: Element) -> bool:
    if element.tag in _LABELABLE:
        return input_type(element) != "hidden"
    return custom.form_associated(element) is not None


def labeled_control(label: Element) -> Element | None:
    control_id = label.attributes.get("for")
    if control_id is None:
        return next(filter(is_labelable, descendant_elements(label)), None)
    control = element_by_id(root(label), control_id)
    return control if control is not None and is_labelable(control) else None


def labels(control: Element) -> list[Element]:
    if control.connected:
        found = control.document.extra(_Labels).by_control().get(control, [])
    else:
        tree = root(control)
        elements = [each for each in shadow_including_elements(tree) if each.tag == "label"]
        found = [label for label in elements if labeled_control(label) is control]
    return sorted(found, key=cmp_to_key(_tree_order))


def _tree_order(first: Element, second: Element) -> int:
    return -1 if precedes(first, second) else 1


class _Labels(DocumentObserver):
    """A snapshot asks for the labels of every control, and a report does after every change."""

    transient = True
    observes_first = True
    connected_only = True

    def __init__(self, document: Document) -> None:
        self._document = document
        self._labels: set[Element] = set()
        self._version = -1
        self._by_control: dict[Element | None, list[Element]] = {}
        self.inserted(document, shadow_including_elements(document))

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        if node.connected:
            self._labels.update([each for each in elements if each.tag == "label"])

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        if self._labels and old_parent.connected:
            self._labels.difference_update(elements)

    def by_control(self) -> dict[Element | None, list[Element]]:
        if self._version != self._document.version:
            work.charge(2 * len(self._labels))
            self._version, self._by_control = self._document.version, {}
            for label in self._labels:
                self._by_control.setdefault(labeled_control(label), []).append(label)
        return self._by_control
