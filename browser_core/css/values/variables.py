"""`var()` and `env()`: https://drafts.csswg.org/css-variables/#using-variables"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from browser_core import work
from browser_core.css.syntax.caching import TextCache
from browser_core.css.syntax.tokens import Invalid, Token, flatten, split, tokenize, without_spaces

MAX_SUBSTITUTED_LENGTH = 200_000

has_references = re.compile(r"(?:var|env)\(", re.IGNORECASE).search
_ENVIRONMENT = re.compile(r"(safe-area|keyboard)-(max-)?inset-\w+")
_WOULD_JOIN = re.compile(r"[-\w.#@][-\w.%(]|\+[\d.]|/\*")


@dataclass(slots=True)
class _Reference:
    name: str
    fallback: _Template | None


_Template = list[str | _Reference]


def _template(tokens: list[Token]) -> _Template:
    parts: _Template = []
    for token in tokens:
        if token.kind == "function" and token.lower in ("var", "env"):
            first, *rest = split(token.items)
            name = without_spaces(first)
            if len(name) != 1 or name[0].kind != "ident":
                raise Invalid
            if name[0].value.startswith("--") != (token.lower == "var"):
                raise Invalid
            fallback = _template(token.items[len(first) + 1 :]) if rest else None
            parts.append(_Reference(name[0].value, fallback))
        elif token.items and has_references(token.text):
            opener = f"{token.value}(" if token.kind == "function" else token.kind
            parts += [opener, *_template(token.items), token.text[-1]]
        else:
            parts.append(token.text)
    return parts


def _parse(text: str) -> _Template | None:
    tokens = tokenize(text, spaces=True)
    if any(token.kind in (";", "!") for token in tokens):
        return None
    if any(token.kind == "bad" for token in flatten(tokens)):
        return None
    try:
        parts = _template(tokens)
    except Invalid:
        return None
    merged: _Template = []
    for part in parts:
        if isinstance(part, str) and merged and isinstance(merged[-1], str):
            merged[-1] += part
        else:
            merged.append(part)
    return merged


_templates = TextCache(_parse, characters=100_000)


def is_well_formed(text: str) -> bool:
    """Whether a custom property may hold this, or any property if it has references."""
    return _templates.get(text) is not None


def substitute(text: str, value_of: Callable[[str], str | None]) -> str | None:
    """None if the result is invalid at computed-value time."""
    template = _templates.get(text)
    return None if template is None else _fill(template, value_of)


def _fill(template: _Template, value_of: Callable[[str], str | None]) -> str | None:
    result = ""
    for part in template:
        value: str | None
        if isinstance(part, str):
            value = part
        else:
            if part.name.startswith("--"):
                value = value_of(part.name)
            else:
                value = "0px" if _ENVIRONMENT.fullmatch(part.name) else None
            if value is None and part.fallback is not None:
                value = _fill(part.fallback, value_of)
        if value is None or len(result) + len(value) > MAX_SUBSTITUTED_LENGTH:
            return None
        result += "/**/" + value if _WOULD_JOIN.fullmatch(result[-1:] + value[:1]) else value
    work.charge(len(template) + len(result) // 200)
    return result.strip()
