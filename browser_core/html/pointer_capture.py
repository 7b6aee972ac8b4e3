"""https://w3c.github.io/pointerevents/#pointer-capture"""

from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Document, Element
from browser_core.html.user_action import matching

MOUSE_POINTER_ID = 1


class PointerCapture:
    transient = True

    def __init__(self, document: Document) -> None:
        self.target: Element | None = None


def has_capture(element: Element, pointer_id: int) -> bool:
    is_target = element.document.extra(PointerCapture).target is element
    return is_target and pointer_id == MOUSE_POINTER_ID


def set_capture(element: Element, pointer_id: int, captures: bool) -> None:
    if pointer_id != MOUSE_POINTER_ID:
        raise DOMException("NotFoundError", f"No active pointer has the id {pointer_id}.")
    capture = element.document.extra(PointerCapture)
    if captures and matching(element.document, "active"):
        capture.target = element
    elif capture.target is element:
        capture.target = None
