"""https://www.w3.org/TR/xpath-10/#section-Expressions: parses an expression into a tree."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NoReturn

from browser_core.dom.exceptions import DOMException
from browser_core.dom.xpath.functions import ARITY
from browser_core.dom.xpath.model import AXES

_MAX_DEPTH = 40
_NAME = r"[^\W\d][\w.\-\xb7]*"
_TOKEN = re.compile(
    rf"""[ \t\r\n]*("[^"]*"|'[^']*'|[0-9]+(?:\.[0-9]*)?|\.[0-9]+|{_NAME}(?::(?:{_NAME}|\*))?"""
    r"|//|::|\.\.|[!<>]=|[-+*/|=<>()\[\]@,.])"
)
_NODE_TYPES = ("comment", "node", "processing-instruction", "text")
_OPERATORS = (
    ("or",),
    ("and",),
    ("=", "!="),
    ("<", "<=", ">", ">="),
    ("+", "-"),
    ("*", "div", "mod"),
)


@dataclass(frozen=True, slots=True)
class Step:
    axis: str
    node_type: str | None
    """None for a name test."""
    prefix: str = ""
    name: str = "*"
    predicates: tuple[Expression, ...] = ()


@dataclass(frozen=True, slots=True)
class Path:
    start: Expression | None
    """None for the context node, or with `absolute` for its root."""
    absolute: bool = False
    predicates: tuple[Expression, ...] = ()
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True, slots=True)
class Operation:
    """A run of operators of one precedence. It is flat, so that a long run makes no deep tree."""

    first: Expression
    rest: tuple[tuple[str, Expression], ...]


@dataclass(frozen=True, slots=True)
class Call:
    name: str
    arguments: tuple[Expression, ...]


Expression = str | float | Path | Operation | Call

_ANY_DEPTH = Step("descendant-or-self", "node")


class Parser:
    def __init__(self, text: str) -> None:
        self.prefixes: set[str] = set()
        self._text = text
        self._depth = 0
        tokens, position, end = [], 0, len(text.rstrip(" \t\r\n"))
        while position < end:
            match = _TOKEN.match(text, position) or self._fail()
            tokens.append(match[1])
            position = match.end()
        self._tokens = ["", "", *reversed(tokens)]

    def parse(self) -> Expression:
        expression = self._expression()
        return self._fail() if self._tokens[-1] else expression

    def _fail(self) -> NoReturn:
        raise DOMException("SyntaxError", f"'{self._text[:200]}' is not a valid XPath expression.")

    def _take(self, *wanted: str) -> str | None:
        return self._tokens.pop() if self._tokens[-1] in wanted else None

    def _expect(self, token: str) -> None:
        if not self._take(token):
            self._fail()

    def _expression(self) -> Expression:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise DOMException("SyntaxError", f"XPath may nest only {_MAX_DEPTH} deep.")
        expression = self._operation(0)
        self._depth -= 1
        return expression

    def _operation(self, level: int) -> Expression:
        if level == len(_OPERATORS):
            return self._unary()
        first, rest = self._operation(level + 1), []
        while operator := self._take(*_OPERATORS[level]):
            rest.append((operator, self._operation(level + 1)))
        return Operation(first, tuple(rest)) if rest else first

    def _unary(self) -> Expression:
        signs = []
        while self._take("-"):
            signs.append(("*", -1.0))
        first, rest = self._path(), []
        while self._take("|"):
            rest.append(("|", self._path()))
        union = Operation(first, tuple(rest)) if rest else first
        return Operation(union, tuple(signs)) if signs else union

    def _path(self) -> Expression:
        if (primary := self._primary()) is not None:
            predicates, steps = self._predicates(), self._later_steps()
            return Path(primary, False, predicates, steps) if predicates or steps else primary
        if self._tokens[-1] == "/" and not re.match(r"[\w.@*]", self._tokens[-2]):
            self._tokens.pop()
            return Path(None, absolute=True)
        if self._tokens[-1] in ("/", "//"):
            return Path(None, absolute=True, steps=self._later_steps())
        return Path(None, steps=(self._step(), *self._later_steps()))

    def _primary(self) -> Expression | None:
        token = self._tokens[-1]
        if token.startswith(("'", '"')):
            return self._tokens.pop()[1:-1]
        if re.match(r"\.?[0-9]", token):
            return float(self._tokens.pop())
        if self._take("("):
            expression = self._expression()
            self._expect(")")
            return expression
        if self._tokens[-2] != "(" or token in _NODE_TYPES or token in ("/", "//"):
            return None
        del self._tokens[-2:]
        arguments: list[Expression] = []
        while not self._take(")"):
            if arguments:
                self._expect(",")
            arguments.append(self._expression())
        if len(arguments) not in ARITY.get(token, ()):
            self._fail()
        return Call(token, tuple(arguments))

    def _later_steps(self) -> tuple[Step, ...]:
        steps: list[Step] = []
        while separator := self._take("/", "//"):
            steps += [_ANY_DEPTH, self._step()] if separator == "//" else [self._step()]
        return tuple(steps)

    def _step(self) -> Step:
        if dots := self._take(".", ".."):
            return Step("self" if dots == "." else "parent", "node")
        axis = "attribute" if self._take("@") else "child"
        if axis == "child" and self._tokens[-2] == "::":
            axis = self._take(*AXES) or self._fail()
            self._tokens.pop()
        if self._tokens[-2] == "(" and (node_type := self._take(*_NODE_TYPES)):
            self._tokens.pop()
            named = node_type == "processing-instruction" and self._tokens[-1].startswith(
                ("'", '"')
            )
            target = self._tokens.pop()[1:-1] if named else "*"
            self._expect(")")
            return Step(axis, node_type, "", target, self._predicates())
        if not re.match(rf"\*|{_NAME}", self._tokens[-1]):
            self._fail()
        prefix, _, name = self._tokens.pop().rpartition(":")
        if prefix:
            self.prefixes.add(prefix)
        return Step(axis, None, prefix, name, self._predicates())

    def _predicates(self) -> tuple[Expression, ...]:
        predicates = []
        while self._take("["):
            predicates.append(self._expression())
            self._expect("]")
        return tuple(predicates)
