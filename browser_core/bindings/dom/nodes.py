"""https://dom.spec.whatwg.org/#interface-node"""

from browser_core.bindings.dom.documents import clone_document
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op, reading
from browser_core.dom import cloning, comparison, mutation, names, text, traversal
from browser_core.dom.attributes import attr_value, set_attr_value
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import (
    Attr,
    CharacterData,
    Document,
    DocumentFragment,
    DocumentType,
    Element,
    Node,
    ProcessingInstruction,
    Text,
)
from browser_core.dom.strings import ascii_upper, utf16_length
from browser_core.html.documents import base_url


@reading
def node_name(window: PageHost, node: Element | Attr | ProcessingInstruction | DocumentType) -> str:
    if isinstance(node, Element):
        name = names.qualified_name(node)
        return ascii_upper(name) if node.tag and node.document.is_html else name
    if isinstance(node, Attr):
        return names.attribute_name(node.key)
    return node.name if isinstance(node, DocumentType) else node.target


@op
def node_base_url(window: PageHost, node: Node) -> str:
    return base_url(node.document)


@reading
def is_connected(window: PageHost, node: Node) -> bool:
    return node.connected


@reading
def owner_document(window: PageHost, node: Node) -> Document | None:
    return None if node.document is node else node.document


@reading
def root_node(window: PageHost, node: Node, composed: bool) -> Node:
    return traversal.shadow_including_root(node) if composed else traversal.root(node)


@reading
def parent_node(window: PageHost, node: Node) -> Node | None:
    return node.parent


@reading
def parent_element(window: PageHost, node: Node) -> Element | None:
    return traversal.parent_element(node)


@reading
def first_child(window: PageHost, node: Node) -> Node | None:
    return node.first_child


@reading
def last_child(window: PageHost, node: Node) -> Node | None:
    return node.last_child


@reading
def previous_sibling(window: PageHost, node: Node) -> Node | None:
    return node.previous


@reading
def next_sibling(window: PageHost, node: Node) -> Node | None:
    return node.next


@reading
def node_value(window: PageHost, node: Node) -> str | None:
    if isinstance(node, CharacterData):
        return node.data
    return attr_value(node) if isinstance(node, Attr) else None


@op
def set_node_value(window: PageHost, node: Node, value: str) -> None:
    if isinstance(node, CharacterData):
        mutation.set_data(node, value)
    elif isinstance(node, Attr):
        set_attr_value(node, value)


@reading
def text_content(window: PageHost, node: Node) -> str | None:
    if isinstance(node, (Element, DocumentFragment)):
        return traversal.text_content(node)
    return node_value(window, node)


@op
def set_text_content(window: PageHost, node: Node, value: str) -> None:
    if isinstance(node, (Element, DocumentFragment)):
        mutation.set_text_content(node, value)
    else:
        set_node_value(window, node, value)


@op
def normalize_node(window: PageHost, node: Node) -> None:
    text.normalize(node)


@op
def clone_node(window: PageHost, node: Node, deep: bool) -> Node:
    return clone_document(node, deep) if isinstance(node, Document) else cloning.clone(node, deep)


@op
def is_equal_node(window: PageHost, node: Node, other: Node | None) -> bool:
    return other is not None and comparison.are_equal(node, other)


@reading
def compare_document_position(window: PageHost, node: Node, other: Node) -> int:
    return comparison.document_position(node, other)


@reading
def contains_node(window: PageHost, node: Node, other: Node | None) -> bool:
    return other is not None and traversal.is_inclusive_ancestor(node, other)


@op
def lookup_prefix(window: PageHost, node: Node, namespace: str | None) -> str | None:
    return names.locate_prefix(node, namespace) if namespace else None


@op
def lookup_namespace(window: PageHost, node: Node, prefix: str | None) -> str | None:
    return names.locate_namespace(node, prefix or None)


@op
def insert_before(window: PageHost, parent: Node, node: Node, child: Node | None) -> None:
    mutation.pre_insert(node, parent, child)


@op
def append_child(window: PageHost, parent: Node, node: Node) -> None:
    mutation.pre_insert(node, parent, None)


@op
def replace_child(window: PageHost, parent: Node, node: Node, child: Node) -> None:
    mutation.replace(child, node, parent)


@op
def remove_child(window: PageHost, parent: Node, child: Node) -> None:
    if child.parent is not parent:
        raise DOMException("NotFoundError", "The node to be removed is not a child of this node.")
    mutation.remove(child)


@reading
def character_data(window: PageHost, node: CharacterData) -> str:
    return node.data


@op
def substring_data(window: PageHost, node: CharacterData, offset: int, count: int) -> str:
    return mutation.substring_data(node, offset, count)


@op
def append_data(window: PageHost, node: CharacterData, data: str) -> None:
    mutation.replace_data(node, utf16_length(node.data), 0, data)


@op
def replace_data(window: PageHost, node: CharacterData, offset: int, count: int, data: str) -> None:
    mutation.replace_data(node, offset, count, data)


@op
def split_text(window: PageHost, node: Text, offset: int) -> Text:
    return text.split(node, offset)


@op
def whole_text(window: PageHost, node: Text) -> str:
    return text.whole_text(node)
