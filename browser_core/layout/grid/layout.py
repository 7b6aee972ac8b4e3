"""https://drafts.csswg.org/css-grid/#layout-algorithm"""

from __future__ import annotations

from math import inf

from browser_core import work
from browser_core.css.values import Percentage
from browser_core.layout import alignment
from browser_core.layout.boxes import Box, Frame, Mode, Result, Widths
from browser_core.layout.grid import placement
from browser_core.layout.grid.template import Room, template_for
from browser_core.layout.grid.tracks import Axis, Demand, Track
from browser_core.layout.sizing import Item, clamp, gaps, item_for
from browser_core.layout.style import BoxStyle


class _GridItem:
    __slots__ = ("align", "box", "columns", "justify", "rows")

    def __init__(self, box: Box, container: BoxStyle, columns: range, rows: range) -> None:
        self.box, self.columns, self.rows = box, columns, rows
        self.justify = alignment.self_alignment(box.style, container, "justify")
        self.align = alignment.self_alignment(box.style, container, "align")

    def stretches(self, item: Item, down: bool) -> bool:
        style, value = item.style, self.align if down else self.justify
        if (style.height if down else style.width) != "auto":
            return False
        if "auto" in style.margin[2 * down : 2 * down + 2]:
            return False
        if value != "normal" or item.ratio is None:
            return value in ("normal", "stretch")
        return not (down or item.natural or item.height is not None)

    def baseline_group(self, item: Item) -> tuple[str, int] | None:
        if not self.align.endswith("baseline") or "auto" in item.style.margin[2:]:
            return None
        return self.align, self.rows[0 if self.align == "baseline" else -1]


class _Grid:
    def __init__(self, box: Box, across: Room, down: Room) -> None:
        self.style = style = box.style
        column_gap, row_gap = gaps(style, across.size, down.size)
        self.templates = columns, rows = (
            template_for(style, False, across, column_gap),
            template_for(style, True, down, row_gap),
        )
        children = [child for child in box.children if not child.style.out_of_flow]
        children.sort(key=lambda child: child.style.source["order"])
        work.charge(40 * len(children))
        areas = placement.place(children, style, columns, rows)
        self.items = [_GridItem(b, style, *area) for b, area in zip(children, areas, strict=True)]

    def axis(self, down: bool, room: Room) -> Axis:
        spans = [each.rows if down else each.columns for each in self.items]
        align = self.style.source["align-content" if down else "justify-content"]
        gap = gaps(self.style, room.size, room.size)[down]
        return Axis(self.templates[down], spans, room, gap, align)

    def resolved(self, each: _GridItem, width: float | None, height: float | None) -> Item:
        item = item_for(each.box, self.style.flow, width, height)
        if height is not None and each.stretches(item, down=True):
            item.height = height - item.top - item.bottom
        return item


def _fixed_size(tracks: list[Track], gap: float) -> float | None:
    sizes = [track.maximum for track in tracks if isinstance(track.maximum, float)]
    return sum(sizes) + gap * (len(tracks) - 1) if len(sizes) == len(tracks) else None


def _is_fixed(tracks: list[Track]) -> bool:
    return all(isinstance(t.minimum, float) and isinstance(t.maximum, float) for t in tracks)


def _demand(item: Item, axis: Axis, span: range, sizes: Widths, down: bool) -> Demand:
    """https://drafts.csswg.org/css-grid/#min-size-auto"""
    style, tracks = item.style, axis.within(span)
    size, minimum = (style.height, style.min_height) if down else (style.width, style.min_width)
    margin = item.top + item.bottom if down else item.left + item.right
    least = (item.min_height if down else item.min_width) + margin
    is_flexible = len(tracks) > 1 and any(track.share is not None for track in tracks)
    if size != "auto" and not isinstance(size, Percentage):
        least = sizes[0]
    elif minimum == "auto" and not (style.scrolls or is_flexible):
        fixed = _fixed_size(tracks, axis.gap)
        least = max(least, sizes[0] if fixed is None else min(sizes[0], fixed))
    return Demand(tracks, axis.gap * (len(tracks) - 1), least, *sizes)


def _size_columns(
    grid: _Grid, room: Room, rows: Axis, *, final: bool, shrunk: bool = False
) -> Axis:
    """Unless `rows` are `final`, only those of a fixed size are known."""
    columns = grid.axis(False, room)
    demands = []
    for each in grid.items:
        if _needs_content(columns, each.columns):
            spanned = rows.within(each.rows)
            height = rows.area(each.rows)[1] if final else _fixed_size(spanned, rows.gap)
            item = grid.resolved(each, None, height)
            demand = _demand(item, columns, each.columns, item.contributions(), down=False)
            if room.size is None and not item.style.scrolls and item.style.min_width == "auto":
                demand = _limited(demand, columns.gap)
            demands.append(demand)
    columns.size(demands, shrunk=shrunk)
    return columns


def _limited(demand: Demand, gap: float) -> Demand:
    """https://drafts.csswg.org/css-grid/#limited-contribution"""
    fixed = _fixed_size(list(demand.tracks), gap)
    wanted = demand.min_content if fixed is None else min(demand.min_content, fixed)
    return demand._replace(minimum=max(demand.minimum, wanted))


def _needs_content(axis: Axis, span: range) -> bool:
    tracks = axis.within(span)
    if axis.room.size is None:
        return not _is_fixed(tracks)
    return any(
        isinstance(track.minimum, str) or (isinstance(track.maximum, str) and track.share is None)
        for track in tracks
    )


def _measure(each: _GridItem, item: Item, width: float) -> Result:
    stretches = each.stretches(item, down=False)
    if stretches and item.orthogonal:
        item.width = item.fill_width(width)
    return item.measure(item.fill_width(width) if stretches else item.fit_width(width))


def _reach(each: _GridItem, item: Item, result: Result) -> float:
    """From the margin edge on the side that the item aligns to, to its baseline."""
    is_first = each.align == "baseline"
    baseline = item.alignment_baseline(result, last=not is_first)
    return item.top + baseline if is_first else item.bottom + result.height - baseline


def _shims(measured: list[tuple[_GridItem, Item, Result]]) -> dict[_GridItem, float]:
    """https://drafts.csswg.org/css-grid/#algo-baseline-shims"""
    furthest: dict[tuple[str, int], float] = {}
    reaches = []
    for each, item, result in measured:
        if group := each.baseline_group(item):
            reach = _reach(each, item, result)
            furthest[group] = max(furthest.get(group, reach), reach)
            reaches.append((each, group, reach))
    return {each: furthest[group] - reach for each, group, reach in reaches}


def _size_rows(grid: _Grid, room: Room, columns: Axis) -> Axis:
    rows = grid.axis(True, room)
    measured = []
    for each in grid.items:
        if _needs_content(rows, each.rows):
            width = columns.area(each.columns)[1]
            item = grid.resolved(each, width, None)
            measured.append((each, item, _measure(each, item, width)))
    shims = _shims(measured)
    demands = []
    for each, item, result in measured:
        item.top += shims.get(each, 0.0)
        height = item.top + result.height + item.bottom
        demands.append(_demand(item, rows, each.rows, (height, height), down=True))
    rows.size(demands)
    return rows


def _offset(each: _GridItem, item: Item, free: float, down: bool) -> float:
    value, offset = each.align if down else each.justify, 0.0
    if not item.share_auto_margins(free, down):
        share = alignment.factor(value, item.style.view, down, item.style.flow)
        offset = alignment.offset(value, free, share)
    return offset + (item.top if down else item.left)


def _place_items(
    grid: _Grid, frame: Frame, columns: Axis, rows: Axis
) -> list[tuple[_GridItem, Item, Result]]:
    measured = []
    for each in grid.items:
        width = columns.area(each.columns)[1]
        item = grid.resolved(each, width, rows.area(each.rows)[1])
        measured.append((each, item, _measure(each, item, width)))
    shims = _shims(measured)
    for each, item, result in measured:
        (x, width), (y, height) = columns.area(each.columns), rows.area(each.rows)
        x += _offset(each, item, width - item.left - result.width - item.right, down=False)
        y += _offset(each, item, height - item.top - result.height - item.bottom, down=True)
        y += shims.get(each, 0.0) * (1 if each.align == "baseline" else -1)
        item.place(result, frame.left + x, frame.top + y)
    return measured


def _baseline(measured: list[tuple[_GridItem, Item, Result]], *, last: bool) -> float | None:
    """https://drafts.csswg.org/css-grid/#grid-baselines"""
    if not measured:
        return None
    end, sign, value = (-1, -1, "last baseline") if last else (0, 1, "baseline")
    _, item, result = min(
        measured[::sign],
        key=lambda entry: (
            sign * entry[0].rows[end],
            entry[0].align != value,
            sign * entry[0].columns[end],
        ),
    )
    return item.box.y + item.alignment_baseline(result, last=last)


def _depends_on_rows(grid: _Grid) -> bool:
    """Whether an item's width may follow from its height."""
    for each in grid.items:
        item = Item(each.box, grid.style.flow, None, None)
        if item.ratio is not None or item.orthogonal:
            return True
    return False


def arrange(box: Box, frame: Frame) -> Result:
    across, down = Room(frame.width), Room(frame.height, frame.min_height, frame.max_height)
    grid = _Grid(box, across, down)
    columns = _size_columns(grid, across, grid.axis(True, down), final=False)
    columns.position(frame.width, box.style, down=False)
    rows = _size_rows(grid, down, columns)
    height = frame.height_for(rows.total())
    if frame.height is None and (height != rows.total() or _has_percentage_rows(grid, rows)):
        rows = _size_rows(grid, Room(height), columns)
    rows.position(height, box.style, down=True)
    if _depends_on_rows(grid):
        columns = _size_columns(grid, across, rows, final=True)
        columns.position(frame.width, box.style, down=False)
    measured = _place_items(grid, frame, columns, rows)
    for child in box.children:
        if child.style.out_of_flow:
            area = frame.left, frame.top, frame.width, height
            child.static = alignment.static_position(child.style, box.style, area)
    box.detail = columns, rows
    result = frame.result(height)
    result.baseline = _baseline(measured, last=False)
    result.last_baseline = _baseline(measured, last=True)
    return result


def _has_percentage_rows(grid: _Grid, rows: Axis) -> bool:
    probe = grid.axis(True, Room(100.0))
    return probe.gap != rows.gap or any(
        (a.minimum, a.maximum, a.cap) != (b.minimum, b.maximum, b.cap)
        for a, b in zip(probe.tracks, rows.tracks, strict=True)
    )


def _width_limits(style: BoxStyle) -> Room:
    left, right, _, _ = style.edges_within(None)
    edge = left + right if style.border_box else 0.0
    low = style.min_width - edge if isinstance(style.min_width, float) else 0.0
    high = style.max_width - edge if isinstance(style.max_width, float) else inf
    return Room(None, clamp(low, 0.0, inf), high)


def content_widths(box: Box, height: float | None) -> Widths:
    across, down = _width_limits(box.style), Room(height)
    grid = _Grid(box, across, down)
    rows = grid.axis(True, down)
    widest = _size_columns(grid, across, rows, final=False)
    if final := _depends_on_rows(grid):
        widest.position(widest.total(), box.style, down=False)
        rows = _size_rows(grid, down, widest)
        rows.position(rows.total() if height is None else height, box.style, down=True)
        widest = _size_columns(grid, across, rows, final=True)
    return _size_columns(grid, across, rows, final=final, shrunk=True).total(), widest.total()


GRID = Mode(arrange, content_widths)
