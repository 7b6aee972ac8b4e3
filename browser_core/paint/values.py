"""The parts of computed values that the cascade leaves as text."""

from collections.abc import Sequence
from typing import NamedTuple

from browser_core.css.styles import Style
from browser_core.css.syntax.tokens import Invalid, Token, split
from browser_core.css.values import calc
from browser_core.css.values.computing import MAX_LENGTH, to_number, tokens_of
from browser_core.paint.colors import color_in
from browser_core.paint.display_list import Color, Point

_EDGES = {"left": 0.0, "top": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}


class Shadow(NamedTuple):
    color: Color
    x: float
    y: float
    blur: float
    spread: float
    is_inset: bool


def number_of(style: Style, token: Token, basis: float = 1.0) -> float:
    """In pixels or degrees, with a percentage taken of `basis`."""
    try:
        return calc.finite(to_number(token, style, basis), MAX_LENGTH)
    except Invalid:
        return 0.0


def layers_of(style: Style, name: str) -> list[list[Token]]:
    return split(tokens_of(style[name]))


def url_of(token: Token) -> str | None:
    if token.kind == "function" and token.lower == "url" and token.items:
        return token.items[0].value
    return token.value if token.kind == "url" else None


def shadow_of(style: Style, tokens: Sequence[Token]) -> Shadow:
    lengths = [number_of(style, token) for token in tokens if calc.is_numeric(token)]
    others = [each.text for each in tokens if not calc.is_numeric(each) and each.text != "inset"]
    x, y, blur, spread = [*lengths, 0.0, 0.0, 0.0, 0.0][:4]
    color = color_in(style, others[0] if others else "currentcolor")
    return Shadow(color, x, y, blur, spread, any(each.text == "inset" for each in tokens))


def shadows_of(style: Style, name: str) -> list[Shadow]:
    """The lowest first."""
    if style[name] == "none":
        return []
    shadows = [shadow_of(style, layer) for layer in reversed(layers_of(style, name))]
    return [shadow for shadow in shadows if shadow.color >> 24]


def position_of(style: Style, tokens: Sequence[Token], width: float, height: float) -> Point:
    """https://drafts.csswg.org/css-values-4/#position"""
    step = 2 if len(tokens) == 4 else 1
    parts = [tokens[at : at + step] for at in range(0, len(tokens), step)]
    first, second = [*parts, (), ()][:2]
    if (first and first[0].keyword in ("top", "bottom")) or (
        second and second[0].keyword in ("left", "right")
    ):
        first, second = second, first
    return _offset(style, first, width), _offset(style, second, height)


def _offset(style: Style, tokens: Sequence[Token], room: float) -> float:
    if not tokens:
        return room / 2
    if (share := _EDGES.get(tokens[0].keyword)) is None:
        return number_of(style, tokens[0], room)
    distance = number_of(style, tokens[1], room) if len(tokens) > 1 else 0.0
    return share * room + (-distance if share else distance)


def split_at(tokens: Sequence[Token], keyword: str) -> tuple[Sequence[Token], Sequence[Token]]:
    """What comes before the keyword, and what after."""
    index = next((i for i, each in enumerate(tokens) if each.keyword == keyword), len(tokens))
    return tokens[:index], tokens[index + 1 :]
