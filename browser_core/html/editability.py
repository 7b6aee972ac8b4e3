"""https://html.spec.whatwg.org/multipage/interaction.html#making-document-regions-editable:-the-contenteditable-content-attribute"""

from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.strings import ascii_lower
from browser_core.dom.traversal import parent_element

_EDITABLE_KEYWORDS = {"": True, "true": True, "plaintext-only": True, "false": False}


class DesignMode:
    def __init__(self, document: Document) -> None:
        self.enabled = False


def _own_editability(element: Element) -> bool | None:
    keyword = element.attributes.get("contenteditable") if element.tag else None
    return None if keyword is None else _EDITABLE_KEYWORDS.get(ascii_lower(keyword))


def is_editable(node: Node) -> bool:
    element = node if isinstance(node, Element) else parent_element(node)
    while element is not None:
        if (editable := _own_editability(element)) is not None:
            return editable
        element = parent_element(element)
    mode = node.document.find_extra(DesignMode)
    return mode is not None and mode.enabled and node.connected


def is_editing_host(element: Element) -> bool:
    return bool(_own_editability(element)) and not (element.parent and is_editable(element.parent))
