"""Scrolling as a wheel or a key does it: whatever can scroll under the element."""

import math

from browser_core.css.styles import computed_style
from browser_core.dom.events import fire_event
from browser_core.dom.nodes import Document, Element
from browser_core.dom.traversal import document_element, shadow_including_elements
from browser_core.html.user_action import flat_lineage
from browser_core.layout.geometry import content_size
from browser_core.layout.hit_testing import element_at
from browser_core.layout.scrolling import scroll_position, scroll_range, scroll_to
from browser_core.page.page import Page

Scroller = Element | Document


def scroller_of(page: Page, element: Element, *, vertical: bool) -> Scroller:
    """The element or a frame's document, or else the nearest thing around it that scrolls."""
    if (document := page.content_document(element)) is not None:
        return document
    for each in flat_lineage(element)[:-1]:
        if scroll_range(each)[vertical] > 0 if each is element else _scrolls(each, vertical):
            return each
    return element.document


def _scrolls(element: Element, vertical: bool) -> bool:
    overflow = computed_style(element)["overflow-y" if vertical else "overflow-x"]
    return overflow in ("auto", "scroll") and scroll_range(element)[vertical] > 0


def main_scroller(page: Page, modal: Element | None, *, vertical: bool) -> Scroller:
    """The page, unless it stands still and a pane in its middle scrolls, as in many apps. With a
    modal, the largest pane in it, or else the nearest around it.
    """
    document = page.document
    if modal is not None:
        panes = [each for each in shadow_including_elements(modal) if _scrolls(each, vertical)]
        largest = max(panes, key=lambda pane: math.prod(content_size(pane)), default=modal)
        return scroller_of(page, largest, vertical=vertical)
    if scroll_range(document)[vertical] > 0:
        return document
    width, height = document.host.viewport()
    middle = element_at(document, width / 2, height / 2)
    return document if middle is None else scroller_of(page, middle, vertical=vertical)


def scroll_by(scroller: Scroller, right: float, down: float) -> None:
    x, y = scroll_position(scroller)
    scroll_to(scroller, x + right, y + down)


def turn_wheel(scroller: Scroller, right: float, down: float) -> None:
    """Pages that move their own content listen for the wheel, and cancel it."""
    target = document_element(scroller) if isinstance(scroller, Document) else scroller
    flags = {"bubbles": True, "cancelable": True, "composed": True}
    if target is None or fire_event(
        target, "wheel", "WheelEvent", deltaX=right, deltaY=down, **flags
    ):
        scroll_by(scroller, right, down)
