"""https://dom.spec.whatwg.org/#traversal"""

from browser_core.bindings.dom.handles import Handles, held_object
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom.node_iterators import NodeIterator, next_shown
from browser_core.dom.nodes import Document, Node


@op
def shown_node_from(
    window: PageHost, root: Node, start: Node, what_to_show: int, forwards: bool, inclusive: bool
) -> Node | None:
    return next_shown(root, start, what_to_show, forwards, inclusive)


@op
def create_node_iterator(window: PageHost, root: Node) -> int:
    return window.extra(Handles).add(NodeIterator(root))


@op
def advance_iterator(
    window: PageHost, home: Document, handle: int, what_to_show: int, forwards: bool
) -> Node | None:
    return held_object(home, handle, NodeIterator).advance(what_to_show, forwards)


@op
def iterator_position(window: PageHost, home: Document, handle: int) -> tuple[Node, bool]:
    iterator = held_object(home, handle, NodeIterator)
    return iterator.reference, iterator.before_reference


@op
def set_iterator_position(
    window: PageHost, home: Document, handle: int, reference: Node, before: bool
) -> None:
    iterator = held_object(home, handle, NodeIterator)
    iterator.reference, iterator.before_reference = reference, before
