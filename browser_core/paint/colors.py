"""CSS colours as the display list has them: sRGB, with a byte for each channel."""

import re
from functools import lru_cache

from browser_core.css.styles import Style
from browser_core.css.syntax.tokens import Invalid, tokenize
from browser_core.css.values import colors
from browser_core.paint.display_list import Color

BLACK, WHITE, TRANSPARENT = 0xFF000000, 0xFFFFFFFF, 0

_CURRENT = re.compile("currentcolor", re.IGNORECASE)


def alpha_of(color: Color) -> float:
    return (color >> 24) / 255


def faded(color: Color, opacity: float) -> Color:
    return round((color >> 24) * opacity) << 24 | color & 0xFFFFFF


def darkened(color: Color) -> Color:
    """For the shaded sides of a border."""
    return color & BLACK | sum((color >> shift & 255) * 2 // 3 << shift for shift in (0, 8, 16))


def color_of(style: Style, name: str) -> Color:
    return color_in(style, style[name])


def color_in(style: Style, text: str) -> Color:
    if text == "currentcolor":
        text = style["color"]
    elif "(" in text:
        text = _CURRENT.sub(lambda _: style["color"], text)
    return parse_color(text) or TRANSPARENT


@lru_cache(maxsize=512)
def parse_color(text: str) -> Color | None:
    tokens = tokenize(text)
    try:
        color = colors.parse(tokens[0]) if len(tokens) == 1 else None
    except Invalid:
        return None
    if color is None:
        return None
    alpha, red, green, blue = (
        int(max(0.0, min(each, 1.0)) * 255 + 0.5)
        for each in (color.alpha, *color.within("srgb").channels)
    )
    return alpha << 24 | red << 16 | green << 8 | blue
