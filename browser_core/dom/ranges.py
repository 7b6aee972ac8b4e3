"""https://dom.spec.whatwg.org/#ranges: boundary points, and ranges that follow mutations."""

from collections.abc import Callable, Sequence

from browser_core import work
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import CharacterData, Document, DocumentType, Element, Node, Text
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.strings import utf16_length
from browser_core.dom.traversal import (
    child_count,
    index,
    is_inclusive_ancestor,
    precedes,
    root,
    walked,
)

Point = tuple[Node, int]
"""https://dom.spec.whatwg.org/#concept-range-bp"""


def node_length(node: Node) -> int:
    return utf16_length(node.data) if isinstance(node, CharacterData) else child_count(node)


def checked_point(node: Node, offset: int) -> Point:
    if isinstance(node, DocumentType):
        raise DOMException("InvalidNodeTypeError", "A doctype cannot hold a boundary point.")
    if not 0 <= offset <= node_length(node):
        raise DOMException("IndexSizeError", f"The offset {offset} is past the node's end.")
    return node, offset


def point_before(node: Node) -> Point:
    if node.parent is None:
        raise DOMException("InvalidNodeTypeError", "The node has no parent.")
    return node.parent, index(node)


def point_after(node: Node) -> Point:
    parent, offset = point_before(node)
    return parent, offset + 1


def child_towards(ancestor: Node, node: Node) -> Node | None:
    """The child of `ancestor` that is or contains `node`."""
    steps = 0
    while node.parent is not None and node.parent is not ancestor:
        node = node.parent
        steps += 1
    walked(steps)
    return None if node.parent is None else node


def compare(a: Point, b: Point) -> int:
    """https://dom.spec.whatwg.org/#concept-range-bp-position: -1 if `a` is before `b`, 0 or 1."""
    (node_a, offset_a), (node_b, offset_b) = a, b
    if node_a is node_b:
        return (offset_a > offset_b) - (offset_a < offset_b)
    if (child := child_towards(node_a, node_b)) is not None:
        return 1 if index(child) < offset_a else -1
    if (child := child_towards(node_b, node_a)) is not None:
        return -1 if index(child) < offset_b else 1
    return -1 if precedes(node_a, node_b) else 1


def common_ancestor(a: Node, b: Node) -> Node:
    """Of two nodes in one tree."""
    above = {a}
    while a.parent is not None:
        above.add(a := a.parent)
    walked(len(above) * 2)
    while b not in above and b.parent is not None:
        b = b.parent
    return b


class Range:
    """https://dom.spec.whatwg.org/#concept-live-range. It is live while anything holds it."""

    __slots__ = ("end", "holders", "start", "watcher")

    def __init__(self, start: Point, end: Point) -> None:
        self.start, self.end = start, end
        self.holders = 0
        self.watcher: LiveRanges | None = None

    def hold(self) -> None:
        self.holders += 1
        self.set(self.start, self.end)

    def release(self) -> None:
        self.holders -= 1
        self.set(self.start, self.end)

    def nodes(self) -> list[Node]:
        return [self.start[0], self.end[0]]

    def set(self, start: Point, end: Point) -> None:
        self.start, self.end = start, end
        if self.watcher is not None:
            del self.watcher.ranges[self]
        self.watcher = start[0].document.extra(LiveRanges) if self.holders else None
        if self.watcher is not None:
            self.watcher.ranges[self] = None

    def set_start(self, point: Point) -> None:
        keeps_end = self.shares_root(point[0]) and compare(point, self.end) <= 0
        self.set(point, self.end if keeps_end else point)

    def set_end(self, point: Point) -> None:
        keeps_start = self.shares_root(point[0]) and compare(self.start, point) <= 0
        self.set(self.start if keeps_start else point, point)

    def shares_root(self, node: Node) -> bool:
        return root(node) is root(self.start[0])


class LiveRanges(DocumentObserver):
    follows_nodes = True

    def __init__(self, document: Document) -> None:
        self.ranges: dict[Range, None] = {}

    def _move(self, moved: Callable[[Node, int], Point]) -> None:
        work.owe(len(self.ranges))
        for each in self.ranges:
            each.start, each.end = moved(*each.start), moved(*each.end)

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        if self.ranges and node.next is not None:
            self._move(
                lambda at, offset: (at, offset + (at is node.parent and offset > index(node)))
            )

    def removing(self, node: Node) -> None:
        def moved(at: Node, offset: int) -> Point:
            if at is node.parent:
                return at, offset - (offset > index(node))
            return point_before(node) if is_inclusive_ancestor(node, at) else (at, offset)

        if self.ranges:
            self._move(moved)

    def data_changed(
        self, node: CharacterData, old: str, offset: int, count: int, new_count: int
    ) -> None:
        def moved(at: Node, position: int) -> Point:
            if at is not node or position <= offset:
                return at, position
            return at, offset if position <= offset + count else position + new_count - count

        self._move(moved)

    def text_split(self, node: Text, offset: int, rest: Text) -> None:
        def moved(at: Node, position: int) -> Point:
            if at is node and position > offset:
                return rest, position - offset
            return at, position + (at is node.parent and position == index(rest))

        self._move(moved)

    def text_merged(self, node: Text, offset: int, other: Text) -> None:
        def moved(at: Node, position: int) -> Point:
            if at is other:
                return node, offset + position
            return (
                (node, offset) if at is node.parent and position == index(other) else (at, position)
            )

        self._move(moved)

    def adopted(self, node: Node, old_document: Document, elements: Sequence[Element]) -> None:
        old = old_document.find_extra(LiveRanges)
        for each in [] if old is None else list(old.ranges):
            each.set(each.start, each.end)
