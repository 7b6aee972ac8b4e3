"""Overflow as far as it matters above some line, such as the viewport's bottom edge.

To measure all of it, every absolute box must be laid out. Most of a long page lies below the line,
and a glance shows that nothing there rises above the box that holds it.
"""

from collections.abc import Sequence

from browser_core.layout import engine, overflow, positions
from browser_core.layout.block import BLOCK
from browser_core.layout.boxes import NO_OVERFLOW, Box, Overflow, Paragraph
from browser_core.layout.coordinates import to_viewport
from browser_core.layout.flow import VERTICAL
from browser_core.layout.grid import GRID
from browser_core.layout.replaced import REPLACED
from browser_core.layout.scroll_offsets import offset_of
from browser_core.layout.table import TABLE_PART
from browser_core.layout.tree import LayoutTree

_NOT_AT_ALL, _TO_ITS_CONTAINER, _ANY_DISTANCE = range(3)
"""How far what a box holds may rise above it. The second is for an absolute box that escapes it."""


class Horizon:
    def __init__(self, y: float) -> None:
        """In the viewport's coordinates."""
        self._y = y
        self._children: dict[Box, Sequence[Box]] = {}
        self._overflows: dict[Box, Overflow] = {}

    def children_of(self, tree: LayoutTree, box: Box) -> Sequence[Box]:
        """Without those that lie below the line, with all that they hold."""
        if box not in self._children:
            a, b, c, d, _, top = to_viewport(tree, box)
            children = box.children
            if (a, b, c, d) == (1, 0, 0, 1):
                limit = self._y - top + (offset_of(tree, box)[1] if box.style.scrolls else 0.0)
                children = [each for each in children if each.y <= limit or _may_rise(each)]
            self._children[box] = children
        return self._children[box]

    def overflow_of(self, tree: LayoutTree, box: Box) -> Overflow:
        if box.result is not None and box.result.holds_everything():
            return NO_OVERFLOW
        if box.overflow is not None or not box.children:
            return overflow.overflow_of(tree, box)
        if box not in self._overflows:
            children = self.children_of(tree, box)
            self._overflows[box] = overflow.measure(tree, box, children, self.overflow_of)
        return self._overflows[box]


def _may_rise(box: Box) -> bool:
    """Above its place in its parent. A sticky cell leaves its row."""
    style = box.style
    if style.out_of_flow or style.transforms or style.position == "sticky":
        return True
    return box.mode is TABLE_PART or _rise_within(box) != _NOT_AT_ALL


def _rise_within(box: Box) -> int:
    if box.style.flow & VERTICAL:
        return _ANY_DISTANCE
    if not box.children or (box.result is not None and not box.result.spills):
        return _NOT_AT_ALL
    if box.result is not box.arranged:
        engine.ensure_arranged(box)
    if box.rise is not None:
        return box.rise
    most = _NOT_AT_ALL
    for child in box.children:
        if child.style.out_of_flow:
            rise = _TO_ITS_CONTAINER if _hangs_from_its_top(child) else _ANY_DISTANCE
        elif child.y < 0.0 or child.style.transforms:
            rise = _ANY_DISTANCE
        elif child.result is None or child.result.spills:
            rise = _rise_within(child)
        else:
            continue
        if rise > most:
            most = rise
    if most == _TO_ITS_CONTAINER and (box.style.position != "static" or box.style.contains_fixed):
        most = _ANY_DISTANCE if box.mode is GRID else _NOT_AT_ALL
    box.rise = most
    return most


def _hangs_from_its_top(box: Box) -> bool:
    """Whether an out-of-flow box is drawn below its containing block's top, whatever its size."""
    style = box.style
    if style.position != "absolute" or style.transforms or style.flow & VERTICAL:
        return False
    (_, _, top, bottom), margin = style.inset, style.margin[2]
    if not (isinstance(top, float) and isinstance(margin, float) and bottom == "auto"):
        return False
    if top + margin < 0 or positions.is_in_top_layer(box):
        return False
    holds_only_text = all(
        isinstance(each, Paragraph) and not each.children for each in box.children
    )
    return (
        box.mode in (BLOCK, REPLACED)
        and holds_only_text
        and style.source["align-content"] == "normal"
    )
