"""Small changes to the tree that editing commands are made of."""

from browser_core.dom.cloning import clone
from browser_core.dom.mutation import insert, remove, remove_attribute, set_attribute
from browser_core.dom.nodes import Element, Node, Text
from browser_core.dom.ranges import Point, node_length
from browser_core.dom.text import split
from browser_core.dom.traversal import child_at, children
from browser_core.html.editing.flattening import is_block


def lineage(node: Node, host: Element) -> list[Element]:
    """The elements around the node that are inside the host, innermost first."""
    found = []
    while node is not host and isinstance(parent := node.parent, Element) and parent is not host:
        found.append(parent)
        node = parent
    return found


def block_of(node: Node, host: Element) -> Element:
    around = [node, *lineage(node, host)]
    return next((each for each in around if isinstance(each, Element) and is_block(each)), host)


def split_text(point: Point) -> tuple[Node, Node | None]:
    """The same place, as a parent and the child after it."""
    node, offset = point
    if not isinstance(node, Text) or node.parent is None:
        return node, child_at(node, offset)
    if 0 < offset < node_length(node):
        split(node, offset)
    return node.parent, node.next if offset else node


def split_before(element: Node, child: Node | None) -> Node:
    """Moves the child and those after it into a copy of the element, which then follows it."""
    twin = clone(element, False)
    if isinstance(twin, Element):
        remove_attribute(twin, "id")
    put_after(twin, element)
    while child is not None:
        moved, child = child, child.next
        insert(moved, twin)
    return twin


def isolate(node: Node, ancestor: Element) -> Element:
    """Splits what lies between the two. Gives the part of the ancestor that holds only the node."""
    while (parent := node.parent) is not None:
        if node.next is not None:
            split_before(parent, node.next)
        node = parent if node.previous is None else split_before(parent, node)
        if parent is ancestor:
            break
    assert isinstance(node, Element)
    return node


def put_after(node: Node, sibling: Node) -> None:
    if sibling.parent is not None:
        insert(node, sibling.parent, sibling.next)


def wrap(nodes: list[Node], tag: str, attributes: dict[str, str] | None = None) -> Element:
    wrapper = Element(nodes[0].document, tag)
    for name, value in (attributes or {}).items():
        set_attribute(wrapper, name, value)
    put_after(wrapper, nodes[-1])
    for node in nodes:
        insert(node, wrapper)
    return wrapper


def unwrap(element: Element) -> None:
    for child in reversed(list(children(element))):
        put_after(child, element)
    remove(element)


def rename(element: Element, tag: str) -> Element:
    renamed = wrap([element], tag, element.attributes)
    unwrap(element)
    return renamed


def merge_with_neighbours(element: Element) -> None:
    """With those that have the same name and attributes."""
    for first in (element, element.previous):
        second = first.next if first is not None else None
        if (
            isinstance(first, Element)
            and isinstance(second, Element)
            and (first.tag, first.attributes) == (second.tag, second.attributes)
        ):
            for child in list(children(second)):
                insert(child, first)
            remove(second)


def inline_style(element: Element) -> dict[str, str]:
    parts = [each.partition(":") for each in element.attributes.get("style", "").split(";")]
    return {name.strip().lower(): value.strip() for name, colon, value in parts if colon}


def set_inline_style(element: Element, name: str, value: str) -> None:
    """An empty value removes the property."""
    declared = inline_style(element) | {name: value}
    if text := " ".join([f"{key}: {each};" for key, each in declared.items() if each]):
        set_attribute(element, "style", text)
    else:
        remove_attribute(element, "style")
