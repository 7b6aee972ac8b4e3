"""https://drafts.csswg.org/css-grid/#placement"""

from collections import defaultdict
from collections.abc import Sequence

from browser_core import work
from browser_core.css.values.computed import GridLine
from browser_core.layout.boxes import Box
from browser_core.layout.grid.template import MAX_LINES, Template
from browser_core.layout.style import BoxStyle

_Request = tuple[int | None, int]
"""The first line, None if automatic, and the span."""


def _named_line(template: Template, name: str, count: int, origin: int, step: int) -> int:
    """The `count`th line so named after `origin`, or before it. Implicit lines have any name."""
    lines = [line for line in template.lines.get(name, ()) if (line - origin) * step > 0][::step]
    if count <= len(lines):
        return lines[count - 1]
    beyond = max(origin, template.count) if step > 0 else min(origin, 0)
    return beyond + step * (count - len(lines))


def _line(template: Template, value: GridLine | str, edge: str) -> int | None:
    if isinstance(value, str) or value.span:
        return None
    number = value.number or 1
    if value.name is None:
        return number - 1 if number > 0 else template.count + 1 + number
    if value.number is None and (lines := template.lines.get(f"{value.name}-{edge}")):
        return lines[0]
    if number > 0:
        return _named_line(template, value.name, number, -1, 1)
    return _named_line(template, value.name, -number, template.count + 1, -1)


def _spanned(template: Template, value: GridLine | str, origin: int, step: int) -> int | None:
    if isinstance(value, str):
        return None
    if value.name is None:
        return origin + step * (value.number or 1)
    return _named_line(template, value.name, value.number or 1, origin, step)


def _values(style: BoxStyle, down: bool) -> tuple[GridLine | str, GridLine | str]:
    axis = "row" if down else "column"
    return style.source[f"grid-{axis}-start"], style.source[f"grid-{axis}-end"]


def lines_of(style: BoxStyle, template: Template, down: bool) -> tuple[int | None, int | None]:
    """None for a line that the style leaves automatic."""
    first, second = _values(style, down)
    start, end = _line(template, first, "start"), _line(template, second, "end")
    if start is not None and end is not None:
        return (start, None) if start == end else (min(start, end), max(start, end))
    if start is not None:
        return start, _spanned(template, second, start, 1)
    return (None, None) if end is None else (_spanned(template, first, end, -1), end)


def _request(style: BoxStyle, template: Template, down: bool) -> _Request:
    start, end = lines_of(style, template, down)
    if start is None and end is None:
        spans = [value for value in _values(style, down) if isinstance(value, GridLine)]
        count = spans[0].number if spans and spans[0].name is None else 1
        return None, min(count or 1, MAX_LINES)
    start = (end or 0) - 1 if start is None else start
    span = 1 if end is None else min(end - start, MAX_LINES)
    return max(min(start, MAX_LINES), -MAX_LINES), span


class _Occupancy:
    """Items fill the `minor` axis first. Each major track is a bit mask of its minor ones."""

    def __init__(self, first_minor: int) -> None:
        self.masks: defaultdict[int, int] = defaultdict(int)
        self.first_minor = first_minor

    def _mask(self, minor: range) -> int:
        return ((1 << len(minor)) - 1) << (minor.start - self.first_minor)

    def is_free(self, major: range, minor: range) -> bool:
        work.charge(len(major))
        mask = self._mask(minor)
        return not any(self.masks[track] & mask for track in major)

    def take(self, major: range, minor: range) -> tuple[range, range]:
        work.charge(len(major))
        mask = self._mask(minor)
        for track in major:
            self.masks[track] |= mask
        return major, minor


def _span(start: int, count: int) -> range:
    return range(start, start + count)


def place(
    children: Sequence[Box], style: BoxStyle, columns: Template, rows: Template
) -> list[tuple[range, range]]:
    """The columns and the rows of each child."""
    flow = style.source["grid-auto-flow"]
    by_row = "column" not in flow
    major, minor = (rows, columns) if by_row else (columns, rows)
    requests = [
        (_request(child.style, major, by_row), _request(child.style, minor, not by_row))
        for child in children
    ]
    areas = _auto_place(requests, minor.count, dense="dense" in flow)
    return [(second, first) for first, second in areas] if by_row else areas


def _auto_place(
    requests: list[tuple[_Request, _Request]], minor_count: int, *, dense: bool
) -> list[tuple[range, range]]:
    """https://drafts.csswg.org/css-grid/#auto-placement-algo, in the words of `row` flow."""
    top = min([0, *(row or 0 for (row, _), _ in requests)])
    left = min([0, *(column or 0 for _, (column, _) in requests)])
    grid = _Occupancy(left)
    areas = _place_in_given_rows(requests, grid, dense=dense)
    right = max(
        [minor_count]
        + [columns.stop for _, columns in areas.values()]
        + [(left if column is None else column) + width for _, (column, width) in requests]
    )
    y, x = top, left
    for index, ((_, height), (column, width)) in enumerate(requests):
        if index in areas:
            continue
        if dense:
            y, x = top, left
        if column is not None:
            y, x = y + (column < x), column
        while x + width > right or not grid.is_free(_span(y, height), _span(x, width)):
            if column is not None:
                y += 1
            else:
                y, x = (y + 1, left) if x + width >= right else (y, x + 1)
        areas[index] = grid.take(_span(y, height), _span(x, width))
        x += width
    return [areas[index] for index in range(len(requests))]


def _place_in_given_rows(
    requests: list[tuple[_Request, _Request]], grid: _Occupancy, *, dense: bool
) -> dict[int, tuple[range, range]]:
    areas = {}
    for index, ((row, height), (column, width)) in enumerate(requests):
        if row is not None and column is not None:
            areas[index] = grid.take(_span(row, height), _span(column, width))
    cursors: dict[int, int] = {}
    for index, ((row, height), (column, width)) in enumerate(requests):
        if row is not None and column is None:
            x = grid.first_minor if dense else cursors.get(row, grid.first_minor)
            while not grid.is_free(_span(row, height), _span(x, width)):
                x += 1
            areas[index] = grid.take(_span(row, height), _span(x, width))
            cursors[row] = x + width
    return areas
