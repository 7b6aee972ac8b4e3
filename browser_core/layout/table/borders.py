"""https://drafts.csswg.org/css-tables/#border-collapsing-algorithm

The widest border wins each edge, and the boxes on either side of it take half each.
"""

from collections import defaultdict

from browser_core import work
from browser_core.layout.boxes import Box
from browser_core.layout.flow import Sides
from browser_core.layout.invalidation import invalidate
from browser_core.layout.style import NO_SIDES, BoxStyle, digest
from browser_core.layout.table.structure import Structure

_Edge = tuple[bool, int, int]
"""Whether it is horizontal, its line, and the track that it runs along."""


def _edges(columns: range, rows: range) -> Sides[list[_Edge]]:
    work.charge(4 + len(columns) + len(rows))
    return (
        [(False, columns.start, row) for row in rows],
        [(False, columns.stop, row) for row in rows],
        [(True, rows.start, column) for column in columns],
        [(True, rows.stop, column) for column in columns],
    )


def collapse_borders(table: Box) -> None:
    """Gives the table and its cells styles with their used borders."""
    structure, flow = Structure(table), table.style.flow
    columns, rows = range(structure.count), range(len(structure.rows))
    areas = [(table, columns, rows), *structure.cells]
    start = 0
    for group in structure.groups:
        areas.append((group, columns, range(start, start + len(group.children))))
        start += len(group.children)
    areas += [(row, columns, range(y, y + 1)) for y, row in enumerate(structure.rows)]
    widths: defaultdict[_Edge, float] = defaultdict(float)
    for box, across, down in areas:
        if (border := digest(box.style.source).seen_from(flow).border) != NO_SIDES:
            for side, width in zip(_edges(across, down), border, strict=True):
                for edge in side:
                    widths[edge] = max(widths[edge], width)
    shared: dict[tuple[object, Sides[float]], BoxStyle] = {}
    for box, across, down in areas[: 1 + len(structure.cells)]:
        left, right, top, bottom = (
            max([widths.get(edge, 0.0) for edge in side], default=0.0) / 2
            for side in _edges(across, down)
        )
        _restyle(box, (left, right, top, bottom), shared, is_table=box is table)


def _restyle(
    box: Box,
    border: Sides[float],
    shared: dict[tuple[object, Sides[float]], BoxStyle],
    *,
    is_table: bool,
) -> None:
    style = box.style
    padding = NO_SIDES if is_table else style.padding
    if (style.border, style.padding) != (border, padding):
        key = style.source, border
        if key not in shared:
            shared[key] = style.changed(border=border, padding=padding)
        box.style = shared[key]
        invalidate(box)
