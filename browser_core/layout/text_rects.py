"""https://drafts.csswg.org/cssom-view/#dom-range-getclientrects"""

from bisect import bisect_left

from browser_core import work
from browser_core.css.styles import computed_style
from browser_core.dom.nodes import Element, Node, Text
from browser_core.dom.slots import flat_parent
from browser_core.dom.strings import utf16_length, utf16_slice
from browser_core.dom.traversal import (
    child_at,
    descendants,
    following,
    following_subtree,
    is_inclusive_ancestor,
)
from browser_core.layout import fragments
from browser_core.layout.boxes import CONTENTS, Box, Inline, Paragraph
from browser_core.layout.coordinates import to_viewport
from browser_core.layout.geometry import Rect, client_rects
from browser_core.layout.matrices import mapped_bounds
from browser_core.layout.paragraphs import collapsed
from browser_core.layout.style import digest
from browser_core.layout.tree import box_of


def _paragraph_of(text: Text, owner: Box | Inline) -> Paragraph | None:
    container = owner if isinstance(owner, Box) else owner.first.parent
    pending = list(container.children) if container else []
    while pending:
        work.charge(1)
        box = pending.pop()
        if isinstance(box, Paragraph):
            if text in box.texts:
                return box
        elif box.element is None:
            pending += box.children
    return None


def text_rects(text: Text, start: int = 0, end: int | None = None) -> list[Rect]:
    """One for each line of the text between two UTF-16 offsets."""
    parent = holder = flat_parent(text)
    if not isinstance(parent, Element):
        return []
    tree, _ = box_of(parent)
    while holder is not None and holder.box is CONTENTS:
        holder = flat_parent(holder)
    if holder is None or not isinstance(holder.box, (Box, Inline)):
        return []
    if (paragraph := _paragraph_of(text, holder.box)) is None:
        return []
    style, index = digest(computed_style(parent)), paragraph.texts.index(text)
    first, last = paragraph.text_offsets[2 * index : 2 * index + 2]

    def offset_of(units: int | None) -> int:
        """Counted from the end, since a space at the start may have collapsed."""
        before = collapsed(utf16_slice(text.data, 0, units), style.text)
        return max(last - len(collapsed(text.data, style.text)) + len(before), first)

    matrix = to_viewport(tree, paragraph)
    inline = holder.box if isinstance(holder.box, Inline) else None
    lines = fragments.text_bounds(paragraph, offset_of(start), offset_of(end), style, inline)
    return [Rect.around(mapped_bounds(matrix, bounds)) for bounds in lines]


def caret_in(element: Element, x: float, y: float) -> tuple[Node, int]:
    """The place in the element's text that is nearest to a point of the viewport."""

    def distance(rect: Rect) -> tuple[float, float]:
        left, top, right, bottom = rect.bounds
        return max(top - y, y - bottom, 0.0), max(left - x, x - right, 0.0)

    texts = [node for node in descendants(element) if isinstance(node, Text)]
    lines = [(text, rect) for text in texts for rect in text_rects(text)]
    if not lines:
        return element, 0
    text, line = min(lines, key=lambda entry: distance(entry[1]))

    def is_past(offset: int) -> bool:
        rects = text_rects(text, offset, offset + 1)
        if not rects or (rects[0].y == line.y and rects[0].x >= line.x + line.width):
            return True
        return (rects[0].y, rects[0].x + rects[0].width / 2) > (line.y, x)

    return text, bisect_left(range(utf16_length(text.data)), True, key=is_past)


def _node_at(container: Node, offset: int) -> Node | None:
    return child_at(container, offset) or following_subtree(container)


def range_rects(start: Node, start_offset: int, end: Node, end_offset: int) -> list[Rect]:
    if not start.connected:
        return []
    node = start if isinstance(start, Text) else _node_at(start, start_offset)
    stop = following_subtree(end) if isinstance(end, Text) else _node_at(end, end_offset)
    rects: list[Rect] = []
    selected: set[Node | None] = set()
    while node is not None and node is not stop:
        work.charge(10)
        if isinstance(node, Text):
            first = start_offset if node is start else 0
            rects += text_rects(node, first, end_offset if node is end else None)
        elif isinstance(node, Element) and not is_inclusive_ancestor(node, end):
            rects += [] if node.parent in selected else client_rects(node)
            selected.add(node)
        node = following(node)
    return rects
