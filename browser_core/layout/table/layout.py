"""https://drafts.csswg.org/css-tables/#table-layout-algorithm

The table's box holds its captions too, and the table itself places its row groups and rows.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import inf
from typing import NoReturn

from browser_core import work
from browser_core.layout import engine
from browser_core.layout.block import BLOCK
from browser_core.layout.boxes import Box, Frame, Mode, Result, Widths
from browser_core.layout.flow import Area
from browser_core.layout.sizing import Item, item_for, relative_offset
from browser_core.layout.style import AUTO_SIDES, BoxStyle
from browser_core.layout.table import columns as column_sizing
from browser_core.layout.table.structure import Cell, Structure


class _Tracks:
    """The columns or the rows, with the spacing around them."""

    def __init__(self, sizes: Sequence[float], spacing: float) -> None:
        self.spacing = spacing
        self.starts = list(accumulate((size + spacing for size in sizes), initial=spacing))
        self.total = self.starts[-1] if sizes else 0.0

    def size(self, span: range) -> float:
        return max(self.starts[span.stop] - self.starts[span.start] - self.spacing, 0.0)


def _spacing(style: BoxStyle) -> tuple[float, float]:
    if style.source["border-collapse"] == "collapse":
        return 0.0, 0.0
    across, down = style.source["border-spacing"]
    return across, down


def _around(count: int, spacing: float) -> float:
    return spacing * (count + 1) if count else 0.0


def _cell_item(cell: Cell, flow: int, width: float) -> tuple[Item, float | None]:
    """A cell's height is only a minimum, so it is given apart."""
    item = Item(cell.box, flow, width, None)
    specified, item.height, item.ratio = item.height, None, None
    item.min_height, item.max_height = item.edge_height, inf
    item.left = item.right = item.top = item.bottom = 0.0
    return item, specified


def _specified_height(box: Box, flow: int, basis: float | None) -> float | None:
    return None if box.style.height == "auto" else Item(box, flow, None, basis).height


def _grow(heights: list[float], rows: Sequence[int], extra: float) -> None:
    if extra > 0:
        total = sum([heights[row] for row in rows])
        for row in rows:
            heights[row] += extra * heights[row] / total if total else extra / len(rows)


def _row_heights(
    structure: Structure, needs: list[float], flow: int, spacing: float, wanted: float
) -> list[float]:
    """https://drafts.csswg.org/css-tables/#row-layout"""
    room = wanted - _around(len(structure.rows), spacing)
    specified = [_specified_height(row, flow, room if wanted else None) for row in structure.rows]
    heights = [height or 0.0 for height in specified]
    for cell, need in sorted(
        zip(structure.cells, needs, strict=True), key=lambda e: len(e[0].rows)
    ):
        rows = cell.rows
        if len(rows) == 1:
            heights[rows.start] = max(heights[rows.start], need)
            if cell.box.style.height != "auto":
                specified[rows.start] = need
        else:
            work.charge(len(rows))
            _grow(
                heights,
                rows,
                need - sum(heights[rows.start : rows.stop]) - spacing * (len(rows) - 1),
            )
    rows = range(len(heights))
    in_body = [
        y for y in rows if (g := structure.rows[y].parent) and g.style.display == "table-row-group"
    ]
    automatic = [y for y in in_body or rows if specified[y] is None]
    _grow(heights, automatic or in_body or rows, room - sum(heights))
    return heights


def _own_baseline(cell: Cell, result: Result) -> float | None:
    return result.baseline if cell.box.style.vertical_align == "baseline" else None


def _row_baselines(structure: Structure, results: list[Result]) -> dict[int, float]:
    """Of the rows in which a cell aligns by its baseline."""
    shared: dict[int, float] = {}
    for cell, result in zip(structure.cells, results, strict=True):
        if (baseline := _own_baseline(cell, result)) is not None:
            shared[cell.rows.start] = max(shared.get(cell.rows.start, baseline), baseline)
    return shared


def _drop(cell: Cell, result: Result, shared: dict[int, float]) -> float:
    baseline = _own_baseline(cell, result)
    return 0.0 if baseline is None else shared[cell.rows.start] - baseline


def _baseline(structure: Structure, rows: _Tracks, shared: dict[int, float], y: int) -> float:
    if y in shared:
        return shared[y]
    edges = [cell.style.edges_within(None)[3] for cell in structure.rows[y].children]
    return rows.size(range(y, y + 1)) - min(edges, default=0.0)


def _put(part: Box, area: Area) -> None:
    part.x, part.y, part.width, part.height = area
    part.overflow = part.rise = None
    if part.style.position == "relative" and part.style.inset is not AUTO_SIDES:
        across, down = relative_offset(part.style.inset, None, None)
        part.x, part.y = part.x + across, part.y + down


def _place_parts(
    table: Box, structure: Structure, columns: _Tracks, rows: _Tracks, left: float, top: float
) -> None:
    flow, width = table.style.flow, columns.size(range(structure.count))
    start = 0
    for group in structure.groups:
        span = range(start, start + len(group.children))
        _put(group, (left + columns.spacing, top + rows.starts[start], width, rows.size(span)))
        for y, row in zip(span, group.children, strict=True):
            _put(row, (0.0, rows.starts[y] - rows.starts[start], width, rows.size(range(y, y + 1))))
            if flow:
                engine.make_physical(row, flow, row.width, row.height)
        if flow:
            engine.make_physical(group, flow, group.width, group.height)
        start = span.stop


def _place_captions(table: Box, captions: list[Box], side: str, width: float, y: float) -> float:
    """Gives the height of those on `side`."""
    height = 0.0
    for caption in captions:
        if (caption.style.source["caption-side"] == "bottom") == (side == "bottom"):
            item = item_for(caption, table.style.flow, width, None)
            result = item.measure(item.block_width(width))
            item.share_auto_margins(width - item.left - result.width - item.right, vertical=False)
            item.place(result, item.left, y + height + item.top)
            height += item.top + result.height + item.bottom
    return height


def arrange(table: Box, frame: Frame) -> Result:
    structure, flow = Structure(table), table.style.flow
    work.charge(20 * len(structure.cells))
    across, down = _spacing(table.style)
    measures = column_sizing.measure_columns(table, structure, across)
    room = frame.width - _around(structure.count, across)
    columns = _Tracks(column_sizing.distribute(measures, room), across)
    items = [_cell_item(cell, flow, frame.width) for cell in structure.cells]
    results = [
        item.measure(columns.size(cell.columns))
        for cell, (item, _) in zip(structure.cells, items, strict=True)
    ]
    shared = _row_baselines(structure, results)
    drops = [
        _drop(cell, result, shared) for cell, result in zip(structure.cells, results, strict=True)
    ]
    needs = [
        max(result.height + drop, specified or 0.0)
        for result, drop, (_, specified) in zip(results, drops, items, strict=True)
    ]
    above = _place_captions(table, structure.captions, "top", frame.space[0], 0.0)
    wanted = frame.height_for(0.0)
    if table.style.height == "auto":  # A stretched height includes the captions.
        below = _place_captions(table, structure.captions, "bottom", frame.space[0], 0.0)
        wanted = max(wanted - above - below, 0.0)
    rows = _Tracks(_row_heights(structure, needs, flow, down, wanted), down)
    for cell, (item, specified), result, drop in zip(
        structure.cells, items, results, drops, strict=True
    ):
        height = rows.size(cell.rows)
        is_definite = specified is not None or frame.percent_height is not None
        if abs(height - result.height) > 1e-6 or is_definite:
            given = (drop,) if drop and cell.box.mode is BLOCK else ()
            result = item.measure(result.width, height, is_definite, given)
        item.place(result, columns.starts[cell.columns.start] - across, 0.0)
    _place_parts(table, structure, columns, rows, frame.left, frame.top + above)
    height = above + max(rows.total, wanted)
    bottom = frame.top + height + frame.bottom
    result = frame.result(
        height + _place_captions(table, structure.captions, "bottom", frame.space[0], bottom)
    )
    if structure.rows:
        result.baseline, result.last_baseline = [
            frame.top + above + rows.starts[y] + _baseline(structure, rows, shared, y)
            for y in (0, len(structure.rows) - 1)
        ]
    return result


def content_widths(table: Box, height: float | None) -> Widths:
    structure, style = Structure(table), table.style
    spacing = _spacing(style)[0]
    columns = column_sizing.measure_columns(table, structure, spacing)
    around = _around(structure.count, spacing)
    low, high = sum([each.minimum for each in columns]), sum([each.maximum for each in columns])
    table.detail = widened = column_sizing.width_for_percentages(columns) + around
    left, right, _, _ = style.edges_within(None)
    captions = [
        item_for(box, style.flow, None, None).contributions()[0] for box in structure.captions
    ]
    low = max([low + around, *[width - left - right for width in captions]])
    return low, max(low, high + around, widened if _is_in_block(table) else 0.0)


def _is_in_block(table: Box) -> bool:
    """In Chromium, percentage columns widen a table for others only outside these containers."""
    box = table.parent
    while box is not None:
        if box.style.display in ("table-cell", "flex", "inline-flex", "grid", "inline-grid"):
            return False
        box = box.parent
    return True


def _never(box: Box, frame: Frame) -> NoReturn:
    raise AssertionError("only its table lays out a row, a column or a group")


TABLE = Mode(arrange, content_widths)
TABLE_PART = Mode(_never, lambda box, height: (0.0, 0.0))
