"""Which nodes may go where."""

from typing import NoReturn

from browser_core import work
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import (
    Attr,
    Document,
    DocumentFragment,
    DocumentType,
    Element,
    Node,
    Text,
)
from browser_core.dom.traversal import children


def ensure_insertable(
    node: Node, parent: Node, child: Node | None, *, replacing: bool = False
) -> None:
    """https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity

    With `replacing`, the checks of https://dom.spec.whatwg.org/#concept-node-replace instead.
    """
    if not isinstance(parent, (Element, Document, DocumentFragment)):
        _refuse("This node type cannot have children.")
    if node is parent or (_has_nodes_below(node) and _contains(node, parent)):
        _refuse("The new child contains the parent.")
    if child is not None and child.parent is not parent:
        raise DOMException("NotFoundError", "The reference node is not a child of this node.")
    if isinstance(node, (Document, Attr)):
        _refuse("This node type cannot be a child.")
    if isinstance(parent, Document):
        _ensure_document_child(node, parent, child, child if replacing else None)
    elif isinstance(node, DocumentType):
        _refuse("Only a document can have a doctype.")


def _has_nodes_below(node: Node) -> bool:
    return node.first_child is not None or (
        isinstance(node, Element) and (node.shadow_root is not None or node.content is not None)
    )


def _contains(ancestor: Node, node: Node) -> bool:
    """https://dom.spec.whatwg.org/#concept-tree-host-including-inclusive-ancestor"""
    if node.connected and not ancestor.connected:
        return False
    depth = 0
    current: Node | None = node
    while current is not None and current is not ancestor:
        current = current.host if isinstance(current, DocumentFragment) else current.parent
        depth += 1
    work.charge(depth >> 2)
    return current is not None


def _ensure_document_child(
    node: Node, document: Document, child: Node | None, replaced: Node | None
) -> None:
    incoming = list(children(node)) if isinstance(node, DocumentFragment) else [node]
    if any(isinstance(each, Text) for each in incoming):
        _refuse("A document cannot have text as a child.")
    result = list(children(document))
    position = len(result) if child is None else result.index(child)
    result[position : position + (replaced is not None)] = incoming
    kinds = [type(each) for each in result if isinstance(each, (DocumentType, Element))]
    if kinds not in ([], [DocumentType], [Element], [DocumentType, Element]):
        _refuse("A document can have only one doctype and one element, in that order.")


def _refuse(reason: str) -> NoReturn:
    raise DOMException("HierarchyRequestError", reason)
