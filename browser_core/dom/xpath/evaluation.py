"""Evaluates a parsed expression."""

import math
import operator
from collections.abc import Callable
from typing import Any

from browser_core import work
from browser_core.dom.nodes import Comment, DocumentType, Element, Node, ProcessingInstruction, Text
from browser_core.dom.strings import ascii_lower
from browser_core.dom.traversal import descendants, root
from browser_core.dom.xpath.functions import Context, call
from browser_core.dom.xpath.model import (
    AXES,
    REVERSE_AXES,
    Item,
    Value,
    names_of,
    node_of,
    string_value,
    to_boolean,
    to_nodes,
    to_number,
)
from browser_core.dom.xpath.syntax import Call, Expression, Operation, Path, Step

_NODE_CLASSES = {"comment": Comment, "processing-instruction": ProcessingInstruction, "text": Text}
_ORDER_PRESERVING_AXES = ("attribute", "self")


def _divide(a: float, b: float) -> float:
    return a / b if b else a * math.copysign(math.inf, b)


def _remainder(a: float, b: float) -> float:
    return math.fmod(a, b) if b and not math.isinf(a) else math.nan


_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "div": _divide,
    "mod": _remainder,
}
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def _compare(symbol: str, left: Value, right: Value) -> bool:
    """https://www.w3.org/TR/xpath-10/#booleans"""
    is_equality, holds = symbol in ("=", "!="), _COMPARISONS[symbol]
    if isinstance(left, bool) or isinstance(right, bool):
        left, right = (
            to_boolean(side) if is_equality or isinstance(side, list) else side
            for side in (left, right)
        )
    as_text = is_equality and all(isinstance(side, (list, str)) for side in (left, right))
    lefts, rights = _operands(left, as_text), _operands(right, as_text)
    work.charge(len(lefts) * len(rights) >> 2)
    return any(holds(a, b) for a in lefts for b in rights)


def _operands(value: Value, as_text: bool) -> list[Value]:
    values: list[Value] = (
        [string_value(item) for item in value] if isinstance(value, list) else [value]
    )
    return values if as_text else [to_number(each) for each in values]


class Evaluator:
    def __init__(self, namespaces: dict[str, str]) -> None:
        self._namespaces = namespaces
        self._order: dict[Node, int] = {}

    def evaluate(self, expression: Expression, context: Context) -> Value:
        if isinstance(expression, Path):
            return self._path(expression, context)
        if isinstance(expression, Call):
            work.charge(3)
            arguments = [self.evaluate(each, context) for each in expression.arguments]
            return call(expression.name, context, arguments)
        return (
            self._operation(expression, context)
            if isinstance(expression, Operation)
            else expression
        )

    def _operation(self, operation: Operation, context: Context) -> Value:
        value = self.evaluate(operation.first, context)
        for symbol, operand in operation.rest:
            if symbol in ("and", "or") and to_boolean(value) == (symbol == "or"):
                return symbol == "or"
            other = self.evaluate(operand, context)
            if symbol in _COMPARISONS:
                value = _compare(symbol, value, other)
            elif symbol in _ARITHMETIC:
                value = _ARITHMETIC[symbol](to_number(value), to_number(other))
            elif symbol == "|":
                value = self._sorted(to_nodes(value) + to_nodes(other))
            else:
                value = to_boolean(other)
        return value

    def _path(self, path: Path, context: Context) -> list[Item]:
        items = [root(node_of(context.item)) if path.absolute else context.item]
        if path.start is not None:
            items = self._filter(to_nodes(self.evaluate(path.start, context)), path.predicates)
        for step in path.steps:
            found: list[Item] = []
            for item in items:
                found += self._step(step, item)
            in_order = len(items) < 2 or step.axis in _ORDER_PRESERVING_AXES
            items = found if in_order else self._sorted(found)
        return items

    def _step(self, step: Step, origin: Item) -> list[Item]:
        candidates = list(AXES[step.axis](origin))
        work.charge(1 + len(candidates))
        items = [item for item in candidates if self._passes(step, item)]
        items = self._filter(items, step.predicates) if items else items
        return items[::-1] if step.axis in REVERSE_AXES else items

    def _passes(self, step: Step, item: Item) -> bool:
        """https://www.w3.org/TR/xpath-10/#node-tests"""
        if step.node_type == "node":
            return not isinstance(item, DocumentType)
        if step.node_type is not None:
            is_kind = isinstance(item, _NODE_CLASSES[step.node_type])
            return is_kind and step.name in ("*", names_of(item)[2])
        if not isinstance(item, tuple if step.axis == "attribute" else Element):
            return False
        if step.name == "*" and not step.prefix:
            return True
        namespace, _, name = names_of(item)
        if step.prefix:
            return namespace == self._namespaces.get(step.prefix) and step.name in ("*", name)
        element = node_of(item)
        if isinstance(element, Element) and element.tag and element.document.is_html:
            return name == ascii_lower(step.name) and (item is element or namespace is None)
        return name == step.name and namespace is None

    def _filter(self, items: list[Item], predicates: tuple[Expression, ...]) -> list[Item]:
        for predicate in predicates:
            kept = []
            for position, item in enumerate(items, 1):
                value = self.evaluate(predicate, Context(item, position, len(items)))
                if value == position if isinstance(value, float) else value:
                    kept.append(item)
            items = kept
        return items

    def _sorted(self, items: list[Item]) -> list[Item]:
        if len(items) < 2:
            return items
        if not self._order:
            top = root(node_of(items[0]))
            self._order = {node: at for at, node in enumerate([top, *descendants(top)])}
        work.charge(len(items))
        return sorted(dict.fromkeys(items), key=self._position)

    def _position(self, item: Item) -> tuple[int, int]:
        if isinstance(item, tuple):
            return self._order[item[0]], list(item[0].attributes).index(item[1])
        return self._order[item], -1
