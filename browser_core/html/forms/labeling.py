"""https://html.spec.whatwg.org/multipage/forms.html#the-label-element"""

from browser_core import work
from browser_core.dom import custom
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.traversal import descendant_elements, element_by_id, root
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
    return list(control.document.extra(_LabelCache).in_tree(root(control)).get(control, ()))


class _LabelCache:
    """A snapshot asks for the labels of every control, between two changes of the document."""

    transient = True

    def __init__(self, document: Document) -> None:
        self._version = -1
        self._trees: dict[Node, dict[Element, list[Element]]] = {}

    def in_tree(self, tree: Node) -> dict[Element, list[Element]]:
        if self._version != tree.document.version:
            self._version, self._trees = tree.document.version, {}
        if tree not in self._trees:
            found: dict[Element, list[Element]] = {}
            elements = [tree] if isinstance(tree, Element) else []
            elements += descendant_elements(tree)
            work.charge(len(elements) // 2)
            for label in elements:
                if label.tag == "label" and (control := labeled_control(label)):
                    found.setdefault(control, []).append(label)
            self._trees[tree] = found
        return self._trees[tree]
