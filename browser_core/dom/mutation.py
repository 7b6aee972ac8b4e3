"""https://dom.spec.whatwg.org/#mutation-algorithms

Every change to a node passes through here, and is told to its document's observers.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from browser_core import work
from browser_core.dom import templates
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import (
    AttrNodes,
    CharacterData,
    Document,
    DocumentFragment,
    Element,
    Node,
    Text,
)
from browser_core.dom.observer import observers_of
from browser_core.dom.strings import utf16_length, utf16_slice, utf16_splice
from browser_core.dom.traversal import children, shadow_including_elements, shadow_including_nodes
from browser_core.dom.validity import ensure_insertable


class _DetachedElements(Sequence[Element]):
    """A subtree's elements, found only if an observer asks.

    Frameworks build trees from the leaves up, so walking at each step would take quadratic time.
    """

    __slots__ = ("_elements", "_node")

    def __init__(self, node: Node) -> None:
        self._node = node
        self._elements: list[Element] | None = None

    def _list(self) -> list[Element]:
        if self._elements is None:
            self._elements = shadow_including_elements(self._node)
        return self._elements

    def __getitem__(self, position: Any) -> Any:
        return self._list()[position]

    def __iter__(self) -> Iterator[Element]:
        return iter(self._list())

    def __len__(self) -> int:
        return len(self._list())


def _set_connected(node: Node, connected: bool) -> Sequence[Element]:
    """Gives the elements of the subtree, for the observers."""
    if not isinstance(node, Element):
        node.connected = connected
        return ()
    if node.first_child is None and node.shadow_root is None:
        node.connected = connected
        return (node,)
    if node.connected == connected:
        return _DetachedElements(node)
    elements = []
    for each in shadow_including_nodes(node):
        each.connected = connected
        if isinstance(each, Element):
            elements.append(each)
    return elements


def link(node: Node, parent: Node) -> None:
    """Appends with no observer told. Only for building a fresh, detached subtree."""
    previous = node.previous = parent.last_child
    if previous is None:
        parent.first_child = node
    else:
        previous.next = node
    parent.last_child = node
    node.parent = parent


def pre_insert(node: Node, parent: Node, before: Node | None = None) -> None:
    """https://dom.spec.whatwg.org/#concept-node-pre-insert"""
    ensure_insertable(node, parent, before)
    insert(node, parent, node.next if before is node else before)


def insert(node: Node, parent: Node, before: Node | None = None) -> None:
    """https://dom.spec.whatwg.org/#concept-node-insert"""
    nodes = _insert(node, parent, before)
    if nodes:
        previous = nodes[0].previous
        for tell in parent.document.audiences[parent.connected].children_changed:
            tell(parent, nodes, (), previous, before)


def _insert(node: Node, parent: Node, before: Node | None) -> Sequence[Node]:
    nodes: Sequence[Node]
    if isinstance(node, DocumentFragment):
        nodes = list(children(node))
        replace_all(None, node)
    else:
        nodes = (node,)
    document = parent.document
    for each in nodes:
        if each.parent is not None or each.document is not document:
            adopt(each, document)
        if before is None:
            link(each, parent)
        else:
            previous = each.previous = before.previous
            if previous is None:
                parent.first_child = each
            else:
                previous.next = each
            before.previous = each
            each.next = before
            each.parent = parent
        document.version += 1
        elements = _set_connected(each, parent.connected)
        for tell in document.audiences[parent.connected].inserted:
            tell(each, elements)
    return nodes


def remove(node: Node) -> None:
    """https://dom.spec.whatwg.org/#concept-node-remove. Does nothing to a node with no parent."""
    parent = node.parent
    if parent is not None:
        previous, following = node.previous, node.next
        _remove(node, parent)
        for tell in parent.document.audiences[parent.connected].children_changed:
            tell(parent, (), (node,), previous, following)


def _remove(node: Node, parent: Node) -> None:
    document = parent.document
    for tell in document.audiences[parent.connected].removing:
        tell(node)
    previous, following = node.previous, node.next
    if previous is None:
        parent.first_child = following
    else:
        previous.next = following
    if following is None:
        parent.last_child = previous
    else:
        following.previous = previous
    node.parent = node.previous = node.next = None
    document.version += 1
    elements = _set_connected(node, False)
    for tell in document.audiences[parent.connected].removed:
        tell(node, parent, elements)


def replace(child: Node, node: Node, parent: Node) -> None:
    """https://dom.spec.whatwg.org/#concept-node-replace: puts `node` in the place of `child`."""
    ensure_insertable(node, parent, child, replacing=True)
    before = node.next if child.next is node else child.next
    remove(node)
    previous = parent.last_child if before is None else before.previous
    removed: Sequence[Node] = ()
    if child.parent is not None:
        previous, removed = child.previous, (child,)
        _remove(child, parent)
    added = _insert(node, parent, before)
    for tell in parent.document.audiences[parent.connected].children_changed:
        tell(parent, added, removed, previous, before)


def replace_all(node: Node | None, parent: Node) -> None:
    """https://dom.spec.whatwg.org/#concept-node-replace-all"""
    if node is not None:
        remove(node)
    removed = list(children(parent))
    work.owe(len(removed) * 5)
    for child in removed:
        _remove(child, parent)
    added = () if node is None else _insert(node, parent, None)
    if added or removed:
        for tell in parent.document.audiences[parent.connected].children_changed:
            tell(parent, added, removed, None, None)


def set_text_content(node: Node, text: str) -> None:
    """https://dom.spec.whatwg.org/#string-replace-all"""
    if text and node.first_child is None:
        insert(Text(node.document, text), node)
    else:
        replace_all(Text(node.document, text) if text else None, node)


def adopt(node: Node, document: Document) -> None:
    """https://dom.spec.whatwg.org/#concept-node-adopt"""
    remove(node)
    pending = [(node, document)]
    while pending:
        node, document = pending.pop()
        old_document = node.document
        if old_document is document:
            continue
        for observer in observers_of(old_document):
            observer.leaving(node)
            if observer.follows_nodes:
                document.extra(type(observer))
        elements = []
        for each in shadow_including_nodes(node):
            each.document = document
            each.box = None
            if isinstance(each, Element):
                elements.append(each)
                each.style = None
                if each.extras is not None:
                    for attr in each.extras.get(AttrNodes, {}).values():
                        attr.document = document
                if each.content is not None:
                    pending.append((each.content, templates.inert_document(document)))
        # Whatever was cached by the old document's version must be stale by the new one's.
        document.version = max(document.version, old_document.version) + 1
        for observer in observers_of(document):
            observer.adopted(node, old_document, elements)


def set_attribute(element: Element, key: str, value: str) -> None:
    attributes = element.attributes = element.attributes or {}
    old = attributes.get(key)
    attributes[key] = value
    document = element.document
    document.version += 1
    for tell in document.audiences[element.connected].attribute_changed:
        tell(element, key, old, value)


def remove_attribute(element: Element, key: str) -> None:
    old = element.attributes.pop(key, None)
    if old is None:
        return
    if (attrs := element.find_extra(AttrNodes)) and (attr := attrs.pop(key, None)):
        attr.owner, attr.value = None, old
    document = element.document
    document.version += 1
    for tell in document.audiences[element.connected].attribute_changed:
        tell(element, key, old, None)


def set_data(node: CharacterData, data: str) -> None:
    _change_data(node, data, 0, utf16_length(node.data), utf16_length(data))


def replace_data(node: CharacterData, offset: int, count: int, data: str) -> None:
    """https://dom.spec.whatwg.org/#concept-cd-replace"""
    count = min(count, _length_from(node, offset))
    work.charge(len(node.data) >> 8)
    spliced = utf16_splice(node.data, offset, offset + count, data)
    _change_data(node, spliced, offset, count, utf16_length(data))


def substring_data(node: CharacterData, offset: int, count: int) -> str:
    """https://dom.spec.whatwg.org/#concept-cd-substring"""
    return utf16_slice(node.data, offset, offset + min(count, _length_from(node, offset)))


def _length_from(node: CharacterData, offset: int) -> int:
    length = utf16_length(node.data)
    if not 0 <= offset <= length:
        raise DOMException("IndexSizeError", f"The offset {offset} is past the length {length}.")
    return length - offset


def _change_data(node: CharacterData, data: str, offset: int, count: int, new_count: int) -> None:
    old, node.data = node.data, data
    document = node.document
    document.version += 1
    for observer in observers_of(document):
        observer.data_changed(node, old, offset, count, new_count)


def change_state(element: Element, pseudo_class: str) -> None:
    document = element.document
    document.version += 1
    for observer in observers_of(document):
        observer.state_changed(element, pseudo_class)
