"""https://drafts.csswg.org/css-align/"""

from browser_core.layout.boxes import StaticPosition
from browser_core.layout.flow import (
    BLOCK_REVERSED,
    INLINE_REVERSED,
    VERTICAL,
    Area,
    reversed_axes,
    turned,
)
from browser_core.layout.style import BoxStyle

_FACTORS = {"center": 0.5, "end": 1.0, "flex-end": 1.0, "last baseline": 1.0, "self-end": 1.0}


def self_alignment(child: BoxStyle, parent: BoxStyle, name: str) -> str:
    """The value of `align-self` or `justify-self`, as `name` says, with `auto` resolved."""
    value: str = child.source[f"{name}-self"]
    if value == "auto":
        value = parent.source[f"{name}-items"].replace("legacy", "").strip() or "normal"
    return "baseline" if value == "first baseline" else value


def factor(value: str, flow: int, down: bool, own_flow: int = 0, flipped: bool = False) -> float:
    """The share of the free space that goes before a box.

    `down` is for the block axis of `flow`, `own_flow` is the box's, and `flipped` says that
    flex-start is at the end.
    """
    keyword = value.removeprefix("safe ").removeprefix("unsafe ")
    if keyword in ("left", "right"):
        if down and not flow & VERTICAL:
            return 0.0
        backwards = bool(flow & (BLOCK_REVERSED if down else INLINE_REVERSED))
        return float((keyword == "right") != backwards)
    share = _FACTORS.get(keyword, 0.0)
    if keyword in ("self-start", "self-end"):
        axis = turned(flow, 0, 1)[down]
        flipped = reversed_axes(flow)[axis] != reversed_axes(own_flow)[axis]
    elif keyword in ("start", "end"):
        flipped = False
    return 1 - share if flipped else share


def static_position(
    child: BoxStyle, parent: BoxStyle, area: Area, *, own_only: bool = False
) -> StaticPosition:
    """With `own_only`, the parent's `align-items` and `justify-items` do not count."""

    if own_only and child.source["justify-self"] == child.source["align-self"] == "auto":
        return StaticPosition(area)

    def share(name: str) -> float:
        value = child.source[f"{name}-self"] if own_only else self_alignment(child, parent, name)
        return factor(value, parent.flow, name == "align", child.flow)

    return StaticPosition(area, share("justify"), share("align"))


def offset(value: str, free: float, share: float) -> float:
    return 0.0 if free < 0 and value.startswith("safe ") else free * share


def distribute(
    value: str, free: float, count: int, flow: int, down: bool, flipped: bool = False
) -> tuple[float, float]:
    """The space before the first of `count` boxes, and the space to add between them."""
    if value == "space-between" and free > 0 and count > 1:
        return 0.0, free / (count - 1)
    if value in ("space-around", "space-evenly"):
        if free <= 0 or not count:
            return 0.0, 0.0
        if value == "space-around":
            return free / count / 2, free / count
        return free / (count + 1), free / (count + 1)
    if value.endswith("baseline"):
        value = "safe end" if value == "last baseline" else "start"
    return offset(value, free, factor(value, flow, down, flow, flipped)), 0.0
