"""What a range contains: reading, copying, removing and adding to it."""

from browser_core import work
from browser_core.dom import mutation, text
from browser_core.dom.cloning import clone
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import CharacterData, DocumentFragment, DocumentType, Node, Text
from browser_core.dom.ranges import (
    Point,
    Range,
    child_towards,
    common_ancestor,
    node_length,
    point_after,
    point_before,
)
from browser_core.dom.strings import utf16_slice
from browser_core.dom.traversal import child_at, children, following, following_subtree, index
from browser_core.dom.validity import ensure_insertable


def _node_after(point: Point) -> Node | None:
    return child_at(*point) or following_subtree(point[0])


def text_between(start: Point, end: Point) -> str:
    """https://dom.spec.whatwg.org/#dom-range-stringifier"""
    (first, start_offset), (last, end_offset) = start, end
    if first is last and isinstance(first, CharacterData):
        return utf16_slice(first.data, start_offset, end_offset) if isinstance(first, Text) else ""
    parts = [utf16_slice(first.data, start_offset)] if isinstance(first, Text) else []
    node = _node_after(start)
    stop = last if isinstance(last, CharacterData) else _node_after(end)
    while node is not None and node is not stop:
        if isinstance(node, Text):
            parts.append(node.data)
        node = following(node)
    work.charge(len(parts))
    if isinstance(last, Text):
        parts.append(utf16_slice(last.data, 0, end_offset))
    return "".join(parts)


def _divide(start: Point, end: Point) -> tuple[Node | None, list[Node], Node | None]:
    """The children of the common ancestor: one partly in the range, those in it, and another."""
    ancestor = common_ancestor(start[0], end[0])
    first, last = child_towards(ancestor, start[0]), child_towards(ancestor, end[0])
    begin = start[1] if first is None else index(first) + 1
    return first, list(children(ancestor))[begin : end[1] if last is None else index(last)], last


def _transfer(start: Point, end: Point, target: Node | None, *, remove: bool) -> None:
    """The walk that cloning, extracting and deleting share. Deleting has no target."""
    node = start[0]
    if node is end[0] and isinstance(node, CharacterData):
        copy = clone(node, False)
        if target is not None and isinstance(copy, CharacterData):
            copy.data = utf16_slice(node.data, start[1], end[1])
            mutation.insert(copy, target)
        if remove:
            mutation.replace_data(node, start[1], end[1] - start[1], "")
        return
    first, contained, last = _divide(start, end)
    if target is not None and any(isinstance(child, DocumentType) for child in contained):
        raise DOMException("HierarchyRequestError", "A fragment cannot hold a doctype.")
    if first is not None:
        _transfer(start, (first, node_length(first)), _shell(first, target), remove=remove)
    for child in contained:
        if target is None:
            mutation.remove(child)
        else:
            mutation.insert(child if remove else clone(child, True), target)
    if last is not None:
        _transfer((last, 0), end, _shell(last, target), remove=remove)


def _shell(node: Node, target: Node | None) -> Node | None:
    """Where the contents of a partly contained node go."""
    if target is None or isinstance(node, CharacterData):
        return target
    mutation.insert(copy := clone(node, False), target)
    return copy


def clone_contents(live: Range) -> DocumentFragment:
    """https://dom.spec.whatwg.org/#concept-range-clone"""
    fragment = DocumentFragment(live.start[0].document)
    if live.start != live.end:
        _transfer(live.start, live.end, fragment, remove=False)
    return fragment


def extract_contents(live: Range) -> DocumentFragment:
    """https://dom.spec.whatwg.org/#concept-range-extract"""
    fragment = DocumentFragment(live.start[0].document)
    delete_contents(live, fragment)
    return fragment


def delete_contents(live: Range, target: DocumentFragment | None = None) -> None:
    """https://dom.spec.whatwg.org/#dom-range-deletecontents"""
    start, end = live.start, live.end
    if start != end:
        first = child_towards(common_ancestor(start[0], end[0]), start[0])
        gap = start if first is None else point_after(first)
        _transfer(start, end, target, remove=True)
        live.set(gap, gap)


def insert_node(live: Range, node: Node) -> None:
    """https://dom.spec.whatwg.org/#concept-range-insert"""
    container, offset = live.start
    before = container if isinstance(container, Text) else child_at(container, offset)
    parent = container if before is None else before.parent
    if parent is None or container is node:
        raise DOMException("HierarchyRequestError", "The node cannot go at the range's start.")
    ensure_insertable(node, parent, before)
    if isinstance(container, Text):
        before = text.split(container, offset)
    if before is node:
        before = node.next
    mutation.remove(node)
    mutation.insert(node, parent, before)
    if live.start == live.end:
        live.set(live.start, (parent, node_length(parent) if before is None else index(before)))


def surround_contents(live: Range, parent: Node) -> None:
    """https://dom.spec.whatwg.org/#dom-range-surroundcontents"""
    first, _, last = _divide(live.start, live.end)
    if not all(each is None or isinstance(each, Text) for each in (first, last)):
        raise DOMException("InvalidStateError", "The range holds only a part of an element.")
    if parent.document is parent or isinstance(parent, (DocumentType, DocumentFragment)):
        raise DOMException("InvalidNodeTypeError", "This type of node cannot surround a range.")
    fragment = extract_contents(live)
    mutation.replace_all(None, parent)
    insert_node(live, parent)
    mutation.pre_insert(fragment, parent)
    live.set(point_before(parent), point_after(parent))
