"""https://drafts.csswg.org/css-flexbox/#layout-algorithm"""

from __future__ import annotations

from math import inf

from browser_core import work
from browser_core.layout import alignment, baselines
from browser_core.layout.boxes import Box, Frame, Mode, Result, StaticPosition, Widths
from browser_core.layout.floats import EPSILON
from browser_core.layout.flow import BLOCK_REVERSED, INLINE_REVERSED
from browser_core.layout.sizing import Item, clamp, gaps, item_for
from browser_core.layout.style import BoxStyle


class _Container:
    __slots__ = (
        "column",
        "cross",
        "cross_gap",
        "main_gap",
        "reverse",
        "style",
        "wrap_reverse",
        "wraps",
    )

    def __init__(self, style: BoxStyle, width: float | None, height: float | None) -> None:
        """`width` and `height` are the content box's, where they are definite."""
        direction, wrap = style.source["flex-direction"], style.source["flex-wrap"]
        self.style = style
        self.column: bool = direction.startswith("column")
        self.reverse: bool = direction.endswith("reverse")
        self.wraps: bool = wrap != "nowrap"
        self.wrap_reverse: bool = wrap == "wrap-reverse"
        across, down = gaps(style, width, height)
        self.main_gap, self.cross_gap = (down, across) if self.column else (across, down)
        self.cross = width if self.column else height


class _FlexItem:
    """Sizes are of the border box, along the main axis unless they say otherwise."""

    __slots__ = (
        "align",
        "anchor",
        "base",
        "cross",
        "edge",
        "grow",
        "is_definite",
        "item",
        "lacks_minimum",
        "margin",
        "maximum",
        "minimum",
        "result",
        "shrink",
        "size",
        "stretches",
    )
    base: float
    minimum: float
    maximum: float
    size: float
    cross: float
    is_definite: bool
    result: Result

    def __init__(self, item: Item, container: _Container) -> None:
        style, column = item.style, container.column
        self.item = item
        self.lacks_minimum = False
        self.anchor: baselines.Anchor | None = None
        self.grow: float = style.source["flex-grow"]
        self.shrink: float = style.source["flex-shrink"]
        self.margin = item.top + item.bottom if column else item.left + item.right
        self.edge = item.edge_height if column else item.edge_width
        self.align = alignment.self_alignment(style, container.style, "align")
        has_auto_margin = "auto" in (style.margin[:2] if column else style.margin[2:])
        if has_auto_margin:
            self.align = "flex-start"
        is_automatic = (style.width if column else style.height) == "auto"
        self.stretches = is_automatic and self.align in ("normal", "stretch")


def _items(
    box: Box, container: _Container, width: float | None, height: float | None
) -> list[_FlexItem]:
    children = [child for child in box.children if not child.style.out_of_flow]
    children.sort(key=lambda child: child.style.source["order"])
    work.charge(20 * len(children))
    flow = box.style.flow
    return [_FlexItem(item_for(child, flow, width, height), container) for child in children]


def _stretch_height(flexible: _FlexItem, container: _Container) -> None:
    """https://drafts.csswg.org/css-flexbox/#definite-sizes"""
    item = flexible.item
    if flexible.stretches and not container.wraps and container.cross is not None:
        item.height = container.cross - item.top - item.bottom


def _base_width(flexible: _FlexItem, container: _Container) -> None:
    """https://drafts.csswg.org/css-flexbox/#algo-main-item"""
    item, style = flexible.item, flexible.item.style
    _stretch_height(flexible, container)
    basis = style.source["flex-basis"]
    base = item.width if basis == "auto" else item.resolve_width(basis)
    flexible.base = item.content_widths()[1] if base is None else base
    flexible.minimum, flexible.maximum = item.min_width, item.max_width
    if style.min_width == "auto" and not style.scrolls and not item.is_table:
        # It takes a walk of all the content. If it cannot exceed the base, only shrinking needs it.
        flexible.lacks_minimum = item.width is not None and item.width <= flexible.base
        if not flexible.lacks_minimum:
            flexible.minimum = _automatic_minimum_width(item)


def _automatic_minimum_width(item: Item) -> float:
    """https://drafts.csswg.org/css-flexbox/#min-size-auto"""
    specified = inf if item.width is None else item.width
    if item.natural and item.width is not None:
        specified = min(specified, item.resolve_width_against_zero())
    return min(item.content_widths()[0], specified, item.max_width)


def _base_height(flexible: _FlexItem, container: _Container, width: float) -> None:
    item, style = flexible.item, flexible.item.style
    if flexible.stretches and not container.wraps:
        flexible.cross = item.fill_width(width)
    else:
        flexible.cross = item.fit_width(width)
    item.resolve_content_heights(flexible.cross)
    specified, basis = item.height, style.source["flex-basis"]
    base = specified if basis == "auto" else item.resolve_height(basis)
    flexible.is_definite = base is not None or item.basis_height is not None
    flexible.minimum, flexible.maximum = item.min_height, item.max_height
    is_automatic = style.min_height == "auto" and not style.scrolls
    if base is None or is_automatic or item.is_table:
        width = flexible.cross
        if item.ratio is not None and item.width is None and not flexible.stretches:
            item.height = None
            width = item.fit_width(item.basis_width or inf)
            item.height = specified
        content = item.content_height(width, "min-content")
        base = item.content_height(width, basis) if base is None else base
        if item.is_table:
            flexible.minimum = max(content, item.min_height)
        elif is_automatic:
            flexible.minimum = min(
                content, item.max_height, inf if specified is None else specified
            )
    flexible.base = base


def _collect_lines(
    items: list[_FlexItem], container: _Container, room: float
) -> list[list[_FlexItem]]:
    for flexible in items:
        flexible.size = clamp(flexible.base, flexible.minimum, flexible.maximum)
    if not container.wraps or not items:
        return [items]
    lines: list[list[_FlexItem]] = [[]]
    used = 0.0
    for flexible in items:
        outer = flexible.size + flexible.margin
        if lines[-1] and used + outer > room + EPSILON:
            lines.append([])
            used = 0.0
        lines[-1].append(flexible)
        used += outer + container.main_gap
    return lines


def _length(line: list[_FlexItem], gap: float) -> float:
    return sum([each.size + each.margin for each in line]) + gap * max(len(line) - 1, 0)


def _resolve_flexible_lengths(line: list[_FlexItem], room: float, gap: float) -> None:
    """https://drafts.csswg.org/css-flexbox/#resolve-flexible-lengths"""
    free = room - _length(line, gap)
    if growing := free > 0:
        active = [each for each in line if each.grow and each.base <= each.size]
    else:
        active = [each for each in line if each.shrink and each.base >= each.size]
        for each in active if free else ():
            if each.lacks_minimum:
                each.minimum = _automatic_minimum_width(each.item)
    initial = free = free + sum([each.size - each.base for each in active])
    while active:
        work.charge(2 * len(active))
        factors = sum([each.grow if growing else each.shrink for each in active])
        shared = min(free, initial * factors, key=abs) if factors < 1 else free
        weights = [e.grow if growing else e.shrink * (e.base - e.edge) for e in active]
        total = sum(weights)
        violations = []
        for each, weight in zip(active, weights, strict=True):
            wanted = each.base + (shared * weight / total if total else 0.0)
            each.size = clamp(wanted, each.minimum, each.maximum)
            violations.append(each.size - wanted)
        violation = sum(violations)
        if not abs(violation) > 1e-6:
            return
        frozen = [own * violation > 0 for own in violations]
        free -= sum([e.size - e.base for e, done in zip(active, frozen, strict=True) if done])
        active = [each for each, done in zip(active, frozen, strict=True) if not done]


def _outer_cross(flexible: _FlexItem, column: bool) -> float:
    item = flexible.item
    return flexible.cross + (item.left + item.right if column else item.top + item.bottom)


def _baseline_groups(
    line: list[_FlexItem], container: _Container
) -> dict[bool, tuple[float, float]]:
    """For each side, how far the items that align by a baseline reach towards it, and away."""
    groups: dict[bool, tuple[float, float]] = {}
    for each in line:
        if each.align.endswith("baseline"):
            if container.column:
                each.result = each.item.measure(each.cross, each.size, each.is_definite)
            at_end, near = each.anchor = baselines.anchor(
                each.item, each.result, container.style, each.align, not container.column
            )
            far = _outer_cross(each, container.column) - near
            nearest, farthest = groups.get(at_end, (near, far))
            groups[at_end] = max(nearest, near), max(farthest, far)
    return groups


def _line_cross_size(line: list[_FlexItem], container: _Container) -> float:
    """https://drafts.csswg.org/css-flexbox/#algo-cross-item"""
    column = container.column
    for each in line:
        item = each.item
        if not column:
            each.result = item.measure(each.size)
            each.cross = each.result.height
        elif item.ratio is not None and item.width is None:
            each.cross = clamp(item.width_from_ratio(each.size), item.min_width, item.max_width)
        elif item.orthogonal and item.width is None:
            item.height = each.size
            each.cross = item.fit_width(item.basis_width or inf)
    sizes = [_outer_cross(each, column) for each in line]
    sizes += [above + below for above, below in _baseline_groups(line, container).values()]
    return max([0.0, *sizes])


def _finish_item(flexible: _FlexItem, column: bool, line_size: float) -> None:
    item = flexible.item
    if column:
        width = item.fill_width(line_size) if flexible.stretches else flexible.cross
        flexible.result = item.measure(width, flexible.size, flexible.is_definite)
        flexible.cross = width
    elif flexible.stretches:
        height = clamp(line_size - item.top - item.bottom, item.min_height, item.max_height)
        if height != flexible.cross or item.has_percent_content():
            flexible.result = item.measure(flexible.size, height)
        flexible.cross = flexible.result.height


def _cross_offset(
    flexible: _FlexItem, container: _Container, size: float, groups: dict[bool, tuple[float, float]]
) -> float:
    item, column, value = flexible.item, container.column, flexible.align
    free = size - _outer_cross(flexible, column)
    if item.share_auto_margins(free, vertical=not column):
        offset = 0.0
    elif flexible.anchor is not None:
        at_end, reach = flexible.anchor
        near, far = groups[at_end]
        slack = near - reach + (size - near - far if container.wrap_reverse else 0.0)
        offset = free - slack if at_end else slack
    else:
        flow = container.style.flow
        share = alignment.factor(value, flow, not column, item.style.flow, container.wrap_reverse)
        offset = alignment.offset(value, free, share)
    return offset + (item.left if column else item.top)


def _place_line(
    line: list[_FlexItem],
    container: _Container,
    frame: Frame,
    room: float,
    start: float,
    size: float,
) -> None:
    column, style = container.column, container.style
    for each in line:
        _finish_item(each, column, size)
    groups = _baseline_groups(line, container)
    free = room - _length(line, container.main_gap)
    automatic = [each.item.style.margin[2 * column : 2 * column + 2].count("auto") for each in line]
    if free > 0 and any(automatic):
        share, free = free / sum(automatic), 0.0
        for each, count in zip(line, automatic, strict=True):
            each.item.share_auto_margins(share * count, column)
    position, between = alignment.distribute(
        style.source["justify-content"], free, len(line), style.flow, column, container.reverse
    )
    for each in reversed(line) if container.reverse else line:
        item = each.item
        cross = start + _cross_offset(each, container, size, groups)
        position += item.top if column else item.left
        x, y = (cross, position) if column else (position, cross)
        item.place(each.result, frame.left + x, frame.top + y)
        position += each.size + (item.bottom if column else item.right)
        position += between + container.main_gap


def _place_lines(
    lines: list[list[_FlexItem]],
    sizes: list[float],
    container: _Container,
    frame: Frame,
    height: float,
) -> None:
    """https://drafts.csswg.org/css-flexbox/#algo-line-align"""
    column, style = container.column, container.style
    room, cross = (height, frame.width) if column else (frame.width, height)
    free = cross - sum(sizes) - container.cross_gap * (len(lines) - 1)
    value = style.source["align-content"]
    if not container.wraps or (value in ("normal", "stretch") and free > 0):
        sizes, free = [size + free / len(lines) for size in sizes], 0.0
    position, between = alignment.distribute(
        value, free, len(lines), style.flow, not column, container.wrap_reverse
    )
    for index in range(len(lines))[:: -1 if container.wrap_reverse else 1]:
        _place_line(lines[index], container, frame, room, position, sizes[index])
        position += sizes[index] + between + container.cross_gap


def _baseline(line: list[_FlexItem], container: _Container, *, last: bool) -> float | None:
    """https://drafts.csswg.org/css-flexbox/#flex-baselines"""
    ordered = line[:: -1 if last != container.reverse else 1]
    placed = [(e.item, e.result, None if container.column else e.anchor) for e in ordered]
    return baselines.exported(placed, container.style, last=last)


def _set_static_positions(box: Box, container: _Container, frame: Frame, height: float) -> None:
    """https://drafts.csswg.org/css-flexbox/#abspos-items"""
    style, column = container.style, container.column
    for child in box.children:
        if child.style.out_of_flow:
            justify = style.source["justify-content"]
            if justify in ("space-around", "space-evenly"):
                justify = "center"
            main = alignment.factor(justify, style.flow, column, style.flow, container.reverse)
            value = alignment.self_alignment(child.style, style, "align")
            flipped = container.wrap_reverse and not value.endswith("baseline")
            cross = alignment.factor(value, style.flow, not column, child.style.flow, flipped)
            area = frame.left, frame.top, frame.width, height
            child.static = StaticPosition(area, *((cross, main) if column else (main, cross)))


def arrange(box: Box, frame: Frame) -> Result:
    container = _Container(box.style, frame.width, frame.percent_height)
    items = _items(box, container, frame.width, frame.percent_height)
    for flexible in items:
        if container.column:
            _base_height(flexible, container, frame.width)
        else:
            _base_width(flexible, container)
    room = frame.height_for(inf) if container.column else frame.width
    lines = _collect_lines(items, container, room)
    if container.column:
        room = frame.height_for(max([_length(line, container.main_gap) for line in lines]))
    for line in lines:
        _resolve_flexible_lengths(line, room, container.main_gap)
    sizes = [_line_cross_size(line, container) for line in lines]
    content = sum(sizes) + container.cross_gap * (len(lines) - 1)
    height = room if container.column else frame.height_for(content)
    _place_lines(lines, sizes, container, frame, height)
    _set_static_positions(box, container, frame, height)
    result = frame.result(height)
    result.baseline = _baseline(lines[-container.wrap_reverse], container, last=False)
    result.last_baseline = _baseline(lines[container.wrap_reverse - 1], container, last=True)
    return result


def content_widths(box: Box, height: float | None) -> Widths:
    """https://drafts.csswg.org/css-flexbox/#intrinsic-sizes, as far as Chromium follows it."""
    container = _Container(box.style, None, height)
    items = _items(box, container, None, height)
    if not items:
        return 0.0, 0.0
    contributions = [
        flexible.item.contributions()
        if container.column
        else _row_contributions(flexible, container)
        for flexible in items
    ]
    lows, highs = [low for low, _ in contributions], [high for _, high in contributions]
    if container.column:
        widest = max(highs)
        return max(lows), _wrapped_width(
            items, container, height, widest
        ) if container.wraps else widest
    spacing = container.main_gap * (len(items) - 1)
    low = max(lows) if container.wraps else sum(lows) + spacing
    return low, max(low, sum(highs) + spacing)


def _row_contributions(flexible: _FlexItem, container: _Container) -> Widths:
    """An item that cannot flex from its basis towards its content counts as its basis."""
    item = flexible.item
    _stretch_height(flexible, container)
    low, high = item.contributions()
    basis = item.style.source["flex-basis"]
    if basis == "auto" or item.resolve_width(basis) is None:
        return low, high
    _base_width(flexible, container)
    base = flexible.base + flexible.margin
    unflexed = clamp(flexible.base, flexible.minimum, flexible.maximum) + flexible.margin

    def reached(size: float) -> float:
        return size if (flexible.shrink if base > size else flexible.grow) else unflexed

    return low if container.wraps else reached(low), reached(high)


def _wrapped_width(
    items: list[_FlexItem], container: _Container, height: float | None, widest: float
) -> float:
    limit = container.style.max_height
    room = height if height is not None else limit if isinstance(limit, float) else inf
    for flexible in items:
        _base_height(flexible, container, widest)
    lines = _collect_lines(items, container, room)
    widths = [max([_outer_cross(each, True) for each in line]) for line in lines]
    return sum(widths) + container.cross_gap * (len(lines) - 1)


def scroll_reversal(style: BoxStyle) -> int:
    """The axes, as bits of a flow, in which the container's content starts at the end."""
    container = _Container(style, None, None)
    bits = (BLOCK_REVERSED, INLINE_REVERSED)[:: 1 if container.column else -1]
    return bits[0] * container.reverse + bits[1] * container.wrap_reverse


FLEX = Mode(arrange, content_widths)
