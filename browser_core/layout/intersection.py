"""https://w3c.github.io/IntersectionObserver/#calculate-intersection-rect-algo"""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from browser_core.css.values.computed import Percentage
from browser_core.dom.nodes import Document, Element
from browser_core.layout import box_model, positions
from browser_core.layout.boxes import Bounds, Box
from browser_core.layout.coordinates import to_viewport
from browser_core.layout.deferral import run_around
from browser_core.layout.geometry import Rect, bounding_rect, pieces_of
from browser_core.layout.matrices import intersected, mapped_bounds
from browser_core.layout.tree import LayoutTree, box_of, current_tree

_EMPTY = Rect(0.0, 0.0, 0.0, 0.0)


class Intersection(NamedTuple):
    root: Rect = _EMPTY
    target: Rect = _EMPTY
    visible: Rect = _EMPTY
    is_intersecting: bool = False

    @property
    def ratio(self) -> float:
        area = self.target.width * self.target.height
        return (
            self.visible.width * self.visible.height / area if area else float(self.is_intersecting)
        )


def _clip(tree: LayoutTree, box: Box) -> Bounds:
    left, top, right, bottom = mapped_bounds(to_viewport(tree, box), box_model.padding_box(box))
    left, right = (left, right) if box.style.clips_x else (-inf, inf)
    top, bottom = (top, bottom) if box.style.clips_y else (-inf, inf)
    return left, top, right, bottom


def _root_bounds(tree: LayoutTree, root: Box, margin: Sequence[Percentage]) -> Bounds:
    matrix = to_viewport(tree, root)
    own = box_model.padding_box(root) if root.style.scrolls else (0.0, 0.0, root.width, root.height)
    left, top, right, bottom = mapped_bounds(matrix, own)
    width, height = right - left, bottom - top
    return (
        left - margin[3].resolve(width),
        top - margin[0].resolve(height),
        right + margin[1].resolve(width),
        bottom + margin[2].resolve(height),
    )


def intersect(
    target: Element, root: Element | Document | None, margin: Sequence[Percentage]
) -> Intersection:
    """With no `root`, the target's own viewport stands in. `margin` runs clockwise from the top."""
    if not target.connected or (root is not None and root.document is not target.document):
        return Intersection()
    tree = box_of(root)[0] if isinstance(root, Element) else current_tree(target.document)
    if tree.deferral.is_active and (found := run_around(target)):
        box = found[0].box
        positions.origin(tree, box)
        rect = Rect.around(mapped_bounds(to_viewport(tree, box), (0.0, 0.0, box.width, box.height)))
        if not (estimate := _intersect(tree, target, box, rect, root, margin)).is_intersecting:
            return estimate
    rect, pieces = bounding_rect(target), pieces_of(tree, target)
    return _intersect(tree, target, pieces[0][0], rect, root, margin) if pieces else Intersection()


def _intersect(
    tree: LayoutTree,
    target: Element,
    box: Box | None,
    rect: Rect,
    root: Element | Document | None,
    margin: Sequence[Percentage],
) -> Intersection:
    root_box = root.box if isinstance(root, Element) else tree.viewport
    if not isinstance(root_box, Box) or root_box is target.box:
        return Intersection()
    clips = []
    while box is not root_box:
        if box is None:
            return Intersection()
        if (box.style.clips_x or box.style.clips_y) and box is not target.box:
            clips.append(_clip(tree, box))
        box = positions.container(box)
    root_bounds = _root_bounds(tree, root_box, margin)
    visible: Bounds | None = rect.bounds
    for clip in (*clips, root_bounds):
        visible = visible and intersected(visible, Rect.around(clip).bounds)
    shown = _EMPTY if visible is None else Rect.around(visible)
    return Intersection(Rect.around(root_bounds), rect, shown, visible is not None)
