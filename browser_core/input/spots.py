"""Places on the screen, across the frames of a page."""

from dataclasses import dataclass
from typing import NamedTuple

from browser_core.dom.nodes import Element
from browser_core.dom.traversal import document_element
from browser_core.input.frames import frames_around
from browser_core.layout.geometry import bounding_rect, content_origin, observed_boxes
from browser_core.layout.hit_testing import element_at
from browser_core.layout.image_maps import area_or_self
from browser_core.page.page import Page


class Point(NamedTuple):
    """In the tab's viewport."""

    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Spot:
    """A point in the viewport of its element's document, and the innermost element there."""

    element: Element
    x: float
    y: float


def spot_at(page: Page, x: float, y: float) -> Spot | None:
    """What the pointer meets at a point of the tab, inside whichever frame is there."""
    root = document_element(page.document)
    spot, document = Spot(root, x, y) if root else None, page.document
    while (element := element_at(document, x, y)) is not None:
        spot = Spot(area_or_self(element, x, y), x, y)
        if (inner := page.content_document(element)) is None:
            break
        document, (x, y) = inner, _into_frame(element, x, y)
    return spot


def middle_of(element: Element) -> Spot:
    box = bounding_rect(element)
    return Spot(element, box.x + box.width / 2, box.y + box.height / 2)


def point_of(page: Page, spot: Spot) -> Point:
    point = Point(spot.x, spot.y)
    for frame in frames_around(page, spot.element):
        point = out_of_frame(frame, *point)
    return point


def seen_from(page: Page, spot: Spot, element: Element) -> Spot:
    """The same point, as a spot of another element."""
    if element.document is spot.element.document:
        return Spot(element, spot.x, spot.y)
    point = point_of(page, spot)
    for frame in reversed(frames_around(page, element)):
        point = _into_frame(frame, *point)
    return Spot(element, *point)


def out_of_frame(frame: Element, x: float, y: float) -> Point:
    corner, scale = _placement(frame)
    return Point(corner.x + x * scale, corner.y + y * scale)


def _into_frame(frame: Element, x: float, y: float) -> Point:
    corner, scale = _placement(frame)
    return Point((x - corner.x) / scale, (y - corner.y) / scale)


def _placement(frame: Element) -> tuple[Point, float]:
    """The corner of its viewport, and its scale: previews are often shown smaller."""
    box, (left, top) = bounding_rect(frame), content_origin(frame)
    laid_out = sum(observed_boxes(frame).border)
    scale = (box.width + box.height) / laid_out if laid_out and box.width else 1
    return Point(box.x + (left - box.x) * scale, box.y + (top - box.y) * scale), scale
