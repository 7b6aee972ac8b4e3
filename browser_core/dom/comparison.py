"""How two nodes compare, in content and in position."""

from browser_core import work
from browser_core.dom.attributes import attr_value
from browser_core.dom.names import split_key
from browser_core.dom.nodes import (
    Attr,
    CharacterData,
    DocumentType,
    Element,
    Node,
    ProcessingInstruction,
)
from browser_core.dom.traversal import following, is_inclusive_ancestor, precedes, root

DISCONNECTED = 1
PRECEDING = 2
FOLLOWING = 4
CONTAINS = 8
CONTAINED_BY = 16
IMPLEMENTATION_SPECIFIC = 32


def are_equal(a: Node, b: Node) -> bool:
    """https://dom.spec.whatwg.org/#concept-node-equals"""
    left: Node | None = a
    right: Node | None = b
    while left is not None and right is not None:
        work.charge(2)
        if (
            left.type != right.type
            or _properties(left) != _properties(right)
            or (left.first_child is None) != (right.first_child is None)
            or (left is not a and (left.next is None) != (right.next is None))
        ):
            return False
        left, right = following(left, a), following(right, b)
    return True


def _properties(node: Node) -> object:
    if isinstance(node, Element):
        attributes = {split_key(key)[::2]: value for key, value in node.attributes.items()}
        return node.namespace, node.prefix, node.local_name, attributes
    if isinstance(node, ProcessingInstruction):
        return node.target, node.data
    if isinstance(node, CharacterData):
        return node.data
    if isinstance(node, DocumentType):
        return node.name, node.public_id, node.system_id
    return (split_key(node.key)[::2], attr_value(node)) if isinstance(node, Attr) else None


def document_position(node: Node, other: Node) -> int:
    """https://dom.spec.whatwg.org/#dom-node-comparedocumentposition: where `other` stands."""
    if node is other:
        return 0
    anchor, other_anchor = _anchor(node), _anchor(other)
    tree, other_tree = root(anchor), root(other_anchor)
    if tree is not other_tree:
        order = PRECEDING if other_tree.id < tree.id else FOLLOWING
        return DISCONNECTED | IMPLEMENTATION_SPECIFIC | order
    if isinstance(node, Attr) and isinstance(other, Attr) and node.owner is other_anchor:
        keys = list(node.owner.attributes)
        order = PRECEDING if keys.index(other.key) < keys.index(node.key) else FOLLOWING
        return IMPLEMENTATION_SPECIFIC | order
    if other is other_anchor and is_inclusive_ancestor(other, anchor):
        return CONTAINS | PRECEDING
    if node is anchor and is_inclusive_ancestor(node, other_anchor):
        return CONTAINED_BY | FOLLOWING
    return PRECEDING if precedes(other_anchor, anchor) else FOLLOWING


def _anchor(node: Node) -> Node:
    return (node.owner or node) if isinstance(node, Attr) else node
