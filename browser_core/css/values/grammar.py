"""Checks values against https://drafts.csswg.org/css-values-4/#value-defs, and serialises them.

A matcher takes tokens, an index and a list. It appends the canonical text of what it consumed to
the list and returns the next index, or leaves the list alone and returns -1. Matching is greedy.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence

from browser_core.css.syntax.tokens import (
    Invalid,
    Token,
    flatten,
    is_identifier,
    serialize_identifier,
    serialize_number,
    serialize_string,
)
from browser_core.css.values import calc
from browser_core.css.values.colors import specified_color

Matcher = Callable[[Sequence[Token], int, list[str]], int]

CSS_WIDE_KEYWORDS = frozenset({"initial", "inherit", "unset", "revert", "revert-layer"})
_RESERVED = CSS_WIDE_KEYWORDS | {"default"}
GENERIC_FAMILIES = frozenset(
    {"serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui", "math"}
)
_SYMBOL = re.compile(r"<[^>]+>|[\w-]+\(?|\|\||&&|\{\d+,?\d*\}|\S")
_IMAGE_FUNCTION = re.compile(
    r"(-webkit-)?((repeating-)?(linear|radial|conic)-gradient|gradient|image-set|cross-fade)|paint"
)
_NUMERIC_TYPES = frozenset(
    {"length", "length-percentage", "percentage", "number", "integer", "angle", "time", "flex"}
    | {"resolution"}
)


class Captured(str):
    """The text that matched `<'longhand'>`."""

    longhand = ""


def join(parts: Sequence[str]) -> str:
    return "".join([part if part == "," else " " + part for part in parts])[1:]


class Grammar:
    """Definitions by name: `<type>`, or a property's `<'name'>`. Each is compiled on first use."""

    def __init__(self, definitions: dict[str, str]) -> None:
        self.definitions = definitions
        self._compiled: dict[str, Matcher] = {}

    def match(self, definition: str, tokens: Sequence[Token]) -> list[str]:
        parts: list[str] = []
        if not tokens or self.matcher(definition)(tokens, 0, parts) != len(tokens):
            raise Invalid
        return parts

    def matcher(self, definition: str) -> Matcher:
        if definition not in self._compiled:
            self._compiled[definition] = self._group(_SYMBOL.findall(definition)[::-1], 0)
        return self._compiled[definition]

    def _group(self, symbols: list[str], level: int) -> Matcher:
        """`symbols` are in reverse. The levels are `|`, `||`, `&&` and juxtaposition."""
        if level == 3:
            terms = []
            while symbols and symbols[-1] not in ("|", "||", "&&", "]", ")"):
                terms.append(self._term(symbols))
            return terms[0] if len(terms) == 1 else _sequence(terms)
        separator = ("|", "||", "&&")[level]
        members, keywords = [], set()
        while True:
            alone = len(symbols) == 1 or symbols[-2] in ("|", "]", ")")
            if level == 0 and alone and is_identifier(symbols[-1]):
                keywords.add(symbols.pop())
            else:
                members.append(self._group(symbols, level + 1))
            if not symbols or symbols[-1] != separator:
                break
            symbols.pop()
        if keywords:
            members.insert(0, _keywords(frozenset(keywords)))
        if len(members) == 1:
            return members[0]
        return _longest(members) if level == 0 else _any_order(members, all_needed=level == 2)

    def _term(self, symbols: list[str]) -> Matcher:
        symbol = symbols.pop()
        if symbol == "[" or symbol.endswith("("):
            matcher = self._group(symbols, 0)
            symbols.pop()
            matcher = matcher if symbol == "[" else _function(symbol[:-1], matcher)
        elif symbol.startswith("<"):
            matcher = self._reference(symbol)
        else:
            matcher = _delimiter(symbol) if symbol in (",", "/") else _keywords(frozenset([symbol]))
        while symbols and symbols[-1][0] in "?*+#{":
            multiplier = symbols.pop()
            commas = multiplier == "#"
            if commas and symbols and symbols[-1][0] == "{":
                multiplier = symbols.pop()
            bounds = {"?": "0,1", "*": "0,9999"}.get(multiplier, multiplier[1:-1] or "1,9999")
            counts = [int(count) for count in bounds.split(",")]
            matcher = _repeated(matcher, counts[0], counts[-1], commas)
        return matcher

    def _reference(self, symbol: str) -> Matcher:
        name, _, bounds = symbol[1:-1].partition(" ")
        if name in _NUMERIC_TYPES:
            low, high = bounds.strip("[]").replace("∞", "inf").split(",") if bounds else ("", "")
            return _numeric(name, float(low or -math.inf), float(high or math.inf))
        if name == "family-name":
            return _family_name
        if name in _SINGLE_TOKENS:
            return _single(_SINGLE_TOKENS[name])
        matcher = self.matcher(self.definitions[symbol])
        return _capture(name.strip("'"), matcher) if name.startswith("'") else matcher


def _keywords(keywords: frozenset[str]) -> Matcher:
    def match(tokens: Sequence[Token], index: int, parts: list[str]) -> int:
        if index < len(tokens) and tokens[index].keyword in keywords:
            parts.append(tokens[index].lower)
            return index + 1
        return -1

    return match


def _delimiter(kind: str) -> Matcher:
    return _single(lambda token: kind if token.kind == kind else None)


def _single(serialize: Callable[[Token], str | None]) -> Matcher:
    def match(tokens: Sequence[Token], index: int, parts: list[str]) -> int:
        try:
            text = serialize(tokens[index]) if index < len(tokens) else None
        except Invalid:
            return -1
        if text is None:
            return -1
        parts.append(text)
        return index + 1

    return match


def _sequence(members: list[Matcher]) -> Matcher:
    def match(tokens: Sequence[Token], index: int, parts: list[str]) -> int:
        mark = len(parts)
        for member in members:
            index = member(tokens, index, parts)
            if index < 0:
                del parts[mark:]
                break
        return index

    return match


def _longest(members: list[Matcher]) -> Matcher:
    def match(tokens: Sequence[Token], index: int, parts: list[str]) -> int:
        best, best_parts = -1, []
        for member in members:
            found: list[str] = []
            end = member(tokens, index, found)
            if end > best:
                best, best_parts = end, found
                if end == len(tokens):
                    break
        parts += best_parts
        return best

    return match


def _any_order(members: list[Matcher], *, all_needed: bool) -> Matcher:
    def match(tokens: Sequence[Token], index: int, parts: list[str]) -> int:
        found: list[list[str]] = [[] for _ in members]
        start, position = index, 0
        while position < len(members):
            end = -1 if found[position] else members[position](tokens, index, found[position])
            index, position = (end, 0) if end > index else (index, position + 1)
        missing = [member for member, each in zip(members, found, strict=True) if not each]
        if index == start or (all_needed and any(member((), 0, []) < 0 for member in missing)):
            return -1
        for each in found:
            parts += each
        return index

    return match


def _repeated(member: Matcher, least: int, most: int, commas: bool) -> Matcher:
    further = _sequence([_delimiter(","), member]) if commas else member

    def match(tokens: Sequence[Token], index: int, parts: list[str]) -> int:
        mark, count = len(parts), 0
        while (
            count < most and (end := (further if count else member)(tokens, index, parts)) > index
        ):
            index, count = end, count + 1
        if count < least:
            del parts[mark:]
            return -1
        return index

    return match


def _function(name: str, arguments: Matcher) -> Matcher:
    lower_name = name.lower()

    def serialize(token: Token) -> str | None:
        parts: list[str] = []
        if token.kind != "function" or token.lower != lower_name:
            return None
        matched = arguments(token.items, 0, parts) == len(token.items)
        return f"{name}({join(parts)})" if matched else None

    return _single(serialize)


def _capture(longhand: str, member: Matcher) -> Matcher:
    def match(tokens: Sequence[Token], index: int, parts: list[str]) -> int:
        found: list[str] = []
        end = member(tokens, index, found)
        if end >= 0:
            captured = Captured(join(found))
            captured.longhand = longhand
            parts.append(captured)
        return end

    return match


def _numeric(name: str, low: float, high: float) -> Matcher:
    types = {"number"} if name == "integer" else set(name.split("-"))

    def serialize(token: Token) -> str | None:
        if token.kind == "number" or token.kind == "dimension":
            if not low <= token.number <= high:
                return None
            if name == "integer":
                return str(int(calc.finite(token.number, 2**31 - 1))) if token.is_integer else None
            if calc.unit_type(token.lower) in types:
                return serialize_number(token.number) + token.lower
            return "0px" if "length" in types and not token.number and not token.lower else None
        if not calc.is_math(token):
            return None
        value = calc.parse(token)
        if value.type not in types or ("percentage" not in types and calc.has_percentage(value)):
            return None
        return calc.serialize(value)

    return _single(serialize)


def _custom_ident(token: Token) -> str | None:
    if token.kind != "ident" or token.lower in _RESERVED:
        return None
    return serialize_identifier(token.value)


def serialize_family(name: str) -> str:
    plain = is_identifier(name) and "\\" not in name and name.lower() not in _RESERVED
    return name if plain else serialize_string(name)


def _family_name(tokens: Sequence[Token], index: int, parts: list[str]) -> int:
    """https://drafts.csswg.org/css-fonts-4/#family-name-syntax"""
    if index < len(tokens) and tokens[index].kind == "string":
        name = tokens[index].value
        parts.append((serialize_string if name in GENERIC_FAMILIES else serialize_family)(name))
        return index + 1
    end = index
    while end < len(tokens) and tokens[end].kind == "ident":
        end += 1
    if end == index or (end == index + 1 and tokens[index].lower in _RESERVED):
        return -1
    if tokens[index].lower in GENERIC_FAMILIES:
        parts.append(tokens[index].lower)
        return index + 1
    parts.append(serialize_family(" ".join([token.value for token in tokens[index:end]])))
    return end


def _url(token: Token) -> str | None:
    if token.kind == "function" and token.lower == "url":
        if [item.kind for item in token.items] != ["string"]:
            return None
        return f"url({serialize_string(token.items[0].value)})"
    return f"url({serialize_string(token.value)})" if token.kind == "url" else None


def _line_names(token: Token) -> str | None:
    names = [_custom_ident(item) or "" for item in token.items]
    return f"[{' '.join(names)}]" if token.kind == "[" and all(names) else None


def serialize_any(token: Token) -> str:
    """For the arguments of images and shapes, which are kept without being checked."""
    if url := _url(token):
        return url
    if token.kind in ("number", "dimension"):
        return serialize_number(token.number) + token.lower
    if token.kind == "string":
        return serialize_string(token.value)
    try:
        return calc.serialize(calc.parse(token)) if calc.is_math(token) else specified_color(token)
    except Invalid:
        if token.kind != "function":
            return token.text
        return f"{token.lower}({join([serialize_any(item) for item in token.items])})"


def _unchecked_function(names: re.Pattern[str]) -> Callable[[Token], str | None]:
    def serialize(token: Token) -> str | None:
        if token.kind != "function" or not names.fullmatch(token.lower):
            return None
        malformed = any(each.kind in ("bad", ";", "!", "{") for each in flatten(token.items))
        return None if malformed else serialize_any(token)

    return serialize


_SINGLE_TOKENS: dict[str, Callable[[Token], str | None]] = {
    "basic-shape": _unchecked_function(
        re.compile("inset|circle|ellipse|polygon|path|rect|xywh|shape|ray")
    ),
    "color": specified_color,
    "custom-ident": _custom_ident,
    "dashed-ident": lambda token: _custom_ident(token) if token.value[:2] == "--" else None,
    "generated-image": _unchecked_function(_IMAGE_FUNCTION),
    "line-name": lambda token: None if token.lower in ("span", "auto") else _custom_ident(token),
    "line-names": _line_names,
    "string": lambda token: serialize_string(token.value) if token.kind == "string" else None,
    "url": _url,
    "zero": lambda token: "0deg" if token.kind == "number" and not token.number else None,
}
