"""https://drafts.csswg.org/cssom-view/#scrolling"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce

from browser_core.css.styles import computed_style
from browser_core.dom.nodes import Document, Element
from browser_core.dom.traversal import document_element
from browser_core.layout import box_model, positions
from browser_core.layout.boxes import Bounds, Box
from browser_core.layout.coordinates import is_fixed_to, to_container
from browser_core.layout.flow import Sides, reversed_axes, turned
from browser_core.layout.geometry import pieces_of
from browser_core.layout.matrices import IDENTITY, intersected, mapped_bounds, translated, united
from browser_core.layout.scroll_offsets import (
    UNSCROLLED,
    ScrollOffsets,
    limits,
    offset_of,
    set_offset,
)
from browser_core.layout.style import digest, resolve
from browser_core.layout.text_areas import text_bounds
from browser_core.layout.tree import LayoutTree, box_of, current_tree
from browser_core.layout.viewport import principal_body

_SHARES = {"start": 0.0, "center": 0.5, "end": 1.0}


def scrolling_element(document: Document) -> Element | None:
    """https://drafts.csswg.org/cssom-view/#dom-document-scrollingelement"""
    root, body = document_element(document), principal_body(document)
    if document.mode != "quirks":
        return root
    if root is None or body is None or not document.host.shows(document):
        return body
    styles = [digest(computed_style(element)) for element in (root, body)]
    is_scrollable = all(style.scrolls and style.display != "none" for style in styles)
    return None if is_scrollable else body


def _scrolled_node(target: Element | Document) -> Element | Document:
    if isinstance(target, Element) and (target.tag == "body" or target.parent is target.document):
        return target.document if target is scrolling_element(target.document) else target
    return target


def scroller(target: Element | Document) -> tuple[LayoutTree, Box | None]:
    """The box that scrolls when `target` is scrolled."""
    node = _scrolled_node(target)
    if isinstance(node, Document):
        tree = current_tree(node)
        return tree, tree.viewport
    tree, box = box_of(node)
    return tree, box if isinstance(box, Box) else None


def scroll_position(target: Element | Document) -> tuple[float, float]:
    state = target.document.find_extra(ScrollOffsets)
    if state is None or _scrolled_node(target) not in state.offsets:
        return UNSCROLLED
    tree, box = scroller(target)
    return UNSCROLLED if box is None else offset_of(tree, box)


def scroll_to(target: Element | Document, x: float, y: float) -> None:
    target.document.extra(ScrollOffsets).glides.pop(_scrolled_node(target), None)
    if (x, y) != scroll_position(target):
        tree, box = scroller(target)
        if box is not None:
            set_offset(tree, box, x, y)


@contextmanager
def scroll_behavior(document: Document, behavior: str) -> Iterator[None]:
    """Takes back those of the scrolls inside that are smooth, for `glide` to carry out."""
    state = document.extra(ScrollOffsets)
    before, unannounced = dict(state.offsets), set(state.unannounced)
    yield
    for node in {**before, **state.offsets}:
        start, end = before.get(node, UNSCROLLED), state.offsets.get(node, UNSCROLLED)
        styled = document_element(node) if isinstance(node, Document) else node
        if (
            start == end
            or not isinstance(styled, Element)
            or not isinstance(node, (Element, Document))
        ):
            continue
        if (
            computed_style(styled)["scroll-behavior"] if behavior == "auto" else behavior
        ) == "smooth":
            scroll_to(node, *start)
            state.glides[node] = [end, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)]
            if node not in unannounced:
                state.unannounced.pop(node, None)


def reveal_caret(area: Element, text_before: str) -> None:
    """In a `textarea`."""
    tree, box = scroller(area)
    if box is not None:
        _, top, _, bottom = box_model.content_box(box)
        line_bottom = text_bounds(box, area, text_before)[3]
        line_top = line_bottom - box.style.text.above - box.style.text.below
        x, y = offset_of(tree, box)
        scroll_to(area, x, min(max(y, line_bottom - bottom), line_top - top))


def glide(document: Document) -> None:
    """Moves each smooth scroll on by a frame. It takes two, so that no action waits for one."""
    glides = document.extra(ScrollOffsets).glides
    for node, stops in list(glides.items()):
        assert isinstance(node, (Element, Document))
        scroll_to(node, *stops.pop())
        if stops:
            glides[node] = stops


def scroll_range(target: Element | Document) -> tuple[float, float]:
    """The greatest offsets."""
    tree, box = scroller(target)
    return limits(tree, box)[2:] if box is not None and box.style.scrolls else UNSCROLLED


def scroll_into_view(element: Element, block: str = "start", inline: str = "nearest") -> None:
    """https://drafts.csswg.org/cssom-view/#scroll-a-target-into-view

    Beside the standard's alignments, `if-needed` centres a target that is not wholly in view.
    """
    tree, _ = box_of(element)
    pieces = pieces_of(tree, element)
    if not pieces:
        return
    box = pieces[0][0]
    bounds = reduce(united, [_relative_to(tree, box, *piece) for piece in pieces])
    bounds = _grown(bounds, _sides(element, "scroll-margin", 0.0, 0.0), 1)
    flow = digest(computed_style(element)).flow
    while True:
        while (base := positions.container(box)) is not None:
            if base.style.scrolls and not is_fixed_to(box, base):
                target = mapped_bounds(to_container(tree, box, base), bounds)
                _reveal(tree, base, target, turned(flow, inline, block), reversed_axes(flow))
            bounds = mapped_bounds(to_container(tree, box, base), bounds)
            if base.style.scrolls:
                bounds = intersected(bounds, box_model.padding_box(base)) or bounds
            box = base
        # The frames of one origin share a table of nodes.
        frame = tree.document.host.frame_element()
        if frame is None or frame.document.table is not tree.document.table:
            return
        tree, outer = box_of(frame)
        if not isinstance(outer, Box):
            return
        positions.origin(tree, outer)
        corner = translated(IDENTITY, *box_model.content_box(outer)[:2])
        box, bounds = outer, mapped_bounds(corner, bounds)


def _relative_to(tree: LayoutTree, base: Box, box: Box, bounds: Bounds) -> Bounds:
    (x, y), (base_x, base_y) = positions.origin(tree, box), positions.origin(tree, base)
    return mapped_bounds(translated(IDENTITY, x - base_x, y - base_y), bounds)


def _sides(element: Element, name: str, width: float, height: float) -> Sides[float]:
    style = computed_style(element)
    left, right = (resolve(style[f"{name}-{side}"], width) for side in ("left", "right"))
    top, bottom = (resolve(style[f"{name}-{side}"], height) for side in ("top", "bottom"))
    return left, right, top, bottom


def _grown(bounds: Bounds, sides: Sides[float], sign: int) -> Bounds:
    left, right, top, bottom = (sign * side for side in sides)
    return bounds[0] - left, bounds[1] - top, bounds[2] + right, bounds[3] + bottom


def _reveal(
    tree: LayoutTree,
    box: Box,
    target: Bounds,
    alignments: tuple[str, str],
    backwards: tuple[bool, bool],
) -> None:
    port = box_model.padding_box(box)
    if (element := box.element or document_element(tree.document)) is not None:
        padding = _sides(element, "scroll-padding", port[2] - port[0], port[3] - port[1])
        port = _grown(port, padding, -1)
    x, y = (
        offset
        + _distance(target[i] - port[i], target[i + 2] - port[i + 2], alignments[i], backwards[i])
        for i, offset in enumerate(offset_of(tree, box))
    )
    tree.document.extra(ScrollOffsets).glides.pop(box.element or tree.document, None)
    set_offset(tree, box, x, y)


def _distance(to_start: float, to_end: float, alignment: str, backwards: bool) -> float:
    """How far to scroll, given the distances that would align the two starts and the two ends."""
    if alignment in _SHARES:
        share = 1 - _SHARES[alignment] if backwards else _SHARES[alignment]
        return to_start + (to_end - to_start) * share
    if to_start * to_end <= 0:
        return 0.0
    return min(to_start, to_end, key=abs) if alignment == "nearest" else (to_start + to_end) / 2
