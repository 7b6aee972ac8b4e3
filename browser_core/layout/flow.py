"""https://drafts.csswg.org/css-writing-modes/#abstract-box

A formatting mode works in its box's flow, where x and width run along lines, y and height run
across them, and "left" and "top" are the starts. A flow is a set of the three bits below.
"""

from typing import TypeVar

T = TypeVar("T")
Area = tuple[float, float, float, float]
"""x, y, width and height."""
Sides = tuple[T, T, T, T]
"""Left, right, top and bottom."""

VERTICAL = 1
INLINE_REVERSED = 2
BLOCK_REVERSED = 4

_WRITING_MODES = {
    "vertical-lr": VERTICAL,
    "vertical-rl": VERTICAL | BLOCK_REVERSED,
    "sideways-rl": VERTICAL | BLOCK_REVERSED,
    "sideways-lr": VERTICAL | INLINE_REVERSED,
}


def flow_of(writing_mode: str, direction: str) -> int:
    return _WRITING_MODES.get(writing_mode, 0) ^ (INLINE_REVERSED if direction == "rtl" else 0)


def reversed_axes(flow: int) -> tuple[bool, bool]:
    """Whether the flow starts at the right, and whether it starts at the bottom."""
    inline, block = bool(flow & INLINE_REVERSED), bool(flow & BLOCK_REVERSED)
    return (block, inline) if flow & VERTICAL else (inline, block)


def logical_sides(flow: int, sides: Sides[T]) -> Sides[T]:
    if not flow:
        return sides
    left, right, top, bottom = (*sides[2:], *sides[:2]) if flow & VERTICAL else sides
    if flow & INLINE_REVERSED:
        left, right = right, left
    return (left, right, bottom, top) if flow & BLOCK_REVERSED else (left, right, top, bottom)


def physical_sides(flow: int, sides: Sides[T]) -> Sides[T]:
    if not flow:
        return sides
    left, right, top, bottom = logical_sides(flow & ~VERTICAL, sides)
    return (top, bottom, left, right) if flow & VERTICAL else (left, right, top, bottom)


def turned(flow: int, first: T, second: T) -> tuple[T, T]:
    """Converts a width and a height, in either direction."""
    return (second, first) if flow & VERTICAL else (first, second)


def physical_area(flow: int, area: Area, outer_width: float, outer_height: float) -> Area:
    """`area` lies in a box whose size is given in the flow too."""
    x, y, width, height = area
    if flow & INLINE_REVERSED:
        x = outer_width - x - width
    if flow & BLOCK_REVERSED:
        y = outer_height - y - height
    return (y, x, height, width) if flow & VERTICAL else (x, y, width, height)


def logical_area(flow: int, area: Area, outer_width: float, outer_height: float) -> Area:
    """The inverse of `physical_area`; the outer size is still given in the flow."""
    if flow & VERTICAL:
        area = area[1], area[0], area[3], area[2]
    return physical_area(flow & ~VERTICAL, area, outer_width, outer_height)
