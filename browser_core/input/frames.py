"""The focus and the viewport, across the frames of a page."""

from browser_core.dom.nodes import Element
from browser_core.html.focus import blur, focus, focused_element
from browser_core.layout.scrolling import scroll_into_view
from browser_core.page.page import Page


def frames_around(page: Page, element: Element) -> list[Element]:
    """Innermost first."""
    frames = []
    while (frame := page.frame_element(element.document)) is not None:
        frames.append(element := frame)
    return frames


def focus_of(page: Page) -> Element | None:
    """The focused element, inside whichever frame has the focus."""
    element = focused_element(page.document)
    while element is not None and (document := page.content_document(element)) is not None:
        inner = focused_element(document)
        if inner is None:
            break
        element = inner
    return element


def focus_through_frames(page: Page, element: Element, *, visible: bool = True) -> None:
    chain = [element, *frames_around(page, element)]
    leave_other_frames(page, chain)
    for each in reversed(chain):
        focus(each, visible=visible)


def leave_other_frames(page: Page, chain: list[Element]) -> None:
    kept = {each.document for each in chain}
    for document in page.documents():
        if document not in kept and focused_element(document) is not None:
            blur(document)


def bring_into_view(page: Page, element: Element) -> None:
    for each in (element, *frames_around(page, element)):
        scroll_into_view(each, "if-needed", "if-needed")
