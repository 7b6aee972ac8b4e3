"""`childNodes` and `children`. Scripts often change a parent while they index its children."""

from collections.abc import Sequence

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op, reading
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.traversal import child_elements, children, walked

_MAX_LISTS = 500


class ChildLists(DocumentObserver):
    """Keeps current the lists that have lately been asked for."""

    transient = True

    def __init__(self, document: Document) -> None:
        self._nodes: dict[Node | None, list[Node]] = {}
        self._elements: dict[Node | None, list[Node]] = {}

    def of(self, parent: Node, elements_only: bool) -> list[Node]:
        lists = self._elements if elements_only else self._nodes
        if parent not in lists:
            if len(lists) == _MAX_LISTS:
                lists.clear()
            lists[parent] = list(child_elements(parent) if elements_only else children(parent))
            walked(len(lists[parent]) * 2)
        return lists[parent]

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        if node.parent in self._nodes:
            _insert(self._nodes[node.parent], node, node.next)
        if node.parent in self._elements and isinstance(node, Element):
            following = node.next
            while following is not None and not isinstance(following, Element):
                following = following.next
            _insert(self._elements[node.parent], node, following)

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        if old_parent in self._nodes:
            _remove(self._nodes[old_parent], node)
        if old_parent in self._elements and isinstance(node, Element):
            _remove(self._elements[old_parent], node)

    def leaving(self, node: Node) -> None:
        self._clear()

    def freeing(self, nodes: set[Node]) -> None:
        self._clear()

    def _clear(self) -> None:
        self._nodes.clear()
        self._elements.clear()


def _insert(nodes: list[Node], node: Node, before: Node | None) -> None:
    position = len(nodes) if before is None else nodes.index(before)
    walked(0 if before is None else position >> 3)
    nodes.insert(position, node)


def _remove(nodes: list[Node], node: Node) -> None:
    position = -1 if nodes[-1] is node else nodes.index(node)
    walked(position >> 3)
    del nodes[position]


@reading
def child_count(window: PageHost, parent: Node, elements_only: bool) -> int:
    return len(parent.document.extra(ChildLists).of(parent, elements_only))


@reading
def child_at(window: PageHost, parent: Node, elements_only: bool, index: int) -> Node | None:
    nodes = parent.document.extra(ChildLists).of(parent, elements_only)
    return nodes[index] if 0 <= index < len(nodes) else None


@op
def child_elements_of(window: PageHost, parent: Node) -> list[Node]:
    return parent.document.extra(ChildLists).of(parent, True)
