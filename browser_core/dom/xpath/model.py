"""https://www.w3.org/TR/xpath-10/#data-model: nodes, axes, and conversions between types."""

import math
import re
from collections.abc import Callable, Iterable
from decimal import Decimal

from browser_core import work
from browser_core.dom import traversal
from browser_core.dom.exceptions import DOMException
from browser_core.dom.names import split_key
from browser_core.dom.namespaces import XMLNS
from browser_core.dom.nodes import CharacterData, Element, Node, ProcessingInstruction

Item = Node | tuple[Element, str]
"""An attribute is its element and key, so that looking at one makes no `Attr`."""

Value = list[Item] | str | float | bool
"""A node-set is a list in document order."""

_NUMBER = re.compile(r"[ \t\r\n]*-?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)[ \t\r\n]*")


def node_of(item: Item) -> Node:
    return item[0] if isinstance(item, tuple) else item


def names_of(item: Item) -> tuple[str | None, str | None, str]:
    """The namespace, prefix and local name."""
    if isinstance(item, tuple):
        return split_key(item[1])
    if isinstance(item, Element):
        return item.namespace, item.prefix, item.local_name
    return None, None, item.target if isinstance(item, ProcessingInstruction) else ""


def string_value(item: Item) -> str:
    if isinstance(item, tuple):
        return item[0].attributes[item[1]]
    text = item.data if isinstance(item, CharacterData) else traversal.text_content(item)
    work.charge(len(text) >> 4)
    return text


def to_nodes(value: Value) -> list[Item]:
    if not isinstance(value, list):
        raise DOMException("TypeError", "The XPath value is not a node-set.")
    return value


def to_string(value: Value) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return string_value(value[0]) if value else ""
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(int(value)) if value.is_integer() else format(Decimal(repr(value)), "f")


def to_number(value: Value) -> float:
    if isinstance(value, (bool, float)):
        return float(value)
    text = to_string(value)
    return float(text) if _NUMBER.fullmatch(text) else math.nan


def to_boolean(value: Value) -> bool:
    return bool(value) and not (isinstance(value, float) and math.isnan(value))


def _chain(node: Node | None, step: Callable[[Node], Node | None]) -> list[Item]:
    found: list[Item] = []
    while node is not None:
        found.append(node)
        node = step(node)
    return found


def _ancestors(item: Item) -> list[Item]:
    return _chain(item[0] if isinstance(item, tuple) else item.parent, lambda node: node.parent)


def _descendants(item: Item) -> Iterable[Item]:
    return () if isinstance(item, tuple) else traversal.descendants(item)


def _following(item: Item) -> list[Item]:
    step = traversal.following if isinstance(item, tuple) else traversal.following_subtree
    return _chain(step(node_of(item)), traversal.following)


def _preceding(item: Item) -> list[Item]:
    above = set(_ancestors(item))
    earlier = _chain(traversal.preceding(node_of(item)), traversal.preceding)
    return [node for node in earlier if node not in above]


def _attributes(item: Item) -> list[Item]:
    if not isinstance(item, Element):
        return []
    return [(item, key) for key in item.attributes if not key.endswith(XMLNS)]


def _siblings(step: Callable[[Node], Node | None]) -> Callable[[Item], list[Item]]:
    return lambda item: [] if isinstance(item, tuple) else _chain(step(item), step)


AXES: dict[str, Callable[[Item], Iterable[Item]]] = {
    "ancestor": _ancestors,
    "ancestor-or-self": lambda item: [item, *_ancestors(item)],
    "attribute": _attributes,
    "child": lambda item: () if isinstance(item, tuple) else traversal.children(item),
    "descendant": _descendants,
    "descendant-or-self": lambda item: [item, *_descendants(item)],
    "following": _following,
    "following-sibling": _siblings(lambda node: node.next),
    "namespace": lambda item: (),
    "parent": lambda item: _chain(
        item[0] if isinstance(item, tuple) else item.parent, lambda node: None
    ),
    "preceding": _preceding,
    "preceding-sibling": _siblings(lambda node: node.previous),
    "self": lambda item: (item,),
}
"""Each gives its nodes nearest first."""

REVERSE_AXES = ("ancestor", "ancestor-or-self", "preceding", "preceding-sibling")
