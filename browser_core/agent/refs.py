"""Refs: short names for elements, which last as long as the element is in its page."""

from __future__ import annotations

from typing import TYPE_CHECKING

from browser_core.dom.nodes import Document, Element

if TYPE_CHECKING:
    from browser_core.page.page import Page

_PRUNED_EVERY = 4096


class _Refs:
    """Ref numbers by node id. It holds no node, so it keeps none from being freed."""

    def __init__(self, document: Document) -> None:
        self.numbers: dict[int, int] = {}


def ref_for(page: Page, element: Element) -> str:
    """The element's ref, such as `e12`, given on first use."""
    numbers = element.document.extra(_Refs).numbers
    number = numbers.get(element.id)
    if number is None:
        if len(numbers) % _PRUNED_EVERY == _PRUNED_EVERY - 1:
            for freed in [each for each in numbers if each not in element.document.table.nodes]:
                del numbers[freed]
        number = numbers[element.id] = page.next_ref()
    return f"e{number}"


def element_for(page: Page, number: int) -> Element | None:
    for document in page.documents():
        for node_id, known in document.extra(_Refs).numbers.items():
            if known == number:
                node = document.table.nodes.get(node_id)
                if isinstance(node, Element) and node.connected and node.document is document:
                    return node
    return None
