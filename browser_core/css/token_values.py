"""Lengths and positions in the computed values that the cascade leaves as text."""

from collections.abc import Sequence

from browser_core.css.styles import Style
from browser_core.css.syntax.tokens import Invalid, Token
from browser_core.css.values import calc
from browser_core.css.values.computing import MAX_LENGTH, to_number

_EDGES = {"left": 0.0, "top": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}


def number_of(style: Style, token: Token, basis: float = 1.0) -> float:
    """In pixels or degrees, with a percentage taken of `basis`."""
    try:
        return calc.finite(to_number(token, style, basis), MAX_LENGTH)
    except Invalid:
        return 0.0


def position_of(
    style: Style, tokens: Sequence[Token], width: float, height: float
) -> tuple[float, float]:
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


def url_of(token: Token) -> str | None:
    if token.kind == "function" and token.lower == "url" and token.items:
        return token.items[0].value
    return token.value if token.kind == "url" else None
