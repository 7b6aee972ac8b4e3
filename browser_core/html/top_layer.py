"""https://drafts.csswg.org/css-position-4/#top-layer, and what it makes inert."""

from browser_core.dom.mutation import change_state
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.slots import flat_parent


class TopLayer:
    def __init__(self, document: Document) -> None:
        self.pseudo_classes: dict[Element, str] = {}
        """Bottom first, each with the reason that it is here: `modal` or `popover-open`."""


def top_layer(document: Document) -> list[Element]:
    return list(document.extra(TopLayer).pseudo_classes)


def add_to_top_layer(element: Element, pseudo_class: str) -> None:
    element.document.extra(TopLayer).pseudo_classes[element] = pseudo_class
    change_state(element, pseudo_class)


def remove_from_top_layer(element: Element) -> None:
    if pseudo_class := element.document.extra(TopLayer).pseudo_classes.pop(element, None):
        change_state(element, pseudo_class)


def is_modal(element: Element) -> bool:
    return element.document.extra(TopLayer).pseudo_classes.get(element) == "modal"


def is_popover_open(element: Element) -> bool:
    return element.document.extra(TopLayer).pseudo_classes.get(element) == "popover-open"


def blocking_modal(document: Document) -> Element | None:
    layer = document.extra(TopLayer).pseudo_classes
    return next(filter(is_modal, reversed(layer)), None) if layer else None


def is_inert(element: Element) -> bool:
    """https://html.spec.whatwg.org/multipage/interaction.html#inert"""
    modal = blocking_modal(element.document)
    node: Node | None = element
    while isinstance(node, Element):
        if node.tag and "inert" in node.attributes:
            return True
        if node is modal:
            return False
        node = flat_parent(node)
    return modal is not None
