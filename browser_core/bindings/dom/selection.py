"""https://w3c.github.io/selection-api/#selection-interface"""

from browser_core.bindings.dom.handles import Handles, held_object
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom import range_contents, selection
from browser_core.dom.nodes import Document, Node, ShadowRoot
from browser_core.dom.ranges import (
    Range,
    checked_point,
    compare,
    node_length,
    point_after,
    point_before,
)
from browser_core.dom.selection import Selection
from browser_core.dom.traversal import is_shadow_including_ancestor, root
from browser_core.html.editing import clipboard


def _selected_range(window: PageHost) -> Range | None:
    return window.extra(Selection).range if selection.anchor_and_focus(window.document) else None


def _is_in(document: Document, node: Node) -> bool:
    return node.connected and node.document is document


@op
def selection_points(window: PageHost) -> tuple[Node, int, Node, int, bool] | None:
    """The anchor, the focus, and whether the focus comes first."""
    points = selection.anchor_and_focus(window.document)
    return None if points is None else (*points[0], *points[1], window.extra(Selection).backwards)


@op
def set_selection_points(
    window: PageHost, anchor: Node, anchor_offset: int, focus: Node, focus_offset: int
) -> None:
    points = checked_point(anchor, anchor_offset), checked_point(focus, focus_offset)
    if _is_in(window.document, anchor) and _is_in(window.document, focus):
        selection.select(window.document, *points)


@op
def composed_selection(
    window: PageHost, shadow_roots: list[ShadowRoot]
) -> tuple[Node, int, Node, int] | None:
    """https://w3c.github.io/selection-api/#dom-selection-getcomposedranges"""
    if (live := _selected_range(window)) is None:
        return None
    start, end = live.start, live.end
    while isinstance(tree := root(start[0]), ShadowRoot) and tree.host is not None:
        if any(is_shadow_including_ancestor(tree, each) for each in shadow_roots):
            break
        start, end = point_before(tree.host), point_after(tree.host)
    return *start, *end


@op
def clear_selection(window: PageHost) -> None:
    selection.clear(window.document)


@op
def is_selected_range(window: PageHost, home: Document, handle: int) -> bool:
    return _selected_range(window) is held_object(home, handle, Range)


@op
def hold_selected_range(window: PageHost) -> int | None:
    live = _selected_range(window)
    return None if live is None else window.extra(Handles).add(live)


@op
def add_selected_range(window: PageHost, home: Document, handle: int) -> bool:
    live = held_object(home, handle, Range)
    if _selected_range(window) is not None or not _is_in(window.document, live.start[0]):
        return False
    window.extra(Selection).set_range(live)
    return True


@op
def delete_selected_contents(window: PageHost) -> None:
    if (live := _selected_range(window)) is not None:
        range_contents.delete_contents(live)


@op
def selection_contains(window: PageHost, node: Node, partly: bool) -> bool:
    live = _selected_range(window)
    if live is None or not live.shares_root(node):
        return False
    first, last = (node, 0), (node, node_length(node))
    if partly:
        first, last = last, first
    return compare(live.start, first) <= 0 <= compare(live.end, last)


@op
def selected_text(window: PageHost) -> str:
    return clipboard.selected_text(window.document)
