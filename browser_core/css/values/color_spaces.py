"""Conversions, by way of linear sRGB. https://drafts.csswg.org/css-color-4/#color-conversion-code

The spaces `a98-rgb`, `prophoto-rgb` and `rec2020` are taken for sRGB.
"""

import colorsys
import math
from collections.abc import Sequence

Channels = Sequence[float]
_Matrix = Sequence[Channels]

_OKLAB_TO_LMS = (
    (1, 0.3963377773761749, 0.2158037573099136),
    (1, -0.1055613458156586, -0.0638541728258133),
    (1, -0.0894841775298119, -1.2914855480194092),
)
_LMS_TO_LINEAR = (
    (4.0767416621, -3.3077115913, 0.2309699292),
    (-1.2684380046, 2.6097574011, -0.3413193965),
    (-0.0041960863, -0.7034186147, 1.7076147010),
)
_D65_TO_LINEAR = (
    (3.24097, -1.537383, -0.498611),
    (-0.969244, 1.875968, 0.041555),
    (0.05563, -0.203977, 1.056972),
)
_TO_LINEAR: dict[str, _Matrix] = {
    "srgb-linear": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "display-p3-linear": (
        (1.22494, -0.22494, 0),
        (-0.042057, 1.042057, 0),
        (-0.019638, -0.078636, 1.098274),
    ),
    "xyz": _D65_TO_LINEAR,
    "xyz-d65": _D65_TO_LINEAR,
    "xyz-d50": (
        (3.134136, -1.617386, -0.490662),
        (-0.978795, 1.916254, 0.033443),
        (0.071955, -0.228977, 1.405386),
    ),
}
_D50_WHITE = (0.964296, 1.0, 0.825105)
_KAPPA = 24389 / 27
_FORMS_OF_SRGB = ("rgb", "hsl", "hwb", "srgb", "a98-rgb", "prophoto-rgb", "rec2020")
_LARGEST = 1e4
"""Keeps the powers below from overflowing."""


def convert(channels: Channels, source: str, target: str) -> list[float]:
    """`rgb` runs to 255, and the other two channels of `hsl` and `hwb` to 100."""
    if source == target:
        return list(channels)
    channels = [max(-_LARGEST, min(each, _LARGEST)) for each in channels]
    if source in _FORMS_OF_SRGB and target in _FORMS_OF_SRGB:
        return _from_srgb(_to_srgb(channels, source), target)
    return _from_linear(_to_linear(channels, source), target)


def _to_srgb(channels: Channels, space: str) -> Channels:
    if space not in ("hsl", "hwb"):
        return [each / 255 for each in channels] if space == "rgb" else channels
    hue, (second, third) = channels[0] / 360, (max(0.0, min(c / 100, 1.0)) for c in channels[1:])
    if space == "hsl":
        return colorsys.hls_to_rgb(hue, third, second)
    total = max(1.0, second + third)
    value = 1 - third / total
    return colorsys.hsv_to_rgb(hue % 1, 1 - second / total / (value or 1), value)


def _from_srgb(srgb: Channels, space: str) -> list[float]:
    if space not in ("hsl", "hwb"):
        return [each * 255 for each in srgb] if space == "rgb" else list(srgb)
    srgb = [max(0.0, min(round(each, 9), 1.0)) for each in srgb]
    hue, lightness, saturation = colorsys.rgb_to_hls(*srgb)
    second, third = (saturation, lightness) if space == "hsl" else (min(srgb), 1 - max(srgb))
    return [360 * hue, 100 * second, 100 * third]


def _to_linear(channels: Channels, space: str) -> list[float]:
    if space.endswith("lch"):
        lightness, chroma, hue = channels[0], channels[1], math.radians(channels[2])
        channels = [lightness, chroma * math.cos(hue), chroma * math.sin(hue)]
    match space:
        case "oklab" | "oklch":
            return _times(_LMS_TO_LINEAR, [each**3 for each in _times(_OKLAB_TO_LMS, channels)])
        case "lab" | "lch":
            y = (channels[0] + 16) / 116
            roots = y + channels[1] / 500, y, y - channels[2] / 200
            cubes = [f**3 if f > 6 / 29 else (116 * f - 16) / _KAPPA for f in roots]
            return _to_linear([a * b for a, b in zip(cubes, _D50_WHITE, strict=True)], "xyz-d50")
        case "display-p3":
            return _to_linear(_without_gamma(channels), "display-p3-linear")
    if space in _TO_LINEAR:
        return _times(_TO_LINEAR[space], channels)
    return _without_gamma(_to_srgb(channels, space))


def _from_linear(linear: Channels, space: str) -> list[float]:
    match space:
        case "lch" | "oklch":
            lightness, a, b = _from_linear(linear, space.replace("lch", "lab"))
            return [lightness, math.hypot(a, b), math.degrees(math.atan2(b, a)) % 360]
        case "oklab":
            return _solve(_OKLAB_TO_LMS, list(map(math.cbrt, _solve(_LMS_TO_LINEAR, linear))))
        case "lab":
            xyz = (a / b for a, b in zip(_from_linear(linear, "xyz-d50"), _D50_WHITE, strict=True))
            x, y, z = (math.cbrt(v) if v > 216 / 24389 else (_KAPPA * v + 16) / 116 for v in xyz)
            return [116 * y - 16, 500 * (x - y), 200 * (y - z)]
        case "display-p3":
            return _with_gamma(_from_linear(linear, "display-p3-linear"))
    if space in _TO_LINEAR:
        return _solve(_TO_LINEAR[space], linear)
    return _from_srgb(_with_gamma(linear), space)


def _without_gamma(channels: Channels) -> list[float]:
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]


def _with_gamma(channels: Channels) -> list[float]:
    return [12.92 * c if c <= 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055 for c in channels]


def _times(matrix: _Matrix, vector: Channels) -> list[float]:
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


def _solve(matrix: _Matrix, product: Channels) -> list[float]:
    """The vector that `_times` would turn into the product, by Cramer's rule."""
    columns: list[Channels] = list(zip(*matrix, strict=True))
    whole = _determinant(*columns)
    return [_determinant(*columns[:at], product, *columns[at + 1 :]) / whole for at in range(3)]


def _determinant(*columns: Channels) -> float:
    u, v, w = columns
    return sum(u[i] * (v[i - 2] * w[i - 1] - v[i - 1] * w[i - 2]) for i in range(3))
