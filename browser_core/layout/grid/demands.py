"""What items ask of their tracks. https://drafts.csswg.org/css-grid/#algo-grid-sizing"""

from math import inf

from browser_core.css.values.computed import Percentage
from browser_core.layout.boxes import Widths
from browser_core.layout.grid import subgrids
from browser_core.layout.grid.items import Grid, GridItem, Measured
from browser_core.layout.grid.template import Room
from browser_core.layout.grid.tracks import Axis, Demand, Track
from browser_core.layout.sizing import Item


def size_columns(grid: Grid, room: Room, rows: Axis, *, final: bool, shrunk: bool = False) -> Axis:
    """Unless `rows` are `final`, only those of a fixed size are known."""
    columns = grid.axis(False, room)
    columns.size(_column_demands(grid, columns, rows, final=final), shrunk=shrunk)
    return columns


def size_rows(grid: Grid, room: Room, columns: Axis) -> Axis:
    rows = grid.axis(True, room)
    rows.size(_row_demands(grid, columns, rows))
    return rows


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


def _open_axis(grid: Grid, down: bool) -> Axis:
    """A subgrid's axis as if every track were `auto`, so that every item makes its demand."""
    axis = grid.axis(down, Room(None))
    axis.tracks = [Track("auto", None, collapsed=False) for _ in axis.tracks]
    return axis


def _lifted(
    demands: list[Demand], inner: Axis, item: Item, outer: list[Track], down: bool
) -> list[Demand]:
    """What the items of a subgrid ask of its tracks, as asked of its parent's."""
    before, after = subgrids.insets(item, down)
    starts = {track: index for index, track in enumerate(inner.tracks)}
    lifted = []
    for tracks, spacing, *sizes in demands:
        start = starts[tracks[0]]
        extra = before * (start == 0) + after * (tracks[-1] is inner.tracks[-1])
        spanned = outer[start : start + len(tracks)]
        lifted.append(Demand(spanned, spacing, *[size + extra for size in sizes]))
    return lifted


def _column_demands(grid: Grid, columns: Axis, rows: Axis, *, final: bool) -> list[Demand]:
    demands: list[Demand] = []
    items: dict[GridItem, Item] = {}
    for each in grid.items:
        if not _needs_content(columns, each.columns):
            continue
        height = rows.area(each.rows)[1] if final else _fixed_size(rows.within(each.rows), rows.gap)
        item = grid.resolved(each, None, height)
        if not subgrids.is_subgrid(item, down=False):
            items[each] = item
            continue
        inner = Grid(each.box, Room(None), Room(None), each.shared(item, columns, rows))
        axis = _open_axis(inner, down=False)
        asked = _column_demands(inner, axis, inner.axis(True, Room(None)), final=False)
        demands += _lifted(asked, axis, item, columns.within(each.columns), down=False)
    aligned = [
        Measured(each, item, item.measure(item.fit_width(inf)))
        for each, item in items.items()
        if each.justify.endswith("baseline")
    ]
    for each, shim in grid.shims(aligned, down=False).items():
        items[each].left += shim.size
    for each, item in items.items():
        demand = _demand(item, columns, each.columns, item.contributions(), down=False)
        if columns.room.size is None and not item.style.scrolls and item.style.min_width == "auto":
            demand = _limited(demand, columns.gap)
        demands.append(demand)
    return demands


def _row_demands(grid: Grid, columns: Axis, rows: Axis) -> list[Demand]:
    needed = [each for each in grid.items if _needs_content(rows, each.rows)]
    measured = [grid.measure(each, columns, None) for each in needed]
    shims = grid.shims(measured, down=True)
    demands = []
    for each, item, result in measured:
        if subgrids.is_subgrid(item, down=True):
            width = result.width - item.edge_width
            inner = Grid(each.box, Room(width), Room(None), each.shared(item, columns, rows))
            axis = _open_axis(inner, down=True)
            inner_columns = size_columns(inner, Room(width), axis, final=False)
            inner_columns.position(width, inner.style, down=False)
            asked = _row_demands(inner, inner_columns, axis)
            demands += _lifted(asked, axis, item, rows.within(each.rows), down=True)
        else:
            item.top += shims[each].size if each in shims else 0.0
            height = item.top + result.height + item.bottom
            demands.append(_demand(item, rows, each.rows, (height, height), down=True))
    return demands
