"""Scrolling as a wheel or a key does it: whatever can scroll under the element."""

import math
from dataclasses import replace

from browser_core.css.styles import computed_style
from browser_core.dom.events import fire_event
from browser_core.dom.nodes import Document, Element
from browser_core.dom.traversal import document_element, shadow_including_elements
from browser_core.html.user_action import flat_lineage
from browser_core.input.frames import frames_around
from browser_core.input.mouse import Mouse
from browser_core.input.spots import Spot, middle_of, seen_from
from browser_core.layout.geometry import bounding_rect, content_origin, content_size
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


def turn_wheel(
    page: Page, spot: Spot, right: float, down: float, scroller: Scroller | None = None
) -> bool:
    """False if the page cancels it, as those do that zoom or move their own content."""
    init = page.extra(Mouse).members(spot) | {"deltaX": right, "deltaY": down}
    scroller = scroller or scroller_of(page, spot.element, vertical=abs(down) >= abs(right))
    with page.task():
        if goes_on := fire_event(spot.element, "wheel", "WheelEvent", **init):
            scroll_by(scroller, right, down)
    return goes_on


def wheel_spot(
    page: Page, scroller: Scroller, over: Element | None, *, vertical: bool
) -> Spot | None:
    """Where a hand would turn the wheel. A map in the middle must not keep a page from moving."""
    document = scroller.document
    if over is None or over.document is not document:
        over = scroller if isinstance(scroller, Element) else None
    if over is not None:
        spot = middle_of(over)
    elif (root := document_element(document)) is not None:
        width, height = document.host.viewport()
        spot = Spot(root, width / 2, height / 2)
        if scroll_range(document)[vertical] > 0:
            return spot
    else:
        return None
    hit = element_at(document, spot.x, spot.y)
    if hit is None or spot.element not in flat_lineage(hit):
        return spot
    is_same = scroller_of(page, hit, vertical=vertical) is scroller
    return replace(spot, element=hit) if is_same else spot


def reveal_point(page: Page, element: Element, x: float, y: float) -> None:
    """Scrolls to a point, counted from the corner of an element that may be too large to show."""
    for inner in (element, *frames_around(page, element)):
        panes = [e for e in flat_lineage(inner)[1:-1] if _scrolls(e, True) or _scrolls(e, False)]
        scrollers: list[Scroller] = [*panes, inner.document]
        for scroller in scrollers:
            box = bounding_rect(element)
            spot = seen_from(page, Spot(element, box.x + x, box.y + y), inner)
            if isinstance(scroller, Document):
                left, top, width, height = 0.0, 0.0, *scroller.host.viewport()
            else:
                left, top, width, height = *content_origin(scroller), *content_size(scroller)
            scroll_by(scroller, _to_centre(spot.x - left, width), _to_centre(spot.y - top, height))


def _to_centre(offset: float, size: float) -> float:
    return 0 if 0 <= offset < size else offset - size / 2
