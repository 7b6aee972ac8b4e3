"""The parts of computed values that the cascade leaves as text."""

from collections.abc import Sequence
from typing import NamedTuple

from browser_core.css.styles import Style
from browser_core.css.syntax.tokens import Token, split
from browser_core.css.token_values import number_of
from browser_core.css.values import calc
from browser_core.css.values.computing import tokens_of
from browser_core.paint.colors import color_in
from browser_core.paint.display_list import Color


class Shadow(NamedTuple):
    color: Color
    x: float
    y: float
    blur: float
    spread: float
    is_inset: bool


def layers_of(style: Style, name: str) -> list[list[Token]]:
    return split(tokens_of(style[name]))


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
