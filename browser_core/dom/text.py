"""https://dom.spec.whatwg.org/#interface-text: splitting and joining text nodes."""

from typing import TypeGuard

from browser_core.dom import mutation
from browser_core.dom.nodes import Node, Text
from browser_core.dom.observer import observers_of
from browser_core.dom.strings import utf16_length
from browser_core.dom.traversal import descendants


def split(node: Text, offset: int) -> Text:
    """https://dom.spec.whatwg.org/#concept-text-split"""
    length = utf16_length(node.data)
    rest = type(node)(node.document, mutation.substring_data(node, offset, length))
    if node.parent is not None:
        mutation.insert(rest, node.parent, node.next)
        for observer in observers_of(node.document):
            observer.text_split(node, offset, rest)
    mutation.replace_data(node, offset, length, "")
    return rest


def whole_text(node: Text) -> str:
    while isinstance(node.previous, Text):
        node = node.previous
    parts = [node.data]
    while isinstance(node.next, Text):
        node = node.next
        parts.append(node.data)
    return "".join(parts)


def _is_exclusive_text(node: Node | None) -> TypeGuard[Text]:
    return type(node) is Text


def normalize(root: Node) -> None:
    """https://dom.spec.whatwg.org/#dom-node-normalize"""
    for node in list(filter(_is_exclusive_text, descendants(root))):
        if not node.data:
            mutation.remove(node)
        while _is_exclusive_text(other := node.next):
            offset = utf16_length(node.data)
            if other.data:
                mutation.replace_data(node, offset, 0, other.data)
            for observer in observers_of(node.document):
                observer.text_merged(node, offset, other)
            mutation.remove(other)
