"""https://drafts.csswg.org/css-grid/#layout-algorithm"""

from math import inf

from browser_core.layout import alignment, baselines
from browser_core.layout.boxes import Box, Frame, Mode, Result, Widths
from browser_core.layout.grid.demands import size_columns, size_rows
from browser_core.layout.grid.items import Grid, GridItem, Measured, Shim
from browser_core.layout.grid.template import Room
from browser_core.layout.grid.tracks import Axis
from browser_core.layout.sizing import Item, clamp
from browser_core.layout.style import BoxStyle


def _offset(each: GridItem, item: Item, free: float, down: bool, shim: Shim | None) -> float:
    value, offset = each.align if down else each.justify, 0.0
    if shim is not None:
        offset = free - shim.size if shim.anchor.at_end else shim.size
    elif not item.share_auto_margins(free, down):
        share = alignment.factor(value, item.style.view, down, item.style.flow)
        offset = alignment.offset(value, free, share)
    return offset + (item.top if down else item.left)


def _place_items(grid: Grid, frame: Frame, columns: Axis, rows: Axis, outcome: Result) -> None:
    measured = [grid.measure(each, columns, rows) for each in grid.items]
    across, down = grid.shims(measured, down=False), grid.shims(measured, down=True)
    for each, item, result in measured:
        (x, width), (y, height) = columns.area(each.columns), rows.area(each.rows)
        width -= item.left + result.width + item.right
        height -= item.top + result.height + item.bottom
        x += _offset(each, item, width, False, across.get(each))
        y += _offset(each, item, height, True, down.get(each))
        item.place(result, frame.left + x, frame.top + y)
    outcome.baseline = _baseline(grid, measured, down, last=False)
    outcome.last_baseline = _baseline(grid, measured, down, last=True)


def _baseline(
    grid: Grid, measured: list[Measured], shims: dict[GridItem, Shim], *, last: bool
) -> float | None:
    """https://drafts.csswg.org/css-grid/#grid-baselines"""
    end, sign = (-1, -1) if last else (0, 1)
    row = min([sign * entry.each.rows[end] for entry in measured], default=0) * sign
    in_row = [entry for entry in measured[::sign] if entry.each.rows[end] == row]
    in_row.sort(key=lambda entry: sign * entry.each.columns[end])
    placed = []
    for each, item, result in in_row:
        anchor = shims[each].anchor if each in shims else None
        placed.append(
            (item, result, anchor if anchor and each.rows[-anchor.at_end] == row else None)
        )
    return baselines.exported(placed, grid.style, last=last)


def _depends_on_rows(grid: Grid) -> bool:
    """Whether an item's width may follow from its height."""
    for each in grid.items:
        item = Item(each.box, grid.style.flow, None, None)
        if item.ratio is not None or item.orthogonal:
            return True
    return False


def arrange(box: Box, frame: Frame) -> Result:
    across, down = Room(frame.width), Room(frame.height, frame.min_height, frame.max_height)
    grid = Grid(box, across, down, frame.space[6] or (None, None))
    columns = size_columns(grid, across, grid.axis(True, down), final=False)
    columns.position(frame.width, box.style, down=False)
    rows = size_rows(grid, down, columns)
    height = frame.height_for(rows.total())
    if frame.height is None and (height != rows.total() or _has_percentage_rows(grid, rows)):
        rows = size_rows(grid, Room(height), columns)
    rows.position(height, box.style, down=True)
    if _depends_on_rows(grid):
        columns = size_columns(grid, across, rows, final=True)
        columns.position(frame.width, box.style, down=False)
    result = frame.result(height)
    _place_items(grid, frame, columns, rows, result)
    for child in box.children:
        if child.style.out_of_flow:
            area = frame.left, frame.top, frame.width, height
            child.static = alignment.static_position(child.style, box.style, area)
    box.detail = columns, rows
    return result


def _has_percentage_rows(grid: Grid, rows: Axis) -> bool:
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
    grid = Grid(box, across, down)
    rows = grid.axis(True, down)
    widest = size_columns(grid, across, rows, final=False)
    if final := _depends_on_rows(grid):
        widest.position(widest.total(), box.style, down=False)
        rows = size_rows(grid, down, widest)
        rows.position(rows.total() if height is None else height, box.style, down=True)
        widest = size_columns(grid, across, rows, final=True)
    return size_columns(grid, across, rows, final=final, shrunk=True).total(), widest.total()


GRID = Mode(arrange, content_widths)
