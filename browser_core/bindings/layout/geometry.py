"""The ops of CSSOM View. https://drafts.csswg.org/cssom-view/"""

from itertools import groupby
from typing import Literal

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op, reading
from browser_core.css.styles import computed_style, is_rendered
from browser_core.css.values.computed import Percentage
from browser_core.dom.nodes import Document, Element, Node, ShadowRoot
from browser_core.dom.slots import flat_parent
from browser_core.dom.traversal import retarget
from browser_core.layout import geometry, hit_testing, metrics, scrolling, svg, text_rects
from browser_core.layout.geometry import Rect
from browser_core.layout.image_maps import area_or_self
from browser_core.layout.intersection import intersect
from browser_core.layout.tree import current_tree

Alignment = Literal["start", "center", "end", "nearest", "if-needed"]
Behavior = Literal["auto", "instant", "smooth"]
Area = tuple[float, float, float, float]

_NEAR_VIEWPORT = [Percentage(150.0)] * 4


@op
def client_rects(window: PageHost, element: Element) -> list[Area]:
    return list(geometry.client_rects(element))


@op
def bounding_client_rect(window: PageHost, element: Element) -> Area:
    return geometry.bounding_rect(element)


@op
def range_client_rects(
    window: PageHost, start: Node, start_offset: int, end: Node, end_offset: int, enclose: bool
) -> list[Area]:
    rects = text_rects.range_rects(start, start_offset, end, end_offset)
    return [geometry.enclosing(rects)] if enclose else list(rects)


@op
def svg_bounding_box(window: PageHost, element: Element) -> Area:
    current_tree(element.document)  # Percentages refer to the size of the `svg`.
    bounds = svg.bounding_box(element) if is_rendered(element) else None
    return Rect.around(bounds or (0.0, 0.0, 0.0, 0.0))


@op
def offset_parent(window: PageHost, element: Element) -> Element | None:
    return metrics.offset_parent(element)


@op
def offset_metric(window: PageHost, element: Element, index: Literal[0, 1, 2, 3]) -> int:
    return metrics.offsets(element)[index]


@op
def client_metric(window: PageHost, element: Element, index: Literal[0, 1, 2, 3]) -> int:
    return metrics.client_area(element)[index]


@op
def scroll_size(window: PageHost, element: Element, down: bool) -> int:
    return metrics.scroll_size(element)[down]


@op
def viewport_length(window: PageHost, down: bool) -> int:
    return round(window.viewport()[down])


@op
def scroll_offset(window: PageHost, target: Element | Document, down: bool) -> float:
    return scrolling.scroll_position(target)[down]


@op
def scroll_box(
    window: PageHost,
    target: Element | Document,
    x: float | None,
    y: float | None,
    relative: bool,
    behavior: Behavior,
) -> None:
    left, top = scrolling.scroll_position(target)
    left = left if x is None else x + left * relative
    top = top if y is None else y + top * relative
    with scrolling.scroll_behavior(target.document, behavior):
        scrolling.scroll_to(target, left, top)
    window.request_rendering()


@op
def scroll_into_view(
    window: PageHost, element: Element, block: Alignment, inline: Alignment, behavior: Behavior
) -> None:
    with scrolling.scroll_behavior(element.document, behavior):
        scrolling.scroll_into_view(element, block, inline)
    window.request_rendering()


@op
def scrolling_element(window: PageHost, document: Document) -> Element | None:
    return scrolling.scrolling_element(document)


@op
def elements_from_point(
    window: PageHost, scope: Document | ShadowRoot, x: float, y: float
) -> list[Node]:
    elements = hit_testing.elements_at(scope.document, x, y)
    elements[:0] = [area_or_self(each, x, y) for each in elements[:1]]
    return [node for node, _ in groupby(retarget(each, scope) for each in elements) if node]


@op
def caret_from_point(
    window: PageHost, document: Document, x: float, y: float
) -> tuple[Node, int] | None:
    element = hit_testing.element_at(document, x, y)
    if element is None:
        return None
    scope = retarget(element, document)
    return text_rects.caret_in(element, x, y) if scope is element else (scope, 0)


@op
def layout_position(window: PageHost, element: Element, down: bool) -> int:
    return metrics.position(element)[down]


@reading
def check_visibility(
    window: PageHost, element: Element, opacity: bool, visibility: bool, relevance: bool
) -> bool:
    """https://drafts.csswg.org/cssom-view/#dom-element-checkvisibility"""
    if not is_rendered(element) or computed_style(element)["display"] == "contents":
        return False
    if visibility and computed_style(element)["visibility"] != "visible":
        return False
    node: Node | None = element
    while (opacity or relevance) and isinstance(node, Element):
        style = computed_style(node)
        if opacity and style["opacity"] == 0:
            return False
        may_skip = relevance and node is not element and style["content-visibility"] == "auto"
        if may_skip and not intersect(node, None, _NEAR_VIEWPORT).is_intersecting:
            return False
        node = flat_parent(node)
    return True
