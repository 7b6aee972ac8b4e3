"""CSS colours in sRGB. https://drafts.csswg.org/css-color-4/#color-conversion-code"""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from browser_core.css.styles import Style
from browser_core.css.syntax.tokens import Invalid, tokenize
from browser_core.css.values import colors
from browser_core.paint.display_list import Color

BLACK, WHITE, TRANSPARENT = 0xFF000000, 0xFFFFFFFF, 0

_Rows = Sequence[Sequence[float]]
_OKLAB_TO_LMS = (
    (1, 0.39633778, 0.21580376),
    (1, -0.10556135, -0.06385417),
    (1, -0.08948418, -1.29148555),
)
_LMS_TO_RGB = (
    (4.07674166, -3.30771159, 0.23096993),
    (-1.268438, 2.6097574, -0.3413194),
    (-0.00419609, -0.70341861, 1.7076147),
)
_D50_TO_RGB = (
    (3.134136, -1.617386, -0.490662),
    (-0.978795, 1.916254, 0.033443),
    (0.071955, -0.228977, 1.405386),
)
_D65_TO_RGB = (
    (3.24097, -1.537383, -0.498611),
    (-0.969244, 1.875968, 0.041555),
    (0.05563, -0.203977, 1.056972),
)
_P3_TO_RGB = ((1.22494, -0.22494, 0), (-0.042057, 1.042057, 0), (-0.019638, -0.078636, 1.098274))
_D50_WHITE = (0.964296, 1.0, 0.825105)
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
    """What cannot be resolved, such as a relative colour, is transparent."""
    if text == "currentcolor":
        text = style["color"]
    elif "currentcolor" in text:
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
        int(max(0.0, min(each, 1.0)) * 255 + 0.5) for each in (color.alpha, *_srgb(color))
    )
    return alpha << 24 | red << 16 | green << 8 | blue


def _times(rows: _Rows, vector: Sequence[float]) -> list[float]:
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in rows]


def _srgb(color: colors.Color) -> Sequence[float]:
    if color.space == "rgb":
        return [each / 255 for each in color.channels]
    if color.space in ("srgb", "a98-rgb", "prophoto-rgb", "rec2020"):
        return color.channels
    linear = _linear(color.space, [max(-1e3, min(each, 1e3)) for each in color.channels])
    return [12.92 * c if c <= 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055 for c in linear]


def _linear(space: str, channels: list[float]) -> list[float]:
    if space.endswith("lch"):
        lightness, chroma, hue = *channels[:2], math.radians(channels[2])
        channels = [lightness, chroma * math.cos(hue), chroma * math.sin(hue)]
    match space:
        case "oklab" | "oklch":
            return _times(_LMS_TO_RGB, [each**3 for each in _times(_OKLAB_TO_LMS, channels)])
        case "lab" | "lch":
            y = (channels[0] + 16) / 116
            roots = y + channels[1] / 500, y, y - channels[2] / 200
            cubes = [f**3 if f > 6 / 29 else (116 * f - 16) * 27 / 24389 for f in roots]
            return _times(_D50_TO_RGB, [a * b for a, b in zip(cubes, _D50_WHITE, strict=True)])
        case "display-p3":
            linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
            return _times(_P3_TO_RGB, linear)
        case "display-p3-linear":
            return _times(_P3_TO_RGB, channels)
        case "xyz" | "xyz-d65" | "xyz-d50":
            return _times(_D50_TO_RGB if space == "xyz-d50" else _D65_TO_RGB, channels)
    return channels
