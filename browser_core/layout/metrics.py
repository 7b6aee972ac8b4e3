"""The `offset`, `client` and `scroll` families, in whole pixels.

https://drafts.csswg.org/cssom-view/#extensions-to-the-htmlelement-interface
"""

from functools import reduce

from browser_core.css.styles import computed_style
from browser_core.dom.nodes import Element, Node, ShadowRoot
from browser_core.dom.slots import flat_parent
from browser_core.dom.traversal import root
from browser_core.layout import box_model, overflow, positions, scrolling
from browser_core.layout.boxes import Bounds, Box, Inline
from browser_core.layout.coordinates import sticky_offset
from browser_core.layout.flow import physical_sides
from browser_core.layout.matrices import united
from browser_core.layout.sizing import clamp
from browser_core.layout.style import digest
from browser_core.layout.table import TABLE
from browser_core.layout.tree import LayoutTree, box_of
from browser_core.layout.viewport import principal_body

Metrics = tuple[int, int, int, int]
"""Left, top, width and height."""

_NONE = (0, 0, 0, 0)


def _rounded(*lengths: float) -> Metrics:
    left, top, width, height = (int(clamp(n + 0.5001, -(2**25), 2**25) // 1) for n in lengths)
    return left, top, width, height


def _trees_around(node: Node) -> list[Node]:
    trees = [root(node)]
    while isinstance(tree := trees[-1], ShadowRoot) and tree.host is not None:
        trees.append(root(tree.host))
    return trees


def offset_parent(element: Element) -> Element | None:
    """https://drafts.csswg.org/cssom-view/#dom-htmlelement-offsetparent"""
    _, box = box_of(element)
    body = principal_body(element.document)
    if box is None or element is body:
        return None
    position, visible_trees = box.style.position, _trees_around(element)
    ancestor = flat_parent(element)
    while isinstance(ancestor, Element):
        if isinstance(ancestor.box, (Box, Inline)):
            style = ancestor.box.style
            qualifies = style.contains_fixed or (
                position != "fixed" and (style.position != "static" or ancestor is body)
            )
            qualifies |= position == "static" and ancestor.tag in ("td", "th", "table")
            if qualifies and root(ancestor) in visible_trees:
                return ancestor
            if style.position == "fixed":
                return None
        ancestor = flat_parent(ancestor)
    return None


def _layout_pieces(tree: LayoutTree, box: Box | Inline) -> list[Bounds]:
    if isinstance(box, Inline):
        pieces = positions.inline_pieces(tree, box)
    else:
        x, y = positions.origin(tree, box)
        pieces = [(x, y, x + box.width, y + box.height)]
    current: Box | None = box.first if isinstance(box, Inline) else box
    while current is not None:
        if current.style.position == "sticky":
            x, y = sticky_offset(tree, current)
            pieces = [
                (left + x, top + y, right + x, bottom + y) for left, top, right, bottom in pieces
            ]
        current = positions.container(current)
    return pieces


def offsets(element: Element) -> Metrics:
    tree, box = box_of(element)
    if box is None:
        return _NONE
    pieces = _layout_pieces(tree, box)
    x, y, _, _ = pieces[0]
    left, top, right, bottom = reduce(united, [p for p in pieces if p[2] > p[0]] or pieces[:1])
    parent, body = offset_parent(element), principal_body(element.document)
    if element is body:
        x = y = 0.0
    elif parent is not None and (parent is not body or parent.box.style.position != "static"):
        parent_x, parent_y, _, _ = _layout_pieces(tree, parent.box)[0]
        if parent is not body and isinstance(parent.box, Box):
            border_left, _, border_top, _ = box_model.borders(parent.box)
            parent_x, parent_y = parent_x + border_left, parent_y + border_top
        x, y = x - parent_x, y - parent_y
    return _rounded(x, y, right - left, bottom - top)


def position(element: Element) -> tuple[int, int]:
    """From the document's corner, whatever is scrolled or transformed."""
    tree, box = box_of(element)
    return (0, 0) if box is None else _rounded(*_layout_pieces(tree, box)[0])[:2]


def client_area(element: Element) -> Metrics:
    document = element.document
    is_viewport = element.parent is document
    if document.mode == "quirks":
        is_viewport = element is principal_body(document)
    if is_viewport and document.host.shows(document):
        style = digest(computed_style(element))
        left, _, top, _ = physical_sides(style.view, style.border)
        return _rounded(left, top, *document.host.viewport())
    tree, box = box_of(element)
    if not isinstance(box, Box):
        return _NONE
    positions.origin(tree, box)
    if box.mode is TABLE:
        return _rounded(0.0, 0.0, box.width, box.height)
    left, top, right, bottom = box_model.padding_box(box)
    return _rounded(left, top, right - left, bottom - top)


def scroll_size(element: Element) -> tuple[int, int]:
    tree, box = scrolling.scroller(element)
    if box is None:
        return 0, 0
    left, top, right, bottom = overflow.scrollable_bounds(tree, box)
    if box.mode is TABLE:
        right, bottom = max(right, left + box.width), max(bottom, top + box.height)
    return _rounded(0.0, 0.0, right - left, bottom - top)[2:]
