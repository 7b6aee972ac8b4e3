"""Media, container and feature queries: https://drafts.csswg.org/css-conditional-5/"""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable
from typing import NamedTuple

from browser_core.css.selectors.parser import SelectorSyntax, parse_selectors
from browser_core.css.syntax.scanner import scan_declarations
from browser_core.css.syntax.tokens import Invalid, Token, serialize_identifier, split, tokenize
from browser_core.css.values import calc, variables
from browser_core.css.values.grammar import serialize_any
from browser_core.css.values.specified import expand, property_name
from browser_core.net.profile import Profile

Size = tuple[float, float]
Verdict = tuple[bool | None, str]
"""True, false or unknown, and the condition serialised."""
Features = Callable[[str], float | str | None]


class Media(NamedTuple):
    """What media queries are asked of."""

    viewport: Callable[[], Size]
    profile: Profile = Profile()
    type: str = "screen"

    def feature(self, name: str) -> float | str | None:
        if name == "prefers-color-scheme":
            return self.profile.color_scheme
        if name == "prefers-reduced-motion":
            return "reduce" if self.profile.reduces_motion else "no-preference"
        if name in ("resolution", "-webkit-device-pixel-ratio"):
            return self.profile.pixel_ratio
        if name.startswith("device-"):
            screen = self.profile.width, self.profile.height
            return _size_feature(name.removeprefix("device-"), lambda: screen)
        return _DEVICE.get(name, _size_feature(name, self.viewport))


# A desktop with a mouse.
_DEVICE: dict[str, float | str] = {
    "-webkit-transform-3d": 1,
    "any-hover": "hover",
    "any-pointer": "fine",
    "color": 8,
    "color-gamut": "srgb",
    "color-index": 0,
    "display-mode": "browser",
    "dynamic-range": "standard",
    "forced-colors": "none",
    "grid": 0,
    "hover": "hover",
    "monochrome": 0,
    "overflow-block": "scroll",
    "overflow-inline": "scroll",
    "pointer": "fine",
    "prefers-contrast": "no-preference",
    "prefers-reduced-transparency": "no-preference",
    "scripting": "enabled",
    "update": "fast",
}
_COMPARISONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq}
_COMPARISONS |= {">": operator.gt, ">=": operator.ge}
_BOUND = re.compile(r"(-webkit-)?(min|max)-(.+)")
_FONT_FORMATS = ("collection", "opentype", "truetype", "woff", "woff2")


def _condition(tokens: list[Token], leaf: Callable[[Token], Verdict]) -> Verdict:
    """https://drafts.csswg.org/mediaqueries-5/#evaluating"""
    if len(tokens) == 2 and tokens[0].keyword == "not":
        result, text = _operand(tokens[1], leaf)
        return None if result is None else not result, f"not {text}"
    joiners = {token.keyword for token in tokens[1::2]}
    if len(tokens) % 2 == 0 or joiners not in (set(), {"and"}, {"or"}):
        raise Invalid
    verdicts = [_operand(token, leaf) for token in tokens[::2]]
    results = [result for result, _ in verdicts]
    decisive = joiners == {"or"}
    result = decisive if decisive in results else None if None in results else not decisive
    return result, f" {''.join(joiners)} ".join([text for _, text in verdicts])


def _operand(token: Token, leaf: Callable[[Token], Verdict]) -> Verdict:
    if token.kind not in ("(", "function"):
        raise Invalid
    if token.kind == "(":
        try:
            result, text = _condition(token.items, leaf)
            return result, f"({text})"
        except Invalid:
            pass
    try:
        return leaf(token)
    except Invalid:
        return None, token.text


def _size_feature(name: str, size: Callable[[], Size]) -> float | str | None:
    if name not in ("width", "height", "inline-size", "block-size", "aspect-ratio", "orientation"):
        return None
    width, height = size()
    if name == "orientation":
        return "portrait" if height >= width else "landscape"
    if name == "aspect-ratio":
        return width / height if height else math.inf
    return width if name in ("width", "inline-size") else height


def _quantity(tokens: list[Token], name: str, features: Features) -> float:
    def unit_size(unit: str) -> float:
        if "v" in unit:
            return float(features("height" if unit.endswith("h") else "width") or 0) / 100
        return 8.0 if unit.endswith(("ex", "ch")) else 16.0

    parts = split(tokens, "/")
    if len(parts) > 2 or any(len(part) != 1 or not calc.is_numeric(part[0]) for part in parts):
        raise Invalid
    values = [calc.parse(part[0], unit_size) for part in parts]
    numerator, denominator, *_ = *map(calc.evaluate, values), 1.0
    wanted = "length" if name.endswith(("width", "height", "size")) else "number"
    if values[0].type != {"resolution": name}.get(name, wanted) and numerator:
        raise Invalid
    return numerator / denominator if denominator else math.inf


def _feature(token: Token, features: Features) -> Verdict:
    """https://drafts.csswg.org/mediaqueries-5/#mq-features"""
    if token.kind != "(":
        raise Invalid
    operands: list[list[Token]] = [[]]
    signs: list[str] = []
    for item in token.items:
        if item.kind == "=" and signs and not operands[-1]:
            signs[-1] += "="
        elif item.kind in ("<", ">", "=", ":"):
            signs.append(item.kind)
            operands.append([])
        else:
            operands[-1].append(item)
    named = [index for index, each in enumerate(operands) if len(each) == 1 and each[0].keyword]
    if not named or len(signs) > 2:
        raise Invalid
    texts = [" ".join([each.keyword or serialize_any(each) for each in part]) for part in operands]
    pairs = zip(signs, texts[1:], strict=True)
    text = texts[0] + "".join([f": {t}" if sign == ":" else f" {sign} {t}" for sign, t in pairs])
    name = texts[named[0]]
    if signs == [":"] and (bound := _BOUND.fullmatch(name)):
        name, signs = (bound[1] or "") + bound[3], [">=" if bound[2] == "min" else "<="]
    actual = features(name)
    if actual is None or (isinstance(actual, str) and signs not in ([], [":"])):
        raise Invalid
    if not signs:
        return actual not in (0, "none", "no-preference"), f"({text})"
    if isinstance(actual, str):
        return actual == texts[1], f"({text})"
    values = [
        actual if index == named[0] else _quantity(operand, name, features)
        for index, operand in enumerate(operands)
    ]
    comparisons = [_COMPARISONS.get("=" if sign == ":" else sign) for sign in signs]
    results = [each and each(*values[i : i + 2]) for i, each in enumerate(comparisons)]
    return all(results), f"({text})"


def _media_query(tokens: list[Token], media: Media) -> Verdict:
    def leaf(token: Token) -> Verdict:
        return _feature(token, media.feature)

    modifier = tokens[0].keyword if tokens and tokens[0].keyword in ("not", "only") else ""
    medium, *rest = tokens[bool(modifier) :] or [Token("bad", "")]
    try:
        if medium.kind != "ident":
            return _condition(tokens, leaf)
        if medium.keyword in ("not", "only", "and", "or", "layer"):
            raise Invalid
        if rest and (rest[0].keyword != "and" or any(each.keyword == "or" for each in rest)):
            raise Invalid
        result, text = _condition(rest[1:], leaf) if rest else (True, "")
    except Invalid:
        return False, "not all"
    result = medium.keyword in ("all", media.type) and result
    if modifier == "not" and result is not None:
        result = not result
    head = f"{modifier} {serialize_identifier(medium.keyword)}".strip()
    return result, text if text and head == "all" else " and ".join(filter(None, [head, text]))


def _media_queries(text: str, media: Media) -> list[Verdict]:
    tokens = tokenize(text)
    return [_media_query(query, media) for query in split(tokens)] if tokens else []


def media_matches(text: str, media: Media) -> bool:
    verdicts = _media_queries(text, media)
    return not verdicts or any(result for result, _ in verdicts)


def media_list(text: str) -> list[str]:
    """https://drafts.csswg.org/cssom/#serialize-a-media-query"""
    return [query for _, query in _media_queries(text, Media(lambda: (1, 1)))]


def supports_declaration(name: str, value: str) -> bool:
    known = property_name(name)
    if known is None:
        return False
    if known.startswith("--") or variables.has_references(value):
        return variables.is_well_formed(value)
    return expand(known, value) is not None


def _supported(token: Token) -> Verdict:
    inner = token.text[token.text.index("(") + 1 : -1]
    if token.kind == "(":
        found = scan_declarations(inner)
        return len(found) == 1 and supports_declaration(*found[0][:2]), token.text
    if token.lower == "selector":
        selectors = parse_selectors(inner, SelectorSyntax(forgiving=False)) or ()
        return len(selectors) == 1, token.text
    return token.lower == "font-format" and inner.strip() in _FONT_FORMATS, token.text


def supports(text: str) -> bool | None:
    """None if the condition does not parse."""
    try:
        return bool(_condition(tokenize(text), _supported)[0])
    except Invalid:
        return None


def split_container_query(prelude: str) -> tuple[str, list[Token]]:
    """The container's name, which may be empty, and the condition."""
    tokens = tokenize(prelude)
    named = bool(tokens) and tokens[0].keyword not in ("", "not")
    return tokens[0].value if named else "", tokens[named:]


def container_condition(
    tokens: list[Token], size: Callable[[], Size], variable: Callable[[str], str | None]
) -> Verdict | None:
    """None if the condition does not parse."""

    def style(token: Token) -> Verdict:
        inner = token.text[token.text.index("(") + 1 : -1].strip()
        found = scan_declarations(inner)
        matches = variable(found[0][0]) == found[0][1] if found else variable(inner) is not None
        return matches, token.text

    def leaf(token: Token) -> Verdict:
        if token.lower != "style":
            return _feature(token, lambda name: _size_feature(name, size))
        if token.items and token.items[0].value.startswith("--"):
            return style(token)
        return _condition(token.items, style)[0], token.text

    try:
        return _condition(tokens, leaf)
    except Invalid:
        return None
