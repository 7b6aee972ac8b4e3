"""The elements that are hovered, active, focused, or the target of the URL's fragment."""

from browser_core import work
from browser_core.dom.mutation import change_state
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.slots import flat_parent
from browser_core.html.forms.labeling import labeled_control


class UserAction:
    def __init__(self, document: Document) -> None:
        self.matching: dict[str, list[Element]] = {}
        """By pseudo-class, innermost first."""


def matching(document: Document, pseudo_class: str) -> list[Element]:
    return document.extra(UserAction).matching.get(pseudo_class, [])


def set_matching(document: Document, pseudo_class: str, elements: list[Element]) -> None:
    old = matching(document, pseudo_class)
    document.extra(UserAction).matching[pseudo_class] = elements
    for element in set(old).symmetric_difference(elements):
        change_state(element, pseudo_class)


def flat_ancestry(element: Element | None) -> list[Element]:
    """Inclusive, innermost first."""
    found = []
    node: Node | None = element
    while isinstance(node, Element):
        found.append(node)
        node = flat_parent(node)
    return found


def _designated(element: Element | None) -> list[Element]:
    chain = flat_ancestry(element)
    controls = [labeled_control(each) for each in chain if each.tag == "label"]
    return [*chain, *filter(None, controls)]


def set_hovered(document: Document, element: Element | None) -> None:
    set_matching(document, "hover", _designated(element))


def set_active(document: Document, element: Element | None) -> None:
    set_matching(document, "active", _designated(element))


def set_target(document: Document, element: Element | None) -> None:
    set_matching(document, "target", [element] if element else [])


def forget_removed(document: Document) -> None:
    for pseudo_class, elements in list(document.extra(UserAction).matching.items()):
        if elements and not elements[0].connected:
            stays = pseudo_class in ("hover", "active")
            set_matching(document, pseudo_class, [e for e in elements if stays and e.connected])


def flat_lineage(element: Element) -> list[Element]:
    """The flat ancestry, charged to the work meter."""
    lineage = flat_ancestry(element)
    work.charge(len(lineage))
    return lineage
