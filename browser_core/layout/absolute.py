"""https://drafts.csswg.org/css-position/#abspos-layout"""

from typing import NamedTuple

from browser_core.css.values.computed import Length
from browser_core.layout import alignment
from browser_core.layout.boxes import Box, StaticPosition
from browser_core.layout.flow import (
    Area,
    logical_area,
    logical_sides,
    physical_area,
    physical_sides,
    reversed_axes,
    turned,
)
from browser_core.layout.sizing import Item, clamp, item_for
from browser_core.layout.style import resolve


class _Region(NamedTuple):
    """One axis of the inset-modified containing block."""

    start: float
    size: float
    share: float
    """Of the free space, before the box."""
    alignment: str | None = None
    """None unless both insets are given."""


def _region(item: Item, down: bool, extent: float, static: StaticPosition) -> _Region:
    style = item.style
    start: Length | str = style.inset[2 * down]
    end: Length | str = style.inset[2 * down + 1]
    low, high = resolve(start, extent), extent - resolve(end, extent)
    if start != "auto" and end != "auto":
        value = style.source["align-self" if down else "justify-self"]
        share = alignment.factor(value, style.view, down, style.flow)
        return _Region(low, max(high - low, 0.0), share, value)
    if start != "auto" or end != "auto":
        return _Region(low, high - low, float(start == "auto"))
    share = static.down if down else static.across
    anchor = static.area[down] + static.area[2 + down] * share
    if share == 0.5:
        reach = min(anchor, extent - anchor)
        return _Region(anchor - reach, 2 * reach, share)
    return _Region(0.0, anchor, share) if share else _Region(anchor, extent - anchor, share)


def _stretches(item: Item, region: _Region, size: object) -> bool:
    if size != "auto" or region.alignment not in ("auto", "normal", "stretch"):
        return False
    is_replaced = item.natural is not None and item.natural.baseline is None
    return region.alignment == "stretch" or not (is_replaced or item.is_table)


def _position(item: Item, region: _Region, size: float, down: bool) -> float:
    free = region.size - size - (item.top + item.bottom if down else item.left + item.right)
    if region.alignment is not None:
        if down and free < 0 and item.style.margin[2] == item.style.margin[3] == "auto":
            item.top = item.bottom = free / 2
            free = 0.0
        elif item.share_auto_margins(free, down):
            free = 0.0
    offset = alignment.offset(region.alignment or "", free, region.share)
    return region.start + offset + (item.top if down else item.left)


def _in_flow(static: StaticPosition, flow: int, block: Area) -> StaticPosition:
    x, y, width, height = static.area
    area = x - block[0], y - block[1], width, height
    from_right, from_bottom = reversed_axes(flow)
    across = 1 - static.across if from_right else static.across
    down = 1 - static.down if from_bottom else static.down
    return StaticPosition(
        logical_area(flow, area, *turned(flow, block[2], block[3])), *turned(flow, across, down)
    )


def place(box: Box, flow: int, block: Area, static: StaticPosition) -> None:
    """`flow` is the containing block's. `block` and `static` are physical, in the same box."""
    outer_width, outer_height = turned(flow, block[2], block[3])
    static = _in_flow(static, flow, block)
    item = item_for(box, flow, outer_width, outer_height)
    across = _region(item, False, outer_width, static)
    down = _region(item, True, outer_height, static)
    fills_across = _stretches(item, across, item.style.width)
    has_ratio_width = item.ratio is not None and (fills_across or item.width is not None)
    if _stretches(item, down, item.style.height) and not has_ratio_width:
        item.height = clamp(down.size - item.top - item.bottom, item.min_height, item.max_height)
    if fills_across and not (item.ratio is not None and item.height is not None):
        result = item.measure(item.fill_width(across.size))
    else:
        result = item.measure(item.fit_width(across.size))
    x, y = _position(item, across, result.width, False), _position(item, down, result.height, True)
    area = physical_area(flow, (x, y, result.width, result.height), outer_width, outer_height)
    box.x, box.y, box.width, box.height = area[0] + block[0], area[1] + block[1], *area[2:]
    box.result = result
    margin = physical_sides(flow, (item.left, item.right, item.top, item.bottom))
    box.margin = logical_sides(box.parent.style.flow if box.parent else 0, margin)
