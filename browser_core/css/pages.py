"""https://drafts.csswg.org/css-page/. Rules for `:first`, `:left` or named pages are not read."""

from typing import NamedTuple

from browser_core.css.at_rules import descriptors_of, rules_of_kind
from browser_core.css.syntax.tokens import Invalid, Token, tokenize
from browser_core.css.values import calc
from browser_core.css.values.specified import expand
from browser_core.dom.nodes import Document

_MM, _INCH = 96 / 25.4, 96
PAPERS = {
    **{
        f"a{n}": (w * _MM, h * _MM)
        for n, (w, h) in enumerate(
            [(841, 1189), (594, 841), (420, 594), (297, 420), (210, 297), (148, 210), (105, 148)]
        )
    },
    "b4": (250 * _MM, 353 * _MM),
    "b5": (176 * _MM, 250 * _MM),
    "letter": (8.5 * _INCH, 11 * _INCH),
    "legal": (8.5 * _INCH, 14 * _INCH),
    "tabloid": (11 * _INCH, 17 * _INCH),
    "ledger": (17 * _INCH, 11 * _INCH),
}


class PageStyle(NamedTuple):
    size: tuple[float, float] | None
    orientation: str
    margins: dict[str, float]
    """By side, those that are given."""
    boxes: dict[str, dict[str, str]]
    """The declarations of each margin box, by its name."""


def absolute_length(text: str) -> float | None:
    """A plain number counts pixels."""
    tokens = tokenize(text)
    return _length(tokens[0]) if len(tokens) == 1 else None


def _length(token: Token) -> float | None:
    try:
        value = calc.parse(token, lambda unit: 16.0)
    except Invalid:
        return None
    return calc.finite(calc.evaluate(value), 1e5) if value.type in ("length", "number") else None


def page_style(document: Document) -> PageStyle:
    declared: dict[str, str] = {}
    boxes: dict[str, dict[str, str]] = {}
    for rule, url in rules_of_kind(document, "page"):
        if rule.prelude.strip():
            continue
        for name, value in descriptors_of(rule, url).items():
            declared |= (expand(name, value) or {}) if name == "margin" else {name: value}
        for child in rule.children or ():
            if child.kind == "margin":
                boxes.setdefault(child.prelude, {}).update(descriptors_of(child, url))
    tokens = tokenize(declared.get("size", ""))
    lengths = [length for length in map(_length, tokens) if length]
    named = next((PAPERS[each.keyword] for each in tokens if each.keyword in PAPERS), None)
    orientation = "".join(t.keyword for t in tokens if t.keyword in ("landscape", "portrait"))
    margins = {
        name.removeprefix("margin-"): max(length, 0.0)
        for name, value in declared.items()
        if name.startswith("margin-") and (length := absolute_length(value)) is not None
    }
    return PageStyle((lengths[0], lengths[-1]) if lengths else named, orientation, margins, boxes)
