"""Units and math functions: https://drafts.csswg.org/css-values-4/#math"""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

from browser_core.css.syntax.tokens import (
    LARGEST,
    SPACE,
    Invalid,
    Token,
    serialize_number,
    split,
    tokenize,
    without_spaces,
)

ABSOLUTE_UNITS = {
    "px": (1.0, "px"),
    "in": (96.0, "px"),
    "cm": (96 / 2.54, "px"),
    "mm": (96 / 25.4, "px"),
    "q": (96 / 101.6, "px"),
    "pt": (96 / 72, "px"),
    "pc": (16.0, "px"),
    "deg": (1.0, "deg"),
    "grad": (0.9, "deg"),
    "rad": (180 / math.pi, "deg"),
    "turn": (360.0, "deg"),
    "s": (1.0, "s"),
    "ms": (0.001, "s"),
    "dppx": (1.0, "dppx"),
    "x": (1.0, "dppx"),
    "dpi": (1 / 96, "dppx"),
    "dpcm": (2.54 / 96, "dppx"),
}
_RELATIVE_UNIT = re.compile(r"r?(?:em|ex|ch|cap|ic|lh)|(?:[sld]?v|cq)(?:[whib]|min|max)")
_TYPES = {"px": "length", "deg": "angle", "s": "time", "dppx": "resolution"}
_CONSTANTS = {"e": math.e, "pi": math.pi, "infinity": math.inf, "-infinity": -math.inf}
_CONSTANTS["nan"] = math.nan
_ROUNDINGS: dict[str, Callable[[float], int]] = {
    "nearest": lambda value: math.floor(value + 0.5),
    "up": math.ceil,
    "down": math.floor,
    "to-zero": math.trunc,
}

UnitSize = Callable[[str], float]
"""The pixels in a relative unit of length."""


def _rounding(strategy: str) -> Callable[..., float]:
    return lambda value, step=1.0: _ROUNDINGS[strategy](value / abs(step)) * abs(step)


def _degrees(function: Callable[..., float]) -> Callable[..., float]:
    return lambda *values: math.degrees(function(*values))


# The function, its least and most arguments, and the type of its result if not theirs.
_FUNCTIONS: dict[str, tuple[Callable[..., float], int, int, str | None]] = {
    "min": (lambda *values: min(values), 1, 100, None),
    "max": (lambda *values: max(values), 1, 100, None),
    "clamp": (lambda low, value, high: max(low, min(value, high)), 3, 3, None),
    "round": (_rounding("nearest"), 1, 2, None),
    **{f"round {strategy}": (_rounding(strategy), 1, 2, None) for strategy in _ROUNDINGS},
    "mod": (lambda a, b: a % b, 2, 2, None),
    "rem": (math.fmod, 2, 2, None),
    "abs": (abs, 1, 1, None),
    "hypot": (math.hypot, 1, 100, None),
    "sign": (lambda value: (value > 0) - (value < 0), 1, 1, "number"),
    "sin": (math.sin, 1, 1, "number"),
    "cos": (math.cos, 1, 1, "number"),
    "tan": (math.tan, 1, 1, "number"),
    "asin": (_degrees(math.asin), 1, 1, "angle"),
    "acos": (_degrees(math.acos), 1, 1, "angle"),
    "atan": (_degrees(math.atan), 1, 1, "angle"),
    "atan2": (_degrees(math.atan2), 2, 2, "angle"),
    "pow": (math.pow, 2, 2, "number"),
    "sqrt": (math.sqrt, 1, 1, "number"),
    "log": (math.log, 1, 2, "number"),
    "exp": (math.exp, 1, 1, "number"),
}
MATH_FUNCTIONS = frozenset({"calc", "-webkit-calc", *_FUNCTIONS})


@dataclass(frozen=True, slots=True)
class Operation:
    """What cannot be simplified yet. `name` is a function's, or `*` or `/`."""

    name: str
    operands: tuple[Sum, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Sum:
    type: str
    """number, length, angle, time, resolution, flex or percentage. A percentage added to another
    type takes that type.
    """
    terms: dict[str | Operation, float]
    """The coefficient of each unit and operation. A plain number's unit is ""."""


def unit_type(unit: str) -> str:
    if unit in ABSOLUTE_UNITS:
        return _TYPES[ABSOLUTE_UNITS[unit][1]]
    if _RELATIVE_UNIT.fullmatch(unit):
        return "length"
    return {"": "number", "%": "percentage", "fr": "flex"}.get(unit, "")


def is_math(token: Token) -> bool:
    return token.kind == "function" and token.lower in MATH_FUNCTIONS


def is_numeric(token: Token) -> bool:
    return token.kind in ("number", "dimension") or is_math(token)


def parse(token: Token, unit_size: UnitSize | None = None) -> Sum:
    """A number, dimension or math function. With `unit_size`, every length becomes pixels."""
    return _value(tokenize(token.text, spaces=True)[0] if is_math(token) else token, unit_size)


def _value(token: Token, unit_size: UnitSize | None) -> Sum:
    if token.kind == "number" or token.kind == "dimension":
        kind = unit_type(token.lower)
        if not kind:
            raise Invalid
        factor, unit = ABSOLUTE_UNITS.get(token.lower, (1.0, token.lower))
        if kind == "length" and unit != "px" and unit_size:
            factor, unit = unit_size(unit), "px"
        return Sum(kind, {unit: token.number * factor})
    if token.keyword in _CONSTANTS:
        return Sum("number", {"": _CONSTANTS[token.lower]})
    if token.kind == "(" or (is_math(token) and token.lower.endswith("calc")):
        return _sum(token.items, unit_size)
    if not is_math(token):
        raise Invalid
    name, arguments = token.lower, split(token.items)
    first = without_spaces(arguments[0])
    if name == "round" and len(first) == 1 and first[0].keyword in _ROUNDINGS:
        name, arguments = f"round {first[0].keyword}", arguments[1:]
    _, least, most, result = _FUNCTIONS[name]
    if not least <= len(arguments) <= most:
        raise Invalid
    operands = tuple([_sum(argument, unit_size) for argument in arguments])
    kind = operands[0].type
    for operand in operands:
        kind = _added_type(kind, operand.type)
    return _simplified(Operation(name, operands), result or kind)


def _added_type(first: str, second: str) -> str:
    if first == second:
        return first
    if "percentage" not in (first, second) or "number" in (first, second):
        raise Invalid
    return second if first == "percentage" else first


def _sum(tokens: list[Token], unit_size: UnitSize | None) -> Sum:
    kind = ""
    terms: dict[str | Operation, float] = {}
    start, sign = 0, 1
    for index in range(len(tokens) + 1):
        if index < len(tokens):
            if tokens[index].kind not in ("+", "-"):
                continue
            if tokens[index - 1 : index + 2 : 2] != [SPACE, SPACE]:
                raise Invalid
        product = _product(without_spaces(tokens[start:index]), unit_size)
        kind = _added_type(kind or product.type, product.type)
        for unit, coefficient in product.terms.items():
            terms[unit] = terms.get(unit, 0.0) + sign * coefficient
        start, sign = index + 1, -1 if index < len(tokens) and tokens[index].kind == "-" else 1
    return Sum(kind, terms)


def _product(tokens: list[Token], unit_size: UnitSize | None) -> Sum:
    if len(tokens) % 2 == 0 or len(tokens) > 32:
        raise Invalid
    left, deferred = _value(tokens[0], unit_size), 0
    for index in range(1, len(tokens), 2):
        operator, right = tokens[index].kind, _value(tokens[index + 1], unit_size)
        if operator == "*" and left.type == "number" and right.type != "number":
            left, right = right, left
        if operator not in ("*", "/") or right.type not in ("number", left.type):
            raise Invalid
        if right.type != "number" and operator == "*":
            raise Invalid
        if list(right.terms) == [""]:
            factor = right.terms[""] if operator == "*" else _divide(1, right.terms[""])
            left = Sum(left.type, {unit: each * factor for unit, each in left.terms.items()})
        else:
            if (deferred := deferred + 1) > 3:  # Each nests the tree one deeper.
                raise Invalid
            kind = left.type if right.type == "number" else "number"
            left = _simplified(Operation(operator, (left, right)), kind)
    return left


def _divide(dividend: float, divisor: float) -> float:
    return dividend / divisor if divisor else dividend * math.inf


def _simplified(operation: Operation, kind: str) -> Sum:
    units = {unit for operand in operation.operands for unit in operand.terms}
    if len(units) > 1 or not units <= {"", *_TYPES}:
        return Sum(kind, {operation: 1.0})
    unit = next((unit for unit, each in _TYPES.items() if each == kind), "")
    return Sum(kind, {unit: _apply(operation, 0)})


def _apply(operation: Operation, basis: float) -> float:
    values = [_evaluate(operand, basis) for operand in operation.operands]
    if operation.name in ("*", "/"):
        return values[0] * values[1] if operation.name == "*" else _divide(*values)
    if operation.name in ("sin", "cos", "tan") and operation.operands[0].type == "angle":
        values = [math.radians(values[0])]
    try:
        return float(_FUNCTIONS[operation.name][0](*values))
    except (ArithmeticError, ValueError):
        return math.nan


def _evaluate(value: Sum, basis: float) -> float:
    total = 0.0
    for unit, coefficient in value.terms.items():
        if isinstance(unit, Operation):
            total += coefficient * _apply(unit, basis)
        else:
            total += coefficient * basis / 100 if unit == "%" else coefficient
    return total


def finite(number: float, limit: float = LARGEST) -> float:
    return 0.0 if math.isnan(number) else max(-limit, min(limit, number))


def evaluate(value: Sum, basis: float = 0.0) -> float:
    """In the canonical unit of its type. Its relative lengths must have been resolved."""
    return finite(_evaluate(value, basis))


def has_percentage(value: Sum) -> bool:
    for unit in value.terms:
        for operand in unit.operands if isinstance(unit, Operation) else ():
            if has_percentage(operand):
                return True
    return "%" in value.terms


def serialize(value: Sum, *, computed: bool = False) -> str:
    """https://drafts.csswg.org/css-values-4/#calc-serialize"""
    if len(value.terms) == 1:
        ((unit, coefficient),) = value.terms.items()
        if isinstance(unit, str) and computed:
            return serialize_number(finite(coefficient)) + unit
        if isinstance(unit, Operation) and coefficient == 1 and unit.name in _FUNCTIONS:
            return _serialize_operation(unit)
    return f"calc({_serialize_sum(value)})"


def _serialize_sum(value: Sum) -> str:
    units: list[str | Operation] = [*sorted([u for u in value.terms if isinstance(u, str)])]
    units += [unit for unit in value.terms if isinstance(unit, Operation)]
    text = ""
    for unit in units:
        coefficient = value.terms[unit]
        if text:
            text += " - " if coefficient < 0 else " + "
            coefficient = abs(coefficient)
        number = serialize_number(coefficient)
        if not math.isfinite(coefficient):
            number = number.replace("inf", "infinity").replace("nan", "NaN")
            number += " * 1" if unit and isinstance(unit, str) else ""
        if isinstance(unit, str):
            text += number + unit
        else:
            text += ("" if coefficient == 1 else f"{number} * ") + _serialize_operation(unit)
    return text


def _serialize_operation(operation: Operation) -> str:
    operands = [_serialize_sum(operand) for operand in operation.operands]
    if operation.name in ("*", "/"):
        return f" {operation.name} ".join(
            [f"({text})" if " " in text else text for text in operands]
        )
    name, *strategy = operation.name.split()
    return f"{name}({', '.join(strategy + operands)})"
