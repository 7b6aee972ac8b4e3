"""https://drafts.csswg.org/css-color-5/"""

from __future__ import annotations

import colorsys
import math
import re
from dataclasses import dataclass

from browser_core.css.syntax.tokens import Invalid, Token, serialize_number, split
from browser_core.css.values import calc
from browser_core.css.values.color_names import DARK_HEX_BY_NAME, HEX_BY_NAME

_HEX = re.compile(r"[0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8}")
# What 100% is in each channel; 0 for a hue.
_CHANNELS = {
    "rgb": (255, 255, 255),
    "hsl": (0, 100, 100),
    "hwb": (0, 100, 100),
    "lab": (100, 125, 125),
    "lch": (100, 150, 0),
    "oklab": (1, 0.4, 0.4),
    "oklch": (1, 0.4, 0),
}
_PREDEFINED = re.compile(
    r"srgb(-linear)?|display-p3(-linear)?|a98-rgb|prophoto-rgb|rec2020|xyz(-d50|-d65)?"
)
FUNCTIONS = frozenset({*_CHANNELS, "rgba", "hsla", "color", "color-mix", "light-dark"})
# https://bottosson.github.io/posts/oklab/
_RGB_TO_LMS = (
    (0.4122214708, 0.5363325363, 0.0514459929),
    (0.2119034982, 0.6806995451, 0.1073969566),
    (0.0883024619, 0.2817188376, 0.6299787005),
)
_LMS_TO_OKLAB = (
    (0.2104542553, 0.7936177850, -0.0040720468),
    (1.9779984951, -2.4285922050, 0.4505937099),
    (0.0259040371, 0.7827717662, -0.8086757660),
)


@dataclass(slots=True)
class Color:
    space: str
    """`rgb` for the legacy forms, whose channels run to 255."""
    channels: list[float]
    alpha: float

    def serialize(self) -> str:
        alpha = max(0.0, min(1.0, self.alpha))
        if self.space == "rgb":
            text = ", ".join([str(int(max(0, min(255, each)) + 0.5)) for each in self.channels])
            if alpha == 1:
                return f"rgb({text})"
            byte = int(alpha * 255 + 0.5)
            digits = 2 if int(round(byte / 255, 2) * 255 + 0.5) == byte else 3
            return f"rgba({text}, {serialize_number(round(byte / 255, digits))})"
        text = " ".join(map(serialize_number, self.channels))
        text += "" if alpha == 1 else f" / {serialize_number(alpha)}"
        return f"{self.space}({text})" if self.space in _CHANNELS else f"color({self.space} {text})"


def is_color(token: Token) -> bool:
    """By its look alone."""
    if token.kind == "ident":
        return token.lower in HEX_BY_NAME
    return token.kind == "hash" or (token.kind == "function" and token.lower in FUNCTIONS)


def specified_color(token: Token) -> str:
    if token.keyword == "currentcolor" or token.keyword in HEX_BY_NAME:
        return token.lower
    color = parse(token)
    if color is None or token.lower in ("color-mix", "light-dark"):
        return " ".join(token.text.replace(",", ", ").split())
    return color.serialize()


def is_dark_scheme(color_scheme: str, preferred: str) -> bool:
    schemes = color_scheme.lower().split()
    return "dark" in schemes and (preferred == "dark" or "light" not in schemes)


def computed_color(token: Token, dark: bool) -> str:
    """`currentcolor`, relative colours and mixes in other spaces are left as they are."""
    color = parse(token, dark)
    return specified_color(token) if color is None else color.serialize()


def parse(token: Token, dark: bool = False) -> Color | None:
    """None for one that `computed_color` leaves as it is. Raises `Invalid`."""
    if token.keyword == "currentcolor":
        return None
    if not is_color(token):
        raise Invalid
    if dark and token.keyword in DARK_HEX_BY_NAME:
        return _from_hex(DARK_HEX_BY_NAME[token.keyword])
    if token.kind != "function":
        return _from_hex(token.value if token.kind == "hash" else HEX_BY_NAME[token.lower])
    if token.lower == "color-mix":
        return _mix(split(token.items), dark)
    if token.lower == "light-dark":
        if [each.kind == "," for each in token.items] != [False, True, False]:
            raise Invalid
        return [parse(each, dark) for each in token.items[::2]][dark]
    if len(token.items) > 4 and token.items[0].keyword == "from":
        parse(token.items[1])
        return None
    return _from_function(token.lower.removesuffix("a"), token.items)


def _from_hex(digits: str) -> Color:
    if not _HEX.fullmatch(digits):
        raise Invalid
    pairs = digits if len(digits) > 4 else "".join([digit * 2 for digit in digits])
    red, green, blue, alpha = bytes.fromhex(pairs + "ff")[:4]
    return Color("rgb", [red, green, blue], alpha / 255)


def _channel(token: Token, full: float) -> float:
    if token.keyword == "none":
        return 0.0
    if not calc.is_numeric(token):
        raise Invalid
    value = calc.parse(token)
    if value.type not in ("number", "percentage" if full else "angle"):
        raise Invalid
    return calc.evaluate(value, full) if full else calc.evaluate(value) % 360


def _from_function(space: str, items: list[Token]) -> Color:
    if space == "color":
        if not items or not _PREDEFINED.fullmatch(items[0].keyword):
            raise Invalid
        space, items = items[0].keyword, items[1:]
    separators = "".join([each.kind if each.kind in ("/", ",") else "v" for each in items])
    legacy = space in ("rgb", "hsl") and separators in ("v,v,v", "v,v,v,v")
    if not legacy and separators not in ("vvv", "vvv/v"):
        raise Invalid
    values = [each for each in items if each.kind not in ("/", ",")]
    ranges = (*_CHANNELS.get(space, (1, 1, 1)), 1)
    numbers = [_channel(value, full) for value, full in zip(values, ranges, strict=False)]
    first, second, third, alpha = [*numbers, 1.0][:4]
    if space not in ("hsl", "hwb"):
        return Color(space, [first, second, third], alpha)
    second, third = (max(0.0, min(1.0, each / 100)) for each in (second, third))
    if space == "hsl":
        channels = colorsys.hls_to_rgb(first / 360, third, second)
    else:
        total = max(1.0, second + third)
        value = 1 - third / total
        channels = colorsys.hsv_to_rgb(first / 360, 1 - second / total / (value or 1), value)
    return Color("rgb", [each * 255 for each in channels], alpha)


def _mix(arguments: list[list[Token]], dark: bool) -> Color | None:
    """https://drafts.csswg.org/css-color-5/#color-mix"""
    space = "oklab"
    if len(arguments[0]) > 1 and arguments[0][0].keyword == "in":
        space, arguments = arguments[0][1].keyword, arguments[1:]
    if len(arguments) != 2 or not (space in _CHANNELS or _PREDEFINED.fullmatch(space)):
        raise Invalid
    colors, shares = [], []
    for argument in arguments:
        amounts = [each for each in argument if calc.is_numeric(each)]
        others = [each for each in argument if each not in amounts]
        if len(others) != 1 or len(amounts) > 1:
            raise Invalid
        colors.append(_convert(parse(others[0], dark), space))
        shares.append(max(0.0, min(1.0, _channel(amounts[0], 1))) if amounts else None)
    first, second = colors
    share = (0.5 if shares[1] is None else 1 - shares[1]) if shares[0] is None else shares[0]
    other_share = 1 - share if shares[1] is None else shares[1]
    if (
        first is None
        or second is None
        or (0 in _CHANNELS.get(space, ()) and first.alpha and second.alpha)
    ):
        return None
    weight, other_weight = share * first.alpha, other_share * second.alpha
    channels = [
        (a * weight + b * other_weight) / (weight + other_weight or 1)
        for a, b in zip(first.channels, second.channels, strict=True)
    ]
    return Color(space, channels, (weight + other_weight) / max(1.0, share + other_share))


def _multiply(matrix: tuple[tuple[float, ...], ...], vector: list[float]) -> list[float]:
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


def _convert(color: Color | None, space: str) -> Color | None:
    if color is not None and not color.alpha:
        return Color(space, [0.0, 0.0, 0.0], 0.0)
    if color is None or color.space == space:
        return color
    if space not in ("srgb", "oklab"):
        return None
    if color.space == "rgb":
        color = Color("srgb", [each / 255 for each in color.channels], color.alpha)
    if color.space == space:
        return color
    if color.space == "oklch" and space == "oklab":
        lightness, chroma, hue = color.channels
        angle = math.radians(hue)
        return Color(
            space, [lightness, chroma * math.cos(angle), chroma * math.sin(angle)], color.alpha
        )
    if color.space != "srgb":
        return None
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color.channels]
    cones = [math.cbrt(each) for each in _multiply(_RGB_TO_LMS, linear)]
    return Color(space, _multiply(_LMS_TO_OKLAB, cones), color.alpha)
