"""Rectangles in the viewport's coordinates. https://drafts.csswg.org/cssom-view/"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from browser_core.css.styles import computed_style
from browser_core.dom.nodes import Element
from browser_core.layout import box_model, fragments, positions, svg
from browser_core.layout.boxes import Bounds, Box, Inline
from browser_core.layout.coordinates import to_viewport
from browser_core.layout.flow import turned
from browser_core.layout.matrices import mapped_bounds, united
from browser_core.layout.tree import LayoutTree, box_of
from browser_core.layout.used_values import used_value as used_value


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, bounds: Bounds) -> "Rect":
        """Snapped to Chromium's 64ths of a pixel, which also hides the error of long sums."""
        left, top, right, bottom = (_snapped(edge) for edge in bounds)
        return cls(left, top, right - left, bottom - top)

    @property
    def bounds(self) -> Bounds:
        return self.x, self.y, self.x + self.width, self.y + self.height


def _snapped(length: float) -> float:
    return round(length * 64) / 64 if abs(length) < 2**25 else 2.0**25 * (-1 if length < 0 else 1)


def pieces_of(tree: LayoutTree, element: Element) -> list[tuple[Box, Bounds]]:
    """The element's border boxes, each with the box in whose coordinates it is given."""
    box = element.box
    if isinstance(box, Box):
        positions.origin(tree, box)
        return [(box, (0.0, 0.0, box.width, box.height))]
    if isinstance(box, Inline):
        positions.origin(tree, box.first)
        return fragments.pieces(box)
    return svg.pieces(tree, element) if element.connected else []


def client_rects(element: Element) -> list[Rect]:
    """https://drafts.csswg.org/cssom-view/#dom-element-getclientrects"""
    tree, _ = box_of(element)
    return [
        Rect.around(mapped_bounds(to_viewport(tree, box), bounds))
        for box, bounds in pieces_of(tree, element)
    ]


def enclosing(rects: Sequence[Rect]) -> Rect:
    """https://drafts.csswg.org/cssom-view/#element-get-the-bounding-box"""
    filled = [rect.bounds for rect in rects if rect.width and rect.height]
    if len(rects) == 1 or not filled:
        return rects[0] if rects else Rect(0.0, 0.0, 0.0, 0.0)
    return Rect.around(reduce(united, filled))


def bounding_rect(element: Element) -> Rect:
    return enclosing(client_rects(element))


class ObservedBoxes(NamedTuple):
    """Untransformed, and empty for an inline box."""

    content_rect: Rect = Rect(0.0, 0.0, 0.0, 0.0)
    """Within the padding box."""
    content: tuple[float, float] = (0.0, 0.0)
    """The inline and the block size."""
    border: tuple[float, float] = (0.0, 0.0)


def observed_boxes(element: Element) -> ObservedBoxes:
    """https://drafts.csswg.org/resize-observer/#calculate-box-size"""
    tree, box = box_of(element)
    if not isinstance(box, Box):
        return ObservedBoxes()
    positions.origin(tree, box)
    left, top, right, bottom = box_model.content_box(box)
    x, y, _, _ = box_model.padding_box(box)
    content = Rect.around((left - x, top - y, right - x, bottom - y))
    flow, width, height = box.style.flow, _snapped(box.width), _snapped(box.height)
    return ObservedBoxes(content, turned(flow, *content[2:]), turned(flow, width, height))


def content_origin(element: Element) -> tuple[float, float]:
    """The corner of its content box, in the viewport."""
    box, (left, top) = bounding_rect(element), observed_boxes(element).content_rect[:2]
    style = computed_style(element)
    return box.x + style["border-left-width"] + left, box.y + style["border-top-width"] + top


def content_size(element: Element) -> tuple[float, float]:
    return observed_boxes(element).content_rect[2:]
