"""https://www.w3.org/TR/xpath-10/#corelib"""

import math
import sys
from collections.abc import Callable
from typing import NamedTuple

from browser_core.dom.namespaces import XML
from browser_core.dom.nodes import Element
from browser_core.dom.strings import ascii_lower, split_tokens
from browser_core.dom.traversal import ancestors, descendant_elements, root
from browser_core.dom.xpath.model import (
    Item,
    Value,
    names_of,
    node_of,
    string_value,
    to_boolean,
    to_nodes,
    to_number,
    to_string,
)


class Context(NamedTuple):
    item: Item
    position: int
    size: int


def _names(value: Value) -> tuple[str | None, str | None, str]:
    nodes = to_nodes(value)
    return names_of(nodes[0]) if nodes else (None, None, "")


def _qualified_name(value: Value) -> str:
    _, prefix, name = _names(value)
    return f"{prefix}:{name}" if prefix else name


def _rounded(number: float, rule: Callable[[float], int]) -> float:
    return float(rule(number)) if math.isfinite(number) else number


def _round(value: Value) -> float:
    return _rounded(to_number(value) + 0.5, math.floor)


def _substring(text: Value, start: Value, length: Value | None = None) -> str:
    first = _round(start)
    end = math.inf if length is None else first + _round(length)
    return "".join([char for at, char in enumerate(to_string(text), 1) if first <= at < end])


def _before(text: Value, mark: Value) -> str:
    return to_string(text)[: max(to_string(text).find(to_string(mark)), 0)]


def _after(text: Value, mark: Value) -> str:
    whole, sought = to_string(text), to_string(mark)
    return whole.partition(sought)[2] if sought else whole


def _translate(text: Value, source: Value, target: Value) -> str:
    table: dict[int, str] = {}
    replacements = to_string(target)
    for position, char in enumerate(to_string(source)):
        table.setdefault(ord(char), replacements[position : position + 1])
    return to_string(text).translate(table)


def _by_id(context: Context, value: Value) -> list[Item]:
    texts = (
        [string_value(item) for item in value] if isinstance(value, list) else [to_string(value)]
    )
    wanted = set(split_tokens(" ".join(texts)))
    found: dict[str, Item] = {}
    for element in descendant_elements(root(node_of(context.item))):
        if (element_id := element.attributes.get("id", "")) in wanted:
            found.setdefault(element_id, element)
    return list(found.values())


def _lang(context: Context, value: Value) -> bool:
    node, key = node_of(context.item), f"xml:lang {XML}"
    for each in [node, *ancestors(node)]:
        if isinstance(each, Element) and key in each.attributes:
            return ascii_lower(f"{each.attributes[key]}-").startswith(
                ascii_lower(f"{to_string(value)}-")
            )
    return False


_OF_CONTEXT: dict[str, tuple[int, Callable[..., Value]]] = {
    "id": (1, _by_id),
    "lang": (1, _lang),
    "last": (0, lambda context: float(context.size)),
    "position": (0, lambda context: float(context.position)),
}

_DEFAULTING_TO_CONTEXT: dict[str, Callable[[Value], Value]] = {
    "local-name": lambda value: _names(value)[2],
    "name": _qualified_name,
    "namespace-uri": lambda value: _names(value)[0] or "",
    "normalize-space": lambda value: " ".join(split_tokens(to_string(value))),
    "number": to_number,
    "string": to_string,
    "string-length": lambda value: float(len(to_string(value))),
}

_PURE: dict[str, tuple[int, int, Callable[..., Value]]] = {
    "boolean": (1, 1, to_boolean),
    "ceiling": (1, 1, lambda value: _rounded(to_number(value), math.ceil)),
    "concat": (2, sys.maxsize - 1, lambda *values: "".join([to_string(each) for each in values])),
    "contains": (2, 2, lambda text, part: to_string(part) in to_string(text)),
    "count": (1, 1, lambda value: float(len(to_nodes(value)))),
    "false": (0, 0, lambda: False),
    "floor": (1, 1, lambda value: _rounded(to_number(value), math.floor)),
    "not": (1, 1, lambda value: not to_boolean(value)),
    "round": (1, 1, _round),
    "starts-with": (2, 2, lambda text, part: to_string(text).startswith(to_string(part))),
    "substring": (2, 3, _substring),
    "substring-after": (2, 2, _after),
    "substring-before": (2, 2, _before),
    "sum": (1, 1, lambda value: sum([to_number([item]) for item in to_nodes(value)], 0.0)),
    "translate": (3, 3, _translate),
    "true": (0, 0, lambda: True),
}

ARITY = (
    {name: range(count, count + 1) for name, (count, _) in _OF_CONTEXT.items()}
    | dict.fromkeys(_DEFAULTING_TO_CONTEXT, range(2))
    | {name: range(least, most + 1) for name, (least, most, _) in _PURE.items()}
)


def call(name: str, context: Context, arguments: list[Value]) -> Value:
    if name in _PURE:
        return _PURE[name][2](*arguments)
    if name in _OF_CONTEXT:
        return _OF_CONTEXT[name][1](context, *arguments)
    return _DEFAULTING_TO_CONTEXT[name](arguments[0] if arguments else [context.item])
