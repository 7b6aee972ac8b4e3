"""Walks over the tree. None recurses, since a script can build a tree of any depth."""

from collections.abc import Iterator, Sequence
from itertools import islice

from browser_core import work
from browser_core.dom.nodes import Document, Element, Node, ShadowRoot, Text
from browser_core.dom.observer import DocumentObserver


def walked(steps: int) -> None:
    """Counts a walk whose length a page controls. It never raises, so observers may walk too."""
    if steps > 16:
        work.owe(steps >> 2)


def children(node: Node) -> Iterator[Node]:
    child = node.first_child
    while child is not None:
        yield child
        child = child.next


def child_elements(node: Node) -> Iterator[Element]:
    child = node.first_child
    while child is not None:
        if isinstance(child, Element):
            yield child
        child = child.next


def following(node: Node, within: Node | None = None) -> Node | None:
    """The next node in tree order."""
    return node.first_child or following_subtree(node, within)


def following_subtree(node: Node, within: Node | None = None) -> Node | None:
    """The next node in tree order that is not a descendant of `node`."""
    current: Node | None = node
    while current is not None and current is not within:
        if current.next is not None:
            return current.next
        current = current.parent
    return None


def preceding(node: Node, within: Node | None = None) -> Node | None:
    """The previous node in tree order."""
    if node is within:
        return None
    return node.parent if node.previous is None else last_inclusive_descendant(node.previous)


def last_inclusive_descendant(node: Node) -> Node:
    while node.last_child is not None:
        node = node.last_child
    return node


def descendants(node: Node) -> Iterator[Node]:
    current = node.first_child
    while current is not None:
        yield current
        current = current.first_child or current.next or following_subtree(current, node)


def descendant_elements(node: Node) -> Iterator[Element]:
    current = node.first_child
    while current is not None:
        if isinstance(current, Element):
            yield current
        current = current.first_child or current.next or following_subtree(current, node)


def ancestors(node: Node) -> Iterator[Node]:
    parent = node.parent
    while parent is not None:
        yield parent
        parent = parent.parent


def shadow_including_nodes(node: Node) -> list[Node]:
    """`node` and all below it, with each shadow tree before its host's children."""
    found: list[Node] = []
    pending: list[Node] = []
    current: Node | None = node
    while current is not None:
        found.append(current)
        after = None if current is node else current.next
        below = current.first_child
        if isinstance(current, Element) and current.shadow_root is not None:
            if after is not None:
                pending.append(after)
            after, below = below, current.shadow_root
        if below is None:
            current = after or (pending.pop() if pending else None)
        else:
            if after is not None:
                pending.append(after)
            current = below
    walked(len(found) * 4)
    return found


def shadow_including_elements(node: Node) -> list[Element]:
    return [each for each in shadow_including_nodes(node) if isinstance(each, Element)]


def root(node: Node) -> Node:
    steps = 0
    while node.parent is not None:
        node = node.parent
        steps += 1
    walked(steps)
    return node


def shadow_including_parent(node: Node) -> Node | None:
    return node.host if isinstance(node, ShadowRoot) else node.parent


def shadow_including_root(node: Node) -> Node:
    return node.document if node.connected else _path_to_root(node)[-1]


def parent_element(node: Node) -> Element | None:
    parent = node.parent
    return parent if isinstance(parent, Element) else None


def is_inclusive_ancestor(ancestor: Node, node: Node) -> bool:
    current: Node | None = node
    steps = 0
    while current is not None and current is not ancestor:
        current = current.parent
        steps += 1
    walked(steps)
    return current is not None


def is_shadow_including_ancestor(ancestor: Node, node: Node) -> bool:
    """Inclusive."""
    current: Node | None = node
    steps = 0
    while current is not None and current is not ancestor:
        current = current.parent or shadow_including_parent(current)
        steps += 1
    walked(steps)
    return current is not None


def retarget(node: Node, against: Node | None) -> Node:
    """https://dom.spec.whatwg.org/#retarget"""
    while isinstance(top := root(node), ShadowRoot) and top.host is not None:
        if against is not None and is_shadow_including_ancestor(top, against):
            break
        node = top.host
    return node


def index(node: Node) -> int:
    count = 0
    while node.previous is not None:
        node = node.previous
        count += 1
    walked(count)
    return count


def child_count(node: Node) -> int:
    return 0 if node.last_child is None else index(node.last_child) + 1


def child_at(node: Node, position: int) -> Node | None:
    walked(position)
    return next(islice(children(node), position, None), None)


def precedes(a: Node, b: Node) -> bool:
    """Whether `a` comes before `b` in shadow-including tree order. False across trees."""
    path_a, path_b = _path_to_root(a), _path_to_root(b)
    if a is b or path_a[-1] is not path_b[-1]:
        return False
    while path_a and path_b and path_a[-1] is path_b[-1]:
        path_a.pop()
        path_b.pop()
    if not path_a or not path_b:
        return not path_a
    first, second = path_a[-1], path_b[-1]
    if first.parent is None or second.parent is None:
        return first.parent is None
    # Walking from both costs their distance apart, wherever they stand among their siblings.
    after_first, after_second = first.next, second.next
    steps = 0
    while after_first and after_second and after_first is not second and after_second is not first:
        after_first, after_second = after_first.next, after_second.next
        steps += 2
    walked(steps)
    return after_first is not None and after_second is not first


def _path_to_root(node: Node) -> list[Node]:
    path = [node]
    while (parent := node.parent or shadow_including_parent(node)) is not None:
        path.append(node := parent)
    walked(len(path) * 2)
    return path


def text_content(node: Node) -> str:
    """https://dom.spec.whatwg.org/#concept-descendant-text-content, or a text node's own data."""
    if isinstance(node, Text):
        return node.data
    child = node.first_child
    if isinstance(child, Text) and child.next is None:
        return child.data
    nodes = list(descendants(node))
    walked(len(nodes) * 2)
    return "".join([each.data for each in nodes if isinstance(each, Text)])


def child_text(node: Node) -> str:
    """https://dom.spec.whatwg.org/#concept-child-text-content"""
    return "".join([child.data for child in children(node) if isinstance(child, Text)])


def document_element(document: Document) -> Element | None:
    child = document.first_child
    while child is not None and not isinstance(child, Element):
        child = child.next
    return child


def element_by_id(tree: Node, element_id: str) -> Element | None:
    if not element_id:
        return None
    if isinstance(tree, Document):
        return tree.extra(IdIndex).find(element_id)
    elements = list(descendant_elements(tree))
    walked(len(elements) * 2)
    return next((each for each in elements if each.attributes.get("id") == element_id), None)


class IdIndex(DocumentObserver):
    """The connected elements of a document by their `id`."""

    transient = True
    observes_first = True
    connected_only = True

    def __init__(self, document: Document) -> None:
        self._document = document
        self._elements: dict[str, dict[Element, None]] = {}
        self._first: dict[str, Element | None] = {}
        self.inserted(document, shadow_including_elements(document))

    def find(self, element_id: str) -> Element | None:
        if element_id in self._first:
            return self._first[element_id]
        candidates = self._elements.get(element_id)
        if candidates is None:
            return None
        walked(len(candidates))
        first = None
        for element in candidates:
            if root(element) is self._document and (first is None or precedes(element, first)):
                first = element
        self._first[element_id] = first
        return first

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        for element in elements:
            if "id" in element.attributes:
                self._add(element, element.attributes["id"])

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        for element in elements:
            if "id" in element.attributes:
                self._discard(element, element.attributes["id"])

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        if key == "id" and old is not None:
            self._discard(element, old)
        if key == "id" and new is not None:
            self._add(element, new)

    def _add(self, element: Element, element_id: str) -> None:
        self._elements.setdefault(element_id, {})[element] = None
        self._first.pop(element_id, None)

    def _discard(self, element: Element, element_id: str) -> None:
        self._first.pop(element_id, None)
        elements = self._elements.get(element_id, {})
        elements.pop(element, None)
        if not elements:
            self._elements.pop(element_id, None)
