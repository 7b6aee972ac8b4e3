"""What can be read from a grid once it is laid out."""

from browser_core.layout import box_model
from browser_core.layout.boxes import Bounds, Box
from browser_core.layout.flow import Area, physical_area, turned
from browser_core.layout.grid.placement import lines_of
from browser_core.layout.grid.tracks import Axis


def _physical(grid: Box, area: Area) -> Area:
    flow = grid.style.flow
    return physical_area(flow, area, *turned(flow, grid.width, grid.height))


def _content_start(grid: Box, down: bool) -> float:
    return grid.style.edges_within(grid.result.space[5] if grid.result else 0.0)[2 * down]


def _line_position(axis: Axis, line: int | None, *, is_end: bool) -> float | None:
    """A line is as thick as the gap. None if the grid has no such line."""
    if line is None or not 0 <= (index := line - axis.first) <= len(axis.tracks):
        return None
    following = next((track for track in axis.tracks[index:] if not track.collapsed), None)
    if following is not None and (not is_end or index == 0):
        return following.start
    if not axis.tracks:
        return 0.0
    preceding = axis.tracks[max(index - 1, 0)]
    return preceding.start + preceding.base


def containing_area(grid: Box, box: Box) -> Area:
    """https://drafts.csswg.org/css-grid/#abspos-items"""
    extents, border = turned(grid.style.flow, grid.width, grid.height), grid.style.border

    def along(down: bool) -> tuple[float, float]:
        axis, origin = grid.detail[down], _content_start(grid, down)
        first, last = lines_of(box.style, axis.template, down)
        start, end = (
            _line_position(axis, first, is_end=False),
            _line_position(axis, last, is_end=True),
        )
        start = border[2 * down] if start is None else origin + start
        end = extents[down] - border[2 * down + 1] if end is None else origin + end
        return start, max(end - start, 0.0)

    (x, width), (y, height) = along(False), along(True)
    return _physical(grid, (x, y, width, height))


def track_bounds(grid: Box) -> Bounds:
    if not all(axis.tracks for axis in grid.detail):
        return box_model.content_box(grid)
    (x, width), (y, height) = [
        axis.area(range(axis.first, axis.first + len(axis.tracks))) for axis in grid.detail
    ]
    area = x + _content_start(grid, False), y + _content_start(grid, True), width, height
    x, y, width, height = _physical(grid, area)
    return x, y, x + width, y + height


def used_tracks(grid: Box, down: bool) -> list[tuple[tuple[str, ...], float | None]]:
    """Each line's names, with the size of the track after it."""
    axis: Axis = grid.detail[down]
    names = dict(enumerate(axis.template.names, -axis.first))
    sizes = [*(track.base for track in axis.tracks), None] if axis.tracks else []
    return [(names.get(index, ()), size) for index, size in enumerate(sizes)]
