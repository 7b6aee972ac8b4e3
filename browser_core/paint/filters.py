"""https://drafts.fxtf.org/filter-effects/#filter-functions"""

import math
from collections.abc import Sequence

from browser_core import work
from browser_core.css.styles import Style
from browser_core.css.syntax.tokens import Token
from browser_core.css.token_values import number_of
from browser_core.css.values.computing import tokens_of
from browser_core.paint.display_list import Blur, ColorMatrix, DisplayList, DropShadow, Filter
from browser_core.paint.values import shadow_of

_SAME = (1, 0, 0, 0, 1, 0, 0, 0, 1)
_GREY = (0.213, 0.715, 0.072) * 3
_SEPIA = (0.393, 0.769, 0.189, 0.349, 0.686, 0.168, 0.272, 0.534, 0.131)
_HUE_SINES = (-0.213, -0.715, 0.928, 0.143, 0.140, -0.283, -0.787, 0.715, 0.072)

WIDEST_BLUR = 100.0
LUMINANCE_TO_ALPHA = ColorMatrix((0,) * 15 + (*_GREY[:3], 0, 0))


def filters_of(style: Style, text: str) -> list[Filter]:
    """Those that refer to an SVG filter are left out."""
    return list(filter(None, (_filter(style, token) for token in tokens_of(text))))


def reach_of(filters: Sequence[Filter]) -> float:
    reach = sum(3 * each.sigma for each in filters if isinstance(each, Blur | DropShadow))
    return reach + sum(
        abs(each.x) + abs(each.y) for each in filters if isinstance(each, DropShadow)
    )


def _matrix(colors: Sequence[float], offset: float = 0.0, alpha: float = 1.0) -> ColorMatrix:
    rows = [value for at in (0, 3, 6) for value in (*colors[at : at + 3], 0, offset)]
    return ColorMatrix([*rows, 0, 0, 0, alpha, 0])


def _towards(target: Sequence[float], share: float) -> list[float]:
    return [same + (other - same) * share for same, other in zip(_SAME, target, strict=True)]


def _filter(style: Style, function: Token) -> Filter | None:
    default = 0.0 if function.lower in ("blur", "hue-rotate") else 1.0
    amount = number_of(style, function.items[0]) if function.items else default
    share = min(amount, 1.0)
    match function.lower:
        case "blur" if amount > 0:
            return Blur(min(amount, WIDEST_BLUR))
        case "drop-shadow":
            shadow = shadow_of(style, function.items)
            return DropShadow(shadow.x, shadow.y, min(shadow.blur, WIDEST_BLUR), shadow.color)
        case "brightness":
            return _matrix([each * amount for each in _SAME])
        case "contrast":
            return _matrix([each * amount for each in _SAME], (1 - amount) / 2)
        case "invert":
            return _matrix([each * (1 - 2 * share) for each in _SAME], share)
        case "opacity":
            return _matrix(_SAME, alpha=share)
        case "grayscale" | "sepia":
            return _matrix(_towards(_SEPIA if function.lower == "sepia" else _GREY, share))
        case "saturate":
            return saturation(amount)
        case "hue-rotate":
            return hue_rotation(amount)
    return None


def saturation(amount: float) -> ColorMatrix:
    return _matrix(_towards(_GREY, 1 - amount))


def hue_rotation(degrees: float) -> ColorMatrix:
    angle = math.radians(degrees)
    parts = zip(_towards(_GREY, 1 - math.cos(angle)), _HUE_SINES, strict=True)
    return _matrix([base + sine * math.sin(angle) for base, sine in parts])


def repeat_by_luminance(out: DisplayList, start: int) -> None:
    """For the mask whose layer begins there. The filter ignores alpha, so it takes both layers.

    https://drafts.fxtf.org/css-masking/#MaskValues
    """
    (_, layer), *rest = out.operations[start:]
    work.charge(len(rest))
    out.operations += [("layer", layer._replace(filters=[LUMINANCE_TO_ALPHA])), *rest]
