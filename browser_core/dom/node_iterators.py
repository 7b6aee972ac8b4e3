"""https://dom.spec.whatwg.org/#interface-nodeiterator, but for the page's own filter."""

from collections.abc import Sequence

from browser_core import work
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.traversal import (
    following,
    following_subtree,
    is_inclusive_ancestor,
    preceding,
)


def next_shown(
    root: Node, start: Node, what_to_show: int, forwards: bool, inclusive: bool
) -> Node | None:
    """The first node from `start` on whose type is in the mask."""
    step = following if forwards else preceding
    node = start if inclusive else step(start, root)
    skipped = 0
    while node is not None and not what_to_show >> (node.type - 1) & 1:
        node = step(node, root)
        skipped += 1
    work.charge(skipped)
    return node


class NodeIterator:
    __slots__ = ("before_reference", "reference", "root")

    def __init__(self, root: Node) -> None:
        self.root = self.reference = root
        self.before_reference = True

    def hold(self) -> None:
        self.root.document.extra(LiveIterators).iterators[self] = None

    def release(self) -> None:
        self.root.document.extra(LiveIterators).iterators.pop(self, None)

    def nodes(self) -> list[Node]:
        return [self.root]

    def advance(self, what_to_show: int, forwards: bool) -> Node | None:
        """https://dom.spec.whatwg.org/#concept-nodeiterator-traverse"""
        inclusive = self.before_reference == forwards
        node = next_shown(self.root, self.reference, what_to_show, forwards, inclusive)
        if node is not None:
            self.reference, self.before_reference = node, not forwards
        return node

    def removing(self, node: Node) -> None:
        """https://dom.spec.whatwg.org/#nodeiterator-pre-removing-steps"""
        if not is_inclusive_ancestor(node, self.reference) or is_inclusive_ancestor(
            node, self.root
        ):
            return
        if self.before_reference and (after := following_subtree(node, self.root)) is not None:
            self.reference = after
        else:
            self.reference, self.before_reference = preceding(node) or self.root, False


class LiveIterators(DocumentObserver):
    follows_nodes = True

    def __init__(self, document: Document) -> None:
        self.iterators: dict[NodeIterator, None] = {}

    def removing(self, node: Node) -> None:
        work.owe(len(self.iterators))
        for iterator in self.iterators:
            iterator.removing(node)

    def adopted(self, node: Node, old_document: Document, elements: Sequence[Element]) -> None:
        if (old := old_document.find_extra(LiveIterators)) is not None:
            for iterator in [each for each in old.iterators if each.root.document is node.document]:
                del old.iterators[iterator]
                self.iterators[iterator] = None
