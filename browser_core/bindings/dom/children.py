"""https://dom.spec.whatwg.org/#interface-parentnode and #interface-childnode"""

from collections.abc import Sequence

from browser_core import work
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op, reading
from browser_core.dom import mutation
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import DocumentFragment, Element, Node, Text
from browser_core.dom.strings import ascii_lower
from browser_core.dom.validity import ensure_insertable


def _element_from(node: Node | None) -> Element | None:
    while node is not None and not isinstance(node, Element):
        node = node.next
    return node


def _element_back_from(node: Node | None) -> Element | None:
    while node is not None and not isinstance(node, Element):
        node = node.previous
    return node


@reading
def first_element_child(window: PageHost, node: Node) -> Element | None:
    return _element_from(node.first_child)


@reading
def last_element_child(window: PageHost, node: Node) -> Element | None:
    return _element_back_from(node.last_child)


@reading
def next_element_sibling(window: PageHost, node: Node) -> Element | None:
    return _element_from(node.next)


@reading
def previous_element_sibling(window: PageHost, node: Node) -> Element | None:
    return _element_back_from(node.previous)


def _into_node(items: Sequence[Node | str], context: Node) -> Node:
    """https://dom.spec.whatwg.org/#converting-nodes-into-a-node"""
    nodes = [Text(context.document, item) if isinstance(item, str) else item for item in items]
    if len(nodes) == 1:
        return nodes[0]
    work.charge(len(nodes) * 10)
    fragment = DocumentFragment(context.document)
    for node in nodes:
        mutation.pre_insert(node, fragment)
    return fragment


@op
def prepend_nodes(window: PageHost, parent: Node, items: list[Node | str]) -> None:
    node = _into_node(items, parent)
    mutation.pre_insert(node, parent, parent.first_child)


@op
def append_nodes(window: PageHost, parent: Node, items: list[Node | str]) -> None:
    mutation.pre_insert(_into_node(items, parent), parent)


@op
def replace_children(window: PageHost, parent: Node, items: list[Node | str]) -> None:
    node = _into_node(items, parent)
    ensure_insertable(node, parent, None)
    mutation.replace_all(node, parent)


@op
def insert_nodes_before(window: PageHost, child: Node, items: list[Node | str]) -> None:
    if (parent := child.parent) is None:
        return
    previous, moving = child.previous, set(items)
    while previous is not None and previous in moving:
        previous = previous.previous
    node = _into_node(items, child)
    mutation.pre_insert(node, parent, parent.first_child if previous is None else previous.next)


def _viable_next_sibling(child: Node, items: Sequence[Node | str]) -> Node | None:
    following, moving = child.next, set(items)
    while following is not None and following in moving:
        following = following.next
    return following


@op
def insert_nodes_after(window: PageHost, child: Node, items: list[Node | str]) -> None:
    if (parent := child.parent) is not None:
        following = _viable_next_sibling(child, items)
        mutation.pre_insert(_into_node(items, child), parent, following)


@op
def replace_with_nodes(window: PageHost, child: Node, items: list[Node | str]) -> None:
    if (parent := child.parent) is None:
        return
    following = _viable_next_sibling(child, items)
    node = _into_node(items, child)
    if child.parent is parent:
        mutation.replace(child, node, parent)
    else:
        mutation.pre_insert(node, parent, following)


@op
def remove_node(window: PageHost, node: Node) -> None:
    mutation.remove(node)


def adjacent_position(element: Element, where: str) -> tuple[Node | None, Node | None]:
    """https://dom.spec.whatwg.org/#insert-adjacent: a parent, and the child to insert before."""
    match ascii_lower(where):
        case "beforebegin":
            return element.parent, element
        case "afterbegin":
            return element, element.first_child
        case "beforeend":
            return element, None
        case "afterend":
            return element.parent, element.next
    raise DOMException("SyntaxError", f"'{where}' is not a position next to an element.")


def _insert_adjacent(element: Element, where: str, node: Node) -> bool:
    parent, before = adjacent_position(element, where)
    if parent is not None:
        mutation.pre_insert(node, parent, before)
    return parent is not None


@op
def insert_adjacent_element(window: PageHost, element: Element, where: str, new: Element) -> bool:
    return _insert_adjacent(element, where, new)


@op
def insert_adjacent_text(window: PageHost, element: Element, where: str, data: str) -> None:
    _insert_adjacent(element, where, Text(element.document, data))
