"""https://drafts.csswg.org/css-color-5/"""

from __future__ import annotations

import re
from dataclasses import dataclass

from browser_core.css.syntax.tokens import Invalid, Token, serialize_number, split, tokenize
from browser_core.css.values import calc, color_spaces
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
_CHANNEL_NAMES = {"oklab": "lab", "oklch": "lch", "xyz": "xyz", "xyz-d50": "xyz", "xyz-d65": "xyz"}
_LEGACY_SPACES = ("rgb", "hsl", "hwb")
_LEAST_CHROMA = 1e-4


@dataclass(slots=True)
class Color:
    space: str
    """`rgb` for the legacy forms, whose channels run to 255."""
    channels: list[float]
    alpha: float

    def within(self, space: str) -> Color:
        return Color(space, color_spaces.convert(self.channels, self.space, space), self.alpha)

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
    if color is None or token.lower in ("color-mix", "light-dark") or _is_relative(token):
        return " ".join(token.text.replace(",", ", ").split())
    return color.serialize()


def is_dark_scheme(color_scheme: str, preferred: str) -> bool:
    schemes = color_scheme.lower().split()
    return "dark" in schemes and (preferred == "dark" or "light" not in schemes)


def computed_color(token: Token, dark: bool) -> str:
    """One that depends on `currentcolor` is left as it is."""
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
    if _is_relative(token):
        return _relative(token.lower, parse(token.items[1], dark), token.items[2:])
    color = _from_channels(*_space_of(token.lower, token.items))
    return color.within("rgb") if color.space in _LEGACY_SPACES else color


def _is_relative(token: Token) -> bool:
    return token.kind == "function" and len(token.items) > 4 and token.items[0].keyword == "from"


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


def _space_of(function: str, items: list[Token]) -> tuple[str, list[Token]]:
    """With the items that follow its name."""
    if function != "color":
        return function.removesuffix("a"), items
    if not items or not _PREDEFINED.fullmatch(items[0].keyword):
        raise Invalid
    return items[0].keyword, items[1:]


def _from_channels(space: str, items: list[Token], alpha: float = 1.0) -> Color:
    separators = "".join([each.kind if each.kind in ("/", ",") else "v" for each in items])
    legacy = space in ("rgb", "hsl") and separators in ("v,v,v", "v,v,v,v")
    if not legacy and separators not in ("vvv", "vvv/v"):
        raise Invalid
    values = [each for each in items if each.kind not in ("/", ",")]
    ranges = (*_CHANNELS.get(space, (1, 1, 1)), 1)
    numbers = [_channel(value, full) for value, full in zip(values, ranges, strict=False)]
    return Color(space, numbers[:3], [*numbers, alpha][3])


def _relative(function: str, origin: Color | None, items: list[Token]) -> Color | None:
    """https://drafts.csswg.org/css-color-5/#relative-colors"""
    space, items = _space_of(function, items)
    if origin is None:
        return None
    names = _CHANNEL_NAMES.get(space, space if space in _CHANNELS else "rgb")
    values = dict(zip(names, origin.within(space).channels, strict=True), alpha=origin.alpha)

    def substituted(token: Token) -> str:
        if token.kind in ("function", "(") and token.items:
            inner = " ".join(map(substituted, token.items))
            return f"{token.text.partition('(')[0]}({inner})"
        return f"{values[token.keyword]:.9f}" if token.keyword in values else token.text

    channels = tokenize(" ".join(map(substituted, items)))
    return _as_modern(_from_channels(space, list(channels), origin.alpha))


def _as_modern(color: Color) -> Color:
    return color.within("srgb") if color.space in _LEGACY_SPACES else color


def _mix(arguments: list[list[Token]], dark: bool) -> Color | None:
    """https://drafts.csswg.org/css-color-5/#color-mix"""
    space, arc = "oklab", ""
    if len(arguments[0]) > 1 and arguments[0][0].keyword == "in":
        _, space, arc = [*(each.keyword for each in arguments[0]), ""][:3]
        arguments = arguments[1:]
    if len(arguments) != 2 or not (space in _CHANNELS or _PREDEFINED.fullmatch(space)):
        raise Invalid
    colors, shares = [], []
    for argument in arguments:
        amounts = [each for each in argument if calc.is_numeric(each)]
        others = [each for each in argument if each not in amounts]
        if len(others) != 1 or len(amounts) > 1:
            raise Invalid
        colors.append((color := parse(others[0], dark)) and color.within(space))
        shares.append(max(0.0, min(1.0, _channel(amounts[0], 1))) if amounts else None)
    first, second = colors
    share = (0.5 if shares[1] is None else 1 - shares[1]) if shares[0] is None else shares[0]
    other_share = 1 - share if shares[1] is None else shares[1]
    if first is None or second is None:
        return None
    weight, other_weight = share * first.alpha, other_share * second.alpha
    channels = [
        (a * weight + b * other_weight) / (weight + other_weight or 1)
        for a, b in zip(first.channels, second.channels, strict=True)
    ]
    if 0 in _CHANNELS.get(space, ()):
        at, progress = _CHANNELS[space].index(0), other_share / (share + other_share or 1)
        channels[at] = _mix_hues(_hue(first, at), _hue(second, at), progress, arc)
    return _as_modern(Color(space, channels, (weight + other_weight) / max(1, share + other_share)))


def _hue(color: Color, at: int) -> float | None:
    """None for a grey."""
    second, third = color.channels[1:]
    chroma = 100 - second - third if color.space == "hwb" else second
    return color.channels[at] if chroma > _LEAST_CHROMA * _CHANNELS[color.space][1] else None


def _mix_hues(start: float | None, end: float | None, progress: float, arc: str) -> float:
    """https://drafts.csswg.org/css-color-4/#hue-interpolation"""
    if start is None or end is None:
        return start or end or 0.0
    upwards = (end - start) % 360
    downwards = -((start - end) % 360)
    shorter, longer = (upwards, downwards) if upwards <= 180 else (downwards, upwards)
    turns = {"increasing": upwards, "decreasing": downwards, "longer": longer or 360}
    return (start + turns.get(arc, shorter) * progress) % 360
