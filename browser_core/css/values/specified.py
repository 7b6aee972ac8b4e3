"""Specified values: from a declaration's text to the canonical text of each longhand."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable

from browser_core import work
from browser_core.css.syntax.caching import TextCache
from browser_core.css.syntax.tokens import Invalid, tokenize
from browser_core.css.values import grid_shorthands, layered_shorthands  # noqa: F401 (they add more)
from browser_core.css.values.computed import GridAreas
from browser_core.css.values.grammar import CSS_WIDE_KEYWORDS, join
from browser_core.css.values.properties import ALIASES, GRAMMAR, LONGHANDS, mask_of
from browser_core.css.values.shorthands import SHORTHANDS, Values, components, define, layers
from browser_core.dom.strings import ascii_lower

define(
    "all",
    [name for name in LONGHANDS if name not in ("direction", "unicode-bidi")],
    lambda tokens: {"": join(GRAMMAR.match("initial", tokens))},
    lambda _: "",
)

MASKS = {name: longhand.mask for name, longhand in LONGHANDS.items()} | {
    name: mask_of(shorthand.longhands) for name, shorthand in SHORTHANDS.items()
}
"""The physical longhands that each property may set."""

_QUIRKY = re.compile(
    r"(min-|max-)?(width|height)|top|right|bottom|left|(margin|padding)(-(top|right|bottom|left))?"
    r"|border(-(top|right|bottom|left))?-width|font-size|(letter|word|border)-spacing|text-indent"
    r"|vertical-align"
)
_BARE_NUMBER = re.compile(r"(?<!\S)([-+]?[0-9.]+)(?!\S)")
_AREA_CELL = re.compile(r"\.+|[-\w\x80-\U0010ffff]+|(\S)")


def property_name(text: str) -> str | None:
    """The name that a property is stored under, or None if there is no such property."""
    if text.startswith("--"):
        return text if len(text) > 2 else None
    name = text if text in MASKS else ALIASES.get(ascii_lower(text), ascii_lower(text))
    return name if name in MASKS else None


def longhands_of(name: str) -> tuple[str, ...]:
    return SHORTHANDS[name].longhands if name in SHORTHANDS else (name,)


def expand(name: str, text: str, quirks: bool = False) -> Values | None:
    """None if the value is invalid. The result is shared, and must not be changed."""
    values = _expanded.get((name, text))
    if values is None and quirks and _QUIRKY.fullmatch(name):
        # https://quirks.spec.whatwg.org/#the-unitless-length-quirk
        return _expanded.get((name, _BARE_NUMBER.sub(r"\1px", text)))
    return values


def _expand(key: tuple[str, str]) -> Values | None:
    name, text = key
    tokens = tokenize(text)
    work.charge(20 + 10 * len(tokens))
    if len(tokens) == 1 and tokens[0].keyword in CSS_WIDE_KEYWORDS:
        return dict.fromkeys(longhands_of(name), tokens[0].keyword)
    try:
        if name in SHORTHANDS:
            found = SHORTHANDS[name].parse(tokens)
        else:
            found = {name: join(GRAMMAR.match(GRAMMAR.definitions[f"<'{name}'>"], tokens))}
        for each in found.keys() & _NORMALIZERS.keys():
            found[each] = _NORMALIZERS[each](found[each])
    except Invalid:
        return None
    return {each: found.get(each) or LONGHANDS[each].initial for each in longhands_of(name)}


_expanded = TextCache(_expand, characters=100_000)


def serialize_shorthand(name: str, values: Values) -> str:
    """Empty if the shorthand cannot say these values of its longhands."""
    keywords = CSS_WIDE_KEYWORDS.intersection(values.values())
    if keywords:
        return next(iter(keywords)) if len(set(values.values())) == 1 else ""
    return _written.get((name, "\0".join([values[each] for each in longhands_of(name)])))


def _write(key: tuple[str, str]) -> str:
    name, joined = key
    values = dict(zip(longhands_of(name), joined.split("\0"), strict=False))
    if values.get("font-stretch") == "100%":  # `font` takes only the keyword.
        values["font-stretch"] = "normal"
    text = SHORTHANDS[name].write(values)
    return text if expand(name, text) == values else ""


_written = TextCache(_write, characters=30_000)


def _display(text: str) -> str:
    """https://drafts.csswg.org/css-display/#display-value-summary"""
    words = text.replace("-webkit-", "").split() if "flex" in text else text.split()
    if len(words) == 1:
        return "block" if text == "flow" else words[0]
    outer = words.pop(0) if words[0] in ("block", "inline") else "block"
    inner = words.pop(0) if words[0] != "list-item" else "flow"
    if words:
        if not inner.startswith("flow"):
            raise Invalid
        return join([each for each in (outer, inner, *words) if each not in ("block", "flow")])
    if inner == "flow":
        return outer
    if inner in ("ruby", "math"):
        return inner if outer == "inline" else text
    return inner if outer == "block" else f"inline-{inner.replace('flow-root', 'block')}"


def parse_grid_areas(text: str) -> GridAreas:
    """https://drafts.csswg.org/css-grid-2/#grid-template-areas-property"""
    rows = [list(_AREA_CELL.finditer(token.value)) for token in tokenize(text)]
    cells: dict[str, list[tuple[int, int]]] = {}
    for y, row in enumerate(rows):
        if not row or len(row) != len(rows[0]) or any(cell[1] for cell in row):
            raise Invalid
        for x, cell in enumerate(row):
            if cell[0][0] != ".":
                cells.setdefault(cell[0], []).append((y, x))
    areas = {}
    for name, places in cells.items():
        top, bottom = places[0][0], places[-1][0] + 1
        left, right = min(x for _, x in places), max(x for _, x in places) + 1
        if len(places) != (bottom - top) * (right - left):
            raise Invalid
        areas[name] = top, left, bottom, right
    return GridAreas(len(rows), len(rows[0]), areas)


def _grid_areas(text: str) -> str:
    if text == "none":
        return text
    parse_grid_areas(text)
    rows = [[cell[0] for cell in _AREA_CELL.finditer(token.value)] for token in tokenize(text)]
    return " ".join(
        ['"' + " ".join(["." if cell[0] == "." else cell for cell in row]) + '"' for row in rows]
    )


def _track_list(text: str) -> str:
    if text.count("repeat(auto-fi") > 1:
        raise Invalid
    return text


def _pair(text: str) -> str:
    parts = components(text)
    return parts[0] if len(parts) == 2 and parts[0] == parts[1] else text


def _position(text: str) -> str:
    parts = components(text)
    return text if len(parts) == 3 else join(layered_shorthands.split_position(parts))


def _each_layer(normalize: Callable[[str], str]) -> Callable[[str], str]:
    return lambda text: ", ".join([normalize(layer) for layer in layers(text)])


def _repeat_style(text: str) -> str:
    return {"repeat no-repeat": "repeat-x", "no-repeat repeat": "repeat-y"}.get(text, _pair(text))


def _fraction(text: str) -> str:
    return join([f"{t.number / 100:g}" if t.lower == "%" else t.text for t in tokenize(text)])


def _counters(default: str, text: str) -> str:
    if text == "none":
        return text
    tokens = tokenize(text)
    parts = []
    for token, following in zip(tokens, [*tokens[1:], tokens[0]], strict=True):
        if token.keyword == "none":
            raise Invalid
        parts += [token.text, default] if token.keyword and following.keyword else [token.text]
    return join(parts)


# What the grammar alone neither shortens nor rules out.
_NORMALIZERS: dict[str, Callable[[str], str]] = {
    "aspect-ratio": lambda text: text if text == "auto" or "/" in text else f"{text} / 1",
    "background-repeat": _each_layer(_repeat_style),
    "border-spacing": _pair,
    "clip": lambda text: text if "," in text else text.replace(" ", ", "),
    "content": lambda text: re.sub(r'("(?:[^"\\]|\\.)*")|, decimal(?=\))', r"\1", text),
    "counter-increment": functools.partial(_counters, "1"),
    "counter-reset": functools.partial(_counters, "0"),
    "counter-set": functools.partial(_counters, "0"),
    "display": _display,
    "grid-auto-flow": lambda text: "dense" if text == "row dense" else text,
    "grid-template-areas": _grid_areas,
    "grid-template-columns": _track_list,
    "grid-template-rows": _track_list,
    "mask-position": _each_layer(_position),
    "object-position": _position,
    "opacity": _fraction,
    "perspective-origin": _position,
    "scale": lambda text: _pair(_fraction(text)),
    "transform-origin": _position,
    **{name: _pair for name in LONGHANDS if name.endswith("-radius")},
    **{
        name: lambda text: text.replace("first ", "")
        for name in LONGHANDS
        if name.startswith(("align-", "justify-"))
    },
}
